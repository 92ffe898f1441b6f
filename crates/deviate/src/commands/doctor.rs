//! `deviate doctor`: tries each thing that Deviate needs, in the way that the commands use it.

use std::path::Path;

use deviate_desktop::{Means, available_means, check_needs};
use deviate_embedding::{Model, ModelError, Request, USUAL_MODEL};
use deviate_play::{Company, Player};
use deviate_record::webdriver::Drivers;
use deviate_report::Command;
use deviate_screen::{DriverError, Freshness};
use deviate_web::find_browser;

use super::inspect::start_page;
use super::record::drivers;
use super::session::Session;
use crate::arguments::{AppOptions, DoctorArguments, ProgramOptions, RunnerOptions, USUAL_CONFIG};
use crate::input::Program;
use crate::interrupt::interrupt;
use crate::status::{Failure, Status};
use crate::{console, input};

/// What was found, or what is wrong and how to mend it.
type Finding = Result<String, Failure>;

pub fn doctor(arguments: &DoctorArguments) -> Result<Status, Failure> {
    let configured = arguments.typed.read_for_explore();
    let (app, runner) = configured.as_ref().map_or((&arguments.app, &arguments.runner), |it| (&it.app, &it.runner));
    let (app, is_program) = (&AppOptions { resets: Vec::new(), ..app.clone() }, app.program.command.is_some());
    let options = configured.as_ref().map(|_| options(app)).map_err(Failure::clone);

    let mut status = Status::NothingWrong;
    let mut tell = |subject: &str, is_needed: bool, finding: Finding| {
        let (verdict, text) = match finding {
            Ok(text) => ("ok", text),
            Err(failure) if is_needed => {
                status = if status == Status::NothingWrong { failure.status } else { status };
                ("PROBLEM", failure.text)
            }
            Err(failure) => ("optional", failure.text),
        };
        let text = text.strip_prefix("error: ").unwrap_or(&text).replace('\n', &format!("\n{:28}", ""));
        console::say(&format!("{verdict:10}{subject:18}{text}"));
    };
    tell("Options", true, options);
    let platform = [browser(app, runner), desktop()];
    let can_reach_app = platform[usize::from(is_program)].is_ok();
    let [browser, desktop] = platform;
    tell("Browser", !is_program, browser);
    if can_reach_app {
        tell("App", is_program || !app.urls.is_empty(), start_app(app, runner));
    }
    tell("Desktop programs", is_program, desktop);
    tell("Confinement", false, confinement());
    tell("Embedding model", false, embedding_model());
    tell("WebDriver", false, webdriver());

    if interrupt().is_raised() {
        return Ok(Status::Interrupted);
    }
    console::say(if status == Status::NothingWrong { "\nDeviate is ready." } else { "\nMend each PROBLEM first." });
    Ok(status)
}

fn options(app: &AppOptions) -> String {
    match app.config.as_deref().or(Some(Path::new(USUAL_CONFIG)).filter(|path| path.exists())) {
        Some(path) => format!("{} has no mistake", path.display()),
        None => format!("there is no {USUAL_CONFIG} here, and none is needed. `deviate init` writes one"),
    }
}

fn browser(app: &AppOptions, runner: &RunnerOptions) -> Finding {
    // The browser only starts, and opens nothing.
    let app = AppOptions { urls: vec!["localhost".into()], timeout: app.timeout, ..AppOptions::default() };
    let (started, _) =
        console::capture(|| drive(&app, runner, |session| session.team(Command::Run)?.first().reset(Freshness::New)));
    started?;
    Ok(match runner.remote() {
        Some(_) => "the grid gives one".to_owned(),
        None => format!("{} starts", find_browser(runner.browser(), runner.headed).unwrap_or_default().display()),
    })
}

fn start_app(app: &AppOptions, runner: &RunnerOptions) -> Finding {
    let (address, problem) = drive(app, runner, |session| {
        let (setup, mut workers) = (&session.setup, session.team(Command::Run)?);
        let script = start_page(setup);
        let mut player = Player::start(workers.first(), setup, &script, Freshness::New, Company::Alone)?;
        // The app's own faults are for `run` to report.
        player.tolerates_failures = true;
        Ok((setup.secrets.scrub(setup.url.as_str()), player.perform()?.outcome.problem))
    })?;
    match problem {
        Some(problem) => Err(Failure::could_not_run(format!("{address} does not open: {}", problem.headline()))),
        None => Ok(format!("{address} opens")),
    }
}

fn drive<T>(
    app: &AppOptions,
    runner: &RunnerOptions,
    work: impl FnOnce(&Session) -> Result<T, DriverError>,
) -> Result<T, Failure> {
    let mut session = Session::new(input::load(&[], app)?, app, runner, runner.out.clone())?;
    session.workers = 1;
    work(&session).map_err(|error| Failure::could_not_run(error).scrubbed(&session.setup.secrets))
}

fn desktop() -> Finding {
    check_needs().map_err(Failure::could_not_run)?;
    Ok("Xvfb, D-Bus and AT-SPI are there, for --app".to_owned())
}

fn confinement() -> Finding {
    let means = match available_means(ProgramOptions::ANY_MEANS).map_err(Failure::could_not_run)? {
        Some(Means::Bubblewrap) => "bubblewrap",
        Some(Means::Landlock) => "Landlock",
        None => return Err(Failure::bad_input(Program::NO_CONFINEMENT, "to explore a program, install bubblewrap")),
    };
    Ok(format!("{means} keeps an explored program from your files"))
}

fn embedding_model() -> Finding {
    match Model::obtain(&Request { is_offline: true, ..Request::default() }, &|_| {}) {
        Ok(model) => Ok(format!("{} loads, for transfers and healing", model.name())),
        Err(ModelError::Unusable { message, fix }) => Err(Failure::bad_input(message, fix)),
        Err(_) => Err(Failure::bad_input(
            format!("{USUAL_MODEL} is not downloaded yet"),
            "the first transfer downloads it. With no network, give --embedding-model a folder, or `none`",
        )),
    }
}

fn webdriver() -> Finding {
    let names = match drivers::find(None, 0)? {
        Drivers::Installed(found) => Vec::from_iter(found.iter().map(|(brand, _)| brand.program)).join(" and "),
        Drivers::Running(address) => address,
    };
    Ok(format!("{names}, for `record --webdriver`"))
}
