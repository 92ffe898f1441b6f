//! A program with planted failing combinations, and what brute force knows about it.

use std::time::Duration;

use deviate_cover::{Effort, Unwatched, generate};
use deviate_localise::{Diagnosis, FailureId, Outcome, Purpose, Runner, Settings, localise};
use deviate_model::{Combination, Model, Parameter, Row, Value};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

const FIRST_PASS: Effort = Effort::Time(Duration::ZERO);

pub struct World {
    pub model: Model,
    /// The first that a row holds decides how it fails.
    pub planted: Vec<(Combination, FailureId)>,
    /// How often a planted combination shows, and how often any other run fails in the first way.
    pub chances: (f64, f64),
    /// Whether a combination of positive values stops a row before its negative value is looked at.
    pub validates_last: bool,
    pub log: Vec<(Row, Purpose)>,
    pub stops_after: usize,
    pub random: Xoshiro256PlusPlus,
    seed: u64,
}

pub fn holds(row: &[u16], cells: &[(usize, u16)]) -> bool {
    cells.iter().all(|&(parameter, value)| row[parameter] == value)
}

impl World {
    pub fn new(sizes: &[usize], seed: u64) -> Self {
        let values = |size: usize| (0..size).map(|value| Value::named(value.to_string())).collect();
        let parameters = sizes.iter().map(|&size| Parameter { values: values(size), ..Parameter::default() }).collect();
        let (model, random) = (Model { parameters, ..Model::default() }, Xoshiro256PlusPlus::seed_from_u64(seed));
        Self {
            model,
            planted: Vec::new(),
            chances: (1.0, 0.0),
            validates_last: false,
            log: Vec::new(),
            stops_after: usize::MAX,
            random,
            seed,
        }
    }

    /// Small enough for brute force.
    pub fn random(seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
        Self::new(&(0..random.random_range(4..=6)).map(|_| random.random_range(2..=4)).collect::<Vec<_>>(), seed)
    }

    pub fn part_of(&mut self, row: &[u16], size: usize) -> Combination {
        let mut cells: Combination = row.iter().copied().enumerate().collect();
        cells.shuffle(&mut self.random);
        cells.truncate(size);
        cells.sort_unstable();
        cells
    }

    pub fn any_combination(&mut self, size: usize) -> Combination {
        let row: Row =
            self.model.parameters.iter().map(|it| self.random.random_range(0..it.values.len() as u16)).collect();
        self.part_of(&row, size)
    }

    pub fn negatives(&self, row: &[u16]) -> Combination {
        let is_negative =
            |&(at, value): &(usize, u16)| self.model.parameters[at].values[usize::from(value)].is_negative;
        row.iter().copied().enumerate().filter(is_negative).collect()
    }

    pub fn is_valid(&self, row: &[u16]) -> bool {
        let truths = self.model.circuit.evaluate(row);
        self.model.constraints.iter().all(|constraint| truths[constraint.gate]) && self.negatives(row).len() <= 1
    }

    pub fn valid_rows(&self) -> Vec<Row> {
        let longer = |rows: Vec<Row>, parameter: &Parameter| {
            let values = 0..parameter.values.len() as u16;
            rows.iter().flat_map(|row| values.clone().map(|value| [&row[..], &[value]].concat())).collect()
        };
        let rows = self.model.parameters.iter().fold(vec![Vec::new()], longer);
        rows.into_iter().filter(|row| self.is_valid(row)).collect()
    }

    /// A negative value gets a row turned down before a combination without it can show.
    pub fn failure_of(&self, row: &[u16]) -> Option<FailureId> {
        let is_positive = |cells: &Combination| self.negatives(row).iter().all(|it| !cells.contains(it));
        let is_stopped = self.planted.iter().any(|(cells, _)| holds(row, cells) && is_positive(cells));
        if self.validates_last && is_stopped && !self.negatives(row).is_empty() {
            return None;
        }
        let shows = |cells: &Combination| holds(row, cells) && self.negatives(row).iter().all(|it| cells.contains(it));
        self.planted.iter().find(|(cells, _)| shows(cells)).map(|&(_, failure)| failure)
    }

    pub fn suite(&self, strength: usize) -> Vec<Row> {
        let settings =
            deviate_cover::Settings { strength, effort: FIRST_PASS, seed: self.seed, threads: 1, given: vec![] };
        generate(&self.model, &settings, &Unwatched).unwrap().rows
    }

    pub fn settings(&self, strength: usize) -> Settings {
        Settings { strength: Some(strength), effort: FIRST_PASS, seed: self.seed, most_runs: None }
    }

    pub fn localise(&mut self, strength: usize) -> Diagnosis {
        self.localise_with(&self.suite(strength), &self.settings(strength))
    }

    pub fn localise_with(&mut self, suite: &[Row], settings: &Settings) -> Diagnosis {
        localise(&self.model.clone(), suite, settings, self, &Unwatched)
    }
}

impl Runner for World {
    fn run(&mut self, rows: &[Row], purpose: Purpose) -> Vec<Option<Outcome>> {
        let run = |row: &Row| {
            assert!(self.is_valid(row), "{row:?} is not valid");
            self.log.push((row.clone(), purpose));
            let failure = self.failure_of(row).filter(|_| self.random.random_bool(self.chances.0));
            let failure = failure.or(self.random.random_bool(self.chances.1).then_some(0));
            (self.log.len() <= self.stops_after).then_some(failure.map_or(Outcome::Passed, Outcome::Failed))
        };
        rows.iter().map(run).collect()
    }
}

pub fn named(diagnosis: &Diagnosis) -> Vec<Combination> {
    diagnosis.culprits.iter().map(|culprit| culprit.combination.clone()).collect()
}
