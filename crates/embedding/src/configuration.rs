//! What a sentence-transformers folder says about its model.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::Flaw;
use crate::listing::{CONFIGURATION, MODULES, POOLING};

#[derive(Clone, Copy, Default)]
pub enum Pooling {
    #[default]
    Mean,
    FirstToken,
}

#[derive(Deserialize)]
pub struct Configuration {
    #[serde(rename = "hidden_size")]
    pub width: usize,
    #[serde(rename = "intermediate_size")]
    pub inner_width: usize,
    #[serde(rename = "num_attention_heads")]
    pub heads: usize,
    #[serde(rename = "num_hidden_layers")]
    pub layers: usize,
    #[serde(rename = "vocab_size")]
    pub vocabulary: usize,
    #[serde(rename = "max_position_embeddings")]
    pub positions: usize,
    #[serde(rename = "type_vocab_size")]
    pub token_types: usize,
    #[serde(rename = "layer_norm_eps", default = "usual_epsilon")]
    pub epsilon: f32,
    #[serde(skip)]
    pub pooling: Pooling,
}

#[derive(Deserialize)]
struct Module {
    #[serde(rename = "type")]
    class: String,
}

impl Configuration {
    pub fn read(folder: &Path) -> Result<Self, Flaw> {
        let settings: Value = read_json(folder, CONFIGURATION)?.ok_or(Flaw::Missing(CONFIGURATION))?;
        for (key, supported) in
            [("model_type", "bert"), ("hidden_act", "gelu"), ("position_embedding_type", "absolute")]
        {
            if let Some(value) = settings.get(key).filter(|value| *value != supported) {
                return Err(Flaw::Unsupported(format!("the {key} {value}")));
            }
        }
        for module in read_json::<Vec<Module>>(folder, MODULES)?.unwrap_or_default() {
            let class = module.class.rsplit('.').next().unwrap_or_default();
            if !["Transformer", "Pooling", "Normalize"].contains(&class) {
                return Err(Flaw::Unsupported(format!("the module {class:?}")));
            }
        }
        let read = Self::deserialize(settings).map_err(|error| Flaw::corrupt(CONFIGURATION, error))?;
        let sizes = [read.width, read.inner_width, read.heads, read.vocabulary, read.positions, read.token_types];
        if sizes.contains(&0) || !read.width.is_multiple_of(read.heads) {
            return Err(Flaw::corrupt(CONFIGURATION, "its sizes are impossible"));
        }
        Ok(Self { pooling: read_pooling(folder)?, ..read })
    }
}

fn usual_epsilon() -> f32 {
    1e-12
}

fn read_pooling(folder: &Path) -> Result<Pooling, Flaw> {
    let settings: Map<String, Value> = read_json(folder, POOLING)?.unwrap_or_default();
    let switches = settings.iter().filter(|(_, value)| **value == true);
    let switched_on = switches.filter_map(|(key, _)| key.strip_prefix("pooling_mode_"));
    let modes: Vec<&str> = switched_on.chain(settings.get("pooling_mode").and_then(Value::as_str)).collect();
    match modes[..] {
        [] | ["mean" | "mean_tokens" | "mean_sqrt_len_tokens"] => Ok(Pooling::Mean),
        ["cls" | "cls_token"] => Ok(Pooling::FirstToken),
        _ => Err(Flaw::Unsupported(format!("the pooling {:?}", modes.join(" and ")))),
    }
}

fn read_json<T: DeserializeOwned>(folder: &Path, file: &'static str) -> Result<Option<T>, Flaw> {
    match fs::read(folder.join(file)) {
        Ok(bytes) => serde_json::from_slice(&bytes).map(Some).map_err(|error| Flaw::corrupt(file, error)),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Flaw::corrupt(file, error)),
    }
}
