//! A network for each output, ready to judge.

use rayon::prelude::*;

use crate::fit::Fit;
use crate::space::{distance, gap};
use crate::stored::Tolerance;
use crate::territory::Territory;
use crate::{Expectation, Input, Output, Point, Sample, Stored};

pub struct Oracle {
    stored: Stored,
    /// Each has one for each output.
    pub(crate) fits: Vec<Fit>,
    territories: Vec<Territory>,
}

impl Oracle {
    /// The error says what is wrong with it.
    pub fn open(stored: Stored) -> Result<Self, &'static str> {
        stored.flaw().map_or(Ok(()), Err)?;
        let fit = |(index, output): (usize, &Output)| Fit::of(&stored.lesson(index), output.shape.clone());
        let fits: Option<Vec<Fit>> = stored.outputs.par_iter().enumerate().map(fit).collect();
        let territories = (0..stored.outputs.len()).map(|output| Territory::of(&stored.lesson(output))).collect();
        Ok(Self { territories, fits: fits.ok_or("a network's weights can't be worked out")?, stored })
    }

    pub fn stored(&self) -> &Stored {
        &self.stored
    }

    pub fn inputs(&self) -> &[Input] {
        &self.stored.inputs
    }

    pub fn outputs(&self) -> &[Output] {
        &self.stored.outputs
    }

    /// The first input whose value is outside what the oracle was trained on. Not a number always is.
    pub fn stranger(&self, point: &Point) -> Option<usize> {
        self.inputs().iter().zip(point).position(|(input, value)| !input.domain.holds(*value))
    }

    /// `None` for a point outside the trained range, or nearest to a gap.
    pub fn expect(&self, output: usize, points: &[Point]) -> Vec<Option<Expectation>> {
        let Output { rounding, tolerance, doubted, .. } = &self.outputs()[output];
        let calibration = if let Tolerance::Calibrated(calibration) = tolerance { Some(calibration) } else { None };
        let is_known =
            |point: &Point| self.stranger(point).is_none() && !self.is_nearest(point, self.stored.gaps.iter());
        let (places, known): (Vec<usize>, Vec<&Point>) =
            points.par_iter().enumerate().filter(|(_, it)| is_known(it)).unzip();
        let guesses = self.fits[output].guess(self.inputs(), &known, calibration);
        let expectations = known.par_iter().zip(guesses).map(|(point, guess)| {
            let is_doubted = self.is_nearest(point, doubted.iter().map(|sample| &self.stored.samples[*sample].inputs));
            match tolerance {
                Tolerance::Fixed(epsilon) => Expectation::fixed(guess.value, *epsilon, is_doubted),
                Tolerance::Calibrated(_) => {
                    let is_disputed = is_doubted || !self.territories[output].holds(self.inputs(), point, 1.0);
                    Expectation::calibrated(guess, rounding.step(guess.value), is_disputed)
                }
            }
        });
        let mut all = vec![None; points.len()];
        places.into_iter().zip(expectations.collect::<Vec<_>>()).for_each(|(place, it)| all[place] = Some(it));
        all
    }

    /// Whether the trusted app may have had no answer here. The border runs somewhere between a gap and a sample, and
    /// can pass close by either.
    pub fn may_be_gap(&self, point: &Point) -> bool {
        let to_gap = gap(self.inputs(), point, self.stored.gaps.iter());
        let is_nearer = |sample: &&Sample| distance(self.inputs(), point, &sample.inputs) < to_gap;
        to_gap.is_finite() && self.stored.samples.iter().filter(is_nearer).count() < 4 * self.inputs().len()
    }

    /// Whether no sample is nearer to the point than one of these.
    pub(crate) fn is_nearest<'a>(&self, point: &Point, these: impl Iterator<Item = &'a Point>) -> bool {
        let nearest = gap(self.inputs(), point, these);
        nearest.is_finite() && nearest <= gap(self.inputs(), point, self.stored.samples.iter().map(|it| &it.inputs))
    }
}
