//! From a path that the search found to a flow that is proven, and an account of it.

mod account;
mod confirm;
mod prune;
mod text;

use deviate_events::{Listener, Transfer};
use deviate_screen::{Driver, DriverError};
pub(crate) use prune::prune;
pub(crate) use text::resume;
pub use text::{Choice, is_unfinished};

use crate::deed::Deed;
use crate::search::{Halt, Outcome};
use crate::task::Context;

/// Replays the flow as `deviate run` would. Whatever fails there is cut off, and the transfer is then no success.
pub(crate) fn conclude(
    context: &Context,
    driver: &mut dyn Driver,
    outcome: Outcome,
    unpruned: Vec<Deed>,
    listener: Listener,
) -> Result<Transfer, DriverError> {
    let Outcome { mut deeds, mut halt } = outcome;
    let mut replay = confirm::replay(context, driver, &deeds)?;
    if replay.failure.is_some() && unpruned.len() > deeds.len() {
        deeds = unpruned;
        replay = confirm::replay(context, driver, &deeds)?;
    }
    if let Some((position, message)) = &replay.failure {
        let hint = if context.task.setup.restores_data() {
            ""
        } else {
            ". If the search left data behind, --reset restores the app"
        };
        let failed = deeds.split_off(*position);
        let candidate = |deed: &Deed| deviate_events::Candidate {
            step: deed.step.to_string(),
            confidence: deed.confidence.unwrap_or_default(),
        };
        halt = Some(Halt {
            lesson: failed.iter().find_map(|deed| deed.lessons.first().copied()).or(halt.and_then(|it| it.lesson)),
            reason: format!("the target fails on a fresh replay: {message}{hint}"),
            candidates: failed.first().map(candidate).into_iter().collect(),
        });
    }
    replay.noise.iter().for_each(|problem| listener(deviate_events::Event::Noise(problem.clone())));
    let steps = account::pairings(context, &deeds, halt.as_ref(), &replay);
    let flow = text::flow(context, &steps, &replay.allowances(), halt.is_some());
    Ok(Transfer {
        source: context.task.source.to_owned(),
        from: context.guide.source_url.clone(),
        file: None,
        flow,
        failure: halt.map(|halt| halt.reason),
        steps: steps.into_iter().map(|(pairing, _)| pairing).collect(),
        actions: 0,
        restarts: 0,
    })
}
