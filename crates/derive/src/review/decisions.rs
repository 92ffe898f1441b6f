//! Decisions as their file has them. Users keep these, so a field is never renamed, removed or given another meaning.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::is_same;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Decisions {
    pub(super) parameters: Vec<Decision>,
    /// By what they say in the documents' names.
    pub(super) constraints: BTreeMap<String, Verdict>,
    /// In PICT's language, and in the names that the decisions give.
    pub(super) own_constraints: Vec<String>,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    Rejected,
}

/// About a parameter, or one of its values.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub(super) struct Decision {
    /// What the documents call it. A negative value has no `~` here.
    pub derived: String,
    /// A negative value starts with `~`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// It is in the model even if no document gives it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub added: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<Self>,
}

pub(super) fn entry<'a>(decisions: &'a mut Vec<Decision>, derived: &str) -> &'a mut Decision {
    let index = decisions.iter().position(|decision| is_same(&decision.derived, derived)).unwrap_or_else(|| {
        decisions.push(Decision { derived: derived.to_owned(), ..Decision::default() });
        decisions.len() - 1
    });
    &mut decisions[index]
}

/// Drops those that have been taken back.
pub(super) fn prune(decisions: &mut Vec<Decision>) {
    decisions.retain_mut(|decision| {
        prune(&mut decision.values);
        decision.name.is_some() || decision.verdict.is_some() || decision.added || !decision.values.is_empty()
    });
}
