//! An oracle's verdicts as reports hold them, whether the answers came from an app or from a file.

use deviate_events::{Answer, Dimension, FailingRegion, JudgedCase, Judgement, Ruling};
use deviate_number::Shown;
use deviate_oracle::{Deviation, Domain, Evidence, Expectation, Input, Region, Regions, Verdict};

pub fn dimensions(inputs: &[Input]) -> Vec<Dimension> {
    let dimension = |Input { name, domain }: &Input| {
        let values = if let Domain::Category { values } = domain { values.clone() } else { Vec::new() };
        Dimension { name: name.clone(), low: domain.ends().0, high: domain.ends().1, values }
    };
    inputs.iter().map(dimension).collect()
}

/// `without_number` is the verdict if the text holds none, and one was expected.
pub fn answer(text: &str, number: Option<Shown>, expected: Option<Expectation>, without_number: Ruling) -> Answer {
    let verdict = match expected.map(|expected| number.map(|shown| expected.judge(shown.value, shown.step))) {
        Some(Some(Verdict::Pass)) => Ruling::Pass,
        Some(Some(Verdict::Fail)) => Ruling::Fail,
        Some(Some(Verdict::Unknown)) | None => Ruling::Unknown,
        Some(None) => without_number,
    };
    Answer {
        shown: text.to_owned(),
        actual: number.map(|shown| shown.value),
        predicted: expected.map(|expected| expected.value),
        tolerance: expected.map(|expected| expected.tolerance(number.map_or(0.0, |shown| shown.step))),
        verdict,
    }
}

/// The cases that fail in one way, and those that would have failed too if that mistake were made there.
pub(crate) fn evidence(
    cases: &[JudgedCase],
    output: Option<usize>,
    fails: impl Fn(usize) -> bool,
) -> Vec<Evidence<'_>> {
    let numbers = |case: usize| cases[case].answers[output?].predicted.zip(cases[case].answers[output?].actual);
    let wrong: Vec<(f64, f64)> = (0..cases.len()).filter(|case| fails(*case)).filter_map(numbers).collect();
    let deviation = (!wrong.is_empty()).then(|| Deviation::of(wrong.into_iter()));
    let is_telling = |case: &JudgedCase| match output.map(|output| &case.answers[output]) {
        Some(Answer { verdict: Ruling::Pass, predicted: Some(expected), tolerance: Some(tolerance), .. }) => {
            deviation.is_none_or(|deviation| deviation.would_show(*expected, *tolerance))
        }
        Some(_) => false,
        None => case.problem.is_none(),
    };
    let evidence = cases.iter().enumerate().map(|(index, case)| (case, fails(index)));
    let evidence = evidence.filter(|(case, fails)| *fails || is_telling(case));
    evidence.map(|(case, fails)| Evidence { point: &case.inputs, fails }).collect()
}

pub(crate) fn failing_region(
    (subject, description): (&str, String),
    region: &Region,
    cases: &[JudgedCase],
    fails: impl Fn(usize) -> bool,
) -> FailingRegion {
    let is_inside = |case: &JudgedCase| !case.is_probe && case.verdict != Ruling::Unknown && region.holds(&case.inputs);
    let inside = || (0..cases.len()).filter(|case| is_inside(&cases[*case]));
    let failed = inside().filter(|case| fails(*case)).count();
    FailingRegion { subject: subject.to_owned(), description, failed, cases: inside().count() }
}

/// Where each output fails, as far as the cases show without further ones.
pub fn regions_of(judgement: &Judgement, inputs: &[Input]) -> Vec<FailingRegion> {
    let of_output = |(output, name): (usize, &String)| {
        let fails = |case: usize| judgement.cases[case].answers[output].verdict == Ruling::Fail;
        let Regions(regions) = Regions::of(inputs, &evidence(&judgement.cases, Some(output), fails));
        let counted =
            |region| failing_region((name, Region::describe(region, inputs)), region, &judgement.cases, fails);
        regions.iter().map(counted).collect::<Vec<_>>()
    };
    judgement.outputs.iter().enumerate().flat_map(of_output).collect()
}
