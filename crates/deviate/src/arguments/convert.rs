//! The options of `convert`.

use std::path::PathBuf;

use clap::Args;
use deviate_convert::export::Format;

use super::values;

#[derive(Debug, Args)]
pub struct ConvertArguments {
    /// A flow, a Playwright trace, a Chrome Recorder or Selenium IDE file, a script of the paper's, or a folder of them
    #[arg(value_name = "IN")]
    pub input: PathBuf,
    /// The file to write, whose name gives its format, or a folder for several
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// What to write into a folder [default: flows]
    #[arg(long, value_parser = values::one_of(Format::NAMES), ignore_case = true)]
    pub format: Option<Format>,
    /// Where an exported test finds the app [default: where the flow was recorded]
    #[arg(long)]
    pub url: Option<String>,
    /// A value for ${NAME} in an exported flow (repeatable)
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = values::variable)]
    pub variables: Vec<(String, String)>,
    /// Give an exported test all the built-in checks. A finding always has the one that it failed
    #[arg(long)]
    pub checks: bool,
    /// Overwrite files even if they have been edited
    #[arg(long)]
    pub force: bool,
    /// A file of options [default: deviate.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}
