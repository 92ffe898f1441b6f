//! What every command that drives an app does around its own work: browsers, the report, and the exit status.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, io, thread};

use deviate_events::Listener;
use deviate_play::{Gate, Pace, Script, Setup, Workers};
use deviate_report::{Command, Ending, Invocation, Reporter};
use deviate_screen::{Driver, DriverError, Interrupt};
use deviate_web::{Access, Options, find_browser};

use crate::arguments::{self, AppOptions, RunnerOptions};
use crate::console;
use crate::input::Flows;
use crate::status::{Failure, Status};

const MOST_WORKERS_BY_DEFAULT: usize = 4;
const SHORTEST_HANG: Duration = Duration::from_secs(10);

pub struct Session<'options> {
    pub scripts: Vec<Script>,
    pub setup: Setup,
    pub workers: usize,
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
    pub fn new(flows: Flows, app: &'options AppOptions, runner: &'options RunnerOptions, out: PathBuf) -> Self {
        let usual = Setup::new(flows.url);
        let setup = Setup {
            secrets: flows.secrets,
            timeout: app.timeout.unwrap_or(usual.timeout),
            pace: app.rate.map(|rate| Pace::every(Duration::from_secs_f64(rate.recip()))).unwrap_or_default(),
            gate: Gate::new(app.reset.clone()),
            interrupt: interrupt(),
            ..usual
        };
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        // Workers that share one set of data would see each other's changes.
        let usual_workers = if app.reset.is_some() { 1 } else { cores.min(MOST_WORKERS_BY_DEFAULT) };
        let workers = runner.workers.unwrap_or(usual_workers);
        Self { scripts: flows.scripts, setup, workers, access: flows.access, app, runner, out }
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
        let browser = self.browser(command)?;
        Ok(Workers::new(self.workers, || deviate_web::driver(browser.clone())))
    }

    /// What to type to run a flow on the same app, in the same way.
    pub fn run_command(&self, flow: &Path, more: &[String]) -> String {
        let heading = Heading { command: Command::Run, has_task: true, seed: None, settings: Vec::new() };
        let mut invocation = self.invocation(heading);
        invocation.replay_arguments.extend_from_slice(more);
        invocation.replay_command(flow)
    }

    /// A browser besides the workers', for another app than the one that is reported on.
    pub fn driver(&self, command: Command) -> Result<Box<dyn Driver>, DriverError> {
        self.browser(command).map(deviate_web::driver)
    }

    fn browser(&self, command: Command) -> Result<Options, DriverError> {
        Ok(Options {
            executable: find_browser(self.browser_setting(), self.runner.headed)?,
            headed: self.runner.headed,
            websocket: env::var_os("DEVIATE_WEBSOCKET").is_some_and(|value| value == "1"),
            hang_limit: SHORTEST_HANG.max(self.setup.timeout * 2),
            interrupt: self.setup.interrupt.clone(),
            access: Access { origins: self.setup.origins(), ..self.access.clone() },
            device: self.app.visitor.device(),
            measures_coverage: command == Command::Explore,
        })
    }

    /// CI systems set a variable to nothing where they mean to leave it out.
    fn browser_setting(&self) -> Option<&str> {
        self.runner.browser.as_deref().filter(|setting| !setting.is_empty())
    }

    fn invocation(&self, heading: Heading) -> Invocation {
        let scrub = |text: &str| self.setup.secrets.scrub(text);
        let time = |time| humantime::format_duration(time).to_string();
        let mut settings = heading.settings;
        settings.extend([("workers", self.workers.to_string()), ("timeout", time(self.setup.timeout))]);
        settings.extend(self.app.rate.map(|rate| ("rate", rate.to_string())));
        settings.extend(self.app.reset.clone().map(|command| ("reset", command)));

        let visitor = self.app.visitor.given();
        let is_shown = |(name, _): &&(&str, _)| !["auth", "header", "cookie"].contains(name);
        settings.extend(
            visitor.iter().filter(is_shown).map(|(name, value)| (*name, value.clone().unwrap_or("true".into()))),
        );

        let options = [
            ("--url", Some(self.setup.url.to_string())),
            ("--reset", self.app.reset.clone()),
            ("--out", Some(self.out.display().to_string()).filter(|out| out != RunnerOptions::USUAL_OUT)),
            ("--browser", self.browser_setting().map(str::to_owned)),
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

/// Replaying a finding must not overwrite the report that it came from.
pub fn out_folder(out: &Path, flows: &[PathBuf]) -> PathBuf {
    let flows: Vec<PathBuf> = flows.iter().filter_map(|flow| flow.canonicalize().ok()).collect();
    let mut out = out.to_owned();
    while out.canonicalize().is_ok_and(|folder| folder.is_dir() && flows.iter().any(|flow| flow.starts_with(&folder))) {
        out.push("replay");
    }
    out
}

/// Raised by Ctrl-C or SIGTERM. The process then ends by returning, because only that closes the browsers.
pub fn interrupt() -> Interrupt {
    static INTERRUPT: OnceLock<Interrupt> = OnceLock::new();
    let install = || {
        let interrupt = Interrupt::default();
        let raised = interrupt.clone();
        if let Err(error) = ctrlc::set_handler(move || raised.raise()) {
            console::tell(&format!("warning: Ctrl-C will end Deviate without a report: {error}"));
        }
        interrupt
    };
    INTERRUPT.get_or_init(install).clone()
}
