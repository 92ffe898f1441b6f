//! Passwords, and the environment variables that take their places.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::LazyLock;

use deviate_flow::{SECRET_PREFIX, Template};
use regex::Regex;

use crate::pattern;

/// A shorter one would turn up inside other words.
const SHORTEST_TELLING: usize = 6;

pub(super) const UNREADABLE: &str = "a flow can't read a password field";

static SECRET_FIELD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)passw(?:or)?[dt]|pass.?(?:phrase|code)|pwd|(?:\b|_)(?:pw|pass|pin)(?:\b|[_\d])|secret|(?:api|access).?(?:key|token)",
        r"|(?-i:[a-z]Pass\b)|kennwort|wachtwoord|contraseña|mot de passe|senha|hasło|lösenord|пароль|密码|パスワード|비밀번호",
    ))
});

/// Whether a field's names and selectors suggest that it takes a secret.
pub(super) fn sounds_secret(description: &str) -> bool {
    SECRET_FIELD.is_match(description)
}

#[derive(Debug, Default)]
pub struct Passwords {
    /// Each variable, such as `env.PASSWORD`, with its value. The longest value comes first.
    known: Vec<(String, String)>,
    /// By value.
    spellings: HashMap<String, Regex>,
}

impl Passwords {
    /// Each variable, such as `env.PASSWORD`, with the value that the tests gave it.
    pub fn values(&self) -> &[(String, String)] {
        &self.known
    }

    pub(super) fn add(&mut self, value: &str) {
        if !value.is_empty() && self.known.iter().all(|(_, known)| known != value) {
            let number = if self.known.is_empty() { String::new() } else { format!("_{}", self.known.len() + 1) };
            self.known.push((format!("{SECRET_PREFIX}PASSWORD{number}"), value.to_owned()));
            self.spellings.extend(spellings(value).map(|pattern| (value.to_owned(), pattern)));
            self.known.sort_by_key(|(_, value)| Reverse(value.len()));
        }
    }

    /// For what goes into a password field.
    pub(super) fn hide_whole(&self, text: &Template) -> Template {
        let known = self.known.iter().find(|(_, value)| text.as_literal() == Some(value));
        known.map_or_else(|| text.clone(), |(name, _)| Template::variable(name))
    }

    /// For any other string of a step. The password "password" must not take over the selector of its own field.
    pub(super) fn hide_in(&self, text: &Template) -> Template {
        let is_a_word = |value: &str| SECRET_FIELD.find(value).is_some_and(|word| word.len() == value.len());
        let telling = self.known.iter().filter(|(_, value)| value.len() >= SHORTEST_TELLING && !is_a_word(value));
        telling.fold(text.clone(), |text, (name, value)| match self.spellings.get(value) {
            Some(spellings) => text.with_variable(name, |text| spellings.split(text).collect()),
            None => text.with_variable(name, |text| text.split(value.as_str()).collect()),
        })
    }

    /// For comments, titles and messages.
    pub(super) fn scrub(&self, text: &str) -> String {
        self.hide_in(&Template::literal(text)).to_text()
    }
}

/// As it is, between a flow's quotes, and in an address, where each encoder escapes other characters.
/// There is no pattern for a value that is too long to be a password.
fn spellings(value: &str) -> Option<Regex> {
    let spell = |character: char| {
        let plain = character.to_string();
        let encoded: String = plain.bytes().map(|byte| format!("%{byte:02x}")).collect();
        format!("(?:{}|(?i:{encoded}){})", regex::escape(&plain), if character == ' ' { r"|\+" } else { "" })
    };
    let quoted = Template::literal(value).to_string();
    let in_address: String = value.chars().map(spell).collect();
    (value.len() <= 256).then(|| pattern(&format!("{}|{in_address}", regex::escape(&quoted[1..quoted.len() - 1]))))
}
