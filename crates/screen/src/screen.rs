use crate::{Role, Widget, WidgetId, route, spell_tick};

/// Everything that is visible at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screen {
    pub url: String,
    /// In reading order, each container before what it holds.
    pub widgets: Vec<Widget>,
    /// Changes with each page load.
    pub document: u64,
    /// It is one of the app's pages, and nothing at all is drawn on it.
    pub blank: bool,
    /// The app has work under way (a timer, a slow request) that may still change the screen.
    pub busy: bool,
    /// The page, or a list in it, goes on below what is in view.
    pub scrolls: bool,
    /// It can be reloaded, and left and come back to by Back and Forward.
    pub has_history: bool,
    /// The names of the files that the app has offered or saved up to this moment. The player fills it in.
    pub downloads: Vec<String>,
}

impl Screen {
    pub fn index_of(&self, id: WidgetId) -> Option<usize> {
        self.widgets.iter().position(|widget| widget.id == id)
    }

    /// The indexes of the containers around a widget, from the inside out.
    pub fn ancestors(&self, index: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.widgets[index].parent, |&parent| self.widgets[parent].parent)
    }

    /// The widgets inside a container.
    pub fn descendants(&self, index: usize) -> std::ops::Range<usize> {
        let inside = |widget: &&Widget| widget.parent.is_some_and(|parent| parent >= index);
        index + 1..index + 1 + self.widgets[index + 1..].iter().take_while(inside).count()
    }

    /// The visible text, without fields' values.
    pub fn text(&self) -> String {
        join_text(&self.widgets)
    }

    pub fn text_of(&self, index: usize) -> String {
        join_text(&self.widgets[index..self.descendants(index).end])
    }

    /// Each line of text, as the indexes of its runs.
    pub fn lines(&self) -> Vec<Vec<usize>> {
        let mut lines: Vec<Vec<usize>> = Vec::new();
        for (index, run) in self.widgets.iter().enumerate().filter(|(_, widget)| widget.role == Role::TEXT) {
            match lines.last_mut() {
                Some(line) if !run.starts_line => line.push(index),
                _ => lines.push(vec![index]),
            }
        }
        lines
    }

    pub fn line_text(&self, runs: &[usize]) -> String {
        runs.iter().map(|&run| self.widgets[run].name.as_str()).collect()
    }

    /// What `read` and `expect … is` see: a field's value, a tick as yes or no, or else the text.
    pub fn shown_value(&self, index: usize) -> String {
        let widget = &self.widgets[index];
        let is_chosen = |inner: &&Widget| inner.role == Role::RADIO && inner.checked == Some(true);
        if let Some(checked) = widget.checked {
            spell_tick(checked).to_owned()
        } else if let Some(value) = &widget.value {
            value.clone()
        } else if matches!(widget.role, Role::GROUP | Role::RADIO_GROUP)
            && let Some(chosen) = self.widgets[self.descendants(index)].iter().find(is_chosen)
        {
            chosen.label().to_owned()
        } else {
            Some(self.text_of(index)).filter(|text| !text.is_empty()).unwrap_or_else(|| widget.name.clone())
        }
    }

    /// The topmost dialog.
    pub fn dialog(&self) -> Option<usize> {
        self.widgets.iter().rposition(|widget| widget.role.is_dialog() && !widget.inert)
    }

    pub fn heading(&self) -> Option<&str> {
        self.widgets.iter().find(|widget| widget.role == Role::HEADING && !widget.inert).map(Widget::label)
    }

    /// What the paper calls a window: here, the route pattern plus the topmost dialog.
    pub fn window(&self) -> String {
        match self.dialog() {
            Some(dialog) => format!("{} [{}]", route(&self.url), self.widgets[dialog].name),
            None => route(&self.url),
        }
    }
}

fn join_text(widgets: &[Widget]) -> String {
    let mut text = String::new();
    for run in widgets.iter().filter(|widget| widget.role == Role::TEXT) {
        if run.starts_line {
            text.truncate(text.trim_end().len());
            text.push('\n');
        }
        text.push_str(&run.name);
    }
    text.trim().to_owned()
}
