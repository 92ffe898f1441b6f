//! A table's text as a model's values.

use std::collections::HashMap;

use crate::lexicon::Lexicon;
use crate::mistake::suggest;
use crate::text::tidy;
use crate::{Model, Parameter, PartialRow, Record, Syntax, Table};

#[derive(Clone, Debug, PartialEq)]
pub struct Matching {
    /// For each parameter, the table's column.
    pub columns: Vec<Option<usize>>,
    /// For each result, the table's column.
    pub result_columns: Vec<Option<usize>>,
    /// The table's columns that are neither a parameter nor a result.
    pub other_columns: Vec<usize>,
    pub rows: Vec<MatchedRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchedRow {
    pub record: Record,
    pub values: PartialRow,
    /// The parameters, with their cells, that have no such value. An empty cell and `*` leave the choice open instead.
    pub unknown: Vec<(usize, String)>,
}

impl Table {
    pub fn match_to(&self, model: &Model, syntax: &Syntax) -> Matching {
        let results = model.results.iter().map(|result| &result.parameter);
        let mut columns = self.columns_of(&model.parameters.iter().chain(results).collect::<Vec<_>>());
        let other_columns = (0..self.header.len()).filter(|column| !columns.contains(&Some(*column))).collect();
        let result_columns = columns.split_off(model.parameters.len());
        let lexicons = model.parameters.iter().zip(&columns);
        let lexicons: Vec<_> =
            lexicons.map(|(it, column)| column.map(|column| (column, Lexicon::new(it, syntax)))).collect();

        let mut records = self.rows.clone();
        if lexicons.iter().flatten().all(|(_, lexicon)| lexicon.find("").is_some()) {
            let blank = |line: &usize| Record { line: *line, cells: vec![String::new(); self.header.len()] };
            records.extend(self.blank_lines.iter().map(blank));
            records.sort_by_key(|record| record.line);
        }
        let rows = records.into_iter().map(|record| match_row(record, &lexicons));
        let rows = rows.filter(|row| row.unknown.is_empty() || row.record.cells != self.header);
        Matching { columns, result_columns, other_columns, rows: rows.collect() }
    }

    /// Exact names are paired off first, since a model may have both `os` and `OS`.
    fn columns_of(&self, parameters: &[&Parameter]) -> Vec<Option<usize>> {
        let mut columns = vec![None; parameters.len()];
        for key in [str::to_owned, tidy] {
            let free = (0..self.header.len()).rev().filter(|column| !columns.contains(&Some(*column)));
            let mut free: HashMap<String, usize> = free.map(|column| (key(&self.header[column]), column)).collect();
            for (column, parameter) in columns.iter_mut().zip(parameters) {
                *column = column.or_else(|| free.remove(&key(&parameter.name)));
            }
        }
        columns
    }
}

impl Parameter {
    /// The fix for a cell that holds none of the values.
    pub fn suggest_value(&self, typed: &str) -> String {
        suggest(typed, self.values.iter().flat_map(|value| &value.names).map(String::as_str))
    }
}

impl Model {
    /// The fix for a name that is none of the parameters'.
    pub fn suggest_parameter(&self, typed: &str) -> String {
        suggest(typed, self.parameters.iter().map(|parameter| parameter.name.as_str()))
    }
}

fn match_row(record: Record, lexicons: &[Option<(usize, Lexicon)>]) -> MatchedRow {
    let (mut values, mut unknown) = (vec![None; lexicons.len()], Vec::new());
    for (parameter, lexicon) in lexicons.iter().enumerate() {
        let Some((column, lexicon)) = lexicon else { continue };
        let cell = record.cells[*column].as_str();
        values[parameter] = lexicon.find(cell);
        if values[parameter].is_none() && !matches!(cell, "" | "*") {
            unknown.push((parameter, cell.to_owned()));
        }
    }
    MatchedRow { record, values, unknown }
}
