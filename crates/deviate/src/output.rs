//! Where the result goes: standard output, or a file that is replaced in one step.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};

use deviate_model::Format;

use crate::saving::{self, unwritable};
use crate::status::Failure;

pub struct Output {
    /// If one was asked for, by an option or by the file's name.
    pub format: Option<Format>,
    path: Option<PathBuf>,
}

impl Output {
    pub fn standard(format: Format) -> Self {
        Self { format: Some(format), path: None }
    }

    /// With no name, or `-`, it is standard output. Finds out now, and not after a long search, if it can't be written.
    pub fn to<'a>(named: Option<&Path>, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self, Failure> {
        let named = named.filter(|path| *path != "-");
        named.map_or(Ok(()), |named| saving::check(named, inputs))?;
        Ok(Self { format: named.and_then(format_of), path: named.map(Path::to_owned) })
    }

    pub fn in_format(self, format: Option<Format>) -> Self {
        Self { format: format.or(self.format), ..self }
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
            Some(path) => saving::replace(path, fill),
        };
        // A reader such as `head` has had what it wanted.
        let written = written.or_else(|error| if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) });
        written.map_err(|error| unwritable(self.path.as_deref().unwrap_or(Path::new("standard output")), &error))
    }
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
