//! Text that knows where in its file each part stands.

use std::ops::Range;

use serde::Serialize;

/// Finding a column means counting characters from an anchor, so a long line has one after every so many.
const ANCHOR_GAP: usize = 512;

/// Both are counted from 1, and the column in characters. In a Word file, a line is a paragraph.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// The end is the place after the last character.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
pub struct Span {
    pub start: Place,
    pub end: Place,
}

/// Words without their markup.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Passage {
    text: String,
    /// Offsets into the text, in rising order. From each to the next, the text runs along one line of the file.
    anchors: Vec<(usize, Place)>,
}

impl Passage {
    pub fn new(text: &str, place: Place) -> Self {
        let mut passage = Self::default();
        passage.push(text, place);
        passage
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn push(&mut self, text: &str, place: Place) {
        self.anchors.push((self.text.len(), place));
        if text.len() > ANCHOR_GAP {
            let later = text.char_indices().enumerate().step_by(ANCHOR_GAP).skip(1);
            let anchor =
                |(count, (offset, _))| (self.text.len() + offset, Place { column: place.column + count, ..place });
            self.anchors.extend(later.map(anchor));
        }
        self.text.push_str(text);
    }

    /// With a space between the two.
    pub fn append(&mut self, other: &Self) {
        if !self.text.is_empty() {
            self.text.push(' ');
        }
        self.extend(other);
    }

    /// With nothing between the two.
    pub fn extend(&mut self, other: &Self) {
        self.anchors.extend(other.anchors.iter().map(|&(offset, place)| (self.text.len() + offset, place)));
        self.text.push_str(&other.text);
    }

    pub fn slice(&self, bytes: Range<usize>) -> Self {
        let later = &self.anchors[self.anchors.partition_point(|(offset, _)| *offset <= bytes.start)..];
        let inside = later.iter().take_while(|(offset, _)| *offset < bytes.end);
        let mut part =
            Self { text: self.text[bytes.clone()].to_owned(), anchors: vec![(0, self.place_of(bytes.start))] };
        part.anchors.extend(inside.map(|&(offset, place)| (offset - bytes.start, place)));
        part
    }

    pub fn slice_from(&self, start: usize) -> Self {
        self.slice(start..self.text.len())
    }

    pub fn trimmed(&self) -> Self {
        let start = self.text.len() - self.text.trim_start().len();
        self.slice(start..start + self.text.trim().len())
    }

    pub(crate) fn with_spaces_for_tabs(self) -> Self {
        Self { text: self.text.replace('\t', " "), ..self }
    }

    pub fn span(&self) -> Span {
        self.span_of(0..self.text.len())
    }

    pub fn span_of(&self, bytes: Range<usize>) -> Span {
        let start = self.place_of(bytes.start);
        let Some((last, _)) = self.text[bytes.clone()].char_indices().next_back() else {
            return Span { start, end: start };
        };
        let last = self.place_of(bytes.start + last);
        Span { start, end: Place { column: last.column + 1, ..last } }
    }

    /// Each character, with where it stands.
    pub fn characters(&self) -> impl Iterator<Item = (char, Place)> {
        self.text.char_indices().map(|(offset, character)| (character, self.place_of(offset)))
    }

    fn place_of(&self, offset: usize) -> Place {
        let before = &self.anchors[..self.anchors.partition_point(|(start, _)| *start <= offset)];
        let (start, place) = before.last().copied().unwrap_or_default();
        Place { column: place.column + self.text[start..offset].chars().count(), ..place }
    }
}
