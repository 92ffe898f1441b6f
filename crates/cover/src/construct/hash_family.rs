//! Searches for vectors with which a few blocks cover every set: a covering perfect hash family (Sherwood and others).
//!
//! Each vector starts with 1, so that all blocks share their constant rows.

use rand::RngExt;

use super::field::{Field, Vector};
use super::linear::{Family, normal};
use crate::Random;
use crate::budget::Meter;
use crate::layout::each_subset;

const MOST_VECTORS_TRIED: usize = 256;
/// How often vectors are chosen anew before the family is taken to have no room for another column.
const PATIENCE: usize = 2000;
const CHANCE_OF_A_JOLT: f64 = 0.1;

struct Search<'a> {
    field: &'a Field,
    strength: usize,
    family: Family,
    random: &'a mut Random,
    work: u64,
}

/// Adds columns until there are enough or no more fit, or until the budget is spent.
pub fn search(
    field: &Field,
    strength: usize,
    [blocks, columns]: [usize; 2],
    random: &mut Random,
    meter: &mut Meter,
) -> Family {
    let mut search = Search { field, strength, family: vec![Vec::new(); blocks], random, work: 0 };
    for column in 0..columns {
        let sound = search.family.clone();
        for block in 0..blocks {
            let vector = search.any_vector();
            search.family[block].push(vector);
        }
        let mut uncovered = search.improve(column % blocks, column);
        for attempt in 0.. {
            if uncovered.is_empty() {
                break;
            }
            if attempt == PATIENCE || !meter.allows(std::mem::take(&mut search.work)) {
                return sound;
            }
            let (set, place, block) = (search.below(uncovered.len()), search.below(strength), search.below(blocks));
            let changed = uncovered[set][place];
            uncovered.retain(|set| !set.contains(&changed));
            uncovered.extend(search.improve(block, changed));
        }
        if !meter.allows(std::mem::take(&mut search.work)) {
            break;
        }
    }
    search.family
}

impl Search<'_> {
    fn below(&mut self, end: usize) -> usize {
        self.random.random_range(0..end as u64) as usize
    }

    fn vectors(&self) -> usize {
        self.field.order.pow(self.strength as u32 - 1)
    }

    fn vector(&self, number: usize) -> Vector {
        self.field.vector(number * self.field.order + 1)
    }

    fn any_vector(&mut self) -> Vector {
        let number = self.below(self.vectors());
        self.vector(number)
    }

    /// Gives the column its best vector in this block, and lists the sets with the column that no block covers then.
    fn improve(&mut self, block: usize, column: usize) -> Vec<Vec<usize>> {
        let (field, strength) = (self.field, self.strength);
        let normal_in = |vectors: &[Vector], rest: &[usize]| {
            let mut chosen = [Vector::default(); size_of::<Vector>()];
            chosen.iter_mut().zip(rest).for_each(|(vector, &column)| *vector = vectors[column]);
            normal(field, &mut chosen[..rest.len()]).unwrap_or_default()
        };
        let others: Vec<usize> = (0..self.family[block].len()).filter(|&other| other != column).collect();
        let mut dependants: Vec<(Vec<usize>, Vector)> = Vec::new();
        each_subset(&others, strength - 1, |rest| {
            self.work += 12 * strength.pow(2) as u64;
            let mut other_blocks = self.family.iter().enumerate().filter(|(other, _)| *other != block);
            if other_blocks.all(|(_, vectors)| field.dot(&normal_in(vectors, rest), &vectors[column]) == 0) {
                dependants.push(([rest, &[column]].concat(), normal_in(&self.family[block], rest)));
            }
        });
        let (first, tried) = (self.below(self.vectors()), self.vectors().min(MOST_VECTORS_TRIED));
        let vectors: Vec<Vector> = (0..tried)
            .map(|place| if tried == self.vectors() { self.vector((first + place) % tried) } else { self.any_vector() })
            .collect();
        let misses = |vector: &Vector, normal: &Vector| field.dot(&vector[..strength], normal) == 0;
        let count = |vector: &Vector| dependants.iter().filter(|(_, normal)| misses(vector, normal)).count();
        // Now and then the vector must change, even for the worse, or the search would stay in a hollow.
        let barred = Some(self.family[block][column]).filter(|_| self.random.random_bool(CHANCE_OF_A_JOLT));
        let best = vectors.into_iter().filter(|vector| Some(*vector) != barred).min_by_key(count).unwrap_or_default();
        self.work += (tried * (30 + dependants.len() * strength * 2)) as u64;
        self.family[block][column] = best;
        dependants.into_iter().filter(|(_, normal)| misses(&best, normal)).map(|(set, _)| set).collect()
    }
}
