//! Key events as a US keyboard sends them.

use deviate_screen::{Chord, Modifier};
use serde_json::{Value, json};

const KEY_CODES: &str = "Backspace=8 Tab=9 Enter=13 NumpadEnter=13 Shift=16 Control=17 Alt=18 CapsLock=20 Escape=27 \
    Space=32 PageUp=33 PageDown=34 End=35 Home=36 ArrowLeft=37 ArrowUp=38 ArrowRight=39 ArrowDown=40 Insert=45 \
    Delete=46 Meta=91 ContextMenu=93";

/// The characters of each key that is no letter, without and with Shift, then its code and legacy number.
const SYMBOLS: [(&str, &str, u32); 11] = [
    (";:", "Semicolon", 186),
    ("=+", "Equal", 187),
    (",<", "Comma", 188),
    ("-_", "Minus", 189),
    (".>", "Period", 190),
    ("/?", "Slash", 191),
    ("`~", "Backquote", 192),
    ("[{", "BracketLeft", 219),
    ("\\|", "Backslash", 220),
    ("]}", "BracketRight", 221),
    ("'\"", "Quote", 222),
];

const SHIFT: u32 = 8;

#[derive(Default)]
struct Key {
    key: String,
    code: String,
    number: u32,
    text: String,
}

fn named(name: &str) -> Key {
    let listed = KEY_CODES.split(' ').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')?.parse().ok());
    let function_key = name.strip_prefix('F').and_then(|number| number.parse::<u32>().ok()).map(|number| 111 + number);
    let (key, text) = match name {
        "Enter" | "NumpadEnter" => ("Enter", "\r"),
        "Space" => (" ", " "),
        _ => (name, ""),
    };
    let side = if matches!(name, "Shift" | "Control" | "Alt" | "Meta") { "Left" } else { "" };
    Key {
        key: key.to_owned(),
        code: format!("{name}{side}"),
        number: listed.or(function_key).unwrap_or_default(),
        text: text.to_owned(),
    }
}

fn typing(character: char) -> Key {
    let digit = ["0123456789", ")!@#$%^&*("].iter().find_map(|row| row.find(character));
    let symbol = SYMBOLS.iter().find(|(characters, ..)| characters.contains(character));
    let (code, number) = match (character, digit, symbol) {
        ('\n', ..) => return named("Enter"),
        (' ', ..) => return named("Space"),
        ('a'..='z' | 'A'..='Z', ..) => {
            (format!("Key{}", character.to_ascii_uppercase()), character.to_ascii_uppercase().into())
        }
        (_, Some(digit), _) => (format!("Digit{digit}"), 48 + digit as u32),
        (_, _, Some((_, code, number))) => ((*code).to_owned(), *number),
        _ => (String::new(), 0),
    };
    Key { key: character.to_string(), code, number, text: character.to_string() }
}

fn modifier_key(modifier: Modifier) -> (Key, u32) {
    match modifier {
        Modifier::Alt => (named("Alt"), 1),
        Modifier::Meta => (named("Meta"), 4),
        Modifier::ControlOrMeta if cfg!(target_os = "macos") => (named("Meta"), 4),
        Modifier::Control | Modifier::ControlOrMeta => (named("Control"), 2),
        Modifier::Shift => (named("Shift"), SHIFT),
    }
}

fn event(key: &Key, is_down: bool, held: u32) -> Value {
    let text = if is_down && held & !SHIFT == 0 { key.text.as_str() } else { "" };
    let kind = match (is_down, text) {
        (false, _) => "keyUp",
        (true, "") => "rawKeyDown",
        (true, _) => "keyDown",
    };
    json!({"type": kind, "key": key.key, "code": key.code, "windowsVirtualKeyCode": key.number, "text": text, "modifiers": held})
}

/// The parameters of each `Input.dispatchKeyEvent` that pressing a chord takes.
pub(crate) fn press(chord: &Chord) -> Vec<Value> {
    let mut events = Vec::new();
    let mut held = 0;
    for (key, bit) in chord.modifiers.iter().copied().map(modifier_key) {
        held |= bit;
        events.push(event(&key, true, held));
    }
    let key = match chord.key.parse::<char>() {
        Ok(character) if held & SHIFT != 0 => typing(character.to_ascii_uppercase()),
        Ok(character) => typing(character),
        Err(_) if chord.key == "ControlOrMeta" => modifier_key(Modifier::ControlOrMeta).0,
        Err(_) => named(&chord.key),
    };
    events.extend([event(&key, true, held), event(&key, false, held)]);
    for (key, bit) in chord.modifiers.iter().rev().copied().map(modifier_key) {
        held &= !bit;
        events.push(event(&key, false, held));
    }
    events
}

/// The key events around pasted text. They are a phone keyboard's, which wake listeners and mean no shortcut.
pub(crate) fn around_paste() -> [Value; 2] {
    let key = Key { key: "Unidentified".to_owned(), ..Key::default() };
    [event(&key, true, 0), event(&key, false, 0)]
}
