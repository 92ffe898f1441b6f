//! Both languages, and tables of rows.
#![cfg(test)]

mod acts;
mod mistakes;
mod pict;
mod properties;
mod tables;

use deviate_model::{Model, Row, Speller, Syntax, parse};

#[track_caller]
fn model(text: &str) -> Model {
    parse(text, &Syntax::default()).unwrap().model
}

fn all_rows(model: &Model) -> Vec<Row> {
    model.parameters.iter().fold(vec![Vec::new()], |rows, parameter| {
        rows.iter()
            .flat_map(|row| (0..parameter.values.len() as u16).map(|value| [&row[..], &[value]].concat()))
            .collect()
    })
}

fn is_allowed(model: &Model, row: &[u16]) -> bool {
    let truths = model.circuit.evaluate(row);
    model.constraints.iter().all(|constraint| truths[constraint.gate])
}

/// The rows that the constraints allow, as `1,a 1,b`.
fn allowed(model: &Model) -> String {
    let rows = all_rows(model).into_iter().filter(|row| is_allowed(model, row));
    rows.map(|row| Speller::new(model, '~').cells(&row).join(",")).collect::<Vec<_>>().join(" ")
}

/// A parameter's values, as `name|alias(weight)`.
fn values(model: &Model, parameter: usize) -> Vec<String> {
    let shown = model.parameters[parameter].values.iter().map(|value| {
        let weight = if value.weight > 1 { format!("({})", value.weight) } else { String::new() };
        format!("{}{}{weight}", if value.is_negative { "!" } else { "" }, value.names.join("|"))
    });
    shown.collect()
}
