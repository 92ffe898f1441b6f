//! A cut through an oracle, for plotting.

use crate::{Expectation, Oracle, Point};

const POINTS: usize = 121;

impl Oracle {
    /// The sample that is nearest to the middle of the ranges. Unlike the middle itself, it is never in a gap.
    pub fn middle(&self) -> &Point {
        let middle: Point = self.inputs().iter().map(|input| input.domain.at(0.5)).collect();
        let distance = |point: &Point| crate::space::distance(self.inputs(), point, &middle);
        let points = self.stored().samples.iter().map(|sample| &sample.inputs);
        points.min_by(|one, other| distance(one).total_cmp(&distance(other))).expect("an oracle has samples")
    }

    /// What is expected as one input goes through its range, and the others stay at [`middle`](Self::middle).
    pub fn profile(&self, output: usize, input: usize) -> Vec<(f64, Option<Expectation>)> {
        let (domain, middle) = (&self.inputs()[input].domain, self.middle());
        let mut values: Vec<f64> = (0..POINTS).map(|point| domain.at(point as f64 / (POINTS - 1) as f64)).collect();
        values.dedup();
        let moved = |value: &f64| [&middle[..input], &[*value], &middle[input + 1..]].concat();
        let expected = self.expect(output, &values.iter().map(moved).collect::<Vec<_>>());
        values.into_iter().zip(expected).collect()
    }
}
