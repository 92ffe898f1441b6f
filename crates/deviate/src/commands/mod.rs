//! One module for each command, and what they share.

mod browsers;
mod completions;
mod consent;
pub mod convert;
pub mod cover;
mod demo;
pub mod derive;
mod doctor;
mod exec;
mod explore;
mod feeds;
mod healing;
pub mod init;
mod inspect;
mod learn;
mod matcher;
pub mod oracle;
mod programs;
mod record;
mod run;
mod session;
mod transfer;
mod workbench;

pub use record::stand_in;

use crate::arguments::Command;
use crate::status::{Failure, Status};

pub fn perform(command: &Command) -> Result<Status, Failure> {
    match command {
        Command::Demo(arguments) => demo::demo(arguments),
        Command::Init(arguments) => init::init(arguments),
        Command::Workbench(arguments) => workbench::workbench(arguments),
        Command::Run(arguments) => run::run(arguments),
        Command::Explore(arguments) => explore::explore(arguments),
        Command::Inspect(arguments) => inspect::inspect(arguments),
        Command::Record(arguments) => record::record(arguments),
        Command::Transfer(arguments) => transfer::transfer(arguments),
        Command::Learn(arguments) => learn::learn(arguments),
        Command::Derive(arguments) => derive::derive(arguments),
        Command::Cover(arguments) => cover::cover(arguments),
        Command::Convert(arguments) => convert::convert(arguments),
        Command::Oracle(command) => oracle::oracle(command),
        Command::Doctor(arguments) => doctor::doctor(arguments),
        Command::Completions(arguments) => completions::completions(arguments),
    }
}
