//! The rows to start from: a header, and `*` for a choice that is left open.

use crate::mistake::Remarks;
use crate::text::Line;
use crate::{Mistake, Model, PartialRow, Syntax, Table};

/// Each row with its line.
pub fn read(
    lines: &[Line],
    model: &Model,
    syntax: &Syntax,
    warnings: &mut Remarks,
) -> Result<Vec<(PartialRow, usize)>, Vec<Mistake>> {
    // The gaps are kept, so that the table's lines are the file's.
    let mut texts = vec![""; lines.last().map_or(0, |line| line.number)];
    lines.iter().for_each(|line| texts[line.number - 1] = line.text);
    let table = Table::parse_for(&texts.join("\n"), model)?;
    let matching = table.match_to(model, syntax);
    let place = |number: usize, cell: &str, message: String, fix: String| {
        let line = Line { number, text: texts.get(number - 1).copied().unwrap_or_default() };
        line.mistake(line.text.matches(cell).next().unwrap_or(line.text), message, fix)
    };
    if let Some(name) = matching.other_columns.first().map(|column| &table.header[*column]) {
        let message = format!("the test set's header has `{name}`, which is no parameter");
        return Err(vec![place(table.header_line, name, message, model.suggest_parameter(name))]);
    }
    for row in &matching.rows {
        for (parameter, cell) in row.unknown.iter().map(|(index, cell)| (&model.parameters[*index], cell)) {
            let message = format!("`{}` has no value `{cell}`, so another is chosen", parameter.name);
            warnings.add(|| place(row.record.line, cell, message, parameter.suggest_value(cell)));
        }
    }
    Ok(matching.rows.into_iter().map(|row| (row.values, row.record.line)).collect())
}
