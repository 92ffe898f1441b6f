//! A model-labelled list of labels, each with a synonym among opposites and look-alikes.

use crate::sets::{Outcome, Part, Question, Set, correct, lines, list, text};
use deviate_meaning::{Features, Relation};
use serde_json::Value;
use std::path::Path;

pub fn read(folder: &Path, language: &str) -> Outcome<Set> {
    let features = |label: &Value| Features { name: text(label, "text").into(), ..Features::default() };
    let question = |(line, record): (usize, &Value)| Question {
        part: Part::by_turns(line),
        query: features(&record["query"]),
        source: [features(&record["query"])].into(),
        candidates: list(record, "candidates").iter().map(features).collect(),
        correct: correct(record),
    };
    let records = lines(&folder.join("web_label_traps.jsonl"))?;
    let questions = records.iter().enumerate().filter(|(_, record)| record["lang"] == language).map(question).collect();
    Ok(Set { name: format!("traps-{language}"), relation: Relation::OtherApp, questions })
}
