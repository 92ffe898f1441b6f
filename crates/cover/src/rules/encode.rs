//! One component's constraints as clauses in a SAT solver.

use batsat::{Callbacks, Lit, SolverInterface, SolverOpts, Var, lbool};
use deviate_model::Gate;

use super::{Cell, Component, Rules, Tangle};
use crate::Watcher;

/// Up to this many values, excluding each pair takes no more clauses than a chain does.
const MOST_PAIRED: usize = 6;

struct Interruptible<'a>(&'a dyn Watcher);

impl Callbacks for Interruptible<'_> {
    fn stop(&self) -> bool {
        self.0.is_interrupted()
    }
}

pub struct Encoding<'a> {
    solver: batsat::Solver<Interruptible<'a>>,
    columns: &'a [usize],
    /// For each of the columns, a literal for each value. These are the solver's first variables.
    literals: Vec<Vec<Lit>>,
    cell_of_variable: Vec<Cell>,
}

impl<'a> Encoding<'a> {
    pub fn new(rules: &Rules, component: &'a Component, watcher: &'a dyn Watcher) -> Self {
        let solver = batsat::Solver::new(SolverOpts::default(), Interruptible(watcher));
        let mut encoding =
            Self { solver, columns: &component.columns, literals: Vec::new(), cell_of_variable: Vec::new() };
        for &column in &component.columns {
            let literals = (0..rules.sizes[column]).map(|_| encoding.fresh()).collect();
            encoding.literals.push(literals);
            encoding.cell_of_variable.extend((0..rules.sizes[column]).map(|value| (column, value as u16)));
        }
        for literals in encoding.literals.clone() {
            encoding.exactly_one(&literals);
        }
        for &nogood in &component.nogoods {
            let escapes = rules.nogoods[nogood].iter().flat_map(|(column, values)| encoding.outside(*column, values));
            encoding.add(escapes.collect());
        }
        component.tangles.iter().for_each(|&tangle| encoding.add_tangle(&rules.tangles[tangle]));
        encoding
    }

    /// Writes a solution with these cells into the row, or gives those of them that rule one out.
    ///
    /// An interrupted search finds nothing, so a caller checks for that before it trusts an error.
    pub fn solve(&mut self, cells: &[Cell], row: &mut [u16]) -> Result<(), Vec<Cell>> {
        let assumptions: Vec<Lit> = cells.iter().map(|&(column, value)| self.of(column)[usize::from(value)]).collect();
        if self.solver.solve_limited(&assumptions) != lbool::TRUE {
            let cell_of = |variable: Var| self.cell_of_variable[variable.idx() as usize];
            return Err(self.solver.unsat_core().iter().map(|literal| cell_of(literal.var())).collect());
        }
        for (&(column, value), truth) in self.cell_of_variable.iter().zip(self.solver.get_model()) {
            if *truth == lbool::TRUE {
                row[column] = value;
            }
        }
        Ok(())
    }

    /// Grows with the solver's effort, and is the same on every run.
    pub fn steps(&self) -> u64 {
        self.solver.num_propagations()
    }

    fn of(&self, column: usize) -> &[Lit] {
        &self.literals[self.columns.partition_point(|&other| other < column)]
    }

    fn fresh(&mut self) -> Lit {
        Lit::new(self.solver.new_var_default(), true)
    }

    fn add(&mut self, mut clause: Vec<Lit>) {
        self.solver.add_clause_reuse(&mut clause);
    }

    fn exactly_one(&mut self, literals: &[Lit]) {
        self.add(literals.to_vec());
        if literals.len() <= MOST_PAIRED {
            for (index, &one) in literals.iter().enumerate() {
                literals[..index].iter().for_each(|&other| self.add(vec![!one, !other]));
            }
            return;
        }
        let mut earlier = literals[0];
        for &literal in &literals[1..] {
            self.add(vec![!earlier, !literal]);
            earlier = self.any(&[earlier, literal]);
        }
    }

    /// Literals of which one holds just when the column has none of these values.
    fn outside(&self, column: usize, values: &[bool]) -> Vec<Lit> {
        let marked = |mark: bool| self.of(column).iter().zip(values).filter(move |(_, is_in)| **is_in == mark);
        match marked(true).count() {
            1 => marked(true).map(|(literal, _)| !*literal).collect(),
            _ => marked(false).map(|(literal, _)| *literal).collect(),
        }
    }

    fn any(&mut self, inputs: &[Lit]) -> Lit {
        if let [only] = inputs {
            return *only;
        }
        let output = self.fresh();
        inputs.iter().for_each(|&input| self.add(vec![!input, output]));
        self.add(inputs.iter().copied().chain([!output]).collect());
        output
    }

    fn add_tangle(&mut self, tangle: &Tangle) {
        let mut outputs: Vec<Lit> = Vec::new();
        for gate in tangle.circuit.gates() {
            outputs.push(match gate {
                Gate::OneOf { parameter, values } => !self.any(&self.outside(*parameter, values)),
                Gate::Not(input) => !outputs[*input],
                Gate::All(inputs) => !self.any(&inputs.iter().map(|&input| !outputs[input]).collect::<Vec<_>>()),
                Gate::Any(inputs) => self.any(&inputs.iter().map(|&input| outputs[input]).collect::<Vec<_>>()),
            });
        }
        self.add(outputs.pop().into_iter().collect());
    }
}
