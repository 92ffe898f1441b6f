//! A cursor over the constraints. PICT joins their lines with nothing between, and needs no space around a keyword.

use std::ops::Range;

use crate::Mistake;
use crate::logic::Complaint;
use crate::text::{Line, after};

/// Bytes of the joined text.
pub type Span = Range<usize>;

pub struct Scanner<'a> {
    lines: &'a [Line<'a>],
    starts: Vec<usize>,
    text: String,
    /// Always at the start of the next token.
    pub position: usize,
    /// Where the last token ended.
    pub end: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(lines: &'a [Line<'a>]) -> Self {
        let (mut starts, mut text) = (Vec::new(), String::new());
        for line in lines {
            starts.push(text.len());
            text.push_str(line.text);
        }
        let mut scanner = Self { lines, starts, text, position: 0, end: 0 };
        scanner.advance(0);
        scanner
    }

    pub fn rest(&self) -> &str {
        &self.text[self.position..]
    }

    pub fn line(&self) -> Line<'a> {
        self.lines[self.index_at(self.position)]
    }

    pub fn starts_line(&self) -> bool {
        self.index_at(self.position) > self.index_at(self.end.saturating_sub(1))
    }

    pub fn take(&mut self, word: &str) -> bool {
        let is_next = after(self.rest(), word).is_some();
        if is_next {
            self.advance(word.len());
        }
        is_next
    }

    pub fn expect(&mut self, word: &str, fix: &str) -> Result<(), Mistake> {
        if self.take(word) { Ok(()) } else { Err(self.unexpected(&format!("`{word}`"), fix)) }
    }

    /// The text up to the closing mark, with the cursor on the opening one.
    pub fn enclosed(&mut self, closing: char) -> Result<String, Mistake> {
        let mut content = String::new();
        let mut letters = self.rest().char_indices().skip(1);
        while let Some((offset, letter)) = letters.next() {
            if letter == closing {
                self.advance(offset + 1);
                return Ok(content);
            }
            match (letter == '\\').then(|| letters.next()).flatten() {
                None => content.push(letter),
                Some((_, escaped @ ('\\' | '"' | ']'))) => content.push(escaped),
                Some(_) => {
                    let start = self.position + offset;
                    let message = "a backslash can only come before `\\`, `\"` or `]`";
                    return Err(self.mistake(start..start + 1, message, "write `\\\\` for a backslash"));
                }
            }
        }
        Err(self.mistake(self.position..self.position + 1, "this is never closed", format!("end it with `{closing}`")))
    }

    pub fn number(&mut self) -> Option<f64> {
        let rest = self.rest();
        let length = rest.find(|letter: char| !letter.is_ascii_digit() && !"+-.eE".contains(letter));
        // The `E` of a following `ELSE` is no exponent.
        let digits = rest[..length.unwrap_or(rest.len())].trim_end_matches(['e', 'E']);
        let number = digits.parse().ok()?;
        self.advance(digits.len());
        Some(number)
    }

    /// Moves to where the next constraint seems to start.
    pub fn recover(&mut self, start: usize) {
        let ends = |index: &usize| self.lines[*index].text.trim_end().ends_with(';');
        let last = (self.index_at(self.end.saturating_sub(1).max(start))..self.lines.len()).find(ends);
        self.position = last.and_then(|last| self.starts.get(last + 1).copied()).unwrap_or(self.text.len());
        self.advance(0);
    }

    pub fn unexpected(&self, wanted: &str, fix: &str) -> Mistake {
        let rest = self.rest();
        let Some(first) = rest.chars().next() else {
            return self.mistake_after_last(format!("the file ends before {wanted}"), fix);
        };
        let line_end = self.starts.get(self.index_at(self.position) + 1).map_or(rest.len(), |end| end - self.position);
        let word = rest[..line_end].split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
        let found = &rest[..word.len().max(first.len_utf8())];
        let fix =
            if "“”„‘’'«".contains(first) { "put text in straight double quotes: \"…\"" } else { fix };
        self.mistake(self.position..self.position + found.len(), format!("expected {wanted}, not `{found}`"), fix)
    }

    pub fn mistake_after_last(&self, message: impl Into<String>, fix: &str) -> Mistake {
        let start = self.text[..self.end].char_indices().next_back().map_or(0, |(offset, _)| offset);
        self.mistake(start..self.end, message, fix)
    }

    pub fn complain(&self, span: Span, (message, fix): Complaint) -> Mistake {
        self.mistake(span, message, fix)
    }

    pub fn mistake(&self, span: Span, message: impl Into<String>, fix: impl Into<String>) -> Mistake {
        let index = self.index_at(span.start);
        let (line, start) = (self.lines[index], self.starts[index]);
        let part = line.text.get(span.start - start..(span.end - start).min(line.text.len()));
        line.mistake(part.unwrap_or(line.text), message, fix)
    }

    fn index_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset).saturating_sub(1)
    }

    fn advance(&mut self, bytes: usize) {
        self.end = self.position + bytes;
        self.position = self.end;
        loop {
            let token = self.rest().trim_start_matches(|letter: char| letter.is_whitespace() || letter.is_control());
            self.position = self.text.len() - token.len();
            if !self.rest().starts_with('#') {
                return;
            }
            self.position = self.starts.get(self.index_at(self.position) + 1).copied().unwrap_or(self.text.len());
        }
    }
}
