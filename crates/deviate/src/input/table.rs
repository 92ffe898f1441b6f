//! A file of rows: TSV, CSV, JSON or Markdown.

use std::path::Path;

use deviate_model::Table;

use super::Source;
use super::source::adopt;
use crate::status::Failure;

const MEBIBYTES: usize = 64;

pub struct TableFile {
    pub source: Source,
    pub table: Table,
}

/// The names tell the header from a title above it. `-` is standard input.
pub fn load(path: &Path, expected_names: &[&str]) -> Result<TableFile, Failure> {
    let source = Source::read_or_pipe(path, MEBIBYTES)?;
    let table = Table::parse(&source.text, expected_names).map_err(|mistakes| source.refuse(adopt(mistakes)))?;
    Ok(TableFile { source, table })
}
