//! Scores candidates against a widget or a text, by either method.

use crate::crowd::Crowd;
use crate::glue::Style;
use crate::memory::{Embed, Memory, cosine};
use crate::profile::Profile;
use crate::{Features, Score, Signal, other_app, paper, redesign, rivalry, sentence, twins, weights};

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Method {
    /// Kinds, words, the lexicon and embeddings.
    Combined,
    /// The baseline, which matches words one to one by their embeddings.
    Paper,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Relation {
    OtherApp,
    /// Also weighs the path, the place, identifiers and neighbours.
    Redesign,
}

pub struct Matcher {
    method: Method,
    memory: Memory,
}

struct Evidence {
    signals: Vec<Signal>,
    is_worded: bool,
    is_opposite: bool,
}

impl Matcher {
    pub fn new(method: Method, embed: Option<Embed>) -> Self {
        Self { method, memory: Memory::new(embed) }
    }

    pub fn has_model(&self) -> bool {
        self.memory.has_model()
    }

    /// Below it, a candidate is no counterpart.
    pub fn threshold(&self) -> f64 {
        match self.method {
            Method::Combined => 0.5,
            Method::Paper => paper::THRESHOLD,
        }
    }

    /// In the candidates' order. Words that many of the candidates have count for a little less.
    pub fn score(&self, query: &Features, candidates: &[Features], relation: Relation) -> Vec<Score> {
        if self.method == Method::Paper {
            let texts: Vec<String> = candidates.iter().map(paper::text).collect();
            return self.likeness(&paper::text(query), &texts.iter().map(String::as_str).collect::<Vec<_>>());
        }
        let score = |Evidence { signals, is_worded, is_opposite }| {
            Score::new(weights::chance(&signals, relation, self.memory.has_model()), is_worded, is_opposite)
        };
        self.evidence(query, candidates, relation).into_iter().map(score).collect()
    }

    /// A row of scores for each of one source's widgets. A candidate that suits one of them well counts for less with
    /// the others. The paper's method knows no such competition.
    pub fn score_together(&self, queries: &[Features], candidates: &[Features], relation: Relation) -> Vec<Vec<Score>> {
        let mut scores: Vec<_> = queries.iter().map(|query| self.score(query, candidates, relation)).collect();
        if self.method == Method::Combined {
            rivalry::settle(queries, &mut scores);
        }
        scores
    }

    /// What the combined method weighs, for each candidate.
    pub fn signals(&self, query: &Features, candidates: &[Features], relation: Relation) -> Vec<Vec<Signal>> {
        self.evidence(query, candidates, relation).into_iter().map(|evidence| evidence.signals).collect()
    }

    /// For bare phrases or short sentences, in the others' order. Another may add a number, but not drop or change one.
    pub fn likeness(&self, text: &str, others: &[&str]) -> Vec<Score> {
        if self.method == Method::Paper {
            return paper::likeness(&self.memory, text, others);
        }
        let phrase = |text: &str| self.memory.phrase(text, Style::Prose);
        let (ours, cosines) = (phrase(text), self.cosines(text, others.iter().copied()));
        let score = |(other, cosine): (&&str, _)| {
            if *other == text && !text.is_empty() {
                sentence::SAME
            } else {
                sentence::likeness(&ours, &phrase(other), cosine)
            }
        };
        others.iter().zip(cosines).map(score).collect()
    }

    fn evidence(&self, query: &Features, candidates: &[Features], relation: Relation) -> Vec<Evidence> {
        let query = Profile::of(query, &self.memory);
        let candidates: Vec<Profile> = candidates.iter().map(|widget| Profile::of(widget, &self.memory)).collect();
        let crowd = Crowd::of(&candidates);
        // The model is the slow part, and is spared the widgets whose kind rules them out.
        let descriptions = candidates.iter().map(|candidate| {
            if query.features.kind.agreement(candidate.features.kind) > 0.0 {
                candidate.description.as_str()
            } else {
                ""
            }
        });
        let cosines = self.cosines(&query.description, descriptions);
        let weigh = |((candidate, cosine), context)| {
            let mut signals = other_app::signals(&query, candidate, &crowd, cosine);
            signals.push(context);
            signals.extend(twins::signals(&query, candidate));
            if relation == Relation::Redesign {
                signals.extend(redesign::signals(&query, candidate, &crowd));
            }
            let is_worded = other_app::is_worded(&query, candidate);
            Evidence { signals, is_worded, is_opposite: other_app::are_opposite(&query, candidate) }
        };
        candidates.iter().zip(cosines).zip(other_app::context_signals(&query, &candidates)).map(weigh).collect()
    }

    fn cosines<'a>(&self, text: &'a str, others: impl Iterator<Item = &'a str>) -> Vec<Option<f64>> {
        let vectors = self.memory.vectors(&[text].into_iter().chain(others).collect::<Vec<_>>());
        vectors[1..].iter().map(|other| cosine(&vectors[0], other)).collect()
    }
}
