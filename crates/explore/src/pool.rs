//! The genetic algorithm. It hands out genes and takes their scores back in any order, so no worker waits.

use rand::RngExt;

use crate::gene::{Gene, Random};
use crate::reward::Score;
use crate::{Search, Settings};

pub(crate) struct Pool {
    settings: Settings,
    places: usize,
    moves_per_place: usize,
    /// The best of the last generation, the best first.
    survivors: Vec<(Gene, Score)>,
    newcomers: Vec<(Gene, Score)>,
    /// Genes from a corpus, which are handed out first.
    pub seeds: Vec<Gene>,
    handed_out: usize,
    pub generations: usize,
}

impl Pool {
    pub fn new(settings: &Settings, places: usize, moves_per_place: usize) -> Self {
        Self {
            settings: settings.clone(),
            places,
            moves_per_place,
            survivors: Vec::new(),
            newcomers: Vec::new(),
            seeds: Vec::new(),
            handed_out: 0,
            generations: 0,
        }
    }

    fn deaths(&self) -> usize {
        let size = self.settings.pool_size.max(2);
        ((size as f64 * self.settings.death_rate).round() as usize).clamp(1, size - 1)
    }

    /// How many runs the generations asked for take: the whole pool first, then only those that replace the dead.
    pub fn runs_wanted(&self) -> Option<usize> {
        let later = self.settings.generations?.saturating_sub(1);
        Some(later.saturating_mul(self.deaths()).saturating_add(self.settings.pool_size))
    }

    pub fn next(&mut self, random: &mut Random) -> Option<Gene> {
        if self.runs_wanted().is_some_and(|wanted| self.handed_out >= wanted) {
            return None;
        }
        self.handed_out += 1;
        if let Some(seed) = self.seeds.pop() {
            return Some(seed);
        }
        if self.survivors.is_empty() || self.settings.search == Search::Random {
            return Some(Gene::random(self.places, self.moves_per_place, random));
        }
        // Each parent is the better of two survivors.
        let mut rank = || random.random_range(0..self.survivors.len());
        let (mother, father) = (&self.survivors[rank().min(rank())].0, &self.survivors[rank().min(rank())].0);
        let mut child = mother.crossed(father, self.settings.crossover, random);
        child.mutate(self.settings.mutation_rate, random);
        Some(child)
    }

    pub fn take_back(&mut self, gene: Gene, score: Score) {
        self.newcomers.push((gene, score));
        if self.survivors.len() + self.newcomers.len() < self.settings.pool_size {
            return;
        }
        // A discovery is made only once. If its points never faded, the first genes would rule for ever.
        self.survivors.iter_mut().for_each(|(_, score)| score.discovery /= 2);
        self.survivors.append(&mut self.newcomers);
        self.survivors.sort_by_key(|(_, score)| std::cmp::Reverse(score.total()));
        self.survivors.truncate(self.settings.pool_size.max(2) - self.deaths());
        self.generations += 1;
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::Crossover;

    /// The mean score of the last genes, when each move whose urge is high earns a point.
    fn late_score(search: Search, crossover: Crossover) -> u64 {
        let settings =
            Settings { search, crossover, generations: Some(40), mutation_rate: 0.03, ..Settings::default() };
        let (mut pool, mut random) = (Pool::new(&settings, 4, 10), Random::seed_from_u64(1));
        let mut scores = Vec::new();
        while let Some(gene) = pool.next(&mut random) {
            let table = gene.codons.iter().filter(|codon| codon.strays(0.5)).count() as u64;
            scores.push(table);
            pool.take_back(gene, Score { table, discovery: 0 });
        }
        assert_eq!((scores.len(), pool.generations), (16 + 39 * 8, 40));
        scores.iter().rev().take(20).sum::<u64>() / 20
    }

    #[test]
    fn selection_climbs_and_the_control_does_not() {
        for crossover in [Crossover::OnePoint, Crossover::TwoPoint, Crossover::Uniform] {
            assert!(late_score(Search::Genetic, crossover) >= 32, "{crossover:?}");
        }
        assert!(late_score(Search::Random, Crossover::TwoPoint) <= 24);
    }
}
