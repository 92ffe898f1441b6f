use deviate_report::Command;

use super::session::{Heading, Session, out_folder};
use crate::arguments::RunArguments;
use crate::input;
use crate::status::{Failure, Status};

pub fn run(arguments: &RunArguments) -> Result<Status, Failure> {
    let flows = input::load(&arguments.flows, &arguments.app)?;
    let out = out_folder(&arguments.runner.out, &arguments.flows);
    let mut session = Session::new(flows, &arguments.app, &arguments.runner, out);
    session.workers = session.workers.min(session.scripts.len());
    let heading = Heading { command: Command::Run, has_task: true, seed: None, settings: Vec::new() };
    let outcome = session.conduct(heading, |scripts, setup, workers, listener| {
        deviate_play::run(scripts, setup, workers, arguments.screenshots, listener)
    })?;
    Ok(outcome.status)
}
