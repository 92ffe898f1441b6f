//! The browsers that the grid has granted. Workers take turns at them, since it may grant fewer than were asked for.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use deviate_screen::{DriverError, Interrupt};

use super::client::Trouble;
use super::lease::browser_name;
use super::{Grid, Lease};
use crate::Options;
use crate::browser::Browser;
use crate::host::Host;
use crate::protocol::Protocol;

/// With no browser at hand, this many refusals in a row mean that the grid can't start one.
const MOST_REFUSALS: u32 = 3;
const AFTER_A_REFUSAL: Duration = Duration::from_secs(2);
const BETWEEN_LOOKS: Duration = Duration::from_secs(1);
/// A hub shows a session a moment before its answer arrives, so a grid that has only just filled may hold one of ours.
const LONGEST_ANSWER: Duration = Duration::from_secs(1);
const LONGEST_FAREWELL: Duration = Duration::from_secs(60);

pub(crate) struct Pool<Own> {
    grid: Grid,
    options: Options,
    shared: Arc<Shared<Own>>,
}

struct Shared<Own> {
    state: Mutex<State<Own>>,
    changed: Condvar,
}

struct State<Own> {
    idle: Vec<Browser<Own>>,
    in_use: usize,
    /// Requests that have not yet ended in a browser, a refusal or a release.
    asked: usize,
    /// Those of them that the grid has not answered.
    queued: usize,
    line: VecDeque<ThreadId>,
    refusals: u32,
    last_trouble: Option<(Instant, Trouble)>,
    /// Since when there has been no browser at all.
    drought: Option<Instant>,
    is_closed: bool,
}

impl<Own> Shared<Own> {
    fn lock(&self) -> MutexGuard<'_, State<Own>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State<Own>>) -> MutexGuard<'a, State<Own>> {
        self.changed.wait_timeout(state, Interrupt::GLANCE).unwrap_or_else(PoisonError::into_inner).0
    }
}

impl<Own: Default + Send + 'static> Pool<Own>
where
    Browser<Own>: Protocol,
{
    pub fn new(grid: Grid, options: Options) -> Self {
        let (idle, in_use, asked, queued, line, refusals, last_trouble, drought, is_closed) = Default::default();
        let state = Mutex::new(State { idle, in_use, asked, queued, line, refusals, last_trouble, drought, is_closed });
        Self { grid, options, shared: Arc::new(Shared { state, changed: Condvar::new() }) }
    }

    /// Waits in line for a browser, from the grid or from another worker.
    pub fn take(&self) -> Result<Browser<Own>, DriverError> {
        let me = thread::current().id();
        let mut state = self.shared.lock();
        state.line.push_back(me);
        let mut next_look = Some(Instant::now() + BETWEEN_LOOKS);
        let outcome = loop {
            if let Some(browser) = (state.line.front() == Some(&me)).then(|| state.idle.pop()).flatten() {
                state.in_use += 1;
                state.drought = None;
                break Ok(browser);
            }
            if let Some(error) = self.reason_to_give_up(&mut state) {
                break Err(error);
            }
            self.ask_for_more(&mut state);
            if state.drought.is_some() && next_look.is_some_and(|time| time < Instant::now()) && state.line[0] == me {
                drop(state);
                let obstacle = self.grid.obstacle(self.options.family);
                obstacle.iter().for_each(|obstacle| (self.grid.tell)(&format!("Waiting for the grid: {obstacle}.")));
                next_look = obstacle.is_none().then(|| Instant::now() + BETWEEN_LOOKS);
                state = self.shared.lock();
            }
            state = self.shared.wait(state);
        };
        state.line.retain(|waiting| *waiting != me);
        self.shared.changed.notify_all();
        outcome
    }

    fn reason_to_give_up(&self, state: &mut State<Own>) -> Option<DriverError> {
        if self.options.interrupt.is_raised() {
            return Some(DriverError::Interrupted);
        }
        if state.in_use + state.idle.len() > 0 {
            return None;
        }
        let since = *state.drought.get_or_insert_with(Instant::now);
        let (grid, browser) = (self.grid.name(), browser_name(self.options.family));
        Some(DriverError::Broken(match &state.last_trouble {
            Some((_, Trouble::Unusable(reason))) if state.asked == 0 => reason.clone(),
            Some((_, Trouble::Refused(reason))) if state.refusals >= MOST_REFUSALS => {
                format!("the grid at {grid} can't start {browser}: {reason}")
            }
            _ if since.elapsed() > self.grid.patience => {
                let obstacle = self.grid.obstacle(self.options.family).unwrap_or("it did not say why".to_owned());
                format!("the grid at {grid} gave no browser in time: {obstacle}. --remote-wait sets how long to wait")
            }
            _ => return None,
        }))
    }

    /// No more is asked for than is held, so that what is released at the end lets every request through.
    fn ask_for_more(&self, state: &mut State<Own>) {
        let is_too_soon = state.last_trouble.as_ref().is_some_and(|(when, _)| when.elapsed() < AFTER_A_REFUSAL);
        let wanted = state.line.len().saturating_sub(state.idle.len()).min((state.in_use + state.idle.len()).max(1));
        if is_too_soon || state.asked >= wanted {
            return;
        }
        state.asked += 1;
        state.queued += 1;
        let (grid, options, shared) = (self.grid.clone(), self.options.clone(), Arc::clone(&self.shared));
        thread::spawn(move || {
            let answer = Lease::take(&grid, &options);
            shared.lock().queued -= 1;
            let outcome = answer.and_then(|lease| {
                if shared.lock().is_closed {
                    return Ok(None);
                }
                let transport = lease.connect(options.family)?;
                let browser = Browser::greet(Host::Grid(lease), transport, &options);
                browser.map(Some).map_err(|error| Trouble::Refused(error.to_string()))
            });
            let mut state = shared.lock();
            match outcome {
                Ok(browser) => {
                    state.idle.extend(browser);
                    (state.refusals, state.last_trouble) = (0, None);
                }
                Err(trouble) => {
                    let has_only_queued = matches!(&trouble, Trouble::Refused(reason) if reason.contains("timed out"));
                    state.refusals += u32::from(!has_only_queued);
                    state.last_trouble = Some((Instant::now(), trouble));
                }
            }
            state.asked -= 1;
            shared.changed.notify_all();
        });
    }
}

impl<Own> Pool<Own> {
    /// Ends a turn. With no browser, the one that was taken has been lost.
    pub fn give_back(&self, browser: Option<Browser<Own>>) {
        let mut state = self.shared.lock();
        state.in_use -= 1;
        if browser.is_none() {
            // What the grid refused while this one was held says nothing of the place that is free now.
            (state.refusals, state.last_trouble) = (0, None);
        }
        state.idle.extend(browser);
        self.shared.changed.notify_all();
    }
}

impl<Own> Drop for Pool<Own> {
    fn drop(&mut self) {
        let start = Instant::now();
        self.shared.lock().is_closed = true;
        let mut blocked_since = None;
        loop {
            let mut state = self.shared.lock();
            let (idle, asked) = (std::mem::take(&mut state.idle), state.asked);
            drop(state);
            thread::scope(|scope| {
                for Browser { host, .. } in idle {
                    scope.spawn(|| drop(host));
                }
            });
            // A request that gets through leaves a browser to release. One that only queues ends with its connection.
            if asked == 0 || start.elapsed() > LONGEST_FAREWELL {
                return;
            }
            if self.grid.obstacle(self.options.family).is_none() || self.shared.lock().queued < asked {
                blocked_since = None;
            } else if blocked_since.get_or_insert_with(Instant::now).elapsed() > LONGEST_ANSWER {
                return;
            }
            thread::sleep(Interrupt::GLANCE * 4);
        }
    }
}
