//! A document's use cases, whichever template it follows.

mod branches;
mod builder;
mod entry;
mod label;
mod section;
mod tables;

pub use branches::is_closing;
pub use builder::use_cases;
use deviate_document::{Passage, Span};
pub use section::Section;

use crate::language::{Party, Sentence, Word};

/// A document of plain requirements is one of these, with no steps.
#[derive(Debug, Default)]
pub struct UseCase {
    pub name: String,
    /// Where its name stands.
    pub span: Span,
    pub actors: Vec<Step>,
    pub systems: Vec<Step>,
    /// The normal flow and its sub-flows.
    pub steps: Vec<Step>,
    pub branches: Vec<Branch>,
    /// What stands outside the flows.
    pub notes: Vec<(Section, Vec<Step>)>,
    pub fields: Vec<Field>,
}

impl UseCase {
    /// As opposed to a document's introduction, or a chapter of requirements.
    pub fn is_declared(&self) -> bool {
        let has_parts =
            !self.steps.is_empty() || !self.branches.is_empty() || !self.actors.is_empty() && !self.notes.is_empty();
        !self.name.is_empty() && has_parts
    }
}

/// A line of the document.
#[derive(Clone, Debug, Default)]
pub struct Step {
    /// In lower case and without the marks around it: `3a`, `2.1`, `e1`.
    pub number: Option<String>,
    pub text: Passage,
    pub sentences: Vec<Sentence>,
    pub depth: usize,
    pub is_bullet: bool,
    /// Whose column it stands in.
    pub party: Option<Party>,
}

impl Step {
    /// The words of its first sentence.
    pub fn opening(&self) -> &[Word] {
        self.sentences.first().map_or(&[], |sentence| &sentence.words)
    }
}

/// An extension, an alternative flow or an exception.
#[derive(Debug, Default)]
pub struct Branch {
    pub number: Option<String>,
    /// The number of the step at which it leaves the normal flow.
    pub anchor: Option<String>,
    pub is_exception: bool,
    /// The first is its title or its condition.
    pub steps: Vec<Step>,
}

/// A row of a table of data formats.
#[derive(Debug)]
pub struct Field {
    pub name: Step,
    /// Each cell after the header of its column, in lower case.
    pub format: Vec<(String, Step)>,
}
