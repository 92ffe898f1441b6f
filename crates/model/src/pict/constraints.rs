//! `IF … THEN … ELSE …;`, and the `NOT`, `AND` and `OR` within.

use super::scanner::Scanner;
use super::terms::Terms;
use crate::logic::{Logic, check_depth};
use crate::mistake::Remarks;
use crate::roster::Roster;
use crate::text::Line;
use crate::{Constraint, GateId, Mistake};

/// `None` if it names an unknown parameter, which makes PICT skip what depends on it.
type Condition = Result<Option<GateId>, Mistake>;

pub fn read(
    lines: &[Line],
    roster: &Roster,
    logic: &mut Logic,
    mistakes: &mut Remarks,
    warnings: &mut Remarks,
) -> Vec<Constraint> {
    let mut reader = Terms::new(Scanner::new(lines), roster, logic, warnings);
    let mut constraints = Vec::new();
    while !reader.scanner.rest().is_empty() && !mistakes.is_full() && reader.logic.check_size().is_ok() {
        let (line, start) = (reader.scanner.line().number, reader.scanner.position);
        if reader.scanner.take(";") {
            continue;
        }
        match mistakes.keep(constraint(&mut reader)) {
            Some(gate) => constraints.extend(gate.map(|gate| Constraint { line, gate })),
            None => reader.scanner.recover(start),
        }
    }
    constraints
}

fn constraint(reader: &mut Terms) -> Condition {
    let start = reader.scanner.position;
    let gate = if reader.scanner.take("IF") { conditional(reader)? } else { alternatives(reader, 0)? };
    if !reader.scanner.take(";") {
        return Err(if reader.scanner.starts_line() || reader.scanner.rest().is_empty() {
            reader.scanner.mistake_after_last("this constraint has no end", "put `;` after it")
        } else {
            reader.scanner.unexpected("`AND`, `OR` or `;`", "write `IF … THEN … ELSE …;`, or a condition and `;`")
        });
    }
    reader.logic.check_size().map_err(|complaint| reader.scanner.complain(start..reader.scanner.end, complaint))?;
    Ok(gate)
}

fn conditional(reader: &mut Terms) -> Condition {
    let condition = alternatives(reader, 0)?;
    reader.scanner.expect("THEN", "join conditions with `AND` or `OR`, and follow them with `THEN`")?;
    let then = alternatives(reader, 0)?;
    let otherwise = if reader.scanner.take("ELSE") { alternatives(reader, 0)? } else { None };
    let Some(condition) = condition else { return Ok(None) };
    let logic = &mut *reader.logic;
    let halves = [then.map(|then| logic.implies(condition, then)), otherwise.map(|it| logic.any(&[condition, it]))];
    let halves: Vec<GateId> = halves.into_iter().flatten().collect();
    Ok((!halves.is_empty()).then(|| logic.all(&halves)))
}

fn alternatives(reader: &mut Terms, depth: usize) -> Condition {
    let (mut any, mut all, mut is_known) = (Vec::new(), Vec::new(), true);
    loop {
        let gate = operand(reader, depth)?;
        is_known &= gate.is_some();
        all.extend(gate);
        if !reader.scanner.take("AND") {
            any.push(reader.logic.all(&std::mem::take(&mut all)));
            if !reader.scanner.take("OR") {
                return Ok(is_known.then(|| reader.logic.any(&any)));
            }
        }
    }
}

fn operand(reader: &mut Terms, depth: usize) -> Condition {
    let mut is_negated = false;
    while reader.scanner.take("NOT") {
        is_negated = !is_negated;
    }
    let start = reader.scanner.position;
    let gate = if reader.scanner.take("(") {
        check_depth(depth + 1).map_err(|complaint| reader.scanner.complain(start..start + 1, complaint))?;
        let gate = alternatives(reader, depth + 1)?;
        reader.scanner.expect(")", "close each `(`, and join conditions with `AND` or `OR`")?;
        gate
    } else {
        reader.term()?
    };
    Ok(gate.map(|gate| if is_negated { reader.logic.not(gate) } else { gate }))
}
