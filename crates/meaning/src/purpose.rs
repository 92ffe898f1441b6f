//! What a widget is for: the concepts that its texts vote for.

use crate::lexicon::{Concept, Family};
use crate::sources::Source;

const SENDING: [&str; 9] = ["save", "submit", "send", "publish", "apply", "confirm", "done", "update", "order-now"];

pub struct Purpose {
    /// The winner has 1.
    votes: Vec<(Concept, f64)>,
    /// From 0 to 1.
    pub certainty: f64,
}

impl Purpose {
    pub fn of(sources: &[Source], is_input: bool) -> Self {
        let mut votes: Vec<(Concept, f64)> = Vec::new();
        for source in sources {
            // The first concept counts most: "Email, which is also your user name".
            let mut share = source.trust * source.phrase.brevity().sqrt();
            for concept in source.phrase.concepts() {
                let relevance = relevance(concept, is_input);
                match votes.iter_mut().find(|(known, _)| *known == concept) {
                    Some((_, vote)) => *vote += share * relevance,
                    None => votes.push((concept, share * relevance)),
                }
                share *= 1.0 - 0.4 * relevance;
            }
        }
        let most = votes.iter().map(|(_, vote)| *vote).fold(f64::MIN_POSITIVE, f64::max);
        votes.iter_mut().for_each(|(_, vote)| *vote /= most);
        Self { votes, certainty: most.min(1.0) }
    }

    /// From 0 to 1, however uncertain either is.
    pub fn agreement(&self, other: &Self) -> f64 {
        let pairs = self.votes.iter().flat_map(|ours| other.votes.iter().map(move |theirs| (ours, theirs)));
        pairs.map(|(ours, theirs)| ours.1 * theirs.1 * ours.0.link(theirs.0).likeness()).fold(0.0, f64::max)
    }

    /// How far it is one of the ways to go ahead, which apps word so variously that any may stand for another.
    pub fn going_ahead(&self) -> f64 {
        self.vote(&SENDING).max(self.vote(&["create", "continue"]))
    }

    pub fn sending(&self) -> f64 {
        self.vote(&SENDING)
    }

    pub fn creating(&self) -> f64 {
        self.vote(&["create"])
    }

    /// Whether it does something, where a plain link only leads somewhere.
    pub fn acts(&self) -> bool {
        let only_leads = |concept: Concept| matches!(concept.name(), "view" | "open" | "go");
        self.votes
            .iter()
            .any(|&(concept, vote)| vote > 0.5 && concept.family() == Family::Action && !only_leads(concept))
    }

    fn vote(&self, names: &[&str]) -> f64 {
        let votes = self.votes.iter().filter(|(concept, _)| names.contains(&concept.name()));
        self.certainty * votes.map(|(_, vote)| *vote).fold(0.0, f64::max)
    }
}

fn relevance(concept: Concept, is_input: bool) -> f64 {
    match (concept.family(), is_input) {
        (Family::Field, true) if concept.name() == "name" => 0.6,
        (Family::Field, true) | (Family::Action, false) => 1.0,
        (Family::Action, true) if concept.name() == "search" => 1.0,
        (_, true) => 0.3,
        (_, false) => 0.6,
    }
}
