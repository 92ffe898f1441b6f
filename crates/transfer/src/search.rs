//! The best-first search over pairs of a screen and the progress through the flow.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Instant;

use deviate_events::{Candidate, Carrying, Event, Listener};
use deviate_flow::Step;
use deviate_play::lock;
use deviate_screen::{DriverError, Role, Screen};

use crate::board::{Board, Turn};
use crate::checks;
use crate::deed::Deed;
use crate::frontier::{Distance, Node};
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

#[derive(Clone)]
pub(crate) struct Outcome {
    pub deeds: Vec<Deed>,
    /// There is none if the goal was reached.
    pub halt: Option<Halt>,
}

/// Any number of workers may run it at once, each with a walk of its own.
pub(crate) struct Search<'a> {
    context: &'a Context<'a>,
    /// How the flow must start.
    given: Vec<Deed>,
    listener: Listener<'a>,
    board: Mutex<Board>,
    changed: Condvar,
}

impl<'a> Search<'a> {
    pub fn new(context: &'a Context, given: Vec<Deed>, listener: Listener<'a>) -> Self {
        Self { context, given, listener, board: Mutex::default(), changed: Condvar::new() }
    }

    /// The walk may be at the end of what is given already. There is no outcome if another worker ends the search.
    pub fn run(&self, walk: &mut Walk) -> Result<Option<Outcome>, DriverError> {
        let mut counted = (0, 0);
        while let Some(turn) = self.next_turn(walk) {
            let outcome = match &turn {
                Turn::Begin => self.begin(walk),
                Turn::Try(node, next) => self.try_move(walk, *node, next),
                Turn::HandOver => self.hand_over(walk).map(Some),
            };
            let mut board = lock(&self.board);
            board.busy -= 1;
            self.changed.notify_all();
            let outcome = outcome.inspect_err(|_| board.put_back(turn))?;
            board.actions += walk.actions() - counted.0;
            board.restarts += walk.restarts - counted.1;
            counted = (walk.actions(), walk.restarts);
            if outcome.is_some() {
                return Ok(outcome.filter(|_| !std::mem::replace(&mut board.is_over, true)));
            }
            (self.listener)(Event::Carrying(Carrying {
                steps_done: board.frontier.best().map_or(0, |best| best.progress.cursor),
                steps: self.context.guide.lessons.len(),
                actions: board.actions,
                spent: self.share_spent(&mut board).min(1.0),
            }));
        }
        Ok(None)
    }

    /// Ends the search, and says whether it was still going.
    pub fn claim_the_end(&self) -> bool {
        let mut board = lock(&self.board);
        self.changed.notify_all();
        !std::mem::replace(&mut board.is_over, true)
    }

    /// The actions and the fresh starts of all workers.
    pub fn effort(&self) -> (usize, usize) {
        let board = lock(&self.board);
        (board.actions, board.restarts)
    }

    fn share_spent(&self, board: &mut Board) -> f64 {
        board.start.get_or_insert_with(Instant::now).elapsed().div_duration_f64(self.context.task.settings.time)
    }

    fn next_turn(&self, walk: &Walk) -> Option<Turn> {
        let may_restart = !self.context.is_healing || self.context.task.setup.restores_data();
        let distance = |path: &[Deed]| match () {
            () if walk.is_at(path) => Some(Distance::InView),
            () if walk.is_near(path) => Some(Distance::Near),
            () => may_restart.then_some(Distance::Far),
        };
        let mut board = lock(&self.board);
        while !board.is_over {
            let has_time = self.share_spent(&mut board) < 1.0;
            let turn = match has_time.then(|| board.take(distance)).flatten() {
                Some((node, next)) => Turn::Try(node, Box::new(next)),
                None if board.busy > 0 => {
                    board = self.changed.wait(board).unwrap_or_else(PoisonError::into_inner);
                    continue;
                }
                None if board.frontier.nodes.is_empty() => Turn::Begin,
                None => Turn::HandOver,
            };
            board.busy += 1;
            return Some(turn);
        }
        None
    }

    fn begin(&self, walk: &mut Walk) -> Result<Option<Outcome>, DriverError> {
        for (position, deed) in self.given.iter().enumerate().skip(walk.trail.len()) {
            if let Err(setback) = walk.try_deed(deed)? {
                let reason = format!("{} fails: {}", deed.step, setback.message());
                let halt = Halt { lesson: deed.lessons.first().copied(), reason, candidates: Vec::new() };
                return Ok(Some(Outcome { deeds: self.given[..position].to_vec(), halt: Some(halt) }));
            }
        }
        if let Some(halt) = checks::vacuous(self.context, &self.given) {
            return Ok(Some(Outcome { deeds: self.given.clone(), halt: Some(halt) }));
        }
        self.arrive(walk, moves::progress_after(self.context, walk), 0.0, 0);
        Ok(None)
    }

    fn try_move(&self, walk: &mut Walk, node: usize, next: &Move) -> Result<Option<Outcome>, DriverError> {
        let path = lock(&self.board).frontier.nodes[node].path.clone();
        if walk.restore(&path)?.is_err() {
            lock(&self.board).frontier.abandon(node);
            return Ok(None);
        }
        Ok(self.make(walk, node, next)?.map(|deeds| Outcome { deeds, halt: None }))
    }

    fn hand_over(&self, walk: &mut Walk) -> Result<Outcome, DriverError> {
        let best = lock(&self.board).frontier.handover().map(|best| (best.path.clone(), best.halt.clone()));
        let (path, halt) = best.unwrap_or_default();
        let deeds = match walk.restore(&path)? {
            Ok(()) => checks::place_so_far(self.context, walk, halt.lesson),
            Err(_) => path,
        };
        Ok(Outcome { deeds, halt: Some(halt) })
    }

    /// Returns the whole new flow, if the move reaches the goal.
    fn make(&self, walk: &mut Walk, node: usize, next: &Move) -> Result<Option<Vec<Deed>>, DriverError> {
        if next.purpose == Purpose::Finish {
            let verdict = checks::finish(self.context, walk, &next.progress)?;
            return Ok(verdict.map_err(|halt| lock(&self.board).frontier.nodes[node].halt = halt).ok());
        }
        let before = signature(walk.screen());
        for (position, deed) in next.deeds.iter().enumerate() {
            let Err(setback) = walk.try_deed(deed)? else { continue };
            self.recover(node, next, position, &setback);
            return Ok(None);
        }
        let refusal = moves::refusal(self.context, walk, next);
        let mut board = lock(&self.board);
        let parent = &board.frontier.nodes[node];
        let is_detour = parent.progress.done == next.progress.done;
        let (mut cost, detours) = (parent.cost + next.cost, if is_detour { parent.detours + 1 } else { 0 });
        if let Some(refusal) = refusal {
            let lesson = next.deeds.last().and_then(|deed| deed.lessons.first().copied());
            let halt = &mut board.frontier.nodes[node].halt;
            *halt = Halt { lesson: lesson.or(halt.lesson), reason: refusal.complaint, ..halt.clone() };
            board.frontier.offer(node, refusal.retry.into_iter().collect());
            if refusal.is_final {
                return Ok(None);
            }
            cost += COST_OF_REFUSAL;
        }
        drop(board);
        // Many forms are saved without a word.
        let may_be_silent = next.purpose == Purpose::Quiet || (matches!(next.purpose, Purpose::Send(_)) && !is_detour);
        let is_idle = !may_be_silent && signature(walk.screen()) == before;
        if !is_idle && detours <= MOST_DETOURS {
            self.arrive(walk, next.progress.clone(), cost, detours);
        }
        Ok(None)
    }

    fn recover(&self, node: usize, failed: &Move, position: usize, setback: &Setback) {
        let (deed, frontier) = (&failed.deeds[position], &mut lock(&self.board).frontier);
        let has_escaped = failed.deeds.iter().any(|deed| deed.step == Step::press("Escape"));
        let mut retry = Move { cost: failed.cost + 0.1, ..failed.clone() };
        match setback {
            Setback::Covered if !has_escaped => {
                retry.deeds.insert(position, Deed::added(Step::press("Escape"), "closes what covers the next widget"));
                retry.purpose =
                    if let Purpose::Detour(_) = retry.purpose { Purpose::Detour(None) } else { retry.purpose };
                frontier.offer(node, vec![retry]);
            }
            Setback::Broke(_) | Setback::Stuck(_) if !deed.lessons.is_empty() => {
                let halt = &mut frontier.nodes[node].halt;
                if halt.lesson == deed.lessons.first().copied() {
                    halt.reason = format!("{} fails: {}", deed.step, setback.message());
                }
            }
            _ => {}
        }
    }

    fn arrive(&self, walk: &mut Walk, progress: Progress, cost: f64, detours: usize) {
        if !lock(&self.board).seen.insert((signature(walk.screen()), progress.clone())) {
            return;
        }
        let as_written = moves::findable_as_written(self.context, walk, &progress);
        let view = View::new(self.context, walk, &progress, as_written);
        let moves = view.moves();
        let halt = view.halt(&moves);
        let path = walk.trail.iter().map(|(deed, _)| deed.clone()).collect();
        lock(&self.board).frontier.add(Node { path, progress, cost, detours, halt }, moves);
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
