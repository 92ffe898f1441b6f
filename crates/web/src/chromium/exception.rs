//! The DevTools protocol's account of a thrown value.

use deviate_screen::Signal;
use serde_json::Value;

use crate::browser::text;
use crate::exception;

/// A value as the console would show it.
pub(crate) fn describe(object: &Value) -> String {
    let properties = object["preview"]["properties"].as_array().filter(|_| object["subtype"] != "error");
    match (&object["value"], properties) {
        (Value::String(string), _) => string.clone(),
        (_, Some(properties)) => {
            let pairs: Vec<String> =
                properties.iter().map(|pair| format!("{}: {}", text(&pair["name"]), text(&pair["value"]))).collect();
            format!("{{{}}}", pairs.join(", "))
        }
        (Value::Null, None) => {
            object["description"].as_str().or(object["subtype"].as_str()).unwrap_or("undefined").to_owned()
        }
        (value, None) => value.to_string(),
    }
}

pub(crate) fn signal(details: &Value, leaving: bool) -> Signal {
    let description =
        if details["exception"].is_null() { text(&details["text"]) } else { describe(&details["exception"]) };
    let message = description.split("\n    at ").next().unwrap_or_default().trim_start_matches("Uncaught ").to_owned();
    exception::signal(message, &details["stackTrace"], details, leaving)
}
