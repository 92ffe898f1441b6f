//! Gets the embedding model, or goes on without one and says so.

use std::cell::RefCell;
use std::sync::Arc;

use deviate_embedding::{Model, ModelError, Progress, Request, USUAL_MODEL};
use deviate_meaning::{Embed, Matcher};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::arguments::MatchOptions;
use crate::console;
use crate::interrupt::interrupt;
use crate::status::{Failure, Status};

pub struct Matching {
    pub matcher: Matcher,
    /// For the report's settings.
    pub model: String,
    /// Why there is no model, if one was wanted.
    pub note: Option<String>,
}

impl Matching {
    pub fn load(options: &MatchOptions) -> Result<Self, Failure> {
        let named = options.embedding_model.clone().filter(|name| !name.is_empty());
        if named.as_ref().is_some_and(|name| name.eq_ignore_ascii_case("none")) {
            return Ok(Self::without_model(options, None));
        }
        match obtain(named) {
            Ok(model) => {
                let name = model.name().to_owned();
                let embed: Embed = Box::new(move |texts| model.embed(texts));
                Ok(Self { matcher: Matcher::new(options.matching, Some(embed)), model: name, note: None })
            }
            Err(ModelError::Unavailable(reason)) => Ok(Self::without_model(options, Some(&reason))),
            Err(ModelError::Unusable { message, fix }) => Err(Failure::bad_input(message, fix)),
            Err(error @ ModelError::Interrupted) => {
                Err(Failure { status: Status::Interrupted, text: error.to_string() })
            }
        }
    }

    pub fn without_model(options: &MatchOptions, reason: Option<&str>) -> Self {
        let note = |reason| {
            format!(
                "Matching goes on without embeddings, by words and the lexicon alone: {reason}. \
                --embedding-model takes a folder that holds a model."
            )
        };
        Self { matcher: Matcher::new(options.matching, None), model: "none".to_owned(), note: reason.map(note) }
    }
}

fn obtain(model: Option<String>) -> Result<Model, ModelError> {
    let (interrupt, name) = (interrupt(), model.clone().unwrap_or_else(|| USUAL_MODEL.to_owned()));
    let request = Request { model, is_cancelled: Some(Arc::new(move || interrupt.is_raised())), ..Request::default() };
    let bar = RefCell::new(None);
    let start = || {
        console::tell(&format!("Downloading the embedding model {name}, which is kept for next time..."));
        let style = ProgressStyle::with_template("{msg} {bar:24.cyan/dim} {bytes} of {total_bytes}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("━╸─");
        ProgressBar::new(0).with_style(style).with_finish(ProgressFinish::AndClear)
    };
    Model::obtain(&request, &|Progress { file, done, total }| {
        let mut bar = bar.borrow_mut();
        let bar = bar.get_or_insert_with(start);
        bar.set_message(file.to_owned());
        bar.set_length(total);
        bar.set_position(done);
    })
}
