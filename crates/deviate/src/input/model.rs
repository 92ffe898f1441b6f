//! A model's file, in PICT's language or ACTS's format.

use std::path::Path;

use deviate_model::{Model, PartialRow, Syntax};

use super::Source;
use super::source::adopt;
use crate::status::Failure;

const MEBIBYTES: usize = 16;

pub struct ModelFile {
    pub source: Source,
    pub syntax: Syntax,
    pub model: Model,
    /// The rows that the file itself asks for.
    pub seeds: Vec<PartialRow>,
    pub seed_lines: Vec<usize>,
}

/// Prints the warnings. `-` is standard input.
pub fn load(path: &Path, syntax: &Syntax) -> Result<ModelFile, Failure> {
    let source = Source::read_or_pipe(path, MEBIBYTES)?;
    let parsed = deviate_model::parse(&source.text, syntax).map_err(|mistakes| source.refuse(adopt(mistakes)))?;
    source.warn(adopt(parsed.warnings));
    Ok(ModelFile { source, syntax: *syntax, model: parsed.model, seeds: parsed.seeds, seed_lines: parsed.seed_lines })
}
