//! A constraint with too many nogoods to list, such as a sum.
//!
//! Arithmetic has a gate for each pair of results, and a row sets off very few of them. So each gate's truth is known
//! for a row with no values at all, and only the differences from that are passed on.

use std::cell::RefCell;

use deviate_model::{Circuit, Gate};

/// How many rows are judged at once, one in each bit of a word.
pub const LANES: usize = u64::BITS as usize;

pub struct Tangle {
    /// Its last gate must hold.
    pub circuit: Circuit,
    pub columns: Vec<usize>,
    leaves: Vec<usize>,
    nodes: Vec<Node>,
    /// For each gate, those that it is an input of.
    users: Vec<Vec<u32>>,
}

/// A gate as an "or", whose inputs and output may be negated.
struct Node {
    negates_inputs: bool,
    negates_output: bool,
    /// How many of its inputs make the "or" true at rest.
    held_by: u32,
    is_true_at_rest: bool,
}

/// What the gates have heard from their inputs. It is all zeros between rows.
#[derive(Default)]
struct Scratch {
    /// How many inputs have let go, and the lanes in which one holds now.
    heard: Vec<(u32, u64)>,
    stirred: Vec<u64>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

fn in_all_lanes(truth: bool) -> u64 {
    if truth { !0 } else { 0 }
}

impl Tangle {
    pub fn new(circuit: Circuit) -> Self {
        let (mut columns, mut leaves, mut nodes) = (Vec::new(), Vec::new(), Vec::<Node>::new());
        let mut users = vec![Vec::new(); circuit.gates().len()];
        for (index, gate) in circuit.gates().iter().enumerate() {
            if let Gate::OneOf { parameter, .. } = gate {
                columns.push(*parameter);
                leaves.push(index);
            }
            gate.inputs().iter().for_each(|&input| users[input].push(index as u32));
            let negates_inputs = matches!(gate, Gate::All(_));
            let negates_output = negates_inputs || matches!(gate, Gate::Not(_));
            let held_by =
                gate.inputs().iter().filter(|&&it| nodes[it].is_true_at_rest != negates_inputs).count() as u32;
            let is_true_at_rest = (held_by > 0) != negates_output;
            nodes.push(Node { negates_inputs, negates_output, held_by, is_true_at_rest });
        }
        if columns.is_empty() {
            columns.push(0);
        }
        columns.sort_unstable();
        columns.dedup();
        Self { circuit, columns, leaves, nodes, users }
    }

    pub fn holds(&self, row: &[u16]) -> bool {
        self.evaluate(|column, values| in_all_lanes(values[usize::from(row[column])])) != 0
    }

    /// A bit for each of 1 to [`LANES`] rows.
    pub fn holds_in(&self, rows: &[Vec<u16>]) -> u64 {
        let lanes = self.evaluate(|column, values| {
            let truths = rows.iter().rev().map(|row| values[usize::from(row[column])]);
            // The spare lanes repeat the last row, so that they stir no gate of their own.
            truths.map(in_all_lanes).reduce(|lanes, truth| lanes << 1 | truth & 1).unwrap_or_default()
        });
        lanes & u64::MAX >> (LANES - rows.len())
    }

    fn evaluate(&self, leaf: impl Fn(usize, &[bool]) -> u64) -> u64 {
        let Some(last) = self.nodes.last() else { return !0 };
        SCRATCH.with_borrow_mut(|Scratch { heard, stirred }| {
            let words = self.nodes.len().div_ceil(64);
            heard.resize(heard.len().max(self.nodes.len()), (0, 0));
            stirred.resize(stirred.len().max(words), 0);
            for &gate in &self.leaves {
                if let Gate::OneOf { parameter, values } = &self.circuit.gates()[gate] {
                    heard[gate].1 = leaf(*parameter, values);
                    stirred[gate / 64] |= u64::from(heard[gate].1 != 0) << (gate % 64);
                }
            }
            let mut result = in_all_lanes(last.is_true_at_rest);
            for word in 0..words {
                while stirred[word] != 0 {
                    let gate = word * 64 + stirred[word].trailing_zeros() as usize;
                    stirred[word] &= stirred[word] - 1;
                    let (node, (let_go, lanes)) = (&self.nodes[gate], std::mem::take(&mut heard[gate]));
                    let lanes = (lanes | in_all_lanes(let_go < node.held_by)) ^ in_all_lanes(node.negates_output);
                    if lanes == in_all_lanes(node.is_true_at_rest) {
                        continue;
                    }
                    if gate + 1 == self.nodes.len() {
                        result = lanes;
                    }
                    for user in self.users[gate].iter().map(|&user| user as usize) {
                        let negates = self.nodes[user].negates_inputs;
                        heard[user].0 += u32::from(node.is_true_at_rest != negates);
                        heard[user].1 |= lanes ^ in_all_lanes(negates);
                        stirred[user / 64] |= 1 << (user % 64);
                    }
                }
            }
            result
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::Random;

    #[test]
    fn it_agrees_with_evaluating_every_gate() {
        let mut random = Random::seed_from_u64(1);
        for _ in 0..300 {
            let mut circuit = Circuit::default();
            for _ in 0..random.random_range(1..150_u32) {
                let known = circuit.gates().len() as u32;
                let count = if known == 0 { 0 } else { random.random_range(0..4_u32) };
                let inputs: Vec<usize> = (0..count).map(|_| random.random_range(0..known) as usize).collect();
                circuit.add(match (random.random_range(0..4_u32), inputs.first()) {
                    (0, Some(&input)) => Gate::Not(input),
                    (1, _) => Gate::All(inputs),
                    (2, _) => Gate::Any(inputs),
                    _ => Gate::OneOf { parameter: count as usize, values: (0..3).map(|_| random.random()).collect() },
                });
            }
            let rows: Vec<Vec<u16>> = (0..random.random_range(1..=64_u32))
                .map(|_| (0..4).map(|_| random.random_range(0..3)).collect())
                .collect();
            let tangle = Tangle::new(circuit.clone());
            let lanes = tangle.holds_in(&rows);
            for (lane, row) in rows.iter().enumerate() {
                let expected = circuit.evaluate(row).pop().unwrap();
                assert_eq!((tangle.holds(row), lanes >> lane & 1 == 1), (expected, expected));
            }
        }
    }
}
