//! `deviate inspect`: a screen's widgets, as targets to paste into a flow.

use deviate_flow::{Step, Template};
use deviate_play::{Company, Player, Script, Secrets, Setup, again_if_lost};
use deviate_report::Command;
use deviate_screen::{Freshness, Need, Role, Screen, Widget, shorten, squeeze};
use url::Position;

use super::session::Session;
use crate::arguments::InspectArguments;
use crate::status::{Failure, Status};
use crate::{console, input, saving};

const WIDEST_COLUMN: usize = 48;
const MOST_CHOICES: usize = 8;

pub fn inspect(arguments: &InspectArguments) -> Result<Status, Failure> {
    let flows = input::load(arguments.flow.as_slice(), &arguments.app)?;
    console::hide(&flows.secrets);
    arguments.screenshot.iter().try_for_each(|file| saving::check_for("--screenshot", file, &arguments.flow))?;
    let mut session = Session::new(flows, &arguments.app, &arguments.runner, arguments.runner.out.clone())?;
    session.workers = 1;
    let (setup, mut workers) = (&session.setup, session.team(Command::Run).map_err(Failure::could_not_run)?);
    let start_page = start_page(setup);
    let script = session.scripts.first().unwrap_or(&start_page);
    let inspection = again_if_lost(|| {
        let mut player = Player::start(workers.first(), setup, script, Freshness::New, Company::Alone)?;
        // The app's faults are for `run` to report.
        player.tolerates_failures = true;
        let outcome = player.perform()?.outcome;
        player.noise.iter().for_each(|problem| console::tell(&format!("warning: {}", problem.headline())));
        let picture = arguments.screenshot.as_ref().and_then(|_| player.picture_now());
        Ok((listing(player.screen(), &setup.secrets, arguments.all, &|text| player.template(text)), outcome, picture))
    });
    if setup.interrupt.is_raised() {
        return Ok(Status::Interrupted);
    }
    let (listing, outcome, picture) = inspection.map_err(Failure::could_not_run)?;
    console::say(&listing);
    if let Some(file) = &arguments.screenshot {
        let jpeg = picture.ok_or_else(|| Failure::could_not_run("there is no screen to take a picture of"))?.jpeg;
        saving::replace(file, |out| out.write_all(&jpeg))
            .map_err(|error| saving::unwritable_for("--screenshot", file, &error))?;
    }
    let Some(problem) = outcome.problem else { return Ok(Status::NothingWrong) };
    let place = format!("{}:{}", outcome.source, outcome.line.unwrap_or(1));
    console::tell(&format!(
        "error: {place}: {}\nThe targets are those of the screen at that step.",
        problem.headline()
    ));
    Ok(Status::AppFailed)
}

pub fn start_page(setup: &Setup) -> Script {
    Script {
        source: "the start".to_owned(),
        steps: vec![(1, Step::Open(setup.secrets.template(&setup.url[Position::BeforePath..])))],
        ..Script::default()
    }
}

/// Each line is a comment, or a target with a comment on its state.
fn listing(screen: &Screen, secrets: &Secrets, lists_all: bool, spell: &dyn Fn(&str) -> Template) -> String {
    let is_listed = |index: usize, widget: &Widget| match widget.role {
        Role::TEXT => lists_all && !screen.ancestors(index).any(|outer| screen.widgets[outer].interactive),
        _ if !lists_all && widget.inert => false,
        Role::HEADING | Role::ALERT | Role::WINDOW => true,
        role => widget.interactive || widget.value.is_some() || role.is_dialog() || role.name() == "status",
    };
    let mut rows: Vec<(String, String)> = Vec::new();
    for index in (0..screen.widgets.len()).filter(|index| is_listed(*index, &screen.widgets[*index])) {
        let Some(target) = secrets.describe(screen, index, Need::Sight) else { continue };
        let row = (target.map(|text| spell(text)).to_string(), remarks(screen, index, spell).join(", "));
        rows.extend(Some(row).filter(|row| !rows.contains(row)));
    }
    let width = rows.iter().map(|(target, _)| target.chars().count()).filter(|it| *it <= WIDEST_COLUMN).max();
    let line = |(target, remarks): &(String, String)| match remarks.as_str() {
        "" => target.clone(),
        _ => format!("{target:width$}  # {remarks}", width = width.unwrap_or(0)),
    };
    let heading = format!("# {}", spell(&screen.url).to_text());
    [heading].into_iter().chain(rows.iter().map(line)).collect::<Vec<_>>().join("\n")
}

fn remarks(screen: &Screen, index: usize, spell: &dyn Fn(&str) -> Template) -> Vec<String> {
    let widget = &screen.widgets[index];
    let quote = |text: &str| format!("\"{}\"", shorten(&squeeze(&spell(text).to_text()), 60));
    let value = match widget.role.name() {
        "alert" | "status" => Some(screen.text_of(index)),
        "button" => None,
        _ => widget.value.clone().filter(|_| !widget.is_password()),
    };
    let choices = widget.options.iter().filter(|options| !options.is_empty()).map(|options| {
        let first: Vec<String> = options.iter().take(MOST_CHOICES).map(|option| quote(option)).collect();
        format!("offers {}{}", first.join(" "), if options.len() > MOST_CHOICES { " …" } else { "" })
    });
    let states = [
        (widget.checked == Some(true), "checked"),
        (widget.disabled, "disabled"),
        (widget.read_only, "read-only"),
        (widget.inert, "behind a dialog"),
    ];
    let states = states.into_iter().filter(|(holds, _)| *holds).map(|(_, state)| state.to_owned());
    value
        .filter(|value| !value.is_empty())
        .map(|value| format!("is {}", quote(&value)))
        .into_iter()
        .chain(choices)
        .chain(states)
        .collect()
}
