//! Drafts a test model from use cases, diagrams and form fields, and keeps the evidence for each part of it.

mod assemble;
mod boundaries;
mod candidate;
mod conditions;
mod constraints;
mod diagrams;
mod draft;
pub mod form;
mod language;
mod merge;
mod naming;
mod outline;
mod pict;
pub mod review;
mod rule;
mod rules;
mod values;

use deviate_document::Document;
pub use draft::{Constraint, Draft, Evidence, Kind, Parameter, Sense, Term, Value};
pub use naming::names_use_case;
pub use rule::Rule;

/// For a message about a file that gave nothing.
pub const LOOKED_FOR: &str = "English steps in which an actor enters or picks something, extensions and \"if\" \
    clauses, limits, lists of alternatives and tables of fields; and in diagrams, several use cases, extensions, \
    generalisations, decisions, and alt or opt fragments";

/// A file that has been read.
pub struct Source {
    pub name: String,
    pub document: Document,
}

/// With a name, only the use cases and diagrams that have it count.
pub fn derive(sources: &[Source], use_case: Option<&str>) -> Draft {
    let outlines: Vec<_> = sources.iter().map(|source| outline::use_cases(&source.document.blocks)).collect();
    let in_prose = outlines.iter().flatten().map(|case| &case.name);
    let names = in_prose.chain(sources.iter().flat_map(|source| diagrams::names(&source.document.diagrams)));
    let names = naming::unique(names.filter(|name| !name.is_empty()).cloned());
    let is_picked = use_case.map(|typed| naming::picker(&names, typed));

    let mut findings = rules::Findings::default();
    for (source, cases) in sources.iter().zip(&outlines) {
        let picked = cases.iter().filter(|case| is_picked.as_ref().is_none_or(|is_picked| is_picked(&case.name)));
        rules::of_file(&source.name, &picked.collect::<Vec<_>>(), &mut findings);
        diagrams::apply(&source.name, &source.document.diagrams, is_picked.as_ref().map(|it| it as _), &mut findings);
    }
    findings.confine_to_use_cases();
    assemble::draft(findings, names)
}
