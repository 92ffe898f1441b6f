//! Lines that know their place, and how names and numbers are read.

use unicode_normalization::UnicodeNormalization;

use crate::Mistake;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// The part is a slice of this line's text.
    pub fn offset_of(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }

    /// The part is a slice of this line's text, which gives its column.
    pub fn mistake(&self, part: &str, message: impl Into<String>, fix: impl Into<String>) -> Mistake {
        Mistake {
            column: self.text.get(..self.offset_of(part)).map_or(0, |before| before.chars().count()) + 1,
            length: part.chars().count().max(1),
            ..Mistake::on_line(self.number, message, fix)
        }
    }
}

/// Whichever system's line ends the text has.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let texts = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    texts.zip(1..).map(|(text, number)| Line { number, text })
}

/// Capitals rather than small letters, since that decides where PICT sorts `_`.
pub fn capitals(text: &str) -> String {
    let capital = |letter: char| {
        let mut capitals = letter.to_uppercase();
        if capitals.len() == 1 { capitals.next().unwrap_or(letter) } else { letter }
    };
    text.chars().map(capital).collect()
}

/// What follows the word, which may be in any case.
pub fn after<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len()).filter(|(start, _)| start.eq_ignore_ascii_case(word)).map(|(_, rest)| rest)
}

/// A number as C reads one, so `1e3`, `0x1F` and `inf` too.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    if let Some(digits) = after(unsigned, "0x").filter(|digits| !digits.is_empty()) {
        let size = digits.chars().try_fold(0.0, |size, digit| Some(size * 16.0 + f64::from(digit.to_digit(16)?)))?;
        return Some(if text.starts_with('-') { -size } else { size });
    }
    text.parse().ok().filter(|number: &f64| number.is_finite() || unsigned.starts_with(char::is_alphabetic))
}

/// Equal for texts that look alike: they differ in spacing, in the style of quotes or dashes, or in how Unicode
/// composes a letter.
pub fn plain(text: &str) -> String {
    let straight = |letter| match letter {
        '‘' | '’' => Some('\''),
        '“' | '”' => Some('"'),
        '–' | '—' | '−' => Some('-'),
        '\0' | '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        other => Some(other),
    };
    text.nfkc().filter_map(straight).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Like [`plain`], and in any letter case.
pub fn tidy(name: &str) -> String {
    capitals(&plain(name))
}
