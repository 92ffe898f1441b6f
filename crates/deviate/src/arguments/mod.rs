//! The command line. `deviate.toml` is read as more of it, so each option is defined once.

mod app;
mod config;
mod convert;
mod cover;
mod demo;
mod derive;
mod explore;
mod inspect;
pub mod oracle;
mod pict;
mod program;
mod range;
mod record;
mod rows;
mod safety;
mod setup;
mod transfer;
mod typed;
mod values;
mod visitor;
mod workbench;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

pub use app::{AppOptions, RunnerOptions};
use clap::{Args, CommandFactory, Parser, Subcommand};
pub use config::USUAL_FILE as USUAL_CONFIG;
pub use convert::ConvertArguments;
pub use cover::{CoverArguments, Order};
pub use demo::DemoArguments;
pub use derive::DeriveArguments;
use deviate_convert::export::Format;
pub use explore::SearchOptions;
pub use inspect::InspectArguments;
pub use program::ProgramOptions;
pub use record::RecordArguments;
pub use rows::{ExecOptions, RowOptions};
pub use safety::SafetyOptions;
pub use setup::{CompletionsArguments, DoctorArguments, InitArguments};
pub use transfer::{HealOptions, LearnArguments, MatchOptions, TransferArguments};
pub use typed::TypedOptions;
pub use visitor::VisitorOptions;
pub use workbench::WorkbenchArguments;

use crate::status::{Failure, Status};

/// Turns one happy-path GUI test into the failing tests that a novice would hit.
#[derive(Debug, Parser)]
#[command(
    name = "deviate",
    version,
    args_override_self = true,
    max_term_width = 110,
    after_help = "\
Examples:
  deviate demo
  deviate init --url http://localhost:8000
  deviate workbench
  deviate run buy.flow --url http://localhost:8000
  deviate explore buy.flow --url http://localhost:8000
  deviate explore edit.flow --app mousepad
  deviate transfer buy.flow --url http://localhost:8000 --to http://localhost:9000 -o new.flow
  deviate derive use-cases.docx activity.puml -o form.pict
  deviate cover form.pict
  deviate oracle train loans.csv --output payment -o loan.oracle

Exit status: 0 nothing wrong, 1 the app or a transfer failed, 2 bad input, 3 could not run, 130 interrupted"
)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Explore a small built-in app that has planted bugs
    #[command(after_help = "\
Examples:
  deviate demo
  deviate demo --no-explore --fixed")]
    Demo(Box<DemoArguments>),
    /// Write a starter deviate.toml and flow
    #[command(after_help = "\
Examples:
  deviate init --url http://localhost:8000
  deviate init gui-tests --app mousepad")]
    Init(InitArguments),
    /// Open a page on which to edit, explore, model, transfer and judge what this folder holds
    #[command(after_help = "\
Examples:
  deviate workbench
  deviate workbench --url http://localhost:8000 --reset ./seed.sh --port 7777 --no-open")]
    Workbench(Box<WorkbenchArguments>),
    /// Play flows as they are written, or once for each row of a model or a table, or for each of an oracle's samples
    #[command(after_help = "\
Examples:
  deviate run buy.flow --url http://localhost:8000 --var book=\"Paper Atlas\"
  deviate run buy.flow --url http://localhost:8000 --model buy.pict --strength 3
  deviate run loan.flow --url http://localhost:8000 --oracle loan.oracle --samples 300
  deviate run buy.flow --url http://localhost:8000 --heal --write
  deviate run sum.flow --app galculator")]
    Run(Box<RunArguments>),
    /// Stray from flows as a novice would, and report what breaks
    #[command(
        after_help = "Example:\n  deviate explore buy.flow --url http://localhost:8000 --time 5m --reset ./seed.sh"
    )]
    Explore(Box<ExploreArguments>),
    /// List a screen's widgets as targets to paste into a flow
    #[command(after_help = "\
Examples:
  deviate inspect --app galculator
  deviate inspect sign-in.flow --url http://localhost:8000")]
    Inspect(Box<InspectArguments>),
    /// Turn a Playwright trace or a recording into a flow, or a flow into another tool's test
    #[command(after_help = "\
Examples:
  deviate convert trace.zip -o buy.flow
  deviate convert test-results -o flows
  deviate convert deviate-out/findings/01-blank-page.flow -o tests/blank-page.spec.ts")]
    Convert(Box<ConvertArguments>),
    /// Write a flow as you work in a browser, or one for each session of a Selenium suite
    #[command(after_help = "\
Examples:
  deviate record --url http://localhost:8000 -o buy.flow
  deviate record --webdriver 4444 -o flows -- pytest tests
  deviate record --webdriver 4445 --driver http://localhost:4444 -o flows")]
    Record(Box<RecordArguments>),
    /// Carry a flow to another app, or across a redesign, by what its labels mean
    #[command(after_help = "\
Examples:
  deviate transfer edit.flow --url http://localhost:8000 --to http://localhost:9000 -o new.flow --reset ./seed.sh
  deviate transfer edit.flow --learned wiki.json --to http://localhost:9000 -o new.flow
  deviate transfer edit.flow --app mousepad --to featherpad -o new.flow")]
    Transfer(Box<TransferArguments>),
    /// Play flows, and save what a transfer or a healing run needs to know of their app
    #[command(after_help = "Example:\n  deviate learn edit.flow search.flow --url http://localhost:8000 -o wiki.json")]
    Learn(Box<LearnArguments>),
    /// Draft a model from use cases and UML diagrams, or from the forms that a flow visits
    #[command(after_help = "\
Examples:
  deviate derive use-cases.docx activity.puml -o shop.pict
  deviate derive use-cases.md --use-case \"Withdraw cash\" --json
  deviate derive buy.flow --url http://localhost:8000 -o buy.pict
  deviate derive buy.flow use-cases.md --url http://localhost:8000 -o buy.pict")]
    Derive(Box<DeriveArguments>),
    /// Print a small suite that holds every pair, or triple, of a model's values
    #[command(after_help = "\
Examples:
  deviate cover form.pict --strength 3 -o suite.csv
  deviate cover form.pict --extend suite.csv -o suite.csv
  deviate cover form.pict --measure suite.csv
  deviate cover form.pict --exec ./check.sh
  deviate form.pict /o:3 /e:seeds.tsv")]
    Cover(Box<CoverArguments>),
    /// Learn what a calculator should answer from a hundred known cases, and judge all others
    #[command(
        subcommand,
        after_help = "\
Examples:
  deviate oracle train loans.csv --output payment -o loan.oracle
  deviate oracle check loan.oracle cases.csv --report plots.html
  deviate oracle learn loan.flow --url http://localhost:8000 --range amount=5000..500000 -o loan.oracle
  deviate run loan.flow --url http://localhost:9000 --oracle loan.oracle"
    )]
    Oracle(Box<oracle::OracleCommand>),
    /// Say what Deviate finds on this machine and in this folder, and how to get what is missing
    #[command(after_help = "\
Examples:
  deviate doctor
  deviate doctor --url http://localhost:8000 --browser firefox")]
    Doctor(Box<DoctorArguments>),
    /// Print a script that completes commands and options in your shell
    #[command(after_help = "\
Examples:
  deviate completions bash > ~/.local/share/bash-completion/completions/deviate
  deviate completions zsh > ~/.zfunc/_deviate
  deviate completions fish > ~/.config/fish/completions/deviate.fish")]
    Completions(CompletionsArguments),
}

#[derive(Debug, Args)]
pub struct RunArguments {
    /// The flows, Playwright traces or recordings to play
    #[arg(value_name = "FLOW", required = true)]
    pub flows: Vec<PathBuf>,
    /// Put a picture of every step in the report
    #[arg(long)]
    pub screenshots: bool,
    #[command(flatten)]
    pub rows: RowOptions,
    #[command(flatten)]
    pub sampling: oracle::SamplingOptions,
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
    #[command(flatten)]
    pub healing: HealOptions,
}

#[derive(Debug, Args)]
pub struct ExploreArguments {
    /// The happy paths to stray from: flows, Playwright traces or recordings. With none, the novice wanders from --url
    #[arg(value_name = "FLOW")]
    pub flows: Vec<PathBuf>,
    /// Write each finding as another tool's test too (repeatable, or with commas)
    #[arg(long, value_name = "FORMAT", value_parser = values::one_of(Format::NAMES), ignore_case = true, value_delimiter = ',')]
    pub export: Vec<Format>,
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
    #[command(flatten)]
    pub search: SearchOptions,
}

pub fn program() -> String {
    env::args_os().next().unwrap_or_else(|| "deviate".into()).to_string_lossy().into_owned()
}

pub fn definition() -> clap::Command {
    CommandLine::command()
}

/// `refuse` also gets a request for help.
pub fn read(words: Vec<OsString>, refuse: fn(clap::Error) -> Failure) -> Result<Command, Failure> {
    let definition = definition();
    let mut words = pict::translate(words, &definition)?;
    let typed = definition.clone().try_get_matches_from(&words).map_err(refuse)?;
    let (mut names, mut typed, mut innermost) = (Vec::new(), &typed, &definition);
    while let Some((name, inner)) = typed.subcommand() {
        names.push(name);
        (typed, innermost) = (inner, innermost.find_subcommand(name).unwrap_or(innermost));
    }
    // Straight after the command's name, so that the typed `--var` of the same name comes later and wins.
    let place = names.len() + 1;
    words.splice(place..place, config::arguments(&definition, &names.join("-"), typed)?.into_iter().map(Into::into));
    let mut command = CommandLine::try_parse_from(words).map_err(refuse)?.command;
    match &mut command {
        Command::Workbench(arguments) => arguments.typed = TypedOptions::of(innermost, typed),
        Command::Doctor(arguments) => arguments.typed = TypedOptions::of(innermost, typed),
        _ => {}
    }
    Ok(command)
}

/// A command line of Deviate's own making, with what `deviate.toml` adds to it.
fn read_own(words: impl IntoIterator<Item = OsString>) -> Result<Command, Failure> {
    let refuse = |error: clap::Error| {
        let text = error.to_string();
        Failure { status: Status::BadInput, text: text.split("\n\n").next().unwrap_or_default().to_owned() }
    };
    read([program().into()].into_iter().chain(words).collect(), refuse)
}
