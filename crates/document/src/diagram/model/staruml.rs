//! StarUML's JSON.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::drawn::Drawing;
use super::interactions::{guard, message_text, operator, participant};
use super::tree::{Item, Record, Tree, attach};
use crate::diagram::Sketch;
use crate::limits::{MOST_NODES, check_count, too_deep};
use crate::pattern::pattern;
use crate::problem::SAVE_AGAIN;
use crate::source::Source;
use crate::{Problem, Span};

pub fn load(source: &Source) -> Result<Vec<Record>, Problem> {
    let text = source.text();
    check_count("JSON values", text.bytes().filter(|byte| b",[{".contains(byte)).count(), MOST_NODES)?;
    let root: Value = serde_json::from_str(text).map_err(|error| problem(&error, source))?;
    let Some(root) = root.as_object().filter(|root| root.contains_key("_type")) else {
        return Err(Problem::new("this JSON holds no StarUML model", "name the .mdj file that StarUML saved"));
    };
    let mut loader = Loader { spans: spans(source), records: Vec::new() };
    loader.load(root, None, "");
    Ok(loader.records)
}

fn problem(error: &serde_json::Error, source: &Source) -> Problem {
    let place = source.place_in_line(error.line(), error.column().saturating_sub(1));
    let message = error.to_string();
    let cause = message.split(" at line ").next().unwrap_or_default();
    let problem = if cause.contains("recursion") {
        too_deep("JSON values")
    } else if error.is_eof() {
        Problem::new("the JSON is cut short", SAVE_AGAIN)
    } else {
        Problem::new(format!("the JSON is broken: {cause}"), SAVE_AGAIN)
    };
    problem.at(place)
}

/// By id, where an element's words stand, or else its id. The parser keeps no places.
fn spans(source: &Source) -> HashMap<&str, Span> {
    let mut spans = HashMap::new();
    let mut id = "";
    for found in
        pattern!(r#""(?:_id|name|guard|condition)"[ \t\n]*:[ \t\n]*"(?:[^"\\]|\\.)*""#).find_iter(source.text())
    {
        let value = found.as_str().splitn(4, '"').last().and_then(|value| value.strip_suffix('"')).unwrap_or_default();
        if found.as_str().starts_with("\"_id") {
            id = value;
        }
        spans.insert(id, source.span(found.end() - 1 - value.len()..found.end() - 1));
    }
    spans
}

struct Loader<'a> {
    spans: HashMap<&'a str, Span>,
    records: Vec<Record>,
}

impl Loader<'_> {
    fn load(&mut self, object: &Map<String, Value>, parent: Option<usize>, role: &str) {
        let text = |key| object.get(key).and_then(Value::as_str).unwrap_or_default();
        let span = self.spans.get(text("_id")).copied().or(parent.map(|parent| self.records[parent].span));
        let kind = text("_type").trim_start_matches("UML").to_owned();
        let index = attach(
            &mut self.records,
            role,
            Record { kind, parent, fields: Vec::new(), span: span.unwrap_or_default() },
        );
        for (key, value) in object {
            let key = key.trim_start_matches('_');
            for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                match value.get("$ref").unwrap_or(value) {
                    _ if key == "type" && value.is_string() || key == "parent" => {}
                    Value::String(text) => self.records[index].set(key, text),
                    Value::Number(number) => self.records[index].set(key, &number.to_string()),
                    Value::Object(object) => self.load(object, Some(index), key),
                    _ => {}
                }
            }
        }
    }
}

pub fn add_interactions(sketch: &mut Sketch, tree: &Tree) -> Result<(), Problem> {
    let is_view =
        |item: &Item| matches!(item.kind(), "SeqMessageView" | "CombinedFragmentView" | "InteractionOperandView");
    let shown = |view| Some((Item::one(view, &["model"])?.index, view));
    let views: HashMap<_, _> = tree.items().filter(is_view).filter_map(shown).collect();
    let view = |item: Item| views.get(&item.index).copied();
    let top = |item| view(item)?.number("top");
    let mut drawings: HashMap<usize, Drawing> = HashMap::new();
    for item in tree.items().filter(|item| matches!(item.kind(), "Message" | "CombinedFragment")) {
        let Some(interaction) = item.ancestors().find(|owner| owner.kind() == "Interaction") else { continue };
        let drawing = drawings.entry(interaction.index).or_default();
        if item.kind() == "Message" {
            let height = view(item).and_then(|view| view.text("points")?.split([':', ';']).nth(1)?.parse().ok());
            let sender = item.one(&["source"]).map(participant).unwrap_or_default();
            drawing.message(height.unwrap_or(0.0), sender, message_text(item));
        } else if let Some(start) = top(item).or(views.is_empty().then_some(f64::MAX)) {
            // One with no view was deleted from the diagram, and lingers in the model.
            let height = view(item).and_then(|view| view.number("height")).unwrap_or(0.0);
            let operands = item.all("operands").map(|operand| (top(operand).unwrap_or(start), guard(operand)));
            drawing.frame(start, start + height, operator(item), operands.collect());
        }
    }
    for interaction in tree.of_kind("Interaction") {
        let diagram = || interaction.one(&["ownedElements"])?.given_name();
        let name = interaction.given_name().or_else(diagram).unwrap_or_default().text;
        drawings.remove(&interaction.index).unwrap_or_default().finish(name, sketch)?;
    }
    Ok(())
}
