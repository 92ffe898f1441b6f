use deviate_explore::Mode;
use deviate_report::Command;

use super::consent::get_consent;
use super::convert::export_findings;
use super::session::{Heading, Outcome, Session, out_folder};
use crate::arguments::{ExploreArguments, SearchOptions};
use crate::input::{self, CorpusFolder, Draft};
use crate::status::{Failure, Status};

pub fn explore(arguments: &ExploreArguments) -> Result<Status, Failure> {
    let options = &arguments.search;
    if arguments.flows.is_empty() && options.mode.is_some_and(|mode| mode != Mode::Standalone) {
        return Err(Failure::bad_input(
            "this --mode needs a flow to stray from",
            "name a flow, or use --mode standalone",
        ));
    }
    let mut flows = input::load(&arguments.flows, &arguments.app)?;
    flows.drafts.iter().try_for_each(Draft::check_happy)?;
    if flows.program.is_some() && !arguments.export.is_empty() {
        return Err(Failure::bad_input(
            "--export writes tests for browsers, and --app names a program",
            "leave it out",
        ));
    }
    get_consent(&mut flows, &options.safety, ("exploring", "explored"))?;
    let out = out_folder(&arguments.runner.out, &arguments.flows);
    let (url, secrets) = (flows.copies.urls[0].clone(), flows.secrets.clone());
    let outcome = search(Session::new(flows, &arguments.app, &arguments.runner, out.clone())?, options)?;
    if !arguments.export.is_empty() {
        export_findings(&arguments.export, &out, &url, arguments.app.visitor.device(), &secrets)?;
    }
    Ok(outcome.status)
}

pub(super) fn search(mut session: Session, options: &SearchOptions) -> Result<Outcome, Failure> {
    session.setup.more_origins.clone_from(&options.safety.allow_origin);
    let mut settings = options.settings(!session.scripts.is_empty());
    for path in &options.words {
        settings.words.extend(input::words::read(path)?);
    }
    let (folder, corpus) = options.corpus.as_deref().map(CorpusFolder::open).transpose()?.unzip();
    let mut corpus = corpus.unwrap_or_default();
    let heading = Heading {
        command: Command::Explore,
        has_task: settings.mode != Mode::Standalone,
        seed: Some(settings.seed),
        settings: options.describe(&settings),
    };
    let outcome = session.conduct(heading, |scripts, setup, workers, listener| {
        deviate_explore::explore(scripts, setup, &settings, &mut corpus, workers, listener)
    });
    folder.map_or(Ok(()), |folder| folder.save(&corpus)).and(outcome)
}
