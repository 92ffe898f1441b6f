//! A failure, worded as a finding.

use deviate_events::{Blame, Finding, Replays};
use deviate_flow::{Flow, Line};

use crate::best_genes::ONE_OF_THE_BEST;
use crate::replay::Failure;
use crate::terrain::Terrain;
use crate::{known, trace};

const FOUND_BY: &str = "Found by straying from";

/// Whether a search wrote this flow, as a finding or as one of its best runs.
pub fn has_strayed(flow: &Flow) -> bool {
    flow.lines.iter().filter_map(Line::comment).any(|it| it.starts_with(FOUND_BY) || it.starts_with(ONE_OF_THE_BEST))
}

/// A failure that has been replayed, and what is known of it so far.
#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub number: usize,
    pub failure: Failure,
    pub replays: Replays,
    pub occurrences: usize,
    pub is_shrunk: bool,
    pub variants: Vec<String>,
}

impl Case {
    pub fn new(number: usize, failure: Failure, replays: Replays) -> Self {
        Self { number, failure, replays, occurrences: 1, is_shrunk: false, variants: Vec::new() }
    }

    pub fn finding(&self, terrains: &[Terrain]) -> Finding {
        let Failure { terrain, problem, trace, window, records, picture, .. } = &self.failure;
        let path = &terrains[*terrain].path;
        let Replays { played, failed } = self.replays;
        let heading = [problem.headline(), format!("{FOUND_BY} {}.", path.script.source)];
        let flaky = self.replays.is_flaky().then(|| format!("Flaky: it failed in {failed} of {played} replays."));
        let heading: Vec<String> = heading.into_iter().chain(flaky).collect();
        let has_records = records.len() == trace::played(trace).count();
        let picture_of =
            |index: usize| records.get(index).filter(|_| has_records).and_then(|record| record.picture.clone());
        let deviations = [&[trace::summary(trace)], &self.variants[..]].concat();
        Finding {
            number: self.number,
            problem: problem.clone(),
            source: path.script.source.clone(),
            window: terrains[*terrain].setup.secrets.scrub(window),
            ignored_by: known::entry_for(&terrains[*terrain].settings.ignore, problem, &deviations).cloned(),
            // Which of the strays matter is not known yet, and no later search would repeat them all.
            signature: known::signature(problem, if self.is_shrunk { trace } else { &[] }),
            steps: trace::played(trace)
                .enumerate()
                .map(|(index, footstep)| deviate_events::StepRecord { picture: picture_of(index), ..footstep.record() })
                .collect(),
            replays: self.replays,
            occurrences: self.occurrences,
            shrunk: self.is_shrunk,
            variants: self.variants.clone(),
            blame: Blame::default(),
            flow: trace::write(path, trace, &heading, Some(&format!("The step above fails: {}", problem.message))),
            picture: picture.clone(),
        }
    }
}
