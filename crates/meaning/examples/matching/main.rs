//! Measures matching on the data sets in a folder, and prints JSON. With `--fit`, prints `weights.toml` instead.

#[path = "../../tests/cases/mod.rs"]
mod cases;
mod fit;
mod semfinder;
mod sets;
mod similo;
mod tally;
mod traps;
mod web_forms;

use deviate_embedding::{Model, Request};
use deviate_meaning::{Embed, Matcher, Method, Relation};
use sets::{Outcome, Set};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use tally::Scoring;

fn main() -> Outcome<()> {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    let is_fit = arguments.extract_if(.., |argument| argument == "--fit").count() > 0;
    let ([folder] | [folder, _]) = &arguments[..] else { return Err("usage: matching FOLDER [MODEL] [--fit]".into()) };
    let sets = read(Path::new(folder))?;
    let model = Arc::new(Model::obtain(&Request { model: arguments.get(1).cloned(), ..Request::default() }, &|_| {})?);
    let embed = || -> Option<Embed> {
        let model = Arc::clone(&model);
        Some(Box::new(move |texts| model.embed(texts)))
    };
    let (combined, without_model) = (Matcher::new(Method::Combined, embed()), Matcher::new(Method::Combined, None));
    if is_fit {
        println!("# Written by the `matching` example with `--fit`.");
        for (name, relation) in [("other-app", Relation::OtherApp), ("redesign", Relation::Redesign)] {
            print!("\n[{name}]\n{}", fit::table(&combined, &sets, relation));
            print!("\n[{name}-without-model]\n{}", fit::table(&without_model, &sets, relation));
        }
        return Ok(());
    }
    let paper = Matcher::new(Method::Paper, embed());
    let methods: [(_, _, Scoring); 4] = [
        ("combined", &combined, tally::together),
        ("alone", &combined, tally::alone),
        ("without-model", &without_model, tally::together),
        ("paper", &paper, tally::alone),
    ];
    let tallies = |set| methods.map(|(name, matcher, scoring)| (name, tally::by_part(matcher, scoring, set))).into();
    let results: BTreeMap<&str, BTreeMap<_, _>> = sets.iter().map(|set| (set.name.as_str(), tallies(set))).collect();
    println!("{}", serde_json::to_string(&results)?);
    Ok(())
}

fn read(folder: &Path) -> Outcome<Vec<Set>> {
    let public = [semfinder::read(folder), web_forms::read(folder), similo::read(folder)];
    public.into_iter().chain(["en", "de", "fr"].map(|language| traps::read(folder, language))).collect()
}
