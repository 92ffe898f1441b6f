//! Turns the search's failures into one confirmed, shrunk finding for each cause.

use std::time::{Duration, Instant};

use deviate_events::{Event, Listener, Origin, Replays};
use deviate_play::Workers;
use deviate_screen::DriverError;

use crate::cause::Recipe;
use crate::finding::Case;
use crate::outing::Terrain;
use crate::replay::{Care, Failure, Replayer};
use crate::shrink::Shrinker;
use crate::trace;

const CONFIRMATIONS: u32 = 5;
/// In plain replays: one with pictures, which count for two more, and one without.
const COST_OF_CONFIRMING: f64 = 4.0;
/// How many failures of one kind may turn out to be nothing new before the rest are taken to be the same.
const MOST_REPEATS: usize = 3;
const MOST_CAUSES_OF_A_KIND: usize = 8;
/// Telling causes apart may take this share of the budget. Trimming and confirming get the rest.
const SHARE_FOR_ISOLATING: f64 = 0.6;

/// The runs that failed one check in one place.
#[derive(Debug)]
pub(crate) struct Kind {
    pub failures: Vec<Failure>,
    /// The moves that each of those runs made.
    pub attempts: Vec<Vec<crate::discovery::Attempt>>,
    pub occurrences: usize,
    /// What was reported of it during the search.
    pub first_report: Option<Case>,
}

#[derive(Default)]
struct Inquiry {
    open: Vec<(Recipe, Failure)>,
    causes: Vec<(Vec<Recipe>, Case)>,
    flaky: Option<Case>,
    spare_number: Option<usize>,
    repeats: usize,
}

pub(crate) struct Triage<'a> {
    pub terrains: &'a [Terrain<'a>],
    pub listener: Listener<'a>,
    pub budget: Option<Duration>,
    pub next_number: usize,
    /// As the search measured it, with all workers busy.
    pub time_per_action: Duration,
}

fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|deadline| Instant::now() > deadline)
}

/// Replays a case, and counts how that went. A lost run says nothing either way.
fn confirm(replayer: &mut Replayer, case: &mut Case, care: Care) -> Result<(), DriverError> {
    match replayer.replay(&case.failure, &case.failure.trace, care) {
        Ok(Some(failure)) => {
            if care == Care::WithPictures || case.failure.picture.is_none() {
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

impl Triage<'_> {
    pub fn run(&mut self, kinds: Vec<Kind>, workers: &mut Workers) -> Result<(), DriverError> {
        let start = Instant::now();
        let after = |share: f64| self.budget.and_then(|budget| start.checked_add(budget.mul_f64(share)));
        let end = after(1.0);
        let firsts: Vec<&Failure> = kinds.iter().map(|kind| &kind.failures[0]).collect();
        let isolating_ends = after(SHARE_FOR_ISOLATING).min(self.leaving_time_to_confirm(&firsts, end).max(after(0.5)));
        let mut inquiries: Vec<Inquiry> = kinds.iter().map(|kind| Inquiry::new(kind, self.terrains)).collect();
        // In rounds, so that every kind of failure has its first finding before any has its second.
        for round in 0.. {
            let jobs: Vec<(usize, Failure)> = inquiries
                .iter_mut()
                .enumerate()
                .filter_map(|(index, inquiry)| Some((index, inquiry.next()?)))
                .collect();
            if jobs.is_empty() || (round > 0 && is_past(isolating_ends)) {
                break;
            }
            let (terrains, listener) = (self.terrains, self.listener);
            let isolated = workers.map(jobs, |driver, (index, failure)| {
                let is_late = round > 0 && is_past(isolating_ends);
                (!is_late).then(|| {
                    isolate(&mut Replayer { driver, terrains, listener }, failure, isolating_ends)
                        .map(|case| (index, case))
                })
            });
            for result in isolated.into_iter().flatten() {
                let (index, (recipe, case)) = result?;
                self.file(&mut inquiries[index], recipe, case);
            }
        }
        let mut cases = Vec::new();
        for (inquiry, kind) in inquiries.into_iter().zip(&kinds) {
            cases.extend(self.close(inquiry, kind));
        }
        self.finish(cases, workers, end)
    }

    fn file(&mut self, inquiry: &mut Inquiry, first_recipe: Recipe, mut case: Case) {
        let recipe = Recipe::of(&case.failure, self.terrains);
        let is_undisturbed =
            case.failure.trace.iter().all(|footstep| footstep.origin == Origin::Flow && !footstep.is_skipped);
        if case.replays.failed == 0 || is_undisturbed {
            inquiry.repeats += 1;
            inquiry.flaky.get_or_insert(case);
        } else if let Some((recipes, known)) = inquiry
            .causes
            .iter_mut()
            .find(|(recipes, known)| !case.is_shrunk || !known.is_shrunk || recipes[0].is_same_cause(&recipe))
        {
            // Only shrunk deviations can be told apart, so one that the budget cut short counts as the same.
            inquiry.repeats += 1;
            let is_better = case.is_shrunk && (!known.is_shrunk || recipe.size() < recipes[0].size());
            recipes.extend([first_recipe, recipe]);
            if is_better {
                std::mem::swap(&mut known.failure, &mut case.failure);
                std::mem::swap(&mut known.is_shrunk, &mut case.is_shrunk);
                recipes.reverse();
            }
            let variant = trace::summary(&case.failure.trace);
            if case.is_shrunk && variant != trace::summary(&known.failure.trace) && !known.variants.contains(&variant) {
                known.variants.push(variant);
            }
        } else {
            case.number = self.number_for(inquiry);
            (self.listener)(Event::Finding(Case { is_shrunk: false, ..case.clone() }.finding(self.terrains)));
            inquiry.causes.push((vec![recipe], case));
        }
    }

    fn number_for(&mut self, inquiry: &mut Inquiry) -> usize {
        inquiry.spare_number.take().unwrap_or_else(|| {
            self.next_number += 1;
            self.next_number - 1
        })
    }

    /// The cases of one kind, each with its share of the occurrences.
    fn close(&mut self, mut inquiry: Inquiry, kind: &Kind) -> Vec<Case> {
        if inquiry.causes.is_empty() {
            let number = self.number_for(&mut inquiry);
            let case = inquiry.flaky.or(kind.first_report.clone());
            return case.map(|case| Case { number, occurrences: kind.occurrences, ..case }).into_iter().collect();
        }
        let recipes: Vec<Recipe> = kind.failures.iter().map(|failure| Recipe::of(failure, self.terrains)).collect();
        let is_only_cause = inquiry.causes.len() == 1;
        let count = |(known, case): (Vec<Recipe>, Case)| {
            let explained = recipes.iter().filter(|recipe| known.iter().any(|known| known.explains(recipe))).count();
            Case { occurrences: if is_only_cause { kind.occurrences } else { explained.max(1) }, ..case }
        };
        inquiry.causes.into_iter().map(count).collect()
    }

    /// Confirming matters more than shrinking, so time is set aside for it.
    fn leaving_time_to_confirm(&self, failures: &[&Failure], end: Option<Instant>) -> Option<Instant> {
        let steps =
            |failure: &&Failure| failure.trace.len().min(self.terrains[failure.terrain].path.waypoints.len() + 3);
        let reserve =
            self.time_per_action.mul_f64(failures.iter().map(steps).sum::<usize>() as f64 * COST_OF_CONFIRMING);
        end.map(|end| end.checked_sub(reserve).unwrap_or_else(Instant::now))
    }

    fn finish(&self, cases: Vec<Case>, workers: &mut Workers, end: Option<Instant>) -> Result<(), DriverError> {
        let (terrains, listener) = (self.terrains, self.listener);
        let failures: Vec<&Failure> = cases.iter().map(|case| &case.failure).collect();
        let trimming_ends = self.leaving_time_to_confirm(&failures, end);
        let trimmed = workers.map(cases, |driver, case| {
            let mut replayer = Replayer { driver, terrains, listener };
            if case.replays.failed == 0 {
                return Ok(case);
            }
            let mut shrinker = Shrinker::new(&mut replayer, case.failure, trimming_ends);
            shrinker.polish()?;
            Ok(Case { is_shrunk: case.is_shrunk && !shrinker.was_cut_short, failure: shrinker.best, ..case })
        });
        let mut cases: Vec<Case> = trimmed.into_iter().collect::<Result<_, DriverError>>()?;
        // Only replays of the flow as it is written count, but a failure that has already come and gone stays flaky.
        cases.iter_mut().filter(|case| !case.replays.is_flaky()).for_each(|case| case.replays = Replays::default());
        for round in 0..CONFIRMATIONS {
            let confirmed = workers.map(cases, |driver, mut case| {
                if round == 0 || !is_past(end) {
                    let care =
                        if case.failure.picture.is_none() && round < 3 { Care::WithPictures } else { Care::Exact };
                    confirm(&mut Replayer { driver, terrains, listener }, &mut case, care)?;
                    if case.replays.played > 0 {
                        listener(Event::Finding(case.finding(terrains)));
                    }
                }
                Ok(case)
            });
            cases = confirmed.into_iter().collect::<Result<_, DriverError>>()?;
        }
        Ok(())
    }
}

/// Returns the case, and the recipe that its failure had before it was shrunk.
fn isolate(
    replayer: &mut Replayer,
    failure: Failure,
    deadline: Option<Instant>,
) -> Result<(Recipe, Case), DriverError> {
    let first_recipe = Recipe::of(&failure, replayer.terrains);
    let mut case = Case::new(0, failure, Replays::default());
    for care in [Care::Quick, Care::Exact, Care::Exact] {
        if case.replays.failed == 0 && (care == Care::Quick || !is_past(deadline)) {
            confirm(replayer, &mut case, care)?;
        }
    }
    if case.replays.failed > 0 {
        let mut shrinker = Shrinker::new(replayer, case.failure, deadline);
        shrinker.isolate()?;
        case = Case { is_shrunk: !shrinker.was_cut_short, failure: shrinker.best, ..case };
    }
    Ok((first_recipe, case))
}

impl Inquiry {
    fn new(kind: &Kind, terrains: &[Terrain]) -> Self {
        let mut open: Vec<(Recipe, Failure)> =
            kind.failures.iter().map(|failure| (Recipe::of(failure, terrains), failure.clone())).collect();
        // The last comes first, and the smallest deviation is the quickest to shrink.
        open.sort_by_key(|(recipe, failure)| std::cmp::Reverse((recipe.size(), failure.trace.len())));
        Self { open, spare_number: kind.first_report.as_ref().map(|case| case.number), ..Self::default() }
    }

    /// The next failure that no known cause accounts for.
    fn next(&mut self) -> Option<Failure> {
        let causes = &self.causes;
        self.open.retain(|(recipe, _)| !causes.iter().flat_map(|(known, _)| known).any(|known| known.explains(recipe)));
        let is_worthwhile = self.repeats < MOST_REPEATS && self.causes.len() < MOST_CAUSES_OF_A_KIND;
        self.open.pop().filter(|_| is_worthwhile).map(|(_, failure)| failure)
    }
}
