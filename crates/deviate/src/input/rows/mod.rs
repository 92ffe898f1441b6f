//! The rows that `run` fills into flows: a model's, a data file's, or a data file's as values of a model.

mod data;
mod fit;

use deviate_events::Cell;
use deviate_model::Syntax;
use deviate_play::Secrets;
use deviate_rows::cells_of_row;

use super::model::{self, ModelFile};
use super::suite::{self, SuiteFile};
use super::{Source, table};
use crate::arguments::RowOptions;
use crate::console;
use crate::status::Failure;
pub use data::valid_rows;

pub enum RowSource {
    Data { source: Source, header_line: usize, rows: Vec<(usize, Vec<Cell>)> },
    Model { file: Box<ModelFile>, data: Option<SuiteFile> },
}

impl RowSource {
    /// `variables` are those of the flows, which tell a table's header from a title above it.
    pub fn load(options: &RowOptions, variables: &[String], secrets: &Secrets) -> Result<Option<Self>, Failure> {
        let source = match (&options.model, &options.data) {
            (None, None) => return Ok(None),
            (None, Some(path)) => {
                console::hide(secrets);
                let file = table::load(path, &variables.iter().map(String::as_str).collect::<Vec<_>>())?;
                let rows = data::cells(&file, options.max_rows)?;
                Self::Data { header_line: file.table.header_line, source: file.source, rows }
            }
            (Some(path), data) => {
                console::hide(secrets);
                let file = Box::new(model::load(path, &Syntax::default())?);
                let data = data.as_ref().map(|path| suite::load(path, &file)).transpose()?;
                Self::Model { file, data }
            }
        };
        Ok(Some(source.scrubbed(secrets)))
    }

    /// Messages quote the files' lines.
    fn scrubbed(mut self, secrets: &Secrets) -> Self {
        let sources = match &mut self {
            Self::Data { source, .. } => [Some(source), None],
            Self::Model { file, data } => [Some(&mut file.source), data.as_mut().map(|data| &mut data.source)],
        };
        sources.into_iter().flatten().for_each(|source| source.text = secrets.scrub(&source.text));
        self
    }

    /// The file that names the columns.
    pub fn source(&self) -> &Source {
        match self {
            Self::Data { source, .. } => source,
            Self::Model { file, .. } => &file.source,
        }
    }

    pub fn noun(&self) -> &'static str {
        if matches!(self, Self::Data { .. }) { "column" } else { "parameter" }
    }

    pub fn columns(&self) -> Vec<String> {
        let names = |cells: &[Cell]| cells.iter().map(|cell| cell.name.clone()).collect();
        match self {
            Self::Data { rows, .. } => names(&rows[0].1),
            Self::Model { file, .. } => names(&cells_of_row(&file.model, &vec![0; file.model.parameters.len()])),
        }
    }
}
