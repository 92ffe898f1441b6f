//! The words by which risky controls are known.

use std::sync::LazyLock;

use deviate_screen::{Role, Screen, squeeze};
use regex::Regex;

use crate::pattern;

pub(crate) static SIGN_OUT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\b(sign|log) ?(me )?(out|off)\b|\b(end|destroy) session|\bswitch (user|account)",
        r"|abmeld|ausloggen|d[ée]connex|d[ée]connect|cerrar sesi|\bsalir\b|\bsair\b|terminar sess|\besci\b|disconnett",
        r"|uitloggen|afmelden|logga ut|logg ut|log ud|kirjaudu ulos|wyloguj|odhlásit|çıkış|выйти|выход|ログアウト|로그아웃|退出|注销|登出",
    ))
});
pub(crate) static ACCOUNT_DELETION: LazyLock<Regex> = LazyLock::new(|| {
    let (ending, account) =
        ("delet|remov|clos|cancel|deactivat|disabl|terminat|eras|destroy", "account|profile|membership|user");
    pattern(&format!(
        r"\b({ending})\w* (\w+ ){{0,2}}({account})\b|\b({account}) ?(\w+ )?({ending})|\b(delete|erase|forget) (me|(all )?(of )?my data)\b|konto löschen|supprimer \w+ compte|eliminar (\w+ )?cuenta"
    ))
});
pub(crate) static PASSWORD_CHANGE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(change|reset|update|set|new|edit|forgot\w*|generate) ?(\w+ ){0,2}pass(word|phrase|wd)|password ?(change|reset)|passwort ändern",
    )
});
pub(crate) static HARD_TO_UNDO: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"\b(delete|remove|destroy|erase|trash|discard|purge|clear all|revoke|send|resend|invite|share|publish",
        r"|pay|buy|purchase|(place|confirm|submit) (\w+ )?(order|payment)|order now|donate|transfer|subscribe|refund",
        r"|löschen|senden|einladen|bezahlen|kaufen|supprimer|envoyer|inviter|payer|eliminar|borrar|enviar|invitar|pagar)\b",
    ))
});
pub static BACKING_OUT: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(cancel|close|no|back|dismiss|keep\b.*|x|)$"));
pub static TAKING_BACK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(remove|delete|undo|clear|reset|discard|revert|trash|edit|change)\b"));

static AGREEING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(yes|ok|confirm|continue|proceed|delete|deactivate|do it|i (am sure|understand))\b"));
pub(crate) static PASSWORD: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bpass(word|phrase|wd|wort)\b"));

/// Whether words from [`words`] speak of something that ends the flow's access to the app.
pub fn is_grave(words: &str) -> bool {
    [&SIGN_OUT, &ACCOUNT_DELETION, &PASSWORD_CHANGE].iter().any(|pattern| pattern.is_match(words))
}

/// Lowercase words, whether they came as `Sign out`, `signOut` or `/sign_out`.
pub fn words(text: &str) -> String {
    let mut spaced = String::new();
    for character in text.chars() {
        if character.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if character.is_alphanumeric() { character } else { ' ' });
    }
    squeeze(&spaced.to_lowercase())
}

/// What a button is about when its own name is just "Delete" or "Yes": its dialog, or else its group and heading.
pub fn context_of(screen: &Screen, index: usize) -> Option<String> {
    let widget = &screen.widgets[index];
    let is_agreeing_link = widget.role == Role::LINK && AGREEING.is_match(&words(widget.label()));
    if widget.role != Role::BUTTON && !is_agreeing_link {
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
