//! Reads each frame through the injected walker, and joins them into one screen.

use std::collections::HashMap;

use deviate_screen::{Bounds, DriverError, Field, FieldKind, Role, Screen, Selector, Widget, WidgetId};
use serde::Deserialize;
use serde_json::json;

use crate::browser::Browser;
use crate::frames::join;
use crate::protocol::Protocol;

#[derive(Deserialize)]
pub(crate) struct Page {
    widgets: Vec<PageWidget>,
    pub url: String,
    blank: bool,
    busy: bool,
    scrolls: bool,
}

/// As `page/widget.js` defines it.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PageWidget {
    id: u32,
    role: String,
    name: String,
    parent: i64,
    shared_depth: u32,
    shape: u32,
    bounds: [f64; 4],
    aliases: Vec<String>,
    beside: Vec<String>,
    hint: String,
    icon: String,
    value: Option<String>,
    checked: Option<bool>,
    family: String,
    options: Option<Vec<String>>,
    option_values: Vec<String>,
    field: Option<PageField>,
    link: Option<String>,
    form: Option<u32>,
    destination: Option<String>,
    focused: bool,
    submits: bool,
    takes_files: bool,
    accepts: String,
    may_reveal: bool,
    interactive: bool,
    disabled: bool,
    read_only: bool,
    required: bool,
    invalid: bool,
    inert: bool,
    covered: bool,
    selected: bool,
    starts_line: bool,
    quoted: bool,
}

#[derive(Deserialize)]
struct PageField {
    kind: String,
    minimum: Option<String>,
    maximum: Option<String>,
    step: Option<String>,
    shortest: Option<usize>,
    longest: Option<usize>,
}

impl<Own> Browser<Own>
where
    Self: Protocol,
{
    /// There is no screen if the page went away while it was being read.
    pub(crate) fn read(&mut self, selector: Option<&Selector>) -> Result<Option<Screen>, DriverError> {
        // The browser's own error page is not the app's, so there is nothing on it to use or judge.
        let tab = self.tab()?;
        if let Some(url) = tab.unreachable.clone() {
            return Ok(Some(Screen { url, document: tab.document, has_history: true, ..Screen::default() }));
        }
        let mut main = None;
        let mut embedded = HashMap::new();
        for context in self.contexts()? {
            let answer = self.evaluate(context, "read", json!([selector.map(Selector::parts)]))?.unwrap_or_default();
            let Some(text) = answer.as_str() else { continue };
            let page: Page = serde_json::from_str(text)
                .map_err(|error| DriverError::Broken(format!("could not read the page: {error}")))?;
            if self.tab()?.main_context() == Some(context) {
                main = Some((context, page));
            } else if let Some(owner) = self.owner(context)? {
                embedded.insert(owner, (context, page));
            }
        }
        let Some((context, page)) = main else { return Ok(None) };
        let busy = self.traffic.has_unanswered();
        let (url, document) = (page.url.clone(), self.tab()?.document);
        let blank = page.blank && url.starts_with("http");
        let mut screen = Screen { url, document, blank, busy, has_history: true, ..Screen::default() };
        append(&mut screen, context, page, None, &mut embedded);
        Ok(Some(screen))
    }
}

/// Adds a page's widgets under the `iframe` that shows it, so that reading order holds across frames.
pub(crate) fn append(
    screen: &mut Screen,
    context: u32,
    page: Page,
    owner: Option<usize>,
    embedded: &mut HashMap<WidgetId, (u32, Page)>,
) {
    /// Deeper than any one page, so that a frame's widgets are nearer to each other than to those around it.
    const FRAME_DEPTH: u32 = 1000;
    screen.busy |= page.busy;
    screen.scrolls |= page.scrolls;
    let outer = owner.map(|owner| screen.widgets[owner].clone());
    let mut indexes = Vec::with_capacity(page.widgets.len());
    for source in page.widgets {
        let parent = usize::try_from(source.parent).ok().and_then(|parent| indexes.get(parent).copied()).or(owner);
        let mut widget = Widget { parent, ..convert(source, context) };
        if let Some(outer) = &outer {
            widget.frame = Some(page.url.clone());
            widget.inert |= outer.inert;
            widget.shared_depth += outer.shared_depth + FRAME_DEPTH;
            widget.bounds.left += outer.bounds.left;
            widget.bounds.top += outer.bounds.top;
        }
        let (id, index) = (widget.id, screen.widgets.len());
        indexes.push(index);
        screen.widgets.push(widget);
        if let Some((context, page)) = embedded.remove(&id) {
            append(screen, context, page, Some(index), embedded);
        }
    }
}

fn convert(source: PageWidget, context: u32) -> Widget {
    let [left, top, width, height] = source.bounds;
    let field = |field: PageField| Field {
        kind: field_kind(&field.kind),
        minimum: field.minimum,
        maximum: field.maximum,
        step: field.step,
        shortest: field.shortest,
        longest: field.longest,
    };
    Widget {
        id: join(context, source.id),
        role: if source.role == "text" { Role::TEXT } else { Role::from_name(&source.role).unwrap_or_default() },
        name: source.name,
        aliases: source.aliases,
        beside: source.beside,
        hint: source.hint,
        icon: source.icon,
        value: source.value,
        checked: source.checked,
        family: source.family,
        options: source.options,
        option_values: source.option_values,
        field: source.field.map(field),
        link: source.link,
        form: source.form.map(|form| join(context, form).0),
        destination: source.destination,
        focused: source.focused,
        submits: source.submits,
        takes_keys: false,
        takes_files: source.takes_files,
        accepts: source.accepts,
        may_reveal: source.may_reveal,
        interactive: source.interactive,
        disabled: source.disabled,
        read_only: source.read_only,
        required: source.required,
        invalid: source.invalid,
        inert: source.inert,
        covered: source.covered,
        frame: None,
        selected: source.selected,
        starts_line: source.starts_line,
        quoted: source.quoted,
        parent: None,
        shared_depth: source.shared_depth,
        shape: source.shape,
        bounds: Bounds { left, top, width, height },
    }
}

fn field_kind(input_type: &str) -> FieldKind {
    match input_type {
        "textarea" => FieldKind::Paragraphs,
        "password" => FieldKind::Password,
        "email" => FieldKind::Email,
        "tel" => FieldKind::Phone,
        "url" => FieldKind::Address,
        "number" => FieldKind::Number,
        "range" => FieldKind::Range,
        "date" => FieldKind::Date,
        "datetime-local" => FieldKind::DateTime,
        "month" => FieldKind::Month,
        "week" => FieldKind::Week,
        "time" => FieldKind::Time,
        "color" => FieldKind::Colour,
        _ => FieldKind::Line,
    }
}
