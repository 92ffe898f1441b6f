//! Sorts the runs that failed one check in one place into causes.

use deviate_events::{Check, Replays};

use crate::cause::Recipe;
use crate::discovery::{Attempt, Discovery};
use crate::finding::Case;
use crate::replay::Failure;
use crate::terrain::Terrain;
use crate::{Settings, known, trace};

const MOST_FAILURES_OF_A_KIND: usize = 200;
/// How many failures of one kind may turn out to be nothing new before the rest are taken to be the same.
const MOST_REPEATS: usize = 3;
const MOST_CAUSES_OF_A_KIND: usize = 8;

/// The runs that failed one check in one place, with the same words from the app.
#[derive(Debug)]
pub(crate) struct Kind {
    pub failures: Vec<Failure>,
    /// The moves that each of those runs made.
    attempts: Vec<Vec<Attempt>>,
    occurrences: usize,
    /// Of the finding that the search reported it as.
    pub number: Option<usize>,
}

impl Kind {
    pub fn new(failure: Failure, attempts: &[Attempt]) -> Self {
        Self { failures: vec![failure], attempts: vec![attempts.to_vec()], occurrences: 1, number: None }
    }

    /// Whether the user's list matches it whatever led to it, so that there is no need to tell its causes apart.
    pub fn is_ignored(&self, settings: &Settings) -> bool {
        self.failures.iter().all(|failure| known::entry_for(&settings.ignore, &failure.problem, &[]).is_some())
    }

    /// Its shortest failure, as it was found.
    pub fn unshrunk(&self) -> Option<Case> {
        let shortest = self.failures.iter().min_by_key(|failure| failure.trace.len())?;
        Some(Case { occurrences: self.occurrences, ..Case::new(self.number?, shortest.clone(), Replays::default()) })
    }

    pub fn holds(&self, failure: &Failure) -> bool {
        let known = &self.failures[0].problem;
        known.is_same_failure(&failure.problem) && known.variety == failure.problem.variety
    }

    /// Adds a failure that is already known, and steers later runs away from whatever keeps leading to it.
    pub fn add(&mut self, failure: Failure, attempts: &[Attempt], discovery: &mut Discovery) {
        self.occurrences += 1;
        let share_with = |attempt: &Attempt| {
            let runs =
                self.attempts.iter().filter(|earlier| earlier.iter().any(|other| other.purpose == attempt.purpose));
            runs.count() as f64 / self.attempts.len() as f64
        };
        // The move that most of the earlier failures have in common is the likely cause, the later of two equals.
        if let Some(suspect) = attempts.iter().max_by(|one, other| share_with(one).total_cmp(&share_with(other))) {
            discovery.blame(suspect, share_with(suspect).max(0.25));
        }
        if self.failures.len() < MOST_FAILURES_OF_A_KIND {
            self.failures.push(failure);
            self.attempts.push(attempts.to_vec());
        }
    }
}

/// A shrunk failure, and every deviation that has turned out to be the same.
pub(crate) struct Cause {
    pub case: Case,
    /// The case's own comes first.
    recipes: Vec<Recipe>,
}

impl Cause {
    pub fn new(case: Case, unshrunk: Recipe, terrains: &[Terrain]) -> Self {
        Self { recipes: vec![Recipe::of(&case.failure, terrains), unshrunk], case }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.case.failure.problem, &other.case.failure.problem);
        let are_shrunk = self.case.is_shrunk && other.case.is_shrunk;
        if ours.is_same_failure(theirs) {
            // Only shrunk deviations can be told apart, so one that the budget cut short counts as the same.
            // One blocked widget is one dead end, however many ways lead there.
            !are_shrunk || ours.check == Check::DeadEnd || self.recipes[0].is_same_cause(&other.recipes[0])
        } else {
            // One handler may serve several routes.
            let has_words = ours.variety.as_ref().is_some_and(|words| !words.is_empty());
            let has_same_words = has_words && ours.check == theirs.check && ours.variety == theirs.variety;
            has_same_words
                && (self.recipes[0].explains(&other.recipes[0]) || other.recipes[0].explains(&self.recipes[0]))
        }
    }

    /// Keeps the better of the two flows, under this one's number.
    pub fn absorb(&mut self, mut other: Self) {
        let rank = |cause: &Self| (cause.case.replays.is_flaky(), !cause.case.is_shrunk, cause.recipes[0].size());
        if rank(&other) < rank(self) {
            std::mem::swap(self, &mut other);
            self.case.number = other.case.number;
        }
        self.recipes.extend(other.recipes);
        self.case.occurrences += other.case.occurrences;
        let own = trace::summary(&self.case.failure.trace);
        let theirs = other.case.is_shrunk.then(|| trace::summary(&other.case.failure.trace));
        for variant in theirs.into_iter().chain(other.case.variants) {
            if variant != own && !self.case.variants.contains(&variant) {
                self.case.variants.push(variant);
            }
        }
    }

    fn explains(&self, recipe: &Recipe) -> bool {
        self.recipes.iter().any(|known| known.explains(recipe))
    }
}

pub(crate) struct Inquiry<'a> {
    kind: &'a Kind,
    open: Vec<(Recipe, &'a Failure)>,
    causes: Vec<Cause>,
    /// A failure that didn't come again, or that needs no stray. It is reported only if there is nothing better.
    doubtful: Option<Cause>,
    spare_number: Option<usize>,
    repeats: usize,
    pub rounds: usize,
    /// A worker is shrinking one of its failures, and the result may explain the others.
    pub is_busy: bool,
}

impl<'a> Inquiry<'a> {
    pub fn new(kind: &'a Kind, terrains: &[Terrain]) -> Self {
        let mut open: Vec<_> = kind.failures.iter().map(|failure| (Recipe::of(failure, terrains), failure)).collect();
        // The last comes first, and the smallest deviation is the quickest to shrink.
        open.sort_by_key(|(recipe, failure)| std::cmp::Reverse((recipe.size(), failure.trace.len())));
        let spare_number = kind.number;
        Self { kind, open, causes: Vec::new(), doubtful: None, spare_number, repeats: 0, rounds: 0, is_busy: false }
    }

    pub fn has_work(&self) -> bool {
        !self.is_busy
            && !self.open.is_empty()
            && self.repeats < MOST_REPEATS
            && self.causes.len() < MOST_CAUSES_OF_A_KIND
    }

    /// The next failure that no known cause accounts for, and the others like it.
    pub fn take(&mut self) -> Option<(&'a Failure, Vec<&'a Failure>)> {
        let unexplained = self.open.iter().map(|(_, failure)| *failure).collect();
        let (_, failure) = self.open.pop()?;
        (self.is_busy, self.rounds) = (true, self.rounds + 1);
        Some((failure, unexplained))
    }

    /// Returns the case if its cause is a new one.
    pub fn file(&mut self, mut cause: Cause, next_number: &mut usize) -> Option<Case> {
        self.is_busy = false;
        if cause.case.replays.failed == 0 || !trace::deviates(&cause.case.failure.trace) {
            self.repeats += 1;
            self.doubtful.get_or_insert(cause);
            return None;
        }
        self.open.retain(|(recipe, _)| !cause.explains(recipe));
        if let Some(known) = self.causes.iter_mut().find(|known| known.is_same(&cause)) {
            self.repeats += 1;
            known.absorb(cause);
            return None;
        }
        cause.case.number = self.number(next_number);
        let case = cause.case.clone();
        self.causes.push(cause);
        Some(case)
    }

    fn number(&mut self, next_number: &mut usize) -> usize {
        self.spare_number.take().unwrap_or_else(|| {
            *next_number += 1;
            *next_number - 1
        })
    }

    /// Its causes, each with its share of the occurrences.
    pub fn close(mut self, next_number: &mut usize, terrains: &[Terrain]) -> Vec<Cause> {
        if let Some(mut doubtful) = self.doubtful.take().filter(|_| self.causes.is_empty()) {
            doubtful.case.number = self.number(next_number);
            self.causes.push(doubtful);
        }
        let recipes: Vec<Recipe> = self.kind.failures.iter().map(|failure| Recipe::of(failure, terrains)).collect();
        let is_only_cause = self.causes.len() == 1;
        for cause in &mut self.causes {
            let explained = recipes.iter().filter(|recipe| cause.explains(recipe)).count();
            cause.case.occurrences = if is_only_cause { self.kind.occurrences } else { explained.max(1) };
        }
        self.causes
    }
}
