use std::path::Path;
use std::{fmt, fs};

use rayon::prelude::*;

use crate::bert::Bert;
use crate::configuration::Configuration;
use crate::error::Flaw;
use crate::name::Name;
use crate::tokens::Splitter;
use crate::weights::Weights;
use crate::{ModelError, Progress, Request, USUAL_MODEL, cache, listing};

const TEXTS_IN_A_BATCH: usize = 32;

pub struct Model {
    name: String,
    splitter: Splitter,
    bert: Bert,
}

impl Model {
    /// From the folder that is named, else the cache, else the hub. Only a download reports progress.
    pub fn obtain(request: &Request, progress: &dyn Fn(Progress)) -> Result<Self, ModelError> {
        match request.model.as_deref() {
            Some(folder) if Path::new(folder).is_dir() => {
                Self::load(Path::new(folder), folder).map_err(|flaw| flaw.explain(folder))
            }
            name => cache::obtain(Name::parse(name.unwrap_or(USUAL_MODEL))?, request, progress),
        }
    }

    /// A vector of unit length for each text, from its first 64 tokens, or zeros if the model can't read the text.
    /// One call for many texts is several times faster than a call for each.
    pub fn embed(&self, texts: &[&str]) -> Vec<Vec<f32>> {
        let embed_batch = |batch: &[&str]| {
            let tokens: Vec<_> = batch.iter().map(|text| self.splitter.split(text).unwrap_or_default()).collect();
            self.bert.embed(&tokens)
        };
        texts.par_chunks(TEXTS_IN_A_BATCH).flat_map_iter(embed_batch).collect()
    }

    /// The folder or the name, as it was asked for.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn load(folder: &Path, name: &str) -> Result<Self, Flaw> {
        listing::require_files(|file| folder.join(file).is_file(), has_onnx(folder) || has_onnx(&folder.join("onnx")))?;
        let configuration = Configuration::read(folder)?;
        // Reading the tokenizer takes much memory for a moment, so it comes before the weights.
        let splitter = Splitter::read(folder, &configuration)?;
        Ok(Self { name: name.to_owned(), splitter, bert: Bert::read(&Weights::open(folder)?, &configuration)? })
    }
}

fn has_onnx(folder: &Path) -> bool {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.path().extension().is_some_and(|extension| extension == "onnx"))
}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Model").field("name", &self.name).finish_non_exhaustive()
    }
}
