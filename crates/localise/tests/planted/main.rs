//! Localisation against planted combinations.
#![cfg(test)]

mod properties;
mod world;

use deviate_localise::{Ending, Purpose, Settings};
use world::{World, holds, named};

const IRELAND: (usize, u16) = (0, 0);
const PICKUP: (usize, u16) = (1, 3);
const WRAPPED: (usize, u16) = (3, 0);

/// Pickup implies Ireland.
fn shop(planted: &[(usize, u16)], seed: u64) -> World {
    let mut world = World::new(&[4, 4, 3, 2, 2], seed);
    (1..4).for_each(|country| world.model.forbid(&[(0, country), PICKUP]));
    world.planted = vec![(planted.to_vec(), 0)];
    world
}

#[test]
fn a_value_that_is_only_implied_is_not_blamed() {
    for seed in 0..10 {
        assert_eq!(named(&shop(&[IRELAND, PICKUP, WRAPPED], seed).localise(2)), [[PICKUP, WRAPPED]]);
    }
}

#[test]
fn a_value_that_only_implies_the_culprit_is_not_blamed() {
    let mut world = shop(&[IRELAND, WRAPPED], 0);
    let suite = [vec![0, 3, 0, 0, 0], vec![1, 0, 1, 1, 1]];
    assert_eq!(named(&world.localise_with(&suite, &world.settings(2))), [[IRELAND, WRAPPED]]);
}

#[test]
fn no_value_is_blamed_when_every_row_fails() {
    let diagnosis = shop(&[], 0).localise(2);
    assert_eq!(named(&diagnosis), [[]]);
    assert!(diagnosis.runs < 12 && diagnosis.unexplained.is_empty(), "{diagnosis:?}");
}

#[test]
fn a_passing_suite_costs_nothing_more() {
    let diagnosis = World::new(&[3; 5], 0).localise(2);
    assert_eq!((diagnosis.runs, diagnosis.ending), (0, Ending::Complete));
}

#[test]
fn a_wide_model_is_halved() {
    for seed in 0..3 {
        let mut world = World::new(&[2; 120], seed);
        let row = world.suite(2).swap_remove(5);
        world.planted = vec![(world.part_of(&row, 3), 0)];
        assert_eq!(named(&world.localise(2)), [world.planted[0].0.clone()]);
        let probes = world.log.iter().filter(|(_, purpose)| *purpose == Purpose::Probe).count();
        assert!(probes < 40, "{probes}");
    }
}

#[test]
fn a_probe_has_no_negative_value_that_the_failing_row_lacks() {
    let mut world = shop(&[PICKUP, WRAPPED], 0);
    world.model.parameters[2].values[2].is_negative = true;
    assert_eq!(named(&world.localise(2)), [[PICKUP, WRAPPED]]);
    assert!(world.log.iter().all(|(row, purpose)| *purpose != Purpose::Probe || world.negatives(row).is_empty()));
}

#[test]
fn a_negative_row_that_another_bug_stops_clears_nothing() {
    for seed in 0..40 {
        let mut world = World::new(&[3, 3, 2, 4], seed);
        world.model.parameters[3].values[2..].iter_mut().for_each(|value| value.is_negative = true);
        world.validates_last = true;
        world.planted = vec![(vec![(0, 1), (1, 1)], 0), (vec![(2, 0), (3, 2)], 1)];
        assert_eq!(named(&world.localise(2)), [[(0, 1), (1, 1)], [(2, 0), (3, 2)]], "seed {seed}");
    }
}

#[test]
fn a_bug_that_nearly_always_shows_is_seldom_given_values_that_it_does_not_need() {
    let is_overblamed = |&seed: &u64| {
        let mut world = World::new(&[3, 3, 2, 2], seed);
        (world.planted, world.chances.0) = (vec![(vec![(0, 2), (2, 0)], 0)], 0.8);
        named(&world.localise(2)).iter().any(|cells| cells.len() > 2)
    };
    let overblamed = (0..400).filter(is_overblamed).count();
    assert!(overblamed < 400 / 50, "{overblamed} of 400");
}

#[test]
fn a_partial_suite_gets_its_masked_tuples_back_and_no_others() {
    let mut world = World::new(&[5; 6], 0);
    world.planted = vec![(vec![(0, 0)], 0), (vec![(1, 0), (2, 0), (3, 0)], 1)];
    let diagnosis = world.localise_with(&[vec![0; 6], vec![1; 6]], &Settings { strength: None, ..world.settings(2) });
    assert_eq!(named(&diagnosis), [vec![(0, 0)], vec![(1, 0), (2, 0), (3, 0)]]);
    assert!(world.log.iter().filter(|(_, purpose)| *purpose == Purpose::Unmasking).count() < 10);
}

#[test]
fn a_combination_that_fails_only_at_times_is_flaky() {
    for seed in 0..30 {
        let mut world = shop(&[WRAPPED], seed);
        world.chances.0 = 0.5;
        let diagnosis = world.localise(2);
        assert!(diagnosis.culprits.is_empty(), "seed {seed}: {diagnosis:?}");
        assert!(diagnosis.flaky.iter().all(|row| holds(row, &[WRAPPED])));
    }
}

#[test]
fn nothing_is_named_on_a_spent_budget_or_after_a_stop() {
    let mut world = shop(&[PICKUP, WRAPPED], 0);
    let suite = world.suite(2);
    let spent = world.localise_with(&suite, &Settings { most_runs: Some(2), ..world.settings(2) });
    assert_eq!((spent.ending, world.log.len()), (Ending::OutOfRuns, suite.len() + 2));
    world.stops_after = world.log.len() + suite.len() + 2;
    let stopped = world.localise(2);
    assert_eq!(stopped.ending, Ending::Stopped);
    assert!([spent, stopped].iter().all(|it| it.culprits.is_empty() && !it.unexplained.is_empty()));
}
