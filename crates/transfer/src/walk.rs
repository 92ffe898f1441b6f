//! The live run on the target app: where the search is, and how it gets back to where it was.

use std::sync::Arc;
use std::time::Duration;

use deviate_events::{Check, Fate, Problem};
use deviate_flow::Step;
use deviate_play::{Patience, Player, Stop};
use deviate_screen::{DriverError, Fence, Freshness, Refusal, Screen, Signal};

use crate::deed::Deed;
use crate::spelling::Speller;
use crate::task::Context;
use crate::wording::mentions;

/// A step that was spelled from the screen in view needs no time to appear. In a replay it may.
const WAIT_WHEN_TRYING: Patience = Patience::Brief(Duration::from_millis(250));
const WAIT_WHEN_REPLAYING: Patience = Patience::WhileBusy(Duration::from_millis(1500));

const FEWEST_CONTROLS_OF_A_READY_PAGE: usize = 12;

/// Why a deed did not take the path further.
#[derive(Clone, Debug)]
pub(crate) enum Setback {
    Covered,
    Stuck(String),
    /// The app failed.
    Broke(Problem),
}

impl Setback {
    pub fn message(&self) -> String {
        match self {
            Self::Covered => "its widget stays covered".to_owned(),
            Self::Stuck(message) => message.clone(),
            Self::Broke(problem) => problem.headline(),
        }
    }
}

pub(crate) type Attempt = Result<Result<(), Setback>, DriverError>;

pub(crate) struct Walk<'a> {
    context: &'a Context<'a>,
    /// There is none only while it is being replaced.
    player: Option<Player<'a>>,
    /// The deeds of the path in view, each with the screen before it.
    pub trail: Vec<(Deed, Screen)>,
    /// The app has left the end of the trail: by harmless steps alone if true.
    astray: Option<bool>,
    earlier_actions: usize,
    pub restarts: usize,
}

impl<'a> Walk<'a> {
    pub fn new(context: &'a Context<'a>, mut player: Player<'a>) -> Self {
        // What the target does wrong is judged when the flow is replayed. Until then only a broken page stops it.
        player.tolerates_failures = true;
        Self { context, player: Some(player), trail: Vec::new(), astray: None, earlier_actions: 0, restarts: 0 }
    }

    pub fn player(&self) -> &Player<'a> {
        self.player.as_ref().expect("a failed restart ends the search")
    }

    pub fn player_mut(&mut self) -> &mut Player<'a> {
        self.player.as_mut().expect("a failed restart ends the search")
    }

    /// For looking elsewhere, after which the trail's end has to be restored.
    pub fn wander(&mut self) -> &mut Player<'a> {
        self.astray.get_or_insert(true);
        self.player_mut()
    }

    pub fn screen(&self) -> &Screen {
        self.player().screen()
    }

    /// The screen before each deed, and the one in view.
    pub fn screens(&self) -> Vec<&Screen> {
        self.trail.iter().map(|(_, screen)| screen).chain([self.screen()]).collect()
    }

    pub fn speller(&self) -> Speller<'_> {
        Speller { task: self.context.task, player: self.player() }
    }

    pub fn actions(&self) -> usize {
        self.earlier_actions + self.player().actions
    }

    pub fn asks_for_preview(&self) -> bool {
        self.context.guide.lessons.iter().any(|lesson| crate::wording::says(lesson.label(), &["preview"]))
    }

    pub fn is_at(&self, path: &[Deed]) -> bool {
        self.astray.is_none() && self.trail.len() == path.len() && self.shared_with(path) == path.len()
    }

    pub fn try_deed(&mut self, deed: &Deed) -> Attempt {
        let is_users = deed.fate == Fate::Given || !deed.step.is_action();
        self.play(deed, if is_users { Patience::Full } else { WAIT_WHEN_TRYING })
    }

    /// Gets to the end of `path`, by opening an earlier address if that undoes all that lies between.
    pub fn restore(&mut self, path: &[Deed]) -> Attempt {
        let shared = self.shared_with(path);
        if self.astray.is_none() && shared == self.trail.len() {
            return self.follow(&path[shared..]);
        }
        if let Some(kept) = self.shortcut_to(path) {
            let (address, window) = (self.screens()[kept].url.clone(), self.screen_key(kept));
            self.trail.truncate(kept);
            self.astray = Some(true);
            let step = Step::Open(self.player().template(&address));
            let opened = self.player_mut().play(&step, WAIT_WHEN_TRYING, &|_, _| false);
            if opened.is_ok() && self.screen_key(kept) == window {
                self.astray = None;
                if self.follow(&path[kept..])?.is_ok() {
                    return Ok(Ok(()));
                }
            }
        }
        self.replay(path)
    }

    /// Whether [`Self::restore`] would need no fresh start.
    pub fn is_near(&self, path: &[Deed]) -> bool {
        (self.astray.is_none() && self.shared_with(path) == self.trail.len()) || self.shortcut_to(path).is_some()
    }

    /// Plays `path` from a fresh start.
    pub fn replay(&mut self, path: &[Deed]) -> Attempt {
        self.earlier_actions = self.actions();
        self.restarts += 1;
        self.player = self.player.take().map(|player| player.restart(Freshness::Cleared)).transpose()?;
        self.player_mut().tolerates_failures = true;
        (self.trail, self.astray) = (Vec::new(), None);
        self.follow(path)
    }

    fn follow(&mut self, deeds: &[Deed]) -> Attempt {
        for deed in deeds {
            if let Err(setback) = self.play(deed, WAIT_WHEN_REPLAYING)? {
                return Ok(Err(setback));
            }
        }
        Ok(Ok(()))
    }

    fn shared_with(&self, path: &[Deed]) -> usize {
        self.trail.iter().zip(path).take_while(|((own, _), other)| own.step == other.step).count()
    }

    /// How many deeds lead to the last screen on `path` that its address alone brings back.
    fn shortcut_to(&self, path: &[Deed]) -> Option<usize> {
        let screens = self.screens();
        let is_own_page = |kept: usize| {
            let (before, screen) = (screens[kept - 1], screens[kept]);
            before.url != screen.url && screen.dialog().is_none() && (kept < self.trail.len() || self.astray.is_none())
        };
        let kept = (1..=self.shared_with(path)).rev().find(|&kept| is_own_page(kept))?;
        let is_undone = self.astray != Some(false) && self.trail[kept..].iter().all(|(deed, _)| deed.is_harmless);
        is_undone.then_some(kept)
    }

    fn screen_key(&self, position: usize) -> (String, Option<String>) {
        let screen = self.screens()[position];
        (screen.window(), screen.heading().map(str::to_owned))
    }

    fn play(&mut self, deed: &Deed, patience: Patience) -> Attempt {
        let (context, before) = (self.context, self.screen().clone());
        let mut subjects = deed.lessons.iter().map(|&lesson| &context.guide.lessons[lesson].about);
        if deed.fate == Fate::Matched && subjects.any(|about| !about.is_empty() && !mentions(&before, about)) {
            return Ok(Err(Setback::Stuck("this is the screen of something else".to_owned())));
        }
        let step = self.speller().bound(&deed.step);
        let player = self.player_mut();
        let guard = context.guard.clone();
        let declines = Arc::new(move |question: &str| !guard.permits_agreeing(question));
        player.confine(Fence { origins: context.task.setup.origins(), declines });
        let (actions, noise) = (player.actions, player.noise.len());
        let played = player.play(&step, patience, &|_, _| false).map(drop);
        let is_fenced = player.signals.contains(&Signal::Fenced);
        // Many pages keep timers running long after they have loaded, and only a bare one is worth waiting for.
        let controls = player.screen().widgets.iter().filter(|widget| widget.interactive).count();
        let may_be_at_work = player.screen().document == before.document || controls < FEWEST_CONTROLS_OF_A_READY_PAGE;
        let waits = step.is_action() && !step.is_input() && may_be_at_work;
        let played = played.and_then(|()| if waits { player.linger() } else { Ok(()) });
        let is_error_page =
            |signal: &Signal| matches!(signal, Signal::ErrorStatus { is_page: true, status: 500.., .. });
        let fault = player.noise[noise..].iter().find(|problem| problem.check == Check::ServerError);
        let fault = fault.filter(|_| player.signals.iter().any(is_error_page)).cloned();
        let has_acted = player.actions > actions;
        let setback = match played {
            Err(Stop::Trouble(error)) => return Err(error),
            Err(Stop::Stuck { refusal: Some(Refusal::Covered(_)), .. }) => Setback::Covered,
            Err(Stop::Stuck { problem, .. }) => Setback::Stuck(problem.message),
            Err(Stop::Failed { problem, .. }) => {
                self.astray = Some(false);
                Setback::Broke(problem)
            }
            Ok(()) if is_fenced => Setback::Stuck("it does what a search may not".to_owned()),
            Ok(()) => match fault {
                Some(problem) => Setback::Broke(problem),
                None => {
                    self.trail.push((deed.clone(), before));
                    return Ok(Ok(()));
                }
            },
        };
        if has_acted {
            self.astray = Some(self.astray.unwrap_or(true) && deed.is_harmless);
        }
        Ok(Err(setback))
    }
}
