//! Draws the alleles of an open move again, leaning to what has been tried least.

use deviate_screen::Screen;
use rand::RngExt;

use crate::discovery::{Attempt, Discovery, particulars};
use crate::gene::{Codon, Random};
use crate::identity::{self, Key};
use crate::moves::{Bearing, Input, Offer};
use crate::values::Entry;

/// The task's own fields are those that every real user fills in, and that the rest of the flow puts to work.
const OF_THE_TASK: f64 = 1.5;
/// The chance of varying the flow's next step, while there are untried ways to.
const CHANCE_TO_VARY: f64 = 0.8;
/// A move with this much appeal still has something untried about it.
const UNTRIED: f64 = 0.75;
const DRAWS_OF_OPTIONS: usize = 24;

/// How often novices do this, and how often it breaks something, compared with a plain click.
fn prior(input: Input) -> f64 {
    match input {
        Input::Enter(Entry::Own) => 1.5,
        Input::Enter(Entry::Apostrophe | Entry::Accents | Entry::TooMuch | Entry::Nothing | Entry::Words) => 1.3,
        Input::Enter(Entry::Quotes | Entry::Punctuation | Entry::FarDate | Entry::Huge) => 1.2,
        Input::Enter(Entry::Typo | Entry::OtherCase) | Input::Escape | Input::BackAndForward => 0.5,
        Input::Enter(Entry::Plausible) | Input::Repeat | Input::Undo | Input::TryOptions => 1.2,
        Input::Scroll | Input::Hover => 0.6,
        Input::Enter(_) | Input::Skip | Input::EarlyEnter | Input::Hurry(_) => 0.8,
        _ => 1.0,
    }
}

pub(crate) struct Steering<'a> {
    pub discovery: &'a Discovery,
    pub screen: &'a Screen,
    /// What the last stray tried.
    pub after: Key,
    /// Whether a move would undo what the novice has entered, before the app has seen it.
    pub spoils: &'a dyn Fn(&Offer, Input) -> bool,
}

impl Steering<'_> {
    /// Returns the best appeal on offer, or nothing if the move varies the flow's next step and is to be made in any case.
    pub fn steer(&self, codon: &mut Codon, offers: &[Offer], random: &mut Random) -> Option<f64> {
        let state = identity::state(self.screen);
        // A page of many links must not drown out its few controls.
        let links = offers.iter().filter(|offer| offer.bearing == Bearing::Elsewhere).count();
        let link_share = (2.0 / links.max(1) as f64).sqrt().min(0.8);
        let mut weighed: Vec<(Vec<f64>, Vec<u32>)> = Vec::new();
        for offer in offers {
            let weigh = |&(input, values): &(Input, usize)| {
                let value = self.freshest_value(offer, (input, values), codon.value, random);
                let particulars = particulars(self.screen, offer, (input, values), value);
                let attempt =
                    Attempt { purpose: offer.purpose, input, state, after: self.after, particulars, exposure: 1.0 };
                let share = if offer.bearing == Bearing::Elsewhere && input != Input::Hover { link_share } else { 1.0 };
                let restraint = if (self.spoils)(offer, input) { 0.2 } else { 1.0 };
                (share * restraint * self.appeal(&attempt, offer.bearing), value)
            };
            weighed.push(offer.inputs.iter().map(weigh).unzip());
        }
        let best: Vec<f64> = weighed.iter().map(|(appeals, _)| appeals.iter().copied().fold(0.0, f64::max)).collect();
        // Where a form has many fields, one that is refused would hide what the others do.
        let chance = |(offer, appeal): (&Offer, &f64)| match offer.bearing {
            Bearing::Next(fields) => {
                CHANCE_TO_VARY * (appeal / UNTRIED).min(1.0).powi(2) / (fields.max(1) as f64).sqrt()
            }
            _ => 0.0,
        };
        let varied = offers.iter().zip(&best).map(chance).position(|chance| random.random_bool(chance));
        let offer = varied.unwrap_or_else(|| draw(&best, random));
        let (appeals, values) = &weighed[offer];
        let input = draw(appeals, random);
        (codon.widget, codon.input, codon.value) = (offer as u32, input as u32, values[input]);
        varied.is_none().then(|| best.into_iter().fold(0.0, f64::max))
    }

    fn freshest_value(&self, offer: &Offer, (input, values): (Input, usize), allele: u32, random: &mut Random) -> u32 {
        let worth = |allele: &u32| -> u64 {
            let keys = particulars(self.screen, offer, (input, values), *allele);
            keys.into_iter().map(|key| (self.discovery.freshness(key) * 1000.0) as u64).sum()
        };
        let first = allele / 2 / values as u32 * values as u32;
        match input {
            Input::TryOptions => (0..DRAWS_OF_OPTIONS).map(|_| random.random()).max_by_key(worth),
            _ => (first..first + values as u32).rev().max_by_key(worth),
        }
        .unwrap_or(allele)
    }

    /// About 1 for a move of which nothing is known, and towards 0 as it is worn out.
    fn appeal(&self, attempt: &Attempt, bearing: Bearing) -> f64 {
        if attempt.input == Input::ClickAndDecline && !self.discovery.asking.contains(&attempt.purpose) {
            return 0.0;
        }
        let fresh: Vec<f64> = attempt.keys().map(|key| self.discovery.freshness(key)).collect();
        let untried = fresh[3..].iter().map(|fresh| fresh * fresh).sum::<f64>();
        let of_input = fresh[0].max((untried / 2.0).min(1.0));
        let in_context = 0.5 * fresh[1] + 0.1 * fresh[2];
        let worth = match bearing {
            // A link leads to the same page whatever state it is clicked in.
            Bearing::Elsewhere => 0.6 * of_input + 0.03 * fresh[1],
            Bearing::Ordinary => 0.6 * of_input + in_context,
            // That is the flow's own step.
            Bearing::Next(_) if attempt.input == Input::Click => return 0.0,
            Bearing::Central | Bearing::Next(_) => 0.6 * OF_THE_TASK * of_input + in_context * of_input.sqrt(),
        };
        prior(attempt.input) * (worth + 0.005) / (1.0 + self.discovery.blame_of(attempt.purpose).powi(2))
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
