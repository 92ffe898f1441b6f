//! What strays must leave alone.

use deviate_play::Setup;
use deviate_screen::{Screen, Widget, origin, tidy};
use regex::Regex;

use crate::Settings;
use crate::path::{HappyPath, signed_in_at};
use crate::vocabulary::{
    ACCOUNT_DELETION, BACKING_OUT, HARD_TO_UNDO, PASSWORD, PASSWORD_CHANGE, SIGN_OUT, context_of, words,
};

pub(crate) struct Guard {
    pub origins: Vec<String>,
    avoid: Vec<String>,
    permit: Vec<String>,
    /// The app is somebody's real one, and nothing restores its data.
    is_cautious: bool,
    /// The names of the controls that the flow itself uses.
    used: Vec<String>,
    /// What the flow itself is asked in native dialogs.
    questions: Vec<String>,
    /// The password fields that the flow fills where the novice may stray.
    passwords: Vec<crate::identity::Key>,
}

fn takes_password(widget: &Widget) -> bool {
    widget.is_password() || (widget.field.is_some() && PASSWORD.is_match(&words(widget.label())))
}

impl Guard {
    pub fn new(setup: &Setup, settings: &Settings, path: &HappyPath) -> Self {
        let lowercase = |texts: &[String]| {
            texts.iter().map(|text| text.trim().to_lowercase()).filter(|text| !text.is_empty()).collect()
        };
        let widgets_from = |start: usize| {
            path.waypoints
                .iter()
                .skip(start)
                .filter(|waypoint| waypoint.step.is_action())
                .filter_map(|waypoint| waypoint.widget.as_ref())
        };
        let signed_in = signed_in_at(&path.waypoints);
        let first_place = path.places.first().copied().unwrap_or_default();
        let passwords =
            widgets_from(if first_place < signed_in { 0 } else { signed_in }).filter(|widget| takes_password(widget));
        Self {
            origins: setup.origins(),
            avoid: lowercase(&settings.avoid),
            permit: lowercase(&settings.permit),
            is_cautious: setup.remote_origin().is_some() && !setup.gate.resets(),
            used: widgets_from(0).map(|widget| tidy(widget.label())).filter(|name| !name.is_empty()).collect(),
            questions: path.questions.iter().map(|question| words(question)).collect(),
            passwords: passwords.map(crate::identity::widget).collect(),
        }
    }

    pub fn is_inside(&self, address: &str) -> bool {
        origin(address).is_some_and(|origin| self.origins.contains(&origin))
    }

    pub fn permits(&self, screen: &Screen, index: usize) -> bool {
        let widget = &screen.widgets[index];
        let leaves =
            widget.link.as_deref().is_some_and(|link| !link.starts_with("javascript:") && !self.is_inside(link));
        let is_foreign = widget.frame.as_deref().is_some_and(|frame| origin(frame).is_some() && !self.is_inside(frame));
        if leaves || is_foreign || !self.is_inside(&screen.url) {
            return false;
        }
        if self.is_foreign_password(widget) || self.changes_password(screen, widget) {
            return false;
        }
        let mut texts: Vec<&str> =
            std::iter::once(widget.label()).chain(widget.aliases.iter().map(String::as_str)).collect();
        let address =
            widget.link.as_deref().and_then(|link| link.splitn(4, '/').nth(3)).map(|address| format!("/{address}"));
        texts.extend(address.as_deref());
        texts.extend(widget.field.is_none().then_some(widget.hint.as_str()));
        let around = context_of(screen, index);
        self.permits_texts(widget, &texts, around.as_deref())
    }

    fn is_foreign_password(&self, widget: &Widget) -> bool {
        takes_password(widget) && !self.passwords.contains(&crate::identity::widget(widget))
    }

    /// Sending a form changes a password if it has one filled in, or has no other field.
    fn changes_password(&self, screen: &Screen, button: &Widget) -> bool {
        let fields = screen.widgets.iter().filter(|other| other.form == button.form && other.field.is_some());
        let mut passwords = fields.clone().filter(|field| self.is_foreign_password(field));
        button.submits
            && passwords.clone().next().is_some()
            && (passwords.clone().count() == fields.count()
                || passwords.any(|field| field.value != Some(String::new())))
    }

    /// Whether to say yes to a native dialog.
    pub fn permits_agreeing(&self, question: &str) -> bool {
        let holds = |list: &[String]| list.iter().any(|entry| question.to_lowercase().contains(entry));
        let is_new = |pattern: &Regex| pattern.is_match(&words(question)) && !self.flow_does(pattern);
        let is_own = self.questions.contains(&words(question));
        let is_risky =
            is_new(&ACCOUNT_DELETION) || is_new(&PASSWORD_CHANGE) || (self.is_cautious && is_new(&HARD_TO_UNDO));
        is_own || !(holds(&self.avoid) || is_new(&SIGN_OUT) || (is_risky && !holds(&self.permit)))
    }

    fn flow_does(&self, pattern: &Regex) -> bool {
        self.used.iter().chain(&self.questions).any(|text| pattern.is_match(&words(text)))
    }

    /// Whether an entry of a list may be chosen: some lists are menus of commands.
    pub fn permits_choice(&self, list: &Widget, entry: &str) -> bool {
        self.permits_texts(&Widget { name: entry.to_owned(), role: list.role, ..Widget::default() }, &[entry], None)
    }

    /// Enter presses the first submit button of a form, or whatever has the focus.
    pub fn permits_enter(&self, screen: &Screen, field: usize) -> bool {
        let form = screen.widgets[field].form;
        let default = screen.widgets.iter().position(|other| other.submits && other.form == form);
        self.permits(screen, field) && default.is_none_or(|button| self.permits(screen, button))
    }

    fn permits_texts(&self, widget: &Widget, texts: &[&str], around: Option<&str>) -> bool {
        let names =
            |list: &[String]| texts.iter().any(|text| list.iter().any(|entry| text.to_lowercase().contains(entry)));
        let says = |pattern: &Regex| texts.iter().any(|text| pattern.is_match(&words(text)));
        if names(&self.avoid) || says(&SIGN_OUT) {
            return false;
        }
        if names(&self.permit) || widget.field.is_some() {
            return true;
        }
        let is_confirming = |pattern: &Regex| {
            around.is_some_and(|around| pattern.is_match(around)) && !BACKING_OUT.is_match(&words(widget.label()))
        };
        let is_used = self.used.contains(&tidy(widget.label()));
        let forbids = |pattern: &Regex| {
            if says(pattern) { !is_used } else { is_confirming(pattern) && !self.flow_does(pattern) }
        };
        !(forbids(&ACCOUNT_DELETION)
            || forbids(&PASSWORD_CHANGE)
            || (self.is_cautious && says(&HARD_TO_UNDO) && !is_used))
    }
}
