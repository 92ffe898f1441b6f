//! `report.html`, which needs no other file and no network.

mod case;
pub(crate) mod chart;
mod comparison;
mod curve;
mod figures;
pub(crate) mod fit;
mod gallery;
mod map;
mod mark;
mod places;
pub(crate) mod plots;
mod rows;

use askama::Template;

use self::case::Case;
use self::comparison::Comparison;
use self::curve::Curve;
use self::figures::Figure;
use self::gallery::Gallery;
use self::map::Map;
use self::mark::Mark;
use self::places::Table;
use self::plots::Plots;
use self::rows::Sheet;
use crate::Slot;
use crate::findings::Listed;
use crate::record::Record;
use crate::verdict::{Status, Verdict};

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'record> {
    record: &'record Record,
    verdict: &'record Verdict,
    tone: &'static str,
    started: String,
    /// What stopped a search or a transfer, or every flow of a run.
    flows: Vec<Case>,
    comparison: Option<Comparison<'record>>,
    findings: Vec<Case>,
    flaky: Vec<Case>,
    sheets: Vec<Sheet<'record>>,
    plotted: Vec<Plots<'record>>,
    figures: Vec<Figure>,
    curves: Vec<Curve>,
    /// The map, and the table that its places link to.
    places: Option<(Map, Table)>,
    gallery: Gallery<'record>,
}

pub(crate) fn render(record: &Record, verdict: &Verdict) -> askama::Result<String> {
    let mut gallery = Gallery::default();
    let mut played: Vec<_> =
        record.played.iter().filter(|outcome| record.flows_are_results() || outcome.problem.is_some()).collect();
    played.sort_by_key(|outcome| (outcome.problem.is_none(), record.healing(outcome).is_none()));
    let flows = (1..).zip(played).map(|(number, outcome)| Case::of_flow(record, number, outcome, &mut gallery));
    let flows = flows.collect();
    let [findings, flaky] = [record.findings.confirmed(), record.findings.flaky()]
        .map(|findings| findings.iter().map(|listed| Case::of_finding(record, listed, &mut gallery)).collect());
    let comparison =
        record.transfer.as_ref().map(|transfer| Comparison::of(transfer, &record.invocation, &mut gallery));
    let started = humantime::format_rfc3339_seconds(record.started).to_string().replace('T', " ").replace('Z', " UTC");
    let (tone, figures) = (tone(record, verdict), figures::of(record));
    let curves = record.survey.as_ref().map(|survey| curve::of(&survey.curve)).unwrap_or_default();
    let places = places(record);
    let sheets = record.rows.tables.iter().map(|table| Sheet::of(table, &record.findings.all())).collect();
    Page {
        record,
        verdict,
        tone,
        started,
        flows,
        comparison,
        findings,
        flaky,
        sheets,
        plotted: record.judgements.iter().map(Plots::of).collect(),
        figures,
        curves,
        places,
        gallery,
    }
    .render()
}

fn places(record: &Record) -> Option<(Map, Table)> {
    let survey = record.survey.as_ref().filter(|survey| !survey.places.is_empty())?;
    let marks = mark::by_place(&survey.places, &record.findings.all());
    let map = Map::of(survey, &marks);
    let table = Table::of(survey, marks, &map);
    Some((map, table))
}

fn known_slot(listed: &Listed) -> Slot {
    Slot::Known { name: listed.name(), entry: listed.finding.ignored_by.clone().unwrap_or_default() }
}

fn tone(record: &Record, verdict: &Verdict) -> &'static str {
    let is_in_doubt = !verdict.cautions.is_empty()
        || record.healed.iter().any(|healing| !healing.written)
        || !record.findings.flaky().is_empty()
        || (record.is_search() && record.progress.runs == 0);
    match verdict.status {
        Status::Running => "busy",
        Status::Passed if !is_in_doubt => "good",
        Status::Passed | Status::Interrupted => "doubtful",
        Status::Failed | Status::Halted | Status::CouldNotRun => "bad",
    }
}

/// Escaping for HTML leaves control characters and changes of writing direction alone.
mod filters {
    use std::fmt::Display;

    use crate::text::printable_lines;

    #[askama::filter_fn]
    pub fn plain(text: impl Display, _: &dyn askama::Values) -> askama::Result<String> {
        Ok(printable_lines(&text.to_string()))
    }
}
