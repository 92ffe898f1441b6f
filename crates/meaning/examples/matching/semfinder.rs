//! Mariani, Mohebbi, Pezzè and Terragni's events of Android apps.

use crate::sets::{Outcome, Part, Question, Set, by_app, correct, lines, list, text, texts};
use deviate_meaning::{Features, Kind, Relation};
use serde_json::Value;
use std::path::Path;

pub fn read(folder: &Path) -> Outcome<Set> {
    let records = lines(&folder.join("cross_app_semfinder.jsonl"))?;
    let categories = records.iter().map(category).collect();
    let sources = by_app(records.iter().map(|record| (text(record, "source_app"), features(&record["query"]))));
    let question = |record: &Value| {
        // As in the published runs, only the candidates of the query's type are ranked.
        let all = list(record, "candidates").iter().enumerate();
        let kept: Vec<_> = all.filter(|(_, candidate)| candidate["type"] == record["query"]["type"]).collect();
        Question {
            part: Part::of(category(record), &categories),
            query: features(&record["query"]),
            source: sources[text(record, "source_app")].clone(),
            candidates: kept.iter().map(|(_, candidate)| features(candidate)).collect(),
            correct: (0..kept.len()).filter(|&index| correct(record).contains(&kept[index].0)).collect(),
        }
    };
    Ok(Set {
        name: "semfinder".into(),
        relation: Relation::OtherApp,
        questions: records.iter().map(question).collect(),
    })
}

/// Apps are paired within a category, which their names begin with: `Note2` or `a21b2`.
fn category(record: &Value) -> &str {
    text(record, "source_app").get(..2).unwrap_or_default()
}

fn features(event: &Value) -> Features {
    let kind = match text(event, "type") {
        "fillable" => Kind::Field,
        "label" => Kind::Text,
        _ if text(event, "class").ends_with("Button") => Kind::Button,
        _ => Kind::Link,
    };
    let mut names = texts(event, &["text", "content_desc", "hint"]).into_iter();
    Features {
        kind,
        name: names.next().unwrap_or_default(),
        aliases: names.collect(),
        beside: texts(event, &["parent_text", "neighbors", "atm_neighbor", "sibling_text"]),
        identifiers: text(event, "id").into(),
        icon: text(event, "file_name").into(),
        context: texts(event, &["activity"]),
        ..Features::default()
    }
}
