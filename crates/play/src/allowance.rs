//! What `allow` lines are matched against.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::pattern;

/// A status and an API's version hold digits too, and say what failed.
static NUMBERED: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(HTTP \d+|/v\d{1,2}\b)|[^\s/"']*\d[^\s/"']*"#));

/// A message with `*` for each id, count and time in it, which the next run may well show differently.
pub fn without_numbers(message: &str) -> String {
    NUMBERED.replace_all(message, |found: &Captures| found.get(1).map_or("*", |kept| kept.as_str()).to_owned()).into()
}

pub fn allows(text: &str, message: &str) -> bool {
    message.contains(text) || (text.contains('*') && without_numbers(message).contains(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_is_allowed_whatever_its_ids_and_nowhere_else() {
        let noise = without_numbers("GET /api/v1/users/a81f-77 gave HTTP 500");
        assert_eq!(noise, "GET /api/v1/users/* gave HTTP 500");
        assert!(allows(&noise, "GET /api/v1/users/9 gave HTTP 500"));
        for other in ["GET /api/v1/users/9/orders gave HTTP 500", "GET /api/v1/users/export gave HTTP 500"] {
            assert!(!allows(&noise, other), "{other}");
        }
    }
}
