//! What an actor enters or picks, or is asked for.

use super::objects::{Manner, from_items, listed};
use super::{Site, lists};
use crate::candidate::{Candidate, Role, trust};
use crate::language::{Clause, Form, List, Party, Phrase, Set, Word, Words};
use crate::naming::is_general;
use crate::{Kind, Rule};

pub fn of(site: Site, words: &[Word]) -> Vec<Candidate> {
    let mut found = Vec::new();
    for index in 0..words.len() {
        if let Some((object, confidence)) = object_of(site, words, index) {
            let is_optional = words[..index].iter().rev().take(2).any(|word| word.among("may optionally"));
            let is_picked = words[index].is(Set::Picks);
            let mut objects = listed(site, object, Manner { confidence, is_optional, is_picked }, 0);
            if site.is_of_normal_flow() && words[index].lower.starts_with("re") && words[index].is(Set::Enters) {
                objects.iter_mut().for_each(|object| object.name = format!("{} confirmation", object.name));
            }
            found.extend(objects);
        }
    }
    found.extend(passive(site, words));
    found.extend(sought_by(site, words));
    if found.iter().all(|candidate| !candidate.is_sure()) {
        found.extend(shown_fields(site, words));
        found.extend(shown_to_be_entered(site, words));
    }
    found
}

/// What follows the word at the index, if that is a verb of input.
fn object_of<'words>(site: Site, words: &'words [Word], index: usize) -> Option<(&'words [Word], f64)> {
    let (before, verb, rest) = (&words[..index], &words[index], &words[index + 1..]);
    let parties = site.context.parties;
    let previous = before.iter().rfind(|word| !word.is(Set::Adverb));
    let is_means = verb.has_form(Form::Progressive)
        && before.locate("by").is_some_and(|by| before[..by].iter().any(|word| word.is(Set::Picks)));
    let is_subject =
        index == 0 && verb.has_form(Form::Progressive) && rest.iter().any(|word| word.has_form(Form::Present));
    let is_placed = !is_means
        && !is_subject
        && previous.is_none_or(|word| {
            let links =
                word.is_helper() || word.is_conjunction() || word.among("to , : ; by") || word.is(Set::Subordinator);
            links
                || verb.is(Set::Asks) && verb.has_form(Form::Progressive)
                || parties.of(word).is_some() && !word.owns
                || verb.has_form(Form::Present) && word.is_content() && rest.opens(|it| it.is(Set::Determiner))
        });
    let is_passive = verb.has_form(Form::Past)
        && !verb.does("input set")
        && !previous.is_some_and(|it| it.among("has have") || parties.of(it).is_some());
    let is_noun = rest.opens(|next| next.among("of , and or") || next.is_helper())
        && !rest[1..].opens(|it| it.verb.is_some() && rest[0].is_conjunction());
    let party = parties.last_in(before).or(site.step.party);
    if !is_placed || is_noun {
        return None;
    }
    if verb.is(Set::Asks) && (party != Some(Party::Person) || is_passive) {
        let asked = rest
            .skipping(|word| word.is(Set::Determiner) || parties.of(word).is_some() && rest.locate("for|to").is_some());
        let object = asked
            .after("for")
            .or(Some(rest).filter(|_| asked.locate("to|that|if|whether").is_none_or(|it| it > 2) && !is_passive))?;
        return Some((object, trust::IMPLIED));
    }
    if verb.does("check tick uncheck") && party == Some(Party::Person) {
        return Phrase::of(rest, parties)
            .filter(|it| it.head().among("box checkbox") && it.nouns.len() > 1)
            .map(|_| (rest, trust::INPUT));
    }
    let is_asked_of = before.iter().any(|word| word.is(Set::Asks) || word.does("allow let require"))
        && previous.is_some_and(|it| it.among("to"));
    let is_by_person = party == Some(Party::Person)
        || is_asked_of
        || verb.does("capture") && rest.locate(",").is_some()
        || party.is_none() && !verb.does("provide set define indicate write supply capture");
    if is_passive || !is_by_person || !(verb.is_any(&[Set::Enters, Set::Picks]) || verb.does("introduce")) {
        return None;
    }
    let rest = if rest.opens(Word::is_conjunction) { rest.get(2..)? } else { rest };
    let rest =
        rest.skipping(|word| word.among("in out up :") || word.among("between from among") && verb.is(Set::Picks));
    let is_loose = verb.does("insert swipe scan indicate write provide set")
        && Phrase::of(rest, parties)
            .is_some_and(|it| it.rest.after("to|into").is_some_and(|rest| !rest.opens(|word| word.among("a an"))));
    Some((rest, if is_loose || verb.does("swipe") { trust::DOUBTFUL } else { trust::INPUT }))
}

/// "shows a form with the fields name and date"
fn shown_fields(site: Site, words: &[Word]) -> Vec<Candidate> {
    let manner = Manner::plain(trust::IMPLIED);
    let Some(fields) = words
        .iter()
        .rposition(|word| word.among("fields inputs") || word.among("form") && words.locate("fields").is_none())
    else {
        return Vec::new();
    };
    let rest = &words[fields + 1..];
    let inline = lists::introduced(&words[fields].aside, rest)
        .or(rest.after("for|with|containing").filter(|rest| rest.locate(",").is_some()));
    match inline {
        Some(inline) => listed(site, inline, manner, 1),
        None => from_items(site, manner),
    }
}

/// "shows name, date and place", before a step that only "enters the details".
fn shown_to_be_entered(site: Site, words: &[Word]) -> Vec<Candidate> {
    let parties = site.context.parties;
    let next = site.following.first().and_then(|step| Clause::of(step.opening(), parties));
    let entered = next.filter(|it| it.verb.is_some_and(|verb| verb.is(Set::Enters)));
    let object = entered.and_then(|it| Phrase::of(it.rest.skipping(|word| word.among("in out")), parties));
    let is_vague = object.is_some_and(|it| {
        is_general(&it.name()) && it.head().aside.is_empty() && it.rest.locate(":|such|including").is_none()
    });
    let shown = Clause::of(words, parties).filter(|it| is_vague && it.verb.is_some_and(|verb| verb.is(Set::Shows)));
    let is_plain_list =
        |it: &Clause| List::of(it.rest, parties).items.len() > 2 && it.rest.locate("form|fields|page|screen").is_none();
    let manner = Manner::plain(trust::IMPLIED);
    shown.filter(is_plain_list).map_or_else(Vec::new, |clause| listed(site, clause.rest, manner, 1))
}

/// "searches for a book by its title"
fn sought_by(site: Site, words: &[Word]) -> Option<Candidate> {
    let parties = site.context.parties;
    let verb = words.iter().position(|word| word.is(Set::Seeks))?;
    let by =
        verb + words[verb..].locate("by|using").filter(|_| parties.last_in(&words[..verb]) == Some(Party::Person))?;
    let keys = &words[by + 1..];
    let Some(list) = lists::options_in(keys, parties) else {
        let key =
            Phrase::of(keys, parties).filter(|it| !it.is_control() && !it.nouns[0].has_form(Form::Progressive))?;
        return Some(Candidate::new(&key.name(), Kind::Input, trust::IMPLIED, site.evidence(key.nouns, Rule::Object)));
    };
    let name = format!("{} key", words[verb].base()?);
    let candidate = Candidate::new(&name, Kind::Input, trust::LISTED, site.evidence(keys, Rule::Object));
    Some(candidate.with_all(&list.names().0, Role::Listed, Rule::Conjunction))
}

/// "The date is entered"
fn passive(site: Site, words: &[Word]) -> Vec<Candidate> {
    let clause = Clause::of(words, site.context.parties)
        .filter(|it| it.verb.is_none() && it.party.is_none() && !it.is_negated());
    let is_input = |clause: &Clause| {
        clause.rest.opens(|word| word.does("enter select choose specify type") && word.is_participle())
    };
    let manner = Manner::plain(trust::IMPLIED);
    clause.filter(is_input).map_or_else(Vec::new, |clause| listed(site, clause.subject, manner, 1))
}
