//! What `-o` asks for, and the name of each file.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use deviate_convert::export::Format;

use crate::arguments::ConvertArguments;
use crate::input::foreign::folder_of;
use crate::status::Failure;

/// In bytes, well within any file system's limit.
const LONGEST_NAME: usize = 80;

pub struct Names {
    /// `None` for flows.
    pub format: Option<Format>,
    pub folder: PathBuf,
    /// The file that `-o` names. It takes the first test, and any others go beside it.
    file: Option<PathBuf>,
    /// In lower case, as some file systems see them.
    taken: HashSet<String>,
}

impl Names {
    pub fn new(ConvertArguments { input, output, format, .. }: &ConvertArguments) -> Result<Self, Failure> {
        let extension = output.extension().map(|it| it.to_string_lossy().to_lowercase());
        let is_folder = output.is_dir() || output.to_string_lossy().ends_with(std::path::is_separator);
        let by_name = match extension.as_deref().filter(|_| !is_folder) {
            Some("flow") => Some(None),
            Some(extension) => Format::of_extension(extension).map(Some),
            None => None,
        };
        let refuse =
            |message: &str, fix: String| Err(Failure::bad_input(format!("{} {message}", output.display()), fix));
        let (format, file) = match by_name {
            Some(_) if input.is_dir() => {
                return refuse("is one file, and the input is a folder", "with -o, name a folder".into());
            }
            Some(format) => (format, Some(output.clone())),
            None if is_folder || input.is_dir() || extension.is_none() => (*format, None),
            None => {
                return refuse(
                    "doesn't say what to write",
                    format!("with -o, name a file such as x.flow, {}", Format::FILES),
                );
            }
        };
        let folder = if file.is_some() { folder_of(output) } else { output };
        Ok(Self { format, folder: folder.to_owned(), file, taken: HashSet::new() })
    }

    pub fn next(&mut self, from: &Path, title: &str) -> PathBuf {
        let own =
            [slug(title), slug(&stem(from))].into_iter().find(|name| !name.is_empty()).unwrap_or("test".to_owned());
        let wanted = match &self.file {
            Some(file) if self.taken.insert(String::new()) => return file.clone(),
            Some(file) => format!("{}-{own}", stem(file)),
            None => own,
        };
        // A format may shorten a name, so it is the file's own that must differ. One of pytest's can't have a dash.
        let name = self.format.map_or_else(|| format!("{wanted}.flow"), |format| format.file_name(&wanted));
        let (start, extension) = name.split_at(name.rfind(".spec.").or(name.rfind('.')).unwrap_or(name.len()));
        let joint = if self.format == Some(Format::Selenium) { '_' } else { '-' };
        let mut names =
            std::iter::once(name.clone()).chain((2..).map(|number| format!("{start}{joint}{number}{extension}")));
        self.folder.join(names.find(|name| self.taken.insert(name.to_lowercase())).unwrap_or_default())
    }
}

/// Every trace of a suite is called `trace.zip`, in a folder that is named after its test.
pub fn stem(file: &Path) -> String {
    let stem = file.file_stem().unwrap_or_default();
    let name = folder_of(file).file_name().filter(|_| stem == "trace").unwrap_or(stem).to_string_lossy();
    name.trim_end_matches(".spec").to_owned()
}

pub fn slug(title: &str) -> String {
    let words: Vec<&str> =
        title.split(|character: char| !character.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    let slug = words.join("-").to_lowercase();
    slug[..slug.floor_char_boundary(LONGEST_NAME)].trim_end_matches('-').to_owned()
}
