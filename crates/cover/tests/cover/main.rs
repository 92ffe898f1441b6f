//! Suites, checked against listing every row. The seed is fixed, so a failure repeats.
#![cfg(test)]

mod brute_force;
mod measuring;
mod models;
mod priorities;
mod refusals;
mod sizes;
mod suites;

use std::time::Duration;

use deviate_cover::{Effort, Settings};
use proptest::test_runner::{Config, RngSeed};

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1997), failure_persistence: None, ..Config::default() }
}

fn usual(strength: usize) -> Settings {
    Settings { strength, ..Settings::default() }
}

fn first_pass(strength: usize) -> Settings {
    Settings { effort: Effort::Time(Duration::ZERO), ..usual(strength) }
}

/// Long enough for constructions and thousands of the search's steps. What is checked holds wherever it stops.
fn brief(strength: usize) -> Settings {
    Settings { effort: Effort::Time(Duration::from_millis(4)), ..usual(strength) }
}
