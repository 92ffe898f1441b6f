//! The requests in flight, and which of them are worth waiting for.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use deviate_screen::route;

use crate::socket::Conversation;

/// Past this a read is taken for a long poll. A write is more likely the very thing that the user asked for.
const LONGEST_READ: Duration = Duration::from_millis(1500);
const LONGEST_WRITE: Duration = Duration::from_secs(5);
/// A body that takes longer than this after its headers is a stream, or is not being read.
const LONGEST_BODY: Duration = Duration::from_millis(300);
const ROUNDS_OF_POLLING: u32 = 4;

#[derive(Debug)]
pub(crate) struct Request {
    pub method: String,
    pub url: String,
    /// The protocol's resource type.
    pub kind: String,
    /// It fetches a tab's main page.
    pub is_page: bool,
    pub session: String,
    /// The page load that it belongs to.
    pub loader: String,
    pub started: Instant,
    pub answered: Option<Instant>,
}

impl Request {
    fn route(&self) -> String {
        format!("{} {}", self.method, route(&self.url))
    }

    fn may_change_the_page(&self) -> bool {
        matches!(self.kind.as_str(), "Document" | "Script" | "Stylesheet" | "XHR" | "Fetch") && !self.loader.is_empty()
    }

    fn is_overdue(&self) -> bool {
        match self.answered {
            Some(answered) => answered.elapsed() > if self.kind == "Script" { LONGEST_WRITE } else { LONGEST_BODY },
            None => self.started.elapsed() > if self.method == "GET" { LONGEST_READ } else { LONGEST_WRITE },
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Traffic {
    in_flight: HashMap<String, Request>,
    /// Routes that have kept a page waiting without an answer.
    long_polls: HashSet<String>,
    /// How many calls to each route have ended since the last action.
    rounds: HashMap<String, u32>,
    last_action: Option<Instant>,
    /// Counts the awaited requests, so that a caller can tell whether any came and went.
    pub awaited_so_far: u64,
    pub socket: Conversation,
    /// A script has been waited for since the last look.
    pub has_worked: bool,
}

impl Traffic {
    pub fn start(&mut self, id: String, request: Request) {
        self.awaited_so_far += u64::from(self.is_awaited(&request));
        self.has_worked |= self.is_awaited(&request) && matches!(request.kind.as_str(), "XHR" | "Fetch");
        self.in_flight.insert(id, request);
    }

    pub fn answer(&mut self, id: &str) -> Option<&Request> {
        let request = self.in_flight.get_mut(id)?;
        request.answered = Some(Instant::now());
        Some(request)
    }

    pub fn is_in_flight(&self, id: &str) -> bool {
        self.in_flight.contains_key(id)
    }

    pub fn end(&mut self, id: &str) -> Option<Request> {
        let request = self.in_flight.remove(id)?;
        // Only a route that is asked again after each answer polls. A burst of calls side by side is one round.
        let route = request.route();
        if request.answered.is_some() && !self.in_flight.values().any(|other| other.route() == route) {
            *self.rounds.entry(route).or_default() += 1;
        }
        Some(request)
    }

    /// Drops the requests of pages that are gone: the browser doesn't always report their end.
    pub fn forget(&mut self, is_gone: impl Fn(&Request) -> bool) {
        self.in_flight.retain(|_, request| !is_gone(request));
    }

    pub fn begin_action(&mut self) {
        // A route that was answered and not asked again was only slow.
        let open: HashSet<String> = self.in_flight.values().map(Request::route).collect();
        self.long_polls.retain(|route| open.contains(route) || !self.rounds.contains_key(route));
        self.rounds.clear();
        self.socket.begin_action();
        self.last_action = Some(Instant::now());
    }

    /// Remembers what outlasted the wait, so that the next page doesn't wait for it again.
    pub fn learn_long_polls(&mut self) {
        let silent = self
            .in_flight
            .values()
            .filter(|request| !request.is_page && request.answered.is_none() && request.is_overdue());
        self.long_polls.extend(silent.map(Request::route));
    }

    fn follows_the_action(&self, request: &Request) -> bool {
        request.may_change_the_page() && self.last_action.is_none_or(|action| request.started >= action)
    }

    fn is_awaited(&self, request: &Request) -> bool {
        self.follows_the_action(request) && !request.is_overdue() && !self.polls(&request.route())
    }

    fn polls(&self, route: &str) -> bool {
        self.long_polls.contains(route) || self.rounds.get(route).is_some_and(|&rounds| rounds >= ROUNDS_OF_POLLING)
    }

    pub fn has_awaited(&self) -> bool {
        self.socket.awaits_answer() || self.in_flight.values().any(|request| self.is_awaited(request))
    }

    /// Whether an answer to the last action may still come, though it is no longer waited for.
    pub fn has_unanswered(&self) -> bool {
        let is_recent = |request: &Request| request.started.elapsed() < LONGEST_WRITE * 2;
        self.in_flight
            .values()
            .any(|request| self.follows_the_action(request) && request.answered.is_none() && is_recent(request))
    }

    fn awaited_page(&self) -> Option<&Request> {
        self.in_flight.values().find(|request| request.is_page && request.answered.is_none())
    }

    pub fn unanswered_page(&self) -> Option<String> {
        self.awaited_page().map(Request::route)
    }

    /// How long a tab has been waiting for its server.
    pub fn wait_for_page(&self) -> Option<Duration> {
        self.awaited_page().map(|request| request.started.elapsed())
    }
}
