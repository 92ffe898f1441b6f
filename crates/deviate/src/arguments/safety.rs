//! The options of every command that does more than a flow says.

use clap::Args;

use super::values;

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Safety")]
pub struct SafetyOptions {
    /// Another origin that the search may visit (repeatable)
    #[arg(long, value_name = "ORIGIN", value_parser = values::origin)]
    pub allow_origin: Vec<String>,
    /// Leave alone controls whose name or address holds this text (repeatable)
    #[arg(long, value_name = "TEXT", value_parser = values::text)]
    pub avoid: Vec<String>,
    /// Let the search use risky controls whose name or address holds this text (repeatable)
    #[arg(long, value_name = "TEXT", value_parser = values::text)]
    pub permit: Vec<String>,
    /// Search without asking, even if the app is not on this machine or the program can't be confined
    #[arg(long)]
    pub yes: bool,
}
