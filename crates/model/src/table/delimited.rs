//! TSV and CSV: which separator a text has, whether its quotes are quoting, and where its header is.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::{Format, Record, formula};
use crate::Mistake;
use crate::text::{after, tidy};

/// How many rows a title may take.
const ROWS_SEARCHED: usize = 50;
const QUOTING: &str = "close it, and double each quote that is part of the cell";

pub fn read(text: &str, names: &[&str], expects_quotes: bool) -> (Format, Result<Vec<Record>, Mistake>) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let stated = after(first.trim_start_matches(['"', ' ']), "sep=").and_then(|rest| rest.bytes().next());
    let stated = stated.filter(u8::is_ascii);
    let (text, separators) = match stated {
        Some(separator) => (rest, vec![separator]),
        None => (text, b"\t,;|".to_vec()),
    };
    let names: HashSet<String> = names.iter().map(|name| tidy(name)).collect();
    let guesses = separators.into_iter().filter_map(|separator| Some((separator, header(text, separator, &names)?)));
    let Some((separator, (_, header_line))) = guesses.min_by_key(|(_, (merit, _))| Reverse(*merit)) else {
        return (Format::Tsv, Ok(Vec::new()));
    };
    let skipped = header_line - 1;
    let text = text.splitn(skipped + 1, '\n').last().unwrap_or_default();
    let is_quoting = separator != b'\t' || is_quoted_by_spreadsheet(text, expects_quotes);
    let mut rows: Vec<Record> = records(text, separator, is_quoting).collect();
    let is_csv = separator != b'\t' || rows.first().is_some_and(|header| header.cells.len() == 1);
    let above = skipped + usize::from(stated.is_some());
    for row in &mut rows {
        row.line += above;
        row.cells.iter_mut().filter(|_| is_csv).for_each(formula::unguard);
    }
    let format = if separator == b'\t' { Format::Tsv } else { Format::Csv };
    let line_at = |offset: usize| above + 1 + text[..offset].matches('\n').count();
    match unclosed_quote(text, separator).filter(|_| is_quoting).map(line_at) {
        Some(line) => (format, Err(Mistake::on_line(line, "a quote in this row is never closed", QUOTING))),
        None => (format, Ok(rows)),
    }
}

/// The likeliest header's line, after how well it does: in known names, and then in columns that the rows keep to.
fn header(text: &str, separator: u8, names: &HashSet<String>) -> Option<((usize, usize), usize)> {
    let is_comment = |row: &Record| row.cells[0].starts_with("# ") && !names.contains(&tidy(&row.cells[0]));
    let rows = records(text, separator, true).filter(|row| row.filled() > 0 && !is_comment(row));
    let rows: Vec<Record> = rows.take(ROWS_SEARCHED).collect();
    let known = |row: &Record| names.intersection(&row.cells.iter().map(|cell| tidy(cell)).collect()).count();
    let named = rows.iter().min_by_key(|row| Reverse((known(row), row.filled()))).filter(|row| known(row) > 0);
    let widest = rows.iter().map(Record::filled).max()?;
    let header = named.or_else(|| rows.iter().find(|row| row.filled() * 2 > widest))?;
    let width = header.cells.len();
    let alike = rows.iter().filter(|row| width > 1 && row.cells.len() == width).count();
    Some(((known(header), if named.is_some() { header.filled() } else { alike }), header.line))
}

/// PICT writes a value's quotes as they are. A spreadsheet adds its own around the header, or where a cell needs them.
fn is_quoted_by_spreadsheet(text: &str, expects_quotes: bool) -> bool {
    fn inside(cell: &str) -> Option<&str> {
        cell.strip_prefix('"')?.strip_suffix('"').filter(|inside| !inside.replace("\"\"", "").contains('"'))
    }
    let cells = || text.split(['\t', '\n']);
    let is_even = |is_quoting| {
        let mut widths = records(text, b'\t', is_quoting).map(|row| row.cells.len());
        widths.next().is_some_and(|first| widths.all(|width| width == first))
    };
    cells().next().and_then(inside).is_some()
        || !expects_quotes && cells().filter_map(inside).any(|inside| inside.contains([',', ';', '"']))
        || cells().any(|cell| cell.starts_with('"')) && !is_even(false) && is_even(true)
}

/// The offset of a quote that takes in the rows after it: to the end of the text, or to one that opens another cell.
fn unclosed_quote(text: &str, separator: u8) -> Option<usize> {
    let ends = [char::from(separator), '\n'];
    let mut rest = text;
    loop {
        if let Some(inside) = rest.strip_prefix('"') {
            let mut after = inside.split_once('"').map(|(_, after)| after);
            while let Some(doubled) = after.and_then(|after| after.strip_prefix('"')) {
                after = doubled.split_once('"').map(|(_, after)| after);
            }
            let ends_cell =
                |after: &str| after.trim_start_matches(' ').chars().next().is_none_or(|it| ends.contains(&it));
            let cell = &inside[..inside.len() - after.map_or(0, str::len)];
            if cell.trim_end().contains('\n') && !after.is_some_and(ends_cell) {
                return Some(text.len() - rest.len());
            }
            rest = after?;
        }
        rest = rest.split_once(ends)?.1;
    }
}

fn records(text: &str, separator: u8, is_quoting: bool) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).quoting(is_quoting).has_headers(false).flexible(true);
    builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok).map(|record| {
        // The reader's position is from before the empty lines that it skipped.
        let (line, byte) = record.position().map_or((1, 0), |it| (it.line() as usize, it.byte() as usize));
        let skipped = text.bytes().skip(byte).take_while(|byte| *byte == b'\n').count();
        Record { line: line + skipped, cells: record.iter().map(|cell| cell.trim().to_owned()).collect() }
    })
}
