//! A test may use any of its tabs, and a flow is always in the newest.

use deviate_flow::{CLOSES_THE_TAB, OPENS_A_TAB, Step};

use super::Reader;
use super::archive::Call;
use crate::import::{text_of, web_address};

#[derive(Default)]
pub(super) struct Tabs {
    /// The test's tabs that the flow's stand for, the newest last.
    open: Vec<String>,
    is_closing_by_hand: bool,
}

impl Tabs {
    pub fn close_by_hand(&mut self) {
        self.is_closing_by_hand = true;
    }
}

impl Reader<'_> {
    pub(super) fn follow_tabs(&mut self, event: &Call) {
        let tab = text_of(&event.params["pageId"]).to_owned();
        if event.method == "page" && event.params["openerPageId"].is_string() {
            self.tabs.open.push(tab);
            self.draft.remark_on_last_action(OPENS_A_TAB);
        } else if event.method == "pageClosed"
            && !std::mem::take(&mut self.tabs.is_closing_by_hand)
            && self.tabs.open.len() > 1
            && self.tabs.open.last() == Some(&tab)
            && self.is_followed(event)
        {
            self.tabs.open.pop();
            self.draft.remark_on_last_action(CLOSES_THE_TAB);
        }
    }

    /// Whether the test goes on, so that this is not just the browser being shut.
    fn is_followed(&self, event: &Call) -> bool {
        self.trace
            .calls
            .iter()
            .rfind(|call| call.class == "Frame")
            .is_some_and(|last| last.start_time > event.start_time)
    }

    /// Where the test has turned to another tab, the flow opens that tab's address in its own.
    pub(super) fn turn_to_tab_of(&mut self, call: &Call) {
        let before = self.trace.snapshots.tab(&call.call_id).next();
        let Some(tab) = call.page_id.as_ref().or(before.map(|it| &it.page_id)) else { return };
        match self.tabs.open.pop() {
            Some(current) if current != *tab && call.method != "goto" => {
                match before.map(|it| it.frame_url.as_str()).filter(|address| web_address(address).is_some()) {
                    Some(address) => {
                        self.draft
                            .warn("the test turned to another tab, which a flow can't, so it opens that tab's address");
                        let address = self.draft.shorten(address);
                        self.draft.add(Step::Open(deviate_flow::Template::literal(&address)));
                    }
                    None => self.draft.leave_out("turning to another tab", "a flow stays in the newest"),
                }
            }
            _ => {}
        }
        self.tabs.open.push(tab.clone());
    }
}
