//! A model from the forms that a flow visits, tied to the documents' if there are any.

use std::path::Path;

use deviate_derive::form::{Form, Tied};
use deviate_derive::review::Review;
use deviate_derive::{Draft, Source};
use deviate_meaning::Method;
use deviate_play::Secrets;
use deviate_report::Command;
use deviate_screen::DriverError;
use deviate_survey::{Halt, Survey, Task};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::new_flow::NewFlow;
use super::{Derived, FormPart, reading, telling};
use crate::arguments::{DeriveArguments, MatchOptions};
use crate::commands::consent::get_consent;
use crate::commands::matcher::Matching;
use crate::commands::session::Session;
use crate::output::Output;
use crate::status::{Failure, Status};
use crate::{console, input};

const LOOKED_FOR: &str = "Deviate looks for lists, radio buttons, checkboxes and fields with limits, on the forms that \
    the flow fills in or sends. It leaves alone signing in, the site's search, and steps that have a variable";

pub fn derive(
    arguments: &DeriveArguments,
    path: &Path,
    sources: &[Source],
    documents: Draft,
    review: Option<&Review>,
    output: &Output,
) -> Result<Status, Failure> {
    let mut flows = input::load(&[path.to_owned()], &arguments.app)?;
    console::hide(&flows.secrets);
    let given = flows.drafts.swap_remove(0);
    given.check_happy()?;
    let new_flow = NewFlow::for_flow(path, arguments)?;
    get_consent(&mut flows, &arguments.safety, ("trying each value", "derived"))?;
    reading::warn_of_barren(sources, &documents, arguments.use_case.as_deref());
    reading::tell_of_use_cases(&documents, arguments.use_case.as_deref());

    let more_origins = [&arguments.safety.allow_origin[..], &flows.opened_origins()].concat();
    let mut session = Session::new(flows, &arguments.app, &arguments.runner, arguments.runner.out.clone())?;
    let mut workers = session.team(Command::Run).map_err(Failure::could_not_run)?;
    // Only now, so that the visitor's password and headers go no further than in a run.
    session.setup.more_origins = more_origins;
    let matching = (!documents.parameters.is_empty()).then(|| load_matcher(arguments)).transpose()?;

    let style = ProgressStyle::with_template("{spinner} Trying the fields' values: {pos} runs");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
    let bar = bar.with_finish(ProgressFinish::AndClear);
    let task = Task {
        flow: &given.flow,
        text: &given.source.text,
        script: &session.scripts[0],
        setup: &session.setup,
        most_options: arguments.form.max_options,
        avoid: &arguments.safety.avoid,
        permit: &arguments.safety.permit,
        progress: &|| bar.inc(1),
    };
    let halted = |halt| failure_of(halt, &session, path);
    let mut survey = Survey::make(&task, &mut workers).map_err(halted)?;
    let (form, tied) = loop {
        let mut form = survey.form();
        let tied = matching.as_ref().map(|matching| tie(&mut form, &documents, matching)).unwrap_or_default();
        if !survey.take_up(&form, &mut workers).map_err(|error| halted(error.into()))? {
            break (form, tied);
        }
    };
    bar.finish_and_clear();
    drop(workers);

    let mut draft = Draft { use_cases: documents.use_cases, ..form.to_draft() };
    if let Some(review) = review {
        draft = review.without_rejected(draft, &tied.ties);
    }
    let has_model = draft.kept().next().is_some();
    if has_model {
        new_flow.write(&survey.rewrite(&form, new_flow.has_moved))?;
    }
    let warnings = telling::warnings(&given.source.name, survey.remarks(&form), &tied);
    warnings.iter().for_each(|warning| console::tell(&format!("warning: {warning}")));
    let part = FormPart { tied, warnings, new_flow: has_model.then(|| new_flow.path.clone()) };
    let derived = Derived { draft, form: Some(part), secrets: Secrets::clone(&session.setup.secrets), reviewed: None };
    derived.print(arguments, output)?;
    if !has_model {
        return Err(Failure::bad_input(format!("{} visits no field that can be varied", path.display()), LOOKED_FOR));
    }
    telling::tell_next_step(arguments, &session, &derived.draft, (path, &new_flow.path), bar.position());
    Ok(Status::NothingWrong)
}

fn load_matcher(arguments: &DeriveArguments) -> Result<Matching, Failure> {
    let embedding_model = arguments.form.embedding_model.clone();
    let matching = Matching::load(&MatchOptions { learned: Vec::new(), matching: Method::Combined, embedding_model })?;
    matching.note.iter().for_each(|note| console::tell(note));
    Ok(matching)
}

fn tie(form: &mut Form, documents: &Draft, matching: &Matching) -> Tied {
    form.tie(documents, &|text, others| {
        let scores = matching.matcher.likeness(text, others).into_iter();
        scores.map(|score| if score.is_opposite { 0.0 } else { score.value.max(f64::MIN_POSITIVE) }).collect()
    })
}

fn failure_of(halt: Halt, session: &Session, flow: &Path) -> Failure {
    let (line, message, has_passed) = match halt {
        // Ctrl-C may reach the app or the reset command first, and then shows up as their failure.
        _ if session.setup.interrupt.is_raised() => return interrupted(),
        Halt::Trouble(DriverError::Interrupted) => return interrupted(),
        Halt::Trouble(error) => return Failure::could_not_run(error),
        Halt::Fails { line, message, has_passed } => (line, message, has_passed),
    };
    let fix = match has_passed {
        true => {
            "it passed once, and must pass every time: restore the app's data with --reset, or use ${unique}".to_owned()
        }
        false => {
            format!("it must pass before values can be tried. For a report, run: {}", session.run_command(flow, &[]))
        }
    };
    let failure = Failure::bad_input(format!("the flow fails at {}:{line}: {message}", flow.display()), fix);
    Failure { status: Status::AppFailed, ..failure }
}

fn interrupted() -> Failure {
    Failure { status: Status::Interrupted, text: "interrupted before there was a model".to_owned() }
}
