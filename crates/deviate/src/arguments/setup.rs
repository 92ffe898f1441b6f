//! The options of the commands that get a user started.

use std::path::PathBuf;

use clap::Args;
use clap_complete::Shell;

use super::{AppOptions, RunnerOptions, TypedOptions, values};

#[derive(Debug, Args)]
pub struct InitArguments {
    /// The folder to write in, which is made if it isn't there
    #[arg(default_value = ".")]
    pub folder: PathBuf,
    /// Where the app is [default: http://localhost:8000]
    #[arg(long)]
    pub url: Option<String>,
    /// The shell command that starts a desktop program, in place of --url
    #[arg(long, value_name = "COMMAND", value_parser = values::text, conflicts_with = "url")]
    pub app: Option<String>,
}

#[derive(Debug, Args)]
pub struct DoctorArguments {
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
    #[arg(skip)]
    pub typed: TypedOptions,
}

#[derive(Debug, Args)]
pub struct CompletionsArguments {
    #[arg(ignore_case = true)]
    pub shell: Shell,
}
