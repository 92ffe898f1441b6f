//! The options of every command that drives an app.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::{VisitorOptions, values};

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "The app")]
pub struct AppOptions {
    /// Where the app is [default: the flow's first `open`, if that is a full address]
    #[arg(long)]
    pub url: Option<String>,
    /// A value for ${NAME} in the flows (repeatable)
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = values::variable)]
    pub variables: Vec<(String, String)>,
    /// A shell command that restores the app's data before each run
    #[arg(long, value_name = "COMMAND", value_parser = values::text)]
    pub reset: Option<String>,
    /// How long a step waits until it can act [default: 5s]
    #[arg(long, value_name = "TIME", value_parser = values::time, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
    /// The most actions a second, of all workers together [default: no limit]
    #[arg(long, value_name = "N", value_parser = values::rate, allow_negative_numbers = true)]
    pub rate: Option<f64>,
    /// A file of options [default: deviate.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub visitor: VisitorOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Running")]
pub struct RunnerOptions {
    /// The folder for reports and findings
    #[arg(long, value_name = "FOLDER", default_value = Self::USUAL_OUT)]
    pub out: PathBuf,
    /// How many browsers work side by side [default: the cores, up to 4; 1 with --reset]
    #[arg(long, value_name = "N", value_parser = values::count(1..=64), allow_negative_numbers = true)]
    pub workers: Option<usize>,
    /// The path or command of Chromium, Chrome or Edge [default: the first one found]
    #[arg(long, value_name = "PROGRAM", env = "DEVIATE_BROWSER")]
    pub browser: Option<String>,
    /// Show the browser's window
    #[arg(long)]
    pub headed: bool,
}

impl RunnerOptions {
    pub const USUAL_OUT: &str = "deviate-out";
}
