//! Gathers what the page of an oracle's fit shows.

use std::path::Path;

use deviate_number::grouped;
use deviate_oracle::{Domain, Input, Oracle, Sample};
use deviate_report::{Fit, Profile};
use deviate_sampling::dimensions;

use super::assessment::{Assessment, assess};

const MOST_PROFILES: usize = 24;

pub fn page(oracle: &Oracle, path: &Path) -> String {
    let (inputs, outputs) = (oracle.inputs(), oracle.outputs());
    let Assessment { lines, mut warnings } = assess(oracle, path);
    let varied = || (0..inputs.len()).filter(|input| inputs[*input].domain.ends().0 < inputs[*input].domain.ends().1);
    let pairs: Vec<_> = (0..outputs.len()).flat_map(|output| varied().map(move |input| (output, input))).collect();
    if pairs.len() > MOST_PROFILES {
        warnings
            .push(format!("Only {MOST_PROFILES} of the {} pairs of an output and an input are plotted.", pairs.len()));
    }
    let row = |sample: &Sample| {
        let cells = inputs.iter().zip(&sample.inputs).map(|(input, value)| spell(input, *value));
        cells.chain(sample.outputs.iter().copied().map(grouped)).collect()
    };
    let fit = Fit {
        oracle: path.display().to_string(),
        assessment: lines,
        warnings,
        profiles: pairs.into_iter().take(MOST_PROFILES).map(|(output, input)| profile(oracle, output, input)).collect(),
        header: inputs.iter().map(|it| &it.name).chain(outputs.iter().map(|it| &it.name)).cloned().collect(),
        rows: oracle.stored().samples.iter().map(row).collect(),
    };
    fit.to_string()
}

fn profile(oracle: &Oracle, output: usize, input: usize) -> Profile {
    let others = oracle.inputs().iter().zip(oracle.middle()).enumerate().filter(|(other, _)| *other != input);
    let others: Vec<String> = others.map(|(_, (it, value))| format!("{} at {}", it.name, spell(it, *value))).collect();
    let curve = oracle.profile(output, input).into_iter();
    let doubted = &oracle.outputs()[output].doubted;
    let samples = oracle.stored().samples.iter().enumerate();
    Profile {
        output: oracle.outputs()[output].name.clone(),
        input: dimensions(oracle.inputs()).swap_remove(input),
        others: others.join(", "),
        curve: curve.map(|(at, expected)| (at, expected.map(|it| (it.value, it.tolerance(0.0))))).collect(),
        samples: samples.map(|(index, it)| (it.inputs[input], it.outputs[output], doubted.contains(&index))).collect(),
    }
}

fn spell(input: &Input, value: f64) -> String {
    match &input.domain {
        Domain::Number { .. } => grouped(value),
        category => category.spell(value),
    }
}
