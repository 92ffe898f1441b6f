//! A file of rows, read as a model's values.

use std::path::Path;

use deviate_cover::Validity;
use deviate_model::{MatchedRow, Matching, Table};

use super::model::ModelFile;
use super::{Source, table};
use crate::status::Failure;

pub const ROW_FIX: &str = "to keep it, change it or the model";

pub struct SuiteFile {
    pub source: Source,
    pub table: Table,
    pub matching: Matching,
}

pub fn load(path: &Path, file: &ModelFile) -> Result<SuiteFile, Failure> {
    let table::TableFile { source, table } = table::load_with(path, |text| Table::parse_for(text, &file.model))?;
    let matching = table.match_to(&file.model, &file.syntax);
    Ok(SuiteFile { source, table, matching })
}

impl SuiteFile {
    /// Refuses a file that has something in it, but none of the model's parameters.
    pub fn check_header(&self, file: &ModelFile) -> Result<(), Failure> {
        let Some(name) = self.table.header.first().filter(|_| self.matching.columns.iter().all(Option::is_none)) else {
            return Ok(());
        };
        let message = format!("no column is named after a parameter of {}", file.source.name);
        let fix = format!("start the table with a row of their names: {}", file.model.suggest_parameter(name));
        Err(self.source.refuse(vec![self.source.mistake_on(self.table.header_line, "", message, fix)]))
    }

    /// `fate` is what becomes of such a column.
    pub fn warn_of_other_columns(&self, file: &ModelFile, fate: &str) {
        let warning = |column: &usize| {
            let name = &self.table.header[*column];
            let is_named = |result: &str| result.trim_start_matches('$').eq_ignore_ascii_case(name);
            if let Some(result) = file.model.results.iter().map(|it| &it.parameter.name).find(|it| is_named(it)) {
                let message = format!("the model works `{result}` out by itself, so this column {fate}");
                let fix = "remove the column, or the result from the model".to_owned();
                return self.source.mistake_on(self.table.header_line, name, message, fix);
            }
            let fix = Some(file.model.suggest_parameter(name)).filter(|fix| fix.ends_with('?'));
            let fix = fix.unwrap_or_else(|| "if it is a parameter, name it as the model does".to_owned());
            let message = format!("the model has no parameter `{name}`, so this column {fate}");
            self.source.mistake_on(self.table.header_line, name, message, fix)
        };
        self.source.warn_of(self.matching.other_columns.len(), self.matching.other_columns.iter().map(warning));
    }

    /// `fate` is what becomes of such a cell.
    pub fn warn_of_unknown_values(&self, file: &ModelFile, fate: &str) {
        let cells = || self.matching.rows.iter().flat_map(|row| row.unknown.iter().map(|cell| (row.record.line, cell)));
        let warnings = cells().map(|(line, (parameter, cell))| {
            let parameter = &file.model.parameters[*parameter];
            let message = format!("`{}` has no value `{cell}`, so {fate}", parameter.name);
            self.source.mistake_on(line, cell, message, parameter.suggest_value(cell))
        });
        self.source.warn_of(cells().count(), warnings);
    }

    /// Takes out the rows that no suite can hold, with a warning for each, and says how many they were.
    pub fn drop_invalid_rows(&mut self, file: &ModelFile, validity: &Validity) -> usize {
        let is_void = |row: &MatchedRow| row.values.iter().all(Option::is_none);
        let values: Vec<_> = self.matching.rows.iter().map(|row| row.values.clone()).collect();
        let mut completions = validity.completions(&values).into_iter();
        let is_invalid = |row: &mut MatchedRow| completions.next().flatten().is_none() || is_void(row);
        let dropped: Vec<MatchedRow> = self.matching.rows.extract_if(.., is_invalid).collect();
        let warnings = dropped.iter().map(|row| {
            let why = if is_void(row) {
                "has none of the model's values".to_owned()
            } else {
                file.objection(validity, &row.values)
            };
            self.source.mistake_on(
                row.record.line,
                "",
                format!("this row {why}, so it is left out"),
                ROW_FIX.to_owned(),
            )
        });
        self.source.warn_of(dropped.len(), warnings);
        dropped.len()
    }
}
