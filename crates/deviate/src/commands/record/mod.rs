//! `deviate record`: a person's or a Selenium suite's input, as flows.

mod by_hand;
mod disguise;
pub mod drivers;
mod shelf;
mod suite;

use std::collections::BTreeSet;
use std::env;
use std::path::Path;

use deviate_play::Secrets;
use deviate_record::{Recording, Vault};
pub use disguise::stand_in;

use crate::arguments::{self, RecordArguments};
use crate::console;
use crate::status::{Failure, Status};

pub fn record(arguments: &RecordArguments) -> Result<Status, Failure> {
    match (&arguments.url, arguments.webdriver) {
        (Some(url), _) => by_hand::record(url, arguments),
        (None, port) => suite::record(port.unwrap_or_default(), arguments),
    }
}

fn vault(secrets: Secrets) -> Vault {
    let readable =
        env::vars_os().filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    Vault::new(readable, secrets)
}

fn has_steps(recording: &Recording) -> bool {
    recording.flow.steps().next().is_some()
}

fn announce(path: &Path, recording: &Recording) {
    let steps = recording.flow.steps().count();
    console::say(&format!("Wrote {} ({steps} step{})", path.display(), if steps == 1 { "" } else { "s" }));
    for (line, loss) in &recording.losses {
        console::tell(&format!("warning: {}:{line}: not carried over: {loss}", path.display()));
    }
}

fn say_how_to_play(flows: &str, origin: Option<&str>, variables: &BTreeSet<String>) {
    let unset: Vec<&str> = variables.iter().map(String::as_str).filter(|name| env::var_os(name).is_none()).collect();
    let first =
        if unset.is_empty() { String::new() } else { format!("set {} in the environment, and ", unset.join(", ")) };
    let url = origin.map(|origin| format!(" --url {origin}")).unwrap_or_default();
    console::tell(&format!("To replay, {first}run: {} run {flows}{url}", arguments::program()));
}
