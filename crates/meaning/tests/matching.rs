//! Widgets and sentences, without a model and with the real one.

mod cases;

use cases::widget;
use deviate_embedding::{Model, Request};
use deviate_meaning::{Embed, Features, Matcher, Method, Relation, Score};
use std::sync::{Arc, LazyLock, Mutex};

static MODEL: LazyLock<Model> =
    LazyLock::new(|| Model::obtain(&Request::default(), &|_| {}).expect("the usual model is cached or downloadable"));

fn model() -> Option<Embed> {
    Some(Box::new(|texts| MODEL.embed(texts)))
}

fn both() -> [Matcher; 2] {
    [Matcher::new(Method::Combined, None), Matcher::new(Method::Combined, model())]
}

fn score(matcher: &Matcher, query: &str, candidate: &str, relation: Relation) -> Score {
    matcher.score(&widget(query), &[widget(candidate)], relation)[0]
}

#[test]
fn the_counterpart_comes_first_and_the_threshold_is_seldom_wrong() {
    for matcher in both() {
        for (cases, relation) in [(cases::other_app(), Relation::OtherApp), (cases::redesign(), Relation::Redesign)] {
            let mut misjudged = Vec::new();
            for case in cases.iter().filter(|case| matcher.has_model() || !case.needs_model) {
                let scores = matcher.score(&case.query, &case.candidates, relation);
                let is_first = scores[1..].iter().all(|other| other.value < scores[0].value);
                assert!(is_first || !case.has_counterpart, "{:?}: {scores:?}", case.query);
                if scores.iter().any(|score| score.value >= matcher.threshold()) != case.has_counterpart {
                    misjudged.push(&case.query.name);
                }
            }
            assert!(misjudged.len() <= cases.len() / 20, "{misjudged:?}");
        }
    }
}

#[test]
fn an_opposite_is_refused_even_in_the_same_place() {
    let place = "; id primary; to /item; path main/form/button[1]; at 40,400";
    for matcher in both() {
        for (one, other) in [
            ("Save page", "Delete page"),
            ("Save", "Save draft"),
            ("Save", "Don't save"),
            ("Sign in", "Sign up"),
            ("Lock", "Unlock"),
            ("Share album", "Remove album"),
            ("Billing address", "Delivery address"),
            ("Speichern", "Löschen"),
        ] {
            for relation in [Relation::OtherApp, Relation::Redesign] {
                let score =
                    score(&matcher, &format!("button {one}{place}"), &format!("button {other}{place}"), relation);
                assert!(score.is_opposite && !score.is_worded && score.value < 0.1, "{one}, {other}: {score:?}");
            }
        }
    }
}

#[test]
fn a_candidate_that_another_widget_needs_counts_for_less() {
    let matcher = Matcher::new(Method::Combined, None);
    let [name, title] = ["field Name", "field Title"].map(widget);
    let candidates = ["field Title", "field Subject"].map(widget);
    let alone = matcher.score(&name, &candidates, Relation::OtherApp);
    let among =
        |other: &Features| matcher.score_together(&[name.clone(), other.clone()], &candidates, Relation::OtherApp);
    let contested = among(&title);
    assert!(contested[0][0].value < alone[0].value && contested[0][1].value > contested[0][0].value, "{contested:?}");
    assert!(contested[1][0].value > 0.9, "{contested:?}");
    assert!((among(&name)[0][0].value - alone[0].value).abs() < 1e-9);
}

#[test]
fn twin_fields_are_told_apart_by_number_and_length() {
    let matcher = Matcher::new(Method::Combined, None);
    let phone = |id: &str, max_length| Features { max_length, ..widget(&format!("field Phone; id {id}")) };
    for (query, candidates) in [
        (phone("tel", None), [phone("phone1", None), phone("phone2", None)]),
        (phone("tel", Some(20)), [phone("phone", Some(16)), phone("phone", Some(3))]),
    ] {
        let scores = matcher.score(&query, &candidates, Relation::OtherApp);
        assert!(scores[0].value > scores[1].value, "{scores:?}");
    }
}

#[test]
fn a_match_by_the_model_alone_says_so() {
    let matcher = Matcher::new(Method::Combined, model());
    let by_model = score(&matcher, "link Sofas", "link Couches", Relation::OtherApp);
    assert!(by_model.value > matcher.threshold() && !by_model.is_worded, "{by_model:?}");
    assert!(score(&matcher, "link Basket", "link Cart", Relation::OtherApp).is_worded);
}

fn misjudged_sentences(pairs: &[(&str, &str)], is_right: impl Fn(Score) -> bool) {
    let mut wrong = Vec::new();
    for matcher in both() {
        let scored = pairs.iter().map(|(text, other)| (text, other, matcher.likeness(text, &[other])[0]));
        wrong.extend(scored.filter(|(_, _, score)| !is_right(*score)).map(|found| format!("{found:?}")));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn rewordings_are_alike() {
    let pairs = [
        ("Your order has been placed", "Your order is complete"),
        ("Your order has been placed", "Thank you for your order!"),
        ("Order confirmed", "Order confirmation"),
        ("Basket", "Your Cart"),
        ("Changes saved", "Your changes were saved successfully."),
        ("Issue created", "The ticket has been submitted"),
        ("Message sent", "Thanks, we have received your message"),
        ("Added to basket", "The product was added to your shopping cart"),
        ("1 item left", "One item remaining"),
        ("Item deleted", "Entry successfully removed"),
        ("Payment failed", "Your payment could not be processed"),
        ("Wrong password", "The password is incorrect"),
        ("Your cart is empty", "There are no items in your basket"),
        ("No results", "Nothing found"),
        ("Page saved", "Seite gespeichert"),
        ("Logged in as ada", "Signed in as Ada"),
        ("=", "="),
    ];
    misjudged_sentences(&pairs, |score| score.value >= 0.5 && score.is_worded && !score.is_opposite);
}

#[test]
fn negation_and_failure_are_opposites() {
    let pairs = [
        ("Your order has been placed", "Your order could not be placed"),
        ("Your order has been placed", "Your order hasn't been placed"),
        ("Your order has been placed", "Order cancelled"),
        ("Your order has been placed", "Your order is pending"),
        ("Your order has been placed", "Your cart is empty"),
        ("Basket", "Your cart is empty"),
        ("Saved", "Unsaved changes"),
        ("Saved", "Not saved"),
        ("Saved without errors", "Saved with errors"),
        ("Item added successfully", "Item removed successfully"),
        ("Signed in", "Signed out"),
        ("Bestellung abgeschlossen", "Bestellung nicht abgeschlossen"),
    ];
    misjudged_sentences(&pairs, |score| score.is_opposite && score.value < 0.1);
}

#[test]
fn what_only_looks_alike_is_not() {
    let pairs = [
        ("1 item left", "2 items left"),
        ("1 item left", "Items left"),
        ("Page 1 of 2", "Page 2 of 1"),
        ("Total: 12.50", "Total: 12.90"),
        ("Your order has been placed", "Place order"),
        ("Your order has been placed", "Your order"),
        ("Your order has been placed", "Your order will be placed when you pay"),
        ("Your order has been placed", "Complete your order"),
        ("Booking confirmed", "Confirm your booking"),
        ("Booking confirmed", "Please complete the booking"),
        ("Page saved", "Save page"),
        ("Comment saved", "Settings saved"),
        ("Blue teapot", "Red teapot"),
        ("Basket", "Wish list"),
        ("Saved", ""),
    ];
    misjudged_sentences(&pairs, |score| score.value < 0.5);
}

#[test]
fn the_paper_matches_lemmas_one_to_one() {
    let matcher = Matcher::new(Method::Paper, None);
    let scores = matcher.likeness("Add the items", &["item add", "add comment", "adding", "help", ""]);
    assert_eq!(scores.iter().map(|score| score.value).collect::<Vec<_>>(), [1.0, 0.5, 0.5, 0.0, 0.0]);
    assert_eq!(matcher.threshold(), 0.15);
}

#[test]
fn the_paper_takes_the_best_assignment_and_not_the_greedy_one() {
    let angle = |word: &str| match word {
        "ant" => 0.0_f32,
        "bee" => 0.7,
        "cat" => 0.3,
        _ => -0.5,
    };
    let embed: Embed =
        Box::new(move |texts| texts.iter().map(|text| vec![angle(text).cos(), angle(text).sin()]).collect());
    let value = Matcher::new(Method::Paper, Some(embed)).likeness("ant bee", &["cat dog"])[0].value;
    assert!((value - (0.5_f64.cos() + 0.4_f64.cos()) / 2.0).abs() < 1e-4, "{value}");
}

#[test]
fn the_paper_finds_synonyms_with_the_real_model() {
    let scores = Matcher::new(Method::Paper, model()).likeness("Sofa", &["Couch", "Invoice"]);
    assert!(scores[0].value > scores[1].value + 0.3, "{scores:?}");
}

#[test]
fn a_screen_is_embedded_in_one_batch_and_only_once() {
    let batches = Arc::new(Mutex::new(Vec::new()));
    let seen = Arc::clone(&batches);
    let embed: Embed = Box::new(move |texts| {
        seen.lock().expect("no thread panics").push(texts.len());
        vec![vec![1.0]; texts.len()]
    });
    let matcher = Matcher::new(Method::Combined, Some(embed));
    let screen = ["link Home", "link Home", "button Save", "field Title"].map(widget);
    for _ in 0..2 {
        matcher.score(&widget("button Publish"), &screen, Relation::OtherApp);
    }
    assert_eq!(*batches.lock().expect("no thread panics"), [3]);
}

#[test]
fn stored_features_leave_out_what_is_empty() {
    let stored = r#"{"kind":"paragraphs","name":"Notes"}"#;
    assert_eq!(serde_json::to_string(&widget("paragraphs Notes")).expect("features serialise"), stored);
    assert_eq!(serde_json::from_str::<Features>(stored).expect("they open"), widget("paragraphs Notes"));
}
