//! The search proper: workers take genes, play them, and bring back scores and failures.

use std::collections::VecDeque;
use std::sync::Mutex;
use std::time::Instant;

use deviate_events::{Event, Listener, Origin, Progress, Replays};
use deviate_play::{Workers, lock};
use deviate_screen::{Driver, DriverError};
use rand::{RngExt, SeedableRng};

use crate::baseline::Breakdown;
use crate::best_genes::BestGenes;
use crate::discovery::Discovery;
use crate::finding::Case;
use crate::gene::{ALLELES_PER_MOVE, Gene, Random};
use crate::harvest::Harvest;
use crate::inquiry::Kind;
use crate::outing::End;
use crate::pool::Pool;
use crate::replay::{Care, Failure, Replayer};
use crate::reward::{self, Score};
use crate::terrain::Terrain;
use crate::{Mode, Reward, Settings, trace};

const RUNS_BETWEEN_CHECKS: usize = 40;
const LAST_STRAYS: usize = 10;

pub(crate) struct Searcher<'a> {
    terrains: &'a [Terrain<'a>],
    settings: &'a Settings,
    listener: Listener<'a>,
    start: Instant,
    discovery: Mutex<Discovery>,
    state: Mutex<State>,
}

pub(crate) struct State {
    random: Random,
    pools: Vec<Pool>,
    turn: usize,
    pub progress: Progress,
    best_genes: BestGenes,
    last_strays: VecDeque<String>,
    runs_since_check: usize,
    pub kinds: Vec<Kind>,
    pub findings: usize,
    /// Set once the search can't go on. `Ok` is a flow that no longer works, which has been reported.
    pub stop: Option<Result<(), DriverError>>,
}

impl<'a> Searcher<'a> {
    pub fn new(terrains: &'a [Terrain<'a>], settings: &'a Settings, listener: Listener<'a>) -> Self {
        let usual_length = if settings.mode == Mode::Pullback { 32 } else { 80 };
        let moves = settings.gene_length.unwrap_or(usual_length).div_ceil(ALLELES_PER_MOVE).max(1);
        let state = State {
            random: Random::seed_from_u64(settings.seed),
            pools: terrains.iter().map(|terrain| Pool::new(settings, terrain.path.places.len(), moves)).collect(),
            turn: 0,
            progress: Progress::default(),
            best_genes: BestGenes::default(),
            last_strays: VecDeque::new(),
            runs_since_check: 0,
            kinds: Vec::new(),
            findings: 0,
            stop: None,
        };
        Self {
            terrains,
            settings,
            listener,
            start: Instant::now(),
            discovery: Mutex::default(),
            state: Mutex::new(state),
        }
    }

    pub fn run(self, workers: &mut Workers) -> State {
        workers.each(|driver| {
            while let Some((terrain, gene, random)) = self.next_gene() {
                if let Err(error) = self.play(driver, terrain, gene, random) {
                    lock(&self.state).stop.get_or_insert(Err(error));
                }
            }
        });
        // The last runs may have broken the app, and then "nothing found" would be a lie.
        if lock(&self.state).stop.is_none()
            && let Err(error) = self.check_flows(workers.first())
        {
            lock(&self.state).stop = Some(Err(error));
        }
        let state = self.state.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        (self.listener)(Event::Genes(state.best_genes.0.clone()));
        state
    }

    /// The flows take turns.
    fn next_gene(&self) -> Option<(usize, Gene, Random)> {
        let state = &mut *lock(&self.state);
        if state.stop.is_some() || self.settings.time.is_some_and(|time| self.start.elapsed() >= time) {
            return None;
        }
        let terrain = state.turn % state.pools.len();
        let gene = state.pools[terrain].next(&mut state.random)?;
        state.turn += 1;
        Some((terrain, gene, Random::seed_from_u64(state.random.random())))
    }

    fn play(&self, driver: &mut dyn Driver, index: usize, gene: Gene, random: Random) -> Result<(), DriverError> {
        let harvest = Harvest::of(driver, &self.terrains[index], &self.discovery, gene, random, self.listener);
        if let Some(End::Trouble(DriverError::Interrupted)) = harvest.end {
            return Err(DriverError::Interrupted);
        }
        // A run that goes wrong before the novice has done anything is the first sign of a broken app.
        let has_strayed = harvest.trace.iter().any(|footstep| footstep.detour > 0);
        let is_suspect = matches!(harvest.end, Some(End::Trouble(_))) || (harvest.end.is_some() && !has_strayed);
        let (new_kind, is_check_due) = self.gather(index, harvest, is_suspect);
        if let Some((kind, failure)) = new_kind {
            self.report_at_once(driver, kind, failure)?;
        }
        if is_check_due { self.check_flows(driver) } else { Ok(()) }
    }

    /// Books a run. Returns its failure if that is of a new kind, and whether the flows are due for a check.
    fn gather(&self, index: usize, harvest: Harvest, is_suspect: bool) -> (Option<(usize, Failure)>, bool) {
        let Harvest { gene, mut score, trace, attempts, finished, actions, end, picture } = harvest;
        let state = &mut *lock(&self.state);
        let mut discovery = lock(&self.discovery);
        let mut new_kind = None;
        let mut completed = &attempts[..];
        if let Some(End::Failed(problem)) = &end {
            let failure = Failure::new(index, problem.clone(), trace.clone());
            completed = &attempts[attempts.len().saturating_sub(1)..];
            match state.kinds.iter_mut().find(|kind| kind.holds(&failure)) {
                Some(kind) => {
                    kind.add(failure, &attempts, &mut discovery);
                    score.discovery /= 2;
                }
                None => {
                    new_kind = Some((state.kinds.len(), Failure { picture, ..failure.clone() }));
                    state.kinds.push(Kind::new(failure, &attempts));
                    score.discovery += reward::NEW_FAILURE;
                }
            }
        }
        if finished && end.is_none() {
            lock(&self.terrains[index].experience).note_finished(&trace);
        }
        if !matches!(end, Some(End::Lost | End::Trouble(_))) || finished {
            completed.iter().for_each(|attempt| discovery.complete(attempt));
        }
        score = match self.settings.reward {
            Reward::Paper => Score { table: score.table, discovery: 0 },
            Reward::Discovery => Score {
                table: score.table / reward::TABLE_DISCOUNT,
                discovery: score.discovery + if finished { reward::FINISHED } else { 0 },
            },
        };
        state.pools[index].take_back(gene, score);
        if !matches!(end, Some(End::Failed(_) | End::Trouble(_))) {
            state.best_genes.consider(&self.terrains[index].path, score, &trace, finished);
        }
        if trace.iter().any(|footstep| footstep.origin == Origin::Stray) {
            state.last_strays.push_back(trace::summary(&trace));
            state.last_strays.drain(..state.last_strays.len().saturating_sub(LAST_STRAYS));
        }

        let progress = &mut state.progress;
        progress.runs += 1;
        progress.finished_runs += usize::from(finished);
        progress.lost_runs += usize::from(matches!(end, Some(End::Trouble(_))));
        progress.actions += actions;
        progress.generations = state.pools.iter().map(|pool| pool.generations).min().unwrap_or_default();
        (progress.screens, progress.inputs) = discovery.counts();
        let of_time = self.settings.time.map(|time| self.start.elapsed().as_secs_f64() / time.as_secs_f64());
        let of_runs =
            state.pools[0].runs_wanted().map(|wanted| progress.runs as f64 / wanted as f64 / state.pools.len() as f64);
        progress.spent = of_time.into_iter().chain(of_runs).fold(0.0, f64::max).min(1.0);
        (self.listener)(Event::Progress(*progress));

        // Where runs stop finishing, the app may have broken further on than any of them gets undisturbed.
        state.runs_since_check += if finished || self.settings.mode != Mode::Pullback { 1 } else { 2 };
        let is_check_due = is_suspect || state.runs_since_check >= RUNS_BETWEEN_CHECKS;
        if is_check_due {
            state.runs_since_check = 0;
        }
        (new_kind, is_check_due)
    }

    /// Saves a new kind of failure unshrunk, so that a search that is cut short loses nothing.
    fn report_at_once(&self, driver: &mut dyn Driver, kind: usize, mut failure: Failure) -> Result<(), DriverError> {
        let mut replayer = Replayer { driver, terrains: self.terrains, listener: self.listener };
        let replayed = replayer.replay(&failure, &failure.trace, Care::Quick);
        if let Err(DriverError::Interrupted) = replayed {
            return Err(DriverError::Interrupted);
        }
        let confirmed = replayed.ok().flatten();
        let replays = Replays { played: 1, failed: confirmed.is_some().into() };
        if let Some(confirmed) = confirmed {
            failure = Failure { picture: failure.picture, ..confirmed };
        }
        if trace::deviates(&failure.trace) {
            let state = &mut *lock(&self.state);
            (self.listener)(Event::Finding(Case::new(state.findings, failure, replays).finding(self.terrains)));
            state.kinds[kind].number = Some(state.findings);
            state.findings += 1;
        }
        Ok(())
    }

    fn check_flows(&self, driver: &mut dyn Driver) -> Result<(), DriverError> {
        // Later runs push the culprit out of the list while the check is still being repeated.
        let last_strays: Vec<String> = lock(&self.state).last_strays.iter().cloned().collect();
        if let Some(breakdown) = Breakdown::look_for(driver, self.terrains)? {
            lock(&self.state).stop.get_or_insert_with(|| breakdown.report(last_strays, self.listener));
        }
        Ok(())
    }
}
