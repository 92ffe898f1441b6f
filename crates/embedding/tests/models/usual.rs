//! The real model, which is downloaded into the user's cache if it is not there.

use std::sync::LazyLock;

use deviate_embedding::{Model, Request, USUAL_MODEL};

use crate::{cosine, obtain};

static MODEL: LazyLock<Model> = LazyLock::new(|| obtain(&Request::default()).unwrap());

#[test]
fn cosines_are_those_of_onnx_runtime() {
    let too_long = "a long story about tables ".repeat(300);
    assert_eq!(MODEL.name(), USUAL_MODEL);
    for (texts, expected) in [
        (["Book a table", "Book a table"], 1.0),
        (["Book a table", "Make a reservation"], 0.244_963),
        (["Book a table", "Delete my account"], 0.066_777),
        (["Sign in", "Log in"], 0.867_45),
        (["Crème brûlée", "creme brulee"], 1.0),
        (["Sign in", "Thanks 🎉"], 0.138_925),
        (["Book a table", "预订餐桌"], 0.075_638),
        (["Book a table", ""], 0.049_466),
        (["Book a table", &too_long], 0.590_744),
    ] {
        let found = cosine(&MODEL, texts);
        assert!((found - expected).abs() < 1e-4, "{texts:?} gave {found}");
    }
}

#[test]
fn a_vector_does_not_depend_on_the_other_texts() {
    let texts: Vec<String> = (0..40).map(|number| format!("{number}{}", " guests".repeat(number % 3))).collect();
    let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
    let together = MODEL.embed(&texts);
    assert_eq!(together.len(), texts.len());
    for index in [0, 17, 39] {
        let alone = MODEL.embed(&[texts[index]]).remove(0);
        assert_eq!(alone.len(), 384);
        assert!(alone.iter().zip(&together[index]).all(|(alone, together)| (alone - together).abs() < 1e-5));
    }
    assert!(MODEL.embed(&[]).is_empty());
}
