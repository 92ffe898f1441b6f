//! PICT's language: parameters, then sub-models, then constraints.

mod constraints;
mod operand;
mod parameters;
mod results;
mod scanner;
mod sub_models;
mod terms;
mod wildcard;

use crate::logic::Logic;
use crate::mistake::Remarks;
use crate::roster::Roster;
use crate::text::{self, Line, after};
use crate::{Mistake, Model, Parsed, Syntax};

const KEEP_ORDER: &str = "put all the parameters first, then the sub-models, then the constraints";

pub fn parse(text: &str, syntax: &Syntax) -> Result<Parsed, Vec<Mistake>> {
    let is_content = |line: &Line| line.text.trim().chars().next().is_some_and(|first| first != '#');
    let lines: Vec<Line> = text::lines(text).filter(is_content).collect();
    let (definitions, rules) = split_at_first(&lines, starts_constraint);
    let (definitions, sets) = split_at_first(definitions, sub_models::is_one);
    let (mut mistakes, mut warnings) = (Remarks::default(), Remarks::default());

    let (mut roster, mut strengths) = (Roster::new(*syntax), Vec::new());
    for line in definitions {
        strengths.extend(mistakes.keep(parameters::read(*line, &mut roster, &mut warnings)));
    }
    mistakes.check()?;
    if roster.parameters.iter().all(results::is_one) {
        let line = lines.first().map_or(1, |line| line.number);
        let fix = "start with one line for each, such as `Size: small, large`";
        return Err(vec![Mistake::on_line(line, "the model has no parameters", fix)]);
    }

    let mut groups = Vec::new();
    for line in sets {
        groups.extend(mistakes.keep(sub_models::read(*line, &roster, &mut warnings)).flatten());
    }
    if groups.is_empty() {
        groups = parameters::groups_by_strength(&strengths);
    }
    let mut logic = Logic::default();
    let constraints = constraints::read(rules, &roster, &mut logic, &mut mistakes, &mut warnings);
    mistakes.check()?;

    let mut model = Model { parameters: roster.parameters, groups, constraints, ..Model::default() };
    let logic = results::set_apart(&mut model, logic).map_err(|mistake| vec![mistake])?;
    logic.finish(&mut model);
    Ok(Parsed { model, warnings: warnings.0, ..Parsed::default() })
}

fn split_at_first<'a, 'b>(lines: &'a [Line<'b>], is_it: fn(&str) -> bool) -> (&'a [Line<'b>], &'a [Line<'b>]) {
    lines.split_at(lines.iter().position(|line| is_it(line.text.trim())).unwrap_or(lines.len()))
}

/// Nothing marks where the constraints begin, so this goes by how a line opens.
fn starts_constraint(line: &str) -> bool {
    let condition = after(line, "IF");
    let mut rest = condition.unwrap_or(line).trim_start();
    while let Some(inner) = after(rest, "NOT").or_else(|| after(rest, "(")) {
        rest = inner.trim_start();
    }
    let call = after(rest, "IsNegative").or_else(|| after(rest, "IsPositive")).map(str::trim_start);
    let is_mistyped = condition.is_some_and(|condition| condition.starts_with([' ', '\t', '(']))
        && line.split(':').next().is_some_and(|start| start.contains(['=', '<', '>', '"']))
        && (line.contains('[') || line.ends_with(';'));
    rest.is_empty()
        || rest.starts_with('[') && rest.contains(']')
        || call.is_some_and(|call| call.is_empty() || call.starts_with('(') && !call.contains(':'))
        || is_mistyped
}
