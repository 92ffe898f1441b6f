//! A file of rows: TSV, CSV, JSON or Markdown.

use std::path::Path;

use deviate_model::{Mistake, Table};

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
    load_with(path, |text| Table::parse(text, expected_names))
}

pub fn load_with(path: &Path, parse: impl Fn(&str) -> Result<Table, Vec<Mistake>>) -> Result<TableFile, Failure> {
    let source = Source::read_or_pipe(path, MEBIBYTES)?;
    let table = parse(&source.text).map_err(|mistakes| source.refuse(adopt(mistakes)))?;
    Ok(TableFile { source, table })
}
