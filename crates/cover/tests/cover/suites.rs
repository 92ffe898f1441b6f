//! Every row is valid, and every feasible tuple is covered.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use deviate_cover::{Effort, Progress, Refusal, Settings, Suite, Unwatched, Watcher, generate};
use deviate_model::{GroupKind, Model};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::brute_force::{assert_complete, assert_every_tuple, fits, valid_rows};
use crate::models::{constrained, grouped, plain, read, whole, with_rows};
use crate::{brief, cases, first_pass, usual};

/// There is no suite only if no row is valid.
#[track_caller]
fn checked(model: &Model, settings: &Settings) -> Option<Suite> {
    match generate(model, settings, &Unwatched) {
        Ok(suite) => {
            assert!(!suite.rows.is_empty());
            assert_complete(model, settings.strength, &suite.rows);
            Some(suite)
        }
        Err(refusal) => {
            assert!(matches!(refusal, Refusal::Contradiction(_)) && valid_rows(model).is_empty(), "{refusal:?}");
            None
        }
    }
}

fn any_model() -> impl Strategy<Value = Model> {
    prop_oneof![constrained(), grouped(GroupKind::Relation), grouped(GroupKind::SubModel)]
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn the_first_pass_is_complete(model in any_model(), strength in 1..=6_usize, seed in 0..3_u64) {
        checked(&model, &Settings { seed, ..first_pass(strength) });
    }

    #[test]
    fn every_row_adds_a_tuple(model in constrained(), strength in 1..=3_usize) {
        if let Ok(suite) = generate(&model, &first_pass(strength), &Unwatched) {
            prop_assert!(suite.curve.windows(2).all(|pair| pair[0].tuples < pair[1].tuples));
        }
    }

    #[test]
    fn the_search_keeps_it_complete(model in any_model(), strength in 1..=4_usize, seed in 0..3_u64) {
        checked(&model, &Settings { seed, ..brief(strength) });
    }

    #[test]
    fn valid_given_rows_come_first((model, given) in with_rows(any_model()), strength in 1..=3_usize) {
        let valid = valid_rows(&model);
        if let Some(suite) = checked(&model, &Settings { given: given.clone(), ..brief(strength) }) {
            let expected = (0..given.len()).filter(|&it| valid.iter().any(|row| fits(&given[it], row)));
            prop_assert_eq!(&suite.kept, &expected.collect::<Vec<_>>());
            prop_assert!(suite.kept.iter().zip(&suite.rows).all(|(&place, row)| fits(&given[place], row)));
        }
    }

    #[test]
    fn a_complete_suite_gets_no_more_rows(model in any_model(), strength in 1..=3_usize) {
        if let Ok(suite) = generate(&model, &first_pass(strength), &Unwatched) {
            let again = generate(&model, &Settings { given: whole(&suite.rows), seed: 1, ..brief(strength) }, &Unwatched);
            prop_assert_eq!(again.unwrap().rows, suite.rows);
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn constructions_fit_columns_of_any_size(size in 2..7_usize, less in vec(0..5_usize, 4..14), strength in 2..=3_usize) {
        let model = plain(&less.iter().map(|less| size - (less / 3).min(size - 1)).collect::<Vec<_>>());
        let settings = Settings { effort: Effort::Time(Duration::from_millis(30)), ..usual(strength) };
        assert_every_tuple(&model, strength, &generate(&model, &settings, &Unwatched).unwrap().rows);
    }

    #[test]
    fn threads_change_nothing(model in any_model(), strength in 2..=3_usize) {
        let with = |threads| generate(&model, &Settings { threads, ..first_pass(strength) }, &Unwatched);
        prop_assert_eq!(with(1), with(3));
    }
}

#[test]
fn the_usual_effort_gives_one_suite_for_any_number_of_threads() {
    let mut model = plain(&[4, 4, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2]);
    model.forbid(&[(0, 1), (2, 0)]);
    model.forbid(&[(1, 1), (2, 1), (9, 0)]);
    let with = |threads| generate(&model, &Settings { threads, ..usual(3) }, &Unwatched).unwrap();
    let suite = with(1);
    assert_eq!(suite, with(4));
    assert!(suite.rows.len() < generate(&model, &first_pass(3), &Unwatched).unwrap().rows.len());
}

#[test]
fn constraints_with_too_many_cases_to_list_go_through_the_solver() {
    let names = ["a", "b", "c", "d", "e", "f", "g"];
    let parameters: String = names.iter().map(|name| format!("{name} (int) : 0..4\n")).collect();
    let model = read(&format!("[Parameter]\n{parameters}[Constraint]\n{} = 21\na * b != c + d\n", names.join(" + ")));
    assert!(checked(&model, &Settings { effort: Effort::Time(Duration::from_millis(200)), ..usual(3) }).is_some());
}

#[test]
fn a_sub_model_has_few_configurations() {
    let model = read("A: 1, 2, 3\nB: 1, 2, 3\nC: 1, 2, 3\nD: 1, 2, 3\nE: 1, 2\n{ A, B, C, D } @ 2");
    let mut rows = checked(&model, &usual(2)).unwrap().rows;
    assert_eq!(rows.len(), 18);
    rows.sort();
    rows.dedup_by_key(|row| row[..4].to_vec());
    assert_eq!(rows.len(), 9);
}

/// Interrupts once it has been asked so many times.
struct Impatient(AtomicUsize);

impl Watcher for Impatient {
    fn is_interrupted(&self) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_err()
    }

    fn progress(&self, _: Progress) {}
}

#[test]
fn an_interruption_gives_a_complete_suite_or_none() {
    let model = read(
        "A: 0, 1, 2, ~9\nB: 0, 1, 2\nC: 0, 1, 2\nD: 0, 1, 2\nE: 0, 1, 2\nF: 0, 1, 2\nG: 0, 1\n\
         [A] <> [B] OR [C] < [D]; IF [E] = [F] THEN [G] = 1 AND [C] <> [E];",
    );
    let settings = Settings { effort: Effort::Time(Duration::from_secs(3600)), ..usual(3) };
    let (mut complete, mut patience) = (0, 0);
    while complete < 4 {
        match generate(&model, &settings, &Impatient(patience.into())) {
            Ok(suite) => {
                assert!(patience > 0);
                assert_complete(&model, 3, &suite.rows);
                complete += 1;
            }
            Err(refusal) => assert_eq!((refusal, complete), (Refusal::Interrupted, 0)),
        }
        patience += 1 + patience / 8;
    }
}

#[test]
fn arithmetic_that_is_too_large_to_list_is_covered_exactly() {
    let parameters = "abcde".chars().map(|name| format!("{name} (int): 0..5\n")).collect::<String>();
    let sums =
        ["a + b + c + d + e = 7", "a + b + c + d + e = 13\na * b + c * d > e * 3\na != c", "a * b * c > d + e * 9"];
    for (constraints, strength) in sums.iter().flat_map(|sum| [(sum, 2), (sum, 3)]) {
        let model = read(&format!("[Parameter]\n{parameters}[Constraint]\n{constraints}\n"));
        checked(&model, &first_pass(strength)).unwrap();
    }
}
