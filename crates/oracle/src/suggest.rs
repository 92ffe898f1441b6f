//! Where a further sample would teach the most.

use crate::space::{distance, gap};
use crate::statistics::least_size;
use crate::{Oracle, Point, spread};

const CANDIDATES: usize = 2000;

impl Oracle {
    /// Points where it is least sure, the most telling first. There are fewer if the inputs have no more.
    pub fn suggest(&self, count: usize, seed: u64) -> Vec<Point> {
        let (inputs, stored) = (self.inputs(), self.stored());
        let candidates = spread(inputs, CANDIDATES.max(4 * count), seed);
        let mut doubts = vec![0.0; candidates.len()];
        for (output, fit) in self.fits.iter().enumerate() {
            let least = least_size(stored.samples.iter().map(|sample| sample.outputs[output]));
            let guesses = fit.guess(inputs, &candidates.iter().collect::<Vec<_>>(), Some(&fit.calibrate()));
            for (doubt, guess) in doubts.iter_mut().zip(guesses) {
                *doubt = (guess.margin / (guess.value.abs() + least)).min(1.0).max(*doubt);
            }
        }
        let known = || stored.samples.iter().map(|sample| &sample.inputs).chain(&stored.gaps);
        let mut open: Vec<(Point, f64, f64)> = Vec::new();
        for (point, doubt) in candidates.into_iter().zip(doubts) {
            let room = gap(inputs, &point, known());
            // Where the app gave no answer the doubt stays, however often it is asked.
            let doubt = if self.is_nearest(&point, stored.gaps.iter()) { 0.0 } else { doubt };
            open.extend((room > 0.0).then_some((point, doubt + f64::MIN_POSITIVE.sqrt(), room)));
        }
        let mut chosen = Vec::new();
        // Beside a jump the doubt stays too. Weighing it by the room there keeps the rest from being neglected.
        let worth = |(_, doubt, room): &(Point, f64, f64)| doubt * room.powf(0.5 * inputs.len().min(3) as f64);
        while chosen.len() < count
            && let Some(best) = (0..open.len()).max_by(|one, other| worth(&open[*one]).total_cmp(&worth(&open[*other])))
        {
            let (point, ..) = open.swap_remove(best);
            for (other, doubt, room) in &mut open {
                let apart = distance(inputs, &point, other);
                *doubt *= apart / (apart + *room);
                *room = room.min(apart);
            }
            chosen.push(point);
        }
        chosen
    }
}
