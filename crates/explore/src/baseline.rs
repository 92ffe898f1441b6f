//! Plays the flow undisturbed: to learn it, to learn the app's noise, and to make sure that it still works.

use std::time::Duration;

use deviate_events::{Event, FlowOutcome, Listener, Problem};
use deviate_flow::Template;
use deviate_play::{Company, Player, Script, Setup};
use deviate_screen::{Driver, DriverError, Freshness};

use crate::path::HappyPath;

/// There is no path if a step of the flow failed.
pub(crate) fn learn(
    driver: &mut dyn Driver,
    script: &Script,
    setup: &Setup,
    listener: Listener,
) -> Result<Option<HappyPath>, DriverError> {
    let mut script = script.clone();
    let mut performances = Vec::new();
    let mut last_screen = deviate_screen::Screen::default();
    for freshness in [Freshness::New, Freshness::Cleared] {
        let mut player = Player::start(driver, setup, &script, freshness, Company::Alone)?;
        player.tolerates_failures = true;
        let performance = player.perform()?;
        player.warnings.drain(..).for_each(|warning| listener(Event::Warning(warning)));
        listener(Event::FlowPlayed(performance.outcome.clone()));
        last_screen = player.screen().clone();
        let noise = std::mem::take(&mut player.noise);
        drop(player);
        for problem in noise {
            if !script.allowed.iter().any(|allowed| problem.message.contains(&allowed.to_text())) {
                script.allowed.push(allowance(&problem));
                listener(Event::Noise(problem));
            }
        }
        if performance.outcome.problem.is_some() {
            return Ok(None);
        }
        performances.push(performance);
    }
    Ok(performances
        .pop()
        .zip(performances.pop())
        .map(|(second, first)| HappyPath::new(script, first, second, &last_screen)))
}

/// The part of a message that the next run will show too. Ids and times change, so it ends at the first of them.
fn allowance(problem: &Problem) -> Template {
    const SHORTEST: usize = 16;
    let message = &problem.message;
    let status_length = if message.starts_with("HTTP ") { "HTTP 500".len() } else { 0 };
    let is_changing = |word: &&str| word.contains(|character: char| character.is_ascii_digit());
    let mut stretches = vec![message[..status_length].to_owned()];
    for word in message[status_length..].split_inclusive(|character: char| !character.is_alphanumeric()) {
        match stretches.last_mut() {
            Some(stretch) if !is_changing(&word) => stretch.push_str(word),
            _ => stretches.push(String::new()),
        }
    }
    let longest = stretches.into_iter().max_by_key(String::len).filter(|stretch| stretch.len() >= SHORTEST);
    Template::literal(longest.as_deref().unwrap_or(message))
}

/// Returns how the flow failed, if it no longer works. One bad try may be bad luck or another worker's doing.
pub(crate) fn recheck(
    driver: &mut dyn Driver,
    path: &HappyPath,
    setup: &Setup,
) -> Result<Option<FlowOutcome>, DriverError> {
    const PAUSES: [Duration; 3] = [Duration::ZERO, Duration::from_millis(200), Duration::from_secs(3)];
    let mut verdict = Ok(None);
    for pause in PAUSES {
        setup.interrupt.sleep(pause.min(setup.timeout));
        let company = if pause.is_zero() { Company::Shared } else { Company::Alone };
        verdict = match Player::start(driver, setup, &path.script, Freshness::Cleared, company)
            .and_then(|mut player| player.perform())
        {
            Ok(performance) if performance.outcome.problem.is_none() => return Ok(None),
            Err(DriverError::Interrupted) => return Err(DriverError::Interrupted),
            other => other.map(|performance| Some(performance.outcome)),
        };
    }
    verdict
}

#[cfg(test)]
mod tests {
    use deviate_events::{Check, Problem};

    #[test]
    fn an_allowance_leaves_out_what_changes() {
        let allowed = |message| super::allowance(&Problem::new(Check::ServerError, message, "")).to_text();
        assert_eq!(allowed("HTTP 500 on GET /api/avatars/a81f"), "HTTP 500 on GET /api/avatars/");
        assert_eq!(allowed("uncaught TypeError: chart is null"), "uncaught TypeError: chart is null");
    }
}
