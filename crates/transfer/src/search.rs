//! The best-first search over pairs of a screen and the progress through the flow.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use deviate_events::{Candidate, Carrying, Event, Listener};
use deviate_screen::{DriverError, Role, Screen};

use crate::checks;
use crate::deed::{Deed, press};
use crate::frontier::{Distance, Frontier, Node};
use crate::moves::{self, Move, Purpose, View};
use crate::progress::Progress;
use crate::task::Context;
use crate::walk::{Setback, Walk};

const MOST_DETOURS: usize = 5;
/// A form that comes back with complaints has not been sent, though something may yet come of it.
const COST_OF_REFUSAL: f64 = 2.0;

/// Where a path gets no further, and why.
#[derive(Clone, Debug, Default)]
pub(crate) struct Halt {
    pub lesson: Option<usize>,
    pub reason: String,
    pub candidates: Vec<Candidate>,
}

pub(crate) struct Outcome {
    pub deeds: Vec<Deed>,
    /// There is none if the goal was reached.
    pub halt: Option<Halt>,
}

pub(crate) struct Search<'a> {
    context: &'a Context<'a>,
    listener: Listener<'a>,
    frontier: Frontier,
    seen: HashSet<(u64, Progress)>,
    /// A menu that is on every page leads to the same places from each.
    followed: HashSet<(String, Progress)>,
    start: Instant,
}

impl<'a> Search<'a> {
    pub fn new(context: &'a Context, listener: Listener<'a>) -> Self {
        let (frontier, seen, followed) = Default::default();
        Self { context, listener, frontier, seen, followed, start: Instant::now() }
    }

    /// `given` is how the flow must start. The walk may have got there already.
    pub fn run(mut self, walk: &mut Walk, given: Vec<Deed>) -> Result<Outcome, DriverError> {
        let guide = &self.context.guide;
        for (position, deed) in given.iter().enumerate().skip(walk.trail.len()) {
            if let Err(setback) = walk.try_deed(deed)? {
                let reason = format!("{} fails: {}", deed.step, setback.message());
                let halt = Halt { lesson: deed.lessons.first().copied(), reason, candidates: Vec::new() };
                return Ok(Outcome { deeds: given[..position].to_vec(), halt: Some(halt) });
            }
        }
        if let Some(halt) = checks::vacuous(self.context, &given) {
            return Ok(Outcome { deeds: given, halt: Some(halt) });
        }
        self.arrive(walk, moves::progress_after(self.context, walk), 0.0, 0);
        while self.start.elapsed() < self.context.task.settings.time {
            let may_restart = !self.context.is_healing || self.context.task.setup.gate.resets();
            let distance = |path: &[Deed]| match () {
                () if walk.is_at(path) => Some(Distance::InView),
                () if walk.is_near(path) => Some(Distance::Near),
                () => may_restart.then_some(Distance::Far),
            };
            let Some((node, next)) = self.frontier.take(distance) else { break };
            if let Purpose::Detour(Some(link)) = &next.purpose
                && !self.followed.insert((link.clone(), next.progress.clone()))
            {
                continue;
            }
            if walk.restore(&self.frontier.nodes[node].path)?.is_err() {
                self.frontier.abandon(node);
            } else if let Some(deeds) = self.make(walk, node, next)? {
                return Ok(Outcome { deeds, halt: None });
            }
            (self.listener)(Event::Carrying(Carrying {
                steps_done: self.frontier.best().map_or(0, |best| best.progress.cursor),
                steps: guide.lessons.len(),
                actions: walk.actions(),
                spent: self.start.elapsed().div_duration_f64(self.context.task.settings.time).min(1.0),
            }));
        }
        let (path, halt) =
            self.frontier.handover().map(|best| (best.path.clone(), best.halt.clone())).unwrap_or_default();
        let deeds = match walk.restore(&path)? {
            Ok(()) => checks::place_so_far(self.context, walk, halt.lesson),
            Err(_) => path,
        };
        Ok(Outcome { deeds, halt: Some(halt) })
    }

    /// Returns the whole new flow, if the move reaches the goal.
    fn make(&mut self, walk: &mut Walk, node: usize, next: Move) -> Result<Option<Vec<Deed>>, DriverError> {
        if next.purpose == Purpose::Finish {
            let verdict = checks::finish(self.context, walk, &next.progress)?;
            return Ok(verdict.map_err(|halt| self.frontier.nodes[node].halt = halt).ok());
        }
        let before = signature(walk.screen());
        for (position, deed) in next.deeds.iter().enumerate() {
            let Err(setback) = walk.try_deed(deed)? else { continue };
            self.recover(node, &next, position, &setback);
            return Ok(None);
        }
        let parent = &self.frontier.nodes[node];
        let is_detour = parent.progress.done == next.progress.done;
        let (mut cost, detours) = (parent.cost + next.cost, if is_detour { parent.detours + 1 } else { 0 });
        if let Some(refusal) = moves::refusal(self.context, walk, &next) {
            let lesson = next.deeds.last().and_then(|deed| deed.lessons.first().copied());
            let halt = &mut self.frontier.nodes[node].halt;
            *halt = Halt { lesson: lesson.or(halt.lesson), reason: refusal.complaint, ..halt.clone() };
            self.frontier.offer(node, refusal.retry.into_iter().collect());
            if refusal.is_final {
                return Ok(None);
            }
            cost += COST_OF_REFUSAL;
        }
        // Many forms are saved without a word.
        let may_be_silent = next.purpose == Purpose::Quiet || (matches!(next.purpose, Purpose::Send(_)) && !is_detour);
        let is_idle = !may_be_silent && signature(walk.screen()) == before;
        if !is_idle && detours <= MOST_DETOURS {
            self.arrive(walk, next.progress, cost, detours);
        }
        Ok(None)
    }

    fn recover(&mut self, node: usize, failed: &Move, position: usize, setback: &Setback) {
        let deed = &failed.deeds[position];
        let has_escaped = failed.deeds.iter().any(|deed| deed.step == press("Escape"));
        let mut retry = Move { cost: failed.cost + 0.1, ..failed.clone() };
        match setback {
            Setback::Covered if !has_escaped => {
                retry.deeds.insert(position, Deed::added(press("Escape"), "closes what covers the next widget"));
                retry.purpose =
                    if let Purpose::Detour(_) = retry.purpose { Purpose::Detour(None) } else { retry.purpose };
                self.frontier.offer(node, vec![retry]);
            }
            Setback::Broke(_) | Setback::Stuck(_) if !deed.lessons.is_empty() => {
                let halt = &mut self.frontier.nodes[node].halt;
                if halt.lesson == deed.lessons.first().copied() {
                    halt.reason = format!("{} fails: {}", deed.step, setback.message());
                }
            }
            _ => {}
        }
    }

    fn arrive(&mut self, walk: &mut Walk, progress: Progress, cost: f64, detours: usize) {
        if !self.seen.insert((signature(walk.screen()), progress.clone())) {
            return;
        }
        let as_written = moves::findable_as_written(self.context, walk, &progress);
        let view = View::new(self.context, walk, &progress, as_written);
        let moves = view.moves();
        let halt = view.halt(&moves);
        let path = walk.trail.iter().map(|(deed, _)| deed.clone()).collect();
        self.frontier.add(Node { path, progress, cost, detours, halt }, moves);
    }
}

/// Times, tokens and counters differ from run to run, and make no screen another.
fn signature(screen: &Screen) -> u64 {
    let mut hasher = DefaultHasher::new();
    let steady = |text: &str| deviate_play::without_unique(text).into_owned();
    steady(screen.url.trim_end_matches('#')).hash(&mut hasher);
    for widget in &screen.widgets {
        let name =
            if widget.role == Role::TEXT { widget.name.replace(char::is_numeric, "") } else { steady(&widget.name) };
        (widget.role, name, widget.value.as_deref().map(steady), widget.checked, widget.disabled).hash(&mut hasher);
    }
    hasher.finish()
}
