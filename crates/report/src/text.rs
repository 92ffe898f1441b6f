//! Keeps the app's text from being anything but text.

/// One line in which control characters, line breaks among them, and changes of writing direction are spelled out.
pub fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// Like [`printable`], but keeps the lines and their indentation.
pub(crate) fn printable_lines(text: &str) -> String {
    text.lines().map(|line| printable(&line.replace('\t', "    "))).collect::<Vec<_>>().join("\n")
}

/// Like [`printable`], but keeps the tabs and the line endings, without which the diff would not apply.
pub(crate) fn printable_diff(diff: &str) -> String {
    let line = |line: &str| {
        let (line, ending) = line.strip_suffix('\r').map_or((line, "\n"), |line| (line, "\r\n"));
        line.split('\t').map(printable).collect::<Vec<_>>().join("\t") + ending
    };
    diff.split_terminator('\n').map(line).collect()
}

/// A TOML string that is also printable. TOML reads all of JSON's escapes, but bars DEL, which JSON leaves as it is.
pub(crate) fn toml_string(text: &str) -> String {
    let escape = |character: char| {
        if is_unprintable(character) { format!("\\u{:04x}", u32::from(character)) } else { character.to_string() }
    };
    serde_json::Value::from(text).to_string().chars().map(escape).collect()
}

fn is_unprintable(character: char) -> bool {
    let steers_direction =
        matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let breaks_line = matches!(character, '\u{2028}' | '\u{2029}');
    let is_barred_from_xml = matches!(character, '\u{fffe}' | '\u{ffff}');
    character.is_control() || steers_direction || breaks_line || is_barred_from_xml
}

/// A part of a file's name that is safe on any system and in any shell.
pub(crate) fn slug(text: &str) -> String {
    const LONGEST: usize = 48;
    let mut slug = String::new();
    for word in text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        if slug.len() + word.len() >= LONGEST {
            break;
        }
        slug.extend((!slug.is_empty()).then_some('-'));
        slug.push_str(&word.to_ascii_lowercase());
    }
    slug
}
