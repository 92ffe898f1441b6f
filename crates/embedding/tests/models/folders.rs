use std::fs;

use deviate_embedding::Request;
use tempfile::TempDir;

use crate::tiny::{self, Files, edited, with};
use crate::{assert_unusable, cosine, obtain};

fn offline(model: &str) -> Request {
    Request { model: Some(model.to_owned()), is_offline: true, ..Request::default() }
}

fn stored(files: Files) -> (TempDir, Request) {
    let folder = tempfile::tempdir().unwrap();
    for (file, content) in files {
        let path = folder.path().join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let request = offline(folder.path().to_str().unwrap());
    (folder, request)
}

#[test]
fn a_text_is_cut_to_the_models_positions_and_one_without_tokens_is_zero() {
    let (_folder, request) = stored(tiny::files());
    let model = obtain(&request).unwrap();
    assert_eq!(model.embed(&[&"book ".repeat(5000)]), model.embed(&[&"book ".repeat(16)]));
    assert_eq!(model.embed(&[""]), [[0.0; 8]]);
    assert!((cosine(&model, [&"€".repeat(5000), "unknown"]) - 1.0).abs() < 1e-5);
}

#[test]
fn the_folder_chooses_the_pooling() {
    let embed = |files| {
        let (_folder, request) = stored(files);
        obtain(&request).unwrap().embed(&["book", "book table"])
    };
    let by_mean = embed(tiny::files());
    let by_first_token = embed(with("1_Pooling/config.json", r#"{"pooling_mode_cls_token": true}"#));
    assert_eq!(by_mean[0], by_first_token[0]);
    assert_ne!(by_mean[1], by_first_token[1]);
}

#[test]
fn a_missing_or_corrupt_file_is_named() {
    for (file, content) in tiny::files() {
        for broken in [&content[..0], &content[..content.len() / 2], &content[..content.len() - 1], b"version https:"] {
            let (folder, request) = stored(with(file, broken));
            assert_unusable(&request, &format!("can't read {file}"));
            fs::remove_file(folder.path().join(file)).unwrap();
            assert_unusable(&request, &format!("has no {file}"));
        }
    }
}

#[test]
fn an_odd_model_is_refused() {
    let mut not_finite = tiny::files()["model.safetensors"].clone();
    not_finite.last_chunk_mut::<4>().unwrap().copy_from_slice(&f32::NAN.to_le_bytes());
    for (files, expected) in [
        (tiny::only_onnx(), "only ONNX"),
        (edited("config.json", "bert", "mpnet"), "model_type \"mpnet\""),
        (edited("config.json", r#"heads":2"#, r#"heads":0"#), "impossible"),
        (edited("config.json", r#"heads":2"#, r#"heads":3"#), "impossible"),
        (edited("config.json", r#"layers":1"#, r#"layers":99999999999"#), "has no encoder.layer.1."),
        (edited("config.json", r#"hidden_size":8"#, r#"hidden_size":4"#), "is [3, 8], but config.json needs [3, 4]"),
        (edited("tokenizer.json", r#""table":2"#, r#""table":3"#), "tokens beyond"),
        (edited("tokenizer.json", r#""[UNK]":0"#, r#""other":0"#), "can't read tokenizer.json"),
        (with("model.safetensors", not_finite), "not finite"),
        (with("1_Pooling/config.json", r#"{"pooling_mode_max_tokens": true}"#), "max_tokens"),
        (with("modules.json", r#"[{"type": "sentence_transformers.models.Dense"}]"#), "Dense"),
    ] {
        let (_folder, request) = stored(files);
        assert_unusable(&request, expected);
    }
}

#[test]
fn a_name_cannot_leave_the_cache() {
    for name in ["", "lone", "a/b/c", "../absent", "absent/..", "/absent", "a/", "a/..\\b", "c:/absent", "a/b?c"] {
        assert_unusable(&offline(name), "neither a folder nor a name");
    }
}
