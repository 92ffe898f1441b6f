//! Widgets of one source compete for candidates, since few candidates are the counterpart of two.

use crate::{Features, Score};

/// How far a rival's claim counts. In full it would be too much, as one "Add" may both open a form and send it.
const HEED: f64 = 0.5;
/// Keeps the odds finite.
const SUREST: f64 = 1.0 - 1e-12;

/// Lowers each query's scores for the candidates that other queries need. Equal queries are one widget.
pub fn settle(queries: &[Features], scores: &mut [Vec<Score>]) {
    let is_first = |(index, _): &(usize, _)| !queries[..*index].contains(&queries[*index]);
    let rivals: Vec<_> =
        scores.iter().enumerate().filter(is_first).map(|(index, row)| (&queries[index], claims(row))).collect();
    for (query, row) in queries.iter().zip(scores) {
        let others: Vec<_> = rivals.iter().filter(|(rival, _)| *rival != query).collect();
        for (index, score) in row.iter_mut().enumerate() {
            let claimed: f64 = others.iter().map(|(_, claims)| claims[index]).sum();
            score.value /= score.value + (1.0 - score.value) * (1.0 + claimed).powf(HEED);
        }
    }
}

/// Each candidate's odds against all the query's other choices, of which "no counterpart" is one.
fn claims(scores: &[Score]) -> Vec<f64> {
    let odds: Vec<f64> = scores.iter().map(|score| score.value / (1.0 - score.value.min(SUREST))).collect();
    let total: f64 = odds.iter().sum();
    odds.iter().map(|odds| odds / (1.0 + (total - odds))).collect()
}
