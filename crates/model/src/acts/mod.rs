//! ACTS's text format: sections in square brackets, and one statement a line.

mod arithmetic;
mod expression;
mod meaning;
mod parameters;
mod relations;
mod test_set;
mod tokens;

use crate::logic::Logic;
use crate::mistake::Remarks;
use crate::roster::Roster;
use crate::text::{self, Line, tidy};
use crate::{Constraint, Mistake, Model, Parsed, Syntax};

const SECTIONS: [&str; 5] = ["System", "Parameter", "Relation", "Constraint", "Test Set"];

/// No model of PICT's can open with a section's heading.
pub fn is_meant(text: &str) -> bool {
    statements(text).next().and_then(|line| heading(line.text)).and_then(section).is_some()
}

pub fn parse(text: &str, syntax: &Syntax) -> Result<Parsed, Vec<Mistake>> {
    let (mut mistakes, mut warnings) = (Remarks::default(), Remarks::default());
    let [_, definitions, relations, rules, tests] = sections(text).map_err(|mistake| vec![mistake])?;

    let mut roster = Roster::new(Syntax { is_case_sensitive: true, ..*syntax });
    for line in definitions {
        mistakes.keep(parameters::read(line, &mut roster, &mut warnings));
    }
    mistakes.check()?;
    if roster.parameters.is_empty() {
        let fix = "add `[Parameter]`, and under it lines such as `Size (enum) : small, large`";
        return Err(vec![Mistake::on_line(1, "the model has no parameters", fix)]);
    }

    let groups = relations.into_iter().filter_map(|line| mistakes.keep(relations::read(line, &roster))).collect();
    let (mut logic, mut constraints) = (Logic::default(), Vec::new());
    for line in rules {
        let gate = mistakes.keep(expression::read(line, &roster, &mut logic, &mut warnings));
        constraints.extend(gate.map(|gate| Constraint { line: line.number, gate }));
        if mistakes.is_full() || logic.check_size().is_err() {
            break;
        }
    }
    mistakes.check()?;

    let mut model = Model { parameters: roster.parameters, groups, constraints, ..Model::default() };
    logic.finish(&mut model);
    let (seeds, seed_lines) = test_set::read(&tests, &model, syntax, &mut warnings)?.into_iter().unzip();
    Ok(Parsed { model, warnings: warnings.0, seeds, seed_lines })
}

fn statements(text: &str) -> impl Iterator<Item = Line<'_>> {
    let is_comment = |line: &str| line.starts_with("--") || line.starts_with('#');
    text::lines(text).filter(move |line| !line.text.trim().is_empty() && !is_comment(line.text.trim_start()))
}

fn sections(text: &str) -> Result<[Vec<Line<'_>>; SECTIONS.len()], Mistake> {
    let (mut sections, mut current) = (SECTIONS.map(|_| Vec::new()), 0);
    for line in statements(text) {
        match heading(line.text) {
            Some(name) => {
                current = section(name).ok_or_else(|| {
                    let fix = crate::mistake::suggest(name, SECTIONS.into_iter());
                    line.mistake(name, format!("there is no section `[{name}]`"), fix)
                })?;
            }
            None => sections[current].push(line),
        }
    }
    Ok(sections)
}

fn heading(line: &str) -> Option<&str> {
    line.trim().strip_prefix('[')?.strip_suffix(']').filter(|name| !name.contains(['[', ']']))
}

fn section(name: &str) -> Option<usize> {
    let key = |name: &str| tidy(name).replace(' ', "").trim_end_matches('S').to_owned();
    SECTIONS.iter().position(|known| key(known) == key(name))
}
