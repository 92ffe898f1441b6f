//! Runs the rules over one use case.

mod branches;
mod catalogue;
mod choices;
mod data_formats;
mod flow;
mod inputs;
mod key_phrases;
mod lists;
mod objects;
mod opening;
mod questions;
mod requirements;
mod site;

use std::collections::HashMap;

pub use catalogue::of_file;
use site::{Context, Site};

use crate::candidate::{Candidate, Reach, Role, Test};
use crate::language::{List, Parties, Party, Set, Word};
use crate::naming::{key, title};
use crate::outline::UseCase;
use crate::{Evidence, Kind, Rule};

/// What all the rules of all the files have found.
#[derive(Default)]
pub struct Findings {
    pub candidates: Vec<Candidate>,
    /// The names of the use cases and diagrams that the candidates come from.
    pub scopes: Vec<String>,
    /// Sentences that may state a constraint.
    pub statements: Vec<Statement>,
    /// Where the first holds, so must the second.
    pub demands: Vec<(Reach, Reach)>,
    /// What it takes to be in each use case of a file that has several, by the words of its title.
    pub catalogue: HashMap<Vec<String>, Reach>,
}

pub struct Statement {
    pub words: Vec<Word>,
    pub evidence: Evidence,
}

impl Findings {
    /// A use case's parameters are moot in the others, whichever file has them.
    pub fn confine_to_use_cases(&mut self) {
        let reach: Vec<Option<&Reach>> =
            self.scopes.iter().map(|name| self.catalogue.get(&key(&title(name)))).collect();
        self.candidates.iter_mut().for_each(|candidate| candidate.reach.extend(reach[candidate.scope].cloned()));
    }

    /// To the scope that was opened last.
    pub fn add(&mut self, candidate: Candidate) -> usize {
        self.candidates.push(Candidate { scope: self.scopes.len() - 1, ..candidate });
        self.candidates.len() - 1
    }
}

fn apply(file: &str, case: &UseCase, findings: &mut Findings) {
    findings.scopes.push(case.name.clone());
    let parties = parties(case);
    let context = Context { file, case, parties: &parties };
    let first = findings.candidates.len();
    let mut positions = flow::normal(context, findings);
    choices::actors_and_actions(context, findings);
    data_formats::fields(context, findings);
    branches::all(context, &mut positions, findings);
    requirements::notes(context, first, findings);
    questions::confirmations(context, first, findings);
    under_options(first, findings);
    key_phrases::all(context, findings);
}

/// What is said of a voucher matters only where "voucher" is the value that was picked.
fn under_options(first: usize, findings: &mut Findings) {
    let mut options: HashMap<Vec<String>, Reach> = HashMap::new();
    for (index, candidate) in findings.candidates.iter_mut().enumerate().skip(first).filter(|(_, it)| it.is_sure()) {
        let mut subject = key(&candidate.name);
        subject.pop_if(|last| Set::Data.has(last) || Set::Aspect.has(last) || last == "code");
        candidate.reach.extend(options.get(&subject).cloned());
        for outcome in candidate.outcomes.iter().filter(|it| it.role == Role::Listed && candidate.kind == Kind::Input) {
            let (test, evidence) = (Test::OneOf(vec![outcome.name.clone()]), outcome.evidence.by(Rule::Structural));
            options.insert(key(&outcome.name), Reach { candidate: index, test, evidence });
        }
    }
}

fn parties(case: &UseCase) -> Parties {
    let mut parties = Parties::default();
    for (lines, party) in [(&case.actors, Party::Person), (&case.systems, Party::System)] {
        for sentence in lines.iter().filter_map(|line| line.sentences.first()) {
            let names = List::of(&sentence.words, &Parties::default()).items;
            names.iter().filter(|name| name.len() < 6).for_each(|name| parties.declare(name, party));
        }
    }
    let prose = case.notes.iter().filter(|_| case.steps.is_empty()).flat_map(|(_, steps)| steps);
    case.steps
        .iter()
        .chain(prose)
        .flat_map(|step| &step.sentences)
        .for_each(|sentence| parties.learn_from(&sentence.words));
    parties
}

/// Whether the words handle an error.
pub fn complains(words: &[Word]) -> bool {
    let is_denied = |index: usize| words[..index].iter().rev().take(3).any(|word| word.among("no not without"));
    (0..words.len()).any(|index| words[index].is(Set::Complaint) && !is_denied(index))
}
