//! The options of learning, transferring and healing.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deviate_meaning::Method;

use super::values::{self, Names};
use super::{AppOptions, RunnerOptions, SafetyOptions};

const METHODS: Names<Method> = &[("combined", Method::Combined), ("paper", Method::Paper)];

#[derive(Debug, Args)]
pub struct TransferArguments {
    /// The flow to carry over. --url or --app is its own app, and --reset restores the target's data
    pub flow: PathBuf,
    /// Where the target app is. Repeat it, or put {worker} in it, to search several copies at once. With --app, it may be a command
    #[arg(long, value_name = "URL")]
    pub to: Vec<String>,
    /// The command that starts the target, if that is a desktop program
    #[arg(long, value_name = "COMMAND", value_parser = values::text)]
    pub to_app: Option<String>,
    /// The new flow. If it holds an unfinished transfer, this one goes on from its steps
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// A value for ${NAME} in the target, where --var's is not right there (repeatable)
    #[arg(long = "to-var", value_name = "NAME=VALUE", value_parser = values::variable)]
    pub target_variables: Vec<(String, String)>,
    /// How long to search. Pruning may take as long again
    #[arg(long, default_value = "120s", value_parser = values::time, allow_negative_numbers = true)]
    pub time: Duration,
    /// The target is a new version of the source, so ids and places count too
    #[arg(long)]
    pub redesign: bool,
    /// Start from the beginning, whatever the new flow's file holds
    #[arg(long)]
    pub afresh: bool,
    /// A shell command that restores the source's data before the flow is played there
    #[arg(long, value_name = "COMMAND", value_parser = values::text)]
    pub source_reset: Option<String>,
    /// Rate widgets by chance and not by their labels, as a control
    #[arg(long, value_name = "SEED", allow_negative_numbers = true)]
    pub unguided: Option<u64>,
    #[command(flatten)]
    pub matching: MatchOptions,
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
    #[command(flatten)]
    pub safety: SafetyOptions,
}

#[derive(Debug, Args)]
pub struct LearnArguments {
    /// The flows to play
    #[arg(value_name = "FLOW", required = true)]
    pub flows: Vec<PathBuf>,
    /// Where to save the learned app
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Healing")]
pub struct HealOptions {
    /// When a step's widget has gone, look for its counterpart, and print the change as a diff
    #[arg(long)]
    pub heal: bool,
    /// Apply the change to the flow's file. Implies --heal
    #[arg(long)]
    pub write: bool,
    /// How long to search, for each flow
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = values::time, allow_negative_numbers = true)]
    pub heal_time: Duration,
    #[command(flatten)]
    pub matching: MatchOptions,
    #[command(flatten)]
    pub safety: SafetyOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Matching")]
pub struct MatchOptions {
    /// A file from `deviate learn`. If it has the flow, the flow's own app need not be running (repeatable)
    #[arg(long, value_name = "FILE")]
    pub learned: Vec<PathBuf>,
    /// `paper` is the word-pair method of Rau and others, as a baseline
    #[arg(long, value_name = "METHOD", default_value = "combined", value_parser = values::one_of(METHODS), ignore_case = true)]
    pub matching: Method,
    /// A folder, OWNER/NAME on Hugging Face, or `none` [default: sentence-transformers/all-MiniLM-L6-v2]
    #[arg(long, value_name = "MODEL", env = "DEVIATE_EMBEDDING_MODEL")]
    pub embedding_model: Option<String>,
}

impl MatchOptions {
    pub fn method_name(&self) -> String {
        values::name_of(METHODS, self.matching).unwrap_or_default()
    }
}
