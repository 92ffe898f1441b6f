//! A document's text, with the words marked that each part of the model comes from.

use std::collections::HashMap;

use askama::Template;
use deviate_derive::{Evidence, Source};
use deviate_document::diagram::Label;
use deviate_document::{Block, Passage, Place, Span};

const MOST_LINES: usize = 3000;
/// Evidence that runs on for more lines is marked on these.
const LONGEST_EVIDENCE: usize = 50;

#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
pub enum Role {
    Value,
    Parameter,
    Constraint,
}

pub struct Highlight<'a> {
    pub evidence: &'a Evidence,
    pub role: Role,
    pub subject: String,
    pub link: String,
    pub is_in_model: bool,
    pub is_open: bool,
}

#[derive(Template)]
#[template(path = "model/text.html")]
pub struct Text<'a> {
    name: &'a str,
    rows: Vec<Row>,
    is_cut: bool,
}

/// A line of prose has one cell.
struct Row {
    class: &'static str,
    depth: usize,
    line: Option<usize>,
    cells: Vec<Vec<Run>>,
}

/// Words that stand alike.
#[derive(Default)]
struct Run {
    text: String,
    mark: Option<Mark>,
}

struct Mark {
    class: String,
    link: String,
    /// All that the words give, each with its rule.
    title: String,
    /// Shown beside the words of the parameter that is open.
    rule: Option<&'static str>,
}

/// One file's highlights, under each line that they touch.
struct Index<'a>(HashMap<usize, Vec<&'a Highlight<'a>>>);

pub fn text<'a>(source: &'a Source, highlights: &[Highlight]) -> Text<'a> {
    let mut index = Index(HashMap::new());
    for highlight in highlights.iter().filter(|highlight| highlight.evidence.file == source.name) {
        let Span { start, end } = highlight.evidence.span;
        (start.line..=end.line)
            .take(LONGEST_EVIDENCE)
            .for_each(|line| index.0.entry(line).or_default().push(highlight));
    }
    let mut rows: Vec<Row> =
        source.document.blocks.iter().flat_map(|block| index.rows(block)).take(MOST_LINES).collect();
    for (title, labels) in source.document.diagrams.outline() {
        rows.push(Row { class: "heading", depth: 0, line: None, cells: vec![vec![Run { text: title, mark: None }]] });
        rows.extend(labels.into_iter().take(MOST_LINES).map(|(depth, label)| index.label(depth, label)));
    }
    let is_cut = rows.len() >= MOST_LINES;
    rows.truncate(MOST_LINES);
    Text { name: &source.name, rows, is_cut }
}

impl<'a> Index<'a> {
    fn rows(&self, block: &Block) -> Vec<Row> {
        let row = |class, depth, passage: &Passage| {
            vec![Row { class, depth, line: Some(passage.span().start.line), cells: vec![self.runs_of(block)] }]
        };
        match block {
            Block::Heading { text, .. } => row("heading", 0, text),
            Block::Line(line) => row("prose", line.depth, &line.text),
            Block::Table(rows) => {
                let cell = |blocks: &Vec<Block>| self.lines_of(blocks);
                let row = |cells: &Vec<_>| Row {
                    class: "cells",
                    depth: 0,
                    line: None,
                    cells: cells.iter().map(cell).collect(),
                };
                rows.iter().take(MOST_LINES).map(row).collect()
            }
        }
    }

    fn lines_of<'b>(&self, blocks: impl IntoIterator<Item = &'b Block>) -> Vec<Run> {
        let line = |block| self.runs_of(block).into_iter().chain([Run { text: "\n".to_owned(), mark: None }]);
        blocks.into_iter().flat_map(line).collect()
    }

    fn runs_of(&self, block: &Block) -> Vec<Run> {
        match block {
            Block::Heading { text, .. } => self.runs(text),
            Block::Line(line) => {
                let marker = line.marker.iter().map(|marker| Run { text: format!("{marker} "), mark: None });
                marker.chain(self.runs(&line.text)).collect()
            }
            Block::Table(rows) => self.lines_of(rows.iter().flatten().flatten()),
        }
    }

    fn runs(&self, passage: &Passage) -> Vec<Run> {
        let mut runs: Vec<(String, Vec<&Highlight>)> = Vec::new();
        for (character, place) in passage.characters() {
            let here = self.at(Span { start: place, end: Place { column: place.column + 1, ..place } });
            let first = |all: &[&Highlight]| all.first().map(|it| (it.evidence.span, it.role));
            match runs.last_mut() {
                Some((text, earlier)) if first(earlier) == first(&here) => text.push(character),
                _ => runs.push((character.to_string(), here)),
            }
        }
        runs.into_iter().map(|(text, highlights)| Run { text, mark: Mark::of(&highlights) }).collect()
    }

    /// A diagram's file may spell a label in any way, so it is marked as a whole.
    fn label(&self, depth: usize, label: &Label) -> Row {
        let run = Run { text: label.text.clone(), mark: Mark::of(&self.at(label.span)) };
        Row { class: "prose", depth: 2 * depth, line: Some(label.span.start.line), cells: vec![vec![run]] }
    }

    /// The one to show comes first: the open parameter's, then the model's, then the shortest.
    fn at(&self, span: Span) -> Vec<&'a Highlight<'a>> {
        let overlaps = |it: &&Highlight| it.evidence.span.start < span.end && span.start < it.evidence.span.end;
        let mut found: Vec<_> = self.0.get(&span.start.line).into_iter().flatten().copied().filter(overlaps).collect();
        found.sort_by_key(|it| (!it.is_open, !it.is_in_model, it.evidence.text.len(), it.role));
        found
    }
}

impl Mark {
    fn of(highlights: &[&Highlight]) -> Option<Self> {
        let first = highlights.first()?;
        let role = match first.role {
            Role::Value => "value",
            Role::Parameter => "parameter",
            Role::Constraint => "constraint",
        };
        let classes = [Some(role), (!first.is_in_model).then_some("left-out"), first.is_open.then_some("open")];
        let mut titles: Vec<String> =
            highlights.iter().map(|it| format!("{}: {}", it.evidence.rule, it.subject)).collect();
        titles.dedup();
        Some(Self {
            class: Vec::from_iter(classes.into_iter().flatten()).join(" "),
            link: first.link.clone(),
            title: titles.join("\n"),
            rule: first.is_open.then(|| first.evidence.rule.name()),
        })
    }
}
