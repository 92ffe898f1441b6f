use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::VisitorOptions;

#[derive(Debug, Args)]
#[command(group = ArgGroup::new("source").required(true))]
pub struct RecordArguments {
    /// Open a browser at this address, and record what you do there
    #[arg(long, group = "source")]
    pub url: Option<String>,
    /// Record a Selenium suite, by standing at this port of localhost as its driver (0 is any free one)
    #[arg(long, value_name = "PORT", group = "source", conflicts_with = "VisitorOptions")]
    pub webdriver: Option<u16>,
    /// The flow to write. With --webdriver, the folder for one flow a session
    #[arg(short, long, value_name = "PATH")]
    pub output: PathBuf,
    /// Replace flows that are there already
    #[arg(long)]
    pub force: bool,
    /// With --webdriver: the address of a running driver or grid, or a driver's program [default: the one on PATH]
    #[arg(long, value_name = "URL or PROGRAM", conflicts_with = "url")]
    pub driver: Option<String>,
    /// With --url: the path or command of Chromium, Chrome or Edge [default: the first one found]
    #[arg(long, value_name = "PROGRAM", env = "DEVIATE_BROWSER")]
    pub browser: Option<String>,
    /// With --webdriver: the suite's command. The drivers that it starts are recorded too
    #[arg(last = true, value_name = "COMMAND", conflicts_with = "url")]
    pub suite: Vec<OsString>,
    #[command(flatten)]
    pub visitor: VisitorOptions,
}
