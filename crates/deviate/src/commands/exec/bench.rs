//! Runs rows side by side, and judges how each one ends.

use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use deviate_events::Cell;
use deviate_localise::{FailureId, Outcome, Purpose, Runner};
use deviate_model::{Model, Row};
use deviate_play::lock;
use deviate_rows::cells_of_row;
use deviate_screen::Interrupt;

use super::process::{self, End, Run};
use crate::console;
use crate::figures::count;

const TIME_BETWEEN_LINES: Duration = Duration::from_secs(10);
/// A shell's statuses for a command that it can't run, and for one that it can't find.
const COULD_NOT_RUN: [i32; 2] = [126, 127];

pub struct Bench<'a> {
    pub model: &'a Model,
    pub command: &'a str,
    pub variables: Vec<String>,
    pub workers: usize,
    pub limit: Duration,
    pub interrupt: Interrupt,
    pub log: Mutex<Log>,
}

#[derive(Default)]
pub struct Log {
    /// Each way of failing, by its id.
    pub ends: Vec<End>,
    pub rows: HashMap<Row, Tried>,
    pub trouble: Option<String>,
    runs: usize,
    last_line: Option<Instant>,
}

#[derive(Default)]
pub struct Tried {
    /// How many rows were first run before it.
    pub place: usize,
    pub passes: usize,
    /// With what it wrote.
    pub failures: Vec<(FailureId, String)>,
}

impl Runner for Bench<'_> {
    fn run(&mut self, rows: &[Row], purpose: Purpose) -> Vec<Option<Outcome>> {
        for row in rows {
            let mut log = lock(&self.log);
            let place = log.rows.len();
            log.rows.entry(row.clone()).or_insert(Tried { place, ..Tried::default() });
        }
        let mut outcomes = vec![None; rows.len()];
        let queue = Mutex::new(rows.iter().zip(&mut outcomes));
        let work = || {
            for (row, outcome) in std::iter::from_fn(|| lock(&queue).next()) {
                *outcome = self.run_one(row);
                self.show_progress(purpose, rows.len());
            }
        };
        thread::scope(|scope| (0..self.workers.min(rows.len())).for_each(|_| drop(scope.spawn(work))));
        outcomes
    }
}

impl Bench<'_> {
    fn run_one(&self, row: &Row) -> Option<Outcome> {
        if self.interrupt.is_raised() || lock(&self.log).trouble.is_some() {
            return None;
        }
        let cells = cells_of_row(self.model, row);
        let variables = self.variables.iter().zip(cells.iter().map(|cell| &cell.value));
        let trouble = match process::run(self.command, variables, self.limit, &self.interrupt).transpose()? {
            Ok(Run { end: End::Exited(status), output }) if COULD_NOT_RUN.contains(&status) => {
                format!("exit status {status} with {}\n{}", Cell::list(&cells), output.trim()).trim_end().to_owned()
            }
            Ok(run) => return Some(lock(&self.log).enter(row, cells.iter().any(|cell| cell.negative), run)),
            Err(error) => error.to_string(),
        };
        lock(&self.log).trouble.get_or_insert(trouble);
        None
    }

    fn show_progress(&self, purpose: Purpose, rows: usize) {
        let mut log = lock(&self.log);
        if log.last_line.get_or_insert_with(Instant::now).elapsed() >= TIME_BETWEEN_LINES {
            log.last_line = None;
            console::tell(&match purpose {
                Purpose::Suite => format!("Running rows: {} of {rows}", log.runs),
                _ => format!("Looking into the failing rows: {} so far", count(log.runs, "run")),
            });
        }
    }
}

impl Log {
    fn enter(&mut self, row: &Row, is_negative: bool, Run { end, output }: Run) -> Outcome {
        self.runs += 1;
        let tried = self.rows.entry(row.clone()).or_default();
        if matches!(end, End::Exited(status) if (status != 0) == is_negative) {
            tried.passes += 1;
            return Outcome::Passed;
        }
        if !self.ends.contains(&end) {
            self.ends.push(end);
        }
        let failure = self.ends.iter().take_while(|&&known| known != end).count();
        tried.failures.push((failure, output));
        Outcome::Failed(failure)
    }
}
