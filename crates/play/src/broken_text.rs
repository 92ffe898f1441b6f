//! Text that only a bug puts on the screen.

use std::sync::LazyLock;

use deviate_events::{Check, Problem};
use deviate_screen::{Role, Screen};
use regex::Regex;

use crate::{Secrets, pattern};

static LEAKED_VALUE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\[object [A-Z]\w+\]|\bInvalid Date\b|(?:\b|\d)(NaN|undefined)(?:\b|px|NaN|undefined)"));

static LEAKED_ERROR: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"Traceback \(most recent call last\)",
        r"|\b(?:Warning|Notice|Deprecated|Fatal error|Parse error): .+ in \S+\.php(?: on line |:)\d+",
        r"|\bat [\w$.<>]+\(\w+\.(?:java|kt|scala):\d+\)",
        r"|\bat (?:[\w$.<>]+ \()?(?:/|file:|https?:|node:)\S+:\d+:\d+",
        r"|\bat [\w.]+\(.*\) in .+\.cs:line \d+",
        r"|\.rb:\d+:in [`']",
    ))
});

/// "Undefined" is also an English word, and manuals talk about NaN.
static PROSE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(?:an|the|as|or|left|remains?|be|currently|still|returns?)\s+(?:undefined|NaN)\b\W*\w",
        r"|\b(?:undefined|NaN)\s+(?:behaviou?r|values?|terms?|variables?|or|if|when|means)\b",
        r#"|["“'`](?:undefined|NaN|Invalid Date|\[object \w+\])["”'`]"#,
    ))
});

/// A line with more words than this is somebody's writing, not a label with a value.
const LONGEST_LABEL: usize = 16;
/// A page with more text of its own than this quotes a stack trace, as a manual or a ticket does.
const LONGEST_ERROR_PAGE: usize = 600;

/// `typed` is everything that the user entered, which the app may show back as it likes.
pub(crate) fn find(screen: &Screen, typed: &[String], secrets: &Secrets) -> Vec<Problem> {
    let is_typed = |token: &str| typed.iter().any(|text| text.contains(token) || text.to_lowercase().contains(token));
    let own_text = screen.widgets.iter().filter(|widget| widget.role == Role::TEXT && !widget.quoted);
    let is_long_page = own_text.map(|run| run.name.len()).sum::<usize>() > LONGEST_ERROR_PAGE;
    let mut problems = Vec::new();
    let mut report = |kind: &str, line: &str, shape: u32| {
        let message = format!("broken text \"{}\"", secrets.excerpt(line, 160));
        problems.push(Problem::new(Check::BrokenText, message, format!("{kind} {shape}")));
    };
    for runs in screen.lines() {
        let line = screen.line_text(&runs);
        let first = &screen.widgets[runs[0]];
        if let Some(found) = LEAKED_ERROR.find(&line) {
            if !(is_typed(found.as_str()) || first.quoted && is_long_page) {
                report("error", &line, 0);
            }
        } else if let Some(token) = leaked_value(&line) {
            let holder =
                runs.iter().map(|&run| &screen.widgets[run]).find(|run| !run.quoted && run.name.contains(token));
            let is_prose =
                PROSE.is_match(&line) || (!token.starts_with('[') && line.split_whitespace().count() > LONGEST_LABEL);
            if let Some(holder) = holder.filter(|_| !is_prose && !is_typed(token)) {
                report(token, &line, holder.shape);
            }
        }
    }
    for widget in screen.widgets.iter().filter(|widget| !widget.is_password() && widget.is_input()) {
        let value = widget.value.as_deref().unwrap_or_default();
        if let Some(token) = leaked_value(value).filter(|token| value.len() <= token.len() + 8 && !is_typed(token)) {
            report(token, &format!("{}: {value}", widget.label()), widget.shape);
        }
    }
    problems
}

fn leaked_value(text: &str) -> Option<&str> {
    let found = LEAKED_VALUE.captures(text)?;
    found.get(1).or(found.get(0)).map(|token| token.as_str())
}

#[cfg(test)]
mod tests {
    use deviate_screen::{Role, Screen, Widget};

    fn is_broken(line: &str, typed: &str) -> bool {
        let run = Widget { role: Role::TEXT, name: line.to_owned(), starts_line: true, ..Widget::default() };
        let screen = Screen { widgets: vec![run], ..Screen::default() };
        !super::find(&screen, &[typed.to_owned()], &crate::Secrets::default()).is_empty()
    }

    #[test]
    fn leaked_values_and_errors_are_broken() {
        for line in [
            "Total: $NaN",
            "Hello, undefined!",
            "Your total is NaN",
            "Page 1 of NaN pages",
            "Due Invalid Date",
            "Saved [object Object]",
            "Warning: Undefined array key 3 in /srv/cart.php on line 12",
            "Traceback (most recent call last):",
            "at com.shop.Cart.total(Cart.java:41)",
        ] {
            assert!(is_broken(line, "Nancy"), "{line}");
        }
    }

    #[test]
    fn prose_and_typed_text_are_not() {
        for line in
            ["This leads to undefined behaviour.", "It returns NaN for such input.", "NaNoWriMo", "Warning: hot"]
        {
            assert!(!is_broken(line, ""), "{line}");
        }
        assert!(!is_broken("Results for undefined", "undefined"));
    }
}
