//! Which documents, and which of their use cases, a model comes from.

use std::path::Path;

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
/// start a model.
pub fn add(visit: &Visit) -> Result<Reply, Failure> {
    let fields = &visit.fields;
    let first = visit.folder.file(fields.all("saved").first().unwrap_or(&""), Kind::Document)?;
    let (model, mut file) = match fields.get("file") {
        Some(model) => (model.to_owned(), Worksheet::open(visit, model)?.file),
        None => {
            let wanted = with_extension(fields.all("dropped").first().unwrap_or(&first.as_str()), "pict");
            let is_free = |model: &String| saving::is_vacant(model.as_ref()) && !Worksheet::exists(visit, model);
            (numbered(&wanted).find(is_free).unwrap_or_default(), DecisionFile::default())
        }
    };
    let from_model = |document: &str| {
        let name = document.rsplit('/').next().unwrap_or(document);
        way_between(folder_of(model.as_ref()), folder_of(Path::new(document))) + name
    };
    // A document that is dropped again takes the place of its earlier version.
    for dropped in fields.all("dropped") {
        let versions: Vec<String> = numbered(dropped).take(MOST_VERSIONS).collect();
        file.documents.retain(|old| !versions.iter().any(|version| old.rsplit('/').next() == Some(version)));
    }
    for saved in fields.all("saved") {
        let document = visit.folder.file(saved, Kind::Document)?;
        documents::read(&[document.clone().into()])?;
        file.documents.extend(Some(from_model(&document)).filter(|it| !file.documents.contains(it)));
    }
    Worksheet::of(visit, &model, file)?.save()?;
    Ok(Reply::go(place(&model, "parameters")))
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
