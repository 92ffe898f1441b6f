//! What a part of a constraint stands for. A name's type follows from its values and from where it is used.

use std::collections::HashMap;

use super::arithmetic::Term;
use super::parameters::truth;
use crate::logic::{Complaint, Logic};
use crate::mistake::Remarks;
use crate::relation::Relation;
use crate::roster::Roster;
use crate::text::{Line, tidy};
use crate::{GateId, Mistake, Value};

pub enum Meaning {
    Parameter(usize),
    /// A number, `true`, text in quotes, or a value without them.
    Literal,
    Truth(GateId),
    Number(Term),
}

pub struct Part<'a> {
    /// A slice of the line.
    pub text: &'a str,
    pub meaning: Meaning,
}

pub struct Interpreter<'a> {
    pub line: Line<'a>,
    pub roster: &'a Roster,
    pub logic: &'a mut Logic,
    pub warnings: &'a mut Remarks,
}

impl Part<'_> {
    fn is_quoted(&self) -> bool {
        self.text.starts_with(['"', '\''])
    }

    fn literal(&self) -> &str {
        if self.is_quoted() { &self.text[1..self.text.len() - 1] } else { self.text }
    }
}

impl Interpreter<'_> {
    pub fn truth(&mut self, part: Part) -> Result<GateId, Mistake> {
        let gate = match part.meaning {
            Meaning::Truth(gate) => Some(gate),
            Meaning::Literal => truth(part.literal()).map(|truth| self.logic.constant(truth)),
            Meaning::Parameter(index) => self
                .read_all(index, truth)
                .map(|truths| self.logic.one_of(index, truths.into_iter().map(|truth| truth == Some(true)).collect())),
            Meaning::Number(_) => None,
        };
        gate.ok_or_else(|| self.misuse(&part, "true or false", "compare it with something, as in `Size > 3`"))
    }

    pub fn number(&self, part: Part) -> Result<Term, Mistake> {
        let term = match part.meaning {
            Meaning::Number(term) => return Ok(term),
            Meaning::Literal => whole(part.literal()).map(Term::constant),
            Meaning::Parameter(index) => self.read_all(index, whole).map(|results| Term::Table(Some(index), results)),
            Meaning::Truth(_) => None,
        };
        term.ok_or_else(|| self.misuse(&part, "a whole number", "only `(int)` values can be computed with, or ordered"))
    }

    pub fn compare(&mut self, left: Part, sign: &str, relation: Relation, right: Part) -> Result<GateId, Mistake> {
        let is_truth = |part: &Part| matches!(part.meaning, Meaning::Truth(_));
        let is_equal = match (&left.meaning, &right.meaning) {
            _ if relation.is_about_order() => None,
            (Meaning::Parameter(index), Meaning::Literal) => Some(self.has_value(*index, &right)?),
            (Meaning::Literal, Meaning::Parameter(index)) => Some(self.has_value(*index, &left)?),
            (Meaning::Parameter(one), Meaning::Parameter(other)) => Some(self.have_same_value(*one, sign, *other)?),
            _ if is_truth(&left) || is_truth(&right) => {
                let (left, right) = (self.truth(left)?, self.truth(right)?);
                let right = if relation == Relation::Equal { right } else { self.logic.not(right) };
                let both_ways = [self.logic.implies(left, right), self.logic.implies(right, left)];
                return Ok(self.logic.all(&both_ways));
            }
            _ => None,
        };
        match is_equal {
            Some(gate) => Ok(if relation == Relation::Equal { gate } else { self.logic.not(gate) }),
            None => self.number(left)?.compare(relation, self.number(right)?, self.logic).map_err(self.at(sign)),
        }
    }

    pub fn at(&self, part: &str) -> impl Fn(Complaint) -> Mistake {
        move |(message, fix)| self.line.mistake(part, message, fix)
    }

    fn has_value(&mut self, index: usize, literal: &Part) -> Result<GateId, Mistake> {
        let (parameter, typed) = (&self.roster.parameters[index], literal.literal());
        let matching = |key: fn(&str) -> String| -> Vec<bool> {
            let wanted = key(typed);
            parameter.values.iter().map(|value| key(&value.names[0]) == wanted).collect()
        };
        let mut keys = [str::to_owned, |name: &str| tidy(&canonical(name))].into_iter().map(matching);
        if let Some(values) = keys.find(|values| values.contains(&true)) {
            return Ok(self.logic.one_of(index, values));
        }
        let unknown = || {
            let message = format!("`{}` has no value `{typed}`", parameter.name);
            self.line.mistake(literal.text, message, parameter.suggest_value(typed))
        };
        // A bare word may as well be a misspelled parameter, and then the constraint would be far from its intent.
        if !literal.is_quoted() && whole(typed).is_none() {
            return Err(unknown());
        }
        self.warnings.add(unknown);
        Ok(self.logic.constant(false))
    }

    fn have_same_value(&mut self, one: usize, sign: &str, other: usize) -> Result<GateId, Mistake> {
        let mut codes = HashMap::new();
        let [left, right] = [one, other].map(|index| {
            let code = |value: &Value| {
                let next = codes.len() as i64;
                Some(*codes.entry(canonical(&value.names[0])).or_insert(next))
            };
            Term::Table(Some(index), self.roster.parameters[index].values.iter().map(code).collect())
        });
        left.compare(Relation::Equal, right, self.logic).map_err(self.at(sign))
    }

    /// `None` unless every valid value can be read so.
    fn read_all<T>(&self, index: usize, read: fn(&str) -> Option<T>) -> Option<Vec<Option<T>>> {
        let read = |value: &Value| Some(read(&value.names[0])).filter(|it| it.is_some() || value.is_negative);
        self.roster.parameters[index].values.iter().map(read).collect()
    }

    fn misuse(&self, part: &Part, wanted: &str, fix: &str) -> Mistake {
        let is_name = part.text.starts_with(char::is_alphabetic) && truth(part.text).is_none();
        if is_name && matches!(part.meaning, Meaning::Literal) {
            return self.line.mistake(
                part.text,
                format!("there is no parameter `{}`", part.text),
                self.roster.suggest(part.text),
            );
        }
        self.line.mistake(part.text, format!("this is not {wanted}"), fix)
    }
}

fn whole(text: &str) -> Option<i64> {
    text.parse().ok()
}

/// `007` is `7`, and `TRUE` is `true`.
fn canonical(name: &str) -> String {
    let number = whole(name).map(|number| number.to_string());
    number.or_else(|| truth(name).map(|truth| truth.to_string())).unwrap_or_else(|| name.to_owned())
}
