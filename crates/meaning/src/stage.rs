//! Whether a control opens a form or sends it. "Add" may do either, so its place has to decide.

use crate::Features;
use crate::phrase::Phrase;
use crate::purpose::Purpose;
use std::sync::Arc;

/// From -1 for an app's first screen to 1 for a form.
fn of_screen(context: &[Arc<Phrase>]) -> f64 {
    let mentions = |names: &[&str]| context.iter().any(|text| names.iter().any(|name| text.mentions(name)));
    if mentions(&["create", "edit"]) {
        1.0
    } else if mentions(&["home", "dashboard"])
        || context.iter().any(|text| text.words.iter().any(|word| word == "main"))
    {
        -1.0
    } else {
        0.0
    }
}

/// From -1 for one that opens a form to 1 for one that sends it.
pub fn of(features: &Features, purpose: &Purpose, context: &[Arc<Phrase>]) -> f64 {
    let is_bare_icon = features.name.is_empty() && !features.icon.is_empty();
    if features.input_type == "submit" {
        purpose.going_ahead()
    } else if purpose.sending() > 0.3 {
        purpose.sending()
    } else if features.link.len() > 1 || is_bare_icon && of_screen(context) <= 0.0 {
        -purpose.creating()
    } else {
        purpose.creating() * of_screen(context)
    }
}
