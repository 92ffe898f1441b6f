//! Plays the rows of a data file. Each one that fails is a finding of its own.

use deviate_events::{Cell, Event, Phase, RowPurpose};
use deviate_localise::Outcome;

use crate::finding::Case;
use crate::stage::Stage;

const MOST_FINDINGS: usize = 20;

pub(crate) fn play(stage: &mut Stage, rows: &[Vec<Cell>]) -> Vec<Case> {
    let rows: Vec<usize> = rows.iter().map(|cells| stage.add(cells.clone(), RowPurpose::Suite)).collect();
    let mut failing = Vec::new();
    for (row, outcome) in stage.play(&rows).into_iter().enumerate() {
        if let Some(Outcome::Failed(failure)) = outcome {
            let earlier_alike = failing.iter().filter(|&&(_, _, other)| other == failure).count();
            failing.push((earlier_alike, row, failure));
        }
    }
    if failing.len() > MOST_FINDINGS {
        let note = format!("{} rows failed. Only {MOST_FINDINGS} are replayed and written as findings.", failing.len());
        (stage.listener)(Event::Note(note));
    }
    // Each kind of failure gets a finding before any gets a second.
    failing.sort_unstable();
    failing.truncate(MOST_FINDINGS);
    failing.sort_by_key(|&(_, row, _)| row);
    if !failing.is_empty() {
        (stage.listener)(Event::Phase(Phase::Localising));
    }
    stage.play(&failing.iter().map(|&(_, row, _)| row).collect::<Vec<_>>());
    failing.into_iter().map(|(_, row, failure)| Case { rows: vec![row], failure, combination: None }).collect()
}
