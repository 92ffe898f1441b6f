//! Applies the decisions that were made in the workbench.

use std::path::{Path, PathBuf};

use deviate_derive::Draft;
use deviate_derive::review::Review;

use super::seal;
use crate::arguments::DeriveArguments;
use crate::console;
use crate::input::decisions::{self, DecisionFile};
use crate::status::Failure;

pub struct Reviewer {
    path: PathBuf,
    file: DecisionFile,
}

impl Reviewer {
    pub fn find(arguments: &DeriveArguments) -> Result<Option<Self>, Failure> {
        let usual = || arguments.output.as_deref().map(decisions::beside).filter(|path| path.is_file());
        let Some(path) = arguments.decisions.clone().or_else(usual) else { return Ok(None) };
        let is_edited = |model: &&Path| seal::is_broken(model) && !arguments.json && !arguments.form.force;
        if let Some(model) = arguments.output.as_deref().filter(is_edited) {
            let message = format!("{} has lines that are not from {}", model.display(), path.display());
            return Err(Failure::bad_input(message, "name another file with -o, or add --force"));
        }
        Ok(Some(Self { file: decisions::read(&path)?, path }))
    }

    pub fn use_case(&self) -> Option<&str> {
        self.file.use_case.as_deref()
    }

    pub fn review(&self, draft: &Draft, has_flow: bool) -> Review {
        let (review, name) = (Review::of(draft, &self.file.decisions), self.path.display());
        console::tell(&format!("The decisions in {name} are applied."));
        for orphan in &review.orphans {
            console::tell(&format!("warning: {name} has a decision about `{orphan}`, which the documents don't give"));
        }
        for own in &review.own_constraints {
            let reason = own.flaw.as_ref().map(|flaw| flaw.message.as_str());
            if let Some(reason) = reason.or(has_flow.then_some("it is not in the form's terms")) {
                console::tell(&format!("warning: `{}` in {name} is set aside: {reason}", own.statement));
            }
        }
        review
    }
}
