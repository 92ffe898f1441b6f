//! Applies the decisions about constraints, and checks the reviewer's own.

use deviate_model::{Mistake, Syntax};

use super::{Decisions, ReviewedParameter, Verdict};
use crate::pict::one_line;
use crate::{Constraint, Draft, Evidence, Term};

/// One of the documents', which the decisions about its parameters have left standing.
pub struct DerivedConstraint {
    /// What its decision goes by.
    pub key: String,
    /// In PICT's language.
    pub statement: String,
    pub evidence: Evidence,
    pub verdict: Option<Verdict>,
    pub is_in_model: bool,
}

pub struct OwnConstraint {
    pub statement: String,
    /// Why it is set aside.
    pub flaw: Option<Mistake>,
}

/// Adds those that are not rejected to the draft.
pub(super) fn of_documents(
    derived: &Draft,
    keys: &[String],
    decisions: &Decisions,
    parameters: &[ReviewedParameter],
    draft: &mut Draft,
) -> Vec<DerivedConstraint> {
    let translate = |terms: &[Term]| -> Option<Vec<Term>> {
        let translated = |term| parameters.iter().find_map(|parameter| parameter.translate(term));
        terms.iter().map(|term| translated(term).filter(|term| !term.values.is_empty())).collect()
    };
    let mut reviewed = Vec::new();
    for (original, key) in derived.constraints.iter().zip(keys) {
        let Some((when, then)) = translate(&original.when).zip(translate(&original.then)) else { continue };
        let names: Vec<&String> = when.iter().chain(&then).map(|term| &term.parameter).collect();
        let originals: Vec<&String> = original.when.iter().chain(&original.then).map(|term| &term.parameter).collect();
        // What tied two parameters to each other would now rule out values of the one that they have become.
        let is_merged = |one: usize| (0..one).any(|it| names[it] == names[one] && originals[it] != originals[one]);
        if (0..names.len()).any(is_merged) || names.iter().any(|name| draft.parameter(name).is_none()) {
            continue;
        }
        let verdict = decisions.constraints.get(key).copied();
        let confidence = if verdict.is_some() { 1.0 } else { original.confidence };
        let constraint = Constraint { when, then, confidence, evidence: original.evidence.clone() };
        let is_wanted = verdict != Some(Verdict::Rejected);
        reviewed.push(DerivedConstraint {
            key: key.clone(),
            statement: draft.statement(&constraint),
            evidence: original.evidence.clone(),
            verdict,
            is_in_model: is_wanted && draft.keeps(&constraint),
        });
        draft.constraints.extend(is_wanted.then_some(constraint));
    }
    reviewed
}

/// For each of the documents' constraints, what its decision goes by. That is what it said when it was decided on: a
/// branch that ends the use case holds one more parameter for each step that is added after it.
pub(super) fn keys(derived: &Draft, decisions: &Decisions) -> Vec<String> {
    let condition = |constraint: &Constraint| format!("if {} then ", spell(&constraint.when));
    let own: Vec<String> = derived.constraints.iter().map(|it| condition(it) + &spell(&it.then)).collect();
    let mut left: Vec<&String> = decisions.constraints.keys().filter(|key| !own.contains(key)).collect();
    let key = |(constraint, own): (&Constraint, &String)| {
        let shares_a_consequence = |key: &&String| {
            let then = key.strip_prefix(&condition(constraint)).map(|then| format!(" and {then}")).unwrap_or_default();
            constraint.then.iter().any(|term| then.contains(&format!(" and {} is ", term.parameter.to_lowercase())))
        };
        let earlier = left.iter().position(shares_a_consequence).filter(|_| !decisions.constraints.contains_key(own));
        earlier.map_or(own, |place| left.remove(place)).clone()
    };
    derived.constraints.iter().zip(&own).map(key).collect()
}

fn spell(terms: &[Term]) -> String {
    let terms = terms.iter().map(|term| format!("{} is {}", term.parameter, term.values.join(" or ")));
    terms.collect::<Vec<_>>().join(" and ").to_lowercase()
}

pub(super) fn own(draft: &Draft, statements: &[String]) -> Vec<OwnConstraint> {
    statements.iter().map(|it| OwnConstraint { statement: one_line(it), flaw: flaw(draft, it) }).collect()
}

/// What keeps the statement from standing in the draft's model.
pub(super) fn flaw(draft: &Draft, statement: &str) -> Option<Mistake> {
    let parse = |text: &str| deviate_model::parse(text, &Syntax::default());
    let statement = one_line(statement);
    let text = draft.to_pict_with(&format!("{statement}\n"));
    let parsed = match parse(&text) {
        Ok(parsed) => parsed,
        Err(mistakes) => return mistakes.into_iter().next_back(),
    };
    // PICT's language only warns of an unknown name, and skips the constraint.
    let line = text.lines().position(|line| line == statement).map(|index| index + 1);
    parsed.warnings.into_iter().find(|warning| Some(warning.line) == line).or_else(|| {
        let without = parse(&draft.to_pict_with("")).map_or(0, |parsed| parsed.model.constraints.len());
        (parsed.model.constraints.len() <= without).then(|| Mistake {
            line: 1,
            column: 1,
            length: 1,
            message: "this is no constraint".to_owned(),
            fix: "write one such as: IF [Card] = \"expired\" THEN [Amount] = 0;".to_owned(),
        })
    })
}

impl OwnConstraint {
    pub(super) fn to_pict(&self) -> String {
        match &self.flaw {
            None => format!("# Written in review\n{}\n", self.statement),
            Some(flaw) => format!("# Set aside, since {}\n# {}\n", one_line(&flaw.message), self.statement),
        }
    }
}
