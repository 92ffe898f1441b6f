//! Passwords, and the environment variables that take their places.

use std::cmp::Reverse;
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
        r"|kennwort|wachtwoord|contraseña|mot de passe|senha|hasło|lösenord|пароль|密码|パスワード|비밀번호",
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
            self.known.sort_by_key(|(_, value)| Reverse(value.len()));
        }
    }

    /// For what goes into a password field.
    pub(super) fn hide_whole(&self, text: &Template) -> Template {
        let known = self.known.iter().find(|(_, value)| text.as_literal() == Some(value));
        known.map_or_else(|| text.clone(), |(name, _)| text.with_variable(name, |_| vec!["", ""]))
    }

    /// For any other string of a step. The password "password" must not take over the selector of its own field.
    pub(super) fn hide_in(&self, text: &Template) -> Template {
        let is_a_word = |value: &str| SECRET_FIELD.find(value).is_some_and(|word| word.len() == value.len());
        let telling = self.known.iter().filter(|(_, value)| value.len() >= SHORTEST_TELLING && !is_a_word(value));
        telling.fold(text.clone(), |text, (name, value)| {
            let hide =
                |text: Template, form: &String| text.with_variable(name, |text| text.split(form.as_str()).collect());
            spellings(value).iter().fold(text, hide)
        })
    }

    /// For comments, titles and messages.
    pub(super) fn scrub(&self, text: &str) -> String {
        self.hide_in(&Template::literal(text)).to_text()
    }
}

/// As it is, in an address, and between a flow's quotes.
fn spellings(value: &str) -> [String; 4] {
    let in_form: String = url::form_urlencoded::byte_serialize(value.as_bytes()).collect();
    let quoted = Template::literal(value).to_string();
    [value.to_owned(), in_form.replace('+', "%20"), in_form, quoted[1..quoted.len() - 1].to_owned()]
}
