//! Puts the app's text into shape for comparing and quoting.

/// One line, with one space between its words.
pub fn squeeze(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub fn shorten(text: &str, most_characters: usize) -> String {
    text.char_indices().nth(most_characters).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// A box's state, as a screen shows it and a flow expects it.
pub fn spell_tick(is_ticked: bool) -> &'static str {
    if is_ticked { "yes" } else { "no" }
}
