//! A data file's rows. The user asked for each of them, so one that can't be played is an error.

use deviate_cover::Validity;
use deviate_events::Cell;
use deviate_model::{Record, Row};
use deviate_screen::tidy;

use crate::console;
use crate::input::Source;
use crate::input::model::ModelFile;
use crate::input::suite::SuiteFile;
use crate::input::table::TableFile;
use crate::status::Failure;

/// Each mistake costs a pass over the file, and the first few say enough.
const MOST_MISTAKES: usize = 10;

/// Each row with its line. There is at least one.
pub fn cells(file: &TableFile, most: Option<usize>) -> Result<Vec<(usize, Vec<Cell>)>, Failure> {
    let cell = |(name, text): (&String, &String)| {
        let value = text.strip_prefix('~');
        let negative = value.is_some_and(|value| !value.starts_with('~'));
        Cell { name: name.clone(), value: value.unwrap_or(text).to_owned(), negative }
    };
    let row = |record: &Record| (record.line, file.table.header.iter().zip(&record.cells).map(cell).collect());
    let rows: Vec<_> = first(&file.source, &file.table.rows, most)?.iter().map(row).collect();
    warn_of_odd_rows(&file.source, &rows);
    Ok(rows)
}

fn warn_of_odd_rows(source: &Source, rows: &[(usize, Vec<Cell>)]) {
    let doubly_bad = || rows.iter().filter(|(_, cells)| cells.iter().filter(|cell| cell.negative).count() > 1);
    let warning = |(line, _): &(usize, _)| {
        let message = "this row has several negative values, and passes if the app turns down any one".to_owned();
        source.mistake_on(*line, "", message, "give each a row of its own".to_owned())
    };
    source.warn_of(doubly_bad().count(), doubly_bad().map(warning));

    let is_sum =
        |cell: &&Cell| ["total", "totals", "grand total", "sum"].contains(&tidy(&cell.value).to_lowercase().as_str());
    if let [_, .., (line, cells)] = rows
        && let Some(cell) = cells.iter().find(|cell| !cell.value.is_empty()).filter(is_sum)
    {
        let message = "this looks like a row of totals, and is played like any other".to_owned();
        source.warn(vec![source.mistake_on(*line, &cell.value, message, "remove it, unless it is a test".to_owned())]);
    }
}

/// Each row with its line, and with its empty cells filled.
pub fn valid_rows(
    data: &SuiteFile,
    file: &ModelFile,
    validity: &Validity,
    most: Option<usize>,
) -> Result<Vec<(usize, Row)>, Failure> {
    data.check_header(file)?;
    data.warn_of_other_columns(file, "is ignored");
    let rows = first(&data.source, &data.matching.rows, most)?;
    let completions = validity.completions(&rows.iter().map(|row| row.values.clone()).collect::<Vec<_>>());
    let mut mistakes = Vec::new();
    let wrong = rows.iter().zip(&completions).filter(|(row, whole)| whole.is_none() || !row.unknown.is_empty());
    for (row, _) in wrong.take(MOST_MISTAKES) {
        let (part, message, fix) = match row.unknown.first() {
            Some((parameter, cell)) => {
                let parameter = &file.model.parameters[*parameter];
                let fix = format!("add it to {}, or {}", file.source.name, parameter.suggest_value(cell));
                (cell.as_str(), format!("`{}` has no value `{cell}`", parameter.name), fix)
            }
            None => {
                let fix = "change it or the model; without --model, any row is played".to_owned();
                ("", format!("this row {}", file.objection(validity, &row.values)), fix)
            }
        };
        mistakes.push(data.source.mistake_on(row.record.line, part, message, fix));
    }
    if !mistakes.is_empty() {
        return Err(data.source.refuse(mistakes));
    }
    let is_open = |index: &usize| rows.iter().any(|row| row.values[*index].is_none());
    for parameter in (0..file.model.parameters.len()).filter(is_open).take(MOST_MISTAKES) {
        let (name, parameter) = (&data.source.name, &file.model.parameters[parameter].name);
        console::tell(&format!("note: where {name} gives no `{parameter}`, a value that fits the model is chosen."));
    }
    Ok(rows.iter().map(|row| row.record.line).zip(completions.into_iter().flatten()).collect())
}

fn first<'rows, T>(source: &Source, rows: &'rows [T], most: Option<usize>) -> Result<&'rows [T], Failure> {
    if rows.is_empty() {
        let fix = "name the columns in its first row, and put a row of values under that for each run";
        return Err(Failure::bad_input(format!("{} has no rows", source.name), fix));
    }
    let kept = most.unwrap_or(usize::MAX).min(rows.len());
    if kept < rows.len() {
        console::tell(&format!("Rows: the first {kept} of {}.", rows.len()));
    }
    Ok(&rows[..kept])
}
