//! What every command that drives an app does around its own work: drivers, the report, and the exit status.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

use deviate_events::Listener;
use deviate_play::{Pace, Script, Setup, Workers, is_loopback};
use deviate_report::{Command, Ending, Invocation, Reporter};
use deviate_screen::DriverError;
use deviate_web::Access;
use url::Url;

use super::browsers::Browsers;
use super::programs::Programs;
use crate::arguments::{self, AppOptions, RunnerOptions};
use crate::input::{Copies, Flows, Program, address};
use crate::interrupt::interrupt;
use crate::status::{Failure, Status};
use crate::{console, supervision};

const MOST_WORKERS_BY_DEFAULT: usize = 4;

pub struct Session<'options> {
    pub scripts: Vec<Script>,
    pub setup: Setup,
    pub workers: usize,
    copies: Copies,
    program: Option<Program>,
    grid: Option<Url>,
    access: Access,
    app: &'options AppOptions,
    runner: &'options RunnerOptions,
    out: PathBuf,
}

/// What the reports say about the command.
pub struct Heading {
    pub command: Command,
    pub has_task: bool,
    pub seed: Option<u64>,
    pub settings: Vec<(&'static str, String)>,
}

pub struct Outcome {
    pub status: Status,
    pub findings: usize,
}

impl<'options> Session<'options> {
    pub fn new(
        flows: Flows,
        app: &'options AppOptions,
        runner: &'options RunnerOptions,
        out: PathBuf,
    ) -> Result<Self, Failure> {
        let Flows { scripts, mut secrets, mut copies, program, access, .. } = flows;
        let grid = runner
            .remote()
            .filter(|_| program.is_none())
            .map(|address| address::resolve_grid(address, &mut secrets))
            .transpose();
        let grid = grid.map_err(|fix| Failure::bad_input("--remote is not a usable address", fix))?;
        if grid.as_ref().is_some_and(|grid| !is_loopback(grid)) && is_loopback(&copies.urls[0]) {
            console::tell("warning: to a grid's browser, a loopback --url is the node itself, and not this machine");
        }
        let workers = runner.workers.unwrap_or_else(|| usual_workers(&copies, grid.is_some()));
        if copies.are_numbered && workers > copies.urls.len() {
            let message = format!("--url is not a usable address for worker {}", copies.urls.len() + 1);
            return Err(Failure::bad_input(message, "leave room for its number: a port goes up to 65535"));
        }
        copies.urls.truncate(workers);
        copies.resets.truncate(workers);
        let usual = Setup::new(copies.urls[0].clone());
        let setup = Setup {
            more_copies: copies.urls[1..].to_vec(),
            secrets,
            timeout: app.timeout.unwrap_or(usual.timeout),
            pace: app.rate.map(|rate| Pace::every(Duration::from_secs_f64(rate.recip()))).unwrap_or_default(),
            gate: copies.gate(),
            forgets: program.as_ref().is_some_and(Program::forgets),
            interrupt: interrupt(),
            fence: supervision::folder(),
            ..usual
        };
        Ok(Self { scripts, setup, workers, copies, program, grid, access, app, runner, out })
    }

    /// For work that takes a whole copy's data for its own. Without a reset, that never holds, so a grid's workers share.
    pub fn keep_workers_apart(&mut self) {
        if self.grid.is_none() || self.setup.gate.resets() || self.runner.workers.is_none() {
            self.workers = self.workers.min(self.copies.apart());
        }
    }

    pub fn conduct(
        &self,
        heading: Heading,
        work: impl FnOnce(&[Script], &Setup, &mut Workers, Listener) -> Result<(), DriverError>,
    ) -> Result<Outcome, Failure> {
        let secrets = &self.setup.secrets;
        let mut workers =
            self.team(heading.command).map_err(|error| Failure::could_not_run(error).scrubbed(secrets))?;
        let reporter = Reporter::new(&self.out, self.invocation(heading)).map_err(|error| self.unwritable(&error))?;

        let reporter = if supervision::folder().is_some() { reporter.watched() } else { reporter };
        let result = work(&self.scripts, &self.setup, &mut workers, &|event| reporter.handle(event));
        drop(workers);

        // Ctrl-C may reach the app or the reset command first, and then shows up as their failure.
        let is_interrupted = self.setup.interrupt.is_raised();
        let trouble = result.err().filter(|_| !is_interrupted).map(|error| secrets.scrub(&error.to_string()));
        let ending = match &trouble {
            _ if is_interrupted => Ending::Interrupted,
            Some(reason) => Ending::CouldNotRun(reason.clone()),
            None => Ending::Completed,
        };
        let summary = reporter.finish(ending);
        if let Some(reason) = &trouble {
            console::tell(&format!("error: {reason}"));
        }
        let summary = summary.map_err(|error| self.unwritable(&error))?;
        let status = match trouble {
            _ if is_interrupted => Status::Interrupted,
            Some(_) if summary.findings == 0 => Status::CouldNotRun,
            _ if summary.app_failed || summary.findings > 0 => Status::AppFailed,
            _ => Status::NothingWrong,
        };
        Ok(Outcome { status, findings: summary.findings })
    }

    pub fn team(&self, command: Command) -> Result<Workers, DriverError> {
        if let Some(program) = &self.program {
            let (viewport, headed) = (self.app.visitor.viewport, self.runner.headed);
            return Programs { setup: &self.setup, program, viewport, headed }.team(self.workers);
        }
        let browsers = Browsers {
            setup: &self.setup,
            runner: self.runner,
            grid: self.grid.as_ref(),
            access: &self.access,
            device: self.app.visitor.device(),
            measures_coverage: command == Command::Explore,
        };
        browsers.team(self.workers)
    }

    /// What to type to run a flow on the same app, in the same way.
    pub fn run_command(&self, flow: &Path, more: &[String]) -> String {
        let heading = Heading { command: Command::Run, has_task: true, seed: None, settings: Vec::new() };
        let mut invocation = self.invocation(heading);
        invocation.replay_arguments.extend_from_slice(more);
        invocation.replay_command(flow)
    }

    fn invocation(&self, heading: Heading) -> Invocation {
        let scrub = |text: &str| self.setup.secrets.scrub(text);
        let time = |time| humantime::format_duration(time).to_string();
        let mut settings = heading.settings;
        settings.extend([("workers", self.workers.to_string()), ("timeout", time(self.setup.timeout))]);
        settings.extend(self.app.rate.map(|rate| ("rate", rate.to_string())));
        settings.extend(self.copies.resets.first().map(|command| ("reset", command.clone())));
        let is_web = self.program.is_none();
        let browser = self.runner.browser().filter(|_| is_web).map(str::to_owned);
        settings.extend((is_web && self.copies.urls.len() > 1).then(|| ("copies", self.copies.urls.len().to_string())));
        settings.extend(browser.clone().map(|browser| ("browser", browser)));
        settings.extend(self.grid.as_ref().map(|grid| ("remote", grid.to_string())));

        let of_program = if is_web { Vec::new() } else { self.app.program.given() };
        let visitor = [of_program, self.app.visitor.given()].concat();
        let is_shown = |(name, _): &&(&str, _)| !["auth", "header", "cookie"].contains(name);
        settings.extend(
            visitor.iter().filter(is_shown).map(|(name, value)| (*name, value.clone().unwrap_or("true".into()))),
        );

        let options = [
            ("--url", is_web.then(|| self.setup.url.to_string())),
            ("--reset", self.copies.resets.first().cloned()),
            ("--out", Some(self.out.display().to_string()).filter(|out| out != RunnerOptions::USUAL_OUT)),
            ("--browser", browser),
            ("--remote", self.grid.as_ref().map(Url::to_string)),
            ("--timeout", self.app.timeout.map(time)),
            ("--rate", self.app.rate.map(|rate| rate.to_string())),
            ("--config", self.app.config.as_ref().map(|path| path.display().to_string())),
        ];
        let variables = self.app.variables.iter().map(|(name, value)| ("--var", Some(format!("{name}={value}"))));
        let given = options.into_iter().chain(variables).filter_map(|(option, value)| Some((option, value?)));
        let given = given.flat_map(|(option, value)| [option.to_owned(), value]);
        let of_visitor = visitor.into_iter().flat_map(|(name, value)| [format!("--{name}")].into_iter().chain(value));
        Invocation {
            has_task: heading.has_task,
            program: scrub(&arguments::program()),
            command: heading.command,
            url: scrub(self.setup.url.as_str()),
            flows: self.scripts.iter().map(|script| script.source.clone()).collect(),
            seed: heading.seed,
            settings: settings.into_iter().map(|(name, value)| (name.to_owned(), scrub(&value))).collect(),
            replay_arguments: given.chain(of_visitor).map(|word| scrub(&word)).collect(),
        }
    }

    fn unwritable(&self, error: &io::Error) -> Failure {
        Failure::unwritable(&self.out, error).scrubbed(&self.setup.secrets)
    }
}

fn usual_workers(copies: &Copies, is_on_grid: bool) -> usize {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let usual = if is_on_grid { MOST_WORKERS_BY_DEFAULT } else { cores.min(MOST_WORKERS_BY_DEFAULT) };
    match () {
        // Workers that share one set of data would see each other's changes.
        () if copies.resets.len() == 1 => 1,
        () if copies.urls.len() > 1 && !copies.are_numbered => copies.urls.len(),
        () => usual,
    }
}

/// Replaying a finding must not overwrite the report that it came from.
pub fn out_folder(out: &Path, flows: &[PathBuf]) -> PathBuf {
    let flows: Vec<PathBuf> = flows.iter().filter_map(|flow| flow.canonicalize().ok()).collect();
    let mut out = out.to_owned();
    while out.canonicalize().is_ok_and(|folder| folder.is_dir() && flows.iter().any(|flow| flow.starts_with(&folder))) {
        out.push("replay");
    }
    out
}
