//! The options of `inspect`.

use std::path::PathBuf;

use clap::Args;

use super::{AppOptions, RunnerOptions};

#[derive(Debug, Args)]
pub struct InspectArguments {
    /// A flow to play first
    pub flow: Option<PathBuf>,
    /// List text, and what lies behind a dialog, too
    #[arg(long)]
    pub all: bool,
    /// Save a picture of the screen, as JPEG
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
}
