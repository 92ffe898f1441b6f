//! A document as one run of lines, each with its number split off.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use deviate_document::{Block, Line, Passage};
use regex::Regex;

use super::{Field, Section, Step, tables};
use crate::language::{Party, pattern, sentences};

#[derive(Debug)]
pub enum Item {
    Entry(Entry),
    Field(Field),
}

#[derive(Clone, Debug, Default)]
pub struct Entry {
    pub number: Option<String>,
    /// The number comes from the format's own list, and was not typed.
    pub is_counted: bool,
    pub text: Passage,
    pub heading: Option<usize>,
    pub depth: usize,
    pub is_bullet: bool,
    pub stressed: usize,
    /// The first cell of a table's row, and so a label even if no template has it.
    pub is_key: bool,
    pub party: Option<Party>,
}

/// A longer paragraph is read in pieces of so many bytes, which bounds the work on each.
const LONGEST: usize = 20_000;

static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^(?:
            [\[(] (?<bracketed> [A-Za-z]{0,4}[-\ ]?[0-9]{1,3}[0-9A-Za-z.]{0,6} | [a-z] ) [\])] [.:]?
          | \[ (?<titled> [A-Z]{1,2}[0-9]{1,2} ) \s
          | (?i:step\ ?)? (?<plain>
                (?: [0-9]{1,3} (?:[-–,]\ ?[0-9]{1,2})? | \* ) (?: \.[0-9]{1,3} ){0,4}
                (?: \.\ [a-z] (?:\.\ [0-9])? \. | \.?[A-Za-z] (?: [.-]?[0-9]{1,2} (?:\.?[a-z])? ){0,2} (?:\.[ivx]{1,3})? )? (?: ,[0-9]{1,2}[a-z] )*
              | (?: [A-Z]{1,3} | [A-Z]{2,4}(?:-[A-Z]{1,8})+ | REQ | Alt | ALT | Ex | Ext | Exc ) [-._\ ]? [0-9]{1,3} (?: \.?(?:[0-9]{1,3}|[a-z]) ){0,3} )
            (?: \ ?[.):]+ | -\s | -\b(?<joined>[A-Z][a-z]) | \s | $ )
          | (?<letter> [A-Za-z] | [ivx]{2,4} ) [.):] \s
          | (?<bare> [a-h] ) \s+ \b(?<capital>[A-Z])
        ) \s* (?:[-–—:]\s+)?",
    )
});

/// Steps that were pasted into one paragraph.
static NEXT_STEP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?x) (?: [.!:"”\]] | \bthen ) \s+ (?<number> [0-9]{1,2} (?:[a-z][0-9]?|\.[0-9])? [.)] \s+ ) \p{L}
            | [a-oq-z] \s+ (?<handling> [0-9]{1,2}[a-z]1 \. \s+ ) \p{Lu}"#,
    )
});

pub fn items(blocks: &[Block]) -> Vec<Item> {
    let mut items = Vec::new();
    let mut blocks = blocks.iter().peekable();
    while let Some(block) = blocks.next() {
        match block {
            Block::Heading { level, text } => {
                items.push(Item::Entry(Entry { heading: Some(*level), ..Entry::default() }.with_text(text)));
            }
            Block::Table(rows) => items.extend(tables::items(rows)),
            Block::Line(line) => {
                let (mut line, mut last) = (line.clone(), line);
                while let Some(Block::Line(next)) =
                    blocks.next_if(|next| line.text.as_str().len() < LONGEST / 2 && is_wrapped(last, next))
                {
                    line.text.append(&next.text);
                    last = next;
                }
                items.extend(entries(&line).into_iter().map(Item::Entry));
            }
        }
    }
    items
}

fn is_wrapped(line: &Line, next: &Block) -> bool {
    let Block::Line(next) = next else { return false };
    let (text, following) = (line.text.as_str().trim_end(), next.text.as_str());
    let is_unfinished = !text.ends_with(['.', ':', '!', '?']) && line.stressed < text.len();
    let is_label = || Section::labelled(following.split(':').next().unwrap_or(following)).is_some();
    let dangles = [" the", " a", " an", " to", " of", " and", " or", ","].iter().any(|word| text.ends_with(word));
    let goes_on = following.starts_with(char::is_lowercase) && text.len() > 40 || dangles;
    next.is_run_on && next.marker.is_none() && is_unfinished && goes_on && !is_label() && !NUMBER.is_match(following)
}

fn entries(line: &Line) -> Vec<Entry> {
    let text = line.text.as_str();
    let cuts = NEXT_STEP
        .captures_iter(text)
        .filter_map(|found| Some(found.name("number").or(found.name("handling"))?.start()));
    let pieces = (1..=text.len() / LONGEST).map(|piece| text.floor_char_boundary(piece * LONGEST));
    let cuts: BTreeSet<usize> = [0, text.len()].into_iter().chain(cuts).chain(pieces).collect();
    let cuts = Vec::from_iter(cuts);
    let number = line.marker.as_deref().map(tidy).filter(|marker| !marker.is_empty());
    let is_bullet = line.marker.is_some() && number.is_none();
    let first = Entry { is_counted: number.is_some(), number, is_bullet, stressed: line.stressed, ..Entry::default() };
    let starts = [first].into_iter().chain(std::iter::repeat(Entry::default()));
    let entry = |(cut, start): (&[usize], Entry)| {
        Entry { depth: line.depth, ..start }.with_text(&line.text.slice(cut[0]..cut[1]))
    };
    cuts.windows(2).zip(starts).map(entry).collect()
}

pub fn tidy(number: &str) -> String {
    number.trim_matches(|it: char| !it.is_alphanumeric() && it != '*').replace(' ', "").to_lowercase()
}

pub fn is_number(text: &str) -> bool {
    NUMBER.find(&format!("{text} ")).is_some_and(|found| found.end() >= text.len())
}

impl Entry {
    pub fn with_text(mut self, text: &Passage) -> Self {
        let text = text.trimmed();
        // Arrows, emoji, and markup that the format didn't take as such.
        let decoration = |it: char| !it.is_alphanumeric() && !"*[(\"“'‘<$€£".contains(it);
        let text = text.slice_from(text.as_str().len() - text.as_str().trim_start_matches(decoration).len());
        let mut start = 0;
        if let Some(found) = NUMBER.captures(text.as_str()) {
            let (whole, number) = (found.get_match(), found.iter().skip(1).flatten().next());
            let end = found.name("capital").or(found.name("joined")).map_or(whole.end(), |capital| capital.start());
            let following = &text.as_str()[end..];
            // "10 books may be lent", and "1.5 litres"
            let is_quantity = whole.as_str().trim_end().ends_with(|it: char| it.is_ascii_digit())
                && !whole.as_str().contains(char::is_alphabetic)
                && following.starts_with(char::is_lowercase)
                && !["the ", "user ", "system "].iter().any(|word| following.starts_with(word))
                || following.starts_with(|it: char| it.is_ascii_digit()) && !whole.as_str().ends_with(' ');
            if let Some(number) = number.filter(|it| !is_quantity && !it.as_str().starts_with("RFS")) {
                (self.number, self.is_counted, start) = (Some(tidy(number.as_str())), false, end);
            }
        }
        self.stressed = self.stressed.saturating_sub(start);
        self.text = text.slice_from(start);
        self
    }

    pub fn step(&self) -> Step {
        let Self { number, text, depth, is_bullet, party, .. } = self.clone();
        Step { number, sentences: sentences(text.as_str()), text, depth, is_bullet, party }
    }
}
