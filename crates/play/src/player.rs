//! One run of the app: plays steps one at a time, and judges every look at the screen.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use deviate_events::{Check, Event, Listener, Problem};
use deviate_flow::{Claim, Step, Target, Template, UNIQUE};
use deviate_screen::{
    Action, Belongings, DialogAnswer, Driver, DriverError, Fence, Freshness, Need, Observation, Picture, Refusal,
    Screen, Selector, Signal, Widget, WidgetId,
};

use crate::gate::Pass;
use crate::seek::Seeking;
use crate::{Company, Script, Setup, Stop, unique};

/// How long a page may be empty, or show a value that is not there yet, while it starts up.
pub(crate) const GRACE: Duration = Duration::from_millis(600);
const LONGEST_BRIEF_WAIT: Duration = Duration::from_millis(1500);
const BETWEEN_KNOCKS: Duration = Duration::from_millis(200);
pub(crate) const LONGEST_LINGER: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Patience {
    /// Until the step's timeout.
    Full,
    /// This long, and a little longer if the app is still at work. Searches expect steps to fail, and can't wait.
    Brief(Duration),
    /// This long, or until the step's timeout while the app is at work.
    WhileBusy(Duration),
}

impl Patience {
    /// What an idle app is given to let a step go on, where none has had to wait before.
    pub const LEAST_WAIT: Duration = Duration::from_millis(600);

    /// An idle app that has not let a step go on after the least wait, and twice its longest so far, never will.
    pub fn learned(longest_wait: Duration) -> Self {
        Self::WhileBusy(Self::LEAST_WAIT + longest_wait * 2)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Played {
    /// As it was just before the step.
    pub widget: Option<Widget>,
    /// The screen that the widget was found on, if the player keeps those.
    pub screen: Option<Screen>,
    pub waited: Duration,
    pub signals: Vec<Signal>,
}

/// Says whether an action must not go to the widget with this index.
pub type Veto<'a> = &'a dyn Fn(&Screen, usize) -> bool;

pub struct Player<'a> {
    pub(crate) driver: &'a mut dyn Driver,
    pub(crate) setup: &'a Setup,
    pub(crate) script: &'a Script,
    pass: Option<Pass<'a>>,
    company: Company,
    pub(crate) screen: Screen,
    /// What the app signalled as it started, before the caller could say what it tolerates.
    pub(crate) unjudged: Vec<Signal>,
    /// What `screen` was read with.
    pub(crate) selector: Option<Selector>,
    pub(crate) values_read: HashMap<String, String>,
    unique: String,
    pub(crate) last_action: (String, Option<Widget>),
    pub(crate) typed: Vec<String>,
    pub(crate) dialog_answer: Option<DialogAnswer>,
    /// The `always` and `never` lines so far, each with whether it is negated.
    pub(crate) rules: Vec<(bool, Claim)>,
    pub(crate) is_in_a_hurry: bool,
    /// An input has been sent since `screen` was read.
    pub(crate) is_unsettled: bool,
    pub(crate) acted: bool,
    /// The last document that came with an error status, which says all that there is to say about it.
    pub(crate) refused_page: Option<u64>,
    /// Whether to take a picture before each step.
    pub takes_pictures: bool,
    pub keeps_screens: bool,
    pub(crate) screen_used: Option<Screen>,
    /// For the steps after `expect refusal`, one of which is meant to get stuck.
    pub patience_for_refusal: Patience,
    /// The step under way is the first after `expect refusal`.
    pub(crate) gives_bad_value: bool,
    /// Each label that `select` found only inside another entry, with that entry.
    pub loose_choices: Vec<(String, String)>,
    pub(crate) picture: Option<Picture>,
    /// Whether a failed check is put in `noise`, and does not stop the run.
    pub tolerates_failures: bool,
    pub noise: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// What the driver signalled during the last step.
    pub signals: Vec<Signal>,
    pub actions: usize,
}

impl<'a> Player<'a> {
    /// Waits for its turn, resets the app's data if there is a command for that, and starts as a new visitor.
    pub fn start(
        driver: &'a mut dyn Driver,
        setup: &'a Setup,
        script: &'a Script,
        freshness: Freshness,
        company: Company,
    ) -> Result<Self, DriverError> {
        // The last run's page goes first, or what it still sends would land in the restored data.
        driver.reset(freshness)?;
        let pass = setup.gate.enter(driver.copy(), company, &setup.interrupt)?;
        let first_look = if driver.opens_itself() { driver.observe(None)? } else { Observation::default() };
        Ok(Self {
            pass: Some(pass),
            company,
            driver,
            setup,
            script,
            screen: first_look.screen,
            unjudged: first_look.signals,
            selector: None,
            values_read: HashMap::new(),
            unique: unique::next(),
            last_action: Default::default(),
            typed: Vec::new(),
            dialog_answer: None,
            rules: Vec::new(),
            is_in_a_hurry: false,
            is_unsettled: false,
            acted: false,
            refused_page: None,
            takes_pictures: false,
            keeps_screens: false,
            screen_used: None,
            patience_for_refusal: Patience::Full,
            gives_bad_value: false,
            loose_choices: Vec::new(),
            picture: None,
            tolerates_failures: false,
            noise: Vec::new(),
            warnings: Vec::new(),
            signals: Vec::new(),
            actions: 0,
        })
    }

    /// Ends this run and starts another, which remembers nothing of it.
    pub fn restart(mut self, freshness: Freshness) -> Result<Self, DriverError> {
        self.pass = None;
        Self::start(self.driver, self.setup, self.script, freshness, self.company)
    }

    pub fn screen(&self) -> &Screen {
        &self.screen
    }

    pub fn confine(&mut self, fence: Fence) {
        self.driver.confine(fence);
    }

    pub fn belongings(&mut self) -> Result<Option<Belongings>, DriverError> {
        self.driver.belongings()
    }

    pub fn inherit(&mut self, belongings: &Belongings) -> Result<(), DriverError> {
        self.driver.inherit(belongings)
    }

    /// Starts as a new visitor again, and keeps what has been counted.
    pub fn start_over(&mut self) -> Result<(), DriverError> {
        self.screen = Screen::default();
        // The reset may have to wait for a browser whose worker is waiting to be let in.
        self.pass = None;
        self.driver.reset(Freshness::Cleared)?;
        self.pass = Some(self.setup.gate.enter(self.copy(), self.company, &self.setup.interrupt)?);
        Ok(())
    }

    /// Which of the app's copies it plays on.
    pub fn copy(&self) -> usize {
        self.driver.copy()
    }

    pub fn coverage(&mut self) -> Result<Vec<u64>, DriverError> {
        self.driver.coverage()
    }

    /// Whether the next action, or the last one, goes without a wait for the app.
    pub fn is_hurried(&self) -> bool {
        self.is_in_a_hurry || self.is_unsettled
    }

    pub fn play(&mut self, step: &Step, patience: Patience, veto: Veto) -> Result<Played, Stop> {
        self.acted = false;
        self.picture = None;
        self.screen_used = None;
        self.signals.clear();
        if !self.unjudged.is_empty() || (self.is_unsettled && !step.is_action() && !step.is_preface()) {
            self.look()?;
        }
        let start = Instant::now();
        let mut seeking = Seeking::default();
        let follows_reset = self.actions == 0 && self.setup.gate.resets();
        loop {
            let waited = start.elapsed();
            let limit = match patience {
                Patience::Full => self.setup.timeout,
                Patience::Brief(least) if self.screen.busy => least.max(LONGEST_BRIEF_WAIT).min(self.setup.timeout),
                Patience::WhileBusy(_) if self.screen.busy => self.setup.timeout,
                Patience::Brief(least) | Patience::WhileBusy(least) => least.min(self.setup.timeout),
            } + seeking.well_spent;
            let is_last_try = waited >= limit;
            // A whole match may yet appear while the app is at work.
            let takes_partial = is_last_try || !self.screen.busy || waited >= LONGEST_BRIEF_WAIT;
            match self.attempt(step, takes_partial, veto) {
                Ok(widget) => {
                    return Ok(Played {
                        widget,
                        screen: self.screen_used.take(),
                        waited,
                        signals: self.signals.clone(),
                    });
                }
                // The screen that a hurried step goes by may be out of date.
                Err(Stop::Stuck { .. }) if self.is_unsettled && !self.acted => self.look()?,
                Err(Stop::Stuck { refusal, .. })
                    if !is_last_try && !matches!(refusal, Some(Refusal::Impossible(_))) =>
                {
                    if !(refusal.is_none() && seeking.go_on(self, step, waited)?) {
                        self.wait(limit - waited)?;
                    }
                }
                // A page that re-rendered between the look and the input deserves another try, however brief the wait.
                Err(Stop::Stuck { refusal: Some(Refusal::Gone), .. })
                    if waited < limit + GRACE.min(self.setup.timeout) =>
                {
                    self.wait(GRACE)?
                }
                // A reset command may restart the server, and end before that listens again.
                Err(Stop::Trouble(DriverError::Unreachable(reason)))
                    if follows_reset && reason.contains("CONNECTION_REFUSED") && waited < self.setup.timeout * 2 =>
                {
                    self.setup.interrupt.sleep(BETWEEN_KNOCKS)
                }
                Err(stop) => return Err(stop),
            }
        }
    }

    /// Plays a step that may well get stuck, and then returns nothing.
    pub fn try_to(&mut self, step: &Step, patience: Patience) -> Result<Option<Played>, Stop> {
        match self.play(step, patience, &|_, _| false) {
            Err(Stop::Stuck { .. }) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Tells of the warnings since the last call.
    pub fn report_warnings(&mut self, listener: Listener) {
        self.warnings.drain(..).map(Event::Warning).for_each(listener);
    }

    /// Waits for what the last step left under way, since no later step will notice if that fails.
    pub fn linger(&mut self) -> Result<(), Stop> {
        self.acted = false;
        if self.is_unsettled {
            self.look()?;
        }
        let start = Instant::now();
        while self.screen.busy && start.elapsed() < LONGEST_LINGER.min(self.setup.timeout) {
            self.wait(LONGEST_LINGER)?;
        }
        Ok(())
    }

    /// The one widget that a target names right now, as an index into [`Self::screen`].
    pub fn locate(&mut self, target: &Target, need: Need) -> Result<Option<usize>, Stop> {
        match self.look_up(target, need) {
            Ok(lookup) => Ok(lookup.matches.first().copied().filter(|_| lookup.matches.len() == 1)),
            Err(Stop::Stuck { .. }) => Ok(None),
            Err(stop) => Err(stop),
        }
    }

    /// The picture taken before the last step.
    pub fn picture_before(&mut self) -> Option<Picture> {
        self.picture.take()
    }

    /// A picture of the screen now, if there still is one.
    pub fn picture_now(&mut self) -> Option<Picture> {
        self.driver.screenshot(None, &self.setup.secrets.values()).ok()
    }

    pub fn fill_in(&self, template: &Template) -> String {
        let value_of = |name: &str| {
            let value = self.setup.secrets.value(name).or(self.values_read.get(name).map(String::as_str));
            value.or((name == UNIQUE).then_some(&self.unique)).map(str::to_owned)
        };
        template.substitute(value_of).to_text()
    }

    /// The app's text as a flow's string, in which secrets and this run's unique value are variables again.
    pub fn template(&self, text: &str) -> Template {
        self.setup.secrets.template(text).with_variable(UNIQUE, |text| text.split(&self.unique).collect())
    }

    pub fn window_of_last_action(&self) -> &str {
        &self.last_action.0
    }

    /// As it was just before the action.
    pub fn widget_of_last_action(&self) -> Option<&Widget> {
        self.last_action.1.as_ref()
    }

    /// What the last `read … as name` saw.
    pub fn value_read(&self, name: &str) -> Option<&str> {
        self.values_read.get(name).map(String::as_str)
    }

    pub fn unique(&self) -> &str {
        &self.unique
    }

    pub(crate) fn look_up(&mut self, target: &Target, need: Need) -> Result<deviate_screen::Lookup, Stop> {
        let filled = target.map(|text| self.fill_in(text));
        if filled.selector().is_some() && filled.selector() != self.selector.as_ref() {
            self.selector = filled.selector().cloned();
            self.look().map_err(|stop| {
                self.selector = None;
                self.blame(stop, target)
            })?;
        }
        Ok(self.screen.find(&filled, need))
    }

    pub(crate) fn take_picture(&mut self, widget: Option<WidgetId>) {
        // A picture takes long enough to spoil a hurry.
        if self.takes_pictures && self.picture.is_none() && !self.is_unsettled && !self.screen.url.is_empty() {
            self.picture = self.driver.screenshot(widget, &self.setup.secrets.values()).ok();
        }
    }

    /// Sends one input, and reads the screen once the app has settled.
    pub(crate) fn send(&mut self, action: &Action) -> Result<(), Stop> {
        self.setup.pace.wait_for_turn(&self.setup.interrupt);
        let outcome = self.driver.act(action);
        self.acted |= !matches!(outcome, Err(DriverError::Refused(_)));
        outcome.map_err(|error| self.stop_for(error))?;
        self.actions += 1;
        self.selector = None;
        self.is_unsettled = std::mem::take(&mut self.is_in_a_hurry);
        if self.is_unsettled { Ok(()) } else { self.look() }
    }

    pub(crate) fn wait(&mut self, limit: Duration) -> Result<(), Stop> {
        self.driver.wait_for_change(limit).map_err(|error| self.stop_for(error))?;
        self.look()
    }

    pub fn stop_for(&self, error: DriverError) -> Stop {
        let (check, message) = match error {
            DriverError::Crashed => (Check::Crash, error.to_string()),
            DriverError::Hung(message) => (Check::Hang, self.setup.secrets.scrub(&message)),
            DriverError::Refused(refusal) => {
                return Stop::Stuck {
                    problem: Problem::new(Check::Step, refusal.to_string(), ""),
                    refusal: Some(refusal),
                };
            }
            _ => return Stop::Trouble(error),
        };
        Stop::Failed { problem: Problem::new(check, &message, &message), acted: self.acted }
    }

    /// Puts the name of what refused in front of the refusal.
    pub(crate) fn blame(&self, stop: Stop, subject: &dyn std::fmt::Display) -> Stop {
        match stop {
            Stop::Stuck { refusal: Some(refusal), .. } => {
                self.stuck(format!("{subject} {refusal}"), String::new(), Some(refusal))
            }
            other => other,
        }
    }

    pub(crate) fn stuck(&self, message: String, detail: String, refusal: Option<Refusal>) -> Stop {
        let message = self.setup.secrets.scrub(&message);
        Stop::Stuck { problem: Problem { detail, ..Problem::new(Check::Step, &message, &message) }, refusal }
    }
}
