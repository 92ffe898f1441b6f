//! From samples to an oracle.

use rayon::prelude::*;

use crate::fit::Fit;
use crate::lesson::Lesson;
use crate::spread::thin;
use crate::stored::Tolerance;
use crate::tuning::tune;
use crate::{Domain, Input, Notation, Oracle, Output, Point, Sample, Stored, Verdict, doubt, paper};

/// Training takes the cube of this, and judging a case its square.
pub const MOST_CENTRES: usize = 1500;
pub const MOST_INPUTS: usize = 50;
/// Of the centres, this many are kept for the samples that an evenly thinned network gets wrong.
const SPARE_CENTRES: usize = 200;
/// A range that doubted samples make this many times as long is cut back to the others.
const STRETCHED: f64 = 1.2;

/// No two have the same inputs.
#[derive(Clone, Debug)]
pub struct Samples {
    pub inputs: Vec<Input>,
    pub outputs: Vec<String>,
    pub samples: Vec<Sample>,
    pub gaps: Vec<Point>,
    pub notation: Notation,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// The paper's β, in the inputs' own units.
    pub width: Option<f64>,
    /// The paper's ε.
    pub epsilon: Option<f64>,
    /// Whether samples that look mistyped stay in.
    pub keeps_all: bool,
}

pub struct Training {
    pub oracle: Oracle,
    pub doubts: Vec<Doubt>,
    /// The samples that were thinned out, and that the oracle fails.
    pub unmet: Vec<usize>,
}

/// A sample that looks mistyped.
#[derive(Clone, Copy, Debug)]
pub struct Doubt {
    pub sample: usize,
    pub output: usize,
    pub expected: f64,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Unlearnable {
    TooFew {
        least: usize,
    },
    /// The paper's network has a neuron on every sample, so it can't be thinned.
    TooMany,
    Constant {
        output: usize,
    },
    Unstable,
}

pub fn fewest_samples(inputs: usize) -> usize {
    2 * inputs + 4
}

impl Samples {
    pub(crate) fn check(&self, is_tuned: bool) -> Result<(), Unlearnable> {
        let least = if is_tuned { fewest_samples(self.inputs.len()) } else { 2 };
        let is_constant =
            |output: &usize| self.samples.windows(2).all(|it| it[0].outputs[*output] == it[1].outputs[*output]);
        if self.samples.len() < least {
            return Err(Unlearnable::TooFew { least });
        }
        (0..self.outputs.len()).find(is_constant).map_or(Ok(()), |output| Err(Unlearnable::Constant { output }))
    }
}

pub fn train(samples: &Samples, settings: Settings) -> Result<Training, Unlearnable> {
    let first = train_or_thin(samples, settings)?;
    let is_doubted =
        |sample: usize| first.doubts.iter().filter(|it| it.sample == sample).count() == samples.outputs.len();
    let trusted: Vec<usize> = (0..samples.samples.len()).filter(|sample| !is_doubted(*sample)).collect();
    let narrowed = |(index, input): (usize, &Input)| {
        let domain = Domain::around(&trusted.iter().map(|it| samples.samples[*it].inputs[index]).collect::<Vec<_>>());
        let length = |domain: &Domain| domain.ends().1 - domain.ends().0;
        let is_stretched = !input.domain.is_category() && length(&input.domain) > STRETCHED * length(&domain);
        Input { name: input.name.clone(), domain: if is_stretched { domain } else { input.domain.clone() } }
    };
    let inputs: Vec<Input> = samples.inputs.iter().enumerate().map(narrowed).collect();
    if trusted.len() == samples.samples.len() || inputs == samples.inputs {
        return Ok(first);
    }
    // The slip was in an input, and has stretched its range.
    let fits =
        |sample: &usize| inputs.iter().zip(&samples.samples[*sample].inputs).all(|(it, value)| it.domain.holds(*value));
    let kept: Vec<usize> = (0..samples.samples.len()).filter(fits).collect();
    let rest =
        Samples { samples: kept.iter().map(|it| samples.samples[*it].clone()).collect(), inputs, ..samples.clone() };
    let Training { oracle, doubts, unmet } = train_or_thin(&rest, settings)?;
    let dropped = first.doubts.into_iter().filter(|doubt| !kept.contains(&doubt.sample));
    let doubts = dropped.chain(doubts.into_iter().map(|doubt| Doubt { sample: kept[doubt.sample], ..doubt })).collect();
    Ok(Training { oracle, doubts, unmet: unmet.into_iter().map(|sample| kept[sample]).collect() })
}

fn train_or_thin(samples: &Samples, settings: Settings) -> Result<Training, Unlearnable> {
    samples.check(settings.width.is_none() || settings.epsilon.is_none())?;
    // The rows' order then makes no difference to the oracle.
    let mut order: Vec<usize> = (0..samples.samples.len()).collect();
    let point = |sample: &usize| &samples.samples[*sample].inputs;
    order.sort_by(|one, other| point(one).partial_cmp(point(other)).unwrap_or(std::cmp::Ordering::Equal));
    if order.len() <= MOST_CENTRES {
        return train_on(samples, &order, settings);
    }
    if settings.width.is_some() {
        return Err(Unlearnable::TooMany);
    }
    let even = thin(&samples.inputs, &order.iter().map(point).collect::<Vec<_>>(), MOST_CENTRES - SPARE_CENTRES);
    let mut centres: Vec<usize> = even.into_iter().map(|rank| order[rank]).collect();
    let first = train_on(samples, &centres, settings)?;
    let unmet = |oracle: &Oracle, centres: &[usize]| -> Vec<usize> {
        let rest: Vec<usize> = order.iter().copied().filter(|sample| !centres.contains(sample)).collect();
        let points: Vec<Point> = rest.iter().map(point).cloned().collect();
        let expected: Vec<_> = (0..samples.outputs.len()).map(|output| oracle.expect(output, &points)).collect();
        let fails = |(rank, sample): &(usize, usize)| {
            let mut pairs = expected.iter().zip(&samples.samples[*sample].outputs);
            pairs.any(|(expected, value)| expected[*rank].is_some_and(|it| it.judge(*value, 0.0) == Verdict::Fail))
        };
        rest.into_iter().enumerate().filter(fails).map(|(_, sample)| sample).collect()
    };
    let missed = unmet(&first.oracle, &centres);
    if missed.is_empty() {
        return Ok(first);
    }
    let spare = thin(&samples.inputs, &missed.iter().map(point).collect::<Vec<_>>(), SPARE_CENTRES);
    centres.extend(spare.into_iter().map(|rank| missed[rank]));
    let second = train_on(samples, &centres, settings)?;
    Ok(Training { unmet: unmet(&second.oracle, &centres), ..second })
}

fn train_on(all: &Samples, centres: &[usize], settings: Settings) -> Result<Training, Unlearnable> {
    let samples: Vec<Sample> = centres.iter().map(|sample| all.samples[*sample].clone()).collect();
    let output = |(index, name): (usize, &String)| output(name, &Lesson::of(&all.inputs, &samples, index), settings);
    let outputs = all.outputs.par_iter().enumerate().map(output).collect::<Option<_>>().ok_or(Unlearnable::Unstable)?;
    let stored =
        Stored { inputs: all.inputs.clone(), outputs, samples, gaps: all.gaps.clone(), notation: all.notation.clone() };
    // As a file would be opened, so that what is said of it now holds then.
    let oracle = Oracle::open(stored).map_err(|_| Unlearnable::Unstable)?;
    let mut doubts = Vec::new();
    for (output, Output { doubted, .. }) in oracle.outputs().iter().enumerate() {
        let points: Vec<Point> = doubted.iter().map(|centre| all.samples[centres[*centre]].inputs.clone()).collect();
        let doubt = |(centre, expected): (&usize, Option<crate::Expectation>)| {
            Some(Doubt { sample: centres[*centre], output, expected: expected?.value })
        };
        doubts.extend(doubted.iter().zip(oracle.expect(output, &points)).filter_map(doubt));
    }
    Ok(Training { oracle, doubts, unmet: Vec::new() })
}

fn output(name: &str, lesson: &Lesson, settings: Settings) -> Option<Output> {
    let shape = settings.width.map_or_else(|| tune(lesson), |width| paper::shape(lesson.inputs, width));
    let fit = Fit::of(lesson, shape)?;
    let keeps_all = settings.keeps_all || settings.width.is_some();
    let (doubted, fit) = if keeps_all { (Vec::new(), fit) } else { doubt::mistyped(lesson, fit) };
    let tolerance = settings.epsilon.map_or_else(|| Tolerance::Calibrated(fit.calibrate()), Tolerance::Fixed);
    Some(Output { name: name.to_owned(), rounding: lesson.rounding, shape: fit.shape, doubted, tolerance })
}
