//! Who may act, and what they may choose to do, where a flow offers more than one.

use std::collections::{BTreeMap, HashSet};

use super::{Context, Findings, Site};
use crate::candidate::{Candidate, Reach, Role, Test, trust};
use crate::language::{Clause, Form, List, Party, Phrase, Set, Word, Words};
use crate::naming::key;
use crate::outline::Section;
use crate::values::MOST_VALUES;
use crate::{Evidence, Kind, Rule};

pub fn actors_and_actions(context: Context, findings: &mut Findings) {
    let rules =
        context.case.notes.iter().filter(|(section, _)| matches!(section, Section::Rules | Section::Unlabelled));
    let rules = rules.filter(|_| context.case.steps.is_empty()).flat_map(|(_, steps)| context.sites(steps));
    let (mut actors, mut actions): (Vec<Candidate>, Vec<Candidate>) = Default::default();
    // For each of the actions, who is offered it.
    let mut offered: Vec<Vec<String>> = Vec::new();
    for site in context.sites(&context.case.steps).chain(rules) {
        let Some(Deed { people, predicate, is_offer }) = deed(site) else { continue };
        let evidence = site.evidence(site.words(), Rule::Actor);
        if people.len() > 1 || is_offer && people.iter().all(|name| !["user", "actor"].contains(&name.as_str())) {
            let actor = Candidate::new("actor", Kind::Choice, trust::LISTED, evidence.clone());
            actors.push(actor.with_all(&people, Role::Listed, Rule::Conjunction));
        }
        let deeds = deeds(site, predicate, is_offer);
        let is_input = predicate.opens(|word| word.is_any(&[Set::Enters, Set::Picks]) || word.does("see try continue"))
            && predicate.after("select|choose|selects|chooses to").is_none();
        if deeds.len() > 1 || is_offer && !is_input {
            let action = Candidate::new("action", Kind::Choice, trust::LISTED, evidence.by(Rule::Object));
            actions.push(action.local().with_all(&deeds, Role::Listed, Rule::ActorsVerb));
            offered.push(people);
        }
    }
    actors.extend(interchangeable(context));
    drop_shared_object(&mut actions);
    let mut allowed: BTreeMap<String, (Vec<String>, Evidence)> = BTreeMap::new();
    for (outcome, people) in
        actions.iter().zip(offered).flat_map(|(it, people)| it.outcomes.iter().zip(std::iter::repeat(people)))
    {
        allowed
            .entry(outcome.name.clone())
            .or_insert((Vec::new(), outcome.evidence.by(Rule::Structural)))
            .0
            .extend(people);
    }
    let (Some(actor), Some(action)) = (add_if_several(actors, findings), add_if_several(actions, findings)) else {
        return;
    };
    for (name, (people, evidence)) in allowed.into_iter().take(MOST_VALUES) {
        let when = Reach { candidate: action, test: Test::OneOf(vec![name]), evidence: evidence.clone() };
        findings.demands.push((when, Reach { candidate: actor, test: Test::OneOf(people), evidence }));
    }
}

/// Gives the index of one of them.
fn add_if_several(candidates: Vec<Candidate>, findings: &mut Findings) -> Option<usize> {
    let names: HashSet<Vec<String>> = candidates.iter().flat_map(|it| &it.outcomes).map(|it| key(&it.name)).collect();
    candidates.into_iter().filter(|_| names.len() > 1).fold(None, |_, candidate| Some(findings.add(candidate)))
}

fn drop_shared_object(actions: &mut [Candidate]) {
    let mut names: Vec<&mut String> =
        actions.iter_mut().flat_map(|it| &mut it.outcomes).map(|it| &mut it.name).collect();
    let objects: HashSet<&str> = names.iter().filter_map(|name| Some(name.split_once(' ')?.1)).collect();
    if objects.len() == 1 && names.iter().all(|name| !name.ends_with(" in") && !name.ends_with(" out")) {
        names.iter_mut().for_each(|name| name.truncate(name.find(' ').unwrap_or(name.len())));
    }
}

/// "The user can try again or cancel"
pub fn recovery(site: Site) -> Option<Candidate> {
    let words = site.words();
    let predicate = match words.locate("option|choice|chance to") {
        Some(offer) => &words[offer + 2..],
        None => deed(site)?.predicate,
    };
    let deeds = Some(deeds(site, predicate, false)).filter(|deeds| deeds.len() > 1)?;
    let candidate =
        Candidate::new("action after error", Kind::Choice, trust::IMPLIED, site.evidence(predicate, Rule::Object));
    Some(candidate.local().with_all(&deeds, Role::Listed, Rule::ActorsVerb))
}

struct Deed<'case> {
    people: Vec<String>,
    /// From the verb on.
    predicate: &'case [Word],
    /// It may be done or not, as opposed to being the next step.
    is_offer: bool,
}

fn deed(site: Site<'_>) -> Option<Deed<'_>> {
    let words = site.words();
    let words = words.locate("begins|starts when").map_or(words, |start| &words[start + 2..]);
    let words = words
        .after("if")
        .and_then(|rest| rest.get(rest.locate(",")? + 1..))
        .filter(|rest| rest.locate("may|can").is_some())
        .unwrap_or(words);
    let clause = Clause::of(words, site.context.parties).filter(|it| !it.is_negated())?;
    let number = site.step.number.as_deref().unwrap_or_default();
    let (subject, predicate, is_offer) = match clause.verb {
        // "shall let the clerk add an entry"
        Some(verb) if verb.is(Set::Lets) && clause.party != Some(Party::Person) => {
            let to = clause.rest.locate("to").filter(|to| *to < 8)?;
            (&clause.rest[..to], &clause.rest[to + 1..], true)
        }
        _ => {
            let opens_sub_flow = number.starts_with('s') && std::ptr::eq(site.sentence, &site.step.sentences[0]);
            let is_wish = opens_sub_flow && clause.predicate.opens(|verb| verb.is(Set::Intends));
            let is_duty = clause.has_helper("shall should") && site.context.case.steps.is_empty();
            let is_allowed = clause.has_helper("can may") && number.parse::<u8>().is_err();
            (clause.subject, clause.predicate, is_allowed || is_duty || is_wish)
        }
    };
    let people = people(site, subject, clause.verb.is_some_and(|verb| verb.is_any(&[Set::Picks, Set::Intends])));
    let is_active = clause.verb.is_some() || predicate.after("able to").is_some();
    (!people.is_empty() && is_active).then_some(Deed { people, predicate, is_offer })
}

/// Several actors are named, and the steps speak only of "the user", so any of them may be that.
fn interchangeable(context: Context) -> Option<Candidate> {
    let line = context.case.actors.first()?;
    let words = &line.sentences.first()?.words;
    let list = List::of(words, context.parties);
    let is_plain = |item: &&[Word]| {
        item.len() < 4
            && item.iter().all(|word| {
                word.is_content()
                    && word.aside.is_empty()
                    && !word.is(Set::System)
                    && !word.among("user actor database")
            })
    };
    let steps = || context.case.steps.iter().flat_map(|step| &step.sentences).flat_map(|sentence| &sentence.words);
    let is_unnamed = |item: &&[Word]| !steps().any(|word| item.last().is_some_and(|last| last.noun() == word.noun()));
    let are_alike = list.items.iter().all(is_plain)
        && list.items.iter().all(is_unnamed)
        && steps().any(|word| word.among("user actor"));
    let candidate =
        Candidate::new("actor", Kind::Choice, trust::IMPLIED, context.evidence(line, words.bytes(), Rule::Actor));
    are_alike.then(|| candidate.with_all(&list.names().0, Role::Listed, Rule::Conjunction))
}

/// The subject's people, if it has nothing else, and lists them with "or".
fn people(site: Site, subject: &[Word], chooses: bool) -> Vec<String> {
    let parties = site.context.parties;
    let roles = subject.last().map(|word| &word.aside[..]).filter(|aside| aside.locate("or").is_some());
    let list = List::of(roles.unwrap_or(subject), parties);
    let is_declared = |word: &Word| {
        !word.is(Set::System)
            && (parties.of(word) == Some(Party::Person)
                || word.text.starts_with(char::is_uppercase) && list.items.len() > 1
                || subject.after("a|an").is_some() && word.text.starts_with(char::is_uppercase)
                || roles.is_some())
    };
    if subject.after("he|she|they").is_some() {
        return vec!["user".to_owned()];
    }
    let names = list.items.iter().map(|item| {
        Phrase::of(item, parties)
            .filter(|it| is_declared(it.head()) && it.rest.is_empty() || chooses && list.items.len() > 1)
            .map(|it| it.name())
    });
    let names: Option<Vec<String>> = names.collect();
    names.filter(|names| names.len() == 1 || list.is_exclusive).unwrap_or_default()
}

/// "approve or decline the request", "choose to save, print or delete"
fn deeds(site: Site, mut predicate: &[Word], is_offer: bool) -> Vec<String> {
    while let [verb, rest @ ..] = predicate.skipping(|word| word.among("either"))
        && let Some(wish) =
            rest.after("to").or(rest.after("whether to")).filter(|_| verb.is(Set::Intends) || verb.among("able"))
    {
        predicate = wish;
    }
    let own =
        predicate.skipping(|word| word.among("either")).until(|word| word.is(Set::Subordinator) || word.among(": ;"));
    let Some(first) = own.first().filter(|word| word.is_content()) else { return Vec::new() };
    let form = first.verb.map_or(Form::Base, |(_, form)| form);
    let link = |index: usize| own[..index].iter().rfind(|word| !word.among("to"));
    let is_verb = |index: &usize| {
        let is_joined = link(*index).is_some_and(|link| link.among("or , /") || is_offer && link.among("and"));
        let has_object =
            own[index + 1..].opens(|next| next.is_any(&[Set::Determiner, Set::Pronoun]) || next.among("to"));
        let follows_verb =
            *index > 1 && own[..index - 1].iter().rfind(|it| !it.among(",")).is_some_and(|it| it.has_form(form));
        own[*index].has_form(form)
            && is_joined
            && (has_object || follows_verb || own[*index].is_any(&[Set::Commits, Set::Cancels, Set::Refuses]))
    };
    let starts: Vec<usize> = [0].into_iter().chain((1..own.len()).filter(is_verb)).collect();
    let is_exclusive = starts[1..].iter().any(|start| link(*start).is_some_and(|it| it.among("or /")));
    let is_typing = starts.iter().all(|start| own[*start].is_any(&[Set::Enters, Set::Picks, Set::Presses]));
    let is_sequence = !is_exclusive && first.is_any(&[Set::Enters, Set::Picks]);
    let starts = if (is_exclusive || is_offer) && !is_typing && !is_sequence { &starts[..] } else { &starts[..1] };
    let name = |start: &usize| {
        let length = if starts.len() > 1 && starts[1] < 3 { 1 } else { own.len() - start };
        site.context.reader().deed_name(&own[*start..start + length])
    };
    starts.iter().map(name).collect()
}
