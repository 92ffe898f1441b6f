//! How much each signal counts. The `matching` example fits the file.

use crate::{Relation, Signal};
use std::collections::HashMap;
use std::sync::LazyLock;

type Table = HashMap<String, f64>;

static TABLES: LazyLock<HashMap<String, Table>> =
    LazyLock::new(|| toml::from_str(include_str!("../weights.toml")).expect("the tests read the weights"));

pub fn chance(signals: &[Signal], relation: Relation, has_model: bool) -> f64 {
    let table = &TABLES[match (relation, has_model) {
        (Relation::OtherApp, true) => "other-app",
        (Relation::OtherApp, false) => "other-app-without-model",
        (Relation::Redesign, true) => "redesign",
        (Relation::Redesign, false) => "redesign-without-model",
    }];
    let weighed = signals.iter().map(|(name, value)| value * table.get(*name).unwrap_or(&0.0));
    logistic(table["bias"] + weighed.sum::<f64>())
}

pub fn logistic(odds: f64) -> f64 {
    1.0 / (1.0 + (-odds).exp())
}
