//! The baseline: the best one-to-one matching of two texts' lemmas, by the cosine of each pair.

use crate::memory::{Memory, cosine};
use crate::score::flag;
use crate::split::clip;
use crate::{Features, Score, lexicon, words};
use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

pub const THRESHOLD: f64 = 0.15;
const MOST_LEMMAS: usize = 24;
/// The assignment is solved in whole numbers.
const SCALE: f64 = 1e6;

pub fn text(widget: &Features) -> String {
    let own = [&widget.name, &widget.icon].into_iter().chain(&widget.aliases);
    let texts: Vec<&str> = own.chain(widget.beside.first()).chain([&widget.identifiers]).map(String::as_str).collect();
    texts.join(" ")
}

pub fn likeness(memory: &Memory, text: &str, others: &[&str]) -> Vec<Score> {
    let ours = lemmas(text);
    let theirs: Vec<Vec<String>> = others.iter().map(|text| lemmas(text)).collect();
    let all: Vec<&str> = ours.iter().chain(theirs.iter().flatten()).map(String::as_str).collect();
    let mut vectors = memory.vectors(&all).into_iter();
    let our_vectors: Vec<_> = vectors.by_ref().take(ours.len()).collect();
    let score = |theirs: &Vec<String>| {
        let their_vectors: Vec<_> = vectors.by_ref().take(theirs.len()).collect();
        let length = ours.len().max(theirs.len()).max(1);
        let pairs = Matrix::from_fn(length, length, |(row, column)| {
            let likeness = match (ours.get(row), theirs.get(column)) {
                (Some(one), Some(other)) => {
                    cosine(&our_vectors[row], &their_vectors[column]).unwrap_or(flag(one == other))
                }
                _ => 0.0,
            };
            (likeness * SCALE).round() as i64
        });
        let value = kuhn_munkres(&pairs).0 as f64 / SCALE / length as f64;
        Score::new(value, ours.iter().any(|lemma| theirs.contains(lemma)), false)
    };
    theirs.iter().map(score).collect()
}

fn lemmas(text: &str) -> Vec<String> {
    let lists = &lexicon::get().lists;
    let mut lemmas = Vec::new();
    for word in words(clip(text)).iter().filter(|word| !lists.articles.has(word) && !lists.stop.has(word)) {
        let lemma = lexicon::get().lemma(word).to_owned();
        if lemmas.len() < MOST_LEMMAS && !lemmas.contains(&lemma) {
            lemmas.push(lemma);
        }
    }
    lemmas
}
