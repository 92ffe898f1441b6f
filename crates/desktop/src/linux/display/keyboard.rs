//! The keyboard. A character that it lacks is given one of its spare keys.

use std::collections::{HashMap, VecDeque};

use deviate_screen::{Chord, Modifier};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt as _, KEY_PRESS_EVENT, KEY_RELEASE_EVENT, Keycode, Keysym};
use x11rb::rust_connection::RustConnection;

use super::{Display, Failure};

const SHIFT: Keysym = 0xffe1;
const CONTROL: Keysym = 0xffe3;
const ALT: Keysym = 0xffe9;
const META: Keysym = 0xffeb;
const F1: Keysym = 0xffbe;

pub(super) struct Keymap {
    /// Each with whether Shift is held for it.
    keys: HashMap<Keysym, (Keycode, bool)>,
    /// The one that has been free for longest first.
    spare: VecDeque<Keycode>,
}

impl Keymap {
    pub fn read(connection: &RustConnection) -> Result<Self, Failure> {
        let (first, last) = (connection.setup().min_keycode, connection.setup().max_keycode);
        let mapping = connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let rows = || (first..=last).zip(mapping.keysyms.chunks(mapping.keysyms_per_keycode.max(2).into()));
        let level = |level: usize| rows().rev().map(move |(code, symbols)| (symbols[level], (code, level == 1)));
        let spare = rows().skip(1).filter(|(_, symbols)| symbols.iter().all(|symbol| *symbol == x11rb::NO_SYMBOL));
        Ok(Self { keys: level(1).chain(level(0)).collect(), spare: spare.map(|(code, _)| code).collect() })
    }
}

fn symbol_of(character: char) -> Keysym {
    match character {
        '\n' => 0xff0d,
        '\t' => 0xff09,
        ' '..='~' | '\u{a0}'..='\u{ff}' => character.into(),
        _ => 0x0100_0000 + Keysym::from(character),
    }
}

fn symbol_named(key: &str) -> Keysym {
    match key {
        "Space" => 0x20,
        "Backspace" => 0xff08,
        "Tab" => 0xff09,
        "Enter" => 0xff0d,
        "Escape" => 0xff1b,
        "Home" => 0xff50,
        "ArrowLeft" => 0xff51,
        "ArrowUp" => 0xff52,
        "ArrowRight" => 0xff53,
        "ArrowDown" => 0xff54,
        "PageUp" => 0xff55,
        "PageDown" => 0xff56,
        "End" => 0xff57,
        "Insert" => 0xff63,
        "ContextMenu" => 0xff67,
        "NumpadEnter" => 0xff8d,
        "CapsLock" => 0xffe5,
        "Delete" => 0xffff,
        "Shift" => SHIFT,
        "Control" | "ControlOrMeta" => CONTROL,
        "Alt" => ALT,
        "Meta" => META,
        _ => match key.strip_prefix('F').and_then(|number| number.parse::<Keysym>().ok()) {
            Some(number) => F1 + number - 1,
            None => key.chars().next().map_or(x11rb::NO_SYMBOL, symbol_of),
        },
    }
}

impl Display {
    pub fn press(&mut self, chord: &Chord) -> Result<(), Failure> {
        let held = chord.modifiers.iter().map(|modifier| match modifier {
            Modifier::Alt => ALT,
            Modifier::Control | Modifier::ControlOrMeta => CONTROL,
            Modifier::Meta => META,
            Modifier::Shift => SHIFT,
        });
        // Menus write Ctrl+S for what is typed with no Shift.
        let is_shortcut = chord.key.len() == 1 && !chord.modifiers.is_empty();
        let key = if is_shortcut { chord.key.to_lowercase() } else { chord.key.clone() };
        self.strike(held.collect(), symbol_named(&key))
    }

    pub fn type_character(&mut self, character: char) -> Result<(), Failure> {
        self.strike(Vec::new(), symbol_of(character))
    }

    /// If not, typing it changes the keyboard, which the program must have finished with the last key by then.
    pub fn has_key_for(&self, character: char) -> bool {
        self.keymap.keys.contains_key(&symbol_of(character))
    }

    fn strike(&mut self, mut held: Vec<Keysym>, symbol: Keysym) -> Result<(), Failure> {
        let (key, is_shifted) = self.key_for(symbol)?;
        if is_shifted && !held.contains(&SHIFT) {
            held.push(SHIFT);
        }
        let modifiers = held.iter().filter_map(|symbol| Some(self.keymap.keys.get(symbol)?.0));
        let keys: Vec<Keycode> = modifiers.chain([key]).collect();
        keys.iter().try_for_each(|&key| self.send_input(KEY_PRESS_EVENT, key, (0, 0)))?;
        keys.iter().rev().try_for_each(|&key| self.send_input(KEY_RELEASE_EVENT, key, (0, 0)))
    }

    fn key_for(&mut self, symbol: Keysym) -> Result<(Keycode, bool), Failure> {
        let Keymap { keys, spare } = &mut self.keymap;
        if let Some(key) = spare.pop_front_if(|_| !keys.contains_key(&symbol)) {
            spare.push_back(key);
            keys.retain(|_, (other, _)| *other != key);
            keys.insert(symbol, (key, false));
            self.connection.change_keyboard_mapping(1, key, 2, &[symbol, symbol])?;
        }
        Ok(keys.get(&symbol).copied().unwrap_or_default())
    }

    /// Caps Lock would stay on for the next run.
    pub(super) fn unlock_capitals(&mut self) -> Result<(), Failure> {
        let held = self.connection.query_pointer(self.root)?.reply()?.mask;
        let is_locked = held.contains(x11rb::protocol::xproto::KeyButMask::LOCK);
        if is_locked { self.press(&Chord::bare("CapsLock")) } else { Ok(()) }
    }
}
