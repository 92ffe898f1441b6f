//! Model-written widgets of typical web apps, which both the tests and the fit of the weights read.

use deviate_meaning::{Features, Kind};

pub struct Case {
    pub query: Features,
    /// The counterpart is the first, if there is one.
    pub candidates: Vec<Features>,
    pub has_counterpart: bool,
    pub needs_model: bool,
}

pub fn other_app() -> Vec<Case> {
    read(include_str!("other-app.txt"))
}

pub fn redesign() -> Vec<Case> {
    read(include_str!("redesign.txt"))
}

fn read(text: &'static str) -> Vec<Case> {
    let case = |line: &'static str| {
        let (query, candidates) =
            [" = ", " != ", " ~ "].iter().find_map(|sign| line.split_once(sign)).expect("a case has a sign");
        let candidates = candidates.split(" | ").map(widget).collect();
        Case {
            query: widget(query),
            candidates,
            has_counterpart: !line.contains(" != "),
            needs_model: line.contains(" ~ "),
        }
    };
    text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).map(case).collect()
}

/// A kind and a name, and then any features, each after a semicolon: `button Save; type submit`.
pub fn widget(text: &str) -> Features {
    let mut widget = Features::default();
    for feature in text.split("; ") {
        let (key, value) = feature.split_once(' ').unwrap_or((feature, ""));
        let value = value.to_owned();
        match key {
            "type" => widget.input_type = value,
            "alias" => widget.aliases.push(value),
            "beside" => widget.beside.push(value),
            "id" => widget.identifiers = value,
            "icon" => widget.icon = value,
            "to" => widget.link = value,
            "in" => widget.context.push(value),
            "path" => widget.path = value,
            "at" => widget.bounds = serde_json::from_str(&format!("[{value},90,30]")).expect("a place is two numbers"),
            kind => {
                widget.kind = serde_json::from_value::<Kind>(kind.into()).expect("a widget starts with its kind");
                widget.name = value;
            }
        }
    }
    widget
}
