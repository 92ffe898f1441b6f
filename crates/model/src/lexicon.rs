//! Which of a parameter's values a cell means, after a person or a spreadsheet has respelled it.

use std::collections::HashMap;

use crate::text::tidy;
use crate::{Parameter, Syntax};

/// As spreadsheets show them in English, German, French, Spanish, Italian, Dutch and Portuguese.
const TRUTHS: [&[&str]; 2] = [
    &["TRUE", "WAHR", "VRAI", "VERDADERO", "VERO", "WAAR", "VERDADEIRO"],
    &["FALSE", "FALSCH", "FAUX", "FALSO", "ONWAAR"],
];

/// From the strictest way to compare to the loosest.
#[derive(Clone, Eq, Hash, PartialEq)]
enum Key {
    Written(String),
    Unprefixed(String),
    Tidied(String),
    /// Its bits, and whether it is in percent.
    Number(u64, bool),
}

pub struct Lexicon {
    syntax: Syntax,
    /// `None` where several values share a key.
    values: HashMap<Key, Option<u16>>,
}

impl Lexicon {
    pub fn new(parameter: &Parameter, syntax: &Syntax) -> Self {
        let mut lexicon = Self { syntax: *syntax, values: HashMap::new() };
        // First names go first, so that another value's alias can't take one over.
        let turns = parameter.values.iter().zip(0..).flat_map(|(value, index)| {
            (0..value.names.len()).map(move |turn| (turn > 0, index, value.spelled(turn, syntax.negative_prefix)))
        });
        let mut spellings: Vec<(bool, u16, String)> = turns.collect();
        spellings.sort();
        for (_, index, written) in spellings {
            for key in lexicon.keys(&written, &[]) {
                let is_exact = matches!(key, Key::Written(_));
                let meant = lexicon.values.entry(key).or_insert(Some(index));
                *meant = meant.filter(|meant| is_exact || *meant == index);
            }
        }
        lexicon
    }

    /// `None` if it means none of them, or could mean several.
    pub fn find(&self, cell: &str) -> Option<u16> {
        if let Some(exact) = self.values.get(&Key::Written(cell.to_owned())) {
            return *exact;
        }
        let keys = self.keys(cell, &[',', '.']);
        let mut found = keys.iter().filter_map(|key| Some((key, *self.values.get(key)?)));
        let (key, meant) = found.next()?;
        meant.filter(|_| !matches!(key, Key::Number(..)) || found.all(|(_, other)| other == meant))
    }

    /// Each of the marks is tried as the decimal one, since `1,500` can be read in two ways.
    fn keys(&self, written: &str, decimal_marks: &[char]) -> Vec<Key> {
        let name = written.strip_prefix(self.syntax.negative_prefix).unwrap_or(written);
        let bare = name.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let bare = bare.or_else(|| name.strip_prefix('\'')).unwrap_or(name).trim();
        let truth = TRUTHS.iter().find(|words| words.contains(&tidy(bare).as_str())).map(|words| words[0].to_owned());
        let tidied = truth.unwrap_or_else(|| if self.syntax.is_case_sensitive { bare.to_owned() } else { tidy(bare) });
        let (digits, is_percent) = bare.strip_suffix('%').map_or((bare, false), |digits| (digits.trim_end(), true));
        let numbers = decimal_marks.iter().filter_map(|mark| local_number(digits, *mark)).chain(digits.parse().ok());
        let numbers = numbers.filter(|it| it.is_finite()).map(|number| Key::Number(number.to_bits(), is_percent));
        let keys = [Key::Written(written.to_owned()), Key::Unprefixed(name.to_owned()), Key::Tidied(tidied)];
        keys.into_iter().chain(numbers).collect()
    }
}

fn local_number(text: &str, decimal_mark: char) -> Option<f64> {
    let text = text.replace('−', "-");
    let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((&text, ""));
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\u{a0}', '\u{202f}', '\'', '’']).collect();
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3 && !groups[0].starts_with('0'));
    is_grouped.then(|| format!("{}.{fraction}", groups.concat()).parse().ok()).flatten()
}
