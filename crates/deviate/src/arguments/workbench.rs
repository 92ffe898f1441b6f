//! The options of the workbench, most of which it hands on to the commands that it runs.

use clap::Args;

use super::{AppOptions, RunnerOptions, TypedOptions};

#[derive(Debug, Args)]
pub struct WorkbenchArguments {
    /// The port to listen on, at 127.0.0.1 [default: a free one]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    pub no_open: bool,
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
    #[arg(skip)]
    pub typed: TypedOptions,
}
