//! `deviate derive`: a model from documents, from the forms that a flow visits, or from both.

mod json;
mod live;
mod new_flow;
pub mod reading;
mod reviewed;
pub mod seal;
mod telling;

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use deviate_derive::Draft;
use deviate_derive::form::Tied;
use deviate_play::Secrets;
use reviewed::Reviewer;

use crate::arguments::DeriveArguments;
use crate::console;
use crate::input::documents;
use crate::output::Output;
use crate::status::{Failure, Status};

/// What the command prints.
#[derive(Default)]
struct Derived {
    draft: Draft,
    /// Only with a flow.
    form: Option<FormPart>,
    secrets: Secrets,
    /// The model's text, where a review has made it.
    reviewed: Option<String>,
}

struct FormPart {
    tied: Tied,
    warnings: Vec<String>,
    /// There is none if no field could be varied.
    new_flow: Option<PathBuf>,
}

pub fn derive(arguments: &DeriveArguments) -> Result<Status, Failure> {
    let mut seen = HashSet::new();
    let files = arguments.files.iter().filter(|path| seen.insert(path.canonicalize().unwrap_or(path.to_path_buf())));
    let (flows, documents): (Vec<PathBuf>, Vec<PathBuf>) = files.cloned().partition(|path| is_flow(path));
    if let [first, second, ..] = &flows[..] {
        let message = format!("{} and {} are both flows", first.display(), second.display());
        return Err(Failure::bad_input(message, "derive a model for one flow at a time"));
    }
    let sources = documents::read(&documents)?;
    let output = Output::to(arguments.output.as_deref(), &arguments.files)?;
    let reviewer = Reviewer::find(arguments)?;
    let use_case = arguments.use_case.as_deref().or(reviewer.as_ref().and_then(Reviewer::use_case));
    let draft = reading::draft(&sources, use_case)?;
    let review = reviewer.as_ref().map(|reviewer| reviewer.review(&draft, !flows.is_empty()));
    let draft = review.as_ref().map_or(draft, |review| review.draft.clone());
    if let Some(flow) = flows.first() {
        return live::derive(arguments, flow, &sources, draft, review.as_ref(), &output);
    }
    let reviewed = review.map(|review| seal::sealed(&review.to_pict()));

    // One from `deviate.toml` is there for other commands.
    if env::args_os().any(|word| word == "--url") {
        console::tell("warning: no file's name ends in .flow, so --url is not used");
    }
    let derived = Derived { draft, reviewed, ..Derived::default() };
    derived.print(arguments, &output)?;
    if derived.draft.kept().next().is_none() {
        let names: Vec<&str> = sources.iter().map(|source| source.name.as_str()).collect();
        let shown = if derived.draft.parameters.is_empty() { "" } else { ", apart from doubtful candidates" };
        return Err(Failure::bad_input(
            format!("nothing to derive from {}{shown}", names.join(", ")),
            reading::looked_for(),
        ));
    }
    reading::warn_of_barren(&sources, &derived.draft, use_case);
    reading::tell_of_use_cases(&derived.draft, use_case);
    Ok(Status::NothingWrong)
}

fn is_flow(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("flow")) && !path.is_dir()
}

impl Derived {
    fn model(&self) -> String {
        if let Some(reviewed) = &self.reviewed {
            return reviewed.clone();
        }
        let rest = self.form.as_ref().map(|form| form.tied.rest.to_comments()).filter(|rest| !rest.is_empty());
        let rest = rest.map(|rest| format!("\n# In the documents, and not on the form.\n{rest}"));
        self.secrets.scrub(&(self.draft.to_pict() + &rest.unwrap_or_default()))
    }

    /// A model with no parameter in it replaces no file.
    fn print(&self, arguments: &DeriveArguments, output: &Output) -> Result<(), Failure> {
        let text = if arguments.json { format!("{:#}\n", json::of(self)) } else { self.model() };
        let standard = Output::to(None, &[])?;
        let output = if arguments.json || self.draft.kept().next().is_some() { output } else { &standard };
        output.write(|out| out.write_all(text.as_bytes()))
    }
}
