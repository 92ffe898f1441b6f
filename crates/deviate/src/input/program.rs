//! The desktop program that `--app` names, and how it is confined.

use std::path::{Path, PathBuf};

use deviate_desktop::{Confinement, Means, available_means};
use deviate_screen::PROGRAM_SCHEME;
use url::Url;

use crate::arguments::{AppOptions, ProgramOptions};
use crate::status::Failure;

#[derive(Clone, Debug)]
pub struct Program {
    pub command: String,
    pub home: Option<PathBuf>,
    pub confinement: Option<Confinement>,
    /// What `--confinement` asks for.
    means: Option<&'static [Means]>,
    writable: Vec<PathBuf>,
    allows_network: bool,
}

impl Program {
    pub const NO_CONFINEMENT: &str = "this system offers neither bubblewrap nor Landlock";

    pub fn read(app: &AppOptions) -> Result<Option<Self>, Failure> {
        let ProgramOptions { command, home, confinement, allow_write, allow_network } = &app.program;
        let Some(command) = command.clone() else { return Ok(None) };
        if !app.urls.is_empty() {
            return Err(Failure::bad_input("--url and --app both say what to test", "give one of them"));
        }
        let mut program = Self {
            command,
            home: home.as_deref().map(|home| folder("--home", home)).transpose()?,
            confinement: None,
            means: *confinement,
            writable: allow_write.iter().map(|path| folder("--allow-write", path)).collect::<Result<_, _>>()?,
            allows_network: *allow_network,
        };
        if confinement.is_some() && !program.confine()? {
            return Err(Failure::could_not_run(
                "the --confinement that was asked for does not work on this system\n\
                help: bubblewrap needs its package and user namespaces, and Landlock needs Linux 5.13",
            ));
        }
        Ok(Some(program))
    }

    /// Returns whether it is now confined as far as the user wants it to be.
    pub fn confine(&mut self) -> Result<bool, Failure> {
        let wanted = self.means.unwrap_or(ProgramOptions::ANY_MEANS);
        if self.confinement.is_none() {
            let means = available_means(wanted).map_err(Failure::could_not_run)?;
            let (writable, allows_network) = (self.writable.clone(), self.allows_network);
            self.confinement = means.map(|means| Confinement { means, writable, allows_network });
        }
        Ok(self.confinement.is_some() || wanted.is_empty())
    }

    /// Whether all that it can change is thrown away after each run.
    pub fn forgets(&self) -> bool {
        self.confinement.as_ref().is_some_and(|it| it.writable.is_empty() && !it.allows_network)
    }

    /// It is named after the command's first word, as in `app://mousepad/`.
    pub fn address(&self) -> Url {
        let first = self.command.split_whitespace().find(|word| !word.contains('=') && *word != "env");
        let name = first.and_then(|word| word.rsplit('/').next()).unwrap_or_default();
        let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"-_.".contains(letter), "");
        let name = if name.is_empty() { "program" } else { &name };
        Url::parse(&format!("{PROGRAM_SCHEME}://{name}/")).expect("such a name is a valid host")
    }
}

fn folder(option: &str, path: &Path) -> Result<PathBuf, Failure> {
    let whole = path.canonicalize().ok().filter(|whole| whole.is_dir());
    whole.ok_or_else(|| Failure::bad_input(format!("{option} {} is no folder", path.display()), "check its path"))
}
