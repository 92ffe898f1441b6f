//! Spends the budget for shrinking: first on telling causes apart, then on short flows, last on confirming them.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use deviate_events::{Event, Listener, Replays};
use deviate_play::{Workers, lock};
use deviate_screen::{Driver, DriverError};

use crate::baseline::Breakdown;
use crate::cause::Recipe;
use crate::corpus::Corpus;
use crate::finding::Case;
use crate::inquiry::{Cause, Inquiry, Kind};
use crate::replay::{Care, Failure, Replayer};
use crate::shrink::{Shrinker, is_past};
use crate::terrain::Terrain;
use crate::trace;

const CONFIRMATIONS: u32 = 5;
/// In plain replays: one with pictures, which count for one more, and one without.
const COST_OF_CONFIRMING: f64 = 3.0;

pub(crate) struct Triage<'a> {
    pub terrains: &'a [Terrain<'a>],
    pub listener: Listener<'a>,
    pub budget: Option<Duration>,
    /// As the search measured it, with all workers busy.
    pub time_per_action: Duration,
    pub corpus: Mutex<&'a mut Corpus>,
}

impl<'a> Triage<'a> {
    /// The numbers below `next_number` are those of the findings that the search has already reported.
    pub fn run(&self, kinds: Vec<Kind>, next_number: usize, workers: &mut Workers) -> Result<(), DriverError> {
        let start = Instant::now();
        let (ignored, kinds): (Vec<_>, Vec<_>) =
            kinds.into_iter().partition(|kind| kind.is_ignored(self.terrains[0].settings));
        for case in ignored.iter().filter_map(Kind::unshrunk) {
            (self.listener)(Event::Finding(case.finding(self.terrains)));
        }
        let firsts = kinds.iter().map(|kind| &kind.failures[0]);
        let causes = self.isolate_all(&kinds, next_number, workers, self.shrinking_ends(start, firsts))?;
        let cases = self.merge(causes);

        let deadline = self.shrinking_ends(start, cases.iter().map(|case| &case.failure));
        let end = self.budget.map(|budget| start + budget);
        let polished = workers.map(cases, |driver, case| {
            let case = self.polish(driver, case, deadline)?;
            self.retry(driver, case, end)
        });
        let cases = polished.into_iter().collect::<Result<_, _>>()?;
        self.confirm_all(cases, workers, end)
    }

    /// Confirming matters more than shrinking, so up to half of the budget is set aside for it.
    fn shrinking_ends<'f>(&self, start: Instant, failures: impl Iterator<Item = &'f Failure>) -> Option<Instant> {
        let steps = |failure: &Failure| failure.trace.len().min(self.terrains[failure.terrain].path.waypoints.len());
        let reserve = self.time_per_action.mul_f64(failures.map(steps).sum::<usize>() as f64 * COST_OF_CONFIRMING);
        self.budget.map(|budget| start + budget - reserve.min(budget / 2))
    }

    fn replayer<'d>(&'d self, driver: &'d mut dyn Driver) -> Replayer<'d> {
        Replayer { driver, terrains: self.terrains, listener: self.listener }
    }

    fn isolate_all(
        &self,
        kinds: &[Kind],
        next_number: usize,
        workers: &mut Workers,
        deadline: Option<Instant>,
    ) -> Result<Vec<Cause>, DriverError> {
        let inquiries: Vec<Inquiry> = kinds.iter().map(|kind| Inquiry::new(kind, self.terrains)).collect();
        let desk = Mutex::new((inquiries, next_number));
        // Every kind of failure has its first finding before any has its second, and has it however late it is.
        let next_job = || {
            let inquiries = &mut lock(&desk).0;
            let is_due = |inquiry: &Inquiry| inquiry.has_work() && (inquiry.rounds == 0 || !is_past(deadline));
            let due = inquiries.iter_mut().enumerate().filter(|(_, inquiry)| is_due(inquiry));
            let (index, inquiry) = due.min_by_key(|(_, inquiry)| inquiry.rounds)?;
            Some((index, inquiry.take()?))
        };
        let outcomes = workers.map(vec![(); workers.count()], |driver, ()| {
            while let Some((index, (failure, others))) = next_job() {
                let cause = self.isolate(driver, failure, &others, deadline)?;
                let (inquiries, next_number) = &mut *lock(&desk);
                if let Some(case) = inquiries[index].file(cause, next_number) {
                    (self.listener)(Event::Finding(Case { is_shrunk: false, ..case }.finding(self.terrains)));
                }
            }
            Ok(())
        });
        outcomes.into_iter().collect::<Result<(), DriverError>>()?;
        let (inquiries, next_number) = &mut *lock(&desk);
        Ok(inquiries.drain(..).flat_map(|inquiry| inquiry.close(next_number, self.terrains)).collect())
    }

    fn isolate(
        &self,
        driver: &mut dyn Driver,
        failure: &Failure,
        others: &[&Failure],
        deadline: Option<Instant>,
    ) -> Result<Cause, DriverError> {
        let mut replayer = self.replayer(driver);
        let mut shrinker = Shrinker::new(&mut replayer, failure.clone(), deadline);
        // A right guess also shows that the failure comes again, and costs less than replaying the whole run.
        let reproduced = u32::from(shrinker.guess(others)?);
        let mut case = Case::new(0, shrinker.best, Replays { played: reproduced, failed: reproduced });
        for care in [Care::Quick, Care::Exact, Care::Exact] {
            if case.replays.failed == 0 && !is_past(deadline) {
                confirm(&mut replayer, &mut case, care)?;
            }
        }
        if case.replays.failed > 0 {
            let mut shrinker = Shrinker::new(&mut replayer, case.failure, deadline);
            shrinker.isolate()?;
            case = Case { is_shrunk: !shrinker.was_cut_short, failure: shrinker.best, ..case };
        }
        Ok(Cause::new(case, Recipe::of(failure, self.terrains), self.terrains))
    }

    /// One cause may have been filed under several kinds, as when the server's error page was not always read.
    fn merge(&self, causes: Vec<Cause>) -> Vec<Case> {
        let mut distinct: Vec<Cause> = Vec::new();
        for cause in causes {
            match distinct.iter_mut().find(|known| known.is_same(&cause)) {
                Some(known) => {
                    (self.listener)(Event::FindingMerged(cause.case.number));
                    known.absorb(cause);
                }
                None => distinct.push(cause),
            }
        }
        distinct.into_iter().map(|cause| cause.case).collect()
    }

    /// Shrinking a failure that comes and goes keeps strays by chance, so its deviations tell no causes apart.
    fn merge_flaky(&self, mut cases: Vec<Case>) -> Vec<Case> {
        cases.sort_by_key(|case| std::cmp::Reverse(case.replays.failed));
        let mut distinct: Vec<Case> = Vec::new();
        for case in cases {
            let is_twin = |known: &&mut Case| {
                let are_flaky = known.replays.is_flaky() && case.replays.is_flaky();
                are_flaky && known.failure.problem.is_same_failure(&case.failure.problem)
            };
            match distinct.iter_mut().find(is_twin) {
                Some(known) => {
                    known.occurrences += case.occurrences;
                    (self.listener)(Event::FindingMerged(case.number));
                    (self.listener)(Event::Finding(known.finding(self.terrains)));
                }
                None => distinct.push(case),
            }
        }
        distinct
    }

    fn polish(&self, driver: &mut dyn Driver, case: Case, deadline: Option<Instant>) -> Result<Case, DriverError> {
        if case.replays.failed == 0 {
            return Ok(case);
        }
        let mut replayer = self.replayer(driver);
        let mut shrinker = Shrinker::new(&mut replayer, case.failure, deadline);
        shrinker.polish()?;
        Ok(Case { is_shrunk: case.is_shrunk && !shrinker.was_cut_short, failure: shrinker.best, ..case })
    }

    /// A miss so far was one of the unshrunk run, which may have raced where the shrunk flow doesn't. Only a full
    /// set of failures in a row outweighs it.
    fn retry(&self, driver: &mut dyn Driver, case: Case, end: Option<Instant>) -> Result<Case, DriverError> {
        if case.replays.failed == 0 || !case.replays.is_flaky() {
            return Ok(case);
        }
        let mut retried = Case { replays: Replays::default(), ..case.clone() };
        for _ in 0..CONFIRMATIONS {
            if retried.replays.is_flaky() || is_past(end) {
                break;
            }
            confirm(&mut self.replayer(driver), &mut retried, Care::Exact)?;
        }
        Ok(if retried.replays.failed == CONFIRMATIONS { retried } else { case })
    }

    fn confirm_all(
        &self,
        mut cases: Vec<Case>,
        workers: &mut Workers,
        end: Option<Instant>,
    ) -> Result<(), DriverError> {
        // Only replays of the flow as it is written count, but a failure that has already come and gone stays flaky.
        cases.iter_mut().filter(|case| !case.replays.is_flaky()).for_each(|case| case.replays = Replays::default());
        let halt = Mutex::new(None);
        for round in 0..CONFIRMATIONS {
            let confirmed = workers.map(cases, |driver, mut case| {
                if lock(&halt).is_none() && (round == 0 || case.replays.played == 0 || !is_past(end)) {
                    let has_pictures = case.failure.records.iter().any(|record| record.picture.is_some());
                    let care = if has_pictures || round > 2 { Care::Exact } else { Care::WithPictures };
                    let failed = case.replays.failed;
                    confirm(&mut self.replayer(driver), &mut case, care)?;
                    // A finding is not flaky for failing to replay on an app that no longer works.
                    if case.replays.failed == failed
                        && let Some(breakdown) = Breakdown::look_for(driver, self.terrains)?
                    {
                        lock(&halt).get_or_insert(breakdown);
                    } else if case.replays.played > 0 {
                        (self.listener)(Event::Finding(case.finding(self.terrains)));
                    }
                }
                Ok(case)
            });
            cases = confirmed.into_iter().collect::<Result<_, DriverError>>()?;
        }
        let cases = self.merge_flaky(cases);
        for Case { failure, .. } in cases.iter().filter(|case| case.replays.failed > 0) {
            lock(&self.corpus).keep_finding(&self.terrains[failure.terrain].path, failure);
        }
        let strays = cases.iter().map(|case| trace::summary(&case.failure.trace)).collect();
        lock(&halt).take().map_or(Ok(()), |breakdown| breakdown.report(strays, self.listener))
    }
}

/// Replays a case, and counts how that went. A lost run says nothing either way.
fn confirm(replayer: &mut Replayer, case: &mut Case, care: Care) -> Result<(), DriverError> {
    match replayer.replay(&case.failure, &case.failure.trace, care) {
        Ok(Some(failure)) => {
            if care != Care::Exact || case.failure.records.is_empty() {
                case.failure = failure;
            }
            case.replays = Replays { played: case.replays.played + 1, failed: case.replays.failed + 1 };
        }
        Ok(None) => case.replays.played += 1,
        Err(DriverError::Interrupted) => return Err(DriverError::Interrupted),
        Err(_) => {}
    }
    Ok(())
}
