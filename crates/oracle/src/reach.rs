//! How small an error an oracle can catch.

use crate::statistics::{extremes, quantile};
use crate::{Expectation, Oracle, Point, spread};

const POINTS: usize = 500;
/// Of the outputs' range. With a usual tolerance wider than this, few real mistakes would be caught.
const TOO_ROUGH: f64 = 0.1;

/// A tolerance that a user asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Precision {
    Absolute(f64),
    /// Of the value.
    Share(f64),
}

/// The tolerances at points that are spread over the trained range.
pub struct Reach {
    expectations: Vec<Expectation>,
    span: f64,
    /// The share of the range that lies among the samples, where a wrong answer can be failed.
    pub coverage: f64,
}

impl Oracle {
    pub fn reach(&self, output: usize) -> Reach {
        let points = spread(self.inputs(), POINTS, 0);
        let expected = points.iter().zip(self.expect(output, &points)).filter_map(|(point, it)| Some((point, it?)));
        let is_inside = |point: &Point| {
            let mut numbers = self.inputs().iter().zip(point).filter(|(input, _)| !input.domain.is_category());
            numbers.all(|(input, value)| {
                input.domain.ends().0 == input.domain.ends().1 || input.domain.share_of(*value) % 1.0 != 0.0
            })
        };
        let (sure, disputed): (Vec<_>, Vec<_>) = expected.partition(|(_, it)| !it.is_disputed);
        // Edges have no volume, and random samples never quite reach them.
        let [covered, uncovered] =
            [&sure, &disputed].map(|all| all.iter().filter(|(point, _)| is_inside(point)).count());
        let (low, high) = extremes(self.stored().lesson(output).values.into_iter());
        Reach {
            expectations: if sure.is_empty() { disputed } else { sure }.into_iter().map(|(_, it)| it).collect(),
            span: high - low,
            coverage: 1.0 - uncovered as f64 / (covered + uncovered).max(1) as f64,
        }
    }
}

impl Reach {
    /// The tolerance that this share of the points is within.
    pub fn absolute(&self, share: f64) -> f64 {
        quantile(self.expectations.iter().map(|it| it.tolerance(0.0)), share)
    }

    /// The same, as a share of the value. Infinite where the value is zero.
    pub fn relative(&self, share: f64) -> f64 {
        quantile(self.expectations.iter().map(|it| it.tolerance(0.0) / it.value.abs()), share)
    }

    /// The usual tolerance as a share of the outputs' range, if that is too wide to be of use.
    pub fn roughness(&self) -> Option<f64> {
        Some(quantile(self.expectations.iter().map(|it| it.margin), 0.5) / self.span).filter(|it| *it > TOO_ROUGH)
    }

    /// At 99 points in 100. No tolerance is finer than the rounding, so one that has come down to it is fine enough.
    pub fn meets(&self, precision: Precision) -> bool {
        let misses = self.expectations.iter().filter(|it| {
            let wanted = match precision {
                Precision::Absolute(amount) => amount,
                Precision::Share(share) => share * it.value.abs(),
            };
            it.tolerance(0.0) > wanted && !it.is_down_to_rounding()
        });
        misses.count() * 100 <= self.expectations.len()
    }
}
