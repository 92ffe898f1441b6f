//! A model's values by their names.

use deviate_events::Cell;
use deviate_model::Model;

/// A result that the constraints leave open.
pub(crate) const OPEN: &str = "?";

/// A value goes by its first name, so that a row is the same whenever it is played.
pub fn cells_of(model: &Model, cells: impl IntoIterator<Item = (usize, u16)>) -> Vec<Cell> {
    let cell = |(parameter, value): (usize, u16)| {
        let parameter = &model.parameters[parameter];
        let value = &parameter.values[usize::from(value)];
        Cell { name: parameter.name.clone(), value: value.names[0].clone(), negative: value.is_negative }
    };
    cells.into_iter().map(cell).collect()
}

/// The parameters, and then the results that follow from them.
pub fn cells_of_row(model: &Model, row: &[u16]) -> Vec<Cell> {
    let results = model.results.iter().zip(model.results_of(row)).map(|(result, value)| {
        let value = value.map_or(OPEN, |value| &result.parameter.values[value].names[0]);
        Cell { name: result.parameter.name.clone(), value: value.to_owned(), negative: false }
    });
    cells_of(model, row.iter().copied().enumerate()).into_iter().chain(results).collect()
}
