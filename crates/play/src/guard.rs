//! What a search must leave alone.

use deviate_screen::{Role, Screen, Widget, origin, tidy};
use regex::Regex;

use crate::risk::{
    ACCOUNT_DELETION, BACKING_OUT, HARD_TO_UNDO, PASSWORD, PASSWORD_CHANGE, SIGN_OUT, context_of, words,
};
use crate::{Setup, without_unique};

/// What the flow itself does, and a search may therefore do too.
#[derive(Default)]
pub struct Precedent<'a> {
    pub labels: Vec<&'a str>,
    /// What it is asked in native dialogs.
    pub questions: &'a [String],
    /// The fields that it fills where the search is at work.
    pub fields: Vec<&'a Widget>,
}

#[derive(Clone)]
pub struct Guard {
    pub origins: Vec<String>,
    avoid: Vec<String>,
    permit: Vec<String>,
    /// The app is somebody's real one, and nothing restores its data.
    is_cautious: bool,
    /// The names of the controls that the flow itself uses.
    used: Vec<String>,
    /// What the flow itself is asked in native dialogs.
    questions: Vec<String>,
    passwords: Vec<(Role, String, u32)>,
}

fn mark(widget: &Widget) -> (Role, String, u32) {
    (widget.role, tidy(&without_unique(widget.label())), widget.shape)
}

/// All that tells what a control does.
fn texts_of(widget: &Widget) -> Vec<String> {
    let address = widget.link.as_deref().and_then(|link| link.splitn(4, '/').nth(3)).map(|it| format!("/{it}"));
    let hint = widget.field.is_none().then(|| widget.hint.clone());
    [widget.label().to_owned()].into_iter().chain(widget.aliases.clone()).chain(address).chain(hint).collect()
}

fn names(list: &[String], text: &str) -> bool {
    list.iter().any(|entry| text.to_lowercase().contains(entry))
}

fn takes_password(widget: &Widget) -> bool {
    widget.is_password() || (widget.field.is_some() && PASSWORD.is_match(&words(widget.label())))
}

impl Guard {
    pub fn new(setup: &Setup, avoid: &[String], permit: &[String], precedent: &Precedent) -> Self {
        let lowercase = |texts: &[String]| {
            texts.iter().map(|text| text.trim().to_lowercase()).filter(|text| !text.is_empty()).collect()
        };
        let guard = Self {
            origins: setup.origins(),
            avoid: lowercase(avoid),
            permit: lowercase(permit),
            is_cautious: setup.remote_origin().is_some() && !setup.gate.resets(),
            used: precedent.labels.iter().map(|label| tidy(label)).filter(|name| !name.is_empty()).collect(),
            questions: precedent.questions.iter().map(|question| words(question)).collect(),
            passwords: Vec::new(),
        };
        guard.with_own_fields(precedent.fields.iter().copied())
    }

    /// The password fields among these are the flow's own.
    pub fn with_own_fields<'a>(mut self, fields: impl Iterator<Item = &'a Widget>) -> Self {
        self.passwords.extend(fields.filter(|widget| takes_password(widget)).map(mark));
        self
    }

    /// Whether a widget may stand in for one of the flow's own, which may be risky in the same way and no other.
    pub fn permits_in_place_of(&self, screen: &Screen, index: usize, label: &str) -> bool {
        let widget = &screen.widgets[index];
        let (own, other) = (words(label), words(widget.label()));
        let risks = [&SIGN_OUT, &ACCOUNT_DELETION, &PASSWORD_CHANGE, &HARD_TO_UNDO];
        let taken: Vec<_> = risks.into_iter().filter(|risk| risk.is_match(&other)).collect();
        let is_alike = !taken.is_empty() && taken.iter().all(|risk| risk.is_match(&own));
        let is_avoided = texts_of(widget).iter().any(|text| names(&self.avoid, text));
        self.permits(screen, index) || (is_alike && !is_avoided && self.stays_inside(screen, widget))
    }

    pub fn is_inside(&self, address: &str) -> bool {
        origin(address).is_some_and(|origin| self.origins.contains(&origin))
    }

    pub fn permits(&self, screen: &Screen, index: usize) -> bool {
        let widget = &screen.widgets[index];
        self.stays_inside(screen, widget)
            && !self.is_foreign_password(widget)
            && !self.changes_password(screen, widget)
            && self.permits_texts(widget, &texts_of(widget), context_of(screen, index).as_deref())
    }

    fn stays_inside(&self, screen: &Screen, widget: &Widget) -> bool {
        let leaves =
            widget.link.as_deref().is_some_and(|link| !link.starts_with("javascript:") && !self.is_inside(link));
        let is_foreign = widget.frame.as_deref().is_some_and(|frame| origin(frame).is_some() && !self.is_inside(frame));
        !leaves && !is_foreign && self.is_inside(&screen.url)
    }

    fn is_foreign_password(&self, widget: &Widget) -> bool {
        takes_password(widget) && !self.passwords.contains(&mark(widget))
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
        let is_new = |pattern: &Regex| pattern.is_match(&words(question)) && !self.flow_does(pattern);
        let is_own = self.questions.contains(&words(question));
        let is_risky =
            is_new(&ACCOUNT_DELETION) || is_new(&PASSWORD_CHANGE) || (self.is_cautious && is_new(&HARD_TO_UNDO));
        is_own || !(names(&self.avoid, question) || is_new(&SIGN_OUT) || (is_risky && !names(&self.permit, question)))
    }

    fn flow_does(&self, pattern: &Regex) -> bool {
        self.used.iter().chain(&self.questions).any(|text| pattern.is_match(&words(text)))
    }

    /// Whether an entry of a list may be chosen: some lists are menus of commands.
    pub fn permits_choice(&self, list: &Widget, entry: &str) -> bool {
        self.permits_texts(
            &Widget { name: entry.to_owned(), role: list.role, ..Widget::default() },
            &[entry.to_owned()],
            None,
        )
    }

    /// Enter presses the first submit button of a form, or whatever has the focus.
    pub fn permits_enter(&self, screen: &Screen, field: usize) -> bool {
        let form = screen.widgets[field].form;
        let default = screen.widgets.iter().position(|other| other.submits && other.form == form);
        self.permits(screen, field) && default.is_none_or(|button| self.permits(screen, button))
    }

    fn permits_texts(&self, widget: &Widget, texts: &[String], around: Option<&str>) -> bool {
        let is_in = |list: &[String]| texts.iter().any(|text| names(list, text));
        let says = |pattern: &Regex| texts.iter().any(|text| pattern.is_match(&words(text)));
        if is_in(&self.avoid) || says(&SIGN_OUT) {
            return false;
        }
        if is_in(&self.permit) || widget.field.is_some() {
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
