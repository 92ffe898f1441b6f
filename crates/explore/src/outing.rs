//! One run of one gene: follows the flow, strays where the gene says, and finds the way back.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use deviate_events::{Origin, Problem};
use deviate_flow::{SECRET_PREFIX, Step};
use deviate_play::{Patience, Played, Player, Stop};
use deviate_screen::{DriverError, Widget};

use crate::Mode;
use crate::census::Sightings;
use crate::corpus::Memory;
use crate::discovery::{Attempt, Discovery};
use crate::gene::{Gene, Random};
use crate::identity::{self, Key};
use crate::making::LastMove;
use crate::reward::Score;
use crate::sign_in::Session;
use crate::terrain::Terrain;
use crate::trace::{Footstep, Trace};
use crate::unsent::Unsent;

/// Why a run ended before the flow did.
#[derive(Debug)]
pub(crate) enum End {
    Failed(Problem),
    /// The novice found no way back, which is no finding.
    Lost,
    Trouble(DriverError),
}

/// A field that the novice set.
pub(crate) struct Change {
    pub before: Widget,
    /// Whether the flow leaves the novice's value in it, and skips its own step for that field.
    pub is_kept: bool,
    pub detour: usize,
}

pub(crate) struct Outing<'a> {
    pub terrain: &'a Terrain<'a>,
    pub discovery: &'a Mutex<Discovery>,
    pub player: Player<'a>,
    pub gene: Gene,
    pub random: Random,
    pub trace: Trace,
    pub score: Score,
    pub attempts: Vec<Attempt>,
    pub finished: bool,
    /// The flow's next step, and the first that this run has not yet got past.
    pub cursor: usize,
    pub furthest: usize,
    pub detour: usize,
    /// How often the next new step has been tried in vain.
    pub setbacks: usize,
    pub changes: HashMap<Key, Change>,
    pub typed: Vec<String>,
    pub last_move: Option<LastMove>,
    /// The moves of the gene that have been played, and those of them that led to a new screen.
    pub played: Vec<usize>,
    pub stepping_stones: HashSet<usize>,
    /// How readily this run strays, from 0 to 1.
    pub restlessness: f64,
    pub unsent: Unsent,
    pub sightings: Sightings,
    /// The moves that it made, each with its codon.
    pub memories: Vec<(usize, Memory)>,
    pub moves_in_same_window: usize,
    /// Where it is in the atlas.
    pub place: Option<usize>,
    pub session: Option<Session>,
    pub has_inherited_session: bool,
}

impl<'a> Outing<'a> {
    pub fn new(
        terrain: &'a Terrain<'a>,
        discovery: &'a Mutex<Discovery>,
        player: Player<'a>,
        gene: Gene,
        mut random: Random,
    ) -> Self {
        Self {
            restlessness: rand::RngExt::random_range(&mut random, 0.2..0.7),
            terrain,
            discovery,
            player,
            gene,
            random,
            trace: Trace::new(),
            score: Score::default(),
            attempts: Vec::new(),
            finished: false,
            cursor: 0,
            furthest: 0,
            detour: 0,
            setbacks: 0,
            changes: HashMap::new(),
            typed: Vec::new(),
            last_move: None,
            played: Vec::new(),
            stepping_stones: HashSet::new(),
            unsent: Unsent::default(),
            sightings: Sightings::new(),
            memories: Vec::new(),
            moves_in_same_window: 0,
            place: None,
            session: None,
            has_inherited_session: false,
        }
    }

    pub fn go(&mut self) -> Result<(), End> {
        let path = &self.terrain.path;
        self.sign_in()?;
        let mut places = path.places.iter().copied().enumerate().peekable();
        loop {
            self.finished |= self.cursor == path.waypoints.len();
            while places.next_if(|(_, step)| *step < self.cursor).is_some() {}
            if let Some((place, _)) = places.next_if(|(_, step)| *step == self.cursor) {
                let has_strayed = self.stray(place)?;
                if has_strayed && self.terrain.settings.mode != Mode::Pullback {
                    return Ok(());
                }
            } else if self.cursor == path.waypoints.len() {
                return Ok(());
            } else {
                self.follow()?;
            }
        }
    }

    fn sign_in(&mut self) -> Result<(), End> {
        let Some(sign_in) = &self.terrain.sign_in else { return Ok(()) };
        self.session = sign_in.resume(self.terrain, &mut self.player).map_err(End::Trouble)?;
        self.has_inherited_session = self.session.is_some();
        while self.cursor < sign_in.end {
            let footstep = Footstep::of_flow(&self.terrain.path, self.cursor);
            if self.has_inherited_session && !matches!(footstep.step, Step::Rule { .. }) {
                // A finding signs in for itself.
                self.trace.extend(Some(footstep).filter(|footstep| !footstep.is_expectation()));
                self.advance(self.cursor + 1);
            } else {
                self.follow()?;
            }
        }
        if !self.has_inherited_session {
            self.session = sign_in.remember(&mut self.player).map_err(End::Trouble)?;
        }
        Ok(())
    }

    /// Takes the flow's next step, or sees to it that the novice gets another go at it.
    fn follow(&mut self) -> Result<(), End> {
        let (path, index) = (&self.terrain.path, self.cursor);
        let waypoint = &path.waypoints[index];
        let is_redone = index < self.furthest;
        let footstep = Footstep {
            origin: if is_redone { Origin::Return } else { Origin::Flow },
            detour: if is_redone { self.detour } else { 0 },
            note: "goes through the step again",
            ..Footstep::of_flow(path, index)
        };
        let kept = waypoint
            .widget
            .as_ref()
            .and_then(|widget| self.changes.get(&identity::widget(widget)))
            .filter(|change| change.is_kept);
        if let Some(detour) = kept.filter(|_| waypoint.step.is_input() && !is_redone).map(|change| change.detour) {
            self.trace.push(Footstep { is_skipped: true, detour, ..footstep });
        } else if !(is_redone && self.is_in_place(index)?) {
            let patience = if self.detour == 0 { Patience::Full } else { waypoint.patience };
            match self.take(footstep, patience)? {
                Ok(played) => self.remember_flow_step(index, played),
                Err(_) if self.detour > 0 && self.may_rightly_differ(index) => {}
                Err(refusal) => return self.recover(refusal),
            }
        }
        self.advance(index + 1);
        Ok(())
    }

    /// After a deviation, an expectation says little: the novice has entered other things. Only at the end does its
    /// failing mean that the app turned them down, and not even there if the last action led on as it usually does.
    fn may_rightly_differ(&self, index: usize) -> bool {
        let path = &self.terrain.path;
        let last_action = path.waypoints.iter().rposition(|waypoint| waypoint.step.is_action());
        let has_led_on = |last: usize| {
            path.waypoints[last].window != path.last_window && self.player.screen().window() == path.last_window
        };
        matches!(path.waypoints[index].step, Step::Expect { .. })
            && last_action.is_some_and(|last| last > index || has_led_on(last))
    }

    pub fn advance(&mut self, to: usize) {
        self.cursor = to;
        if to > self.furthest {
            (self.furthest, self.setbacks) = (to, 0);
        }
    }

    /// Plays one step and adds it to the trace. The inner error is a step that could not be done.
    pub fn take(
        &mut self,
        footstep: Footstep,
        patience: Patience,
    ) -> Result<Result<Played, Option<deviate_screen::Refusal>>, End> {
        self.unsent.note_step(&footstep.step, footstep.waypoint.is_some(), &mut self.attempts, self.player.screen());
        let Some(outcome) = self.terrain.play(&mut self.player, &footstep, patience) else { return Err(End::Lost) };
        let has_happened = matches!(outcome, Ok(_) | Err(Stop::Failed { acted: true, .. }));
        if has_happened && !footstep.is_expectation() {
            if let Step::Fill(_, text) | Step::Type(_, text) = &footstep.step {
                let is_secret = text.variables().any(|name| name.starts_with(SECRET_PREFIX));
                let text = self.player.fill_in(text).trim().to_owned();
                self.typed.extend(Some(text).filter(|text| text.len() > 2 && !is_secret));
            }
            if footstep.step.is_action() {
                self.chart(&footstep);
            }
            self.trace.push(footstep);
        }
        match outcome {
            Ok(played) => {
                self.look_around();
                Ok(Ok(played))
            }
            Err(Stop::Stuck { refusal, .. }) => Ok(Err(refusal)),
            Err(Stop::Failed { problem, .. }) => Err(End::Failed(problem)),
            Err(Stop::Trouble(error)) => Err(End::Trouble(error)),
        }
    }
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Failed { problem, .. } => Self::Failed(problem),
            Stop::Stuck { .. } => Self::Lost,
            Stop::Trouble(error) => Self::Trouble(error),
        }
    }
}
