//! A flow is always in the newest tab. This says where a recording strays from that.

use deviate_flow::{CLOSES_THE_TAB, OPENS_A_TAB, Step};

use crate::transcript::Transcript;

#[derive(Debug, Default)]
pub(crate) struct Tabs {
    /// The newest comes last.
    open: Vec<String>,
    /// Those that the user opened. A flow opens none, and does their steps in the tab that it has.
    left_out: Vec<String>,
    is_astray: bool,
}

impl Tabs {
    pub fn see(&mut self, tab: &str, transcript: &mut Transcript) {
        if !self.open.iter().chain(&self.left_out).any(|known| known == tab) {
            if !self.open.is_empty() {
                transcript.remark(OPENS_A_TAB);
            }
            self.open.push(tab.to_owned());
        }
    }

    pub fn leave_out(&mut self, tab: &str) {
        self.keep_only(|open| open != tab);
        self.left_out.push(tab.to_owned());
    }

    pub fn keep_only(&mut self, is_open: impl Fn(&str) -> bool) {
        self.open.retain(|tab| is_open(tab));
    }

    pub fn act_in(&mut self, tab: &str, transcript: &mut Transcript) {
        self.see(tab, transcript);
        let is_astray = self.open.iter().rev().skip(1).any(|older| older == tab);
        if is_astray && !self.is_astray {
            transcript.note("what follows was done in an older tab, and a flow stays in the newest one");
        }
        self.is_astray = is_astray;
    }

    /// Going back from a pop-up's first page closes it.
    pub fn close(&mut self, tab: &str, pages_before: usize, transcript: &mut Transcript) {
        if self.open.len() > 1 && self.open.last().is_some_and(|newest| newest == tab) {
            (0..=pages_before).for_each(|_| transcript.push_about(CLOSES_THE_TAB, Step::Back));
            transcript.remark(CLOSES_THE_TAB);
        }
        self.keep_only(|open| open != tab);
    }
}
