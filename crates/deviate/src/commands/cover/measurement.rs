//! `--measure`: how much of the model a suite covers, which of its rows are invalid, and what it misses.

use std::io::{self, Write};
use std::path::Path;

use deviate_cover::{Measurement, Validity};
use deviate_model::{Combination, Format, MatchedRow, PartialRow};
use deviate_report::printable;
use serde_json::{Value, json};

use super::{output_of, watched};
use crate::arguments::CoverArguments;
use crate::console;
use crate::figures::{count, grouped, percent};
use crate::input::model::ModelFile;
use crate::input::suite::{self, SuiteFile};
use crate::status::{Failure, Status};

const MOST_FOR_PEOPLE: usize = 50;
const MOST_FOR_PROGRAMS: usize = 100_000;
/// Finding the constraints that rule a row out takes a search.
const MOST_EXPLAINED: usize = 1000;

struct Report<'a> {
    file: &'a ModelFile,
    suite: SuiteFile,
    validity: Validity,
    strength: usize,
    measured: Measurement,
}

pub fn measure(arguments: &CoverArguments, file: &ModelFile, strength: usize, path: &Path) -> Result<Status, Failure> {
    let suite = suite::load(path, file)?;
    suite.check_header(file)?;
    suite.warn_of_other_columns(file, "is ignored");
    suite.warn_of_unknown_values(file, "this cell covers nothing");
    let output = output_of(arguments)?;
    let validity = watched(|watcher| file.validity(watcher))?;
    file.warn_of_impossible_values(&validity);
    let rows: Vec<PartialRow> = suite.matching.rows.iter().map(|row| row.values.clone()).collect();
    let most = if output.format.is_some() { MOST_FOR_PROGRAMS } else { MOST_FOR_PEOPLE };
    let measured = watched(|watcher| deviate_cover::measure_watched(&file.model, strength, &rows, most, watcher));
    let report = Report { file, suite, validity, strength, measured: measured.map_err(|it| file.refuse(it))? };
    match output.format {
        None => output.write(|out| report.write_text(out))?,
        Some(Format::Json) => output.write(|out| writeln!(out, "{:#}", report.json()))?,
        Some(_) => {
            console::tell(&report.summary().join("\n"));
            let names: Vec<String> = file.model.parameters.iter().map(|parameter| parameter.name.clone()).collect();
            output.write_table(&names, report.measured.missing.iter().map(|missing| report.cells(missing)))?;
        }
    }
    let is_sound = report.missed() == 0 && report.measured.invalid.is_empty() && report.unknown().next().is_none();
    Ok(if is_sound { Status::NothingWrong } else { Status::AppFailed })
}

impl Report<'_> {
    fn summary(&self) -> Vec<String> {
        let Measurement { covered, feasible, invalid, .. } = &self.measured;
        let mut lines = vec![format!(
            "{}: {}, covering {} of {} at strength {} ({})",
            self.suite.source.name,
            count(self.suite.matching.rows.len(), "row"),
            grouped(*covered as f64),
            count(*feasible, "tuple"),
            self.strength,
            percent(*covered as f64, *feasible as f64),
        )];
        let absent = self.file.model.parameters.iter().zip(&self.suite.matching.columns).filter(|(_, it)| it.is_none());
        let absent = absent.map(|(parameter, _)| parameter.name.clone());
        lines.extend(list("Parameters with no column", absent.clone().count() as u64, absent));
        let unknown = self.unknown().map(|(line, name, cell)| format!("line {line}: {name}={cell}"));
        lines.extend(list("Values that the model doesn't have", self.unknown().count() as u64, unknown));
        let reason =
            |row: &MatchedRow| format!("line {} {}", row.record.line, self.file.objection(&self.validity, &row.values));
        lines.extend(list("Invalid rows, which cover nothing", invalid.len() as u64, self.invalid().map(reason)));
        lines
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let missing = self.measured.missing.iter().map(|missing| {
            self.named(missing).map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(", ")
        });
        let mut lines = [self.summary(), list("Missing", self.missed(), missing)].concat();
        if self.missed() > 0 {
            lines.push("\nTo add the rows that cover them, use --extend in place of --measure.".to_owned());
        }
        lines.iter().flat_map(|line| line.split('\n')).try_for_each(|line| writeln!(out, "{}", printable(line)))
    }

    fn json(&self) -> Value {
        let invalid = self.invalid().enumerate().map(|(index, row)| {
            let lines = (index < MOST_EXPLAINED).then(|| self.file.lines_against(&self.validity, &row.values));
            json!({ "line": row.record.line, "constraint_lines": lines })
        });
        let unknown =
            self.unknown().map(|(line, name, cell)| json!({ "line": line, "parameter": name, "value": cell }));
        json!({
            "version": 1,
            "strength": self.strength,
            "rows": self.suite.matching.rows.len(),
            "feasible": self.measured.feasible,
            "covered": self.measured.covered,
            "share": self.measured.covered as f64 / self.measured.feasible.max(1) as f64,
            "invalid": Value::from_iter(invalid),
            "unknown": Value::from_iter(unknown),
            "missing": Value::from_iter(self.measured.missing.iter().map(|missing| Value::from_iter(self.named(missing)))),
        })
    }

    fn missed(&self) -> u64 {
        self.measured.feasible - self.measured.covered
    }

    fn invalid(&self) -> impl Iterator<Item = &MatchedRow> {
        self.measured.invalid.iter().map(|row| &self.suite.matching.rows[*row])
    }

    /// Each with its line and its parameter's name.
    fn unknown(&self) -> impl Iterator<Item = (usize, &str, &str)> {
        self.suite.matching.rows.iter().flat_map(|row| {
            let name = |parameter: &usize| self.file.model.parameters[*parameter].name.as_str();
            row.unknown.iter().map(move |(parameter, cell)| (row.record.line, name(parameter), cell.as_str()))
        })
    }

    fn named(&self, combination: &Combination) -> impl Iterator<Item = (&str, String)> {
        combination.iter().map(|&(parameter, value)| {
            let parameter = &self.file.model.parameters[parameter];
            (parameter.name.as_str(), parameter.values[usize::from(value)].spelled(0, self.file.syntax.negative_prefix))
        })
    }

    fn cells(&self, combination: &Combination) -> Vec<String> {
        let mut cells = vec![String::new(); self.file.model.parameters.len()];
        combination.iter().zip(self.named(combination)).for_each(|((column, _), (_, value))| cells[*column] = value);
        cells
    }
}

fn list(title: &str, total: u64, items: impl Iterator<Item = String>) -> Vec<String> {
    if total == 0 {
        return Vec::new();
    }
    let more = total.saturating_sub(MOST_FOR_PEOPLE as u64);
    let more = (more > 0).then(|| format!("and {} more: --format json lists more", grouped(more as f64)));
    let items = items.take(MOST_FOR_PEOPLE).chain(more).map(|item| format!("  {item}"));
    [format!("\n{title}: {}", grouped(total as f64))].into_iter().chain(items).collect()
}
