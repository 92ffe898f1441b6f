//! What was written, and what the user has yet to do.

use std::collections::BTreeSet;

use deviate_convert::import::{Passwords, Reliance};
use deviate_flow::SECRET_PREFIX;

use super::Conversion;
use crate::console;
use crate::figures::count;
use crate::input::foreign;

pub fn one(Conversion { from, output, test, export_losses }: &Conversion) {
    let path = output.path.display().to_string();
    foreign::warn(&path, &test.losses);
    foreign::warn(&from.display().to_string(), export_losses);
    let mut figures = vec![count(test.flow.steps().count(), "step")];
    let warnings = test.losses.len() + export_losses.len();
    figures.extend((warnings > 0).then(|| count(warnings, "warning")));
    figures.extend((test.idle_steps > 0).then(|| format!("{} not needed and kept as comments", test.idle_steps)));
    console::say(&format!("Wrote {path}: {}", figures.join(", ")));
}

pub fn all(conversions: &[Conversion], passwords: &Passwords) {
    let list = |heading: String, concerns: &dyn Fn(&Conversion) -> bool| {
        let files = conversions.iter().filter(|it| concerns(it)).map(|it| format!("\n  {}", it.output.path.display()));
        let files: String = files.collect();
        if !files.is_empty() {
            console::say(&format!("\n{heading}{files}"));
        }
    };
    let reliances: BTreeSet<Reliance> = conversions.iter().flat_map(|it| it.test.reliances.iter().copied()).collect();
    for reliance in reliances {
        let (what, advice) = reliance.advice();
        list(format!("These relied on {what} ({advice}):"), &|it| it.test.reliances.contains(&reliance));
    }
    for variable in passwords.values().iter().map(|(variable, _)| variable).collect::<BTreeSet<_>>() {
        let name = variable.strip_prefix(SECRET_PREFIX).unwrap_or(variable);
        let uses = |it: &Conversion| it.test.flow.steps().any(|(_, step)| step.variables().contains(variable));
        list(format!("Set the environment variable {name} to the password in:"), &uses);
    }
}
