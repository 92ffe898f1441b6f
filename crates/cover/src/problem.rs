//! One array to find: columns of numbered values, the sets of them to combine, and the rules.
//!
//! Negative values, sub-models and impossible values end here. The algorithms know none of them.

use std::cmp::Reverse;

use deviate_model::{Circuit, Gate, GateId, Model, Row};
use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::demand::Demand;
use crate::layout::Layout;
use crate::rules::{Rules, Solver};
use crate::{Random, Watcher};

/// A cell that has no value yet.
pub const FREE: u16 = u16::MAX;

/// What one column stands for: mostly one parameter, or else a sub-model.
#[derive(Clone)]
pub struct Member {
    pub parameters: Vec<usize>,
    /// For each of the column's values, the value of each parameter.
    pub choices: Vec<Vec<u16>>,
}

pub struct Problem {
    /// Column 0 has one value. The columns that are combined follow, the largest first, and then the rest.
    pub sizes: Vec<usize>,
    pub layout: Layout,
    pub rules: Rules,
    pub uniform: Option<Uniform>,
    pub valid_row: Vec<u16>,
    /// By column and value.
    pub weights: Vec<Vec<f64>>,
    members: Vec<Member>,
    parameters: usize,
}

/// The sets are all those of this size among columns `1..=columns`.
#[derive(Clone, Copy)]
pub struct Uniform {
    pub strength: usize,
    pub columns: usize,
}

impl Member {
    pub fn single(parameter: usize, values: impl IntoIterator<Item = u16>) -> Self {
        Self { parameters: vec![parameter], choices: values.into_iter().map(|value| vec![value]).collect() }
    }
}

impl Problem {
    /// The demand counts the members by their places. There is no problem if no row is valid.
    ///
    /// Seed 0 keeps the order of the members and their values.
    pub fn new(model: &Model, members: Vec<Member>, demand: &Demand, seed: u64, watcher: &dyn Watcher) -> Option<Self> {
        let mut members: Vec<(usize, Member)> =
            without_impossible(model, members, watcher)?.into_iter().enumerate().collect();
        if seed != 0 {
            let mut random = Random::seed_from_u64(seed);
            members.shuffle(&mut random);
            members.iter_mut().for_each(|(_, member)| member.choices.shuffle(&mut random));
        }
        members.sort_by_key(|(place, member)| (!demand.combines(*place), Reverse(member.choices.len())));
        let combined = members.iter().filter(|(place, _)| demand.combines(*place)).count();
        let mut column_of = vec![0; members.len()];
        members.iter().enumerate().for_each(|(index, (place, _))| column_of[*place] = index + 1);

        let members = with_column_zero(members.into_iter().map(|(_, member)| member));
        let (sizes, rules) = rules_for(model, &members);
        let layout = Layout::new(&sizes, |visit| {
            let mut columns = Vec::new();
            demand.each_set(&mut |set| {
                columns.clear();
                columns.extend(set.iter().map(|&place| column_of[place]));
                visit(&columns);
            });
        });
        let valid_row = Solver::new(&rules, watcher).any_row()?;
        let weights = members.iter().map(|member| weights_of(model, member)).collect();
        let uniform = demand.uniform_strength().map(|strength| Uniform { strength, columns: combined });
        Some(Self { sizes, layout, rules, uniform, valid_row, weights, members, parameters: model.parameters.len() })
    }

    /// Whether no tuple is harder to cover than another, or hardly any.
    pub fn is_even(&self) -> bool {
        let largest = self.sizes.iter().filter(|&&size| Some(&size) == self.sizes.get(1)).count();
        self.uniform.is_some()
            && largest * 2 >= self.sizes.len()
            && !(0..self.sizes.len()).any(|it| self.rules.constrains(it))
    }

    pub fn has_weights(&self) -> bool {
        self.weights.iter().any(|weights| weights.iter().any(|weight| *weight != weights[0]))
    }

    /// The model's row, with [`FREE`] wherever this one has it.
    pub fn decode(&self, cells: &[u16]) -> Row {
        let mut row = vec![FREE; self.parameters];
        for (member, &cell) in self.members.iter().zip(cells).filter(|(_, cell)| **cell != FREE) {
            let values = member.parameters.iter().zip(&member.choices[usize::from(cell)]);
            values.for_each(|(&parameter, &value)| row[parameter] = value);
        }
        row
    }

    /// The reverse of [`Self::decode`]. A column that has no such value is left free.
    pub fn encode(&self, row: &[u16]) -> Vec<u16> {
        let cell = |member: &Member| {
            let values = || member.parameters.iter().map(|&parameter| &row[parameter]);
            member.choices.iter().position(|choice| choice.iter().eq(values())).map_or(FREE, |place| place as u16)
        };
        self.members.iter().map(cell).collect()
    }
}

pub fn with_column_zero(members: impl IntoIterator<Item = Member>) -> Vec<Member> {
    [Member { parameters: Vec::new(), choices: vec![Vec::new()] }].into_iter().chain(members).collect()
}

fn weights_of(model: &Model, member: &Member) -> Vec<f64> {
    let weight = |(&parameter, &value): (&usize, &u16)| model.parameters[parameter].values[usize::from(value)].weight;
    member
        .choices
        .iter()
        .map(|choice| member.parameters.iter().zip(choice).map(weight).map(f64::from).product())
        .collect()
}

fn without_impossible(model: &Model, members: Vec<Member>, watcher: &dyn Watcher) -> Option<Vec<Member>> {
    members.iter().all(|member| !member.choices.is_empty()).then_some(())?;
    let mut members = with_column_zero(members);
    let (_, rules) = rules_for(model, &members);
    for (column, value) in Solver::new(&rules, watcher).impossible_cells()?.into_iter().rev() {
        members[column].choices.remove(usize::from(value));
    }
    // An interrupted solver finds everything impossible.
    (!watcher.is_interrupted()).then(|| members.split_off(1))
}

/// The model's constraints in terms of columns, and that columns agree on the parameters that they share.
pub fn rules_for(model: &Model, members: &[Member]) -> (Vec<usize>, Rules) {
    let mut holders: Vec<Vec<(usize, usize)>> = vec![Vec::new(); model.parameters.len()];
    for (column, member) in members.iter().enumerate() {
        member.parameters.iter().enumerate().for_each(|(place, &parameter)| holders[parameter].push((column, place)));
    }
    let one_of = |(column, place): (usize, usize), is_in: &dyn Fn(usize) -> bool| Gate::OneOf {
        parameter: column,
        values: members[column].choices.iter().map(|choice| is_in(usize::from(choice[place]))).collect(),
    };
    let (mut circuit, mut copies) = (Circuit::default(), Vec::<GateId>::new());
    for gate in model.circuit.gates() {
        copies.push(circuit.add(match gate {
            Gate::OneOf { parameter, values } => one_of(holders[*parameter][0], &|value| values[value]),
            _ => gate.rewired(|input| copies[input]),
        }));
    }
    let mut roots: Vec<GateId> = model.constraints.iter().map(|constraint| copies[constraint.gate]).collect();
    for (parameter, holders) in model.parameters.iter().zip(&holders) {
        for (index, &one) in holders.iter().enumerate() {
            for (&other, value) in
                holders[..index].iter().flat_map(|it| (0..parameter.values.len()).map(move |value| (it, value)))
            {
                let sides = [one_of(one, &|it| it != value), one_of(other, &|it| it == value)];
                let agreement = Gate::Any(sides.map(|side| circuit.add(side)).to_vec());
                roots.push(circuit.add(agreement));
            }
        }
    }
    let sizes: Vec<usize> = members.iter().map(|member| member.choices.len()).collect();
    let rules = Rules::new(&sizes, &circuit, &roots);
    (sizes, rules)
}
