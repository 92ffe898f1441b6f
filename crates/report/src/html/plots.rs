//! An oracle's verdicts as plots, in a run's report or on a page of their own.

use askama::Template;
use deviate_events::{Answer, Dimension, JudgedCase, Judgement, Ruling};
use deviate_number::grouped;

use super::chart::{Axis, Chart};
use super::filters;
use crate::judgement::tally;

/// Of each verdict. More would only hide each other.
const MOST_DOTS: usize = 1500;
const MOST_INPUTS_PLOTTED: usize = 4;
const MOST_FAILURES_LISTED: usize = 50;

pub(super) struct Plots<'a> {
    pub judgement: &'a Judgement,
    /// Those of the outputs, and those of the inputs.
    pub charts: [Vec<Chart>; 2],
    pub unplotted: usize,
    /// The failures that are furthest off: each one's label, inputs, and answers in words.
    pub failures: Vec<(String, Vec<String>, String)>,
}

#[derive(Template)]
#[template(path = "check.html")]
struct Page<'a> {
    plots: Plots<'a>,
    headline: String,
    tone: &'static str,
}

/// A page that needs no other file and no network.
pub fn page(judgement: &Judgement) -> Result<String, impl std::error::Error + Send + Sync + use<>> {
    let tone = match judgement.cases.iter().map(|case| case.verdict).max() {
        Some(Ruling::Fail) => "bad",
        Some(Ruling::Pass) => "good",
        _ => "doubtful",
    };
    Page { plots: Plots::of(judgement), headline: tally(judgement, "case"), tone }.render()
}

impl<'a> Plots<'a> {
    pub fn of(judgement: &'a Judgement) -> Self {
        let mut cases = Vec::new();
        for ruling in [Ruling::Pass, Ruling::Unknown, Ruling::Flaky, Ruling::Fail] {
            let mut alike: Vec<_> =
                judgement.cases.iter().zip(0_u32..).filter(|(case, _)| case.verdict == ruling).collect();
            // Scrambled, since every tenth row of a sorted file may have one value.
            alike.sort_by_key(|(_, index)| index.wrapping_mul(0x9e37_79b9));
            cases.extend(alike.into_iter().take(MOST_DOTS).map(|(case, _)| case));
        }
        let outputs = judgement.outputs.iter().enumerate();
        Self {
            judgement,
            charts: [
                outputs.flat_map(|(output, name)| of_output(name, output, &cases)).flatten().collect(),
                of_inputs(judgement, &cases),
            ],
            unplotted: judgement.cases.len() - cases.len(),
            failures: failures(judgement),
        }
    }
}

fn numbers(answer: &Answer) -> Option<(f64, f64, f64)> {
    Some((answer.predicted?, answer.actual?, answer.tolerance?))
}

fn of_output(name: &str, output: usize, cases: &[&JudgedCase]) -> Option<[Chart; 2]> {
    let answers = cases.iter().map(|case| &case.answers[output]);
    let dots: Vec<_> = answers.filter_map(|answer| Some((numbers(answer)?, answer.verdict))).collect();
    let mut tolerances: Vec<f64> = dots.iter().map(|((.., tolerance), _)| *tolerance).collect();
    tolerances.sort_by(f64::total_cmp);
    let usual = *tolerances.get(tolerances.len() / 2)?;
    let greatest = dots.iter().map(|((expected, actual, tolerance), _)| (actual - expected).abs().max(*tolerance));
    let both = |title| Axis::linear(title, dots.iter().flat_map(|((expected, actual, _), _)| [*expected, *actual]));
    let mut values = Chart::new(format!("{name}: expected against actual"), both("expected"), both("actual"));
    let mut errors = Chart::new(
        format!("{name}: the error, with its band of tolerance"),
        Axis::linear("expected", dots.iter().map(|((expected, ..), _)| *expected)),
        Axis::around_zero("actual − expected", usual, greatest.fold(0.0, f64::max)),
    );
    values.diagonal();
    for ((expected, actual, tolerance), ruling) in dots {
        values.dot((expected, actual), ruling);
        errors.band(expected, tolerance);
        errors.dot((expected, actual - expected), ruling);
    }
    Some([values, errors])
}

/// Each pair of the inputs that most set the failures apart. A single input is plotted against the first output.
fn of_inputs(judgement: &Judgement, cases: &[&JudgedCase]) -> Vec<Chart> {
    let axis = |input: usize| Axis::of_input(&judgement.inputs[input], cases.iter().map(|it| it.inputs[input]));
    // A category's dots are shaken apart.
    let place = |input: usize, index: usize| {
        let shake = (index as f64 * (2.0 + input as f64).sqrt() * 0.618).fract() * 0.6 - 0.3;
        cases[index].inputs[input] + if judgement.inputs[input].values.is_empty() { 0.0 } else { shake }
    };
    let chart = |caption: String, across: usize, up: Axis, height: &dyn Fn(usize) -> f64| {
        let mut chart = Chart::new(caption, axis(across), up);
        let dots = (0..cases.len()).map(|index| ((place(across, index), height(index)), cases[index].verdict));
        dots.filter(|((across, up), _)| (across + up).is_finite()).for_each(|(at, ruling)| chart.dot(at, ruling));
        chart
    };
    let name = |input: usize| &judgement.inputs[input].name;
    if let ([_], [output, ..]) = (&judgement.inputs[..], &judgement.outputs[..]) {
        let answer = |index: usize| cases[index].answers[0].actual.or(cases[index].answers[0].predicted);
        let up = Axis::linear(output, (0..cases.len()).filter_map(answer));
        return vec![chart(format!("{output} along {}", name(0)), 0, up, &|index| answer(index).unwrap_or(f64::NAN))];
    }
    let is_named = |input: &usize| judgement.regions.iter().any(|region| region.description.contains(name(*input)));
    let mut inputs: Vec<usize> = (0..judgement.inputs.len()).collect();
    inputs.sort_by_key(|input| !is_named(input));
    inputs.truncate(MOST_INPUTS_PLOTTED);
    let pairs = inputs.iter().enumerate().flat_map(|(rank, across)| inputs[rank + 1..].iter().map(|up| (*across, *up)));
    pairs
        .map(|(across, up)| chart(format!("{} and {}", name(across), name(up)), across, axis(up), &|it| place(up, it)))
        .collect()
}

fn failures(judgement: &Judgement) -> Vec<(String, Vec<String>, String)> {
    let excess = |case: &JudgedCase| {
        let excess = |(expected, actual, tolerance): (f64, f64, f64)| (actual - expected).abs() / tolerance;
        case.answers.iter().map(|answer| numbers(answer).map_or(f64::INFINITY, excess)).fold(0.0, f64::max)
    };
    let is_listed = |(_, case): &(usize, &JudgedCase)| case.verdict == Ruling::Fail && !case.is_probe;
    let mut failing: Vec<(usize, &JudgedCase)> = (1..).zip(&judgement.cases).filter(is_listed).collect();
    failing.sort_by(|(_, one), (_, other)| excess(other).total_cmp(&excess(one)));
    let row = |(number, case): (usize, &JudgedCase)| {
        let value =
            |(input, value): (&Dimension, &f64)| input.values.get(*value as usize).cloned().unwrap_or(grouped(*value));
        let wrong = judgement.outputs.iter().zip(&case.answers).filter(|(_, answer)| answer.verdict == Ruling::Fail);
        let wrong = wrong.filter_map(|(name, answer)| {
            Some(format!(
                "{name} is {}, not {} ± {}",
                answer.shown,
                grouped(answer.predicted?),
                grouped(answer.tolerance?)
            ))
        });
        let remarks: Vec<String> = case.problem.iter().map(|problem| problem.headline()).chain(wrong).collect();
        let label = case.line.map_or_else(|| format!("sample {number}"), |line| format!("line {line}"));
        (label, judgement.inputs.iter().zip(&case.inputs).map(value).collect(), remarks.join("; "))
    };
    failing.into_iter().take(MOST_FAILURES_LISTED).map(row).collect()
}
