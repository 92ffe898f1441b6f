//! The options of driving a desktop program.

use std::path::PathBuf;

use clap::Args;
use deviate_desktop::Means;

use super::values::{self, Names};

/// Each with the means that it tries, in order.
const CONFINEMENTS: Names<&[Means]> = &[
    ("any", ProgramOptions::ANY_MEANS),
    ("bubblewrap", &[Means::Bubblewrap]),
    ("landlock", &[Means::Landlock]),
    ("none", &[]),
];

#[derive(Clone, Debug, Default, Args)]
#[command(next_help_heading = "A desktop program")]
pub struct ProgramOptions {
    /// The shell command that starts it, in place of --url (Linux only)
    #[arg(long = "app", value_name = "COMMAND", value_parser = values::text)]
    pub command: Option<String>,
    /// A folder whose files are copied into its home before each run [default: an empty home]
    #[arg(long, value_name = "FOLDER")]
    pub home: Option<PathBuf>,
    /// What keeps it from your files and the network [default: any for searches and their findings, else none]
    #[arg(long, value_name = "MEANS", value_parser = values::one_of(CONFINEMENTS), ignore_case = true)]
    pub confinement: Option<&'static [Means]>,
    /// A folder that it may write to while it is confined (repeatable)
    #[arg(long, value_name = "FOLDER")]
    pub allow_write: Vec<PathBuf>,
    /// Let it reach the network while it is confined
    #[arg(long)]
    pub allow_network: bool,
}

impl ProgramOptions {
    /// Bubblewrap comes first: it also stops changes of permissions, and ends whatever the program has started.
    pub const ANY_MEANS: &[Means] = &[Means::Bubblewrap, Means::Landlock];

    /// Each option that was given, under its name. A switch has no value.
    pub fn given(&self) -> Vec<(&'static str, Option<String>)> {
        let text = |path: &PathBuf| Some(path.display().to_string());
        let single = [
            ("app", self.command.clone()),
            ("home", self.home.as_ref().and_then(text)),
            ("confinement", self.confinement.and_then(|means| values::name_of(CONFINEMENTS, means))),
        ];
        let folders = self.allow_write.iter().map(|folder| ("allow-write", text(folder)));
        let switch = self.allow_network.then_some(("allow-network", None));
        single.into_iter().filter(|(_, value)| value.is_some()).chain(folders).chain(switch).collect()
    }
}
