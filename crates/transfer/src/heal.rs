//! Finishes a run whose step has lost its widget. Checks stay as they are written, so a real bug stays red.

use std::time::Instant;

use deviate_events::{Check, Event, Fate, FlowOutcome, Listener, Origin, StepRecord};
use deviate_flow::{Line, Step};
use deviate_meaning::Relation;
use deviate_play::{Performance, Player, Script};
use deviate_screen::{Driver, DriverError, Freshness, Screen};

use crate::deed::Deed;
use crate::search::Search;
use crate::source::Course;
use crate::task::{Context, Task};
use crate::walk::Walk;

pub struct Healed {
    pub outcome: FlowOutcome,
    /// The new lines in place of each line that changes, by its number. There are none unless the flow was healed.
    pub changes: Vec<(usize, Vec<Line>)>,
}

/// Plays the flow once, as it is written for as long as that works.
pub fn heal(task: &Task, driver: &mut dyn Driver, pictures: bool, listener: Listener) -> Result<Healed, DriverError> {
    let (start, script) = (Instant::now(), task.script_of(task.flow));
    let mut player =
        Player::start(driver, task.setup, &script, Freshness::New, task.setup.gate.company_for_verdicts())?;
    player.takes_pictures = pictures;
    let performance = player.perform()?;
    player.report_warnings(listener);
    let is_healable = has_lost_its_widget(&mut player, &script, &performance.outcome);
    let healed = if is_healable { recover(task, player, &performance, listener)? } else { None };
    Ok(match healed {
        Some(healed) => {
            Healed { outcome: FlowOutcome { seconds: start.elapsed().as_secs_f64(), ..healed.outcome }, ..healed }
        }
        None => Healed { outcome: performance.outcome, changes: Vec::new() },
    })
}

/// A widget that is there, but disabled or covered, is the app's fault and not the flow's.
fn has_lost_its_widget(player: &mut Player, script: &Script, outcome: &FlowOutcome) -> bool {
    let failed = script.steps.iter().find(|(line, _)| Some(*line) == outcome.line).map(|(_, step)| step);
    let names_a_widget = failed.filter(|step| !matches!(step, Step::Expect { .. })).and_then(Step::target);
    outcome.problem.as_ref().is_some_and(|problem| problem.check == Check::Step)
        && script.steps.iter().all(|(_, step)| *step != Step::ExpectRefusal)
        && names_a_widget.is_some_and(|(target, need)| matches!(player.locate(target, need), Ok(None)))
}

fn recover(
    task: &Task,
    mut player: Player,
    performance: &Performance,
    listener: Listener,
) -> Result<Option<Healed>, DriverError> {
    let learned = task.apps.iter().find_map(|app| app.course_of(task.flow));
    let relation = if learned.is_some() { Relation::Redesign } else { Relation::OtherApp };
    let context = Context::for_healing(task, &learned.unwrap_or_else(|| Course::unlearned(task.flow)), relation);
    let failed_line = performance.outcome.line.unwrap_or_default();
    player.takes_pictures = false;
    let mut walk = Walk::new(&context, player);
    walk.trail = trail_of(&context, performance, failed_line);
    let given = walk.trail.iter().map(|(deed, _)| deed.clone()).collect();
    let Some(outcome) = Search::new(&context, given, &|_| {}).run(&mut walk)? else { return Ok(None) };
    let lessons = &context.guide.lessons;
    let note = |why: String| listener(Event::Note(format!("{}:{failed_line} was not healed: {why}.", task.source)));
    if let Some(halt) = outcome.halt {
        let place = halt.lesson.map(|index| format!("the search stopped at line {}, since ", lessons[index].line));
        note(format!("{}{}", place.unwrap_or_default(), halt.reason));
        return Ok(None);
    }
    let mut deeds = outcome.deeds;
    if task.setup.restores_data() {
        let shorter = crate::result::prune(&context, &mut walk, deeds.clone())?;
        deeds = if walk.replay(&shorter)?.is_ok() { shorter } else { deeds };
        if let Err(setback) = walk.restore(&deeds)? {
            note(format!("the change fails on a fresh replay ({})", setback.message()));
            return Ok(None);
        }
    }
    let changes = changes(&context, &deeds);
    let last_change = changes.iter().map(|(line, _)| *line).max().unwrap_or_default();
    let is_proof =
        |(line, step): (usize, &Step)| line >= last_change && matches!(step, Step::Expect { negated: false, .. });
    let is_sure = |deed: &Deed| deed.confidence.is_some_and(|confidence| confidence >= 0.7) || deed.step.is_preface();
    let only_renames = deeds.iter().all(is_sure) && changes.iter().all(|(_, lines)| !lines.is_empty());
    if !only_renames && !task.flow.steps().any(is_proof) {
        note("no `expect` after it would show that the change is right".to_owned());
        return Ok(None);
    }
    let record = |deed: &Deed| StepRecord {
        text: walk.speller().bound(&deed.step).to_string(),
        origin: Origin::Flow,
        note: deed
            .lessons
            .iter()
            .all(|&it| lessons[it].step != deed.step && !deed.step.is_preface())
            .then(|| "Healed".to_owned()),
        picture: None,
    };
    let steps = deeds.iter().map(record).collect();
    Ok(Some(Healed {
        outcome: FlowOutcome { steps, problem: None, line: None, picture: None, ..performance.outcome.clone() },
        changes,
    }))
}

/// The steps that passed, each with the screen before it.
fn trail_of(context: &Context, performance: &Performance, failed_line: usize) -> Vec<(Deed, Screen)> {
    let script = context.task.script_of(context.task.flow);
    let played = script.played_steps().zip(&performance.steps);
    let mut trail = Vec::new();
    for ((line, _), (screen, _)) in played {
        let index = context.guide.lessons.iter().position(|lesson| lesson.line == *line);
        let next_action = context.task.flow.steps().find(|(later, step)| later > line && step.is_action());
        let Some(step) = context.task.flow.lines[line - 1].step.clone() else { continue };
        if !step.is_preface() || next_action.is_some_and(|(action, _)| action != failed_line) {
            let deed =
                Deed { lessons: index.into_iter().collect(), confidence: Some(1.0), ..Deed::new(step, Fate::Given) };
            trail.push((deed, screen.clone()));
        }
    }
    trail
}

fn changes(context: &Context, deeds: &[Deed]) -> Vec<(usize, Vec<Line>)> {
    let (flow, lessons) = (context.task.flow, &context.guide.lessons);
    let is_movable = |step: &Step| step.is_action() || matches!(step, Step::Expect { .. } | Step::Read(..));
    let first_line = |index: usize| lessons[index].line - lessons[index].prefaces.len().min(lessons[index].line - 1);
    let mut lines: Vec<Vec<Line>> = flow.lines.iter().map(|line| vec![line.clone()]).collect();
    flow.steps().filter(|(_, step)| is_movable(step)).for_each(|(line, _)| lines[line - 1].clear());
    let (mut reached, mut waiting) = (0, Vec::new());
    for deed in deeds.iter().filter(|deed| is_movable(&deed.step)) {
        let Some(&index) = deed.lessons.first() else {
            waiting.push(Line::new(Some(deed.step.clone()), None));
            continue;
        };
        let own = &flow.lines[lessons[index].line - 1];
        // A step that now comes out of order goes where the flow has got to.
        let is_in_order = deeds
            .iter()
            .skip_while(|it| !std::ptr::eq(*it, deed))
            .flat_map(|it| &it.lessons)
            .all(|&later| later >= index || !lessons[later].step.is_action());
        let place = if is_in_order { lessons[index].line.max(reached) } else { reached };
        let before =
            if place == lessons[index].line && reached < first_line(index) { first_line(index) } else { place };
        let kept = if before == place { Vec::new() } else { std::mem::take(&mut lines[before - 1]) };
        lines[before.max(1) - 1].extend(waiting.drain(..).chain(kept));
        lines[place.max(1) - 1].push(Line::new(Some(deed.step.clone()), own.comment()));
        reached = place;
    }
    lines[reached.max(1) - 1].append(&mut waiting);
    let numbered = (1..).zip(lines).zip(&flow.lines);
    numbered.filter(|((_, new), old)| new.as_slice() != std::slice::from_ref(*old)).map(|(change, _)| change).collect()
}
