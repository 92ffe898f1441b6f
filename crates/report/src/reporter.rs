use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use deviate_events::{Event, FlowOutcome, RowPurpose, Sampling};

use crate::findings::Category;
use crate::folder::Folder;
use crate::record::{Record, SavedGene};
use crate::terminal::{Terminal, summary, transfer};
use crate::verdict::Verdict;
use crate::{Ending, Invocation, html, json, junit, wording};

const GENES_FOLDER: &str = "genes";
const TIME_BETWEEN_PAGES: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Summary {
    /// A flow failed when played as written, the search halted, or the transfer failed.
    pub app_failed: bool,
    /// The confirmed findings, without the flaky and the ignored ones.
    pub findings: usize,
    /// The HTML report.
    pub report: PathBuf,
}

/// Reports on one command. Any thread may hand it events.
pub struct Reporter(Mutex<State>);

struct State {
    record: Record,
    folder: Folder,
    terminal: Terminal,
    start: Instant,
    /// When `report.html` is next written, if somebody watches it.
    next_page: Option<Instant>,
}

impl Reporter {
    /// Writes results to standard output, and progress and diagnostics to standard error.
    pub fn new(out: &Path, invocation: Invocation) -> io::Result<Self> {
        Self::start(out, invocation, Terminal::standard())
    }

    /// Writes plain lines to the given streams in place of the standard ones.
    pub fn with_streams(
        out: &Path,
        invocation: Invocation,
        results: impl Write + Send + 'static,
        diagnostics: impl Write + Send + 'static,
    ) -> io::Result<Self> {
        Self::start(out, invocation, Terminal::plain(Box::new(results), Box::new(diagnostics)))
    }

    fn start(out: &Path, invocation: Invocation, terminal: Terminal) -> io::Result<Self> {
        let record = Record::new(out, invocation);
        let mut state = State { record, folder: Folder::open(out)?, terminal, start: Instant::now(), next_page: None };
        if state.record.is_search() {
            let mut folders = Category::ALL.into_iter().map(Category::folder).chain([GENES_FOLDER]);
            folders.try_for_each(|name| state.folder.clear(name))?;
        }
        state.pass_on_notes();
        Ok(Self(Mutex::new(state)))
    }

    /// From now on a search's `report.html` grows as the search goes.
    pub fn watched(self) -> Self {
        let mut state = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        state.next_page = state.record.is_search().then(Instant::now);
        state.write_page_if_due();
        Self(Mutex::new(state))
    }

    /// A file that can't be written now is tried again by [`finish`](Self::finish), which returns the error.
    pub fn handle(&self, event: Event) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).handle(event);
    }

    /// Writes the reports and prints the summary. One file's failure keeps neither the others nor the summary back.
    pub fn finish(self, ending: Ending) -> io::Result<Summary> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner).finish(ending)
    }
}

impl State {
    fn handle(&mut self, event: Event) {
        match event {
            Event::Phase(phase) => self.terminal.enter(phase),
            Event::Progress(progress) => {
                self.record.progress = progress;
                self.show_progress();
            }
            Event::Note(note) => self.note(note),
            Event::Warning(problem) => self.record.warnings.add(problem),
            Event::Noise(problem) => self.record.noise.add(problem),
            Event::FlowPlayed(outcome) => {
                self.announce(&outcome);
                self.record.add_played(outcome);
            }
            Event::RowsPlanned(plan) => {
                self.clear_old_findings();
                self.record.rows.plan(plan);
            }
            Event::RowPlayed(row) => {
                if row.purpose == RowPurpose::Suite && row.runs.played == 1 {
                    self.terminal.say(&summary::row(&self.record, &row));
                }
                self.record.rows.put(row);
                let (share, figures) = self.record.rows.progress();
                self.terminal.advance(share, figures.join(", "));
            }
            Event::Finding(finding) => {
                let news = format!("found: {}", summary::brief(&finding.problem));
                if self.record.findings.put(finding) {
                    self.terminal.tell(&news);
                }
                self.findings_changed();
            }
            Event::FindingMerged(number) => {
                self.record.findings.remove(number);
                self.findings_changed();
            }
            Event::Genes(genes) => {
                self.record.genes = genes.into_iter().map(|gene| SavedGene { gene, file: None }).collect();
                let saved = self.folder.clear(GENES_FOLDER).and_then(|()| self.save_genes());
                self.note_saving(saved);
            }
            Event::Surveyed(survey) => self.record.survey = Some(survey),
            Event::Halted(halt) => self.record.halt = Some(halt),
            Event::Carrying(carrying) => {
                let steps = format!("{} of {}", carrying.steps_done, wording::count(carrying.steps, "step"));
                self.terminal
                    .advance(carrying.spent, format!("{steps}, {}", wording::count(carrying.actions, "action")));
            }
            Event::Transferred(transfer) => self.record.transfer = Some(transfer),
            Event::Healed(healing) => self.record.healed.push(healing),
            Event::Sampling(Sampling { played, planned, failed }) => {
                let figures = format!("{played} of {}", wording::count(planned, "sample"));
                let failures = if failed > 0 { format!(", {failed} failed") } else { String::new() };
                self.terminal.advance(played as f64 / planned.max(1) as f64, figures + &failures);
            }
            Event::Judged(judgement) => {
                self.clear_old_findings();
                match self.record.judgements.iter_mut().find(|earlier| earlier.source == judgement.source) {
                    Some(earlier) => *earlier = judgement,
                    None => self.record.judgements.push(judgement),
                }
            }
            Event::Gathered(gathering) => self.record.gathering = Some(gathering),
        }
        self.write_page_if_due();
    }

    fn write_page_if_due(&mut self) {
        if self.next_page.is_some_and(|due| due <= Instant::now()) {
            self.record.time = self.start.elapsed();
            let page = html::render(&self.record, &Verdict::of_search_so_far(&self.record));
            // The end writes it again, and tells of any error then.
            let _ = self.write("report.html", page.map_err(io::Error::other));
            self.next_page = Some(Instant::now() + TIME_BETWEEN_PAGES);
        }
    }

    /// Before the first of a run's rows or samples. A plain run leaves an earlier command's findings alone.
    fn clear_old_findings(&mut self) {
        if self.record.rows.tables.is_empty() && self.record.judgements.is_empty() {
            let cleared = Category::ALL.into_iter().try_for_each(|it| self.folder.clear(it.folder()));
            self.note_saving(cleared);
        }
    }

    fn announce(&self, outcome: &FlowOutcome) {
        if let Some(healing) = self.record.healing(outcome) {
            self.terminal.say(&[summary::pass("healed", outcome)]);
            self.terminal.say_diff(&healing.diff);
            self.terminal.say(&[wording::healing(healing)]);
        } else if self.record.flows_are_results() {
            self.terminal.say(&summary::flow(outcome));
        } else if self.record.is_transfer() && outcome.problem.is_none() {
            self.terminal.tell(&transfer::source_played(outcome));
        }
    }

    fn finish(mut self, ending: Ending) -> io::Result<Summary> {
        self.terminal.stop_progress();
        self.record.ending = ending;
        self.record.time = self.start.elapsed();
        let flows = self.record.findings.save(&mut self.folder).and(self.save_genes());
        self.pass_on_notes();

        let verdict = Verdict::of(&self.record);
        let junit = self.write("junit.xml", junit::render(&self.record, &verdict).map_err(io::Error::other));
        let html = self.write("report.html", html::render(&self.record, &verdict).map_err(io::Error::other));
        let json = self.write("report.json", json::render(&self.record, &verdict).map_err(io::Error::other));
        self.terminal.say(&summary::closing(&self.record, &verdict, html.as_deref().ok()));

        Ok(Summary {
            app_failed: self.record.halt.is_some()
                || self.record.has_failed_flow()
                || self.record.has_failed_transfer(),
            findings: self.record.findings.confirmed().len(),
            report: flows.and(junit).and(json).and(html)?,
        })
    }

    fn write(&mut self, wanted: &str, contents: io::Result<String>) -> io::Result<PathBuf> {
        let name = self.folder.write(wanted, contents?.as_bytes())?;
        self.pass_on_notes();
        Ok(self.folder.path(&name))
    }

    fn findings_changed(&mut self) {
        let saved = self.record.findings.save(&mut self.folder);
        self.note_saving(saved);
        if self.record.is_search() {
            self.show_progress();
        }
    }

    fn save_genes(&mut self) -> io::Result<()> {
        for (rank, saved) in (1..).zip(&mut self.record.genes).filter(|(_, saved)| saved.file.is_none()) {
            let name = format!("{GENES_FOLDER}/{rank:02}-score-{}.flow", saved.gene.score);
            saved.file = Some(self.folder.write(&name, saved.gene.flow.as_bytes())?);
        }
        Ok(())
    }

    fn show_progress(&self) {
        let Record { progress, findings, .. } = &self.record;
        let mut figures = vec![wording::count(progress.runs, "run")];
        let share = self.record.finished_percentage();
        figures.extend(share.map(|share| format!("{share}% finished")));
        figures.push(wording::count(progress.screens, "screen"));
        figures.push(wording::count(findings.confirmed().len(), "finding"));
        self.terminal.advance(progress.spent, figures.join(", "));
    }

    fn note_saving(&mut self, saved: io::Result<()>) {
        if let Err(error) = saved {
            self.note(format!("Saving a flow in {} failed: {}.", self.record.out.display(), error.kind()));
        }
        self.pass_on_notes();
    }

    fn pass_on_notes(&mut self) {
        self.folder.take_notes().into_iter().for_each(|note| self.note(note));
    }

    fn note(&mut self, note: String) {
        if !self.record.notes.contains(&note) {
            self.terminal.tell(&format!("note: {note}"));
            self.record.notes.push(note);
        }
    }
}
