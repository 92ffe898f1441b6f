//! Which documents, and which of their use cases, a model comes from.

use std::path::{Path, PathBuf};
use std::slice;

use deviate_derive::{Source, derive};

use super::place;
use super::worksheet::Worksheet;
use crate::input::decisions::DecisionFile;
use crate::input::documents;
use crate::input::foreign::{folder_of, way_between};
use crate::saving;
use crate::status::Failure;
use crate::workbench::folder::{numbered, with_extension};
use crate::workbench::listing::Kind;
use crate::workbench::{Reply, Visit};

/// How far a document's earlier versions are looked for.
const MOST_VERSIONS: usize = 1000;

/// The form's `saved` are the documents, and its `dropped` the names that they came with. With no `file`, they
/// start a model, unless they are new versions of a reviewed one's.
pub fn add(visit: &Visit) -> Result<Reply, Failure> {
    let (fields, dropped) = (&visit.fields, visit.fields.all("dropped"));
    let saved = fields.all("saved").into_iter().map(|name| visit.folder.file(name, Kind::Document));
    let saved: Vec<String> = saved.collect::<Result<_, _>>()?;
    let first = saved.first().cloned().map_or_else(|| visit.folder.file("", Kind::Document), Ok)?;
    let sources = documents::read(&Vec::from_iter(saved.iter().map(PathBuf::from)))?;
    let is_superseded = |model: &str, old: &str| {
        dropped.iter().zip(&sources).any(|(name, new)| is_earlier_version(visit, model, old, name, new))
    };
    let (model, mut file) = match fields.get("file") {
        Some(model) => (model.to_owned(), Worksheet::open(visit, model)?.file),
        None => {
            let wanted = with_extension(dropped.first().unwrap_or(&first.as_str()), "pict");
            let reviewed = Worksheet::open(visit, &wanted).ok().map(|worksheet| worksheet.file);
            let is_free = |model: &String| saving::is_vacant(model.as_ref()) && !Worksheet::exists(visit, model);
            match reviewed.filter(|file| file.documents.iter().any(|old| is_superseded(&wanted, old))) {
                Some(file) => (wanted, file),
                None => (numbered(&wanted).find(is_free).unwrap_or_default(), DecisionFile::default()),
            }
        }
    };
    let superseded: Vec<String> = file.documents.extract_if(.., |old| is_superseded(&model, old)).collect();
    for document in &saved {
        let name = document.rsplit('/').next().unwrap_or(document);
        let from_model = way_between(folder_of(model.as_ref()), folder_of(Path::new(document))) + name;
        file.documents.extend(Some(from_model).filter(|it| !file.documents.contains(it)));
    }
    let gone: Vec<String> = superseded.into_iter().filter(|old| !file.documents.contains(old)).collect();
    Worksheet::of(visit, &model, file)?.save()?;
    let message = (!gone.is_empty()).then(|| format!("The new version takes the place of {}.", gone.join(" and ")));
    Ok(Reply { message, ..Reply::go(place(&model, "parameters")) })
}

/// An earlier drop may have got a numbered name. Unrelated files have such names too, so the contents must agree.
fn is_earlier_version(visit: &Visit, model: &str, old: &str, dropped_as: &str, new: &Source) -> bool {
    if !numbered(dropped_as).take(MOST_VERSIONS).any(|name| old.rsplit('/').next() == Some(&name)) {
        return false;
    }
    let read = visit.folder.admit(folder_of(model.as_ref()).join(old)).and_then(|old| documents::read(&[old.into()]));
    let Ok(old) = read else { return true };
    let (old, new) = (derive(&old, None), derive(slice::from_ref(new), None));
    let shared = old.parameters.iter().filter(|parameter| new.parameter(&parameter.name).is_some()).count();
    old.use_cases.iter().any(|name| new.use_cases.contains(name)) || 2 * shared > old.parameters.len()
}

pub fn remove(visit: &Visit) -> Result<Reply, Failure> {
    change(visit, |file| file.documents.retain(|document| document != visit.fields.text("document")))
}

pub fn pick_use_case(visit: &Visit) -> Result<Reply, Failure> {
    change(visit, |file| file.use_case = visit.fields.get("use-case").filter(|it| !it.is_empty()).map(str::to_owned))
}

fn change(visit: &Visit, change: impl FnOnce(&mut DecisionFile)) -> Result<Reply, Failure> {
    let Worksheet { model, mut file, .. } = Worksheet::open(visit, visit.fields.text("file"))?;
    change(&mut file);
    Worksheet::of(visit, &model, file)?.save().map(|()| Reply::default())
}
