//! Both recorders without a browser: a scripted page stands in for one.
#![cfg(test)]

mod by_hand;
mod proxy;

use deviate_record::Recording;
use serde_json::{Value, json};

/// The walker's text for a page of these widgets, whose ids count from 1.
fn page(widgets: &[Value]) -> String {
    let number = |(widget, id): (&Value, u32)| {
        let mut widget = widget.clone();
        (widget["id"], widget["parent"]) = (id.into(), (-1).into());
        widget
    };
    let widgets: Vec<Value> = widgets.iter().zip(1..).map(number).collect();
    json!({"widgets": widgets, "url": "http://localhost/", "blank": false, "busy": false, "scrolls": false}).to_string()
}

fn button(name: &str) -> Value {
    json!({"role": "button", "name": name, "interactive": true})
}

fn text(line: &str) -> Value {
    json!({"role": "text", "name": line, "startsLine": true})
}

fn aim(node: u32) -> Value {
    json!({"around": [node], "texts": [node], "selector": ["css", format!("#node-{node}")]})
}

/// What follows the first `open`. It must read back as it was written.
fn steps(recording: &Recording) -> Vec<String> {
    assert_eq!(deviate_flow::Flow::parse(&recording.flow.to_string()).unwrap(), recording.flow);
    recording.flow.lines.iter().skip(2).map(ToString::to_string).collect()
}
