//! Cuts a text into words, by its characters alone.

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;

/// No label is longer, and every comparison's work grows with the square of the length.
const MOST_CHARACTERS: usize = 400;

pub fn clip(text: &str) -> &str {
    text.char_indices().nth(MOST_CHARACTERS).map_or(text, |(end, _)| &text[..end])
}

pub fn split(text: &str) -> Vec<String> {
    let text = text.replace('’', "'").replace("an't", "annot").replace("on't", "o not").replace("n't", " not");
    // Only Latin, Greek and Cyrillic accents go: other scripts' marks tell words apart.
    let letters: Vec<char> = text.nfkd().filter(|letter| !('\u{300}'..='\u{36f}').contains(letter)).nfc().collect();
    let mut words = Vec::new();
    let mut word = String::new();
    for (index, &letter) in letters.iter().enumerate() {
        if !word.is_empty() && (!is_in_word(letter) || starts_word(&letters, index)) {
            words.push(std::mem::take(&mut word));
        }
        match letter {
            'ß' | 'ẞ' => word.push_str("ss"),
            'œ' | 'Œ' => word.push_str("oe"),
            _ if is_in_word(letter) => word.extend(letter.to_lowercase()),
            _ => {}
        }
    }
    words.extend((!word.is_empty()).then_some(word));
    words
}

pub fn stem(word: &str) -> String {
    Stemmer::create(Algorithm::English).stem(word).into_owned()
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || unicode_normalization::char::is_combining_mark(letter) && letter != '\u{fe0f}'
}

fn starts_word(letters: &[char], index: usize) -> bool {
    let (before, letter) = (letters[index - 1], letters[index]);
    let is_lower = |index| letters.get(index).is_some_and(|letter: &char| letter.is_lowercase());
    // Two small letters must follow, or "URLs" would be "UR Ls".
    let ends_acronym = before.is_uppercase() && is_lower(index + 1) && is_lower(index + 2);
    before.is_numeric() != letter.is_numeric()
        || letter.is_uppercase() && (before.is_lowercase() || ends_acronym)
        || is_ideograph(letter)
        || is_ideograph(before)
}

/// Chinese and Japanese have no spaces, so each of these has to count as a word.
fn is_ideograph(letter: char) -> bool {
    ('\u{3400}'..='\u{9fff}').contains(&letter)
}
