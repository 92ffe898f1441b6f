//! Lin, Wang and Chu's text fields of universities' forms.

use crate::sets::{Outcome, Part, Question, Set, by_app, correct, lines, list, text, texts};
use deviate_meaning::{Features, Kind, Relation};
use serde_json::Value;
use std::path::Path;

const APPS: [&str; 2] = ["source_app", "target_app"];

pub fn read(folder: &Path) -> Outcome<Set> {
    let records = lines(&folder.join("cross_app_web_forms.jsonl"))?;
    let sites = records.iter().flat_map(|record| APPS.map(|key| text(record, key))).collect();
    // The queries were chosen by their topics, so a form's other fields are taken from where it is the target.
    let sources = by_app(records.iter().flat_map(|record| {
        let fields = list(record, "candidates").iter().map(|field| (text(record, "target_app"), features(field)));
        fields.chain([(text(record, "source_app"), features(&record["query"]))])
    }));
    let question = |record: &Value| {
        let [source, target] = APPS.map(|key| Part::of(text(record, key), &sites));
        Question {
            part: if source == target { source } else { Part::Mixed },
            query: features(&record["query"]),
            source: sources[text(record, "source_app")].clone(),
            candidates: list(record, "candidates").iter().map(features).collect(),
            correct: correct(record),
        }
    };
    Ok(Set {
        name: "web-forms".into(),
        relation: Relation::OtherApp,
        questions: records.iter().map(question).collect(),
    })
}

fn features(field: &Value) -> Features {
    let (kind, input_type) = match text(field, "type") {
        "password" => (Kind::Password, ""),
        "text" => (Kind::Field, ""),
        other => (Kind::Field, other),
    };
    Features {
        kind,
        input_type: input_type.into(),
        max_length: text(field, "maxlength").parse().ok(),
        name: text(field, "label").into(),
        aliases: texts(field, &["placeholder", "title"]),
        beside: nearby_text(field).into_iter().collect(),
        identifiers: texts(field, &["id", "name"]).join(" "),
        ..Features::default()
    }
}

/// The authors' feature string is the nearby text, and then the attributes' values.
fn nearby_text(field: &Value) -> Option<String> {
    let mut words: Vec<&str> = text(field, "context").split_whitespace().collect();
    let values = texts(field, &["type", "id", "name", "placeholder", "maxlength"]).join(" ").to_lowercase();
    for value in values.split(|letter: char| !letter.is_alphanumeric()) {
        if let Some(position) = words.iter().rposition(|word| *word == value) {
            words.remove(position);
        }
    }
    (!words.is_empty()).then(|| words.join(" "))
}
