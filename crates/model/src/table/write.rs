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
    pub fn write(self, header: &[String], rows: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
        let all = || [header].into_iter().chain(rows.iter().map(Vec::as_slice));
        match self {
            Self::Tsv if !all().flatten().any(|cell| cell.contains(['\t', '\n', '\r'])) => {
                all().try_for_each(|cells| writeln!(out, "{}", cells.join("\t")))
            }
            // Quotes around the header are what tells a reader that this file has quoting.
            Self::Tsv => {
                delimited(all(), csv::WriterBuilder::new().delimiter(b'\t').quote_style(csv::QuoteStyle::Always), out)
            }
            Self::Csv => {
                let guarded = all().map(|cells| cells.iter().map(|cell| formula::guard(cell).into_owned()));
                delimited(guarded, &csv::WriterBuilder::new(), out)
            }
            Self::Json => json(header, rows, ['{', '}'], |name, cell| format!("{name}: {cell}"), out),
            Self::JsonPairs => {
                json(header, rows, ['[', ']'], |name, cell| format!(r#"{{"key": {name}, "value": {cell}}}"#), out)
            }
            Self::Markdown => all().enumerate().try_for_each(|(index, cells)| {
                let cells: Vec<String> = cells.iter().map(|cell| markdown::escape(cell)).collect();
                writeln!(out, "| {} |", cells.join(" | "))?;
                if index == 0 { writeln!(out, "|{}", "---|".repeat(cells.len())) } else { Ok(()) }
            }),
        }
    }
}

fn delimited(
    rows: impl Iterator<Item = impl IntoIterator<Item: AsRef<[u8]>>>,
    builder: &csv::WriterBuilder,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut writer = builder.from_writer(out);
    for cells in rows {
        // The caller tells a closed pipe by the error's kind, which `csv`'s own conversion loses.
        writer.write_record(cells).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })?;
    }
    writer.flush()
}

fn json(
    header: &[String],
    rows: &[Vec<String>],
    [open, close]: [char; 2],
    entry: impl Fn(Value, Value) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    writeln!(out, "[")?;
    for (index, cells) in rows.iter().enumerate() {
        let entries = header.iter().zip(cells).map(|(name, cell)| entry(name.as_str().into(), cell.as_str().into()));
        let comma = if index + 1 < rows.len() { "," } else { "" };
        writeln!(out, "  {open}{}{close}{comma}", entries.collect::<Vec<_>>().join(", "))?;
    }
    writeln!(out, "]")
}
