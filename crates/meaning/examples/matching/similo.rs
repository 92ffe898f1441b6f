//! Nass, Alégroth, Feldt, Leotta and colleagues' elements of web sites, in an old and a new version.

use crate::sets::{Outcome, Part, Question, Set, correct, lines, list, text, texts};
use deviate_meaning::{Features, Kind, Relation};
use serde_json::Value;
use std::path::Path;
use std::rc::Rc;

const NEIGHBOURS: [&str; 5] =
    ["neighbor_text_left", "neighbor_text_above", "neighbor_text_right", "neighbor_text_below", "neighbor_text"];

pub fn read(folder: &Path) -> Outcome<Set> {
    let records = lines(&folder.join("cross_version_similo.jsonl"))?;
    let sites = records.iter().map(|record| text(record, "site")).collect();
    let mut questions = Vec::new();
    for record in &records {
        let candidates: Rc<[Features]> = list(record, "candidates").iter().map(features).collect();
        let source: Rc<[Features]> = list(record, "queries").iter().map(|query| features(&query["query"])).collect();
        questions.extend(list(record, "queries").iter().map(|query| Question {
            part: Part::of(text(record, "site"), &sites),
            query: features(&query["query"]),
            source: Rc::clone(&source),
            candidates: Rc::clone(&candidates),
            correct: correct(query),
        }));
    }
    Ok(Set { name: "similo".into(), relation: Relation::Redesign, questions })
}

fn features(element: &Value) -> Features {
    // The recording has "0" where an element had no text.
    let real = |keys: &[&str]| texts(element, keys).into_iter().filter(|text| text != "0").collect::<Vec<_>>();
    let bounds = ["x", "y", "width", "height"].iter().map(|key| element[key].as_f64()).collect::<Option<Vec<_>>>();
    let href = text(element, "href");
    let link = href.split_once("//").map_or(href, |(_, rest)| rest.find('/').map_or("/", |start| &rest[start..]));
    Features {
        kind: kind(element),
        input_type: text(element, "type").replace("text", "").replace("button", ""),
        name: real(&["visible_text", "text", "value"]).into_iter().next().unwrap_or_default(),
        aliases: real(&["placeholder", "title"]),
        beside: real(&NEIGHBOURS),
        identifiers: texts(element, &["id", "name", "class"]).join(" "),
        link: link.into(),
        path: text(element, "xpath").into(),
        bounds: bounds.and_then(|bounds| bounds.try_into().ok()),
        ..Features::default()
    }
}

fn kind(element: &Value) -> Kind {
    match (text(element, "tag").to_lowercase().as_str(), text(element, "type")) {
        ("a", _) => Kind::Link,
        ("button", _) | ("input", "submit" | "button") => Kind::Button,
        ("input", "password") => Kind::Password,
        ("input", "checkbox" | "radio") => Kind::Tick,
        ("input", _) => Kind::Field,
        ("textarea", _) => Kind::Paragraphs,
        ("select", _) => Kind::Choice,
        ("h1" | "h2" | "h3" | "h4" | "h5" | "h6", _) => Kind::Heading,
        ("p" | "label", _) => Kind::Text,
        _ => Kind::Other,
    }
}
