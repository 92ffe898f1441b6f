//! Sizes that are known to be the least possible, or that a construction must reach.

use deviate_cover::{Unwatched, generate};

use crate::brute_force::assert_every_tuple;
use crate::models::plain;
use crate::usual;

#[test]
fn known_minimums_are_reached() {
    // Values, parameters, strength and rows.
    let known = [
        (2, 10, 2, 6),
        (2, 126, 2, 10),
        (3, 4, 2, 9),
        (3, 5, 2, 11),
        (8, 9, 2, 64),
        (9, 10, 2, 81),
        (13, 14, 2, 169),
        (2, 11, 3, 12),
        (4, 6, 3, 64),
        (7, 8, 3, 343),
        (6, 4, 3, 216),
        (5, 6, 4, 625),
        (3, 6, 5, 243),
        (2, 7, 6, 64),
    ];
    for (values, parameters, strength, least) in known {
        let model = plain(&vec![values; parameters]);
        let suite = generate(&model, &usual(strength), &Unwatched).unwrap();
        assert_every_tuple(&model, strength, &suite.rows);
        assert_eq!(suite.rows.len(), least, "{parameters} parameters of {values} values at strength {strength}");
    }
}

#[test]
fn the_largest_parameters_set_the_size_of_a_lopsided_model() {
    let model = plain(&[2, 12, 3, 3, 9, 4, 2, 2, 5, 4]);
    for (strength, least) in [(1, 12), (2, 108), (3, 540)] {
        let suite = generate(&model, &usual(strength), &Unwatched).unwrap();
        assert_every_tuple(&model, strength, &suite.rows);
        assert_eq!((suite.rows.len(), suite.is_smallest), (least, true));
    }
}
