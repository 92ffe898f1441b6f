//! Writes a table in each form that can be read back.

use std::io::{self, Write};

use serde_json::Value;

use super::{formula, markdown};

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Format {
    /// As PICT's, with nothing quoted, unless a cell holds a tab or a line break.
    #[default]
    Tsv,
    Csv,
    /// An object for each row.
    Json,
    /// What PICT's `/f:json` gives: for each row, a list of keys with their values.
    JsonPairs,
    Markdown,
}

impl Format {
    pub fn write(
        self,
        header: &[String],
        rows: impl Iterator<Item = Vec<String>>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let all = |rows| [header.to_vec()].into_iter().chain(rows);
        match self {
            Self::Tsv => all(rows).try_for_each(|cells| {
                let cells: Vec<String> = cells.into_iter().map(quote_if_needed).collect();
                writeln!(out, "{}", cells.join("\t"))
            }),
            Self::Csv => csv(all(rows), out),
            Self::Json => json(header, rows, ['{', '}'], |name, cell| format!("{name}: {cell}"), out),
            Self::JsonPairs => {
                json(header, rows, ['[', ']'], |name, cell| format!(r#"{{"key": {name}, "value": {cell}}}"#), out)
            }
            Self::Markdown => all(rows).enumerate().try_for_each(|(index, cells)| {
                let cells: Vec<String> = cells.iter().map(|cell| markdown::escape(cell)).collect();
                writeln!(out, "| {} |", cells.join(" | "))?;
                if index == 0 { writeln!(out, "|{}", "---|".repeat(cells.len())) } else { Ok(()) }
            }),
        }
    }
}

fn quote_if_needed(cell: String) -> String {
    if cell.contains(['\t', '\n', '\r']) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

fn csv(rows: impl Iterator<Item = Vec<String>>, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for cells in rows {
        // The caller tells a closed pipe by the error's kind, which `csv`'s own conversion loses.
        writer.write_record(cells.into_iter().map(formula::guard)).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })?;
    }
    writer.flush()
}

fn json(
    header: &[String],
    rows: impl Iterator<Item = Vec<String>>,
    [open, close]: [char; 2],
    entry: impl Fn(Value, Value) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "[")?;
    for (index, cells) in rows.enumerate() {
        let entries = header.iter().zip(cells).map(|(name, cell)| entry(name.as_str().into(), cell.into()));
        let comma = if index > 0 { "," } else { "" };
        write!(out, "{comma}\n  {open}{}{close}", entries.collect::<Vec<_>>().join(", "))?;
    }
    writeln!(out, "\n]")
}
