//! What the workers of a search share, and how each run is booked in it.

use std::collections::VecDeque;

use deviate_events::{Origin, Progress};
use deviate_play::lock;
use deviate_screen::DriverError;
use rand::SeedableRng;

use crate::best_genes::BestGenes;
use crate::census::Species;
use crate::corpus::Corpus;
use crate::discovery::{Attempt, Discovery};
use crate::gene::{ALLELES_PER_MOVE, Random};
use crate::harvest::Harvest;
use crate::inquiry::Kind;
use crate::outing::End;
use crate::pool::Pool;
use crate::replay::Failure;
use crate::reward::{self, Score};
use crate::terrain::Terrain;
use crate::{Mode, Reward, Settings, identity, trace};

const LAST_STRAYS: usize = 10;

pub(crate) struct Ledger {
    pub random: Random,
    /// One for each flow.
    pub pools: Vec<Pool>,
    pub turn: usize,
    pub progress: Progress,
    pub best_genes: BestGenes,
    pub corpus: Corpus,
    pub last_strays: VecDeque<String>,
    pub runs_since_check: usize,
    pub kinds: Vec<Kind>,
    pub findings: usize,
    /// Set once the search can't go on. `Ok` is a flow that no longer works, which has been reported.
    pub stop: Option<Result<(), DriverError>>,
}

impl Ledger {
    pub fn new(terrains: &[Terrain], settings: &Settings, mut corpus: Corpus) -> Self {
        let usual_length = if settings.mode == Mode::Pullback { 32 } else { 80 };
        let moves = settings.gene_length.unwrap_or(usual_length).div_ceil(ALLELES_PER_MOVE).max(1);
        let mut random = Random::seed_from_u64(settings.seed);
        let pool_for = |Terrain { path, .. }: &Terrain| {
            let mut pool = Pool::new(settings, path.places.len(), moves);
            pool.seeds = corpus.genes_for(path, moves, &mut random);
            pool
        };
        let pools = terrains.iter().map(pool_for).collect();
        corpus.age();
        Self {
            random,
            pools,
            turn: 0,
            progress: Progress::default(),
            best_genes: BestGenes::default(),
            corpus,
            last_strays: VecDeque::new(),
            runs_since_check: 0,
            kinds: Vec::new(),
            findings: 0,
            stop: None,
        }
    }

    /// Returns the index of the failure's kind, and whether that is new.
    pub fn file(&mut self, failure: &Failure, attempts: &[Attempt], discovery: &mut Discovery) -> (usize, bool) {
        let failure = Failure { picture: None, ..failure.clone() };
        let index = self.kinds.iter().position(|kind| kind.holds(&failure)).unwrap_or(self.kinds.len());
        match self.kinds.get_mut(index) {
            Some(kind) => kind.add(failure, attempts, discovery),
            None => self.kinds.push(Kind::new(failure, attempts)),
        }
        (index, discovery.census.see(Species::Failure, identity::key(index)))
    }

    /// Returns the run's failure, with the index of its kind, if that is new.
    pub fn book(
        &mut self,
        (index, terrain): (usize, &Terrain),
        harvest: Harvest,
        discovery: &mut Discovery,
        seconds: f64,
    ) -> Option<(usize, Failure)> {
        let moves = harvest.memories.len();
        let Harvest { gene, mut score, trace, attempts, mut sightings, finished, end, .. } = harvest;
        let mut new_kind = None;
        let mut completed = &attempts[..];
        if let Some(failure) = harvest.failure {
            completed = &attempts[attempts.len().saturating_sub(1)..];
            let (kind, is_new) = self.file(&failure, &attempts, discovery);
            sightings.insert((Species::Failure, identity::key(kind)));
            let is_news = is_new && !self.kinds[kind].is_ignored(terrain.settings);
            score.discovery = if is_news { score.discovery + reward::NEW_FAILURE } else { score.discovery / 2 };
            new_kind = is_new.then_some((kind, failure));
        }
        if finished && end.is_none() {
            lock(&terrain.experience).note_finished(&trace);
        }
        if !matches!(end, Some(End::Lost | End::Trouble(_))) || finished {
            completed.iter().for_each(|attempt| discovery.complete(attempt));
        }
        score = match terrain.settings.reward {
            Reward::Paper => Score { table: score.table, discovery: 0 },
            Reward::Discovery => Score {
                table: score.table / reward::TABLE_DISCOUNT,
                discovery: score.discovery + if finished { reward::FINISHED } else { 0 },
            },
        };
        if !matches!(end, Some(End::Failed(_) | End::Trouble(_))) {
            self.best_genes.consider(&terrain.path, score, &trace, finished);
            self.corpus.consider_gene(&terrain.path, score.total(), &harvest.memories, gene.moves_per_place);
        }
        self.pools[index].take_back(gene, score);
        if trace.iter().any(|footstep| footstep.origin == Origin::Stray) {
            self.last_strays.push_back(trace::summary(&trace));
            self.last_strays.drain(..self.last_strays.len().saturating_sub(LAST_STRAYS));
        }
        // Where runs stop finishing, the app may have broken further on than any of them gets undisturbed.
        self.runs_since_check += if finished || terrain.settings.mode != Mode::Pullback { 1 } else { 2 };

        let milestone = discovery.census.book_run(sightings, seconds);
        self.progress = Progress {
            runs: milestone.runs,
            finished_runs: self.progress.finished_runs + usize::from(finished),
            lost_runs: self.progress.lost_runs + usize::from(matches!(end, Some(End::Trouble(_)))),
            generations: self.pools.iter().map(|pool| pool.generations).min().unwrap_or_default(),
            actions: self.progress.actions + harvest.actions,
            moves: self.progress.moves + moves,
            moves_in_same_window: self.progress.moves_in_same_window + harvest.moves_in_same_window,
            screens: milestone.screens,
            inputs: milestone.inputs,
            functions: milestone.functions,
            chance_of_news: discovery.census.chance_of_news(),
            spent: self.spent(terrain.settings, milestone.runs, seconds),
        };
        new_kind
    }

    fn spent(&self, settings: &Settings, runs: usize, seconds: f64) -> f64 {
        let of_time = settings.time.map(|time| seconds / time.as_secs_f64());
        let of_runs = self.pools[0].runs_wanted().map(|wanted| runs as f64 / wanted as f64 / self.pools.len() as f64);
        let of_news = settings.dry_below.zip(self.progress.chance_of_news).map(|(dry, now)| (1.0 - now) / (1.0 - dry));
        [of_time, of_runs, of_news].into_iter().flatten().fold(self.progress.spent, f64::max).min(1.0)
    }
}
