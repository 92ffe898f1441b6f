//! The options of every command that drives an app.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::{ProgramOptions, VisitorOptions, values};

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "The app")]
pub struct AppOptions {
    /// Where the app is. Repeat it, or put {worker} in it, to give each worker a copy [default: as the flow says]
    #[arg(long = "url", value_name = "URL")]
    pub urls: Vec<String>,
    /// A value for ${NAME} in the flows (repeatable)
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = values::variable)]
    pub variables: Vec<(String, String)>,
    /// A shell command that restores the app's data before each run. With copies, repeat it or put {worker} in it
    #[arg(long = "reset", value_name = "COMMAND", value_parser = values::text)]
    pub resets: Vec<String>,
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
    #[command(flatten)]
    pub program: ProgramOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Running")]
pub struct RunnerOptions {
    /// The folder for reports and findings
    #[arg(long, value_name = "FOLDER", default_value = Self::USUAL_OUT)]
    pub out: PathBuf,
    /// How many browsers or programs work side by side [default: the cores, up to 4; one for each copy with --reset]
    #[arg(long, value_name = "N", value_parser = values::count(1..=Self::MOST_WORKERS), allow_negative_numbers = true)]
    pub workers: Option<usize>,
    /// chromium or firefox, or the path or command of Chromium, Chrome, Edge or Firefox [default: the first one found]
    #[arg(long, value_name = "PROGRAM", env = "DEVIATE_BROWSER")]
    pub browser: Option<String>,
    /// Show the browser's window, or the program's screen
    #[arg(long)]
    pub headed: bool,
    /// The address of a Selenium Grid, whose nodes then run the browsers
    #[arg(long, value_name = "GRID_URL", env = "DEVIATE_REMOTE", hide_env_values = true)]
    pub remote: Option<String>,
    /// How long to wait while the grid has no browser to give [default: 10m]
    #[arg(long, value_name = "TIME", value_parser = values::time, allow_negative_numbers = true)]
    pub remote_wait: Option<Duration>,
}

impl RunnerOptions {
    pub const USUAL_OUT: &str = "deviate-out";
    pub const MOST_WORKERS: usize = 256;

    pub fn browser(&self) -> Option<&str> {
        given(&self.browser)
    }

    pub fn remote(&self) -> Option<&str> {
        given(&self.remote)
    }
}

/// CI systems set a variable to nothing where they mean to leave it out.
fn given(setting: &Option<String>) -> Option<&str> {
    setting.as_deref().filter(|setting| !setting.is_empty())
}
