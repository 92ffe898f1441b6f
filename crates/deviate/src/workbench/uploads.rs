//! Files that are dropped on the page.

use std::fs;

use super::folder::{self, check_name, numbered};
use super::listing::Kind;
use super::{Reply, Visit};
use crate::input::documents;
use crate::saving;
use crate::status::Failure;

/// Under its own name, or a numbered one if another file has that.
pub fn receive(visit: &Visit, contents: &[u8]) -> Result<Reply, Failure> {
    let name = visit.fields.text("name").rsplit('/').next().unwrap_or_default();
    check_name(name)?;
    let (kind, examples) = match visit.fields.text("kind") {
        "table" => (Kind::Table, ".csv or .tsv"),
        _ => documents::parse(name.to_owned(), contents).map(|_| (Kind::Document, ".md, .txt, .docx or .puml"))?,
    };
    if Kind::of(name) != Some(kind) {
        return Err(Failure::bad_input(format!("{name} is no {}", kind.noun()), format!("save it as {examples}")));
    }
    let holds_it =
        |name: &str| visit.folder.file(name, kind).is_ok_and(|it| fs::read(it).is_ok_and(|it| it == contents));
    let name = numbered(name).find(|name| saving::is_vacant(name.as_ref()) || holds_it(name)).unwrap_or_default();
    if !holds_it(&name) {
        folder::create(&name, contents)?;
    }
    Ok(Reply { saved: Some(name), ..Reply::default() })
}
