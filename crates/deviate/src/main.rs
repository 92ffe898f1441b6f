//! The `deviate` command: reads options and files, and hands them to the crates that do the work.

mod arguments;
mod commands;
mod console;
mod demo;
mod figures;
mod input;
mod interrupt;
mod loopback;
mod output;
mod saving;
mod status;
mod supervision;
mod workbench;

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let outcome = commands::stand_in().unwrap_or_else(|| {
        let words = supervision::begin(env::args_os().collect())?;
        commands::perform(&arguments::read(words, |error| error.exit())?)
    });
    let status = outcome.unwrap_or_else(|failure| {
        console::tell(&failure.text);
        failure.status
    });
    status.into()
}
