//! What a widget offers for matching.

use deviate_meaning::{Features, Kind};
use deviate_screen::{Bounds, FieldKind, Role, Screen, Widget, shorten, squeeze};

use crate::wording::{is_in_control, local_part};

const LONGEST_TEXT: usize = 120;
/// Longer text beside a field is an explanation, and not what the field is called.
pub(crate) const LONGEST_LABEL: usize = 40;
/// In pixels.
const FARTHEST_BESIDE: f64 = 260.0;
const FARTHEST_ABOVE: f64 = 40.0;

pub(crate) fn of(screen: &Screen, index: usize) -> Features {
    let widget = &screen.widgets[index];
    let cut = |text: &String| shorten(&squeeze(text), LONGEST_TEXT);
    let aligned = aligned_label(screen, index);
    let mut beside: Vec<String> = aligned.iter().map(cut).collect();
    for text in widget.beside.iter().map(cut).filter(|text| *text != widget.icon) {
        if !beside.contains(&text) {
            beside.push(text);
        }
    }
    let Bounds { left, top, width, height } = widget.bounds;
    Features {
        kind: kind_of(widget),
        input_type: input_type(widget).to_owned(),
        name: cut(&widget.name),
        aliases: widget
            .aliases
            .iter()
            .chain(aligned.iter().filter(|text| text.len() <= LONGEST_LABEL))
            .map(cut)
            .collect(),
        beside,
        identifiers: widget.hint.clone(),
        icon: widget.icon.clone(),
        link: widget.link.as_deref().map(local_part).unwrap_or_default(),
        context: context(screen, index).iter().map(cut).collect(),
        path: path(screen, index),
        bounds: Some([left, top, width, height]),
        max_length: widget.field.as_ref().and_then(|field| field.longest),
    }
}

pub(crate) fn kind_of(widget: &Widget) -> Kind {
    match widget.field.as_ref().map(|field| field.kind) {
        Some(FieldKind::Password) => Kind::Password,
        Some(FieldKind::Paragraphs) => Kind::Paragraphs,
        Some(_) => Kind::Field,
        None if widget.takes_files => Kind::File,
        None if widget.checked.is_some() => Kind::Tick,
        None => match widget.role {
            Role::COMBOBOX | Role::LISTBOX | Role::RADIO_GROUP | Role::GROUP => Kind::Choice,
            Role::LINK => Kind::Link,
            Role::HEADING => Kind::Heading,
            Role::TEXT => Kind::Text,
            _ if widget.interactive => Kind::Button,
            _ => Kind::Other,
        },
    }
}

fn input_type(widget: &Widget) -> &'static str {
    match widget.field.as_ref().map(|field| field.kind) {
        _ if widget.role == Role::SEARCHBOX => "search",
        _ if widget.submits => "submit",
        Some(FieldKind::Email) => "email",
        Some(FieldKind::Phone) => "tel",
        Some(FieldKind::Number) => "number",
        Some(FieldKind::Date) => "date",
        Some(FieldKind::Address) => "url",
        _ => "",
    }
}

/// The text that is drawn in line with a nameless control or just above it, wherever the markup has it.
pub(crate) fn aligned_label(screen: &Screen, index: usize) -> Option<String> {
    let widget = &screen.widgets[index];
    if !widget.name.is_empty() || !widget.interactive || (!widget.is_input() && !widget.aliases.is_empty()) {
        return None;
    }
    let (own, is_tick) = (widget.bounds, widget.checked.is_some());
    let distance = |text: &Bounds| {
        let middle = text.top + text.height / 2.0;
        let is_level = middle >= own.top && middle <= own.top + own.height.min(FARTHEST_ABOVE);
        let is_on_its_side = if is_tick { text.left >= own.left } else { text.left < own.left };
        let is_above = !is_tick && middle < own.top && text.left < own.left + own.width && text.left + 20.0 > own.left;
        let reach = match () {
            () if is_level && is_on_its_side => FARTHEST_BESIDE,
            () if is_above => FARTHEST_ABOVE,
            () => return None,
        };
        Some(own.gap(text) / reach).filter(|share| *share <= 1.0)
    };
    let runs = screen.widgets.iter().enumerate().filter(|(_, widget)| widget.role == Role::TEXT);
    let wordy = runs.filter(|(run, widget)| widget.name.contains(char::is_alphabetic) && !is_in_control(screen, *run));
    let measured = wordy.filter_map(|(_, widget)| Some((distance(&widget.bounds)?, &widget.name)));
    measured.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, text)| text.clone())
}

fn context(screen: &Screen, index: usize) -> Vec<String> {
    let is_telling = |outer: &&Widget| {
        !outer.name.is_empty()
            && (outer.role.is_dialog() || matches!(outer.role.name(), "group" | "radiogroup" | "form"))
    };
    let container = screen.ancestors(index).map(|outer| &screen.widgets[outer]).find(is_telling);
    let is_of_form = screen.widgets[index].is_input() || screen.widgets[index].submits;
    let heading = screen.widgets[..index].iter().rfind(|other| is_of_form && other.role == Role::HEADING);
    container.into_iter().chain(heading).map(|widget| widget.name.clone()).collect()
}

fn path(screen: &Screen, index: usize) -> String {
    let mut roles: Vec<&str> =
        [index].into_iter().chain(screen.ancestors(index)).map(|at| screen.widgets[at].role.name()).collect();
    roles.reverse();
    roles.join("/")
}

/// The best thing to call it.
pub(crate) fn label(features: &Features) -> &str {
    let texts = [&features.name].into_iter().chain(&features.aliases).chain([&features.icon]).chain(&features.beside);
    texts.map(String::as_str).find(|text| !text.is_empty()).unwrap_or_default()
}

pub(crate) fn named(kind: Kind, name: &str) -> Features {
    Features { kind, name: name.to_owned(), ..Features::default() }
}

/// The same with each of its texts converted.
pub(crate) fn map_texts(mut features: Features, convert: impl Fn(&str) -> String) -> Features {
    let Features { name, aliases, beside, identifiers, icon, link, context, .. } = &mut features;
    for text in [name, identifiers, icon, link].into_iter().chain(aliases).chain(beside).chain(context) {
        *text = convert(text);
    }
    features
}
