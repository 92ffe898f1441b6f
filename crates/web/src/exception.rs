//! Turns a stack trace, which both protocols spell alike, into a signal.

use deviate_screen::{Signal, route};
use serde_json::Value;

use crate::browser::text;
use crate::script;

/// A script inside a page moves with the page's content, so only a position in a file says anything.
pub(crate) fn is_script_file(address: &str) -> bool {
    address.split('?').next().is_some_and(|path| path.ends_with("js"))
}

/// `origin` stands in for the top frame of an error that has no stack, such as one of syntax.
pub(crate) fn signal(message: String, trace: &Value, origin: &Value, leaving: bool) -> Signal {
    let frames = trace["callFrames"].as_array().into_iter().flatten();
    let frames: Vec<&Value> = frames.filter(|frame| frame["url"] != script::NAME && frame["url"] != "").collect();
    let place = |frame: &Value| {
        let number = |key: &str| frame[key].as_u64().unwrap_or_default() + 1;
        format!("{}:{}:{}", text(&frame["url"]), number("lineNumber"), number("columnNumber"))
    };
    let top = frames.first().copied().unwrap_or(origin);
    let mut lines: Vec<String> = frames
        .iter()
        .map(|frame| {
            format!(
                "    at {} ({})",
                frame["functionName"].as_str().filter(|name| !name.is_empty()).unwrap_or("<anonymous>"),
                place(frame)
            )
        })
        .collect();
    if lines.is_empty() && top["url"].is_string() {
        lines.push(format!("    at {}", place(top)));
    }

    let mut scripts: Vec<String> = frames.iter().map(|frame| text(&frame["url"])).collect();
    if scripts.is_empty() {
        scripts.extend(top["url"].as_str().map(str::to_owned));
    }
    let script = route(&text(&top["url"]));
    let is_file = is_script_file(&text(&top["url"]));
    let position = if is_file { format!("{}:{}", top["lineNumber"], top["columnNumber"]) } else { String::new() };
    let site = format!("{} {script} {position}", text(&top["functionName"]));
    Signal::Exception { stack: format!("{message}\n{}", lines.join("\n")), message, scripts, site, leaving }
}
