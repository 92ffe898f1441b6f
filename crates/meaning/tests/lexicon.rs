//! The data files agree with themselves and with the code.

use deviate_meaning::{Features, Matcher, Method, Relation, concepts};
use std::collections::{BTreeMap, BTreeSet};

type Tables<Value> = BTreeMap<String, BTreeMap<String, Value>>;

fn lexicon() -> Tables<String> {
    let files = [
        include_str!("../lexicon/actions.toml"),
        include_str!("../lexicon/things.toml"),
        include_str!("../lexicon/fields.toml"),
        include_str!("../lexicon/outcomes.toml"),
    ];
    toml::from_str(&files.join("\n")).expect("no concept is defined twice")
}

#[test]
fn every_phrase_names_its_own_concept() {
    let mut wrong = Vec::new();
    for (name, entry) in lexicon() {
        let lists = ["en", "de", "fr", "es", "alone"].iter().filter_map(|key| entry.get(*key));
        let phrases = lists.flat_map(|list| list.split(',')).filter(|phrase| concepts(phrase) != [&name]);
        wrong.extend(phrases.map(|phrase| format!("{phrase} is {:?}, not {name}", concepts(phrase))));
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn two_concepts_are_linked_in_one_way_at_most() {
    let lexicon = lexicon();
    let mut links = BTreeMap::new();
    for (name, entry) in &lexicon {
        for link in ["near", "related", "opposite"] {
            for other in entry.get(link).into_iter().flat_map(|names| names.split_whitespace()) {
                assert!(other != name && lexicon.contains_key(other), "{name} is linked to {other}");
                let pair = BTreeSet::from([name.as_str(), other]);
                assert_eq!(*links.entry(pair).or_insert(link), link, "{name} and {other}");
            }
        }
    }
}

#[test]
fn the_concepts_that_code_asks_for_exist() {
    let asked_for = "save submit confirm continue create edit search cancel back close preview delete menu sign-in \
        sign-out register help cart checkout success failure empty removed cancelled pending reset repeat send publish \
        apply done update order-now view open go home dashboard name";
    let lexicon = lexicon();
    asked_for.split(' ').for_each(|name| assert!(lexicon.contains_key(name), "{name}"));
}

#[test]
fn every_signal_has_a_weight_and_every_weight_a_signal() {
    let tables: Tables<f64> = toml::from_str(include_str!("../weights.toml")).expect("the weights are numbers");
    assert_eq!(tables.len(), 4);
    for (table, weights) in tables {
        let relation = if table.starts_with("redesign") { Relation::Redesign } else { Relation::OtherApp };
        let widget = [Features::default()];
        let signals = Matcher::new(Method::Combined, None).signals(&widget[0], &widget, relation).remove(0);
        let names: BTreeSet<&str> = signals.iter().map(|signal| signal.0).chain(["bias"]).collect();
        assert_eq!(names, weights.keys().map(String::as_str).collect(), "{table}");
    }
}
