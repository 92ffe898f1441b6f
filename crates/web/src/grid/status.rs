//! What a hub shows of its nodes. Some grids show nothing, so none of this decides whether to ask for a browser.

use std::time::Duration;

use serde_json::Value;
use ureq::http::Method;

use super::Grid;
use super::lease::browser_name;
use crate::Family;

fn slots(node: &Value) -> impl Iterator<Item = &Value> {
    node["slots"].as_array().into_iter().flatten()
}

fn is_taken(slot: &&Value) -> bool {
    !slot["session"].is_null()
}

impl Grid {
    fn nodes(&self) -> Option<Vec<Value>> {
        let status = self.command(Method::GET, "/status", None, Duration::from_secs(5)).ok()?;
        Some(status["nodes"].as_array()?.iter().filter(|node| node["availability"] == "UP").cloned().collect())
    }

    /// Why a request has to wait, unless a browser is on its way.
    pub(super) fn obstacle(&self, family: Family) -> Option<String> {
        let (nodes, browser) = (self.nodes()?, browser_name(family));
        let fits = |slot: &&Value| slot["stereotype"]["browserName"] == browser;
        if !nodes.iter().flat_map(slots).any(|slot| fits(&slot)) {
            return Some(format!("none of its nodes offers {browser}"));
        }
        let has_room = |node: &Value| {
            let is_below_limit = Some(slots(node).filter(is_taken).count() as u64) < node["maxSessions"].as_u64();
            is_below_limit && slots(node).filter(fits).any(|slot| !is_taken(&slot))
        };
        (!nodes.iter().any(|node| has_room(node) || is_starting(node))).then(|| "it is full".to_owned())
    }
}

fn is_starting(node: &Value) -> bool {
    slots(node).any(|slot| slot["session"]["sessionId"] == "reserved")
}
