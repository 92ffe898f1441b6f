//! A gene is a row of random numbers, four to a move, with a stretch of its own for each place to stray.

use std::collections::BTreeMap;

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use crate::Crossover;
use crate::corpus::Memory;

pub(crate) type Random = ChaCha8Rng;

pub(crate) const ALLELES_PER_MOVE: usize = 4;

/// The alleles of one move.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Codon {
    /// Whether to stray at all, or to go on with the flow.
    pub urge: u32,
    pub widget: u32,
    pub input: u32,
    pub value: u32,
    /// Nothing has come of these alleles yet, so they may be drawn again in the light of what is known by then.
    pub is_open: bool,
}

impl Codon {
    pub fn random(random: &mut Random) -> Self {
        let [urge, widget, input, value] = std::array::from_fn(|_| random.random());
        Self { urge, widget, input, value, is_open: true }
    }

    pub fn strays(&self, chance: f64) -> bool {
        f64::from(self.urge) <= chance * f64::from(u32::MAX)
    }
}

#[derive(Clone, Debug, Default, Eq, PartialEq)]
pub(crate) struct Gene {
    pub codons: Vec<Codon>,
    pub moves_per_place: usize,
    /// For a gene from a corpus: what some of its codons did then. The app may have changed since, and the alleles with it.
    pub memories: BTreeMap<usize, Memory>,
}

impl Gene {
    pub fn random(places: usize, moves_per_place: usize, random: &mut Random) -> Self {
        let codons = (0..places * moves_per_place).map(|_| Codon::random(random)).collect();
        Self { codons, moves_per_place, memories: BTreeMap::new() }
    }

    /// Cuts fall between moves, and both parents' stretches line up, so a deviation keeps its place in the flow.
    pub fn crossed(&self, other: &Self, style: Crossover, random: &mut Random) -> Self {
        let length = self.codons.len();
        let [one, two] = std::array::from_fn(|_| random.random_range(0..=length));
        let mut is_from_other = |index: usize| match style {
            Crossover::OnePoint => index >= one,
            Crossover::TwoPoint => (one.min(two)..one.max(two)).contains(&index),
            Crossover::Uniform => random.random(),
        };
        let codons =
            (0..length).map(|index| if is_from_other(index) { other.codons[index] } else { self.codons[index] });
        Self { codons: codons.collect(), moves_per_place: self.moves_per_place, memories: BTreeMap::new() }
    }

    pub fn mutate(&mut self, rate: f64, random: &mut Random) {
        for codon in &mut self.codons {
            if random.random_bool(rate.clamp(0.0, 1.0)) {
                *codon = Codon::random(random);
            }
        }
    }
}
