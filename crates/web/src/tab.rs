//! One tab: its frames, and how far its page has loaded.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

/// A navigation that was asked for may never start: a `mailto:` link, or a page that the user stays on.
const LONGEST_WAIT_FOR_START: Duration = Duration::from_millis(500);
/// Once the page itself is there, a slow image or tracker must not hold everything up.
const LONGEST_WAIT_FOR_ASSETS: Duration = Duration::from_secs(2);
/// A page's process only ever grows, so it is not kept for longer than this.
pub(crate) const MOST_VISITS_TO_A_CONTEXT: u32 = 50;
pub(crate) const LONGEST_TAB_CHANGE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Load {
    Done,
    Asked(Instant),
    Fetching,
    Parsing(Instant),
    Parsed(Instant),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub parent: Option<String>,
    /// Where the page's own scripts run, and Deviate's with them.
    pub context: Option<u32>,
    /// The number of its `iframe` element in the parent's context, once it has been asked for.
    pub owner: Option<u32>,
}

#[derive(Debug)]
pub(crate) struct Tab {
    /// Also the id of its main frame.
    pub target: String,
    pub session: String,
    pub frames: BTreeMap<String, Frame>,
    pub load: Load,
    pub document: u64,
    /// The address that failed, while the browser shows an error page of its own.
    pub unreachable: Option<String>,
    /// The origins whose storage is yet to be filled, each with the script that will do it.
    pub storage_scripts: Vec<(String, String)>,
}

impl Tab {
    pub fn new(target: String, session: String, load: Load) -> Self {
        Self {
            target,
            session,
            frames: BTreeMap::new(),
            load,
            document: 0,
            unreachable: None,
            storage_scripts: Vec::new(),
        }
    }

    pub fn main_context(&self) -> Option<u32> {
        self.frames.get(&self.target)?.context
    }

    pub fn is_loading(&self, hang_limit: Duration) -> bool {
        match self.load {
            Load::Done => false,
            Load::Asked(since) => since.elapsed() < LONGEST_WAIT_FOR_START,
            Load::Fetching => true,
            // A page that streams for ever is still there to be used.
            Load::Parsing(since) => since.elapsed() < hang_limit / 2,
            Load::Parsed(since) => since.elapsed() < LONGEST_WAIT_FOR_ASSETS,
        }
    }

    pub fn is_leaving(&self) -> bool {
        matches!(self.load, Load::Fetching)
            || matches!(self.load, Load::Asked(since) if since.elapsed() < LONGEST_WAIT_FOR_START)
    }
}
