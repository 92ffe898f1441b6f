//! The user's list of known findings. An entry is `TEXT`, or `TEXT after STEP; STEP`.

use deviate_events::{Origin, Problem};
use deviate_play::{allows, without_numbers};

use crate::trace::{self, Footstep};

const AFTER: &str = " after ";
const LONGEST_STEP: usize = 80;

/// The first entry that matches a failure that one of these `deviations`, each summed up on a line, leads to.
pub(crate) fn entry_for<'list>(
    list: &'list [String],
    problem: &Problem,
    deviations: &[String],
) -> Option<&'list String> {
    let is_said = |text: &str| {
        !text.is_empty()
            && (allows(text, &problem.message) || problem.headline().contains(text) || problem.detail.contains(text))
    };
    let is_done =
        |steps: &str| deviations.iter().any(|strays| steps.split(';').all(|step| strays.contains(step.trim())));
    list.iter().find(|entry| {
        let mut splits = entry.match_indices(AFTER).map(|(at, _)| (&entry[..at], &entry[at + AFTER.len()..]));
        is_said(entry.trim()) || splits.any(|(text, steps)| is_said(text.trim()) && is_done(steps))
    })
}

/// Names the strays' widgets and not their values, which another search may shrink differently.
pub(crate) fn signature(problem: &Problem, trace: &[Footstep]) -> String {
    let spell = |footstep: &Footstep| {
        let whole = footstep.step.to_string();
        let end = footstep
            .step
            .target()
            .and_then(|(target, _)| Some(whole.find(&target.to_string())? + target.to_string().len()));
        whole[..end.unwrap_or(whole.len())].chars().take(LONGEST_STEP).collect::<String>()
    };
    let strays = trace::played(trace).filter(|footstep| footstep.origin == Origin::Stray);
    let mut steps: Vec<String> = strays.map(spell).collect();
    steps.dedup();
    let message = without_numbers(&problem.message);
    if steps.is_empty() { message } else { format!("{message}{AFTER}{}", steps.join("; ")) }
}
