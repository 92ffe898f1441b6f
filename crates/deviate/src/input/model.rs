//! A model's file, in PICT's language or ACTS's format.

use std::path::Path;

use deviate_cover::{Validity, Watcher};
use deviate_model::{Model, PartialRow, Syntax};

use super::Source;
use super::source::adopt;
use crate::figures;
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

impl ModelFile {
    /// Refuses constraints that contradict each other.
    pub fn validity(&self, watcher: &dyn Watcher) -> Result<Validity, Failure> {
        Validity::watched(&self.model, watcher).map_err(|refusal| self.refuse(refusal))
    }

    pub fn warn_of_impossible_values(&self, validity: &Validity) {
        let impossible = validity.impossible_values();
        let warning = |&(index, value): &(usize, u16)| {
            let parameter = &self.model.parameters[index];
            let name = &parameter.values[usize::from(value)].names[0];
            let mut alone = vec![None; self.model.parameters.len()];
            alone[index] = Some(value);
            let message =
                format!("`{}` can never be `{name}`: it {}", parameter.name, self.objection(validity, &alone));
            let fix = "if that is meant, remove the value; otherwise loosen the constraint".to_owned();
            self.source.mistake_on(parameter.line, name, message, fix)
        };
        self.source.warn_of(impossible.len(), impossible.iter().map(warning));
    }

    /// The lines of the constraints that rule the cells out. There are none if negative values do.
    pub fn lines_against(&self, validity: &Validity, cells: &[Option<u16>]) -> Vec<usize> {
        self.lines_of(&validity.clash(cells).unwrap_or_default())
    }

    /// Why no valid row has the cells, as the rest of a sentence about them.
    pub fn objection(&self, validity: &Validity, cells: &[Option<u16>]) -> String {
        match &self.lines_against(validity, cells)[..] {
            [] => "has more than one negative value".to_owned(),
            lines => format!("is ruled out by {} of {}", figures::lines(lines), self.source.name),
        }
    }

    pub(super) fn lines_of(&self, constraints: &[usize]) -> Vec<usize> {
        let mut lines: Vec<usize> = constraints.iter().map(|index| self.model.constraints[*index].line).collect();
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}
