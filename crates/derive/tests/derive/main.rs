//! The rules, on documents and diagrams as people write them.

mod cases;
mod evidence;
mod files;
mod review;
mod robustness;
mod wordings;

use deviate_derive::{Draft, Source};

fn source(name: &str, text: &str) -> Source {
    let document = deviate_document::read(name, text.as_bytes()).expect("the file can be read");
    Source { name: name.to_owned(), document }
}

fn draft(name: &str, text: &str) -> Draft {
    deviate_derive::derive(&[source(name, text)], None)
}

/// Without its comments.
fn model(draft: &Draft) -> String {
    let pict = draft.to_pict();
    pict.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect::<Vec<_>>().join("\n")
}

/// The model reads without a warning, and each of its values can be in some row.
fn assert_coverable(draft: &Draft) {
    let pict = draft.to_pict();
    if draft.kept().count() == 0 {
        return assert_eq!(model(draft), "");
    }
    let parsed = deviate_model::parse(&pict, &Default::default()).unwrap_or_else(|it| panic!("{it:?}\n{pict}"));
    assert!(parsed.warnings.is_empty(), "{:?}\n{pict}", parsed.warnings);
    let shape = parsed.model.parameters.iter().map(|it| (it.name.clone(), it.values.len()));
    assert_eq!(
        shape.collect::<Vec<_>>(),
        draft.kept().map(|it| (it.name.clone(), it.values.len())).collect::<Vec<_>>()
    );
    let validity = deviate_cover::Validity::new(&parsed.model).unwrap_or_else(|_| panic!("no row is valid\n{pict}"));
    assert_eq!(validity.impossible_values(), [], "{pict}");
}
