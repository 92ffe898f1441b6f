//! Counts what the runs have shown, and estimates from that how much more there is (Good, 1953).

use std::collections::{HashMap, HashSet};

use deviate_events::Milestone;

use crate::identity::Key;

const FEWEST_RUNS_FOR_AN_ESTIMATE: usize = 20;
const MOST_MILESTONES: usize = 400;

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Species {
    Screen,
    Input,
    Function,
    Failure,
}

pub(crate) type Sightings = HashSet<(Species, Key)>;

#[derive(Debug, Default)]
pub(crate) struct Census {
    seen: [HashSet<Key>; 4],
    /// The one run that has shown it, or none if several have.
    witnesses: HashMap<(Species, Key), Option<usize>>,
    /// How many things each run alone has shown. Runs with none are not listed.
    rarities: HashMap<usize, usize>,
    pub curve: Vec<Milestone>,
    runs: usize,
}

impl Census {
    /// Returns whether it is new.
    pub fn see(&mut self, species: Species, key: Key) -> bool {
        self.seen[species as usize].insert(key)
    }

    pub fn book_run(&mut self, sightings: Sightings, seconds: f64) -> Milestone {
        self.runs += 1;
        for sighting in sightings {
            let is_first = !self.witnesses.contains_key(&sighting);
            if let Some(Some(earlier)) = self.witnesses.insert(sighting, is_first.then_some(self.runs)) {
                self.rarities.entry(earlier).and_modify(|count| *count -= 1);
            }
            *self.rarities.entry(self.runs).or_default() += usize::from(is_first);
        }
        self.rarities.retain(|_, count| *count > 0);

        let [screens, inputs, functions, failures] = self.seen.each_ref().map(HashSet::len);
        let milestone = Milestone { runs: self.runs, seconds, screens, inputs, functions, failures };
        let stride = self.runs.div_ceil(MOST_MILESTONES).next_power_of_two();
        self.curve.retain(|earlier| (earlier.runs - 1).is_multiple_of(stride));
        self.curve.push(milestone);
        milestone
    }

    /// Had a run come last, it would have shown something new if no other run shows that. So the share of such runs is
    /// the chance that the next one does.
    pub fn chance_of_news(&self) -> Option<f64> {
        (self.runs >= FEWEST_RUNS_FOR_AN_ESTIMATE).then(|| self.rarities.len() as f64 / self.runs as f64)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::gene::Random;

    #[test]
    fn the_estimate_is_close_to_the_share_of_screens_that_are_unseen() {
        const SCREENS: u64 = 1000;
        let (mut census, mut random) = (Census::default(), Random::seed_from_u64(1));
        for _ in 0..1500 {
            let screen = random.random_range(0..SCREENS);
            census.see(Species::Screen, screen);
            let milestone = census.book_run(Sightings::from([(Species::Screen, screen), (Species::Input, 0)]), 0.0);
            let unseen = 1.0 - milestone.screens as f64 / SCREENS as f64;
            if milestone.runs > 300 {
                assert!((census.chance_of_news().unwrap() - unseen).abs() < 0.08, "{milestone:?}");
            }
        }
        assert!(census.curve.len() <= MOST_MILESTONES + 1 && census.curve.last().unwrap().runs == 1500);
    }
}
