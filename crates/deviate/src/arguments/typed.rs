//! The options that were typed, for a command that hands them on to others.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::status::Failure;

/// Each under its name, and as one word.
#[derive(Clone, Debug, Default)]
pub struct TypedOptions(Vec<(String, OsString)>);

impl TypedOptions {
    pub(super) fn of(command: &Command, matches: &ArgMatches) -> Self {
        let mut options = Vec::new();
        for option in command.get_arguments() {
            let (id, long) = (option.get_id().as_str(), option.get_long().unwrap_or_default());
            if matches.value_source(id) == Some(ValueSource::CommandLine) {
                let word = |value| match option.get_action().takes_values() {
                    true => OsString::from_iter([format!("--{long}=").as_ref(), value]),
                    false => format!("--{long}").into(),
                };
                options.extend(matches.get_raw(id).into_iter().flatten().map(|value| (long.to_owned(), word(value))));
            }
        }
        Self(options)
    }

    /// The options of `explore`, which has all that say what the app is.
    pub fn read_for_explore(&self) -> Result<Box<super::ExploreArguments>, Failure> {
        match self.read(&["explore"], &[])? {
            super::Command::Explore(arguments) => Ok(arguments),
            _ => unreachable!("the first word picks the command"),
        }
    }

    pub fn has(&self, long: &str) -> bool {
        self.0.iter().any(|(name, _)| name == long)
    }

    /// A command such as `["oracle", "learn"]` with its own words, those of these that it takes, and `deviate.toml`'s.
    pub fn read(&self, names: &[&str], own: &[&str]) -> Result<super::Command, Failure> {
        let typed = self.taken_by(names).into_iter().map(|(_, word)| word.clone());
        super::read_own(names.iter().map(OsString::from).chain(typed).chain(own.iter().map(OsString::from)))
    }

    /// Those that the command takes.
    pub fn taken_by(&self, names: &[&str]) -> Vec<&(String, OsString)> {
        let definition = super::definition();
        let command = names.iter().try_fold(&definition, |command, name| command.find_subcommand(name));
        let takes = |long: &str| command.is_some_and(|it| it.get_arguments().any(|it| it.get_long() == Some(long)));
        self.0.iter().filter(|(long, _)| takes(long)).collect()
    }
}
