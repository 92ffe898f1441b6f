//! Combinations as parts of rows.

use deviate_model::{Combination, Model};

/// A parameter with the index of its value.
pub(crate) type Cell = (usize, u16);

pub(crate) fn holds(row: &[u16], cells: &[Cell]) -> bool {
    cells.iter().all(|&(parameter, value)| row[parameter] == value)
}

pub(crate) fn is_within(part: &[Cell], whole: &[Cell]) -> bool {
    part.iter().all(|cell| whole.contains(cell))
}

pub(crate) fn all_of(row: &[u16]) -> Combination {
    row.iter().copied().enumerate().collect()
}

pub(crate) fn without(cells: &[Cell], dropped: Cell) -> Combination {
    cells.iter().copied().filter(|&cell| cell != dropped).collect()
}

pub(crate) fn is_negative(model: &Model, (parameter, value): Cell) -> bool {
    model.parameters[parameter].values[usize::from(value)].is_negative
}

pub(crate) fn negative_in(model: &Model, row: &[u16]) -> Option<Cell> {
    row.iter().copied().enumerate().find(|&cell| is_negative(model, cell))
}

/// The values that a probe may give a parameter in place of this one.
pub(crate) fn alternatives(model: &Model, (parameter, value): Cell) -> Vec<u16> {
    let values = (0..).zip(&model.parameters[parameter].values);
    values.filter(|(index, other)| *index != value && !other.is_negative).map(|(index, _)| index).collect()
}
