//! Splits a model by its negative values.
//!
//! A row with a negative value covers only the tuples that hold it. So the rows without one, and those of each negative
//! value, are arrays that have nothing to do with each other, and the smallest suite is the smallest of each.

use deviate_model::{Model, Parameter, PartialRow, Row};

use crate::demand::Demand;
use crate::problem::{FREE, Member, Problem};
use crate::{Validity, Watcher};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Part {
    /// The parameter and value that all its rows have.
    pub negative: Option<(usize, u16)>,
}

impl Part {
    pub fn all(model: &Model) -> Vec<Self> {
        let negatives = model.parameters.iter().enumerate().flat_map(|(index, parameter)| {
            values_of(parameter, true).map(move |value| Self { negative: Some((index, value)) })
        });
        [Self { negative: None }].into_iter().chain(negatives).collect()
    }

    /// For each row that is valid, its part, and its cells with [`FREE`] for the empty ones.
    pub fn place(model: &Model, validity: &Validity, rows: &[PartialRow]) -> Vec<Option<(Self, Row)>> {
        let placed = rows.iter().zip(validity.completions(rows)).map(|(row, whole)| {
            Some((Self::of(model, &whole?), row.iter().map(|cell| cell.unwrap_or(FREE)).collect()))
        });
        placed.collect()
    }

    fn of(model: &Model, row: &[u16]) -> Self {
        let is_negative =
            |&(index, value): &(usize, u16)| model.parameters[index].values[usize::from(value)].is_negative;
        Self { negative: row.iter().copied().enumerate().find(is_negative) }
    }

    pub fn members(self, model: &Model) -> Vec<Member> {
        let member = |(index, parameter)| match self.negative {
            Some((negative, value)) if negative == index => Member::single(index, [value]),
            _ => Member::single(index, values_of(parameter, false)),
        };
        model.parameters.iter().enumerate().map(member).collect()
    }

    pub fn problem(self, model: &Model, demand: &Demand, seed: u64, watcher: &dyn Watcher) -> Option<Problem> {
        let demand = self.negative.map_or_else(|| demand.clone(), |(parameter, _)| demand.around(parameter));
        Problem::new(model, self.members(model), &demand, seed, watcher)
    }

    /// What the weight of each of its tuples is multiplied by.
    pub fn weight(self, model: &Model) -> f64 {
        self.negative.map_or(1.0, |(index, value)| model.parameters[index].values[usize::from(value)].weight.into())
    }
}

fn values_of(parameter: &Parameter, is_negative: bool) -> impl Iterator<Item = u16> {
    (0..).zip(&parameter.values).filter(move |(_, value)| value.is_negative == is_negative).map(|(index, _)| index)
}
