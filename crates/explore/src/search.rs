//! The search proper: workers take genes, play them, and bring back scores and failures.

use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use deviate_events::{Event, Listener, Replays};
use deviate_play::{Workers, again_if_lost, lock};
use deviate_screen::{Driver, DriverError};
use rand::{RngExt, SeedableRng};

use crate::baseline::Breakdown;
use crate::corpus::Corpus;
use crate::discovery::Discovery;
use crate::finding::Case;
use crate::gene::{Gene, Random};
use crate::harvest::Harvest;
use crate::ledger::Ledger;
use crate::outing::End;
use crate::replay::{Care, Failure, Replayer};
use crate::terrain::Terrain;
use crate::{Settings, trace};

const RUNS_BETWEEN_CHECKS: usize = 40;
const RUNS_BETWEEN_SURVEYS: usize = 4;

pub(crate) struct Searcher<'a> {
    terrains: &'a [Terrain<'a>],
    settings: &'a Settings,
    listener: Listener<'a>,
    start: Instant,
    discovery: Mutex<Discovery>,
    ledger: Mutex<Ledger>,
}

impl<'a> Searcher<'a> {
    pub fn new(terrains: &'a [Terrain<'a>], settings: &'a Settings, corpus: Corpus, listener: Listener<'a>) -> Self {
        let mut discovery = Discovery::default();
        terrains.iter().for_each(|terrain| discovery.atlas.trace_happy_path(terrain));
        let ledger = Mutex::new(Ledger::new(terrains, settings, corpus));
        Self { terrains, settings, listener, start: Instant::now(), discovery: Mutex::new(discovery), ledger }
    }

    pub fn run(self, workers: &mut Workers) -> Ledger {
        self.replay_past_findings(workers);
        workers.each(|driver| {
            while let Some((terrain, gene, random)) = self.next_gene() {
                self.note(again_if_lost(|| self.play(driver, terrain, gene.clone(), random.clone())));
                driver.rest();
            }
        });
        // The last runs may have broken the app, and then "nothing found" would be a lie.
        if lock(&self.ledger).stop.is_none() {
            self.note(self.check_flows(workers.first()));
        }
        self.survey();
        let ledger = self.ledger.into_inner().unwrap_or_else(PoisonError::into_inner);
        (self.listener)(Event::Genes(ledger.best_genes.0.clone()));
        ledger
    }

    fn survey(&self) {
        let discovery = lock(&self.discovery);
        let survey = discovery.atlas.survey(&discovery.census.curve);
        drop(discovery);
        (self.listener)(Event::Surveyed(survey));
    }

    fn note(&self, outcome: Result<(), DriverError>) {
        if outcome.is_err() {
            lock(&self.ledger).stop.get_or_insert(outcome);
        }
    }

    fn is_over(&self, ledger: &Ledger) -> bool {
        let is_dry = self.settings.dry_below.zip(ledger.progress.chance_of_news).is_some_and(|(dry, now)| now <= dry);
        is_dry || ledger.stop.is_some() || self.settings.time.is_some_and(|time| self.start.elapsed() >= time)
    }

    fn replayer<'d>(&'d self, driver: &'d mut dyn Driver) -> Replayer<'d> {
        Replayer { driver, terrains: self.terrains, listener: self.listener }
    }

    fn replay_past_findings(&self, workers: &mut Workers) {
        let of_flow = |(index, terrain): (usize, &Terrain)| {
            lock(&self.ledger).corpus.findings_for(&terrain.path).into_iter().map(move |finding| (index, finding))
        };
        workers.map(
            self.terrains.iter().enumerate().flat_map(of_flow).collect(),
            |driver, (index, (trace, is_dead_end))| {
                if self.is_over(&lock(&self.ledger)) {
                    return;
                }
                match self.replayer(driver).fail(index, &trace, Care::Quick, is_dead_end) {
                    Ok(Some(failure)) => {
                        let (kind, is_new) = lock(&self.ledger).file(&failure, &[], &mut lock(&self.discovery));
                        if is_new {
                            self.report(kind, failure, Replays { played: 1, failed: 1 });
                        }
                    }
                    Err(DriverError::Interrupted) => self.note(Err(DriverError::Interrupted)),
                    Ok(None) | Err(_) => {}
                }
            },
        );
    }

    /// The flows take turns.
    fn next_gene(&self) -> Option<(usize, Gene, Random)> {
        let ledger = &mut *lock(&self.ledger);
        if self.is_over(ledger) {
            return None;
        }
        let terrain = ledger.turn % ledger.pools.len();
        let gene = ledger.pools[terrain].next(&mut ledger.random)?;
        ledger.turn += 1;
        Some((terrain, gene, Random::seed_from_u64(ledger.random.random())))
    }

    fn play(&self, driver: &mut dyn Driver, index: usize, gene: Gene, random: Random) -> Result<(), DriverError> {
        let terrain = &self.terrains[index];
        let mut harvest = Harvest::of(driver, (index, terrain), &self.discovery, gene, random, self.listener);
        if let Some(End::Trouble(error @ (DriverError::Interrupted | DriverError::Lost))) = harvest.end {
            return Err(error);
        }
        // A run that goes wrong before the novice has done anything is the first sign of a broken app.
        let has_strayed = harvest.trace.iter().any(|footstep| footstep.detour > 0);
        let is_suspect = matches!(harvest.end, Some(End::Trouble(_))) || (harvest.end.is_some() && !has_strayed);
        let replays = self.replay_if_new(driver, &mut harvest)?;
        if let Some(sign_in) = terrain.sign_in.as_ref().filter(|_| harvest.has_inherited_session)
            && (is_suspect || replays.is_flaky())
        {
            sign_in.distrust();
            if harvest.failure.take().is_some() {
                harvest.end = Some(End::Lost);
            }
        }

        let mut ledger = lock(&self.ledger);
        let seconds = self.start.elapsed().as_secs_f64();
        let new_kind = ledger.book((index, terrain), harvest, &mut lock(&self.discovery), seconds);
        if ledger.progress.runs % RUNS_BETWEEN_SURVEYS == 1 {
            self.survey();
        }
        (self.listener)(Event::Progress(ledger.progress));
        let is_check_due = is_suspect || ledger.runs_since_check >= RUNS_BETWEEN_CHECKS * self.terrains.len();
        if is_check_due {
            ledger.runs_since_check = 0;
        }
        drop(ledger);
        if let Some((kind, failure)) = new_kind {
            self.report(kind, failure, replays);
        }
        if is_check_due { self.check_flows(driver) } else { Ok(()) }
    }

    fn replay_if_new(&self, driver: &mut dyn Driver, harvest: &mut Harvest) -> Result<Replays, DriverError> {
        let is_new = |failure: &&mut Failure| !lock(&self.ledger).kinds.iter().any(|kind| kind.holds(failure));
        let Some(failure) = harvest.failure.as_mut().filter(is_new) else { return Ok(Replays::default()) };
        match self.replayer(driver).replay(failure, &failure.trace, Care::Quick) {
            Err(DriverError::Interrupted) => Err(DriverError::Interrupted),
            Ok(Some(confirmed)) => {
                *failure = Failure { picture: failure.picture.take(), ..confirmed };
                Ok(Replays { played: 1, failed: 1 })
            }
            Ok(None) | Err(_) => Ok(Replays { played: 1, failed: 0 }),
        }
    }

    /// Saves a new kind of failure unshrunk, so that a search that is cut short loses nothing.
    fn report(&self, kind: usize, failure: Failure, replays: Replays) {
        if trace::deviates(&failure.trace) {
            let ledger = &mut *lock(&self.ledger);
            (self.listener)(Event::Finding(Case::new(ledger.findings, failure, replays).finding(self.terrains)));
            ledger.kinds[kind].number = Some(ledger.findings);
            ledger.findings += 1;
        }
    }

    fn check_flows(&self, driver: &mut dyn Driver) -> Result<(), DriverError> {
        // Later runs push the culprit out of the list while the check is still being repeated.
        let last_strays: Vec<String> = lock(&self.ledger).last_strays.iter().cloned().collect();
        if let Some(breakdown) = Breakdown::look_for(driver, self.terrains)? {
            lock(&self.ledger).stop.get_or_insert_with(|| breakdown.report(last_strays, self.listener));
        }
        Ok(())
    }
}
