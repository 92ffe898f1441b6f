use deviate_report::Command;

use super::feeds::feeds;
use super::healing::Healer;
use super::oracle::sampled;
use super::session::{Heading, Session, out_folder};
use crate::arguments::{RowOptions, RunArguments};
use crate::console;
use crate::input::Drafts;
use crate::input::rows::RowSource;
use crate::status::{Failure, Status};

pub fn run(arguments: &RunArguments) -> Result<Status, Failure> {
    let options = &arguments.rows;
    let drafts = Drafts::read(&arguments.flows, &arguments.app)?;
    let oracle = sampled::load(arguments)?;
    let source = RowSource::load(options, &drafts.variables(), &drafts.secrets)?;
    let mut flows = match &oracle {
        Some(oracle) => drafts.finish_for_inputs(&arguments.app, oracle.inputs())?,
        None => drafts.finish(&arguments.app, source.as_ref())?,
    };
    let trial = oracle.as_ref().map(|oracle| sampled::trial(oracle, &mut flows, arguments)).transpose()?.flatten();
    let calculators = trial.iter().flat_map(|trial| &trial.calculators).map(|(calculator, _)| &calculator.form);
    let feeds = source.map(|source| feeds(std::mem::take(&mut flows.forms), &source, options));
    let feeds = feeds.transpose()?.unwrap_or_default();
    warn_of_idle_options(options);
    let filled: Vec<&str> = feeds.iter().map(|feed| &feed.form).chain(calculators).map(|it| &*it.source).collect();
    let healer = Healer::prepare(&mut flows, arguments, !filled.is_empty())?;

    let out = out_folder(&arguments.runner.out, &arguments.flows);
    let mut session = Session::new(flows, &arguments.app, &arguments.runner, out)?;
    let mut heading = Heading { command: Command::Run, has_task: true, seed: None, settings: Vec::new() };
    if healer.is_some() {
        session.setup.more_origins.clone_from(&arguments.healing.safety.allow_origin);
    }
    if let Some(trial) = &trial {
        heading.seed = Some(trial.seed);
        heading.settings = vec![("oracle", trial.file.clone()), ("samples", trial.samples.to_string())];
    } else if feeds.is_empty() {
        session.workers = session.workers.min(session.scripts.len());
    } else {
        heading.seed = options.model.as_ref().map(|_| options.seed.unwrap_or(0));
        heading.settings = describe(options);
    }
    let outcome = session.conduct(heading, |scripts, setup, workers, listener| {
        let mut plain = scripts.to_vec();
        plain.retain(|script| !filled.contains(&script.source.as_str()));
        match &healer {
            Some(healer) => healer.run(&plain, setup, workers, listener)?,
            None => deviate_play::run(&plain, setup, workers, arguments.screenshots, listener)?,
        }
        trial.iter().try_for_each(|trial| deviate_sampling::judge(trial, setup, workers, listener))?;
        deviate_rows::run(&feeds, setup, workers, listener)
    })?;
    Ok(outcome.status)
}

/// Not an error, since `deviate.toml` may hold them for the commands that do name a model.
fn warn_of_idle_options(options: &RowOptions) {
    let idle = [
        ("--strength", "--model, and no --data", options.strength, options.model.is_none() || options.data.is_some()),
        ("--max-probes", "--model", options.max_probes, options.model.is_none()),
        ("--max-rows", "--model or --data", options.max_rows, options.model.is_none() && options.data.is_none()),
    ];
    for (option, need, ..) in idle.into_iter().filter(|(_, _, value, is_idle)| value.is_some() && *is_idle) {
        console::tell(&format!("warning: {option} does nothing here: it needs {need}"));
    }
}

fn describe(options: &RowOptions) -> Vec<(&'static str, String)> {
    let files = [("model", &options.model), ("data", &options.data)];
    let files = files.into_iter().filter_map(|(name, path)| Some((name, path.as_ref()?.display().to_string())));
    let numbers = [("strength", options.strength), ("max-rows", options.max_rows), ("max-probes", options.max_probes)];
    files.chain(numbers.into_iter().filter_map(|(name, number)| Some((name, number?.to_string())))).collect()
}
