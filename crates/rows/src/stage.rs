//! Plays one flow's rows on the workers, and keeps what became of each.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use deviate_events::{Cell, Event, FlowOutcome, Listener, Replays, RowOutcome, RowPurpose, RowVerdict};
use deviate_localise::{FailureId, Outcome};
use deviate_play::{Patience, Performance, Player, Script, Setup, Workers, again_if_lost, lock};
use deviate_screen::{Driver, DriverError, Freshness};

use crate::Feed;
use crate::failures::Failures;

pub(crate) struct Stage<'a> {
    pub feed: &'a Feed,
    pub setup: &'a Setup,
    pub listener: Listener<'a>,
    workers: &'a mut Workers,
    pub book: Book,
}

#[derive(Default)]
pub(crate) struct Book {
    pub rows: Vec<Entry>,
    pub failures: Failures,
    /// Of any step, in the runs that reached the end of the flow.
    longest_wait: Option<Duration>,
    trouble: Option<DriverError>,
}

pub(crate) struct Entry {
    pub cells: Vec<Cell>,
    /// As it was last reported.
    pub outcome: RowOutcome,
    /// The last run that failed in each way, and its script.
    pub failed_runs: BTreeMap<FailureId, (FlowOutcome, Script)>,
}

impl<'a> Stage<'a> {
    pub fn new(feed: &'a Feed, setup: &'a Setup, workers: &'a mut Workers, listener: Listener<'a>) -> Self {
        Self { feed, setup, listener, workers, book: Book::default() }
    }

    /// Returns the row's index.
    pub fn add(&mut self, cells: Vec<Cell>, purpose: RowPurpose) -> usize {
        let index = self.book.rows.len();
        let outcome = RowOutcome {
            source: self.feed.form.source.clone(),
            number: index + 1,
            data_line: self.feed.lines.get(index).copied(),
            purpose,
            values: self.scrubbed(&cells),
            verdict: RowVerdict::Passed,
            problem: None,
            line: None,
            runs: Replays::default(),
            seconds: 0.0,
        };
        self.book.rows.push(Entry { cells, outcome, failed_runs: BTreeMap::new() });
        index
    }

    pub fn scrubbed(&self, cells: &[Cell]) -> Vec<Cell> {
        let scrub = |text: &str| self.setup.secrets.scrub(text);
        cells.iter().map(|cell| Cell { name: scrub(&cell.name), value: scrub(&cell.value), ..*cell }).collect()
    }

    /// `None` for the rows that could not be played.
    pub fn play(&mut self, rows: &[usize]) -> Vec<Option<Outcome>> {
        self.play_each(rows.iter().map(|&row| (row, None)).collect())
    }

    /// A script stands in for its row's own. It is a finding's, so it is played with pictures and with full patience.
    pub fn play_each(&mut self, jobs: Vec<(usize, Option<Script>)>) -> Vec<Option<Outcome>> {
        let (form, setup, listener, book) = (&self.feed.form, self.setup, self.listener, Mutex::new(&mut self.book));
        self.workers.map(jobs, |driver, (row, finding)| {
            if lock(&book).trouble.is_some() || setup.interrupt.is_raised() {
                return None;
            }
            let is_finding = finding.is_some();
            let script = finding.unwrap_or_else(|| form.script_for(&lock(&book).rows[row].cells, listener));
            let wait = lock(&book).longest_wait.filter(|_| !is_finding);
            let patience = wait.map_or(Patience::Full, Patience::learned);
            let performed = again_if_lost(|| perform(driver, setup, &script, is_finding, patience));
            let mut book = lock(&book);
            let (performance, remarks) = performed.map_err(|error| book.trouble.get_or_insert(error)).ok()?;
            remarks.into_iter().for_each(listener);
            let outcome = book.enter(row, script, performance);
            listener(Event::RowPlayed(book.rows[row].outcome.clone()));
            Some(outcome)
        })
    }

    pub fn finish(self) -> Result<(), DriverError> {
        let is_turned_down = |entry: &Entry| entry.outcome.verdict == RowVerdict::TurnedDown;
        if self.book.longest_wait.is_none() && self.book.rows.iter().any(is_turned_down) {
            let source = &self.feed.form.source;
            let note = format!("No row got to the end of {source}, so it may stop for other reasons than a bad value.");
            (self.listener)(Event::Note(note));
        }
        let interruption = self.setup.interrupt.is_raised().then_some(DriverError::Interrupted);
        self.book.trouble.or(interruption).map_or(Ok(()), Err)
    }
}

fn perform(
    driver: &mut dyn Driver,
    setup: &Setup,
    script: &Script,
    takes_pictures: bool,
    patience_for_refusal: Patience,
) -> Result<(Performance, Vec<Event>), DriverError> {
    let mut player = Player::start(driver, setup, script, Freshness::New, setup.gate.company_for_verdicts())?;
    (player.takes_pictures, player.patience_for_refusal) = (takes_pictures, patience_for_refusal);
    let performance = player.perform()?;
    let notes = player.loose_choices.drain(..).map(|(label, entry)| {
        let note = format!("A list in {} has no \"{label}\", so `select` took \"{entry}\".", script.source);
        Event::Note(setup.secrets.scrub(&note))
    });
    Ok((performance, player.warnings.drain(..).map(Event::Warning).chain(notes).collect()))
}

impl Book {
    fn enter(&mut self, row: usize, script: Script, performance: Performance) -> Outcome {
        let Performance { outcome: run, steps, turned_down_at } = performance;
        let Entry { outcome, failed_runs, .. } = &mut self.rows[row];
        if outcome.runs.played == 0 {
            (outcome.seconds, outcome.line) = (run.seconds, turned_down_at);
        }
        outcome.runs.played += 1;
        outcome.runs.failed += u32::from(run.problem.is_some());
        outcome.verdict = match outcome.runs.failed {
            0 if turned_down_at.is_some() => RowVerdict::TurnedDown,
            0 => RowVerdict::Passed,
            _ if outcome.runs.is_flaky() => RowVerdict::Flaky,
            _ => RowVerdict::Failed,
        };
        let Some(problem) = &run.problem else {
            if turned_down_at.is_none() {
                self.longest_wait = self.longest_wait.max(steps.iter().map(|(_, played)| played.waited).max());
            }
            return Outcome::Passed;
        };
        let failure = self.failures.identify(problem, run.line);
        (outcome.problem, outcome.line) = (Some(problem.clone()), run.line);
        failed_runs.insert(failure, (run, script));
        Outcome::Failed(failure)
    }
}
