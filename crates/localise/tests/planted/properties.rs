//! Random models and planted combinations, checked against every valid row. The seeds are fixed.

use deviate_localise::{Diagnosis, Ending};
use deviate_model::Row;
use rand::RngExt;

use crate::world::{World, holds, named};

const SEEDS: std::ops::Range<u64> = 0..150;

/// What is wrong with the diagnosis, if anything.
fn flaw(world: &World, diagnosis: &Diagnosis, strength: usize) -> Option<&'static str> {
    let rows = world.valid_rows();
    let with = |cells: &[(usize, u16)]| -> Vec<&Row> {
        rows.iter()
            .filter(|row| holds(row, cells) && world.negatives(row).iter().all(|it| cells.contains(it)))
            .collect()
    };
    for culprit in &diagnosis.culprits {
        if with(&culprit.combination).iter().any(|row| world.failure_of(row).is_none()) {
            return Some("a row with the combination passes");
        }
        for dropped in 0..culprit.combination.len() {
            let mut smaller = culprit.combination.clone();
            smaller.remove(dropped);
            let rows = with(&smaller);
            if !rows.is_empty() && rows.iter().all(|row| world.failure_of(row) == Some(culprit.failure)) {
                return Some("a smaller combination fails alike");
            }
        }
    }
    let is_named = |row: &Row| diagnosis.culprits.iter().any(|culprit| holds(row, &culprit.combination));
    let mut within_reach = world.planted.iter().filter(|(cells, _)| cells.len() <= strength);
    if within_reach.any(|(cells, _)| !with(cells).into_iter().all(is_named)) {
        return Some("a planted combination is missed");
    }
    let is_tidy =
        diagnosis.ending == Ending::Complete && diagnosis.flaky.is_empty() && diagnosis.unexplained.is_empty();
    (!is_tidy).then_some("it is left unfinished")
}

fn check(strength: usize, plant: impl Fn(&mut World)) {
    let mut flaws = String::new();
    for seed in SEEDS {
        let mut world = World::random(seed);
        plant(&mut world);
        let diagnosis = world.localise(strength);
        if let Some(flaw) = flaw(&world, &diagnosis, strength) {
            flaws += &format!("seed {seed}: {flaw}: planted {:?}, named {:?}\n", world.planted, named(&diagnosis));
        }
    }
    assert!(flaws.is_empty(), "{flaws}");
}

fn constrain(world: &mut World) {
    for _ in 0..3 {
        let (before, forbidden) = (world.model.clone(), world.any_combination(2));
        world.model.forbid(&forbidden);
        if world.valid_rows().is_empty() {
            world.model = before;
        }
    }
}

fn plant(world: &mut World, failures: &[usize]) {
    for &failure in failures {
        let size = world.random.random_range(1..=3);
        let combination = world.any_combination(size);
        world.planted.push((combination, failure));
    }
}

#[test]
fn one_combination_is_named_exactly() {
    for seed in SEEDS {
        let mut world = World::random(seed);
        plant(&mut world, &[0]);
        assert_eq!(named(&world.localise(3)), [world.planted[0].0.clone()], "seed {seed}");
    }
}

#[test]
fn two_that_fail_differently_are_both_named() {
    check(2, |world| plant(world, &[0, 1]));
}

#[test]
fn two_that_fail_alike_are_both_named() {
    check(2, |world| plant(world, &[0, 0]));
}

#[test]
fn two_in_one_row_are_both_named() {
    check(2, |world| {
        let row = world.suite(2).swap_remove(0);
        world.planted = (0..2).map(|_| (world.part_of(&row, 2), 0)).collect();
    });
}

#[test]
fn three_are_named_under_constraints() {
    check(3, |world| {
        constrain(world);
        plant(world, &[0, 0, 1]);
    });
}

#[test]
fn negative_values_take_part() {
    check(2, |world| {
        for parameter in &mut world.model.parameters {
            parameter.values.iter_mut().skip(2).take(1).for_each(|value| value.is_negative = true);
        }
        plant(world, &[0, 0, 1]);
        let planted = std::mem::take(&mut world.planted);
        world.planted =
            planted.into_iter().filter(|(cells, _)| cells.iter().filter(|it| it.1 == 2).count() < 2).collect();
    });
}

#[test]
fn one_larger_than_the_strength_is_named_if_a_row_holds_it() {
    for seed in SEEDS {
        let mut world = World::random(seed);
        let row = world.suite(2).swap_remove(0);
        world.planted = vec![(world.part_of(&row, 4), 0)];
        assert_eq!(named(&world.localise(2)), [world.planted[0].0.clone()], "seed {seed}");
    }
}

#[test]
fn chance_failures_are_flaky_and_name_nothing() {
    for seed in SEEDS {
        let mut world = World::random(seed);
        world.chances.1 = 0.25;
        let diagnosis = world.localise(2);
        assert_eq!((named(&diagnosis), diagnosis.unexplained), (vec![], vec![]), "seed {seed}");
    }
}

#[test]
fn a_combination_is_named_among_chance_failures_that_look_like_it() {
    for seed in SEEDS {
        let mut world = World::random(seed);
        world.chances.1 = 0.1;
        world.planted = vec![(world.any_combination(2), 0)];
        assert_eq!(named(&world.localise(2)), [world.planted[0].0.clone()], "seed {seed}");
    }
}
