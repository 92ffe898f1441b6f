//! Gives each password a variable, so that its value reaches no flow and no message.

use deviate_flow::{SECRET_PREFIX, Template};
use deviate_play::Secrets;

const SECRET_WORDS: [&str; 4] = ["PASS", "SECRET", "TOKEN", "KEY"];

#[derive(Clone, Debug, Default)]
pub struct Vault {
    /// Names and values of the variables that are set already, and may be where a password came from.
    environment: Vec<(String, String)>,
    known: Vec<(String, String)>,
    strong: Secrets,
}

/// "test" or "admin" is also a part of the app's own words, which must stay as they are.
fn is_weak(value: &str) -> bool {
    value.len() < 6 || (value.len() <= 8 && value.chars().all(char::is_alphabetic))
}

fn split_at_word<'text>(text: &'text str, word: &str) -> Vec<&'text str> {
    let (mut parts, mut start) = (Vec::new(), 0);
    for (at, _) in text.match_indices(word) {
        let end = at + word.len();
        if !text[..at].ends_with(char::is_alphanumeric) && !text[end..].starts_with(char::is_alphanumeric) {
            parts.push(&text[start..at]);
            start = end;
        }
    }
    parts.push(&text[start..]);
    parts
}

impl Vault {
    pub fn new(environment: impl IntoIterator<Item = (String, String)>, strong: Secrets) -> Self {
        let is_secret = |(name, _): &(String, String)| {
            SECRET_WORDS.iter().any(|word| name.contains(word))
                && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
        };
        Self { environment: environment.into_iter().filter(is_secret).collect(), known: Vec::new(), strong }
    }

    /// One value has one variable, which is named after the first field that took it.
    pub(crate) fn keep(&mut self, value: &str, label: &str) {
        if value.is_empty() || self.known.iter().any(|(_, known)| known == value) {
            return;
        }
        let from_environment = self.environment.iter().find(|(_, set)| set == value).map(|(name, _)| name.clone());
        let name = from_environment.unwrap_or_else(|| self.new_name(label));
        if !is_weak(value) {
            self.strong.insert(&format!("{SECRET_PREFIX}{name}"), value);
        }
        self.known.push((name, value.to_owned()));
    }

    fn new_name(&self, label: &str) -> String {
        let words: Vec<&str> =
            label.split(|letter: char| !letter.is_ascii_alphabetic()).filter(|word| !word.is_empty()).collect();
        let is_usable = label.is_ascii() && (1..=3).contains(&words.len());
        let stem = if is_usable { words.join("_").to_uppercase() } else { "PASSWORD".to_owned() };
        // A field called "User" or "Path" must not pick up a variable that every shell sets.
        let stem = if SECRET_WORDS.iter().any(|word| stem.contains(word)) { stem } else { format!("{stem}_SECRET") };
        let is_free = |name: &String| self.known.iter().chain(&self.environment).all(|(taken, _)| taken != name);
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        std::iter::once(stem.clone()).chain(numbered).find(is_free).unwrap_or_default()
    }

    pub(crate) fn hide_in(&self, template: &Template) -> Template {
        let variable = |name: &str| format!("{SECRET_PREFIX}{name}");
        // A whole value comes first, since two passwords may differ only in their letter case or their ends.
        if let Some((name, _)) = self.known.iter().find(|(_, value)| template.as_literal() == Some(value)) {
            return Template::variable(&variable(name));
        }
        self.known
            .iter()
            .filter(|(_, value)| is_weak(value))
            .fold(self.strong.hide_in(template), |hidden, (name, value)| {
                hidden.with_variable(&variable(name), |text| split_at_word(text, value))
            })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hidden(vault: &Vault, text: &str) -> String {
        vault.hide_in(&Template::literal(text)).to_text()
    }

    #[test]
    fn each_password_gets_a_name_of_its_own() {
        let environment = [("SHOP_PASSWORD", "walnut-4711"), ("HOME", "quince-0815")];
        let mut vault = Vault::new(environment.map(|(name, value)| (name.into(), value.into())), Secrets::default());
        let typed = [
            ("walnut-4711", "Password", "SHOP_PASSWORD"),
            ("quince-0815", "Password", "PASSWORD"),
            ("Quince-0815", "Password:", "PASSWORD_2"),
            ("quince-0815", "Repeat password", "PASSWORD"),
            ("4711", "PIN", "PIN_SECRET"),
            ("medlar-1234", "Contraseña", "PASSWORD_3"),
        ];
        typed.iter().for_each(|(value, label, _)| vault.keep(value, label));
        typed.iter().for_each(|(value, _, name)| assert_eq!(hidden(&vault, value), format!("${{env.{name}}}")));
        assert_eq!(hidden(&vault, "/in?key=medlar%2D1234"), "/in?key=${env.PASSWORD_3}");
    }

    #[test]
    fn a_weak_password_is_hidden_only_as_a_word() {
        let mut vault = Vault::default();
        vault.keep("test", "Password");
        assert_eq!(hidden(&vault, "Test the latest: test"), "Test the latest: ${env.PASSWORD}");
    }
}
