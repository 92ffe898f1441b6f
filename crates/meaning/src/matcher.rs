use crate::Features;
use crate::comparison::{are_opposite, overlap};
use crate::phrase::Phrase;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Method {
    Combined,
    Paper,
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Relation {
    OtherApp,
    Redesign,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    pub value: f64,
    pub is_worded: bool,
    pub is_opposite: bool,
}

pub type Embed = Box<dyn Fn(&[&str]) -> Vec<Vec<f32>> + Send + Sync>;

pub struct Matcher {
    method: Method,
}

impl Matcher {
    pub fn new(method: Method, _embed: Option<Embed>) -> Self {
        Self { method }
    }

    pub fn score(&self, query: &Features, candidates: &[Features], _relation: Relation) -> Vec<Score> {
        let parts = |widget: &Features| {
            let beside = widget.beside.first().filter(|_| widget.kind.is_input());
            let labels = [&widget.name, &widget.icon].into_iter().chain(&widget.aliases).chain(beside);
            let hints = [&widget.identifiers, &widget.link].map(|text| (Phrase::of(text), 0.7));
            labels.map(|text| (Phrase::of(text), 1.0)).chain(hints).collect::<Vec<_>>()
        };
        let ours = parts(query);
        candidates
            .iter()
            .map(|candidate| {
                let theirs = parts(candidate);
                let best = ours
                    .iter()
                    .flat_map(|one| theirs.iter().map(|other| overlap(&one.0, &other.0) * one.1 * other.1))
                    .fold(0.0, f64::max);
                let is_opposite = are_opposite(&ours[0].0, &theirs[0].0);
                let value = best.sqrt() * query.kind.agreement(candidate.kind) * if is_opposite { 0.1 } else { 1.0 };
                Score { value, is_worded: best > 0.3, is_opposite }
            })
            .collect()
    }

    pub fn threshold(&self) -> f64 {
        if self.method == Method::Paper { 0.15 } else { 0.5 }
    }

    pub fn likeness(&self, text: &str, others: &[&str]) -> Vec<Score> {
        let bare = |text: &&str| Features { name: (*text).to_owned(), ..Features::default() };
        self.score(&bare(&text), &others.iter().map(bare).collect::<Vec<_>>(), Relation::OtherApp)
    }
}
