//! What the search has seen and tried so far, from all of its flows.

use std::collections::{HashMap, HashSet};

use deviate_screen::Screen;

use crate::atlas::Atlas;
use crate::census::{Census, Species};
use crate::identity::{self, Key, key};
use crate::moves::{self, Input, Offer};

/// One move, as the things that it tries.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub purpose: Key,
    pub input: Input,
    pub state: Key,
    /// The purpose and input of the stray before it.
    pub after: Key,
    /// The very value that it enters, or for a whole form's options, each pair and triple of settings.
    pub particulars: Vec<Key>,
    /// How surely the app got to act on it, from 0 to 1. A value may be wiped unsent, or refused for another's sake.
    pub exposure: f64,
}

#[derive(Debug, Default)]
pub(crate) struct Discovery {
    pub census: Census,
    pub atlas: Atlas,
    tries: HashMap<Key, f64>,
    /// How often a widget's moves led to a failure that was already known.
    blame: HashMap<Key, f64>,
    /// The widgets that open a native dialog with a question.
    pub asking: HashSet<Key>,
    /// The buttons that open a file chooser.
    pub choosing: HashSet<Key>,
}

/// A move that was made, but whose run never got far enough to show what came of it, is worth most of a try still.
const UNFINISHED_TRY: f64 = 0.25;

impl Attempt {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let own = [
            key((self.purpose, self.input)),
            key((self.purpose, self.state)),
            key((self.after, self.purpose, self.input)),
        ];
        own.into_iter().chain(self.particulars.iter().copied())
    }
}

pub(crate) fn particulars(screen: &Screen, offer: &Offer, (input, values): (Input, usize), allele: u32) -> Vec<Key> {
    match input {
        Input::TryOptions => combinations(screen, &moves::options(screen, offer, allele)),
        Input::Enter(_) => vec![key((offer.purpose, input, allele as usize % values))],
        _ => Vec::new(),
    }
}

fn combinations(screen: &Screen, settings: &[(usize, usize)]) -> Vec<Key> {
    let keys: Vec<Key> =
        settings.iter().map(|&(index, setting)| key((identity::widget(&screen.widgets[index]), setting))).collect();
    let mut all = Vec::new();
    for (first, one) in keys.iter().enumerate() {
        for (second, two) in keys.iter().enumerate().skip(first + 1) {
            all.push(key((one, two)));
            all.extend(keys[second + 1..].iter().map(|three| key((one, two, three))));
        }
    }
    all
}

impl Discovery {
    /// Returns whether this pair of widget and input is new.
    pub fn begin(&mut self, attempt: &Attempt) -> bool {
        self.count(attempt, UNFINISHED_TRY);
        self.census.see(Species::Input, key((attempt.purpose, attempt.input)))
    }

    /// The app has had its chance to fail on this move.
    pub fn complete(&mut self, attempt: &Attempt) {
        self.count(attempt, attempt.exposure * (1.0 - UNFINISHED_TRY));
        // A value that was never sent is next to untried. A little stays, or one that can't be sent would never wear out.
        for key in attempt.particulars.iter().filter(|_| attempt.exposure == 0.0) {
            *self.tries.entry(*key).or_default() -= 0.7 * UNFINISHED_TRY;
        }
    }

    fn count(&mut self, attempt: &Attempt, share: f64) {
        attempt.keys().for_each(|key| *self.tries.entry(key).or_default() += share);
    }

    pub fn blame(&mut self, attempt: &Attempt, share: f64) {
        *self.blame.entry(attempt.purpose).or_default() += share;
    }

    pub fn blame_of(&self, purpose: Key) -> f64 {
        self.blame.get(&purpose).copied().unwrap_or_default()
    }

    /// 1 for what is untried, and towards 0 as it is worn out.
    pub fn freshness(&self, key: Key) -> f64 {
        (1.0 + self.tries.get(&key).copied().unwrap_or_default()).powi(-2)
    }
}
