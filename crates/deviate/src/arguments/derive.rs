//! The options of drafting a model.

use std::path::PathBuf;

use clap::Args;

use super::{AppOptions, RunnerOptions, SafetyOptions, values};

#[derive(Debug, Args)]
pub struct DeriveArguments {
    /// Use cases, requirements and UML diagrams, and at most one .flow whose forms to look at
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    /// Only this use case or diagram [default: all]
    #[arg(long, value_name = "NAME", value_parser = values::text)]
    pub use_case: Option<String>,
    /// Print everything as JSON, with source spans and confidence
    #[arg(long)]
    pub json: bool,
    /// Write the model to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Apply the decisions of a review in the workbench [default: NAME.decisions.json, if that is beside -o NAME.pict]
    #[arg(long, value_name = "FILE")]
    pub decisions: Option<PathBuf>,
    #[command(flatten)]
    pub form: FormOptions,
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
    #[command(flatten)]
    pub safety: SafetyOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "With a flow")]
pub struct FormOptions {
    /// Where to write the flow with variables in it [default: NAME.derived.flow, beside NAME.flow]
    #[arg(long, value_name = "FILE")]
    pub new_flow: Option<PathBuf>,
    /// Overwrite that file, or a reviewed model, even if it has been edited
    #[arg(long)]
    pub force: bool,
    /// The most options to take from one list
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = values::count(2..=200), allow_negative_numbers = true)]
    pub max_options: usize,
    /// For tying documents to fields: a folder, OWNER/NAME on Hugging Face, or `none` [default: sentence-transformers/all-MiniLM-L6-v2]
    #[arg(long, value_name = "MODEL", env = "DEVIATE_EMBEDDING_MODEL")]
    pub embedding_model: Option<String>,
}
