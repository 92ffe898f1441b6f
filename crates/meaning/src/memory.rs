//! Texts that were analysed or embedded before. A search sees the same labels on screen after screen.

use crate::glue::Style;
use crate::phrase::Phrase;
use crate::split::clip;
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MOST_TEXTS: usize = 30_000;

/// Gives a unit vector for each text.
pub type Embed = Box<dyn Fn(&[&str]) -> Vec<Vec<f32>> + Send + Sync>;
pub type Vector = Arc<[f32]>;

#[derive(Default)]
pub struct Memory {
    embed: Option<Embed>,
    phrases: Mutex<HashMap<(String, Style), Arc<Phrase>>>,
    vectors: Mutex<HashMap<String, Vector>>,
}

impl Memory {
    pub fn new(embed: Option<Embed>) -> Self {
        Self { embed, ..Self::default() }
    }

    pub fn has_model(&self) -> bool {
        self.embed.is_some()
    }

    pub fn phrase(&self, text: &str, style: Style) -> Arc<Phrase> {
        let text = clip(text);
        let mut phrases = bounded(&self.phrases);
        Arc::clone(phrases.entry((text.to_owned(), style)).or_insert_with(|| Arc::new(Phrase::of(text, style))))
    }

    /// An empty text has none, and without a model no text has.
    pub fn vectors(&self, texts: &[&str]) -> Vec<Option<Vector>> {
        let Some(embed) = &self.embed else { return vec![None; texts.len()] };
        let wanted: BTreeSet<&str> = texts.iter().map(|text| clip(text)).filter(|text| !text.is_empty()).collect();
        let mut found: HashMap<&str, Vector> = {
            let known = bounded(&self.vectors);
            wanted.iter().filter_map(|&text| Some((text, Arc::clone(known.get(text)?)))).collect()
        };
        let missing: Vec<&str> = wanted.into_iter().filter(|text| !found.contains_key(text)).collect();
        if !missing.is_empty() {
            // The lock is free meanwhile, so that other threads' known texts don't wait for the model.
            let made = embed(&missing);
            let mut known = bounded(&self.vectors);
            for (text, vector) in missing.into_iter().zip(made.into_iter().map(Vector::from)) {
                found.insert(text, Arc::clone(known.entry(text.to_owned()).or_insert(vector)));
            }
        }
        texts.iter().map(|text| found.get(clip(text)).cloned()).collect()
    }
}

fn bounded<Key, Value>(map: &Mutex<HashMap<Key, Value>>) -> MutexGuard<'_, HashMap<Key, Value>> {
    let mut map = map.lock().unwrap_or_else(PoisonError::into_inner);
    if map.len() > MOST_TEXTS {
        map.clear();
    }
    map
}

pub fn cosine(one: &Option<Vector>, other: &Option<Vector>) -> Option<f64> {
    let product: f32 = one.as_ref()?.iter().zip(other.as_ref()?.iter()).map(|(one, other)| one * other).sum();
    product.is_finite().then(|| f64::from(product).clamp(-1.0, 1.0))
}
