//! Answers that need no SAT solver, each call of which takes time for every value and gate of a component.

use rand::{RngExt, SeedableRng};

use super::tangle::LANES;
use super::{Component, Rules};
use crate::Random;
use crate::problem::FREE;

const MOST_GUESSES: usize = 8 * LANES;

impl Rules {
    /// Mends a row that breaks a tangle, by trying values in its free cells. `None` leaves it open whether any would do.
    pub(super) fn guess(&self, component: &Component, partial: &[u16], row: &mut [u16]) -> Option<bool> {
        let tangles = || component.tangles.iter().map(|&index| &self.tangles[index]);
        let broken = tangles().find(|tangle| !tangle.holds(row))?;
        let free: Vec<usize> = broken.columns.iter().copied().filter(|&column| partial[column] == FREE).collect();
        let ways = free.iter().fold(1_usize, |ways, &column| ways.saturating_mul(self.sizes[column]));
        let mut random = Random::seed_from_u64(row.iter().map(|&value| u64::from(value)).sum());
        let mut is_open = ways > MOST_GUESSES;
        for first in (0..ways.min(MOST_GUESSES)).step_by(LANES) {
            let guess = |mut number: usize| {
                let mut guess = row.to_vec();
                for &column in &free {
                    let size = self.sizes[column];
                    guess[column] =
                        if ways > MOST_GUESSES { random.random_range(0..size as u16) } else { (number % size) as u16 };
                    number /= size;
                }
                guess
            };
            let guesses: Vec<Vec<u16>> = (first..ways.min(first + LANES)).map(guess).collect();
            let mut valid = broken.holds_in(&guesses);
            is_open |= valid != 0;
            for other in tangles().filter(|other| !std::ptr::eq(*other, broken)) {
                valid &= if valid == 0 { 0 } else { other.holds_in(&guesses) };
            }
            let is_valid = |(lane, guess): &(usize, &Vec<u16>)| {
                valid >> lane & 1 == 1 && component.columns.iter().all(|&it| self.nogood_at(guess, it).is_none())
            };
            if let Some((_, guess)) = guesses.iter().enumerate().find(is_valid) {
                row.copy_from_slice(guess);
                return Some(true);
            }
        }
        (!is_open).then_some(false)
    }
}
