//! Training an oracle, seeing its fit, and judging with it.

use std::path::Path;

use askama::Template;
use deviate_model::Table;
use deviate_report::Embedded;

use super::{View, chosen, flows_using};
use crate::commands::oracle::fit;
use crate::input::{oracle as oracle_file, table};
use crate::status::Failure;
use crate::workbench::folder::{self, as_argument, first_vacant, with_extension};
use crate::workbench::jobs::Order;
use crate::workbench::listing::{Kind, stamp};
use crate::workbench::memo::Memo;
use crate::workbench::page::Frame;
use crate::workbench::reports::USUAL_PAGE;
use crate::workbench::{Fields, Reply, Visit};

const RUNS: &str = "oracle-runs";
const CHECKS: &str = "oracle-checks";
const ROWS_SHOWN: usize = 8;

#[derive(Template)]
#[template(path = "oracle.html")]
struct Page {
    frame: Frame,
    oracles: Vec<String>,
    tables: Vec<String>,
    flows: Vec<(String, usize)>,
    file: String,
    subject: Result<Subject, Failure>,
}

enum Subject {
    /// The form for learning from the app, which also stands in while there is nothing else.
    Learning,
    Table {
        table: Table,
        rows: usize,
        oracle: String,
    },
    Oracle {
        fit: String,
        verdicts: Option<String>,
    },
    /// A job is still making the file.
    Pending,
}

pub fn show(visit: &Visit) -> String {
    let (oracles, tables) = (visit.listing.of_kind(Kind::Oracle), visit.listing.of_kind(Kind::Table));
    let file = chosen(visit, &[&oracles[..], &tables].concat()).unwrap_or_default();
    let frame = visit.frame(View::Oracle, View::Oracle.of_file(&file));
    let mut inputs = Vec::new();
    let subject = match Kind::of(&file) {
        _ if file.is_empty() => Ok(Subject::Learning),
        Some(Kind::Table) => table_subject(visit, &file),
        _ if frame.own_job().is_some() && !Path::new(&file).exists() => Ok(Subject::Pending),
        _ => oracle_subject(visit, &file, &mut inputs),
    };
    Page { frame, oracles, tables, flows: flows_using(visit, &inputs), file, subject }.to_string()
}

fn table_subject(visit: &Visit, name: &str) -> Result<Subject, Failure> {
    let file = visit.folder.file(name, Kind::Table)?;
    let mut table = table::load(file.as_ref(), &[])?.table;
    let rows = table.rows.len();
    table.rows.truncate(ROWS_SHOWN);
    Ok(Subject::Table { table, rows, oracle: first_vacant(&with_extension(&file, "oracle")) })
}

fn oracle_subject(visit: &Visit, name: &str, inputs: &mut Vec<String>) -> Result<Subject, Failure> {
    static FIT: Memo<Result<(String, Vec<String>), Failure>> = Memo::new();
    let file = visit.folder.file(name, Kind::Oracle)?;
    let (page, names) = FIT.get(format!("{file} {:?}", stamp(file.as_ref())), || {
        let oracle = oracle_file::read(file.as_ref())?;
        Ok((fit::page(&oracle, file.as_ref()), oracle.inputs().iter().map(|input| input.name.clone()).collect()))
    })?;
    *inputs = names;
    let reports = [RUNS, CHECKS].into_iter().filter_map(|work| visit.report_for(work, &file));
    let latest = reports.filter(|report| !report.is_older_than(&file)).max_by_key(|report| report.written);
    let fit = Embedded::of(&page).map(|page| visit.embed(&page)).unwrap_or_default();
    Ok(Subject::Oracle { fit, verdicts: latest.map(|report| visit.embed(&report.page)) })
}

pub fn act(visit: &Visit) -> Result<Reply, Failure> {
    let (fields, folder) = (&visit.fields, visit.folder);
    let given = |name: &str, kind: Kind| folder.file(fields.text(name), kind).map(|file| as_argument(&file));
    let oracle = match fields.text("do") {
        "open" => return Ok(Reply::go(View::Oracle.of_file(&folder.file(fields.text("saved"), Kind::Table)?))),
        "train" | "learn" => {
            folder.vacant(fields.text("name"), "oracle").and_then(|it| folder::make_room(&it).map(|()| it))?
        }
        _ => folder.file(fields.text("file"), Kind::Oracle)?,
    };
    let each = |name: &'static str| fields.all(name).into_iter().map(move |value| format!("--{name}={value}"));
    let (doing, command, mut words): (_, &[&str], Vec<String>) = match fields.text("do") {
        "train" => {
            let words = [given("table", Kind::Table)?, format!("-o{oracle}")].into_iter().chain(each("output"));
            let others = each("ignore").filter(|word| *word != format!("--ignore={}", fields.text("output")));
            ("Training", &["oracle", "train"], words.chain(others).collect())
        }
        "learn" => {
            let out = format!("--out={}", visit.out_for("oracle-learning", &oracle)?);
            let ranges = fields.text("ranges").lines().map(str::trim).filter(|range| !range.is_empty());
            let words = [given("flow", Kind::Flow)?, format!("-o{oracle}"), out].into_iter();
            ("Learning", &["oracle", "learn"], words.chain(ranges.map(|range| format!("--range={range}"))).collect())
        }
        "check" => {
            let page = folder.admit(format!("{}/{USUAL_PAGE}", visit.out_for(CHECKS, &oracle)?))?;
            folder::make_room(&page)?;
            let words = vec![as_argument(&oracle), given("table", Kind::Table)?, format!("--report={page}")];
            ("Checking", &["oracle", "check"], words)
        }
        "run" => {
            let out = format!("--out={}", visit.out_for(RUNS, &oracle)?);
            ("Judging", &["run"], vec![given("flow", Kind::Flow)?, format!("--oracle={oracle}"), out])
        }
        _ => return Err(Fields::unknown()),
    };
    words.extend(fields.option("samples").into_iter().chain(fields.option("decimal")));
    visit.start(Order { doing, place: View::Oracle.of_file(&oracle), command, words })
}
