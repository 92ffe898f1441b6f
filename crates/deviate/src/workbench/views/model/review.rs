//! The tabs on which parameters and constraints are decided on.

use askama::Template;
use deviate_derive::review::{Change, DerivedConstraint, Review, ReviewedParameter, Subject, Verdict};
use deviate_derive::{Evidence, LOOKED_FOR};

use super::highlights::{self, Highlight, Role, Text};
use super::worksheet::Worksheet;
use crate::status::Failure;
use crate::workbench::fields::address;
use crate::workbench::listing::Kind;
use crate::workbench::page::digest;
use crate::workbench::{Fields, Reply, Visit};

#[derive(Template)]
#[template(path = "model/review.html")]
pub struct ReviewTab<'a> {
    worksheet: &'a Worksheet,
    review: &'a Review,
    file: &'a str,
    shows_constraints: bool,
    /// The parameter whose values and forms are shown.
    open: &'a str,
    texts: Vec<Text<'a>>,
    other_documents: Vec<String>,
}

/// Not its number, or what is typed into one would pass to the next when the document changes.
fn anchor(key: &str) -> String {
    format!("constraint-{}", digest(key))
}

fn opening(file: &str, parameter: &str) -> String {
    address("model", &[("file", file), ("tab", "parameters"), ("open", parameter)])
}

impl<'a> ReviewTab<'a> {
    pub fn of(visit: &'a Visit, worksheet: &'a Worksheet, tab: &str) -> Self {
        let (review, file, open) = (&worksheet.review, worksheet.model.as_str(), visit.fields.text("open"));
        let shows_constraints = tab == "constraints";
        let highlights = if shows_constraints { of_constraints(review) } else { of_parameters(review, file, open) };
        let mut other_documents = visit.listing.of_kind(Kind::Document);
        other_documents.retain(|name| worksheet.sources.iter().all(|source| source.name != *name));
        let texts = worksheet.sources.iter().map(|source| highlights::text(source, &highlights)).collect();
        Self { worksheet, review, file, shows_constraints, open, texts, other_documents }
    }

    /// A verdict doesn't move a parameter, so the list stays still under the pointer.
    fn groups(&self) -> [(&'static str, Vec<&ReviewedParameter>); 2] {
        let (sure, mut doubtful): (Vec<_>, Vec<_>) =
            self.review.parameters.iter().partition(|it| it.parameter.is_kept());
        doubtful.sort_by(|one, other| other.parameter.confidence.total_cmp(&one.parameter.confidence));
        [("Parameters", sure), ("Doubtful candidates", doubtful)]
    }

    /// Opens the parameter, or closes it.
    fn toggle(&self, name: &str) -> String {
        opening(self.file, if name == self.open { "" } else { name })
    }
}

fn of_parameters<'a>(review: &'a Review, file: &str, open: &str) -> Vec<Highlight<'a>> {
    let mut highlights = Vec::new();
    for reviewed in &review.parameters {
        let (name, is_in_model) = (&reviewed.parameter.name, reviewed.is_in_model());
        let of_values = reviewed
            .values
            .iter()
            .map(|it| (Role::Value, format!("{name} = {}", it.marked_name()), &it.value.evidence, !it.is_rejected));
        let whole = (Role::Parameter, name.clone(), &reviewed.parameter.evidence, true);
        for (role, subject, evidence, is_kept) in [whole].into_iter().chain(of_values) {
            highlights.extend(evidence.iter().map(|evidence| Highlight {
                evidence,
                role,
                subject: subject.clone(),
                link: opening(file, name),
                is_in_model: is_in_model && is_kept,
                is_open: name == open,
            }));
        }
    }
    highlights
}

fn of_constraints(review: &Review) -> Vec<Highlight<'_>> {
    let constraints = review.constraints.iter();
    constraints
        .map(|constraint| Highlight {
            evidence: &constraint.evidence,
            role: Role::Constraint,
            subject: constraint.statement.clone(),
            link: format!("#{}", anchor(&constraint.key)),
            is_in_model: constraint.is_in_model,
            is_open: false,
        })
        .collect()
}

/// Each once, in the order in which they are cited.
fn rules(evidence: &[Evidence]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for name in evidence.iter().map(|evidence| evidence.rule.name()) {
        names.extend(Some(name).filter(|name| !names.contains(name)));
    }
    names
}

pub fn decide(visit: &Visit) -> Result<Reply, Failure> {
    let fields = &visit.fields;
    let mut worksheet = Worksheet::open(visit, fields.text("file"))?;
    let subject = Subject { parameter: fields.text("parameter"), value: fields.get("value") };
    let (name, into) = (fields.text("name").trim(), fields.text("into"));
    let (key, statement) = (fields.get("key"), fields.text("statement"));
    let judge = |verdict| match key {
        Some(key) => Change::JudgeConstraint { key, verdict },
        None => Change::Judge(subject, verdict),
    };
    let is_edited = |it: &DerivedConstraint| Some(&*it.key) == key && it.statement != statement.trim();
    let is_edited = !statement.is_empty() && worksheet.review.constraints.iter().any(is_edited);
    // With the parameter to show next, where the one that is open gets another name.
    let (change, next) = match fields.text("do") {
        "accept" if is_edited => (Change::WriteConstraint { old: key, new: statement }, None),
        "accept" => (judge(Some(Verdict::Accepted)), None),
        "reject" => (judge(Some(Verdict::Rejected)), None),
        "undecide" => (judge(None), None),
        "rename" => (Change::Rename(subject, name), subject.value.is_none().then_some(name)),
        "merge" => (Change::Merge(subject, into), subject.value.is_none().then_some(into)),
        "add" => (Change::Add { parameter: subject.parameter, values: fields.text("values") }, None),
        "forget" => (Change::Forget(subject.parameter), None),
        "write-constraint" => (Change::WriteConstraint { old: key, new: statement }, None),
        "remove-constraint" => (Change::WriteConstraint { old: key, new: "" }, None),
        _ => return Err(Fields::unknown()),
    };
    let changed = worksheet.file.decisions.change(&worksheet.review, change);
    changed.map_err(|objection| Failure::bad_input(objection.message, objection.fix))?;
    let go = next.map(|next| opening(&worksheet.model, next));
    worksheet.save().map(|()| Reply { go, ..Reply::default() })
}
