//! Rows into text, as PICT prints them.

use crate::{Model, ResultParameter, Value};

/// Each time that a value comes up, it goes by the next of its names.
pub struct Speller<'a> {
    model: &'a Model,
    negative_prefix: char,
    /// For each parameter and then each result, how often each value has come up.
    uses: Vec<Vec<usize>>,
}

impl<'a> Speller<'a> {
    pub fn new(model: &'a Model, negative_prefix: char) -> Self {
        let parameters = model.parameters.iter().chain(model.results.iter().map(|result| &result.parameter));
        Self { model, negative_prefix, uses: parameters.map(|parameter| vec![0; parameter.values.len()]).collect() }
    }

    /// The cells under [`Model::header`]. A result that the constraints leave open is `?`.
    pub fn cells(&mut self, row: &[u16]) -> Vec<String> {
        let model = self.model;
        let mut spell = |index: usize, values: &[Value], value: usize| {
            let uses = &mut self.uses[index][value];
            *uses += 1;
            values[value].spelled(*uses - 1, self.negative_prefix)
        };
        let parameters = model.parameters.iter().zip(row).enumerate();
        let mut cells: Vec<String> =
            parameters.map(|(index, (it, value))| spell(index, &it.values, (*value).into())).collect();
        for (index, (result, value)) in (row.len()..).zip(model.results.iter().zip(model.results_of(row))) {
            let cell = value.map(|value| spell(index, &result.parameter.values, value));
            cells.insert(result.column, cell.unwrap_or_else(|| "?".to_owned()));
        }
        cells
    }
}

impl Value {
    /// The name whose turn it is, after the prefix if the value is negative.
    pub fn spelled(&self, turn: usize, negative_prefix: char) -> String {
        let name = &self.names[turn % self.names.len()];
        if self.is_negative { format!("{negative_prefix}{name}") } else { name.clone() }
    }
}

impl Model {
    /// The names of the parameters and the results, in the file's order.
    pub fn header(&self) -> Vec<String> {
        let mut names: Vec<String> = self.parameters.iter().map(|parameter| parameter.name.clone()).collect();
        self.results.iter().for_each(|result| names.insert(result.column, result.parameter.name.clone()));
        names
    }

    /// For each result, the index of its value, if the constraints leave just one.
    pub fn results_of(&self, row: &[u16]) -> Vec<Option<usize>> {
        let truths = if self.results.is_empty() { Vec::new() } else { self.circuit.evaluate(row) };
        let only = |result: &ResultParameter| {
            let mut possible = (0..result.possible.len()).filter(|value| truths[result.possible[*value]]);
            possible.next().filter(|_| possible.next().is_none())
        };
        self.results.iter().map(only).collect()
    }
}
