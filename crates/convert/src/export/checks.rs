//! What an export must check besides its steps, so that it fails where the flow does.

use deviate_events::Check;
use deviate_flow::{Flow, Step, Template};

/// Each script declares one function, which runs in the page and returns messages worded as Deviate's own.
/// `brokenText(typed)` takes the texts that the test has entered.
pub(super) const BROKEN_TEXT: &str = include_str!("../../scripts/page/broken-text.js");
/// `blankPage()`
pub(super) const BLANK_PAGE: &str = include_str!("../../scripts/page/blank-page.js");
/// `isAllowed(message, allowed)` runs anywhere, and says whether one of the `allow` lines' texts excuses a message.
pub(super) const IS_ALLOWED: &str = include_str!("../../scripts/page/is-allowed.js");

const WATCHED: [Check; 4] = [Check::Exception, Check::ServerError, Check::BrokenText, Check::BlankPage];
/// A step or a rule of the flow shows these, or the browser's silence does.
const SELF_EVIDENT: [Check; 7] =
    [Check::Crash, Check::Hang, Check::Invariant, Check::DeadEnd, Check::Step, Check::Accepted, Check::WrongAnswer];

#[derive(Debug)]
pub(super) struct Checks {
    /// The check that failed, if the flow is a finding.
    pub finding: Option<Check>,
    /// The built-in checks that the test has to make.
    pub watched: Vec<Check>,
    /// Whether the page is checked after each action. A finding ends at the one that matters.
    pub after_each_action: bool,
    pub allowed: Vec<Template>,
}

impl Checks {
    pub fn new(flow: &Flow, has_all: bool) -> Self {
        let finding = failed_check(flow);
        let allowed = flow.steps().filter_map(|(_, step)| match step {
            Step::Allow(text) => Some(text.clone()),
            _ => None,
        });
        Self {
            finding,
            watched: WATCHED.into_iter().filter(|check| has_all || finding == Some(*check)).collect(),
            after_each_action: has_all,
            allowed: allowed.collect(),
        }
    }

    pub fn watches(&self, check: Check) -> bool {
        self.watched.contains(&check)
    }

    /// The warning for `allow` lines that the test has no use for.
    pub fn idle_allowance(&self) -> Option<String> {
        let warning = "`allow` has nothing to excuse, since the test has no built-in checks. --checks adds them.";
        (self.watched.is_empty() && self.finding.is_none() && !self.allowed.is_empty()).then(|| warning.to_owned())
    }

    /// Whether the test is about timing that only holds if it waits for the app as Deviate does.
    pub fn are_strict(&self) -> bool {
        self.finding.is_some() || self.after_each_action
    }
}

/// A finding's heading starts with the title of its check.
fn failed_check(flow: &Flow) -> Option<Check> {
    flow.heading().find_map(|comment| {
        let (title, _) = comment.split_once(": ")?;
        WATCHED.into_iter().chain(SELF_EVIDENT).find(|check| check.title() == title)
    })
}
