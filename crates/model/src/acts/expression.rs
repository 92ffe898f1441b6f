//! A constraint's grammar. From the loosest: `=>`, `||`, `&&`, `!`, comparisons, `+ -`, `* / %`, and a leading `-`.

use super::arithmetic::{Operation, Term};
use super::meaning::{Interpreter, Meaning, Part};
use super::tokens;
use crate::logic::{Logic, check_depth};
use crate::mistake::Remarks;
use crate::relation::Relation;
use crate::roster::Roster;
use crate::text::Line;
use crate::{GateId, Mistake};

#[derive(Clone, Copy, Eq, PartialEq)]
enum Operator {
    Implies,
    Or,
    And,
    Compare(Relation),
    Compute(Operation),
}

const NEGATION: u8 = 4;
const SIGN: u8 = 7;

struct Reader<'a> {
    tokens: Vec<&'a str>,
    next: usize,
    interpreter: Interpreter<'a>,
}

pub fn read(line: Line, roster: &Roster, logic: &mut Logic, warnings: &mut Remarks) -> Result<GateId, Mistake> {
    let interpreter = Interpreter { line, roster, logic, warnings };
    let mut reader = Reader { tokens: tokens::split(line)?, next: 0, interpreter };
    let whole = reader.expression(0, 0)?;
    if reader.peek().is_some() {
        return Err(
            reader.unexpected("an operator", "join conditions with &&, || or =>, and put text in double quotes")
        );
    }
    let gate = reader.interpreter.truth(whole)?;
    reader.interpreter.logic.check_size().map_err(reader.interpreter.at(line.text))?;
    Ok(gate)
}

/// With how tightly it binds.
fn operator(sign: &str) -> Option<(Operator, u8)> {
    Some(match sign {
        "=>" => (Operator::Implies, 1),
        "||" => (Operator::Or, 2),
        "&&" => (Operator::And, 3),
        "=" | "==" => (Operator::Compare(Relation::Equal), 4),
        "!=" => (Operator::Compare(Relation::Unequal), 4),
        "<" => (Operator::Compare(Relation::Less), 4),
        "<=" => (Operator::Compare(Relation::AtMost), 4),
        ">" => (Operator::Compare(Relation::Greater), 4),
        ">=" => (Operator::Compare(Relation::AtLeast), 4),
        "+" => (Operator::Compute(Operation::Add), 5),
        "-" => (Operator::Compute(Operation::Subtract), 5),
        "*" => (Operator::Compute(Operation::Multiply), 6),
        "/" => (Operator::Compute(Operation::Divide), 6),
        "%" => (Operator::Compute(Operation::Remainder), 6),
        _ => return None,
    })
}

impl<'a> Reader<'a> {
    /// Goes on while the operators bind at least as tightly as `loosest`.
    fn expression(&mut self, loosest: u8, depth: usize) -> Result<Part<'a>, Mistake> {
        let start = self.next;
        let mut left = self.operand(depth)?;
        while let Some((operator, level)) = self.peek().and_then(operator).filter(|(_, level)| *level >= loosest) {
            let sign = self.tokens[self.next];
            self.next += 1;
            let right = self.expression(level + 1, depth + 1)?;
            let meaning = match operator {
                Operator::Compare(relation) => Meaning::Truth(self.interpreter.compare(left, sign, relation, right)?),
                Operator::Compute(operation) => self.compute(left, sign, operation, right)?,
                _ => Meaning::Truth(self.chain([left, right], sign, (operator, level), depth)?),
            };
            left = self.part_from(start, meaning);
        }
        Ok(left)
    }

    /// All the links at once, so that a long chain is neither deep nor slow. `a => b => c` is `a => (b => c)`.
    fn chain(
        &mut self,
        [left, right]: [Part; 2],
        sign: &str,
        (operator, level): (Operator, u8),
        depth: usize,
    ) -> Result<GateId, Mistake> {
        let mut gates = vec![self.interpreter.truth(left)?, self.interpreter.truth(right)?];
        while self.take(sign) {
            let part = self.expression(level + 1, depth + 1)?;
            gates.push(self.interpreter.truth(part)?);
        }
        let logic = &mut *self.interpreter.logic;
        if operator == Operator::Implies {
            gates.iter_mut().rev().skip(1).for_each(|premise| *premise = logic.not(*premise));
        }
        Ok(if operator == Operator::And { logic.all(&gates) } else { logic.any(&gates) })
    }

    fn compute(&mut self, left: Part, sign: &str, operation: Operation, right: Part) -> Result<Meaning, Mistake> {
        let (left, right) = (self.interpreter.number(left)?, self.interpreter.number(right)?);
        left.combine(operation, right, self.interpreter.logic).map(Meaning::Number).map_err(self.interpreter.at(sign))
    }

    fn operand(&mut self, depth: usize) -> Result<Part<'a>, Mistake> {
        let (start, token) = (self.next, self.peek().unwrap_or_default());
        if !matches!(token, "(" | "!" | "-") {
            return self.word();
        }
        check_depth(depth + 1).map_err(self.interpreter.at(token))?;
        self.next += 1;
        let inner = self.expression(
            if token == "(" {
                0
            } else if token == "!" {
                NEGATION
            } else {
                SIGN
            },
            depth + 1,
        )?;
        let meaning = match (token, &inner.meaning) {
            ("(", _) if self.take(")") => return Ok(inner),
            ("(", _) => return Err(self.unexpected("`)`", "close each `(`, and keep a constraint on one line")),
            ("!", _) => self.interpreter.truth(inner).map(|gate| Meaning::Truth(self.interpreter.logic.not(gate)))?,
            (_, Meaning::Literal) if self.part_from(start, Meaning::Literal).text.parse::<f64>().is_ok() => {
                Meaning::Literal
            }
            _ => {
                let zero = Part { text: token, meaning: Meaning::Number(Term::constant(0)) };
                self.compute(zero, token, Operation::Subtract, inner)?
            }
        };
        Ok(self.part_from(start, meaning))
    }

    fn word(&mut self) -> Result<Part<'a>, Mistake> {
        let text = self.peek().filter(|token| tokens::is_word(token) || token.starts_with(['"', '\'']));
        let fix = "write a condition such as `Size > 3`, and keep a constraint on one line";
        let text = text.ok_or_else(|| self.unexpected("a parameter or a value", fix))?;
        self.next += 1;
        self.interpreter.logic.check_size().map_err(self.interpreter.at(text))?;
        Ok(Part { text, meaning: self.interpreter.roster.find(text).map_or(Meaning::Literal, Meaning::Parameter) })
    }

    fn part_from(&self, start: usize, meaning: Meaning) -> Part<'a> {
        let (line, last) = (self.interpreter.line, self.tokens[self.next - 1]);
        Part { text: &line.text[line.offset_of(self.tokens[start])..line.offset_of(last) + last.len()], meaning }
    }

    fn peek(&self) -> Option<&'a str> {
        self.tokens.get(self.next).copied()
    }

    fn take(&mut self, sign: &str) -> bool {
        let is_next = self.peek() == Some(sign);
        self.next += usize::from(is_next);
        is_next
    }

    fn unexpected(&self, wanted: &str, fix: &str) -> Mistake {
        let line = self.interpreter.line;
        match self.peek() {
            Some(found) => line.mistake(found, format!("expected {wanted}, not `{found}`"), fix),
            None => {
                line.mistake(self.tokens.last().unwrap_or(&line.text), format!("the line ends before {wanted}"), fix)
            }
        }
    }
}
