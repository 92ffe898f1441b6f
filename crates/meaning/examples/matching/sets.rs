//! What the data sets have in common, and how each is split.

use deviate_meaning::{Features, Relation};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::rc::Rc;

pub type Outcome<Value> = Result<Value, Box<dyn Error>>;

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Part {
    Tuning,
    HeldOut,
    /// It pairs an app of each part, so it counts in the whole only.
    Mixed,
}

pub struct Question {
    pub part: Part,
    pub query: Features,
    /// The known widgets of the query's app or page, which compete for the candidates. The query is among them.
    pub source: Rc<[Features]>,
    pub candidates: Rc<[Features]>,
    /// Empty when there is no counterpart.
    pub correct: Vec<usize>,
}

pub struct Set {
    pub name: String,
    pub relation: Relation,
    pub questions: Vec<Question>,
}

impl Part {
    pub fn by_turns(position: usize) -> Self {
        if position.is_multiple_of(2) { Self::Tuning } else { Self::HeldOut }
    }

    /// The names go to the two parts by turns, in their sorted order.
    pub fn of(name: &str, names: &BTreeSet<&str>) -> Self {
        Self::by_turns(names.iter().take_while(|other| **other != name).count())
    }
}

/// Each app's widgets, once each.
pub fn by_app<'a>(widgets: impl Iterator<Item = (&'a str, Features)>) -> BTreeMap<&'a str, Rc<[Features]>> {
    let mut apps = BTreeMap::<_, Vec<_>>::new();
    for (app, widget) in widgets {
        let known = apps.entry(app).or_default();
        if !known.contains(&widget) {
            known.push(widget);
        }
    }
    apps.into_iter().map(|(app, widgets)| (app, widgets.into())).collect()
}

pub fn lines(file: &Path) -> Outcome<Vec<Value>> {
    let text = fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?)
}

pub fn text<'a>(record: &'a Value, key: &str) -> &'a str {
    record[key].as_str().unwrap_or_default()
}

pub fn texts(record: &Value, keys: &[&str]) -> Vec<String> {
    keys.iter().map(|key| text(record, key).to_owned()).filter(|text| !text.is_empty()).collect()
}

pub fn list<'a>(record: &'a Value, key: &str) -> &'a [Value] {
    record[key].as_array().map_or(&[], Vec::as_slice)
}

pub fn correct(record: &Value) -> Vec<usize> {
    list(record, "correct").iter().filter_map(|index| index.as_u64()?.try_into().ok()).collect()
}
