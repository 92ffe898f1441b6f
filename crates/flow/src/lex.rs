//! Splits one line into words, strings and a comment.

use deviate_screen::squeeze;

use crate::error::Span;
use crate::template::is_hidden;
use crate::{FlowError, Piece, Template};

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Word(String),
    Text(Template),
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

pub(crate) struct Lexed {
    pub tokens: Vec<Token>,
    pub comment: Option<String>,
}

const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

pub(crate) fn line(text: &str) -> Result<Lexed, FlowError> {
    let characters: Vec<char> = text.chars().collect();
    if let Some(at) = characters.iter().position(|&character| character == '\0') {
        return Err(FlowError::new(
            at..at + 1,
            "this is not UTF-8 text: it holds a zero byte, as UTF-16 does",
            "save the file as UTF-8",
        ));
    }
    let is_gap = |character: char| character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}');
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(&first) = characters.get(start) {
        let (kind, end) = match first {
            '#' => return Ok(Lexed { tokens, comment: Some(characters[start + 1..].iter().collect()) }),
            '"' => string(&characters, start)?,
            '\'' | '`' => {
                return Err(FlowError::new(
                    start..start + 1,
                    "a string needs double quotes",
                    format!("replace {first} with \""),
                ));
            }
            _ if CURLY_QUOTES.contains(&first) => return Err(curly_quote(start, first)),
            _ if is_gap(first) => {
                start += 1;
                continue;
            }
            _ => {
                let is_inside =
                    |character: &&char| !is_gap(**character) && !matches!(character, '"' | '#' | '“' | '”' | '„' | '«');
                let word: String = characters[start..].iter().take_while(is_inside).collect();
                if let Some(offset) = word.chars().position(is_hidden) {
                    return Err(invisible(start + offset));
                }
                let end = start + word.chars().count();
                (Kind::Word(word), end)
            }
        };
        tokens.push(Token { kind, span: start..end });
        start = end;
    }
    Ok(Lexed { tokens, comment: None })
}

fn curly_quote(at: usize, quote: char) -> FlowError {
    FlowError::new(
        at..at + 1,
        format!("{quote} is a curly quote, as word processors type them"),
        "replace it with a straight \"",
    )
}

/// Reads the string that opens at `opening`, and says where it ends.
fn string(characters: &[char], opening: usize) -> Result<(Kind, usize), FlowError> {
    let mut pieces = Vec::new();
    let mut at = opening + 1;
    loop {
        let (piece, length) = match &characters[at..] {
            [] => return Err(unclosed(characters, opening)),
            ['"', ..] => return Ok((Kind::Text(pieces.into_iter().collect()), at + 1)),
            ['\\', ..] => escape(characters, at)?,
            ['$', '$', '{', ..] => (Piece::Literal("${".to_owned()), 3),
            ['$', '{', ..] => variable(characters, at)?,
            [character, ..] => (Piece::Literal(character.to_string()), 1),
        };
        pieces.push(piece);
        at += length;
    }
}

fn unclosed(characters: &[char], opening: usize) -> FlowError {
    // A quote that ends a word was meant to close a string, so an earlier curly one has put them out of step.
    let ends_word = characters[..opening].last().is_some_and(|before| !before.is_whitespace());
    let from = if ends_word { 0 } else { opening };
    match (from..characters.len()).rfind(|&at| matches!(characters[at], '“' | '”')) {
        Some(at) => curly_quote(at, characters[at]),
        None => FlowError::new(
            opening..characters.len(),
            "this string is never closed",
            "end it with \" on the same line; a quote inside it is written \\\"",
        ),
    }
}

fn escape(characters: &[char], at: usize) -> Result<(Piece, usize), FlowError> {
    // The lengths of `\n`, of `\u00e9`, and of a pair of those for a character outside the basic plane.
    let decoded = [2, 6, 12].into_iter().find_map(|length| {
        let spelling: String = characters.get(at..at + length)?.iter().collect();
        Some((Piece::Literal(serde_json::from_str(&format!("\"{spelling}\"")).ok()?), length))
    });
    decoded.ok_or_else(|| {
        let span = at..characters.len().min(at + 2);
        FlowError::new(
            span,
            "this is not one of JSON's escapes",
            "write a backslash as \\\\; the others are \\\" \\n \\r \\t \\b \\f \\/ and \\uXXXX",
        )
    })
}

fn variable(characters: &[char], at: usize) -> Result<(Piece, usize), FlowError> {
    let name: String = characters[at + 2..].iter().take_while(|character| !matches!(character, '}' | '"')).collect();
    let length = name.chars().count() + 3;
    if characters.get(at + length - 1) != Some(&'}') {
        return Err(FlowError::new(
            at..at + 2,
            "this variable is never closed",
            "end it with }, or write $${ for a literal ${",
        ));
    }
    if let Some(offset) = name.chars().position(|character| is_hidden(character) && !character.is_whitespace()) {
        return Err(invisible(at + 2 + offset));
    }
    if name.trim().is_empty() || name.trim() == crate::SECRET_PREFIX {
        return Err(FlowError::new(
            at..at + length,
            "this variable has no name",
            "write ${name} or ${env.NAME}, or $${ for a literal ${",
        ));
    }
    Ok((Piece::Variable(squeeze(&name)), length))
}

fn invisible(at: usize) -> FlowError {
    FlowError::new(at..at + 1, "there is an invisible character here", "delete it, or type the word again")
}
