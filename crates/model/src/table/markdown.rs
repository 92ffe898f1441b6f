//! Markdown's tables.

use super::Record;
use crate::text::{self, Line};

/// The header and the rows of the first table, or `None` if the text has none.
pub fn read(text: &str) -> Option<Vec<Record>> {
    let lines: Vec<Line> = text::lines(text).collect();
    let is_rule = |line: &Line| {
        line.text.contains('|') && line.text.contains('-') && line.text.chars().all(|mark| "|-: ".contains(mark))
    };
    let header = lines.windows(2).position(|pair| pair[0].text.contains('|') && is_rule(&pair[1]))?;
    let rows = lines[header + 2..].iter().filter(|line| !line.text.trim().is_empty());
    let rows = rows.take_while(|line| line.text.contains('|'));
    Some([&lines[header]].into_iter().chain(rows).map(record).collect())
}

/// A table that was copied from a chat or a README may still have its code fence. The lines keep their numbers.
pub fn blank_fence(lines: &mut [&str]) {
    let mut filled = lines.iter_mut().filter(|line| !line.trim().is_empty());
    if let (Some(first), Some(last)) = (filled.next(), filled.next_back())
        && first.starts_with("```")
        && last.trim() == "```"
    {
        (*first, *last) = ("", "");
    }
}

fn record(line: &Line) -> Record {
    let text = line.text.trim();
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let mut rest = text.strip_prefix('|').unwrap_or(text);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            '|' => cells.push(std::mem::take(&mut cell).trim().to_owned()),
            '\\' if rest.starts_with(|next: char| next.is_ascii_punctuation()) => {
                cell.push_str(&rest[..1]);
                rest = &rest[1..];
            }
            '<' if rest.starts_with("br>") => {
                cell.push('\n');
                rest = &rest["br>".len()..];
            }
            _ => cell.push(letter),
        }
    }
    cells.extend((!cell.is_empty()).then(|| cell.trim().to_owned()));
    Record { line: line.number, cells }
}

/// `_` inside a word and a lone `~` mean nothing, and are common enough to leave readable.
pub fn escape(cell: &str) -> String {
    let has_two_tildes = cell.matches('~').nth(1).is_some();
    let mut escaped = String::new();
    for (offset, letter) in cell.char_indices() {
        let is_markup = match letter {
            '_' => {
                !(cell[..offset].ends_with(char::is_alphanumeric)
                    && cell[offset + 1..].starts_with(char::is_alphanumeric))
            }
            '~' => has_two_tildes,
            _ => "\\|*`[]<>&$".contains(letter),
        };
        match letter {
            '\n' | '\r' => escaped.push_str("<br>"),
            _ if is_markup => escaped.extend(['\\', letter]),
            _ => escaped.push(letter),
        }
    }
    escaped
}
