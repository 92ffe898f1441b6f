//! Where the result goes: standard output, or a file that is replaced in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use deviate_model::Format;
use tempfile::NamedTempFile;

use crate::arguments::CoverArguments;
use crate::status::Failure;

pub struct Output {
    /// If one was asked for, by an option or by the file's name.
    pub format: Option<Format>,
    path: Option<PathBuf>,
}

impl Output {
    /// Finds out now, and not after a long search, whether the file can be written.
    pub fn open(arguments: &CoverArguments) -> Result<Self, Failure> {
        let Some(named) = arguments.output.as_deref().filter(|path| *path != "-") else {
            return Ok(Self { format: arguments.format, path: None });
        };
        // Through a link, the file that it points to is replaced.
        let path = named.canonicalize().unwrap_or_else(|_| named.to_owned());
        let inputs = [Some(&arguments.model), arguments.measure.as_ref()];
        let summarised = arguments.extend.as_ref().filter(|_| arguments.pict.statistics);
        if inputs.into_iter().chain([summarised]).flatten().any(|input| input.canonicalize().is_ok_and(|it| it == path))
        {
            let message = format!("{} is an input, and -o would overwrite it", named.display());
            return Err(Failure::bad_input(message, "name another file"));
        }
        let trial = if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { draft(&path) };
        trial.map_err(|error| unwritable(named, &error))?;
        Ok(Self { format: arguments.format.or_else(|| format_of(named)), path: Some(path) })
    }

    pub fn write_table(&self, header: &[String], rows: impl Iterator<Item = Vec<String>>) -> Result<(), Failure> {
        self.write(|out| self.format.unwrap_or_default().write(header, rows, out))
    }

    pub fn write(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let fill = |target: &mut dyn Write| {
            let mut buffered = BufWriter::new(target);
            contents(&mut buffered).and_then(|()| buffered.flush())
        };
        let written = match &self.path {
            None => fill(&mut io::stdout().lock()),
            Some(path) => draft(path).and_then(|draft| match draft {
                None => fill(&mut File::create(path)?),
                Some(mut draft) => {
                    fill(&mut draft)?;
                    draft.as_file().sync_all()?;
                    draft.persist(path).map(drop).map_err(|failed| failed.error)
                }
            }),
        };
        // A reader such as `head` has had what it wanted.
        let written = written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) });
        written.map_err(|error| unwritable(self.path.as_deref().unwrap_or(Path::new("standard output")), &error))
    }
}

/// A new file beside the path, with the permissions of the one there. `None` for a device or a pipe.
fn draft(path: &Path) -> io::Result<Option<NamedTempFile>> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Ok(None);
    }
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(".deviate").make_in(folder, |path| File::create_new(path))?;
    existing.map_or(Ok(()), |existing| draft.as_file().set_permissions(existing.permissions()))?;
    Ok(Some(draft))
}

fn format_of(path: &Path) -> Option<Format> {
    match path.extension()?.to_str()?.to_lowercase().as_str() {
        "tsv" | "tab" => Some(Format::Tsv),
        "csv" => Some(Format::Csv),
        "json" => Some(Format::Json),
        "md" | "markdown" => Some(Format::Markdown),
        _ => None,
    }
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let fix = "with -o, name a file in a folder that exists and has room";
    Failure::could_not_run(format!("can't write to {}: {error}\nhelp: {fix}", path.display()))
}
