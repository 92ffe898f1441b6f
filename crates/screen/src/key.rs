use std::fmt;
use std::str::FromStr;

use crate::closest_word;

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub enum Modifier {
    Alt,
    Control,
    /// Meta on macOS, Control elsewhere.
    ControlOrMeta,
    Meta,
    Shift,
}

/// A key with the modifiers held around it, spelled as in Playwright: `Enter`, `Control+Shift+a`.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Chord {
    pub modifiers: Vec<Modifier>,
    /// One character, or a name such as `ArrowLeft`.
    pub key: String,
}

const NAMES: &str = "Enter Escape Tab Backspace Delete Insert Space Home End PageUp PageDown ArrowLeft ArrowUp \
    ArrowRight ArrowDown F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Shift Control Alt Meta ControlOrMeta CapsLock \
    ContextMenu NumpadEnter";

const OTHER_SPELLINGS: &str = "Esc=Escape Return=Enter Del=Delete Ctrl=Control Cmd=Meta Command=Meta Option=Alt \
    Left=ArrowLeft Up=ArrowUp Right=ArrowRight Down=ArrowDown ShiftLeft=Shift ShiftRight=Shift ControlLeft=Control \
    ControlRight=Control AltLeft=Alt AltRight=Alt MetaLeft=Meta MetaRight=Meta Backquote=` Minus=- Equal== \
    Backslash=\\ BracketLeft=[ BracketRight=] Semicolon=; Quote=' Comma=, Period=. Slash=/ NumpadAdd=+ \
    NumpadSubtract=- NumpadMultiply=* NumpadDivide=/ NumpadDecimal=.";

impl Chord {
    pub fn bare(key: &str) -> Self {
        Self { modifiers: Vec::new(), key: key.to_owned() }
    }
}

fn canonical(spelling: &str) -> Result<String, String> {
    if spelling.chars().count() == 1 {
        return Ok(spelling.to_owned());
    }
    let lowercase = spelling.to_ascii_lowercase();
    let by_code = ["key", "digit", "numpad"].iter().find_map(|prefix| lowercase.strip_prefix(prefix));
    let spellings = NAMES.split(' ').map(|name| (name, name));
    let mut spellings = spellings.chain(OTHER_SPELLINGS.split(' ').filter_map(|pair| pair.split_once('=')));
    let known = spellings.find(|(known, _)| known.eq_ignore_ascii_case(spelling)).map(|(_, name)| name);
    known.or(by_code.filter(|rest| rest.len() == 1)).map(str::to_owned).ok_or_else(|| {
        match closest_word(spelling, NAMES.split(' ')) {
            Some(name) => format!("did you mean \"{name}\"?"),
            None => "name one key, such as \"Enter\" or \"Control+a\"; `type` enters text".to_owned(),
        }
    })
}

/// The error is a suggested fix.
impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut modifiers = Vec::new();
        let mut rest = text;
        while let Some((held, after)) = rest.split_once('+').filter(|(held, _)| !held.is_empty()) {
            modifiers.push(match canonical(held.trim())?.as_str() {
                "Alt" => Modifier::Alt,
                "Control" => Modifier::Control,
                "ControlOrMeta" => Modifier::ControlOrMeta,
                "Meta" => Modifier::Meta,
                "Shift" => Modifier::Shift,
                _ => return Err("only Shift, Control, Alt and Meta can be held; give each other key its own step".into()),
            });
            rest = after;
        }
        Ok(Self { modifiers, key: canonical(if rest == " " { "Space" } else { rest.trim() })? })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.modifiers.iter().try_for_each(|modifier| write!(formatter, "{modifier:?}+"))?;
        formatter.write_str(&self.key)
    }
}

#[cfg(test)]
mod tests {
    use super::Chord;

    #[test]
    fn spellings_of_one_chord_agree() {
        for (typed, meant) in
            [("ctrl + KeyA", "Control+a"), ("esc", "Escape"), ("Control++", "Control++"), ("Equal", "=")]
        {
            assert_eq!(typed.parse::<Chord>().unwrap().to_string(), meant);
        }
    }

    #[test]
    fn a_misspelled_key_gets_a_suggestion() {
        assert_eq!("Entr".parse::<Chord>().unwrap_err(), "did you mean \"Enter\"?");
    }
}
