//! Each row adds as much weight as any that comes after it would.

use deviate_cover::{Unwatched, generate};
use deviate_model::{Combination, GroupKind, Model};
use proptest::prelude::*;

use crate::brute_force::{Tuples, sets, tuples};
use crate::models::{constrained, grouped};
use crate::{brief, cases};

fn weight<'a>(model: &Model, tuples: impl Iterator<Item = &'a Combination>) -> f64 {
    let of_cell = |&(parameter, value): &(usize, u16)| model.parameters[parameter].values[usize::from(value)].weight;
    tuples.map(|tuple| f64::from(tuple.iter().map(of_cell).product::<u32>())).sum()
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn the_order_is_greedy_and_its_curve_is_true(
        model in prop_oneof![constrained(), grouped(GroupKind::Relation)],
        strength in 1..=3_usize,
    ) {
        let suite = generate(&model, &brief(strength), &Unwatched).unwrap_or_default();
        let sets = sets(&model, strength);
        let of_rows: Vec<Tuples> = suite.rows.chunks(1).map(|row| tuples(&model, &sets, row)).collect();
        let mut covered = Tuples::new();
        for (place, own) in of_rows.iter().enumerate() {
            let gain = |tuples: &Tuples| weight(&model, tuples.difference(&covered));
            prop_assert!(of_rows[place..].iter().all(|later| gain(later) <= gain(own)), "at row {place}");
            covered.extend(own.iter().cloned());
            prop_assert_eq!(suite.curve[place].tuples, covered.len() as u64);
            prop_assert_eq!(suite.curve[place].weight, weight(&model, covered.iter()));
        }
    }
}
