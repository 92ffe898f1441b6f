//! The options of the demo.

use std::time::Duration;

use clap::Args;

use super::{RunnerOptions, values};

#[derive(Debug, Args)]
pub struct DemoArguments {
    /// Keep the app up afterwards, for replays, until Ctrl-C
    #[arg(long)]
    pub serve: bool,
    /// Only serve the app, and leave the last report as it is
    #[arg(long, conflicts_with_all = ["time", "seed"])]
    pub no_explore: bool,
    /// Serve the app without its bugs, so that a replayed finding passes
    #[arg(long)]
    pub fixed: bool,
    /// The port to serve on, or 0 for any [default: 8196, or a free one if that is taken]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub port: Option<u16>,
    /// How long to search. Shrinking takes at most as long again
    #[arg(long, value_parser = values::time, default_value = "20s", allow_negative_numbers = true)]
    pub time: Duration,
    /// The seed of the search [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub runner: RunnerOptions,
}
