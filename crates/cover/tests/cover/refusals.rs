//! Contradictions, impossible values, and models that are too large.

use deviate_cover::{Excess, Refusal, Unwatched, Validity, generate};
use deviate_model::Model;
use proptest::prelude::*;

use crate::brute_force::{fits, valid_rows};
use crate::models::{constrained, plain, with_rows};
use crate::{cases, usual};

/// The constraints leave no row with these cells, and would without any one of them.
fn is_smallest_clash(model: &Model, clash: &[usize], cells: &[Option<u16>]) -> bool {
    let leaves_a_row = |skipped: Option<usize>| {
        let constraints = clash.iter().filter(|it| Some(**it) != skipped).map(|&it| model.constraints[it].clone());
        valid_rows(&Model { constraints: constraints.collect(), ..model.clone() }).iter().any(|row| fits(cells, row))
    };
    !leaves_a_row(None) && clash.iter().all(|&skipped| leaves_a_row(Some(skipped)))
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn clashes_and_impossible_values_are_exact(model in constrained()) {
        let valid = valid_rows(&model);
        match Validity::new(&model) {
            Ok(validity) => {
                let cells = model.parameters.iter().enumerate();
                let cells = cells.flat_map(|(index, it)| (0..it.values.len() as u16).map(move |value| (index, value)));
                let impossible = cells.filter(|&(index, value)| valid.iter().all(|row| row[index] != value));
                prop_assert!(!valid.is_empty());
                prop_assert_eq!(validity.impossible_values(), impossible.collect::<Vec<_>>());
            }
            Err(Refusal::Contradiction(clash)) => prop_assert!(is_smallest_clash(&model, &clash, &[])),
            Err(other) => prop_assert!(false, "{other:?}"),
        }
    }

    #[test]
    fn a_part_of_a_row_is_completed_or_explained((model, rows) in with_rows(constrained())) {
        let valid = valid_rows(&model);
        prop_assume!(!valid.is_empty());
        let validity = Validity::new(&model).unwrap();
        for (mut cells, whole) in rows.clone().into_iter().zip(validity.completions(&rows)) {
            prop_assert_eq!(whole.is_some(), valid.iter().any(|row| fits(&cells, row)));
            prop_assert!(whole.is_none_or(|row| fits(&cells, &row) && valid.contains(&row)));
            cells[0] = None;
            match validity.clash(&cells) {
                Some(clash) => prop_assert!(is_smallest_clash(&model, &clash, &cells)),
                None => prop_assert!(valid.iter().any(|row| fits(&cells, row))),
            }
        }
    }
}

#[test]
fn each_limit_is_found_by_counting() {
    let refusal = |sizes: &[usize], strength| match generate(&plain(sizes), &usual(strength), &Unwatched) {
        Err(Refusal::TooLarge { tuples, excess, fitting_strength, .. }) => (tuples, excess, fitting_strength),
        other => panic!("{other:?}"),
    };
    assert_eq!(refusal(&[10; 50], 5), (2_118_760e5, Excess::Tuples { most: 4e9 }, Some(4)));
    assert!(matches!(refusal(&[1; 1000], 3), (_, Excess::ParameterSets { .. }, Some(2))));
    assert!(matches!(refusal(&[300; 3], 3), (27e6, Excess::Rows { .. }, Some(2))));
}
