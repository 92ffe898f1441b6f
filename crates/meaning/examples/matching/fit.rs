//! Fits the signals' weights on the tuning parts, and prints `weights.toml`.
//!
//! Each question is a choice among its candidates and "no counterpart", whose log-odds are 0. So a score of one half is
//! where a candidate becomes likelier than none.

use crate::cases::{self, Case};
use crate::sets::{Part, Question, Set};
use deviate_meaning::{Matcher, Relation};

const ROUNDS: usize = 600;
const STEP: f64 = 0.05;
/// Weights are drawn towards this, so that a signal which the data seldom has still counts on live screens.
const USUAL_WEIGHT: f64 = 1.0;
const LEAST_WEIGHT: f64 = 0.1;
const SHRINKAGE: f64 = 0.002;
/// An answer that the signals make less likely than this is probably mislabelled, and loses its pull.
const NOISE: f64 = 0.02;
/// Where a set has few questions or none without an answer, each is asked again without its answers, at this weight.
const WITHOUT_ANSWER: f64 = 0.25;
const FEW_UNANSWERABLE: usize = 50;

struct Choice {
    /// Each candidate's signals, with a last 1 for the bias, and whether it is correct.
    rows: Vec<(Vec<f64>, bool)>,
    weight: f64,
}

pub fn table(matcher: &Matcher, sets: &[Set], relation: Relation) -> String {
    let own = own_set(relation, matcher.has_model());
    // A handful of traps must not count as much as a whole data set.
    let sets = sets.iter().filter(|set| set.relation == relation && set.questions.len() > 100).chain([&own]);
    let choices: Vec<Choice> = sets.flat_map(|set| choices(matcher, set)).collect();
    let example = &own.questions[0];
    let signals = matcher.signals(&example.query, &example.candidates, relation).swap_remove(0);
    let names = signals.iter().map(|(name, _)| *name).chain(["bias"]);
    let weights = descend(&choices, signals.len() + 1);
    names.zip(weights).map(|(name, weight)| format!("{name} = {weight:.2}\n")).collect()
}

fn own_set(relation: Relation, has_model: bool) -> Set {
    let cases = if relation == Relation::Redesign { cases::redesign() } else { cases::other_app() };
    let question = |case: Case| Question {
        part: Part::Tuning,
        source: [case.query.clone()].into(),
        query: case.query,
        candidates: case.candidates.into(),
        correct: case.has_counterpart.then_some(0).into_iter().collect(),
    };
    Set {
        name: "own".into(),
        relation,
        questions: cases.into_iter().filter(|case| has_model || !case.needs_model).map(question).collect(),
    }
}

fn choices(matcher: &Matcher, set: &Set) -> Vec<Choice> {
    let tuning: Vec<&Question> = set.questions.iter().filter(|question| question.part == Part::Tuning).collect();
    let weight = 1.0 / tuning.len() as f64;
    let asks_again = tuning.iter().filter(|question| question.correct.is_empty()).count() < FEW_UNANSWERABLE;
    let mut choices = Vec::new();
    for Question { query, candidates, correct, .. } in tuning {
        let scores = matcher.score(query, candidates, set.relation);
        let all = matcher.signals(query, candidates, set.relation).into_iter().enumerate();
        let rows: Vec<(Vec<f64>, bool)> = all
            .filter(|(index, _)| !scores[*index].is_opposite)
            .map(|(index, signals)| {
                (signals.iter().map(|signal| signal.1).chain([1.0]).collect(), correct.contains(&index))
            })
            .collect();
        let has_answer = rows.iter().any(|row| row.1);
        if !has_answer && !correct.is_empty() {
            continue;
        }
        if has_answer && asks_again {
            let wrong = rows.iter().filter(|row| !row.1).cloned().collect();
            choices.push(Choice { rows: wrong, weight: weight * WITHOUT_ANSWER });
        }
        choices.push(Choice { rows, weight });
    }
    choices
}

/// Adam, with every weight but the bias kept positive, so that no accident of the data turns a signal round.
fn descend(choices: &[Choice], count: usize) -> Vec<f64> {
    let (mut weights, mut mean, mut square) = (vec![USUAL_WEIGHT; count], vec![0.0; count], vec![0.0; count]);
    weights[count - 1] = -4.0;
    for round in 0..ROUNDS {
        let mut slopes = vec![0.0; count];
        choices.iter().for_each(|choice| choice.add_slopes(&weights, &mut slopes));
        for index in 0..count {
            let is_bias = index == count - 1;
            let slope = slopes[index] + if is_bias { 0.0 } else { SHRINKAGE * (weights[index] - USUAL_WEIGHT) };
            mean[index] = 0.9 * mean[index] + 0.1 * slope;
            square[index] = 0.99 * square[index] + 0.01 * slope * slope;
            weights[index] -=
                STEP * (1.0 - round as f64 / ROUNDS as f64) * mean[index] / (f64::sqrt(square[index]) + 1e-9);
            if !is_bias {
                weights[index] = f64::max(weights[index], LEAST_WEIGHT);
            }
        }
    }
    weights
}

impl Choice {
    fn add_slopes(&self, weights: &[f64], slopes: &mut [f64]) {
        let odds =
            |signals: &[f64]| signals.iter().zip(weights).map(|(signal, weight)| signal * weight).sum::<f64>().exp();
        let odds: Vec<f64> = self.rows.iter().map(|(signals, _)| odds(signals)).collect();
        let all = 1.0 + odds.iter().sum::<f64>();
        let right: f64 = odds.iter().zip(&self.rows).filter(|(_, row)| row.1).map(|(odds, _)| odds).sum();
        let chance = right.max(f64::from(right == 0.0)) / all;
        let weight = self.weight * chance / (chance + NOISE);
        for (odds, (signals, is_correct)) in odds.iter().zip(&self.rows) {
            let error = odds / all - if *is_correct { odds / right } else { 0.0 };
            slopes.iter_mut().zip(signals).for_each(|(slope, signal)| *slope += weight * error * signal);
        }
    }
}
