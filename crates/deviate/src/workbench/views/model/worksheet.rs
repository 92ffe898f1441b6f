//! A reviewed model's files: its documents, the decisions, and the model that those give.

use std::fs;
use std::path::Path;

use deviate_derive::review::Review;
use deviate_derive::{Draft, Source};
use deviate_flow::Flow;

use crate::commands::derive::{reading, seal};
use crate::input::decisions::{self, DecisionFile};
use crate::input::documents;
use crate::input::foreign::folder_of;
use crate::saving;
use crate::status::Failure;
use crate::workbench::folder::{self, with_extension};
use crate::workbench::listing::Kind;
use crate::workbench::{Fields, Reply, Visit};

pub struct Worksheet {
    pub model: String,
    pub path: String,
    pub file: DecisionFile,
    /// For each of the file's documents that can be read.
    pub sources: Vec<Source>,
    /// Why the review lacks something. No model is written then, since it would look whole.
    pub problems: Vec<Failure>,
    pub review: Review,
    derived: Draft,
}

/// How the model's file differs from what the documents and the decisions give.
#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Standing {
    Outdated,
    Edited,
}

/// `order.acts` has nothing to do with the review of `order.pict`.
fn is_pict(model: &str) -> bool {
    model.to_lowercase().ends_with(".pict")
}

impl Worksheet {
    pub fn exists(visit: &Visit, model: &str) -> bool {
        is_pict(model) && visit.folder.file(&with_extension(model, decisions::EXTENSION), Kind::Decisions).is_ok()
    }

    pub fn open(visit: &Visit, model: &str) -> Result<Self, Failure> {
        let path = visit.folder.file(&with_extension(model, decisions::EXTENSION), Kind::Decisions)?;
        Self::of(visit, model, decisions::read(path.as_ref())?)
    }

    pub fn of(visit: &Visit, model: &str, file: DecisionFile) -> Result<Self, Failure> {
        let (model, path) =
            (visit.folder.admit(model)?, visit.folder.admit(with_extension(model, decisions::EXTENSION))?);
        if !is_pict(&model) {
            return Err(Fields::unknown());
        }
        let (mut sources, mut problems) = (Vec::new(), Vec::new());
        for document in &file.documents {
            let document = visit.folder.admit(folder_of(path.as_ref()).join(document));
            match document.and_then(|document| documents::read(&[document.into()])) {
                Ok(read) => sources.extend(read),
                Err(failure) => problems.push(failure),
            }
        }
        let derived = reading::draft(&sources, file.use_case.as_deref()).unwrap_or_else(|failure| {
            problems.push(failure);
            deviate_derive::derive(&sources, None)
        });
        Ok(Self { review: Review::of(&derived, &file.decisions), model, path, file, sources, problems, derived })
    }

    fn text(&self) -> String {
        seal::sealed(&self.review.to_pict())
    }

    pub fn standing(&self) -> Option<Standing> {
        let is_current = |old: String| Flow::source_lines(&old).eq(self.text().lines());
        match () {
            () if !self.problems.is_empty() || fs::read_to_string(&self.model).is_ok_and(is_current) => None,
            () if seal::is_broken(self.model.as_ref()) => Some(Standing::Edited),
            () => Some(Standing::Outdated),
        }
    }

    /// Saves the decisions, which may have changed, and the model unless it has been edited.
    pub fn save(mut self) -> Result<(), Failure> {
        self.review = Review::of(&self.derived, &self.file.decisions);
        decisions::write(self.path.as_ref(), &self.file).map_err(|error| folder::unwritable(&self.path, &error))?;
        if self.standing() == Some(Standing::Outdated) { self.write() } else { Ok(()) }
    }

    /// Keeps a copy of a model that has been edited.
    pub fn write_anew(&self) -> Result<Reply, Failure> {
        self.problems.first().cloned().map_or(Ok(()), Err)?;
        let mut message = format!("{} is written.", self.model);
        if self.standing() == Some(Standing::Edited) {
            let copy = fs::read(&self.model).and_then(|old| saving::keep_copy(self.model.as_ref(), &old));
            let copy = copy.map_err(|error| folder::unwritable(&self.model, &error))?;
            message.push_str(&format!(" What it held is now in {}.", copy.display()));
        }
        self.write().map(|()| Reply::message(message))
    }

    fn write(&self) -> Result<(), Failure> {
        saving::replace_text(Path::new(&self.model), &self.text()).map_err(|it| folder::unwritable(&self.model, &it))
    }
}
