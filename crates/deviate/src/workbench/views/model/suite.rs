//! The tab on which a model's suite is shown and played.

use std::sync::Arc;
use std::time::{Duration, Instant};

use askama::Template;
use deviate_cover::{Progress, Refusal, Suite, Watcher};
use deviate_model::{Model, Speller, Syntax};
use deviate_report::{Slot, coverage_chart};

use super::matrix::Matrix;
use super::place;
use super::worksheet::Worksheet;
use crate::commands::cover::settings_for_rows;
use crate::console;
use crate::figures::count;
use crate::input::model;
use crate::status::Failure;
use crate::workbench::folder::{as_argument, first_vacant, with_extension};
use crate::workbench::jobs::Order;
use crate::workbench::listing::{Kind, stamp};
use crate::workbench::memo::Memo;
use crate::workbench::page::Frame;
use crate::workbench::views::flows_using;
use crate::workbench::{Reply, Visit};

const WORK: &str = "suites";
const MOST_CELLS_SHOWN: usize = 10_000;
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Template)]
#[template(path = "model/suite.html")]
pub struct SuiteTab {
    file: String,
    generated: Arc<Generated>,
    header: Vec<String>,
    rows: Vec<Vec<String>>,
    curve: String,
    matrix: Matrix,
    flows: Vec<(String, usize)>,
    is_reviewed: bool,
    is_app_remote: bool,
    /// With whether the model has changed since.
    run: Option<(String, bool)>,
}

struct Generated {
    model: Model,
    suite: Suite,
    strength: usize,
    warnings: String,
}

struct Deadline(Instant);

impl Watcher for Deadline {
    fn is_interrupted(&self) -> bool {
        Instant::now() > self.0
    }

    fn progress(&self, _: Progress) {}
}

impl SuiteTab {
    pub fn of(visit: &Visit, frame: &Frame, name: &str) -> Result<Self, Failure> {
        static SUITE: Memo<Result<Arc<Generated>, Failure>> = Memo::new();
        let file = visit.folder.file(name, Kind::Model)?;
        let strength = visit.fields.text("strength").parse().ok().filter(|strength| (1..=6).contains(strength));
        let generated =
            SUITE.get(format!("{file} {strength:?} {:?}", stamp(file.as_ref())), || generate(&file, strength))?;
        let Generated { model, suite, strength, .. } = &*generated;

        let report = visit.report_for(WORK, &file);
        let slots = report.iter().filter(|report| !report.is_older_than(&file)).flat_map(|report| report.page.slots());
        let blamed = slots.filter_map(|slot| match slot {
            Slot::Finding { combination, .. } => Some(combination),
            _ => None,
        });
        let (header, mut speller) = (model.header(), Speller::new(model, Syntax::default().negative_prefix));
        let covered: Vec<u64> = suite.curve.iter().map(|covered| covered.tuples).collect();
        Ok(Self {
            rows: suite.rows.iter().take(MOST_CELLS_SHOWN / header.len()).map(|row| speller.cells(row)).collect(),
            curve: coverage_chart(&format!("The {}s that the first rows cover", noun(*strength)), &covered),
            matrix: Matrix::of(model, &suite.rows, &blamed.collect::<Vec<_>>()),
            flows: flows_using(visit, &header),
            is_reviewed: Worksheet::exists(visit, &file),
            is_app_remote: frame.is_app_remote(),
            run: report.map(|report| (visit.embed(&report.page), report.is_older_than(&file))),
            generated: Arc::clone(&generated),
            header,
            file,
        })
    }

    fn has_fitting_flow(&self) -> bool {
        self.flows.iter().any(|(_, used)| *used > 0)
    }

    fn headline(&self) -> String {
        let Generated { suite, strength, .. } = &*self.generated;
        let tuples = count(suite.curve.last().map_or(0, |covered| covered.tuples), noun(*strength));
        format!("All {tuples} in {}", count(suite.rows.len(), "row"))
    }
}

fn noun(strength: usize) -> &'static str {
    ["value", "pair", "triple"].get(strength.wrapping_sub(1)).unwrap_or(&"tuple")
}

/// The rows that `run --model` plays.
fn generate(path: &str, strength: Option<usize>) -> Result<Arc<Generated>, Failure> {
    let deadline = Deadline(Instant::now() + PATIENCE);
    let (generated, warnings) = console::capture(|| -> Result<_, Failure> {
        let file = model::load(path.as_ref(), &Syntax::default())?;
        let validity = file.validity(&deadline)?;
        file.warn_of_impossible_values(&validity);
        let strength = strength.map(|strength| strength.min(file.model.parameters.len()));
        let settings = settings_for_rows(&file, &validity, strength, None)?;
        let suite = deviate_cover::generate(&file.model, &settings, &deadline).map_err(|refusal| match refusal {
            Refusal::Interrupted => {
                Failure::bad_input("this suite takes too long to make for a page", "make it with `deviate cover`")
            }
            refusal => file.refuse(refusal),
        })?;
        Ok((file.model, suite, settings.strength))
    });
    generated.map(|(model, suite, strength)| Arc::new(Generated { model, suite, strength, warnings }))
}

pub fn run(visit: &Visit) -> Result<Reply, Failure> {
    let fields = &visit.fields;
    let (model, flow) =
        (visit.folder.file(fields.text("file"), Kind::Model)?, visit.folder.file(fields.text("flow"), Kind::Flow)?);
    let mut words =
        vec![as_argument(&flow), format!("--model={model}"), format!("--out={}", visit.out_for(WORK, &model)?)];
    words.extend(fields.option("strength"));
    // The page stays, at its strength.
    visit
        .start(Order { doing: "Playing", place: place(&model, "suite"), command: &["run"], words })
        .map(|_| Reply::default())
}

/// Derives a new model from a flow's forms, tied to the reviewed one if the form names one.
pub fn fit(visit: &Visit) -> Result<Reply, Failure> {
    let flow = visit.folder.file(visit.fields.text("flow"), Kind::Flow)?;
    let is_unreviewed = |model: &String| !Worksheet::exists(visit, model);
    let model = Some(first_vacant(&with_extension(&flow, "pict"))).filter(is_unreviewed);
    let model = model.unwrap_or_else(|| first_vacant(&with_extension(&flow, "form.pict")));
    let new_flow = visit.folder.admit(with_extension(&flow, "derived.flow"))?;
    let mut words = vec![as_argument(&flow), format!("--output={model}"), format!("--new-flow={new_flow}")];
    if let Some(reviewed) = visit.fields.get("file") {
        let worksheet = Worksheet::open(visit, reviewed)?;
        worksheet.problems.first().cloned().map_or(Ok(()), Err)?;
        words.extend(worksheet.sources.iter().map(|source| as_argument(&source.name)));
        words.push(format!("--decisions={}", worksheet.path));
    }
    words.extend(visit.fields.switch("yes"));
    visit.start(Order { doing: "Deriving", place: place(&model, "suite"), command: &["derive"], words })
}
