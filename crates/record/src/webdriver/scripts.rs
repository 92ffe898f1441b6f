//! Scripts that a suite runs. Selenium's clients send some of their own calls as scripts too.

use deviate_flow::Step;
use deviate_screen::{Chord, Need, shorten, squeeze};
use serde_json::Value;

use super::reads::Read;
use super::session::{Session, Use};
use super::wire::{Reply, Request, element_in};
use crate::transcript::literal;

#[derive(Debug, PartialEq)]
enum Meaning {
    Displayed,
    Attribute,
    Submit,
    Click,
    /// It waits, scrolls or searches, as every step does.
    Needless,
    Unknown,
}

fn meaning(script: &str) -> Meaning {
    let bare: String = script.chars().take(300).filter(|it| !it.is_whitespace()).collect::<String>().to_lowercase();
    let label = bare.strip_prefix("/*").and_then(|rest| rest.split_once("*/")).map(|(label, _)| label.replace('-', ""));
    let statement = bare.strip_prefix("return").unwrap_or(&bare).trim_end_matches(';');
    let is_alone = |starts: &[&str]| !statement.contains(';') && starts.iter().any(|it| statement.starts_with(it));
    match label.as_deref() {
        Some("isdisplayed") => Meaning::Displayed,
        Some("getattribute") => Meaning::Attribute,
        Some("submitform") => Meaning::Submit,
        Some("findelements") => Meaning::Needless,
        _ if statement == "arguments[0].click()" => Meaning::Click,
        _ if is_alone(&["arguments[0].scrollintoview", "document.readystate", "jquery.active"]) => Meaning::Needless,
        _ => Meaning::Unknown,
    }
}

/// Its start, with nothing in its strings: a script that signs in may hold a password or a token.
fn outline(script: &str) -> String {
    let (mut outline, mut quote, mut is_escaped) = (String::new(), None, false);
    for character in script.chars() {
        match quote {
            Some(_) if std::mem::take(&mut is_escaped) => {}
            Some(_) if character == '\\' => is_escaped = true,
            Some(open) if character == open => {
                outline.extend(['…', open]);
                quote = None;
            }
            Some(_) => {}
            None => {
                outline.push(character);
                quote = Some(character).filter(|character| "'\"`".contains(*character));
            }
        }
    }
    shorten(&squeeze(&outline), 80)
}

impl Session {
    pub(super) fn run_script(&mut self, request: &Request, body: &Value) -> Reply {
        let (script, element) = (body["script"].as_str().unwrap_or_default(), element_in(&body["args"][0]));
        let meaning = meaning(script);
        match (&meaning, element) {
            (Meaning::Click, Some(element)) => return self.act(request, element, Self::click),
            (Meaning::Submit, Some(element)) => return self.act(request, element, Self::submit),
            _ => {}
        }
        let reply = self.forward(request);
        match (meaning, element) {
            (Meaning::Displayed, Some(element)) => self.note_read(element, Some(Read::Displayed), &reply),
            (Meaning::Attribute, Some(element)) => {
                self.note_read(element, body["args"][1].as_str().and_then(Read::of_attribute), &reply);
            }
            (Meaning::Needless, _) => {}
            _ if reply.status.is_success() => self.transcript.note(&format!("the script {}", outline(script))),
            _ => {}
        }
        reply
    }

    /// A person submits a form with its button, or with Enter in one of its fields.
    fn submit(&mut self, used: &Use) {
        let (scene, screen) = (used.scene(), &used.scene().screen);
        let is_its_form = |form: u64| used.aim.around.iter().any(|&node| scene.id_of(node).0 == form);
        let button = screen.widgets.iter().position(|widget| widget.submits && widget.form.is_some_and(is_its_form));
        match button.and_then(|button| screen.describe(button, Need::Pointer)) {
            Some(button) => self.transcript.push(Step::Click(literal(&button))),
            None => self.press(&used.element, &Chord::bare("Enter")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clients_own_scripts_and_the_usual_idioms_are_known() {
        for (script, meant) in [
            ("/* isDisplayed */return (function(){})", Meaning::Displayed),
            ("/* get-attribute */return (function(){})", Meaning::Attribute),
            ("arguments[0].click();", Meaning::Click),
            ("return document.readyState === 'complete'", Meaning::Needless),
            ("arguments[0].scrollIntoView(); arguments[0].remove()", Meaning::Unknown),
        ] {
            assert_eq!(meaning(script), meant, "{script}");
        }
    }

    #[test]
    fn an_outline_shows_no_string() {
        assert_eq!(outline("signIn('ann',\n \"wal\\\"nut\", `open"), "signIn('…', \"…\", `");
    }
}
