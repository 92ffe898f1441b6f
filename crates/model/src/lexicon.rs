//! Which of a parameter's values a cell means, after a person or a spreadsheet has respelled it.

use std::collections::HashMap;

use crate::respelling::{self, Reading};
use crate::text::plain;
use crate::{Parameter, Syntax};

/// From the strictest way to compare to the loosest.
#[derive(Eq, Hash, PartialEq)]
enum Key {
    Written(String),
    Unprefixed(String),
    Tidied(String),
    Read(Reading),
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
            let (keys, bare) = lexicon.loose_keys(&written);
            for key in keys.into_iter().chain(respelling::of_value(&bare).map(Key::Read)) {
                let meant = lexicon.values.entry(key).or_insert(Some(index));
                *meant = meant.filter(|meant| *meant == index);
            }
            lexicon.values.entry(Key::Written(written)).or_insert(Some(index));
        }
        lexicon
    }

    /// `None` if it means none of them, or could mean several.
    pub fn find(&self, cell: &str) -> Option<u16> {
        if let Some(exact) = self.values.get(&Key::Written(cell.to_owned())) {
            return *exact;
        }
        let (keys, bare) = self.loose_keys(cell);
        if let Some(meant) = keys.iter().find_map(|key| self.values.get(key)) {
            return *meant;
        }
        let mut readings = respelling::of_cell(&bare).filter_map(|reading| self.values.get(&Key::Read(reading)));
        let meant = *readings.next()?;
        meant.filter(|_| readings.all(|other| *other == meant))
    }

    /// Also gives the text without what a spreadsheet puts around it to keep it text.
    fn loose_keys(&self, written: &str) -> ([Key; 2], String) {
        let name = written.strip_prefix(self.syntax.negative_prefix).unwrap_or(written);
        let unquoted = name.trim_start_matches('=').strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let bare = plain(unquoted.or_else(|| name.strip_prefix('\'')).unwrap_or(name));
        ([Key::Unprefixed(name.to_owned()), Key::Tidied(self.syntax.key(&bare))], bare)
    }
}
