//! Rows of text under a header, in the forms that PICT, spreadsheets and this crate write them.

mod delimited;
mod formula;
mod json;
mod markdown;
mod write;

use std::collections::HashSet;

pub use write::Format;

use crate::{Mistake, Model, text};

/// Short rows are filled up, so a small file could stand for a great many cells.
const MOST_CELLS: usize = 20_000_000;
const MOST_LINES: usize = 5_000_000;
const SPLIT: &str = "split it into several files";

#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Table {
    /// Without repeats, though a column may have no name.
    pub header: Vec<String>,
    pub header_line: usize,
    /// Each has as many cells as the header, and text in at least one.
    pub rows: Vec<Record>,
    /// The rows whose cells are all there and all empty.
    pub(crate) blank_lines: Vec<usize>,
    pub format: Format,
}

#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub struct Record {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub cells: Vec<String>,
}

impl Record {
    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }
}

impl Table {
    /// The names tell the header from a title above it. A text with nothing in it gives a table with no header.
    pub fn parse(text: &str, expected_names: &[&str]) -> Result<Self, Vec<Mistake>> {
        Self::read(text, expected_names, false)
    }

    /// Like [`Table::parse`], but knows when a cell's quotes may be part of a value.
    pub fn parse_for(text: &str, model: &Model) -> Result<Self, Vec<Mistake>> {
        let mut names = model.parameters.iter().flat_map(|parameter| &parameter.values).flat_map(|value| &value.names);
        let header = model.header();
        Self::read(text, &header.iter().map(String::as_str).collect::<Vec<_>>(), names.any(|it| it.starts_with('"')))
    }

    fn read(text: &str, expected_names: &[&str], expects_quotes: bool) -> Result<Self, Vec<Mistake>> {
        if text::lines(text).nth(MOST_LINES).is_some() {
            let message = format!("a table can have {MOST_LINES} lines at most");
            return Err(vec![Mistake::on_line(MOST_LINES + 1, message, SPLIT)]);
        }
        check_size(text.bytes().filter(|byte| b"\t,;|".contains(byte)).count(), 1, 1).map_err(|it| vec![it])?;
        let mut lines: Vec<&str> = text::lines(text).map(|line| line.text).collect();
        markdown::blank_fence(&mut lines);
        let text = lines.join("\n");
        let read = json::read(&text).map(|records| (Format::Json, records));
        let read = read.or_else(|| markdown::read(&text).map(|records| (Format::Markdown, Ok(records))));
        let (format, records) = read.unwrap_or_else(|| delimited::read(&text, expected_names, expects_quotes));
        records.and_then(|records| Self::under_first(records, format)).map_err(|mistake| vec![mistake])
    }

    fn under_first(mut rows: Vec<Record>, format: Format) -> Result<Self, Mistake> {
        if rows.is_empty() {
            return Ok(Self { header_line: 1, format, ..Self::default() });
        }
        let Record { line: header_line, cells: mut header } = rows.remove(0);
        check_names(&header, header_line)?;
        check_size(header.len(), rows.len(), header_line)?;
        let blank = rows.extract_if(.., |row| row.filled() == 0).filter(|row| row.cells.len() == header.len());
        let blank_lines = blank.map(|row| row.line).collect();
        let mut is_used: Vec<bool> = header.iter().map(|name| !name.is_empty()).collect();
        for row in &mut rows {
            if row.cells.iter().skip(header.len()).any(|cell| !cell.is_empty()) {
                let message = format!("this row has {} cells, and the header has {}", row.cells.len(), header.len());
                return Err(Mistake::on_line(
                    row.line,
                    message,
                    "put a cell that holds the separator in double quotes",
                ));
            }
            row.cells.resize(header.len(), String::new());
            is_used.iter_mut().zip(&row.cells).for_each(|(is_used, cell)| *is_used |= !cell.is_empty());
        }
        for cells in rows.iter_mut().map(|row| &mut row.cells).chain([&mut header]) {
            let mut is_used = is_used.iter();
            cells.retain(|_| is_used.next() == Some(&true));
        }
        Ok(Self { header, header_line, rows, blank_lines, format })
    }
}

fn check_names(header: &[String], line: usize) -> Result<(), Mistake> {
    let mut seen = HashSet::new();
    let repeated = header.iter().find(|name| !name.is_empty() && !seen.insert(*name));
    repeated.map_or(Ok(()), |name| {
        let fix = "start the table with a row that names each column once";
        Err(Mistake::on_line(line, format!("two columns are called `{name}`"), fix))
    })
}

fn check_size(columns: usize, rows: usize, line: usize) -> Result<(), Mistake> {
    if columns.saturating_mul(rows) <= MOST_CELLS {
        return Ok(());
    }
    Err(Mistake::on_line(line, format!("a table can have {MOST_CELLS} cells at most"), SPLIT))
}
