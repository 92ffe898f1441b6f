//! A BERT of a few kilobytes, with arbitrary weights.

use std::collections::BTreeMap;

use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::json;

pub type Files = BTreeMap<&'static str, Vec<u8>>;

const WIDTH: usize = 8;
const INNER_WIDTH: usize = 12;
const POSITIONS: usize = 16;
const VOCABULARY: usize = 3;

pub fn files() -> Files {
    let configuration = json!({
        "model_type": "bert", "hidden_size": WIDTH, "intermediate_size": INNER_WIDTH, "num_attention_heads": 2,
        "num_hidden_layers": 1, "vocab_size": VOCABULARY, "max_position_embeddings": POSITIONS, "type_vocab_size": 2,
    });
    let tokenizer = json!({
        "pre_tokenizer": { "type": "Whitespace" },
        "model": { "type": "WordLevel", "unk_token": "[UNK]", "vocab": { "[UNK]": 0, "book": 1, "table": 2 } },
    });
    Files::from([
        ("config.json", configuration.to_string().into()),
        ("tokenizer.json", tokenizer.to_string().into()),
        ("model.safetensors", weights()),
    ])
}

pub fn edited(file: &'static str, old: &str, new: &str) -> Files {
    let text = String::from_utf8(files()[file].clone()).unwrap();
    assert!(text.contains(old), "{text}");
    with(file, text.replace(old, new))
}

pub fn with(file: &'static str, content: impl Into<Vec<u8>>) -> Files {
    let mut files = files();
    files.insert(file, content.into());
    files
}

pub fn only_onnx() -> Files {
    let mut files = with("onnx/model.onnx", "");
    files.remove("model.safetensors");
    files
}

fn weights() -> Vec<u8> {
    let tables = [("word", VOCABULARY), ("position", POSITIONS), ("token_type", 2)];
    let mut shapes: Vec<_> =
        tables.map(|(kind, rows)| (format!("embeddings.{kind}_embeddings.weight"), vec![rows, WIDTH])).into();
    for (part, shape) in [
        ("embeddings.LayerNorm", vec![WIDTH]),
        ("encoder.layer.0.attention.self.query", vec![WIDTH, WIDTH]),
        ("encoder.layer.0.attention.self.key", vec![WIDTH, WIDTH]),
        ("encoder.layer.0.attention.self.value", vec![WIDTH, WIDTH]),
        ("encoder.layer.0.attention.output.dense", vec![WIDTH, WIDTH]),
        ("encoder.layer.0.attention.output.LayerNorm", vec![WIDTH]),
        ("encoder.layer.0.intermediate.dense", vec![INNER_WIDTH, WIDTH]),
        ("encoder.layer.0.output.dense", vec![WIDTH, INNER_WIDTH]),
        ("encoder.layer.0.output.LayerNorm", vec![WIDTH]),
    ] {
        shapes.extend([(format!("{part}.bias"), vec![shape[0]]), (format!("{part}.weight"), shape)]);
    }
    let bytes: Vec<u8> = (0..1000).flat_map(|index| ((index * index) as f32).sin().to_le_bytes()).collect();
    let tensors = shapes.into_iter().enumerate().map(|(index, (name, shape))| {
        let data = &bytes[index * 40..][..shape.iter().product::<usize>() * 4];
        (name, TensorView::new(Dtype::F32, shape, data).unwrap())
    });
    safetensors::serialize(tensors, None).unwrap()
}
