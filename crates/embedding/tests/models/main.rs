#![allow(clippy::unwrap_used)]

mod downloads;
mod folders;
mod hub;
mod tiny;
mod usual;

use deviate_embedding::{Model, ModelError, Request};

fn obtain(request: &Request) -> Result<Model, ModelError> {
    Model::obtain(request, &|_| {})
}

fn cosine(model: &Model, texts: [&str; 2]) -> f32 {
    let vectors = model.embed(&texts);
    vectors[0].iter().zip(&vectors[1]).map(|(first, second)| first * second).sum()
}

/// Gives the fix.
#[track_caller]
fn assert_unusable(request: &Request, expected: &str) -> String {
    match obtain(request) {
        Err(ModelError::Unusable { message, fix }) if message.contains(expected) => fix,
        other => panic!("expected {expected:?}, but got {other:?}"),
    }
}
