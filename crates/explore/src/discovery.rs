//! What the search has seen and tried so far, and how much that leaves each move worth trying.

use std::collections::{HashMap, HashSet};

use deviate_screen::Screen;
use rand::RngExt;

use crate::gene::{Codon, Random};
use crate::identity::{self, Key, key};
use crate::moves::{self, Input, Offer};
use crate::values::Entry;

/// One move, as the things that it tries.
#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    pub purpose: Key,
    pub input: Input,
    pub state: Key,
    /// The purpose and input of the stray before it.
    pub after: Key,
    /// For a whole form's options: each pair and triple of settings.
    pub combinations: Vec<Key>,
}

#[derive(Debug, Default)]
pub(crate) struct Discovery {
    screens: HashSet<Key>,
    inputs: HashSet<Key>,
    tries: HashMap<Key, f64>,
    /// How often a widget's moves led to a failure that was already known.
    blame: HashMap<Key, f64>,
    /// The widgets that open a native dialog with a question.
    asking: HashSet<Key>,
}

/// A move that was made, but whose run never got far enough to show what came of it, is worth most of a try still.
const UNFINISHED_TRY: f64 = 0.25;

impl Attempt {
    fn keys(&self) -> impl Iterator<Item = Key> {
        let own = [
            key((self.purpose, self.input)),
            key((self.purpose, self.state)),
            key((self.after, self.purpose, self.input)),
        ];
        own.into_iter().chain(self.combinations.iter().copied())
    }
}

pub(crate) fn combinations(screen: &Screen, settings: &[(usize, usize)]) -> Vec<Key> {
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

/// How often novices do this, and how often it breaks something, compared with a plain click.
fn prior(input: Input) -> f64 {
    match input {
        Input::Enter(Entry::Apostrophe | Entry::Accents | Entry::TooMuch | Entry::Nothing | Entry::Words) => 1.3,
        Input::Enter(Entry::Typo | Entry::OtherCase) | Input::Escape | Input::BackAndForward => 0.5,
        Input::Enter(Entry::Plausible) | Input::Repeat | Input::Undo | Input::TryOptions => 1.2,
        Input::Enter(_) | Input::Skip | Input::EarlyEnter => 0.8,
        _ => 1.0,
    }
}

impl Discovery {
    pub fn counts(&self) -> (usize, usize) {
        (self.screens.len(), self.inputs.len())
    }

    /// Returns whether the screen is new.
    pub fn see(&mut self, state: Key) -> bool {
        self.screens.insert(state)
    }

    /// Returns whether this pair of widget and input is new.
    pub fn begin(&mut self, attempt: &Attempt) -> bool {
        self.count(attempt, UNFINISHED_TRY);
        self.inputs.insert(key((attempt.purpose, attempt.input)))
    }

    /// The app has had every chance to fail on this move.
    pub fn complete(&mut self, attempt: &Attempt) {
        self.count(attempt, 1.0 - UNFINISHED_TRY);
    }

    fn count(&mut self, attempt: &Attempt, share: f64) {
        attempt.keys().for_each(|key| *self.tries.entry(key).or_default() += share);
    }

    pub fn blame(&mut self, attempt: &Attempt, share: f64) {
        *self.blame.entry(attempt.purpose).or_default() += share;
    }

    pub fn note_asking(&mut self, purpose: Key) {
        self.asking.insert(purpose);
    }

    fn freshness(&self, key: Key) -> f64 {
        (1.0 + self.tries.get(&key).copied().unwrap_or_default()).powi(-2)
    }

    /// About 1 for a move of which nothing is known, and towards 0 as it is worn out.
    fn appeal(&self, attempt: &Attempt, is_link: bool) -> f64 {
        if attempt.input == Input::ClickAndDecline && !self.asking.contains(&attempt.purpose) {
            return 0.0;
        }
        let fresh: Vec<f64> = attempt.keys().map(|key| self.freshness(key)).collect();
        let untried = fresh[3..].iter().map(|fresh| fresh * fresh).sum::<f64>();
        let of_input = fresh[0].max((untried / 2.0).min(1.0));
        // A link leads to the same page whatever state it is clicked in.
        let in_context = if is_link { 0.03 * fresh[1] } else { 0.5 * fresh[1] + 0.1 * fresh[2] };
        let blame = self.blame.get(&attempt.purpose).copied().unwrap_or_default();
        prior(attempt.input) * (0.6 * of_input + in_context + 0.005) / (1.0 + blame * blame)
    }

    /// Draws the alleles of an open move again, leaning to what has been tried least. Returns the best appeal on offer.
    pub fn steer(&self, codon: &mut Codon, screen: &Screen, offers: &[Offer], after: Key, random: &mut Random) -> f64 {
        const DRAWS_OF_OPTIONS: usize = 24;
        let state = identity::state(screen);
        let is_link = |offer: &Offer| {
            offer.inputs[0] == Input::Click
                && screen.widgets[offer.widgets[0]].link.as_ref().is_some_and(|link| !link.ends_with('#'))
        };
        // A page of many links must not drown out its few controls.
        let link_share = (2.0 / offers.iter().filter(|offer| is_link(offer)).count().max(1) as f64).sqrt().min(0.8);
        let mut weighed = Vec::new();
        for offer in offers {
            let mut attempt =
                Attempt { purpose: offer.purpose, input: offer.inputs[0], state, after, combinations: Vec::new() };
            let mut value = codon.value;
            if attempt.input == Input::TryOptions {
                let combine = |allele: u32| combinations(screen, &moves::options(screen, offer, allele));
                let worth = |allele: &u32| {
                    combine(*allele).into_iter().map(|key| (self.freshness(key) * 1000.0) as u64).sum::<u64>()
                };
                value = (0..DRAWS_OF_OPTIONS).map(|_| random.random()).max_by_key(worth).unwrap_or(value);
                attempt.combinations = combine(value);
            }
            let share = if is_link(offer) { link_share } else { 1.0 };
            let appeal_of = |&input: &Input| share * self.appeal(&Attempt { input, ..attempt.clone() }, is_link(offer));
            weighed.push((offer.inputs.iter().map(appeal_of).collect::<Vec<f64>>(), value));
        }
        let best: Vec<f64> = weighed.iter().map(|(appeals, _)| appeals.iter().copied().fold(0.0, f64::max)).collect();
        let offer = draw(&best, random);
        let (appeals, value) = &weighed[offer];
        (codon.widget, codon.input, codon.value) = (offer as u32, draw(appeals, random) as u32, *value);
        best.into_iter().fold(0.0, f64::max)
    }
}

/// Picks an index, favouring high appeal much more than in proportion.
fn draw(appeals: &[f64], random: &mut Random) -> usize {
    let weights = || appeals.iter().map(|appeal| appeal.powi(3));
    let mut left = random.random::<f64>() * weights().sum::<f64>();
    weights()
        .position(|weight| {
            left -= weight;
            left < 0.0
        })
        .unwrap_or_default()
}
