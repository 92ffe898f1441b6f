//! A problem's constraints, in the forms that answer each question fastest.
//!
//! Whether a whole row is valid is read off its nogoods. Whether part of a row can be completed is put to a SAT solver.

mod encode;
mod flatten;
mod shortcut;
mod solver;
mod tangle;

use deviate_model::{Circuit, GateId};
pub use solver::Solver;
use tangle::Tangle;

/// A column and the index of its value.
pub type Cell = (usize, u16);
/// Holds when each of its columns, which are in rising order, has one of the values marked true.
type Cube = Vec<(usize, Vec<bool>)>;

/// Columns that constraints tie to each other, and to no others.
#[derive(Default)]
struct Component {
    columns: Vec<usize>,
    nogoods: Vec<usize>,
    tangles: Vec<usize>,
}

pub struct Rules {
    sizes: Vec<usize>,
    /// Cubes that no valid row satisfies.
    nogoods: Vec<Cube>,
    nogood_columns: Vec<Vec<usize>>,
    /// By column and value.
    nogoods_with: Vec<Vec<Vec<usize>>>,
    tangles: Vec<Tangle>,
    tangles_with: Vec<Vec<usize>>,
    components: Vec<Component>,
    component_of: Vec<Option<usize>>,
}

impl Rules {
    /// The circuit's parameters are columns here. Column 0 has one value, and carries what depends on no column.
    pub fn new(sizes: &[usize], circuit: &Circuit, roots: &[GateId]) -> Self {
        let (mut nogoods, tangled) = flatten::flatten(circuit, roots);
        nogoods.iter_mut().filter(|nogood| nogood.is_empty()).for_each(|nogood| nogood.push((0, vec![true])));
        let mut rules = Self {
            sizes: sizes.to_vec(),
            nogood_columns: nogoods.iter().map(|nogood| nogood.iter().map(|(column, _)| *column).collect()).collect(),
            nogoods,
            nogoods_with: sizes.iter().map(|&size| vec![Vec::new(); size]).collect(),
            tangles: tangled.into_iter().map(Tangle::new).collect(),
            tangles_with: vec![Vec::new(); sizes.len()],
            components: Vec::new(),
            component_of: vec![None; sizes.len()],
        };
        for (index, nogood) in rules.nogoods.iter().enumerate() {
            for (column, values) in nogood {
                let lists = rules.nogoods_with[*column].iter_mut().zip(values);
                lists.filter(|(_, is_in)| **is_in).for_each(|(list, _)| list.push(index));
            }
        }
        for (index, tangle) in rules.tangles.iter().enumerate() {
            tangle.columns.iter().for_each(|&column| rules.tangles_with[column].push(index));
        }
        rules.find_components();
        rules
    }

    fn find_components(&mut self) {
        let mut leaders: Vec<usize> = (0..self.sizes.len()).collect();
        let leader_of = |leaders: &mut [usize], mut column: usize| {
            while leaders[column] != column {
                leaders[column] = leaders[leaders[column]];
                column = leaders[column];
            }
            column
        };
        let mut is_constrained = vec![false; self.sizes.len()];
        for columns in self.nogood_columns.iter().chain(self.tangles.iter().map(|tangle| &tangle.columns)) {
            for &column in columns {
                is_constrained[column] = true;
                let (one, other) = (leader_of(&mut leaders, columns[0]), leader_of(&mut leaders, column));
                leaders[one.max(other)] = one.min(other);
            }
        }
        for column in (0..self.sizes.len()).filter(|&column| is_constrained[column]) {
            let component = self.component_of[leader_of(&mut leaders, column)].unwrap_or_else(|| {
                self.components.push(Component::default());
                self.components.len() - 1
            });
            self.component_of[column] = Some(component);
            self.components[component].columns.push(column);
        }
        for (index, columns) in self.nogood_columns.iter().enumerate() {
            self.component_of[columns[0]].into_iter().for_each(|it| self.components[it].nogoods.push(index));
        }
        for (index, tangle) in self.tangles.iter().enumerate() {
            self.component_of[tangle.columns[0]].into_iter().for_each(|it| self.components[it].tangles.push(index));
        }
    }

    pub fn constrains(&self, column: usize) -> bool {
        self.component_of[column].is_some()
    }

    /// A nogood that the row's filled cells hold, among those that this cell has a part in.
    fn nogood_at(&self, row: &[u16], column: usize) -> Option<usize> {
        // A free cell is past the last value.
        let is_held = |(at, values): &(usize, Vec<bool>)| values.get(usize::from(row[*at])) == Some(&true);
        let mut nogoods = self.nogoods_with[column][usize::from(row[column])].iter().copied();
        nogoods.find(|&index| self.nogoods[index].iter().all(is_held))
    }

    /// The columns of a constraint that the whole row breaks, among those that this cell has a part in.
    pub fn broken_at(&self, row: &[u16], column: usize) -> Option<&[usize]> {
        if let Some(index) = self.nogood_at(row, column) {
            return Some(&self.nogood_columns[index]);
        }
        let mut tangles = self.tangles_with[column].iter().map(|&index| &self.tangles[index]);
        tangles.find(|tangle| !tangle.holds(row)).map(|tangle| &tangle.columns[..])
    }

    /// About how many steps [`Self::broken_at`] takes.
    pub fn cost_at(&self, column: usize) -> u64 {
        let nogoods = self.nogoods_with[column].iter().map(Vec::len).sum::<usize>() / self.sizes[column];
        let gates: usize = self.tangles_with[column].iter().map(|&it| self.tangles[it].circuit.gates().len()).sum();
        (1 + nogoods + gates) as u64
    }
}
