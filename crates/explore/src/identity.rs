//! When two widgets, or two screens, count as the same from one run to the next.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use deviate_play::without_unique;
use deviate_screen::{Role, Screen, Widget, route, tidy};

pub(crate) type Key = u64;

pub(crate) fn key(parts: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// Counts, dates and tokens change, and make nothing a different thing.
pub(crate) fn steady_words(text: &str) -> String {
    let words = text.split(|character: char| !character.is_alphanumeric());
    words
        .filter(|word| !word.is_empty() && !word.contains(|character: char| character.is_ascii_digit()))
        .collect::<Vec<_>>()
        .join(" ")
}

/// One particular widget of a screen, across reloads.
pub(crate) fn widget(widget: &Widget) -> Key {
    key((widget.role, tidy(&without_unique(widget.label())), widget.shape))
}

/// What using a widget would try out. The links to all of a shop's products are one thing to try.
pub(crate) fn purpose(widget: &Widget, window: &str, typed: &[String]) -> Key {
    let label = widget.label();
    // A search box that is on every page is one box.
    let destination = widget.destination.as_deref().map(route);
    let window = destination.as_deref().unwrap_or(window);
    match widget.linked_page() {
        Some(link) if !typed.iter().any(|text| label.contains(text.as_str())) => {
            let query = link
                .split('#')
                .next()
                .and_then(|address| address.split_once('?'))
                .map(|(_, query)| steady_words(query));
            key((route(link), query))
        }
        // What the user's own data names is one thing too, or every typed value would look like a discovery.
        _ if !widget.is_input() || widget.checked.is_some() => {
            match typed.iter().any(|text| label.contains(text.as_str())) {
                true => key((window, widget.role, widget.shape)),
                false => key((window, widget.role, steady_words(label), label.is_empty().then_some(&widget.hint))),
            }
        }
        _ => key((window, widget.role, steady_words(label))),
    }
}

/// The state of a window, by its layout and not its words: a list of two is a list of three, but not an empty one.
pub(crate) fn state(screen: &Screen) -> Key {
    let is_telling = |index: usize, widget: &Widget| {
        widget.interactive || (widget.role == Role::ALERT && !screen.descendants(index).is_empty())
    };
    let widgets = screen.widgets.iter().enumerate().filter(|(index, widget)| is_telling(*index, widget));
    let layout: BTreeSet<(Role, u32, bool)> =
        widgets.map(|(_, widget)| (widget.role, widget.shape, widget.disabled)).collect();
    key((screen.window(), layout))
}
