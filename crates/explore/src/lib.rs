//! The search for the failures that a novice would hit, after Kasik and George (CHI 1996).
//!
//! `baseline` learns the happy path. `search` has the `pool` hand genes to an `outing` each, which strays and is pulled
//! back. `triage` then confirms and shrinks what failed.

mod atlas;
mod baseline;
mod best_genes;
mod cause;
mod census;
mod corpus;
mod cuts;
mod dead_end;
mod discovery;
mod experience;
mod files;
mod finding;
mod gene;
mod harvest;
mod identity;
mod inquiry;
mod known;
mod ledger;
mod making;
mod meaning;
mod moves;
mod noticing;
mod offers;
mod outing;
mod path;
mod persona;
mod pool;
mod pullback;
mod replay;
mod reward;
mod search;
mod settings;
mod shrink;
mod shrink_text;
mod sign_in;
mod steering;
mod steps;
mod stray;
mod terrain;
mod trace;
mod triage;
mod unsent;
mod values;

use std::sync::Mutex;
use std::time::Instant;

pub use corpus::Corpus;
use deviate_events::{Event, Halt, Listener, Phase};
use deviate_flow::{Step, Template};
use deviate_play::{Script, Setup, Workers};
use deviate_screen::DriverError;
pub use finding::has_strayed;
pub use persona::Persona;
pub use settings::{Crossover, Mode, Reward, Search, Settings, Word};
use url::Position;

use crate::search::Searcher;
use crate::terrain::Terrain;
use crate::triage::Triage;

/// Strays from each of `scripts`, and reports what it finds to `listener`. With no script it wanders from the start page.
///
/// `corpus` seeds the search, and gains its best genes and its findings.
/// A flow that doesn't pass undisturbed is reported as [`Event::Halted`], and is no error.
pub fn explore(
    scripts: &[Script],
    setup: &Setup,
    settings: &Settings,
    corpus: &mut Corpus,
    workers: &mut Workers,
    listener: Listener,
) -> Result<(), DriverError> {
    let mut settings = settings.clone();
    let mut scripts = scripts.to_vec();
    if scripts.is_empty() || settings.mode == Mode::Standalone {
        if !scripts.is_empty() {
            listener(Event::Note(
                "Standalone mode plays no flow: only the flows' `allow`, `always` and `never` lines count.".to_owned(),
            ));
        }
        settings.mode = Mode::Standalone;
        scripts = vec![start_page(setup, &scripts)];
    }

    listener(Event::Phase(Phase::Checking));
    let mut terrains = Vec::new();
    for script in &scripts {
        let Some(path) = baseline::learn(workers.first(), script, setup, listener)? else {
            let reason = format!(
                "{} must pass, twice in a row, before the search can stray from it. If it changes the app's data, --reset restores that.",
                script.source
            );
            listener(Event::Halted(Halt { reason, last_strays: Vec::new() }));
            return Ok(());
        };
        terrains.push(Terrain::new(path, setup, &settings));
    }

    listener(Event::Phase(Phase::Searching));
    let start = Instant::now();
    let ledger = Searcher::new(&terrains, &settings, std::mem::take(corpus), listener).run(workers);
    *corpus = ledger.corpus;
    if let Some(stop) = ledger.stop {
        return stop;
    }
    listener(Event::Phase(Phase::Shrinking));
    let time_per_action = start.elapsed().div_f64(ledger.progress.actions.max(1) as f64);
    let (budget, corpus) = (settings.shrink_time, Mutex::new(corpus));
    Triage { terrains: &terrains, listener, budget, time_per_action, corpus }.run(
        ledger.kinds,
        ledger.findings,
        workers,
    )
}

/// Standalone mode's whole flow. Of the flows that were given, only the lines that hold throughout still count.
fn start_page(setup: &Setup, given: &[Script]) -> Script {
    let address: Template = setup.secrets.template(&setup.url[Position::BeforePath..]);
    let allowed = given.iter().flat_map(|script| script.allowed.clone()).collect();
    let opening_rules = |script: &Script| -> Vec<(usize, Step)> {
        let opening = script.steps.iter().take_while(|(_, step)| !step.is_action());
        opening.filter(|(_, step)| matches!(step, Step::Rule { .. })).cloned().collect()
    };
    let steps = given.iter().flat_map(opening_rules).chain([(1, Step::Open(address))]).collect();
    Script { source: "the start page".to_owned(), steps, allowed, ..Script::default() }
}
