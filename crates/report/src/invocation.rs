use std::path::Path;

use serde::Serialize;

use crate::printable;

#[derive(Clone, Copy, Debug, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Run,
    Explore,
    Transfer,
    Learn,
    OracleLearn,
}

impl Command {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Run => "run",
            Self::Explore => "explore",
            Self::Transfer => "transfer",
            Self::Learn => "learn",
            Self::OracleLearn => "oracle learn",
        }
    }
}

/// What the user asked for. It must already be free of secrets.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Invocation {
    /// How the program was called, which is how to call it again: it may not be on PATH.
    pub program: String,
    pub command: Command,
    pub url: String,
    pub flows: Vec<String>,
    /// Whether runs set out to finish a flow. A standalone search has no task, even when it is given flows.
    pub has_task: bool,
    pub seed: Option<u64>,
    pub settings: Vec<(String, String)>,
    /// What follows `deviate run FILE` in the command that replays a flow.
    pub replay_arguments: Vec<String>,
}

impl Invocation {
    pub fn replay_command(&self, flow: &Path) -> String {
        let flow = flow.display().to_string();
        // It would be taken for an option.
        let flow = if flow.starts_with('-') { format!("./{flow}") } else { flow };
        let words = [&self.program, "run", &flow].into_iter().chain(self.replay_arguments.iter().map(String::as_str));
        shell_line(words)
    }
}

/// What to type to give a program these words.
pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    words.into_iter().map(quote).collect::<Vec<_>>().join(" ")
}

fn quote(word: &str) -> String {
    shlex::try_quote(word).map_or_else(|_| quote(&printable(word)), String::from)
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub enum Ending {
    Completed,
    Interrupted,
    /// The reason goes into the report's files. Telling it on the terminal is left to the caller.
    CouldNotRun(String),
}
