//! The `deviate` command: reads options and files, and hands them to the crates that do the work.

mod arguments;
mod commands;
mod console;
mod demo;
mod figures;
mod input;
mod saving;
mod status;

use std::process::ExitCode;

use arguments::Command;

fn main() -> ExitCode {
    let run = |command| match command {
        Command::Demo(arguments) => commands::demo(&arguments),
        Command::Run(arguments) => commands::run(&arguments),
        Command::Explore(arguments) => commands::explore(&arguments),
        Command::Inspect(arguments) => commands::inspect(&arguments),
        Command::Record(arguments) => commands::record(&arguments),
        Command::Transfer(arguments) => commands::transfer(&arguments),
        Command::Learn(arguments) => commands::learn(&arguments),
        Command::Derive(arguments) => commands::derive(&arguments),
        Command::Cover(arguments) => commands::cover(&arguments),
        Command::Convert(arguments) => commands::convert(&arguments),
        Command::Oracle(command) => commands::oracle(&command),
    };
    let outcome = commands::stand_in().unwrap_or_else(|| arguments::read().and_then(run));
    let status = outcome.unwrap_or_else(|failure| {
        console::tell(&failure.text);
        failure.status
    });
    status.into()
}
