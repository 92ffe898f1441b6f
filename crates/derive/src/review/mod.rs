//! A person's verdicts on a draft, kept apart from it so that they hold when the documents change.
//!
//! A decision names what it is about as the documents do. Whatever has one name after the decisions is one thing, so
//! merging is renaming, and can be taken back.

mod change;
mod constraints;
mod decisions;
mod matching;
mod parameters;
mod renaming;

pub use change::{Change, Objection, Subject};
pub use constraints::{DerivedConstraint, OwnConstraint};
pub use decisions::{Decisions, Verdict};
pub use parameters::{ReviewedParameter, ReviewedValue};

use self::decisions::entry;
use crate::Draft;
use crate::form::Tie;

/// A draft with the decisions applied.
pub struct Review {
    /// The rejected ones too.
    pub parameters: Vec<ReviewedParameter>,
    pub constraints: Vec<DerivedConstraint>,
    pub own_constraints: Vec<OwnConstraint>,
    /// The parameters, values and constraints that were decided on, and that the documents no longer give.
    pub orphans: Vec<String>,
    /// What is left, without the reviewer's own constraints.
    pub draft: Draft,
}

impl Review {
    pub fn of(derived: &Draft, decisions: &Decisions) -> Self {
        let parameters = parameters::review(derived, decisions);
        let mut draft = Draft {
            use_cases: derived.use_cases.clone(),
            parameters: parameters.iter().filter_map(ReviewedParameter::remainder).collect(),
            constraints: Vec::new(),
        };
        let keys = constraints::keys(derived, decisions);
        let constraints = constraints::of_documents(derived, &keys, decisions, &parameters, &mut draft);
        let own_constraints = constraints::own(&draft, &decisions.own_constraints);
        let is_applied = |key: &String| parameters.iter().any(|parameter| parameter.keys.contains(key));
        let orphans = (decisions.parameters.iter().map(|it| &it.derived).filter(|it| !is_applied(it)))
            .chain(parameters.iter().flat_map(|parameter| &parameter.orphans))
            .chain(decisions.constraints.keys().filter(|key| !keys.contains(key)))
            .cloned()
            .collect();
        Self { parameters, constraints, own_constraints, orphans, draft }
    }

    /// A form's model without the values that are rejected here, which its lists offer all the same.
    pub fn without_rejected(&self, form: Draft, ties: &[Tie]) -> Draft {
        let mut decisions = Decisions::default();
        for tie in ties {
            let tied = self.parameters.iter().filter(|it| it.parameter.name == tie.parameter);
            for rejected in tied.flat_map(|it| &it.values).filter(|it| it.is_rejected) {
                let field = entry(&mut decisions.parameters, &tie.field);
                entry(&mut field.values, &rejected.value.name).verdict = Some(Verdict::Rejected);
            }
        }
        if decisions.parameters.is_empty() { form } else { Self::of(&form, &decisions).draft }
    }

    /// An own constraint that no longer fits the parameters is a comment.
    pub fn to_pict(&self) -> String {
        self.draft.to_pict_with(&self.own_constraints.iter().map(OwnConstraint::to_pict).collect::<String>())
    }
}

/// A model doesn't tell names apart by letter case.
fn is_same(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}
