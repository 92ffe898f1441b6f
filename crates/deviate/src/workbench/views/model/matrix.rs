//! How many of a suite's rows hold each pair of values.

use askama::Template;
use deviate_model::{Model, Row, Syntax};

const MOST_VALUES: usize = 72;

/// The lower triangle, since a pair has no order.
#[derive(Template)]
#[template(path = "model/matrix.html")]
pub struct Matrix {
    /// Each with the names of its values.
    parameters: Vec<(String, Vec<String>)>,
    /// For each parameter and each of its values, a cell for each value of the parameters before it.
    cells: Vec<Vec<Vec<Cell>>>,
    left_out: usize,
}

struct Cell {
    rows: usize,
    /// It is part of a failing combination.
    fails: bool,
    title: String,
    /// It is the first of its parameter.
    is_first: bool,
}

impl Matrix {
    /// `blamed` are the failing combinations, by their names and values.
    pub fn of(model: &Model, rows: &[Row], blamed: &[Vec<(String, String)>]) -> Self {
        let mut room = MOST_VALUES;
        let mut fits = |size: usize| room.checked_sub(size).inspect(|left| room = *left).is_some();
        let shown: Vec<usize> =
            (0..model.parameters.len()).filter(|it| fits(model.parameters[*it].values.len())).collect();
        let values =
            |parameter: usize| (0..model.parameters[parameter].values.len()).map(move |value| (parameter, value));
        let spell = |(parameter, value): (usize, usize)| {
            model.parameters[parameter].values[value].spelled(0, Syntax::default().negative_prefix)
        };
        let is_blamed = |combination: &[(String, String)], (parameter, value): (usize, usize)| {
            let parameter = &model.parameters[parameter];
            combination
                .iter()
                .any(|(name, text)| *name == parameter.name && parameter.values[value].names.contains(text))
        };
        let cell = |pair: [(usize, usize); 2]| {
            let holds = |row: &&Row| pair.iter().all(|(parameter, value)| usize::from(row[*parameter]) == *value);
            let fails = |combination: &Vec<_>| {
                let members = pair.into_iter().filter(|it| is_blamed(combination, *it)).count();
                members > 0 && members == combination.len().min(2)
            };
            let (rows, names) =
                (rows.iter().filter(holds).count(), pair.map(|it| (&model.parameters[it.0].name, spell(it))));
            Cell {
                rows,
                fails: rows > 0 && blamed.iter().any(fails),
                title: names.map(|(parameter, value)| format!("{parameter} = {value}")).join(", "),
                is_first: pair[0].1 == 0,
            }
        };
        let line =
            |rank: usize, own| shown[..rank].iter().flat_map(|it| values(*it)).map(|it| cell([it, own])).collect();
        Self {
            parameters: shown
                .iter()
                .map(|it| (model.parameters[*it].name.clone(), values(*it).map(spell).collect()))
                .collect(),
            cells: shown
                .iter()
                .enumerate()
                .map(|(rank, it)| values(*it).map(|own| line(rank, own)).collect())
                .collect(),
            left_out: model.parameters.len() - shown.len(),
        }
    }

    fn width(&self) -> usize {
        self.columns().iter().map(|(_, values)| values.len()).sum()
    }

    fn columns(&self) -> &[(String, Vec<String>)] {
        self.parameters.split_last().map_or(&[], |(_, others)| others)
    }
}
