//! What an oracle has learned, as plots on a page of their own.

use askama::Template;
use deviate_events::Dimension;

use super::chart::{Axis, Chart};
use super::filters;

#[derive(Template)]
#[template(path = "fit.html")]
pub struct Fit {
    pub oracle: String,
    /// What it knows and can catch, a line each.
    pub assessment: Vec<String>,
    pub warnings: Vec<String>,
    pub profiles: Vec<Profile>,
    /// The table of its samples.
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

/// One output along one input, while the other inputs stand still.
pub struct Profile {
    pub output: String,
    pub input: Dimension,
    /// Where the others stand, in words.
    pub others: String,
    /// At each value of the input, the expected answer and its tolerance, if the oracle has one.
    pub curve: Vec<(f64, Option<(f64, f64)>)>,
    /// The input and the output of every sample, and whether it looks mistyped.
    pub samples: Vec<(f64, f64, bool)>,
}

impl Profile {
    fn charts(&self) -> [Chart; 2] {
        let Self { output, input, .. } = self;
        let known = || self.curve.iter().filter_map(|(_, expected)| *expected);
        let edges = known().flat_map(|(value, tolerance)| [value - tolerance, value + tolerance]);
        let across = || Axis::of_input(input, std::iter::empty());
        let mut fit = Chart::new(
            format!("{output} along {}: samples and fit", input.name),
            across(),
            Axis::linear(output, edges.chain(self.samples.iter().map(|(_, value, _)| *value))),
        );
        let mut band = Chart::new(
            format!("{output} along {}: the band of tolerance", input.name),
            across(),
            Axis::linear("error that passes", known().flat_map(|(_, tolerance)| [-tolerance, tolerance])),
        );
        self.samples.iter().for_each(|&(at, value, is_doubted)| fit.sample((at, value), is_doubted));
        for stretch in self.stretches() {
            fit.line(stretch.iter().map(|&(at, value, _)| (at, value)));
            fit.ribbon(&Vec::from_iter(stretch.iter().map(|&(at, value, reach)| (at, value - reach, value + reach))));
            band.line(stretch.iter().map(|&(at, ..)| (at, 0.0)));
            band.ribbon(&Vec::from_iter(stretch.iter().map(|&(at, _, reach)| (at, -reach, reach))));
        }
        [fit, band]
    }

    /// The curve breaks where the oracle has no answer. Nothing lies between categories, so each has a short one.
    fn stretches(&self) -> Vec<Vec<(f64, f64, f64)>> {
        let point = |&(at, expected): &(f64, Option<(f64, f64)>)| expected.map(|(value, reach)| (at, value, reach));
        if self.input.values.is_empty() {
            let stretches = self.curve.split(|(_, expected)| expected.is_none()).filter(|it| !it.is_empty());
            return stretches.map(|stretch| stretch.iter().filter_map(point).collect()).collect();
        }
        let bar = |(at, value, reach)| vec![(at - 0.3, value, reach), (at + 0.3, value, reach)];
        self.curve.iter().filter_map(point).map(bar).collect()
    }
}
