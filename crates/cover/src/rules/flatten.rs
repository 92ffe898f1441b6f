//! Lists what constraints forbid, as long as the list stays short.

use std::collections::{BTreeMap, BTreeSet};

use deviate_model::{Circuit, Gate, GateId};

use super::Cube;

const MOST_CUBES: usize = 256;
/// Each cube holds a flag for every value of its columns.
const MOST_FLAGS: usize = 1 << 16;
/// With each shared gate counted as often as it is used. Listing a larger condition takes long, and seldom succeeds.
const MOST_GATES: usize = 1 << 16;

/// The nogoods, and a circuit for each condition that has too many.
pub fn flatten(circuit: &Circuit, roots: &[GateId]) -> (Vec<Cube>, Vec<Circuit>) {
    let gates = circuit.gates();
    let conditions = conditions(gates, roots);
    let mut is_needed = vec![[false; 2]; gates.len()];
    let mut sizes: Vec<usize> = Vec::with_capacity(gates.len());
    for gate in gates {
        sizes.push(gate.inputs().iter().fold(1, |size, &input| sizes[input].saturating_add(size)));
    }
    conditions.iter().for_each(|&(gate, truth)| is_needed[gate][usize::from(!truth)] = sizes[gate] <= MOST_GATES);
    for (index, gate) in gates.iter().enumerate().rev() {
        for truth in [false, true] {
            let (is_wanted, flips) = (is_needed[index][usize::from(truth)], matches!(gate, Gate::Not(_)));
            gate.inputs().iter().for_each(|&input| is_needed[input][usize::from(truth != flips)] |= is_wanted);
        }
    }
    let mut cubes: Vec<[Option<Vec<Cube>>; 2]> = Vec::with_capacity(gates.len());
    for (gate, is_needed) in gates.iter().zip(is_needed) {
        cubes.push([false, true].map(|truth| is_needed[usize::from(truth)].then(|| ways(gate, truth, &cubes))?));
    }
    let (mut nogoods, mut tangles) = (Vec::new(), Vec::new());
    for (gate, truth) in conditions {
        match &cubes[gate][usize::from(!truth)] {
            Some(ways) => nogoods.extend(ways.iter().cloned()),
            None => tangles.push(extract(gates, gate, truth)),
        }
    }
    (merge(nogoods), tangles)
}

/// Splits conjunctions, since each part is checked only when one of its own columns changes.
fn conditions(gates: &[Gate], roots: &[GateId]) -> Vec<(GateId, bool)> {
    let mut pending: Vec<(GateId, bool)> = roots.iter().map(|&root| (root, true)).collect();
    let (mut seen, mut conditions) = (BTreeSet::new(), Vec::new());
    while let Some((gate, truth)) = pending.pop() {
        match (&gates[gate], truth) {
            _ if !seen.insert((gate, truth)) => {}
            (Gate::Not(input), _) => pending.push((*input, !truth)),
            (Gate::All(inputs), true) | (Gate::Any(inputs), false) => {
                pending.extend(inputs.iter().map(|&input| (input, truth)));
            }
            _ => conditions.push((gate, truth)),
        }
    }
    conditions
}

/// The ways for the gate to have this truth, unless they are too many.
fn ways(gate: &Gate, truth: bool, known: &[[Option<Vec<Cube>>; 2]]) -> Option<Vec<Cube>> {
    let of = |input: &GateId| known[*input][usize::from(truth)].as_ref();
    match (gate, truth) {
        (Gate::OneOf { parameter, values }, _) => {
            let values: Vec<bool> = values.iter().map(|is_in| *is_in == truth).collect();
            Some(match (values.contains(&true), values.contains(&false)) {
                (false, _) => Vec::new(),
                (true, false) => vec![Vec::new()],
                (true, true) => vec![vec![(*parameter, values)]],
            })
        }
        (Gate::Not(input), _) => known[*input][usize::from(!truth)].clone(),
        (Gate::All(inputs), true) | (Gate::Any(inputs), false) => {
            inputs.iter().try_fold(vec![Cube::new()], |so_far, input| {
                let next = of(input).filter(|next| next.len() * so_far.len() <= 8 * MOST_CUBES)?;
                tidy(so_far.iter().flat_map(|one| next.iter().filter_map(|other| both(one, other))).collect())
            })
        }
        _ => {
            let lists: Vec<&Vec<Cube>> = gate.inputs().iter().map(of).collect::<Option<_>>()?;
            let is_few = lists.iter().map(|list| list.len()).sum::<usize>() <= 8 * MOST_CUBES;
            is_few.then(|| tidy(lists.into_iter().flatten().cloned().collect()))?
        }
    }
}

fn tidy(cubes: Vec<Cube>) -> Option<Vec<Cube>> {
    let cubes = merge(cubes);
    let flags: usize = cubes.iter().flatten().map(|(_, values)| values.len()).sum();
    (cubes.len() <= MOST_CUBES && flags <= MOST_FLAGS).then_some(cubes)
}

fn both(one: &Cube, other: &Cube) -> Option<Cube> {
    let mut cube = one.clone();
    for (column, values) in other {
        match cube.binary_search_by_key(column, |(column, _)| *column) {
            Ok(place) => {
                cube[place].1.iter_mut().zip(values).for_each(|(is_in, is_in_other)| *is_in &= is_in_other);
                cube[place].1.contains(&true).then_some(())?;
            }
            Err(place) => cube.insert(place, (*column, values.clone())),
        }
    }
    Some(cube)
}

/// Joins cubes that differ in one column's values. Generated models often forbid hundreds of tuples one by one.
fn merge(mut cubes: Vec<Cube>) -> Vec<Cube> {
    const DEEPEST: usize = 8;
    if cubes.len() < 2 {
        return cubes;
    }
    for place in (0..cubes.iter().map(Vec::len).max().unwrap_or(0).min(DEEPEST)).rev() {
        let mut joined: BTreeMap<Cube, Vec<bool>> = BTreeMap::new();
        for mut cube in cubes.extract_if(.., |cube| cube.len() > place) {
            let values = std::mem::take(&mut cube[place].1);
            let union = joined.entry(cube).or_insert_with(|| vec![false; values.len()]);
            union.iter_mut().zip(values).for_each(|(is_in, is_in_other)| *is_in |= is_in_other);
        }
        cubes.extend(joined.into_iter().map(|(mut cube, values)| {
            cube[place].1 = values;
            cube.retain(|(_, values)| values.contains(&false));
            cube
        }));
    }
    cubes.sort_unstable();
    cubes.dedup();
    if cubes[0].is_empty() {
        cubes.truncate(1);
    }
    cubes
}

/// The gates that one condition needs, the condition itself being the last.
fn extract(gates: &[Gate], root: GateId, truth: bool) -> Circuit {
    let (mut copies, mut pending) = (BTreeMap::new(), vec![root]);
    while let Some(gate) = pending.pop() {
        if copies.insert(gate, 0).is_none() {
            pending.extend(gates[gate].inputs());
        }
    }
    let mut circuit = Circuit::default();
    for gate in copies.keys().copied().collect::<Vec<_>>() {
        let copy = circuit.add(gates[gate].rewired(|input| copies[&input]));
        copies.insert(gate, copy);
    }
    if !truth {
        circuit.add(Gate::Not(copies[&root]));
    }
    circuit
}
