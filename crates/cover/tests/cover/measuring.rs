//! The coverage of rows from elsewhere.

use deviate_cover::measure;
use deviate_model::{GroupKind, Row};
use proptest::prelude::*;

use crate::brute_force::{Tuples, is_valid, sets, tuples, valid_rows};
use crate::cases;
use crate::models::{constrained, grouped, plain, whole, with_rows};

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn it_counts_and_lists_what_brute_force_does(
        (model, rows) in with_rows(prop_oneof![constrained(), grouped(GroupKind::Relation)]),
        strength in 1..=4_usize,
    ) {
        let valid = valid_rows(&model);
        prop_assume!(!valid.is_empty());
        let rows: Vec<Row> = rows.iter().map(|row| row.iter().map(|cell| cell.unwrap_or(0)).collect()).collect();
        let measured = measure(&model, strength, &whole(&rows), usize::MAX).unwrap();

        let (good, bad): (Vec<usize>, _) = (0..rows.len()).partition(|&it| is_valid(&model, &rows[it]));
        let (sets, good): (_, Vec<Row>) = (sets(&model, strength), good.iter().map(|&it| rows[it].clone()).collect());
        let (feasible, covered) = (tuples(&model, &sets, &valid), tuples(&model, &sets, &good));
        prop_assert_eq!(measured.invalid, bad);
        prop_assert_eq!((measured.feasible, measured.covered), (feasible.len() as u64, covered.len() as u64));
        prop_assert_eq!(measured.missing.into_iter().collect::<Tuples>(), &feasible - &covered);
    }
}

#[test]
fn an_empty_cell_covers_nothing() {
    let measured = measure(&plain(&[2, 2, 2]), 2, &[vec![Some(0), None, Some(1)]], 1).unwrap();
    assert_eq!((measured.covered, measured.feasible, measured.missing.len()), (1, 12, 1));
}
