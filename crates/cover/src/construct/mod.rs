//! Known constructions, where they fit.
//!
//! Each is for columns of one size, with no constraints. It is only a start: values that a column lacks and cells that
//! the constraints forbid are freed, and the first pass adds whatever columns and tuples are then missing.

mod counting;
mod field;
mod hash_family;
mod linear;

use std::iter::successors;

use field::Field;
use linear::Family;
use rand::SeedableRng;

use crate::budget::{Budget, Meter};
use crate::problem::{FREE, Problem, Uniform};
use crate::search::{Rows, WIDEST};
use crate::solve::Job;
use crate::{Random, first_pass};

/// A construction with freed cells shrinks well, so it may start out this much larger than the first pass.
const LEEWAY: f64 = 1.1;

/// Complete arrays that are about as small as the first pass's, or smaller.
pub fn arrays(problem: &Problem, first_pass_rows: usize, job: &Job, mut budget: Budget) -> Vec<Rows> {
    let Some(Uniform { strength, columns }) = problem.uniform else { return Vec::new() };
    if !(2..=WIDEST).contains(&strength) || columns <= strength {
        return Vec::new();
    }
    let shape =
        Shape { sizes: &problem.sizes[1..=columns], strength, most_rows: (first_pass_rows as f64 * LEEWAY) as usize };
    let mut sketches = shape.by_formula();
    sketches
        .extend(shape.by_hash_family(&mut Random::seed_from_u64(job.seed), &mut budget.take(0.5).meter(job.watcher)));

    // The likeliest first: those that leave fewest of the large columns to the first pass.
    let large = shape.sizes.partition_point(|&size| size >= shape.sizes[strength - 1]);
    sketches.sort_by_key(|rows| (large.saturating_sub(rows[0].len()), rows.len()));
    let (mut arrays, mut meter): (Vec<Rows>, _) = (Vec::new(), budget.meter(job.watcher));
    for sketch in &sketches {
        let lacking = large.saturating_sub(sketch[0].len());
        let is_promising = arrays.iter().all(|array| sketch.len() < array.len()) && lacking <= sketch[0].len();
        // One that has every large column is nearly sure to pay, however long the first pass takes.
        let is_sure = lacking == 0 && arrays.is_empty();
        if is_promising && (meter.allows((2 * problem.layout.count() * first_pass_rows) as u64) || is_sure) {
            let start: Rows = sketch.iter().map(|row| fit(problem, row)).collect();
            arrays.extend(first_pass::build(problem, &start, job.watcher).map(|array| array.rows));
        }
    }
    arrays.retain(|array| array.len() <= shape.most_rows);
    arrays
}

/// A problem without its constraints. The sizes come largest first.
struct Shape<'a> {
    sizes: &'a [usize],
    strength: usize,
    most_rows: usize,
}

impl Shape<'_> {
    /// The fields that are large enough for most columns, and whose blocks aren't too large.
    fn fields(&self) -> impl Iterator<Item = Field> {
        let fields =
            successors(Field::at_least(self.sizes[self.strength - 1]), |field| Field::at_least(field.order + 1));
        fields.take_while(|field| field.order.saturating_pow(self.strength as u32) <= self.most_rows)
    }

    fn by_formula(&self) -> Vec<Rows> {
        let Self { sizes, strength, most_rows } = *self;
        if sizes[0] == 2 && strength == 2 {
            return vec![counting::binary_pairs(sizes.len())];
        }
        let mut sketches = Vec::new();
        if sizes[..strength].iter().product::<usize>() <= most_rows {
            sketches.push(counting::with_checksum(sizes, strength));
        }
        // A larger field has more columns, and its spare values leave many cells free.
        let mut fields = self.fields().filter(|field| field.order >= strength);
        let smallest = fields.next();
        for field in smallest.into_iter().chain(fields.take_while(|field| field.order <= sizes.len()).last()) {
            sketches.push(self.rows(&field, linear::orthogonal(&field, strength)));
        }
        if let Some(field) = self.fields().next().filter(|field| strength == 3 && 2 * field.order.pow(3) <= most_rows) {
            sketches.extend(linear::opposite_cycles(&field).map(|family| self.rows(&field, family)));
        }
        sketches
    }

    /// The family with the fewest blocks that has room for all columns, and the best of those with one block fewer.
    fn by_hash_family(&self, random: &mut Random, meter: &mut Meter) -> Vec<Rows> {
        let Some(field) = self.fields().next() else { return Vec::new() };
        let mut families: Vec<Family> = Vec::new();
        for blocks in (2..=self.most_rows / (field.order.pow(self.strength as u32) - field.order)).rev() {
            let family = hash_family::search(&field, self.strength, [blocks, self.sizes.len()], random, meter);
            let columns = family[0].len();
            if columns == self.sizes.len() {
                families.clear();
            }
            families.extend((columns > self.strength).then_some(family));
            if columns < self.sizes.len() {
                break;
            }
        }
        families.into_iter().map(|family| self.rows(&field, family)).collect()
    }

    fn rows(&self, field: &Field, mut family: Family) -> Rows {
        family.iter_mut().for_each(|block| block.truncate(self.sizes.len()));
        linear::rows(field, self.strength, &family)
    }
}

fn fit(problem: &Problem, row: &[u16]) -> Vec<u16> {
    let cells = [0].iter().chain(row).chain(std::iter::repeat(&FREE));
    cells.zip(&problem.sizes).map(|(&value, &size)| if usize::from(value) < size { value } else { FREE }).collect()
}

/// A bound that counting one set's tuples doesn't give.
pub fn fewest_possible(problem: &Problem) -> usize {
    let free =
        |columns: usize| (1..=columns).filter(|&it| problem.sizes[it] > 1 && !problem.rules.constrains(it)).count();
    match problem.uniform {
        Some(Uniform { strength: 2, columns }) if free(columns) > 1 => counting::binary_pairs(free(columns)).len(),
        _ => 0,
    }
}
