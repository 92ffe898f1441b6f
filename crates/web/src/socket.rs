//! Messages on WebSockets. Nothing ties an answer to its question, so the next message is taken for it.

use std::time::{Duration, Instant};

const LONGEST_ANSWER: Duration = Duration::from_millis(400);
/// After this many in a row, the app is taken to send messages that need no answer.
const MOST_UNANSWERED: u32 = 3;

#[derive(Debug, Default)]
pub(crate) struct Conversation {
    /// Only the first message after an action is waited on, or a chatty page would never settle.
    may_ask: bool,
    asked: Option<Instant>,
    unanswered: u32,
}

impl Conversation {
    pub fn begin_action(&mut self) {
        self.unanswered += u32::from(self.asked.take().is_some());
        self.may_ask = true;
    }

    pub fn ask(&mut self) {
        if std::mem::take(&mut self.may_ask) {
            self.asked = Some(Instant::now());
        }
    }

    pub fn answer(&mut self) {
        if self.asked.take().is_some() {
            self.unanswered = 0;
        }
    }

    pub fn awaits_answer(&self) -> bool {
        self.unanswered < MOST_UNANSWERED && self.asked.is_some_and(|asked| asked.elapsed() < LONGEST_ANSWER)
    }
}
