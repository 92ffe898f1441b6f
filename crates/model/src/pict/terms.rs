//! `[Size] > 3`, `[Name] LIKE "a*"`, `[Name] IN {"a", "b"}`, `[One] = [Other]` and `IsNegative(Name)`.

use super::operand::{Operand, Test};
use super::scanner::{Scanner, Span};
use super::{KEEP_ORDER, results};
use crate::logic::{Logic, check_pairs};
use crate::mistake::{Remarks, suggest};
use crate::relation::Relation;
use crate::roster::Roster;
use crate::{GateId, Mistake};

const RELATIONS: [(&str, Relation); 6] = [
    ("=", Relation::Equal),
    ("<>", Relation::Unequal),
    ("<=", Relation::AtMost),
    (">=", Relation::AtLeast),
    ("<", Relation::Less),
    (">", Relation::Greater),
];

pub struct Terms<'a> {
    pub scanner: Scanner<'a>,
    pub logic: &'a mut Logic,
    roster: &'a Roster,
    operands: Vec<Operand>,
    warnings: &'a mut Remarks,
}

impl<'a> Terms<'a> {
    pub fn new(scanner: Scanner<'a>, roster: &'a Roster, logic: &'a mut Logic, warnings: &'a mut Remarks) -> Self {
        let operands = roster.parameters.iter().map(|parameter| Operand::of(parameter, &roster.syntax)).collect();
        Self { scanner, logic, roster, operands, warnings }
    }

    /// `None` if it names an unknown parameter.
    pub fn term(&mut self) -> Result<Option<GateId>, Mistake> {
        let start = self.scanner.position;
        let gate = if self.scanner.take("IsNegative") {
            self.is_negative()?
        } else if self.scanner.take("IsPositive") {
            self.is_negative()?.map(|gate| self.logic.not(gate))
        } else {
            self.comparison()?
        };
        self.logic.check_size().map_err(|complaint| self.scanner.complain(start..self.scanner.end, complaint))?;
        Ok(gate)
    }

    fn is_negative(&mut self) -> Result<Option<GateId>, Mistake> {
        if !self.scanner.rest().starts_with('(') {
            return Err(self
                .scanner
                .unexpected("`(`", "write `IsNegative(Name)`, or `IsNegative()` for any parameter"));
        }
        let (start, name) = (self.scanner.position, self.scanner.enclosed(')')?);
        let all = &self.roster.parameters;
        let parameters: Vec<usize> = match name.trim_start() {
            "" => (0..all.len()).filter(|index| !results::is_one(&all[*index])).collect(),
            name => self.find(name, start).into_iter().collect(),
        };
        let negatives = |index: usize| all[index].values.iter().map(|value| value.is_negative).collect();
        let gates: Vec<GateId> = parameters.iter().map(|index| self.logic.one_of(*index, negatives(*index))).collect();
        Ok((!gates.is_empty()).then(|| self.logic.any(&gates)))
    }

    fn comparison(&mut self) -> Result<Option<GateId>, Mistake> {
        if !self.scanner.rest().starts_with('[') {
            let line = self.scanner.line().text.trim();
            let is_definition = line.starts_with('{') || line.contains(':') && !line.contains(['[', '"']);
            let fix = if is_definition {
                KEEP_ORDER
            } else {
                "put a parameter's name in square brackets, as in `[Size] > 3`"
            };
            return Err(self.scanner.unexpected("a condition", fix));
        }
        let left = self.parameter()?;
        let is_negated = self.scanner.take("NOT");
        let gate = if self.scanner.take("IN") {
            self.set(left)?
        } else {
            let test = self.test(is_negated)?;
            if self.scanner.rest().starts_with('[') {
                self.against_parameter(left, test)?
            } else {
                let passing = self.against_constant(left, test)?;
                left.zip(passing).map(|(left, passing)| self.logic.one_of(left, passing))
            }
        };
        Ok(gate.map(|gate| if is_negated { self.logic.not(gate) } else { gate }))
    }

    fn test(&mut self, is_negated: bool) -> Result<Test, Mistake> {
        if self.scanner.take("LIKE") {
            return Ok(Test::Like);
        }
        let relation = RELATIONS.into_iter().find(|(sign, _)| !is_negated && self.scanner.take(sign));
        relation.map(|(_, relation)| Test::Compare(relation)).ok_or_else(|| {
            self.scanner.unexpected("a comparison", "use =, <>, <, <=, >, >=, IN, NOT IN, LIKE or NOT LIKE")
        })
    }

    fn set(&mut self, left: Option<usize>) -> Result<Option<GateId>, Mistake> {
        const FORM: &str = "write a set as `IN {1, 2}` or `IN {\"a\", \"b\"}`";
        self.scanner.expect("{", FORM)?;
        let mut members = vec![false; left.map_or(0, |left| self.operands[left].count())];
        loop {
            let passing = self.against_constant(left, Test::Compare(Relation::Equal))?.unwrap_or_default();
            members.iter_mut().zip(passing).for_each(|(member, passes)| *member |= passes);
            if !self.scanner.take(",") {
                self.scanner.expect("}", FORM)?;
                return Ok(left.map(|left| self.logic.one_of(left, members)));
            }
        }
    }

    fn against_constant(&mut self, left: Option<usize>, test: Test) -> Result<Option<Vec<bool>>, Mistake> {
        let start = self.scanner.position;
        let (constant, typed) = if self.scanner.rest().starts_with('"') {
            let text = self.scanner.enclosed('"')?;
            (Operand::text(&text, &self.roster.syntax), text)
        } else {
            let fix = "write a number, \"text\" in double quotes, or another [Parameter]";
            let number = self.scanner.number().ok_or_else(|| self.scanner.unexpected("a value", fix))?;
            (Operand::number(number), number.to_string())
        };
        let (Some(left), span) = (left, start..self.scanner.end) else { return Ok(None) };
        let passing = self.operands[left].passing(test, &constant, 0);
        let passing = passing.ok_or_else(|| self.mismatch(left, test, span.clone()))?;
        let names_a_value = !matches!(test, Test::Compare(relation) if relation.is_about_order());
        let is_matched = passing.contains(&(test != Test::Compare(Relation::Unequal)));
        if names_a_value && !is_matched {
            self.warn_of_no_match(left, &typed, span);
        }
        Ok(Some(passing))
    }

    fn against_parameter(&mut self, left: Option<usize>, test: Test) -> Result<Option<GateId>, Mistake> {
        let (start, right) = (self.scanner.position, self.parameter()?);
        let (Some((left, right)), span) = (left.zip(right), start..self.scanner.end) else { return Ok(None) };
        if left == right {
            return Err(self.scanner.mistake(span, "this compares a parameter with itself", "name another one"));
        }
        let count = self.operands[right].count();
        check_pairs(self.operands[left].count(), count).map_err(|it| self.scanner.complain(span.clone(), it))?;
        let mut cases = Vec::new();
        for index in 0..count {
            let passing = self.operands[left].passing(test, &self.operands[right], index);
            let passing = passing.ok_or_else(|| self.mismatch(left, test, span.clone()))?;
            let chosen = self.logic.one_of(right, (0..count).map(|value| value == index).collect());
            let passes = self.logic.one_of(left, passing);
            cases.push(self.logic.implies(chosen, passes));
        }
        Ok(Some(self.logic.all(&cases)))
    }

    fn parameter(&mut self) -> Result<Option<usize>, Mistake> {
        let (start, name) = (self.scanner.position, self.scanner.enclosed(']')?);
        Ok(self.find(&name, start))
    }

    fn find(&mut self, name: &str, start: usize) -> Option<usize> {
        let found = self.roster.find(name);
        if found.is_none() {
            let message = format!("there is no parameter `{name}`, so this constraint is skipped");
            self.warnings.add(|| self.scanner.mistake(start..self.scanner.end, message, self.roster.suggest(name)));
        }
        found
    }

    fn warn_of_no_match(&mut self, left: usize, typed: &str, span: Span) {
        let (parameter, syntax) = (&self.roster.parameters[left], &self.roster.syntax);
        self.warnings.add(|| {
            let bare = syntax.key(typed.strip_prefix(syntax.negative_prefix).unwrap_or(typed));
            let meant = parameter.values.iter().find(|value| value.names.iter().any(|name| syntax.key(name) == bare));
            let fix = match meant {
                Some(value) => format!("write `{}`: only a value's first name counts, with no prefix", value.names[0]),
                None => suggest(typed, parameter.values.iter().map(|value| value.names[0].as_str())),
            };
            self.scanner.mistake(span, format!("no value of `{}` matches `{typed}`", parameter.name), fix)
        });
    }

    fn mismatch(&self, left: usize, test: Test, span: Span) -> Mistake {
        let parameter = &self.roster.parameters[left];
        let word =
            parameter.values.iter().map(|value| &value.names[0]).find(|name| crate::text::number(name).is_none());
        let (reason, fix) = match (word, test) {
            (Some(word), _) => {
                (format!("is text, since `{word}` is no number"), "compare it with text, in double quotes")
            }
            (None, Test::Like) => ("is numeric, and LIKE is for text".to_owned(), "use IN, or < and >"),
            (None, _) => ("is numeric".to_owned(), "compare it with a number, without quotes"),
        };
        self.scanner.mistake(span, format!("`{}` {reason}", parameter.name), fix)
    }
}
