//! What a model asks for, worked out from a list of all its rows.

use std::collections::BTreeSet;

use deviate_model::{Combination, GroupKind, Model, Row};

pub type Tuples = BTreeSet<Combination>;

fn negatives(model: &Model, cells: impl Iterator<Item = (usize, u16)>) -> usize {
    cells.filter(|&(parameter, value)| model.parameters[parameter].values[usize::from(value)].is_negative).count()
}

pub fn is_valid(model: &Model, row: &[u16]) -> bool {
    let truths = model.circuit.evaluate(row);
    model.constraints.iter().all(|it| truths[it.gate]) && negatives(model, row.iter().copied().enumerate()) <= 1
}

pub fn valid_rows(model: &Model) -> Vec<Row> {
    let mut rows = vec![Vec::new()];
    for parameter in &model.parameters {
        let values = 0..parameter.values.len() as u16;
        rows = rows.iter().flat_map(|row: &Row| values.clone().map(move |it| [&row[..], &[it]].concat())).collect();
    }
    rows.retain(|row| is_valid(model, row));
    rows
}

pub fn fits(partial: &[Option<u16>], row: &[u16]) -> bool {
    partial.iter().zip(row).all(|(cell, value)| cell.is_none_or(|cell| cell == *value))
}

fn subsets(members: &[usize], size: usize) -> Vec<Vec<usize>> {
    if size == 0 {
        return vec![Vec::new()];
    }
    let ending_at =
        |last| subsets(&members[..last], size - 1).into_iter().map(move |it| [it, vec![members[last]]].concat());
    (0..members.len()).flat_map(ending_at).collect()
}

/// The sets of parameters to combine. A sub-model's members are never combined beyond its own strength.
pub fn sets(model: &Model, strength: usize) -> BTreeSet<Vec<usize>> {
    let all: Vec<usize> = (0..model.parameters.len()).collect();
    let mut sets: BTreeSet<_> = subsets(&all, strength.min(all.len())).into_iter().collect();
    let own = |it: Option<usize>, count: usize| it.unwrap_or(strength).min(count);
    for group in model.groups.iter().filter(|group| group.kind == GroupKind::SubModel) {
        let most = own(group.strength, group.parameters.len());
        sets.retain(|set| set.iter().filter(|it| group.parameters.contains(it)).count() <= most);
    }
    sets.extend(model.groups.iter().flat_map(|it| subsets(&it.parameters, own(it.strength, it.parameters.len()))));
    sets
}

/// A row with a negative value covers only the tuples that hold it.
pub fn tuples(model: &Model, sets: &BTreeSet<Vec<usize>>, rows: &[Row]) -> Tuples {
    let mut tuples = Tuples::new();
    for row in rows {
        let wanted = negatives(model, row.iter().copied().enumerate());
        let all = sets.iter().map(|set| set.iter().map(|&it| (it, row[it])).collect::<Combination>());
        tuples.extend(all.filter(|tuple| negatives(model, tuple.iter().copied()) == wanted));
    }
    tuples
}

#[track_caller]
pub fn assert_complete(model: &Model, strength: usize, rows: &[Row]) {
    assert_eq!(rows.iter().find(|row| !is_valid(model, row)), None, "a row isn't valid");
    let sets = sets(model, strength);
    let (wanted, covered) = (tuples(model, &sets, &valid_rows(model)), tuples(model, &sets, rows));
    assert_eq!(wanted.difference(&covered).next(), None, "a tuple is missing from {rows:?}");
}

/// For a model with no constraints, however many rows it has.
#[track_caller]
pub fn assert_every_tuple(model: &Model, strength: usize, rows: &[Row]) {
    for set in sets(model, strength) {
        let seen: BTreeSet<Row> = rows.iter().map(|row| set.iter().map(|&it| row[it]).collect()).collect();
        let wanted: Vec<usize> = set.iter().map(|&it| model.parameters[it].values.len()).collect();
        assert!(seen.iter().all(|tuple| tuple.iter().zip(&wanted).all(|(value, size)| usize::from(*value) < *size)));
        assert_eq!(seen.len(), wanted.iter().product::<usize>(), "of the parameters {set:?}");
    }
}
