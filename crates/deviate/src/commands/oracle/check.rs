//! Judges a table of cases.

use std::io;

use deviate_events::{Answer, JudgedCase, Judgement, Ruling};
use deviate_model::Format;
use deviate_number::plain;
use deviate_oracle::Oracle;
use deviate_report::{judgement_tally, plots_page, region_line};
use deviate_sampling::{answer, dimensions, regions_of, remarks};

use crate::arguments::oracle::CheckArguments;
use crate::input::oracle::{self as file, Cases};
use crate::output::Output;
use crate::status::{Failure, Status};
use crate::{console, saving};

const ADDED: [&str; 3] = ["predicted", "tolerance", "verdict"];

pub fn check(arguments: &CheckArguments) -> Result<Status, Failure> {
    if let Some(report) = &arguments.report {
        saving::check_for("--report", report, [&arguments.oracle, &arguments.cases])?;
    }
    let oracle = file::read(&arguments.oracle)?;
    let names: Vec<&str> = oracle.outputs().iter().map(|output| output.name.as_str()).collect();
    let cases = Cases::load(&arguments.cases, oracle.inputs(), &names, arguments.numbers.decimal)?;
    let mut judgement = Judgement {
        source: cases.sheet.source.name.clone(),
        oracle: arguments.oracle.display().to_string(),
        planned: cases.points.len(),
        inputs: dimensions(oracle.inputs()),
        outputs: cases.outputs.iter().map(|answers| names[answers.output].to_owned()).collect(),
        cases: judge(&oracle, &cases),
        regions: Vec::new(),
    };
    judgement.regions = regions_of(&judgement, oracle.inputs());
    print(&cases, &judgement)?;
    for name in names.iter().filter(|name| !judgement.outputs.iter().any(|judged| judged == *name)) {
        console::tell(&format!("warning: {} has no column `{name}`, so that is not judged", judgement.source));
    }
    remarks(&oracle, &judgement).iter().for_each(|remark| console::tell(&format!("note: {remark}")));
    if judgement.cases.iter().all(|case| case.verdict == Ruling::Unknown) {
        console::tell("warning: no case could be judged, so this check shows nothing");
    }
    console::tell(&format!("{}.", judgement_tally(&judgement, "case")));
    judgement.regions.iter().for_each(|region| console::tell(&format!("{}.", region_line(region))));
    if let Some(report) = &arguments.report {
        let saved =
            plots_page(&judgement).map_err(io::Error::other).and_then(|page| saving::replace_text(report, &page));
        saved.map_err(|error| saving::unwritable_for("--report", report, &error))?;
        console::tell(&format!("Report: {}", report.display()));
    }
    let has_failed = judgement.cases.iter().any(|case| case.verdict == Ruling::Fail);
    Ok(if has_failed { Status::AppFailed } else { Status::NothingWrong })
}

fn judge(oracle: &Oracle, cases: &Cases) -> Vec<JudgedCase> {
    let expected: Vec<_> = cases.outputs.iter().map(|answers| oracle.expect(answers.output, &cases.points)).collect();
    let case = |(row, point): (usize, &Vec<f64>)| {
        let answers = cases.outputs.iter().zip(&expected).map(|(answers, expected)| {
            let (text, number) = (cases.sheet.cell(row, answers.column), answers.numbers[row]);
            let is_excused = number.is_none() && (text.is_empty() || oracle.may_be_gap(point));
            answer(text, number, expected[row], if is_excused { Ruling::Unknown } else { Ruling::Fail })
        });
        let answers: Vec<Answer> = answers.collect();
        let verdict = answers.iter().map(|answer| answer.verdict).max().unwrap_or(Ruling::Unknown);
        let line = Some(cases.sheet.table.rows[row].line);
        JudgedCase { line, is_probe: false, inputs: point.clone(), answers, problem: None, verdict }
    };
    cases.points.iter().enumerate().map(case).collect()
}

/// With several outputs, each has columns of its own, and `verdict` is the worst of theirs.
fn print(cases: &Cases, judgement: &Judgement) -> Result<(), Failure> {
    let header = &cases.sheet.table.header;
    let is_read = |column: &usize| cases.inputs.contains(column) || cases.outputs.iter().any(|it| it.column == *column);
    let is_taken = (0..header.len()).filter(is_read).any(|column| ADDED.contains(&header[column].as_str()));
    let has_prefixes = is_taken || judgement.outputs.len() > 1;
    let name = |output: &String, added: &str| if has_prefixes { format!("{output}_{added}") } else { added.to_owned() };
    let mut added: Vec<String> = judgement.outputs.iter().flat_map(|output| ADDED.map(|it| name(output, it))).collect();
    added.extend(has_prefixes.then(|| "verdict".to_owned()));
    // Those of an earlier check make way.
    let kept: Vec<usize> =
        (0..header.len()).filter(|column| is_read(column) || !added.contains(&header[*column])).collect();
    let row = |(row, case): (usize, &JudgedCase)| {
        let number = |number: Option<f64>| number.map(plain).unwrap_or_default();
        let answers = case.answers.iter().flat_map(|it| [number(it.predicted), number(it.tolerance), word(it.verdict)]);
        let cells = kept.iter().map(|column| cases.plain_cell(row, *column));
        cells.chain(answers).chain(has_prefixes.then(|| word(case.verdict))).collect()
    };
    let header: Vec<String> = kept.iter().map(|column| header[*column].clone()).chain(added).collect();
    Output::standard(Format::Csv).write_table(&header, judgement.cases.iter().enumerate().map(row))
}

fn word(ruling: Ruling) -> String {
    match ruling {
        Ruling::Pass => "pass",
        Ruling::Unknown | Ruling::Flaky => "unknown",
        Ruling::Fail => "fail",
    }
    .to_owned()
}
