//! Signs in once, and hands the session from run to run for as long as the app allows that.

use std::sync::Mutex;
use std::time::Duration;

use deviate_flow::Step;
use deviate_play::{Patience, Player, Stop, lock};
use deviate_screen::{Belongings, DriverError, Screen, Widget};

use crate::identity::{self, Key};
use crate::path::{HappyPath, signed_in_at};
use crate::terrain::Terrain;
use crate::trace::Footstep;

/// After this many in a row, the app or its reset command is taken to end every session.
const MOST_LOSSES: u32 = 2;

/// What a visitor had, and where they were, just after signing in.
pub(crate) struct Session {
    belongings: Belongings,
    landing: Step,
    /// It means nothing to the app's other copies.
    copy: usize,
}

pub(crate) struct SignIn {
    /// The first step after signing in.
    pub end: usize,
    /// The controls that signing in uses and then does away with, which show that a session is lost.
    entrances: Vec<Key>,
    desk: Mutex<Desk>,
}

/// A session has one user at a time, or workers would see each other's baskets.
#[derive(Default)]
struct Desk {
    spare: Vec<Session>,
    losses: u32,
    is_closed: bool,
}

impl Desk {
    fn take(&mut self, copy: usize) -> Option<Session> {
        Some(self.spare.remove(self.spare.iter().rposition(|session| session.copy == copy)?))
    }
}

fn name(widget: &Widget) -> Key {
    identity::key((widget.role, widget.label()))
}

impl SignIn {
    /// There is none if the flow signs up, needs what it reads on the way, or is strayed from before it has signed in.
    pub fn of(path: &HappyPath) -> Option<Self> {
        let end = signed_in_at(&path.waypoints);
        let (before, landing) = (&path.waypoints[..end], &path.waypoints.get(end)?.screen);
        let is_repeatable = |step: &Step| {
            !matches!(step, Step::Read(..)) && step.variables().iter().all(|name| name != deviate_flow::UNIQUE)
        };
        let used = || before.iter().filter_map(|waypoint| waypoint.widget.as_ref());
        let is_plain = used().any(Widget::is_password) && before.iter().all(|waypoint| is_repeatable(&waypoint.step));
        let entrances = used().map(name).filter(|used| landing.widgets.iter().all(|widget| name(widget) != *used));
        (is_plain && path.places.first() >= Some(&end)).then(|| Self {
            end,
            entrances: entrances.collect(),
            desk: Mutex::default(),
        })
    }

    /// Takes the player to where signing in ends, if there is a session to spare and it still works.
    pub fn resume(&self, terrain: &Terrain, player: &mut Player) -> Result<Option<Session>, DriverError> {
        let Some(session) = lock(&self.desk).take(player.copy()) else { return Ok(None) };
        player.inherit(&session.belongings)?;
        let opening = Footstep { step: session.landing.clone(), ..Footstep::of_flow(&terrain.path, 0) };
        let has_landed = match terrain.play(player, &opening, Patience::Brief(Duration::ZERO)) {
            Some(Err(Stop::Trouble(error))) => return Err(error),
            Some(Ok(_)) => self.is_signed_in(player.screen(), &terrain.path),
            _ => false,
        };
        {
            let desk = &mut *lock(&self.desk);
            desk.losses = if has_landed { 0 } else { desk.losses + 1 };
            desk.is_closed |= desk.losses >= MOST_LOSSES;
        }
        if has_landed { Ok(Some(session)) } else { player.start_over().map(|()| None) }
    }

    fn is_signed_in(&self, screen: &Screen, path: &HappyPath) -> bool {
        let next = &path.waypoints[self.end];
        screen.window() == next.window && !screen.widgets.iter().any(|widget| self.entrances.contains(&name(widget)))
    }

    /// For a player who has just signed in.
    pub fn remember(&self, player: &mut Player) -> Result<Option<Session>, DriverError> {
        if lock(&self.desk).is_closed {
            return Ok(None);
        }
        let landing = Step::Open(player.template(&player.screen().url));
        Ok(player.belongings()?.map(|belongings| Session { belongings, landing, copy: player.copy() }))
    }

    /// Only after a finished task: an unfinished one leaves a half-filled basket or a draft in the session.
    pub fn hand_on(&self, session: Session) {
        let desk = &mut *lock(&self.desk);
        desk.spare.extend(Some(session).filter(|_| !desk.is_closed));
    }

    /// A run went otherwise than it does after a real sign-in, so sessions remember too much to be reused.
    pub fn distrust(&self) {
        *lock(&self.desk) = Desk { is_closed: true, ..Desk::default() };
    }
}
