//! What an actor is asked or offered, where the answer is yes or no.

use super::{Context, Findings, Site};
use crate::candidate::{Candidate, Role, trust};
use crate::conditions::{Reading, Tone, UNNAMED};
use crate::language::{Clause, Form, Party, Set, Word, Words};
use crate::{Kind, Rule};

/// Whoever is asked to confirm may say no, even if no branch says what follows.
pub fn confirmations(context: Context, first: usize, findings: &mut Findings) {
    let is_refusal = |it: &Candidate| {
        it.is_sure() && ["cancel", "confirm", "abort", "quit"].iter().any(|word| it.name.contains(word))
    };
    let has_refusal = findings.candidates[first..].iter().any(is_refusal);
    for site in context.sites(&context.case.steps) {
        let words = site.words();
        let Some(asks) = words.iter().position(|word| word.is(Set::Asks) && word.has_form(Form::Present)) else {
            continue;
        };
        let question = &words[asks + 1..];
        let is_confirmation = question
            .iter()
            .any(|word| word.among("confirm confirmation sure") || word.lower.starts_with("are you sure"));
        let is_of_field = question.iter().any(|word| word.is(Set::Enters));
        let wish =
            question.locate("if|whether").and_then(|at| context.reader().read(&question[at + 1..]).into_iter().next());
        let name = match wish.filter(|it| it.kind == Kind::Choice) {
            _ if is_confirmation && !is_of_field && !has_refusal => "confirmation".to_owned(),
            Some(wish) if !is_confirmation => wish.name,
            _ => continue,
        };
        let candidate = Candidate::new(&name, Kind::Choice, trust::IMPLIED, site.evidence(question, Rule::Object));
        findings.add(candidate.with("yes", Role::Usual, Rule::Condition).with("no", Role::Variant, Rule::Condition));
    }
}

/// "chooses whether the page is public"
pub fn asked_whether(site: Site, words: &[Word]) -> Option<Candidate> {
    let whether = words.locate("whether").filter(|at| {
        words[..*at].last().is_some_and(|verb| verb.is(Set::Picks) || verb.does("specify indicate decide"))
    })?;
    let clause = words[whether + 1..].after("or not").unwrap_or(&words[whether + 1..]);
    let wish = clause.after("to").map(|deed| Reading::deed(&site.context.reader().deed_name(deed), Tone::Neutral));
    let said = || site.context.reader().read(clause).into_iter().next();
    let reading = wish.or_else(said).filter(|it| it.name != UNNAMED && !it.is_weak)?;
    let name = if reading.stated == ["yes"] { reading.name } else { format!("{} {}", reading.name, reading.stated[0]) };
    Some(Reading::deed(&name, Tone::Neutral).candidate(false, trust::CONDITION, &site.evidence(clause, Rule::Subject)))
}

/// A step that the actor may take or leave: "The guest may add breakfast".
pub fn optional_step(site: Site, words: &[Word]) -> Option<Candidate> {
    let is_step =
        site.is_of_normal_flow() && site.step.number.as_ref().is_some_and(|number| number.parse::<u8>().is_ok());
    let clause = Clause::of(words, site.context.parties).filter(|it| is_step && it.party == Some(Party::Person))?;
    let is_single = !clause.is_negated() && clause.rest.locate("or").is_none() && clause.has_helper("may optionally");
    clause.verb.filter(|verb| is_single && !verb.is_any(&[Set::Enters, Set::Picks]))?;
    let reading = Reading::deed(&site.context.reader().deed_name(clause.predicate), Tone::Neutral);
    Some(reading.candidate(false, trust::IMPLIED, &site.evidence(clause.predicate, Rule::Subject)))
}
