use std::path::Path;
use std::{fs, slice};

use deviate_events::{Event, Listener, Transfer};
use deviate_flow::{Flow, Step};
use deviate_meaning::Relation;
use deviate_play::again_if_lost;
use deviate_report::Command;
use deviate_screen::DriverError;
use deviate_transfer::{App, Settings, Task, is_unfinished};

use super::consent::get_consent;
use super::matcher::Matching;
use super::session::{Heading, Session, out_folder};
use crate::arguments::{AppOptions, TransferArguments};
use crate::input::{self, Draft, Drafts, Source, address, learned};
use crate::saving;
use crate::status::{Failure, Status};

pub fn transfer(arguments: &TransferArguments) -> Result<Status, Failure> {
    let (paths, output) = (slice::from_ref(&arguments.flow), &arguments.output);
    let target = target_of(arguments)?;
    let mut flows = Drafts::read(paths, &target)?.of_another_app().finish(&target, None)?;
    let draft = flows.drafts.swap_remove(0);
    draft.check_happy()?;
    refuse_unchecked(&draft)?;
    saving::check(output, paths.iter().chain(&arguments.matching.learned))?;
    let earlier = if arguments.afresh { None } else { read_unfinished(output, &target, &mut flows)? };

    let mut apps = learned::read(&arguments.matching.learned)?;
    let out = out_folder(&arguments.runner.out, paths);
    let source = AppOptions { resets: Vec::from_iter(arguments.source_reset.clone()), ..arguments.app.clone() };
    let is_learned = apps.iter().any(|app| app.course_of(&draft.flow).is_some());
    if !is_learned && source.urls.is_empty() && source.program.command.is_none() && !apps.is_empty() {
        let message = format!("no --learned file has {} as it is now", draft.source.name);
        return Err(Failure::bad_input(message, "learn it again with `deviate learn`, or give its own app's --url"));
    }
    let source_flows = (!is_learned).then(|| input::load(paths, &source)).transpose()?;
    let source = source_flows.map(|flows| Session::new(flows, &source, &arguments.runner, out.clone())).transpose()?;
    // The flow's own addresses are the source's, where nothing is searched.
    let scripts = std::mem::take(&mut flows.scripts);
    get_consent(&mut flows, &arguments.safety, ("a transfer's search", "transferred"))?;
    flows.scripts = scripts;

    let mut session = Session::new(flows, &target, &arguments.runner, out)?;
    // A missing browser is told before a model is downloaded for nothing.
    session.team(Command::Transfer).map_err(Failure::could_not_run)?;
    let matching = Matching::load(&arguments.matching)?;
    session.keep_workers_apart();
    session.setup.more_origins.clone_from(&arguments.safety.allow_origin);
    let settings = Settings {
        time: arguments.time,
        relation: if arguments.redesign { Relation::Redesign } else { Relation::OtherApp },
        unguided: arguments.unguided,
        avoid: arguments.safety.avoid.clone(),
        permit: arguments.safety.permit.clone(),
    };
    let heading = Heading {
        command: Command::Transfer,
        has_task: true,
        seed: arguments.unguided,
        settings: describe(arguments, &matching),
    };
    let outcome = session.conduct(heading, |scripts, setup, workers, listener| {
        matching.note.iter().for_each(|note| listener(Event::Note(note.clone())));
        if let Some(source) = &source {
            apps.splice(0..0, learn_source(source, &draft.flow, listener)?);
        }
        let Some(course) = apps.iter().find_map(|app| app.course_of(&draft.flow)) else { return Ok(()) };
        if earlier.is_some() {
            listener(Event::Note(format!("Going on from the steps in {}. --afresh starts over.", output.display())));
        }
        let task = Task {
            source: &scripts[0].source,
            flow: &draft.flow,
            folders: (&draft.folder, output.parent().unwrap_or(Path::new(""))),
            variables: &target.variables,
            apps: &apps,
            earlier: earlier.as_ref(),
            setup,
            matcher: &matching.matcher,
            settings: &settings,
        };
        let transfer = deviate_transfer::transfer(&task, &course, workers, listener)?;
        let saved = save(&transfer, output, earlier.as_ref(), listener);
        let file = saved.is_ok().then(|| output.display().to_string());
        listener(Event::Transferred(Transfer { file, ..transfer }));
        saved.map_err(|error| DriverError::Broken(format!("can't write {}: {error}", output.display())))
    })?;
    Ok(outcome.status)
}

/// Between two programs `--to` is a command, as `--app` is, unless it is plainly an address.
fn target_of(arguments: &TransferArguments) -> Result<AppOptions, Failure> {
    let mut target = arguments.app.clone();
    target.variables.extend_from_slice(&arguments.target_variables);
    let is_command =
        |to: &str| arguments.app.program.command.is_some() && !to.starts_with("http://") && !to.starts_with("https://");
    (target.urls, target.program.command) = match (&arguments.to[..], &arguments.to_app) {
        ([], None) => {
            return Err(Failure::bad_input("nothing says where the target is", "add --to URL, or --to-app COMMAND"));
        }
        ([_, ..], Some(_)) => {
            return Err(Failure::bad_input("--to and --to-app both name the target", "give one of them"));
        }
        ([], Some(command)) => (Vec::new(), Some(command.clone())),
        ([command], None) if is_command(command) => (Vec::new(), Some(command.clone())),
        (urls, None) => (urls.to_vec(), None),
    };
    let checked = target.urls.iter().try_for_each(|to| address::check(to));
    checked.map(|()| target).map_err(|fix| Failure::bad_input("--to is not a usable address", fix))
}

fn learn_source(source: &Session, flow: &Flow, listener: Listener) -> Result<Option<App>, DriverError> {
    let (mut workers, flows) = (source.team(Command::Learn)?, [(flow, &source.scripts[0])]);
    let learned = again_if_lost(|| deviate_transfer::learn(&flows, &source.setup, workers.first(), listener));
    learned.map_err(|error| match error {
        DriverError::Unreachable(reason) => DriverError::Unreachable(source.setup.secrets.scrub(&reason)),
        other => other,
    })
}

/// The file may hold steps that someone wrote by hand, so those that the new flow lacks are kept in a copy.
fn save(transfer: &Transfer, output: &Path, earlier: Option<&Flow>, listener: Listener) -> std::io::Result<()> {
    let old = fs::read_to_string(output).ok().filter(|_| output.is_file());
    let steps_of = |text: &str| -> Vec<Step> {
        Flow::parse(text).map(|flow| flow.steps().map(|(_, step)| step.clone()).collect()).unwrap_or_default()
    };
    let new = steps_of(&transfer.flow);
    let is_kept = |old: &String| {
        let steps = steps_of(old);
        (earlier.is_some() || steps == new) && steps.iter().all(|step| new.contains(step))
    };
    if let Some(old) = old.filter(|old| !is_kept(old) && *old != transfer.flow && !old.trim().is_empty()) {
        let copy = saving::keep_copy(output, old.as_bytes())?;
        listener(Event::Note(format!("What {} held is now in {}.", output.display(), copy.display())));
    }
    saving::replace_text(output, &transfer.flow)
}

/// The user's own lines may need secrets that the source's flow does not.
fn read_unfinished(output: &Path, target: &AppOptions, flows: &mut input::Flows) -> Result<Option<Flow>, Failure> {
    let Some(source) = output.is_file().then(|| Source::read(output).ok()).flatten() else { return Ok(None) };
    if !is_unfinished(&source.text) {
        return Ok(None);
    }
    let flow = Flow::parse(&source.text).map_err(|mistakes| source.refuse(mistakes).scrubbed(&flows.secrets))?;
    if flow.steps().all(|(_, step)| !step.is_action()) {
        return Ok(None);
    }
    let own = input::load(&[output.to_owned()], target)?.secrets;
    for name in flow.steps().flat_map(|(_, step)| step.variables()) {
        if let Some(value) = own.value(&name).filter(|_| flows.secrets.value(&name).is_none()) {
            flows.secrets.insert(&name, value);
        }
    }
    Ok(Some(flow))
}

fn refuse_unchecked(draft: &Draft) -> Result<(), Failure> {
    match draft.flow.steps().any(|(_, step)| matches!(step, Step::Expect { .. })) {
        true => Ok(()),
        false => Err(Failure::bad_input(
            format!("{} expects nothing, so nothing could show that it was carried over", draft.source.name),
            "end it with a step such as: expect text \"Saved\"",
        )),
    }
}

fn describe(arguments: &TransferArguments, matching: &Matching) -> Vec<(&'static str, String)> {
    let mut settings = vec![
        ("time", humantime::format_duration(arguments.time).to_string()),
        ("matching", arguments.matching.method_name()),
        ("embedding-model", matching.model.clone()),
    ];
    let learned: Vec<String> = arguments.matching.learned.iter().map(|path| path.display().to_string()).collect();
    let lists = [("learned", &learned), ("avoid", &arguments.safety.avoid), ("permit", &arguments.safety.permit)];
    settings.extend(lists.into_iter().filter(|(_, list)| !list.is_empty()).map(|(name, list)| (name, list.join(", "))));
    settings.extend(arguments.redesign.then(|| ("redesign", "true".to_owned())));
    settings
}
