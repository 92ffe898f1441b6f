//! What holds for any text, and for a model that misbehaves.

use deviate_meaning::{Embed, Features, Kind, Matcher, Method, Relation, concepts, words};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::time::{Duration, Instant};

const RELATIONS: [Relation; 2] = [Relation::OtherApp, Relation::Redesign];

fn text() -> impl Strategy<Value = String> {
    prop_oneof!["\\PC{0,24}", "(save|not|un|cart|Name|first|delete|in|7|n't|[ /#?_é\\[]){0,8}", Just(String::new())]
}

fn widget() -> impl Strategy<Value = Features> {
    let kind = proptest::sample::select(vec![Kind::Link, Kind::Button, Kind::Field, Kind::Tick, Kind::Other]);
    let bounds = proptest::option::of(proptest::array::uniform4(proptest::num::f64::ANY));
    (kind, proptest::array::uniform9(text()), bounds).prop_map(|(kind, texts, bounds)| filled(kind, texts, bounds))
}

fn filled(kind: Kind, texts: [String; 9], bounds: Option<[f64; 4]>) -> Features {
    let [input_type, name, alias, beside, identifiers, icon, link, context, path] = texts;
    let [aliases, beside, context] = [alias, beside, context].map(|text| vec![text]);
    Features {
        kind,
        input_type,
        max_length: None,
        name,
        aliases,
        beside,
        identifiers,
        icon,
        link,
        context,
        path,
        bounds,
    }
}

fn matchers() -> Vec<Matcher> {
    let models: [fn() -> Option<Embed>; 3] = [
        || None,
        || Some(Box::new(|_| Vec::new())),
        || {
            Some(Box::new(|texts| {
                texts.iter().map(|text| vec![1.0 / (text.len() % 3) as f32; text.len() % 4]).collect()
            }))
        },
    ];
    models
        .iter()
        .flat_map(|model| [Method::Combined, Method::Paper].map(|method| Matcher::new(method, model())))
        .collect()
}

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn scores_are_chances_that_depend_on_no_order(query in widget(), one in widget(), other in widget()) {
        for (matcher, relation) in matchers().iter().zip(RELATIONS.iter().flat_map(|relation| [relation; 2]).cycle()) {
            let scores = matcher.score(&query, &[one.clone(), other.clone(), one.clone()], *relation);
            let turned = matcher.score(&query, &[other.clone(), one.clone(), one.clone()], *relation);
            prop_assert!(scores.iter().all(|score| (0.0..=1.0).contains(&score.value)));
            prop_assert_eq!(scores[0], scores[2]);
            prop_assert!((scores[1].value - turned[0].value).abs() < 1e-9);
            prop_assert!(matcher.score(&query, &[], *relation).is_empty());
        }
    }

    #[test]
    fn a_named_control_is_its_own_counterpart(name in "[A-Za-z0-9é保]{1,8}( [a-z]{1,6}){0,2}") {
        let matcher = Matcher::new(Method::Combined, None);
        let button = [Features { kind: Kind::Button, name: name.clone(), ..Features::default() }];
        for score in RELATIONS.map(|relation| matcher.score(&button[0], &button, relation)[0]) {
            prop_assert!(score.value >= matcher.threshold() && !score.is_opposite, "{:?}", score);
        }
        prop_assert_eq!(matcher.likeness(&name, &[&name])[0].value, 1.0);
    }

    #[test]
    fn opposition_is_mutual(one in text(), other in text()) {
        let matcher = Matcher::new(Method::Combined, None);
        let is_opposite = |one: &str, other: &str| matcher.likeness(one, &[other])[0].is_opposite;
        prop_assert_eq!(is_opposite(&one, &other), is_opposite(&other, &one));
    }

    #[test]
    fn words_are_neither_empty_nor_spaced(text in text()) {
        prop_assert!(words(&text).iter().all(|word| !word.is_empty() && !word.contains(' ')));
    }
}

#[test]
fn huge_texts_take_little_time() {
    let started = Instant::now();
    for text in ["a".repeat(1 << 20), "save/the 7 cart/".repeat(1 << 16), "保".repeat(1 << 18)] {
        concepts(&text);
        let widget = [filled(Kind::Field, std::array::from_fn(|_| text.clone()), None)];
        for matcher in matchers() {
            matcher.likeness(&text, &[&text, "save"]);
            matcher.score(&widget[0], &widget, Relation::Redesign);
        }
    }
    assert!(started.elapsed() < Duration::from_secs(30));
}
