use std::fmt::Display;

use crate::USUAL_MODEL;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModelError {
    /// Only the user can put this right.
    #[error("{message}")]
    Unusable { message: String, fix: String },
    /// The model is not in the cache and can't be downloaded.
    #[error("{0}")]
    Unavailable(String),
    #[error("the download was interrupted")]
    Interrupted,
}

/// What is wrong with a model's files. The fix depends on where they came from.
#[derive(Debug)]
pub enum Flaw {
    Missing(&'static str),
    OnlyOnnx,
    Corrupt { file: &'static str, reason: String },
    Unsupported(String),
}

impl Flaw {
    pub fn corrupt(file: &'static str, reason: impl Display) -> Self {
        Self::Corrupt { file, reason: reason.to_string() }
    }

    pub fn message(&self, model: &str) -> String {
        match self {
            Self::Missing(file) => format!("the embedding model {model} has no {file}"),
            Self::OnlyOnnx => format!("the embedding model {model} has only ONNX weights"),
            Self::Corrupt { file, reason } => format!("can't read {file} of the embedding model {model}: {reason}"),
            Self::Unsupported(part) => format!("the embedding model {model} uses {part}, which is not supported"),
        }
    }

    pub fn explain(&self, model: &str) -> ModelError {
        let fix = match self {
            Self::Missing(_) => "name a model that has config.json, tokenizer.json and model.safetensors".to_owned(),
            Self::OnlyOnnx => "name the model that it was converted from, which has model.safetensors".to_owned(),
            Self::Corrupt { file, .. } => format!("get a fresh copy of {file}, or name another model"),
            Self::Unsupported(_) => format!("name a BERT model for sentences, such as {USUAL_MODEL}"),
        };
        ModelError::Unusable { message: self.message(model), fix }
    }
}
