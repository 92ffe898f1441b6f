//! Applies the decisions about parameters and values.

use super::decisions::Decision;
use super::{Decisions, Verdict, is_same, matching};
use crate::pict::spell;
use crate::{Draft, Kind, Parameter, Sense, Term, Value, naming};

pub struct ReviewedParameter {
    /// Without its values.
    pub parameter: Parameter,
    pub values: Vec<ReviewedValue>,
    pub verdict: Option<Verdict>,
    /// What the documents call each of those that it is made of. The first gives the usual value.
    pub derived_names: Vec<String>,
    /// Whether there is a decision to take back.
    pub is_decided: bool,
    /// For each derived name, that of its decision.
    pub(super) keys: Vec<String>,
    /// Its values that were decided on, and that the documents no longer give.
    pub(super) orphans: Vec<String>,
}

pub struct ReviewedValue {
    pub value: Value,
    pub is_rejected: bool,
    pub(super) parts: Vec<Part>,
}

/// One of the documents' values that a reviewed one is made of.
pub(super) struct Part {
    /// An index into the parameter's derived names.
    pub member: usize,
    pub name: String,
    /// That of its decision.
    pub key: String,
}

/// A parameter of the documents, and the decision about it.
type Member<'a> = (Parameter, Option<&'a Decision>);

pub(super) fn review(derived: &Draft, decisions: &Decisions) -> Vec<ReviewedParameter> {
    let all = &decisions.parameters;
    let names =
        derived.parameters.iter().map(|it| [&it.name].into_iter().chain(&it.aliases).map(String::as_str).collect());
    let found = matching::of_parameters(all, &names.collect::<Vec<_>>());
    let mut members: Vec<Member> = derived.parameters.iter().cloned().zip(found).collect();
    for decision in all.iter().filter(|decision| decision.added) {
        if !members.iter().any(|(_, taken)| *taken == Some(decision)) {
            members.push((added_parameter(&decision.derived), Some(decision)));
        }
    }

    let mut groups: Vec<(String, Vec<Member>)> = Vec::new();
    for (parameter, decision) in members {
        // The file of decisions may have been edited by hand.
        let name = decision.and_then(|it| it.name.as_deref()).map(naming::of_parameter).filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| parameter.name.clone());
        match groups.iter_mut().find(|(known, _)| is_same(known, &name)) {
            Some((_, group)) => group.push((parameter, decision)),
            None => groups.push((name, vec![(parameter, decision)])),
        }
    }
    groups.into_iter().map(|(name, group)| ReviewedParameter::of(name, group)).collect()
}

/// What a value's decision is called once it has lost its subject.
pub(super) fn orphan(parameter: &str, value: &str) -> String {
    format!("{parameter}: {value}")
}

fn added_parameter(name: &str) -> Parameter {
    Parameter {
        name: name.to_owned(),
        aliases: Vec::new(),
        kind: Kind::Input,
        confidence: 1.0,
        values: Vec::new(),
        use_cases: Vec::new(),
        evidence: Vec::new(),
    }
}

impl ReviewedParameter {
    fn of(name: String, mut members: Vec<Member>) -> Self {
        members.sort_by_key(|(_, decision)| decision.is_some_and(|decision| decision.name.is_some()));
        let mut whole = Self {
            parameter: Parameter { kind: members[0].0.kind, confidence: 0.0, ..added_parameter(&name) },
            values: Vec::new(),
            verdict: members.iter().find_map(|(_, decision)| decision.as_ref()?.verdict),
            derived_names: Vec::new(),
            is_decided: members.iter().any(|(_, decision)| decision.is_some()),
            keys: Vec::new(),
            orphans: Vec::new(),
        };
        members.into_iter().for_each(|(member, decision)| whole.absorb(member, decision));
        whole
    }

    fn absorb(&mut self, member: Parameter, decision: Option<&Decision>) {
        let decisions = decision.map_or(&[][..], |decision| &decision.values);
        let found = matching::of_values(decisions, &Vec::from_iter(member.values.iter().map(|it| vec![&*it.name])));
        member.values.iter().zip(&found).for_each(|(value, decision)| self.absorb_value(value.clone(), *decision));
        for own in decisions.iter().filter(|own| !found.contains(&Some(own))) {
            let name = own.derived.clone();
            match own.added {
                true => self.absorb_value(
                    Value { name, negative: false, sense: Sense::Literal, evidence: Vec::new() },
                    Some(own),
                ),
                false => self.orphans.extend(decision.map(|parameter| orphan(&parameter.derived, &name))),
            }
        }
        self.keys.push(decision.map_or(&member.name, |decision| &decision.derived).clone());
        let whole = &mut self.parameter;
        // The documents' names help to find its field on a form.
        whole.aliases.extend([member.name.clone()].into_iter().filter(|name| !is_same(name, &whole.name)));
        whole.aliases.extend(member.aliases);
        whole.confidence = whole.confidence.max(member.confidence);
        whole.evidence.extend(member.evidence);
        whole.use_cases.retain(|name| !member.use_cases.contains(name));
        whole.use_cases.extend(member.use_cases);
        self.derived_names.push(member.name);
    }

    fn absorb_value(&mut self, mut value: Value, decision: Option<&Decision>) {
        let key = decision.map_or(&value.name, |decision| &decision.derived).clone();
        let part = Part { member: self.derived_names.len(), name: value.name.clone(), key };
        let is_rejected = decision.is_some_and(|decision| decision.verdict == Some(Verdict::Rejected));
        if let Some(name) = decision.and_then(|decision| decision.name.as_deref()) {
            (value.name, value.negative) = (spell(name.trim_start_matches('~')), name.starts_with('~'));
        }
        match self.values.iter_mut().find(|known| is_same(&known.value.name, &value.name)) {
            Some(known) => {
                known.value.evidence.extend(value.evidence);
                known.is_rejected &= is_rejected;
                known.parts.push(part);
            }
            None => self.values.push(ReviewedValue { value, is_rejected, parts: vec![part] }),
        }
    }

    pub fn is_in_model(&self) -> bool {
        self.remainder().is_some_and(|parameter| parameter.is_kept())
    }

    pub(super) fn remainder(&self) -> Option<Parameter> {
        let values: Vec<Value> = self.values.iter().filter(|it| !it.is_rejected).map(|it| it.value.clone()).collect();
        let confidence = match self.verdict {
            Some(Verdict::Rejected) => return None,
            Some(Verdict::Accepted) => 1.0,
            None => self.parameter.confidence,
        };
        (!values.is_empty()).then(|| Parameter { values, confidence, ..self.parameter.clone() })
    }

    /// A term of the documents, if it is about this parameter, in the reviewed names and without rejected values.
    pub(super) fn translate(&self, term: &Term) -> Option<Term> {
        let index = self.derived_names.iter().position(|name| *name == term.parameter)?;
        let is_named =
            |it: &&ReviewedValue| it.parts.iter().any(|it| it.member == index && term.values.contains(&it.name));
        let values = self.values.iter().filter(is_named).filter(|it| !it.is_rejected).map(|it| it.value.name.clone());
        Some(Term { parameter: self.parameter.name.clone(), values: values.collect() })
    }
}

impl ReviewedValue {
    /// With the `~` of a negative one.
    pub fn marked_name(&self) -> String {
        format!("{}{}", if self.value.negative { "~" } else { "" }, self.value.name)
    }

    /// What the documents call each of those that it is made of.
    pub fn derived_names(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().map(|part| part.name.as_str())
    }
}
