//! What strays must leave alone.

use std::sync::LazyLock;

use deviate_play::Setup;
use deviate_screen::{Role, Screen, Widget, origin, tidy};
use regex::Regex;

use crate::Settings;
use crate::path::{HappyPath, signed_in_at};

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns in the source are valid")
}

static SIGN_OUT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\b(sign|log) ?(me )?(out|off)\b|\b(end|destroy) session|\bswitch (user|account)",
        r"|abmeld|ausloggen|d[ée]connex|d[ée]connect|cerrar sesi|\bsalir\b|\bsair\b|terminar sess|\besci\b|disconnett",
        r"|uitloggen|afmelden|logga ut|logg ut|log ud|kirjaudu ulos|wyloguj|odhlásit|çıkış|выйти|выход|ログアウト|로그아웃|退出|注销|登出",
    ))
});
static ACCOUNT_DELETION: LazyLock<Regex> = LazyLock::new(|| {
    let (ending, account) =
        ("delet|remov|clos|cancel|deactivat|disabl|terminat|eras|destroy", "account|profile|membership|user");
    pattern(&format!(
        r"\b({ending})\w* (\w+ ){{0,2}}({account})\b|\b({account}) ?(\w+ )?({ending})|konto löschen|supprimer \w+ compte|eliminar (\w+ )?cuenta"
    ))
});
static PASSWORD_CHANGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(change|reset|update|set|new|edit|forgot\w*|generate) ?(\w+ ){0,2}pass(word|phrase|wd)|password ?(change|reset)|passwort ändern",
    )
});
static HARD_TO_UNDO: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\b(delete|remove|destroy|erase|trash|discard|purge|clear all|revoke|send|resend|invite|share|publish",
        r"|pay|buy|purchase|(place|confirm|submit) (\w+ )?(order|payment)|order now|donate|transfer|subscribe|refund",
        r"|löschen|senden|einladen|bezahlen|kaufen|supprimer|envoyer|inviter|payer|eliminar|borrar|enviar|invitar|pagar)\b",
    ))
});
static BACKING_OUT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(cancel|close|no|back|dismiss|keep\b.*|x|)$"));

/// Lowercase words, whether they came as `Sign out`, `signOut` or `/sign_out`.
fn words(text: &str) -> String {
    let mut spaced = String::new();
    for character in text.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    spaced.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}

pub(crate) struct Guard {
    pub origins: Vec<String>,
    avoid: Vec<String>,
    permit: Vec<String>,
    /// The app is somebody's real one, and nothing restores its data.
    is_cautious: bool,
    /// The names of the controls that the flow itself uses once it has signed in.
    used: Vec<String>,
    /// The password fields that the flow fills where the novice may stray.
    passwords: Vec<crate::identity::Key>,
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
            widgets_from(if first_place < signed_in { 0 } else { signed_in }).filter(|widget| widget.is_password());
        Self {
            origins: setup.origins(),
            avoid: lowercase(&settings.avoid),
            permit: lowercase(&settings.permit),
            is_cautious: setup.remote_origin().is_some() && !setup.gate.resets(),
            used: widgets_from(0).map(|widget| tidy(widget.label())).filter(|name| !name.is_empty()).collect(),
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
        if widget.is_password() && !self.passwords.contains(&crate::identity::widget(widget)) {
            return false;
        }
        let mut texts: Vec<&str> =
            std::iter::once(widget.label()).chain(widget.aliases.iter().map(String::as_str)).collect();
        let address =
            widget.link.as_deref().and_then(|link| link.splitn(4, '/').nth(3)).map(|address| format!("/{address}"));
        texts.extend(address.as_deref());
        texts.extend(widget.field.is_none().then_some(widget.hint.as_str()));
        let around = self.context_of(screen, index);
        self.permits_texts(widget, &texts, around.as_deref())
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
        let flow_does = |pattern: &Regex| self.used.iter().any(|name| pattern.is_match(&words(name)));
        let is_used = self.used.contains(&tidy(widget.label()));
        let forbids = |pattern: &Regex| {
            if says(pattern) { !is_used } else { is_confirming(pattern) && !flow_does(pattern) && !is_used }
        };
        !(forbids(&ACCOUNT_DELETION)
            || forbids(&PASSWORD_CHANGE)
            || (self.is_cautious && says(&HARD_TO_UNDO) && !is_used))
    }

    /// What a button is about when its own name is just "Delete" or "Yes": its dialog, or else its group and heading.
    fn context_of(&self, screen: &Screen, index: usize) -> Option<String> {
        if screen.widgets[index].role != Role::BUTTON {
            return None;
        }
        if let Some(dialog) = screen.ancestors(index).find(|&outer| screen.widgets[outer].role.is_dialog()) {
            return Some(words(&format!("{} {}", screen.widgets[dialog].name, screen.text_of(dialog))));
        }
        let group = screen.ancestors(index).map(|outer| &screen.widgets[outer]).find(|outer| outer.role == Role::GROUP);
        let heading = screen.widgets[..index].iter().rfind(|other| other.role == Role::HEADING);
        let title = group.filter(|group| !group.name.is_empty()).or(heading)?;
        // "Delete" under "Your account" is as clear as "Yes" under "Delete your account".
        let label = words(screen.widgets[index].label());
        let is_bare_verb = ["delete", "deactivate", "terminate"].contains(&label.as_str());
        Some(words(&format!("{} {}", if is_bare_verb { &label } else { "" }, title.name)))
    }
}
