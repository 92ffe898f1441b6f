use deviate_events::Event;
use deviate_play::again_if_lost;
use deviate_report::Command;
use deviate_screen::DriverError;

use super::session::{Heading, Session, out_folder};
use crate::arguments::LearnArguments;
use crate::input::{self, Draft, learned};
use crate::saving;
use crate::status::{Failure, Status};

pub fn learn(arguments: &LearnArguments) -> Result<Status, Failure> {
    let mut flows = input::load(&arguments.flows, &arguments.app)?;
    let drafts = std::mem::take(&mut flows.drafts);
    drafts.iter().try_for_each(Draft::check_happy)?;
    saving::check(&arguments.output, &arguments.flows)?;
    let out = out_folder(&arguments.runner.out, &arguments.flows);
    let mut session = Session::new(flows, &arguments.app, &arguments.runner, out)?;
    session.workers = 1;
    let heading = Heading { command: Command::Learn, has_task: true, seed: None, settings: Vec::new() };
    let outcome = session.conduct(heading, |scripts, setup, workers, listener| {
        let flows: Vec<_> = drafts.iter().map(|draft| &draft.flow).zip(scripts).collect();
        let Some(app) = again_if_lost(|| deviate_transfer::learn(&flows, setup, workers.first(), listener))? else {
            return Ok(());
        };
        let file = arguments.output.display();
        learned::write(&arguments.output, &app)
            .map_err(|error| DriverError::Broken(format!("can't write {file}: {error}")))?;
        listener(Event::Note(format!("{file} now holds the app, with {} of its screens.", app.screen_count())));
        Ok(())
    })?;
    Ok(outcome.status)
}
