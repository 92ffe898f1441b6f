//! Plays a model's rows, and the further ones that the localisation asks for.

use std::collections::{BTreeMap, HashMap};

use deviate_cover::{Progress, Watcher};
use deviate_events::{Event, Phase, RowPurpose};
use deviate_localise::{Diagnosis, Ending, Outcome, Purpose, Runner, Settings, localise};
use deviate_model::{Model, Row};
use deviate_screen::Interrupt;

use crate::cells::{cells_of, cells_of_row};
use crate::failures::Failures;
use crate::finding::Case;
use crate::stage::Stage;

pub(crate) fn play(stage: &mut Stage, model: &Model, suite: &[Row], settings: &Settings) -> Vec<Case> {
    let values = model.parameters.iter().flat_map(|parameter| &parameter.values);
    stage.book.failures = Failures::new(values.map(|value| value.names[0].as_str()));
    let watcher = Quiet(stage.setup.interrupt.clone());
    let mut cast = Cast { stage, model, indices: HashMap::new(), is_localising: false };
    let diagnosis = localise(model, suite, settings, &mut cast, &watcher);
    if diagnosis.ending == Ending::OutOfRuns && diagnosis.runs > 0 {
        let (source, runs) = (&cast.stage.feed.form.source, diagnosis.runs);
        let note = format!("{source} has used up its {runs} further runs, so more may be wrong. Raise --max-probes.");
        (cast.stage.listener)(Event::Note(note));
    }
    cast.cases(&diagnosis)
}

struct Cast<'a, 'stage> {
    stage: &'a mut Stage<'stage>,
    model: &'a Model,
    /// A data file may have a row twice.
    indices: HashMap<Row, Vec<usize>>,
    is_localising: bool,
}

impl Runner for Cast<'_, '_> {
    fn run(&mut self, rows: &[Row], purpose: Purpose) -> Vec<Option<Outcome>> {
        let purpose = match purpose {
            Purpose::Suite => RowPurpose::Suite,
            Purpose::Probe => RowPurpose::Probe,
            Purpose::Unmasking => RowPurpose::Unmasking,
        };
        if purpose != RowPurpose::Suite && !std::mem::replace(&mut self.is_localising, true) {
            (self.stage.listener)(Event::Phase(Phase::Localising));
        }
        let mut index_of = |row: &Row| {
            let indices = self.indices.entry(row.clone()).or_default();
            if purpose == RowPurpose::Suite || indices.is_empty() {
                indices.push(self.stage.add(cells_of_row(self.model, row), purpose));
            }
            indices[if purpose == RowPurpose::Suite { indices.len() - 1 } else { 0 }]
        };
        let indices: Vec<usize> = rows.iter().map(&mut index_of).collect();
        self.stage.play(&indices)
    }
}

impl Cast<'_, '_> {
    fn cases(&self, diagnosis: &Diagnosis) -> Vec<Case> {
        let indices = |rows: &[Row]| rows.iter().flat_map(|row| &self.indices[row]).copied().collect::<Vec<_>>();
        let failed_runs = |row: usize| &self.stage.book.rows[row].failed_runs;
        let mut cases = Vec::new();
        for culprit in &diagnosis.culprits {
            let rows =
                indices(&culprit.rows).into_iter().filter(|&row| failed_runs(row).contains_key(&culprit.failure));
            let combination = Some(cells_of(self.model, culprit.combination.iter().copied()));
            cases.push(Case { rows: rows.collect(), failure: culprit.failure, combination });
        }
        for rows in [&diagnosis.unexplained, &diagnosis.flaky] {
            let mut by_failure: BTreeMap<_, Vec<usize>> = BTreeMap::new();
            for row in indices(rows) {
                failed_runs(row).keys().take(1).for_each(|&failure| by_failure.entry(failure).or_default().push(row));
            }
            cases.extend(by_failure.into_iter().map(|(failure, rows)| Case { rows, failure, combination: None }));
        }
        cases
    }
}

/// Heeds Ctrl-C, and shows no progress: the runs take far longer than the making of their rows.
pub struct Quiet(pub Interrupt);

impl Watcher for Quiet {
    fn is_interrupted(&self) -> bool {
        self.0.is_raised()
    }

    fn progress(&self, _: Progress) {}
}
