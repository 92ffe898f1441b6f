//! The values of a form, or of an address's query.

use url::form_urlencoded;

use crate::status::Failure;

pub struct Fields(Vec<(String, String)>);

impl Fields {
    pub fn parse(encoded: &[u8]) -> Self {
        Self(form_urlencoded::parse(encoded).into_owned().collect())
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        self.0.iter().filter(|(own, _)| own == name).map(|(_, value)| value.as_str()).collect()
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).pop()
    }

    /// Empty if it is missing.
    pub fn text(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    /// As a command's option, unless it is blank.
    pub fn option(&self, name: &str) -> Option<String> {
        Some(self.text(name).trim()).filter(|value| !value.is_empty()).map(|value| format!("--{name}={value}"))
    }

    /// A ticked box, as a command's switch.
    pub fn switch(&self, name: &str) -> Option<String> {
        self.get(name).map(|_| format!("--{name}"))
    }

    pub fn unknown() -> Failure {
        Failure::bad_input("the workbench doesn't know this request", "reload the page")
    }
}

/// A page's address, from any other page.
pub fn address(path: &str, query: &[(&str, &str)]) -> String {
    format!("{path}?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish())
}
