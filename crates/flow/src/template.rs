use std::fmt::{self, Write};

/// Variables with this prefix come from the environment, and their values reach no output.
pub const SECRET_PREFIX: &str = "env.";

/// The variable whose value is new in each run, unless the user gives it one.
pub const UNIQUE: &str = "unique";

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Piece {
    Literal(String),
    Variable(String),
}

/// A string of a flow: literal text and `${variables}`.
#[derive(Clone, Debug, Default, Eq, Hash, PartialEq)]
pub struct Template {
    /// No literal is empty or follows another, so equal strings have equal pieces.
    pieces: Vec<Piece>,
}

impl Template {
    /// Text that stays text, whatever it holds.
    pub fn literal(text: &str) -> Self {
        [Piece::Literal(text.to_owned())].into_iter().collect()
    }

    pub fn variable(name: &str) -> Self {
        Self { pieces: vec![Piece::Variable(name.to_owned())] }
    }

    pub fn as_literal(&self) -> Option<&str> {
        match &self.pieces[..] {
            [] => Some(""),
            [Piece::Literal(text)] => Some(text),
            _ => None,
        }
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Variable(name) => Some(name.as_str()),
            Piece::Literal(_) => None,
        })
    }

    /// Replaces the variables that `value_of` knows, and leaves the others.
    pub fn substitute(&self, value_of: impl Fn(&str) -> Option<String>) -> Self {
        let substitute = |piece: &Piece| match piece {
            Piece::Variable(name) => value_of(name).map_or_else(|| piece.clone(), Piece::Literal),
            Piece::Literal(_) => piece.clone(),
        };
        self.pieces.iter().map(substitute).collect()
    }

    /// The reverse of substituting: the variable `name` takes the place of whatever `split` cuts literal text at.
    pub fn with_variable(&self, name: &str, split: impl for<'text> Fn(&'text str) -> Vec<&'text str>) -> Self {
        let cut = |piece: &Piece| match piece {
            Piece::Literal(text) => {
                let after_variable = |part: &str| [Piece::Variable(name.to_owned()), Piece::Literal(part.to_owned())];
                split(text).into_iter().flat_map(after_variable).skip(1).collect()
            }
            Piece::Variable(_) => vec![piece.clone()],
        };
        self.pieces.iter().flat_map(cut).collect()
    }

    /// The text, with any variable that is left spelled as `${name}`.
    pub fn to_text(&self) -> String {
        let spell = |piece: &Piece| match piece {
            Piece::Literal(text) => text.clone(),
            Piece::Variable(name) => format!("${{{name}}}"),
        };
        self.pieces.iter().map(spell).collect()
    }
}

impl FromIterator<Piece> for Template {
    fn from_iter<Pieces: IntoIterator<Item = Piece>>(source: Pieces) -> Self {
        let mut pieces: Vec<Piece> = Vec::new();
        for piece in source {
            match (pieces.last_mut(), piece) {
                (_, Piece::Literal(text)) if text.is_empty() => {}
                (Some(Piece::Literal(before)), Piece::Literal(text)) => before.push_str(&text),
                (_, piece) => pieces.push(piece),
            }
        }
        Self { pieces }
    }
}

/// Characters that would be invisible in a file, or would act on a terminal.
pub(crate) fn is_hidden(character: char) -> bool {
    character.is_control()
        || (character.is_whitespace() && character != ' ')
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// Prints it in quotes, as a flow spells it.
impl fmt::Display for Template {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_char('"')?;
        for (index, piece) in self.pieces.iter().enumerate() {
            match piece {
                Piece::Variable(name) => write!(formatter, "${{{name}}}")?,
                Piece::Literal(text) => write_literal(formatter, text, index + 1 < self.pieces.len())?,
            }
        }
        formatter.write_char('"')
    }
}

fn write_literal(formatter: &mut fmt::Formatter<'_>, text: &str, before_variable: bool) -> fmt::Result {
    for (offset, character) in text.char_indices() {
        let rest = &text[offset..];
        match character {
            '"' | '\\' => write!(formatter, "\\{character}")?,
            '\n' => formatter.write_str("\\n")?,
            '\r' => formatter.write_str("\\r")?,
            '\t' => formatter.write_str("\\t")?,
            '$' if rest.starts_with("${") => formatter.write_str("$$")?,
            // A plain dollar here would turn the variable after it into the escape `$${`.
            '$' if rest == "$" && before_variable => formatter.write_str("\\u0024")?,
            _ if is_hidden(character) => write!(formatter, "\\u{:04x}", u32::from(character))?,
            _ => formatter.write_char(character)?,
        }
    }
    Ok(())
}
