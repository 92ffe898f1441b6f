//! The actions API, which `ActionChains` and its kin use: hovers, clicks, double clicks and keys.

use deviate_flow::Step;
use deviate_screen::{Chord, Need};
use serde_json::{Value, json};

use super::keys::Keyboard;
use super::session::{Session, Use};
use super::wire::{Reply, Request, element_in};
use crate::transcript::literal;

/// WebDriver's own command stops at a shadow root's host.
const FOCUSED: &str = "let focused = document.activeElement; \
    while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement; return focused";

#[derive(Debug, PartialEq)]
enum Gesture {
    Hover(String),
    Click(String),
    DoubleClick(String),
    /// They go to the element that was clicked before them, or else to the one with the focus.
    Keys(Option<String>, Vec<Chord>),
    Scroll,
    Lost(&'static str),
}

impl Gesture {
    fn element(&self) -> Option<&str> {
        match self {
            Self::Hover(element) | Self::Click(element) | Self::DoubleClick(element) => Some(element),
            Self::Keys(element, _) => element.as_deref(),
            Self::Scroll | Self::Lost(_) => None,
        }
    }
}

/// Each device has a list of its own, and their entries take turns.
fn in_order(body: &Value) -> Vec<&Value> {
    let lists: Vec<&Vec<Value>> =
        body["actions"].as_array().into_iter().flatten().filter_map(|device| device["actions"].as_array()).collect();
    let ticks = lists.iter().map(|list| list.len()).max().unwrap_or_default();
    (0..ticks).flat_map(|tick| lists.iter().filter_map(move |list| list.get(tick))).collect()
}

fn gestures(body: &Value, pointed_at: &mut Option<String>) -> Vec<Gesture> {
    let (mut gestures, mut keyboard) = (Vec::new(), Keyboard::default());
    let (mut clicked, mut is_down) = (None, false);
    for action in in_order(body) {
        let key = action["value"].as_str().and_then(|key| key.chars().next());
        match (action["type"].as_str().unwrap_or_default(), key) {
            ("keyDown", Some(key)) => keyboard.press(key),
            ("keyUp", Some(key)) => keyboard.release(key),
            ("scroll", _) if action["deltaY"].as_i64() > Some(0) => gestures.push(Gesture::Scroll),
            ("pointerMove", _) => {
                *pointed_at = element_in(&action["origin"]).map(str::to_owned);
                match std::mem::take(&mut is_down) {
                    true => gestures.push(Gesture::Lost("a drag")),
                    false => gestures.extend(pointed_at.clone().map(Gesture::Hover)),
                }
            }
            ("pointerDown", _) if action["button"].as_u64() > Some(0) => {
                gestures.push(Gesture::Lost("a click with another button than the left one"));
            }
            ("pointerDown", _) => is_down = true,
            ("pointerUp", _) if std::mem::take(&mut is_down) => {
                clicked.clone_from(pointed_at);
                let is_there = |last: &mut Gesture| {
                    matches!(last, Gesture::Hover(_) | Gesture::Click(_)) && last.element() == pointed_at.as_deref()
                };
                let earlier = gestures.pop_if(is_there);
                gestures.push(match (pointed_at.clone(), earlier) {
                    (Some(element), Some(Gesture::Click(_))) => Gesture::DoubleClick(element),
                    (Some(element), _) => Gesture::Click(element),
                    (None, _) => Gesture::Lost("a click at a position"),
                });
            }
            _ => {}
        }
        for stroke in keyboard.strokes.drain(..) {
            match gestures.last_mut() {
                Some(Gesture::Keys(_, strokes)) => strokes.push(stroke),
                _ => gestures.push(Gesture::Keys(clicked.clone(), vec![stroke])),
            }
        }
    }
    if is_down {
        gestures.push(Gesture::Lost("a press that is held"));
    }
    gestures
}

impl Session {
    pub(super) fn perform(&mut self, request: &Request, body: &Value) -> Reply {
        let gestures = gestures(body, &mut self.pointed_at);
        let mut uses = Vec::new();
        for gesture in &gestures {
            let focused = || element_in(&self.execute(FOCUSED, json!([])).value()).map(str::to_owned);
            let needs_focus = matches!(gesture, Gesture::Keys(..)) && !self.has_alert();
            let element = gesture.element().map(str::to_owned).or_else(|| needs_focus.then(focused)?);
            match element.map(|element| self.before_using(&element)).transpose() {
                Ok(used) => uses.push(used.flatten()),
                Err(reply) => return reply,
            }
        }
        let reply = self.forward(request);
        for (gesture, used) in gestures.iter().zip(uses).filter(|_| reply.status.is_success()) {
            match gesture {
                Gesture::Scroll => self.transcript.push(Step::Scroll),
                Gesture::Lost(what) => self.transcript.note(what),
                _ => self.write_down(used.as_ref(), |session, used| session.write_gesture(gesture, used)),
            }
        }
        reply
    }

    fn write_gesture(&mut self, gesture: &Gesture, used: &Use) {
        let target = literal(&used.target(Need::Pointer));
        match gesture {
            Gesture::Hover(element) => self.transcript.push_about(element, Step::Hover(target)),
            Gesture::DoubleClick(element) => self.transcript.push_about(element, Step::DoubleClick(target)),
            Gesture::Keys(_, strokes) => self.strike(used, strokes),
            _ => self.click(used),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::wire::ELEMENT;
    use super::Gesture::*;
    use super::*;

    /// Each word is an action: `>id` moves to an element, `down` and `up` are the button, and `+k` strikes a key.
    fn gestures_of(words: &str) -> Vec<Gesture> {
        let action = |word: &str| match word.split_at(1) {
            (">", "") => json!({"type": "pointerMove", "origin": "viewport"}),
            (">", id) => json!({"type": "pointerMove", "origin": {ELEMENT: id}}),
            ("+", key) => json!({"type": "keyDown", "value": key}),
            ("r", _) => json!({"type": "pointerDown", "button": 2}),
            ("d", _) => json!({"type": "pointerDown", "button": 0}),
            _ => json!({"type": "pointerUp"}),
        };
        gestures(&json!({"actions": [{"actions": words.split(' ').map(action).collect::<Vec<_>>()}]}), &mut None)
    }

    #[test]
    fn a_chain_is_told_as_gestures() {
        assert_eq!(gestures_of(">menu >entry down up"), [Hover("menu".into()), Click("entry".into())]);
        assert_eq!(gestures_of(">row down up down up"), [DoubleClick("row".into())]);
        let typed = Keys(Some("box".into()), vec![Chord::bare("h"), Chord::bare("i")]);
        assert_eq!(gestures_of(">box down up +h +i"), [Click("box".into()), typed]);
    }

    #[test]
    fn what_no_step_can_do_is_not_passed_off_as_a_click() {
        for chain in [">card down >lane up", ">card right up", "> down up", ">card down"] {
            assert!(matches!(gestures_of(chain)[..], [Hover(_), Lost(_)] | [Lost(_)]), "{chain}");
        }
    }
}
