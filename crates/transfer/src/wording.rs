//! What the search asks of a label or a screen's text.

use deviate_meaning::{concepts, words};
use deviate_screen::{Role, Screen};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

/// Makes final what a preview or a summary shows.
pub(crate) const FINAL: &[&str] = &["save", "submit", "confirm", "publish", "order-now"];
const ONWARD: &[&str] = &["continue", "send", "apply", "update", "done", "checkout", "book"];
/// Stands in a form beside the button that sends it, and doesn't.
pub(crate) const ASIDE: &[&str] =
    &["cancel", "back", "close", "preview", "delete", "help", "reset", "draft", "keep-shopping", "undo"];
/// A label that has one of these is a command, whatever else it names.
const DOING: &[&str] =
    &["create", "edit", "view", "delete", "search", "sign-in", "register", "add-to-cart", "buy", "checkout", "book"];
/// Brings out fields to fill in.
pub(crate) const OPENING: &[&str] = &["edit", "create", "reply", "comment"];
/// Only leads on to another step, so a redesign may well do without it.
pub(crate) const PASSING: &[&str] = &[
    "continue", "confirm", "accept", "decline", "close", "menu", "open", "expand", "edit", "view", "search", "filter",
];
/// Asks for something, and says nothing of what.
const ASKING: &[&str] = &["accept", "enable", "subscribe", "send", "view", "create", "select"];

pub(crate) fn says(text: &str, any_of: &[&str]) -> bool {
    concepts(text).iter().any(|concept| any_of.contains(concept))
}

/// At the start of a button's label, "Complete" is a command and no news.
pub(crate) fn is_final(label: &str) -> bool {
    let starts_with_completing = words(label).first().is_some_and(|it| says(it, &["success"]) && !it.ends_with("ed"));
    (says(label, FINAL) || starts_with_completing) && !says(label, ASIDE)
}

/// Whether a control sends what has been entered, or goes on to the next page of it.
pub(crate) fn is_forward(label: &str) -> bool {
    is_final(label) || says(label, ONWARD)
}

/// Whether a line's good news is only promised, or is denied: "No changes saved", "It will be sent".
pub(crate) fn is_hedged(line: &str) -> bool {
    const HEDGES: [&str; 9] = ["no", "not", "never", "nothing", "cannot", "will", "would", "until", "unless"];
    let own = words(line);
    // Some of it takes two words: "thank you".
    let is_news = |at: usize| says(&own[at.saturating_sub(1)..=at].join(" "), &["success"]);
    let mut news = (0..own.len()).filter(|&at| is_news(at) && (at == 0 || !is_news(at - 1))).peekable();
    let has_hedge = |at: usize| own[at.saturating_sub(3)..at].iter().any(|word| HEDGES.contains(&word.as_str()));
    news.peek().is_some() && news.all(has_hedge)
}

/// Whether a label is made of the words that interfaces use, and so is no name of an app's content.
pub(crate) fn is_own_wording(label: &str) -> bool {
    words(label).iter().all(|word| word.len() < 3 || !concepts(word).is_empty()) || says(label, DOING)
}

/// Whether two labels have a word in common, and each has another that the other has nothing for.
pub(crate) fn are_siblings(one: &str, other: &str) -> bool {
    let has_own_word = |text: &str, model: &str| {
        let is_telling = |word: &String| word.len() > 2 || word.contains(char::is_numeric);
        let is_own = |word: &String| !words(model).contains(word) && !says(word, &concepts(model));
        words(text).iter().any(|word| is_telling(word) && is_own(word) && !says(word, ASKING))
    };
    let shares_a_word = words(one).iter().any(|word| word.len() > 2 && words(other).contains(word));
    shares_a_word && has_own_word(one, other) && has_own_word(other, one)
}

/// A ticked box is its own value, so "SMS alerts" and "Mute email alerts" are both unlike "Email alerts".
pub(crate) fn asks_another_question(own: &str, other: &str) -> bool {
    let is_brief = words(own).len().max(words(other).len()) <= 3;
    is_refusing(own) != is_refusing(other) || (is_brief && are_siblings(own, other))
}

/// Whether ticking a box of this name turns something off.
fn is_refusing(label: &str) -> bool {
    let is_negation = |word: &String| matches!(word.as_str(), "no" | "not" | "never" | "don" | "dont" | "without");
    says(label, &["disable", "hide", "unsubscribe", "decline"]) || words(label).iter().take(3).any(is_negation)
}

/// Whether `text` speaks of one of these, and `model` does not speak of the same.
pub(crate) fn says_unlike(text: &str, model: &str, any_of: &[&str]) -> bool {
    let shared = concepts(model);
    concepts(text).iter().any(|concept| any_of.contains(concept) && !shared.contains(concept))
}

/// What is left of a text without its words for these concepts: "ticket" of "New ticket".
pub(crate) fn apart_from(text: &str, any_of: &[&str]) -> String {
    words(text).into_iter().filter(|word| word.len() > 2 && !says(word, any_of)).collect::<Vec<_>>().join(" ")
}

pub(crate) fn holds_words(text: &str, wanted: &[String]) -> bool {
    let own = words(text);
    !wanted.is_empty() && wanted.iter().all(|word| own.contains(word))
}

/// An address without its origin, as a person would read it.
pub(crate) fn local_part(address: &str) -> String {
    let local = Url::parse(address).map_or_else(|_| address.to_owned(), |url| url[Position::BeforePath..].to_owned());
    percent_decode_str(&local).decode_utf8_lossy().into_owned()
}

pub(crate) fn is_item(role: Role) -> bool {
    matches!(role.name(), "row" | "listitem" | "article")
}

/// Whether a run of text is a control's label, and so no statement of the app's.
pub(crate) fn is_in_control(screen: &Screen, index: usize) -> bool {
    let is_control = |role: Role| matches!(role.name(), "link" | "button" | "menuitem" | "tab" | "option");
    screen.ancestors(index).any(|outer| is_control(screen.widgets[outer].role))
}

/// Whether a widget belongs to the frame around the page's own content.
pub(crate) fn is_in_frame(screen: &Screen, index: usize) -> bool {
    let is_frame =
        |role: Role| matches!(role.name(), "banner" | "navigation" | "contentinfo" | "complementary" | "search");
    screen.ancestors(index).any(|outer| is_frame(screen.widgets[outer].role))
}

/// Each line of what the app states.
pub(crate) fn statements(screen: &Screen) -> Vec<String> {
    let is_stated = |runs: &Vec<usize>| {
        let is_wordy = |run: usize| screen.widgets[run].name.contains(char::is_alphanumeric);
        runs.iter().any(|&run| is_wordy(run) && !screen.widgets[run].inert && !is_in_control(screen, run))
    };
    screen.lines().into_iter().filter(is_stated).map(|runs| screen.line_text(&runs).trim().to_owned()).collect()
}

/// Whether the screen is that of the thing with these words, as opposed to a list that links to it.
pub(crate) fn is_titled(screen: &Screen, subject: &[String]) -> bool {
    let leads_away = |index: usize| {
        let inside = &screen.widgets[screen.descendants(index)];
        inside.iter().filter_map(|inner| inner.link.as_ref()).any(|link| !link.starts_with(&screen.url))
    };
    let mut headings = screen.widgets.iter().enumerate().filter(|(_, widget)| widget.role == Role::HEADING);
    holds_words(&local_part(&screen.url), subject)
        || headings.any(|(index, heading)| holds_words(&heading.name, subject) && !leads_away(index))
}

/// Whether the screen names the thing anywhere but in a link.
pub(crate) fn mentions(screen: &Screen, subject: &[String]) -> bool {
    let mut named = screen.widgets.iter().enumerate().filter(|(_, widget)| !widget.inert);
    is_titled(screen, subject)
        || named.any(|(index, widget)| match widget.role {
            Role::TEXT => holds_words(&widget.name, subject) && !is_in_control(screen, index),
            _ => widget.value.as_ref().is_some_and(|value| words(value) == subject),
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_for_the_opposite_or_for_a_sibling_asks_another_question() {
        for other in ["Mute email alerts", "SMS alerts", "Do not send email alerts"] {
            assert!(asks_another_question("Email alerts", other), "{other}");
        }
        for other in ["Enable email alerts", "Alerts", "Send me alerts by email"] {
            assert!(!asks_another_question("Email alerts", other), "{other}");
        }
    }

    #[test]
    fn names_that_differ_in_a_word_or_a_number_are_siblings() {
        assert!(are_siblings("Red mug", "Blue mug") && are_siblings("Invoice 7", "Invoice 8"));
        assert!(!are_siblings("Red mug", "Large red mug") && !are_siblings("Delete mug", "Remove mug"));
    }

    #[test]
    fn good_news_that_is_promised_or_denied_is_hedged() {
        assert!(is_hedged("No settings saved") && is_hedged("Settings will be saved later"));
        assert!(!is_hedged("Thank you, it will be sent today") && !is_hedged("No mugs"));
    }
}
