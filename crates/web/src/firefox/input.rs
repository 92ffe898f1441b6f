//! Input, as WebDriver's chains of actions.

use std::time::Duration;

use deviate_screen::{Chord, DriverError, Modifier};
use serde_json::{Value, json};

use super::Firefox;
use crate::input::BETWEEN_CLICKS;
use crate::protocol::Point;

/// WebDriver names these keys by characters of private use, from U+E000 on.
const KEYS: &str = "Backspace=03 Tab=04 Enter=06 NumpadEnter=07 Shift=08 Control=09 Alt=0A Escape=0C Space=0D \
    PageUp=0E PageDown=0F End=10 Home=11 ArrowLeft=12 ArrowUp=13 ArrowRight=14 ArrowDown=15 Insert=16 Delete=17 \
    F1=31 F2=32 F3=33 F4=34 F5=35 F6=36 F7=37 F8=38 F9=39 F10=3A F11=3B F12=3C Meta=3D";

fn key(name: &str, is_mac: bool) -> Option<char> {
    match name {
        "\n" => key("Enter", is_mac),
        "ControlOrMeta" => key(if is_mac { "Meta" } else { "Control" }, is_mac),
        _ => name.parse().ok().or_else(|| {
            let offset = KEYS.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))?;
            char::from_u32(0xE000 + u32::from_str_radix(offset, 16).ok()?)
        }),
    }
}

/// There are none for the few keys that WebDriver has no name for.
pub(super) fn keys(chord: &Chord, is_mac: bool) -> Option<Value> {
    let last = key(&chord.key, is_mac)?;
    let last = if chord.modifiers.contains(&Modifier::Shift) { last.to_ascii_uppercase() } else { last };
    let held = chord.modifiers.iter().filter_map(|modifier| key(&format!("{modifier:?}"), is_mac));
    let all: Vec<char> = held.chain([last]).collect();
    let down = all.iter().map(|key| json!({"type": "keyDown", "value": key}));
    let up = all.iter().rev().map(|key| json!({"type": "keyUp", "value": key}));
    Some(json!({"type": "key", "id": "keyboard", "actions": down.chain(up).collect::<Value>()}))
}

/// Only clicks of one chain count as a double click.
pub(super) fn pointer((x, y): Point, clicks: usize) -> Value {
    let mut actions = vec![json!({"type": "pointerMove", "x": x, "y": y})];
    for click in 0..clicks {
        actions.extend((click > 0).then(|| json!({"type": "pause", "duration": BETWEEN_CLICKS.as_millis()})));
        actions.extend(["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0})));
    }
    json!({"type": "pointer", "id": "mouse", "actions": actions})
}

impl Firefox {
    /// A form is sent twice only if its server is slow, as in Chromium, and not because Firefox is slow to show the answer.
    pub(super) fn click_twice(&mut self, point: Point) -> Result<(), DriverError> {
        /// Firefox takes about this long to tell of an answer that came at once.
        const LONGEST_PROMPT_ANSWER: Duration = Duration::from_millis(70);
        let (before, requests) = (self.documents, self.traffic.awaited_so_far);
        self.own.has_held_a_click = false;
        self.perform(pointer(point, 2))?;
        if !self.own.has_held_a_click {
            return Ok(());
        }
        self.pump_while(LONGEST_PROMPT_ANSWER, |browser| browser.traffic.awaited_so_far == requests)?;
        let waited = |browser: &Self| browser.traffic.wait_for_page().filter(|_| browser.documents == before);
        let left = LONGEST_PROMPT_ANSWER.saturating_sub(waited(self).unwrap_or_default());
        self.pump_while(left.max(Duration::from_millis(5)), |browser| waited(browser).is_some())?;
        let is_first_answer_due = waited(self).is_some() && self.traffic.awaited_so_far == requests + 1;
        if is_first_answer_due { self.perform(pointer(point, 1)) } else { Ok(()) }
    }

    pub(super) fn perform(&mut self, chain: Value) -> Result<(), DriverError> {
        let tab = self.tab()?.target.clone();
        // A refusal means that the input closed the page, which is the app's business. A key may still be down.
        if self.call("input.performActions", json!({"context": tab, "actions": [chain]}))?.is_err() {
            let _ = self.call("input.releaseActions", json!({"context": tab}))?;
        }
        Ok(())
    }
}
