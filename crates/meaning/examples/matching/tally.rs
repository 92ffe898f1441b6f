//! Counts how often a matcher is right.

use crate::sets::{Part, Question, Set};
use deviate_meaning::{Matcher, Score};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Default, Serialize)]
pub struct Tally {
    answerable: usize,
    first: usize,
    within_3: usize,
    within_10: usize,
    /// First, and not below the threshold.
    first_and_accepted: usize,
    /// Not below the threshold, at any rank.
    recalled: usize,
    unanswerable: usize,
    declined: usize,
}

pub type Scoring = fn(&Matcher, &Set) -> Vec<Vec<Score>>;

pub fn alone(matcher: &Matcher, set: &Set) -> Vec<Vec<Score>> {
    set.questions.iter().map(|question| matcher.score(&question.query, &question.candidates, set.relation)).collect()
}

/// Each query competes with the other widgets of its source.
pub fn together(matcher: &Matcher, set: &Set) -> Vec<Vec<Score>> {
    let mut scores = Vec::new();
    for alike in set.questions.chunk_by(|one, other| one.source == other.source && one.candidates == other.candidates) {
        let Question { source, candidates, .. } = &alike[0];
        let rows = matcher.score_together(source, candidates, set.relation);
        let place = |question: &Question| source.iter().position(|widget| *widget == question.query);
        scores.extend(alike.iter().map(|question| rows[place(question).expect("a query is in its source")].clone()));
    }
    scores
}

pub fn by_part(matcher: &Matcher, scoring: Scoring, set: &Set) -> BTreeMap<&'static str, Tally> {
    let mut tallies = BTreeMap::<_, Tally>::new();
    for (question, scores) in set.questions.iter().zip(scoring(matcher, set)) {
        let parts: &[&str] = match question.part {
            Part::Tuning => &["tuning", "whole"],
            Part::HeldOut => &["held-out", "whole"],
            Part::Mixed => &["whole"],
        };
        parts.iter().for_each(|part| tallies.entry(*part).or_default().count(question, &scores, matcher.threshold()));
    }
    tallies
}

impl Tally {
    fn count(&mut self, question: &Question, scores: &[Score], threshold: f64) {
        let Some(best) = question.correct.iter().map(|&index| scores[index].value).reduce(f64::max) else {
            self.unanswerable += 1;
            self.declined += usize::from(scores.iter().all(|score| score.value < threshold));
            return;
        };
        let better = scores.iter().filter(|score| score.value > best).count();
        let tied = scores.iter().filter(|score| score.value == best).count();
        let rank = better as f64 + (tied + 1) as f64 / 2.0;
        self.answerable += 1;
        self.first += usize::from(rank <= 1.0);
        self.within_3 += usize::from(rank <= 3.0);
        self.within_10 += usize::from(rank <= 10.0);
        self.first_and_accepted += usize::from(rank <= 1.0 && best >= threshold);
        self.recalled += usize::from(best >= threshold);
    }
}
