//! Turns WebDriver's keystrokes into the text that a field ends up with, and the keys that mean more.

use std::path::Path;

use deviate_flow::Step;
use deviate_screen::{Chord, FieldKind, Modifier, Need, Widget};
use serde_json::json;

use super::session::{Session, Use};
use super::wire::ELEMENT;
use crate::transcript::literal;

/// From U+E000 on, as the protocol numbers them. A dash is a key that no flow names.
const NAMES: &str = "Release - - Backspace Tab - Enter Enter Shift Control Alt - Escape Space PageUp PageDown End Home \
    ArrowLeft ArrowUp ArrowRight ArrowDown Insert Delete ; = 0 1 2 3 4 5 6 7 8 9 * + , Minus . / - - - - - - - \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Meta";

fn name_of(key: char) -> String {
    let special = (u32::from(key) as usize).checked_sub(0xE000).and_then(|place| NAMES.split(' ').nth(place));
    match (key, special) {
        ('\n' | '\r', _) => "Enter".to_owned(),
        ('\t', _) => "Tab".to_owned(),
        (_, Some("Space")) => " ".to_owned(),
        (_, Some("Minus")) => "-".to_owned(),
        (_, Some("-")) => String::new(),
        (_, Some(name)) => name.to_owned(),
        (_, None) => key.to_string(),
    }
}

#[derive(Default)]
pub struct Keyboard {
    held: Vec<Modifier>,
    pub strokes: Vec<Chord>,
}

fn modifier(name: &str) -> Option<Modifier> {
    [Modifier::Shift, Modifier::Control, Modifier::Alt, Modifier::Meta].into_iter().find(|it| format!("{it:?}") == name)
}

impl Keyboard {
    pub fn press(&mut self, key: char) {
        let name = name_of(key);
        match modifier(&name) {
            // In `send_keys`, a modifier's second stroke lets it go.
            Some(modifier) if self.held.contains(&modifier) => self.release(key),
            Some(modifier) => self.held.push(modifier),
            None if name == "Release" => self.held.clear(),
            None if name.is_empty() => {}
            None => self.strokes.push(Chord { modifiers: self.held.clone(), key: name }),
        }
    }

    pub fn release(&mut self, key: char) {
        self.held.retain(|held| Some(*held) != modifier(&name_of(key)));
    }
}

/// A field's text while keys go into it.
#[derive(Default)]
struct Draft {
    text: Vec<char>,
    caret: usize,
    is_selected: bool,
    is_changed: bool,
    takes_lines: bool,
}

impl Draft {
    /// Returns whether the stroke did nothing but edit.
    fn take(&mut self, stroke: &Chord) -> bool {
        let is_shifted = stroke.modifiers == [Modifier::Shift];
        if matches!(stroke.modifiers[..], [Modifier::Control | Modifier::Meta]) && stroke.key == "a" {
            self.is_selected = true;
            return true;
        }
        let end = self.text.len();
        let (cut, typed) = match stroke.key.as_str() {
            _ if !stroke.modifiers.is_empty() && !is_shifted => return false,
            "Backspace" => (self.caret.saturating_sub(1)..self.caret, String::new()),
            "Delete" => (self.caret..end.min(self.caret + 1), String::new()),
            "Enter" if self.takes_lines => (self.caret..self.caret, "\n".to_owned()),
            key @ ("Home" | "End" | "ArrowLeft" | "ArrowRight") => {
                self.is_selected = is_shifted && [("Home", end), ("End", 0)].contains(&(key, self.caret));
                self.caret = match key {
                    "Home" => 0,
                    "End" => end,
                    "ArrowLeft" => self.caret.saturating_sub(1),
                    _ => end.min(self.caret + 1),
                };
                return true;
            }
            key if key.chars().count() > 1 => return false,
            key => (self.caret..self.caret, if is_shifted { key.to_uppercase() } else { key.to_owned() }),
        };
        let cut = if std::mem::take(&mut self.is_selected) { 0..end } else { cut };
        self.caret = cut.start + typed.chars().count();
        self.text.splice(cut, typed.chars());
        self.is_changed = true;
        true
    }
}

impl Session {
    pub(super) fn send_keys(&mut self, used: &Use, text: &str) {
        if used.sight.look.takes_files {
            let files: Vec<&Path> = text.lines().map(|path| self.parcels.copy_of(path)).collect();
            return self.transcript.upload(literal(&used.target(Need::File)), &files, &self.uploads);
        }
        let mut keyboard = Keyboard::default();
        text.chars().for_each(|key| keyboard.press(key));
        self.strike(used, &keyboard.strokes);
    }

    pub(super) fn enter_text(&mut self, used: &Use, text: &str) {
        let field = used.scene().widget(&used.aim, Need::Text);
        let is_secret = used.sight.look.is_secret || field.is_some_and(Widget::is_password);
        let secret = is_secret.then(|| field.map_or("", Widget::label));
        self.transcript.fill(&used.element, &used.target(Need::Text), text, secret);
    }

    pub(super) fn strike(&mut self, used: &Use, strokes: &[Chord]) {
        let widget = used.scene().widget(&used.aim, Need::Pointer);
        if widget.is_some_and(|widget| widget.options.is_some()) {
            return match self.read_back(used, "selectedOptions[0].label") {
                Some(label) => self.transcript.select(&used.element, &used.target(Need::Choice), &label, false),
                None => self.transcript.note("keys sent to a list"),
            };
        }
        let kind = widget.and_then(|widget| widget.field.as_ref()).map(|field| field.kind);
        if kind.is_none() && !used.sight.look.is_secret {
            let is_activation = |stroke: &Chord| stroke.modifiers.is_empty() && [" ", "Enter"].contains(&&*stroke.key);
            return match strokes {
                [stroke] if is_activation(stroke) && widget.is_some_and(|widget| widget.interactive) => {
                    self.click(used)
                }
                // It may be a password, for a field that has the focus somewhere else.
                _ if strokes.iter().filter(|stroke| stroke.key.chars().count() == 1).count() > 1 => {
                    self.transcript.note("text that was sent to something that is no field");
                }
                _ => strokes.iter().for_each(|stroke| self.press(&used.element, stroke)),
            };
        }
        let before: Vec<char> = widget.and_then(|widget| widget.value.as_deref()).unwrap_or_default().chars().collect();
        let takes_lines = kind == Some(FieldKind::Paragraphs);
        let is_selected = std::mem::take(&mut self.selected).is_some_and(|selected| selected == used.element);
        let mut draft = Draft { caret: before.len(), text: before, takes_lines, is_selected, is_changed: false };
        for (place, stroke) in strokes.iter().enumerate() {
            if draft.take(stroke) {
                continue;
            }
            self.write_draft(used, &mut draft, kind);
            // `press` goes to whatever has the focus.
            if self.transcript.last_element() != Some(&used.element) {
                self.click(used);
            }
            self.press(&used.element, stroke);
            if stroke.key == "Tab" && strokes[place..].iter().any(|later| later.key.chars().count() == 1) {
                // It may be a password, and there is no telling which field took it.
                return self.transcript.note("the text that was typed after Tab, into another field");
            }
        }
        self.write_draft(used, &mut draft, kind);
        self.selected = draft.is_selected.then(|| used.element.clone());
    }

    fn write_draft(&mut self, used: &Use, draft: &mut Draft, kind: Option<FieldKind>) {
        use FieldKind::{Colour, Date, DateTime, Month, Range, Time, Week};
        // These take keys in the order that the browser's language shows them, and hold something else.
        let is_picked = matches!(kind, Some(Colour | Date | DateTime | Month | Range | Time | Week));
        if std::mem::take(&mut draft.is_changed) || is_picked {
            let held = is_picked.then(|| self.read_back(used, "value")).flatten();
            self.enter_text(used, &held.unwrap_or_else(|| draft.text.iter().collect()));
        }
    }

    fn read_back(&self, used: &Use, property: &str) -> Option<String> {
        let ask = || self.execute(&format!("return arguments[0].{property}"), json!([{ELEMENT: used.element}]));
        (!self.has_alert()).then(ask)?.success()?.as_str().map(str::to_owned)
    }

    pub(super) fn press(&mut self, element: &str, stroke: &Chord) {
        let key = if stroke.key == " " { "Space" } else { &stroke.key };
        let chord = Chord { key: key.to_owned(), ..stroke.clone() };
        self.transcript.push_about(element, Step::press(&chord.to_string()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The field's text, and the keys that were no edits.
    fn after(before: &str, keys: &str) -> (String, String) {
        let mut keyboard = Keyboard::default();
        keys.chars().for_each(|key| keyboard.press(key));
        let mut draft = Draft { text: before.chars().collect(), caret: before.len(), ..Draft::default() };
        let others: Vec<String> = keyboard.strokes.iter().filter(|it| !draft.take(it)).map(Chord::to_string).collect();
        (draft.text.into_iter().collect(), others.join(" "))
    }

    #[test]
    fn editing_keys_change_the_text_and_others_are_pressed() {
        for (before, keys, text, others) in [
            ("Ad", "x\u{e003}a\u{e00d}\u{e008}b\u{e008}yron\u{e007}", "Ada Byron", "Enter"),
            ("old", "\u{e009}a\u{e000}new-1\u{e027}", "new-1-", ""),
            ("old", "\u{e008}\u{e011}\u{e000}\u{e017}", "", ""),
            ("bc", "\u{e011}a\u{e010}d\u{e015}\u{e00c}\u{e03c}\u{e03d}s", "abcd", "ArrowDown Escape F12 Meta+s"),
        ] {
            assert_eq!(after(before, keys), (text.to_owned(), others.to_owned()), "{keys:?}");
        }
    }
}
