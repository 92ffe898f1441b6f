//! Finds the conditions in a sentence, and the parts of each.

use std::ops::Range;

use crate::language::{Clause, Form, Parties, Party, Set, Word, Words};

/// An "if" clause, by its place among a sentence's words.
#[derive(Clone, Debug)]
pub struct Conditional {
    pub words: Range<usize>,
    /// "when" and "where" as often tell a time or a place.
    pub is_temporal: bool,
    pub is_negated: bool,
    /// What a step "checks that", which the normal flow takes to hold.
    pub is_check: bool,
}

pub fn conditionals(words: &[Word], parties: &Parties) -> Vec<Conditional> {
    let (mut found, mut index) = (Vec::new(), 0);
    while index < words.len() {
        let (word, here) = (&words[index], &words[index..]);
        let before = words[..index].last();
        let is_check = word.is(Set::Checks) && here[1..].opens(|next| next.among("that if whether"))
            || here.after("make|makes sure").is_some();
        let openings = [
            "if|unless|when|whenever",
            "in the event|case that|of|where",
            "in case of|that",
            "in case",
            "provided that",
            "as long as",
        ];
        let opening = openings.iter().find_map(|opening| here.after(opening));
        let opening = opening.or(here.after("where|should").filter(|_| index == 0));
        let opening = if is_check { Some(here[2..].skipping(|it| it.among("that :"))) } else { opening };
        let is_by_person = parties.last_in(&words[..index]) == Some(Party::Person);
        // "says whether", "to see if"
        let is_reported = before.is_some_and(|it| it.does("tell know see say show display indicate decide specify"))
            || is_check && (is_by_person || before.is_some_and(|it| it.among("to")));
        let is_start =
            is_reported || before.is_some_and(|it| it.does("begin start end") || it.among("even as") || it.does("ask"));
        let is_meanwhile = |rest: &[Word]| word.among("when") && rest.opens(|next| next.has_form(Form::Progressive));
        let Some(rest) = opening.filter(|rest| !rest.is_empty() && !is_start && !is_meanwhile(rest)) else {
            index += 1 + usize::from(is_check);
            continue;
        };
        let start = words.len() - rest.len();
        let end = start + clause_length(rest, parties, is_check);
        let is_temporal = word.among("when whenever");
        found.push(Conditional { words: start..end, is_temporal, is_negated: word.among("unless"), is_check });
        index = end.max(index + 1);
    }
    found
}

fn clause_length(words: &[Word], parties: &Parties, is_check: bool) -> usize {
    let is_end = |word: &Word| word.among("then else otherwise so : -> → => if") || word.among(";") && !is_check;
    let own = without_setting(words);
    let words = &words[..words.len() - own.len() + own.until(is_end).len()];
    let start = words.len() - without_setting(words).len();
    let ends = |index: &usize| {
        let (said, word, rest) = (&words[start..*index], &words[*index], &words[index + 1..]);
        let clause = Clause::of(said, parties);
        if word.among(",") {
            // Before the verb, a comma may only separate subjects.
            let is_list = rest.iter().take(8).any(Word::is_conjunction)
                && Clause::of(rest, parties).is_none_or(|it| it.party.is_none());
            let goes_on = rest.skipping(Word::is_conjunction).opens(|next| next.is_helper() && !next.among("do"));
            return clause.is_some() && !goes_on
                || clause.is_none() && !is_list
                || said.last().is_some_and(|last| last.state().is_some());
        }
        if word.is_conjunction() && is_check {
            return clause.is_some() && rest.opens(|next| next.has_form(Form::Present));
        }
        // "If the card is invalid the system says so"
        let opens_clause = word.is(Set::Determiner) || parties.of(word).is_some();
        let is_free = said.last().is_some_and(|it| it.is_content() && !it.is(Set::Notices) || it.number().is_some());
        let next = Clause::of(&words[*index..], parties).filter(|_| opens_clause && is_free);
        clause.is_some_and(|it| !it.rest.is_empty() || it.verb.is_some_and(|verb| verb.does("fail exist match")))
            && next.is_some_and(|it| it.party.is_some() && it.subject.len() < 4)
    };
    (start + 1..words.len()).find(ends).unwrap_or(words.len())
}

/// Without "at any time," and the like.
pub fn without_setting(words: &[Word]) -> &[Word] {
    let words = words.skipping(|word| {
        word.among(", : - – — if when or and either then") || word.is(Set::Adverb) && !word.among("there already too")
    });
    let anytime =
        words.after("at any time|point|moment|step|stage").or(words.after("at point")).or(words.after("anytime"));
    let is_setting = words.opens(|word| {
        word.among("at in during after before while on upon")
            || word.has_form(Form::Progressive) && word.state().is_none() && !word.is(Set::Filler)
    });
    let comma = words
        .iter()
        .take(14)
        .position(|word| word.among(","))
        .filter(|comma| is_setting && !words[..*comma].iter().any(Word::is_helper));
    let rest = comma.map(|comma| &words[comma..]).or(anytime);
    rest.map_or(words, |rest| rest.skipping(|word| word.among(", : - if when")))
}

/// The parts that each say something of their own.
pub fn conjuncts(words: &[Word], parties: &Parties) -> Vec<Vec<Word>> {
    let parts = with_own_subjects(words, parties).into_iter();
    parts.flat_map(|part| with_shared_subject(part, parties)).collect()
}

/// "The file is empty, cannot be read or has expired" says three things of the file.
fn with_shared_subject(words: &[Word], parties: &Parties) -> Vec<Vec<Word>> {
    let Some(clause) = Clause::of(words, parties) else { return vec![words.to_vec()] };
    let start = words.len() - clause.rest.len();
    let opens = |index: &usize| {
        let (previous, word) = (&words[index - 1], &words[*index]);
        let is_finite = word.is_helper() && !word.among("be have")
            || word.has_form(Form::Present) && word.does("exceed contain fail lack enter select time");
        (previous.is_conjunction() || previous.among(", but"))
            && is_finite
            && !words[start..*index].iter().any(|it| it.is(Set::Relative))
    };
    let cuts: Vec<usize> =
        [clause.subject.len()].into_iter().chain((start + 1..words.len()).filter(opens)).chain([words.len()]).collect();
    let predicate = |cut: &[usize]| {
        let (own, _) = words[cut[0]..cut[1]].split_ending(|it| it.is_conjunction() || it.among(", but"));
        [clause.subject, own].concat()
    };
    cuts.windows(2).map(predicate).collect()
}

fn with_own_subjects<'words>(words: &'words [Word], parties: &Parties) -> Vec<&'words [Word]> {
    let stands = |part: &[Word]| {
        let part = part.until(|word| word.is(Set::Relative));
        let names_fault = |word: &Word| {
            word.state().is_some_and(|it| it.is_fault)
                || word.is(Set::Fault)
                || word.is_participle() && !word.is(Set::Filler)
        };
        Clause::of(part, parties).is_some() || part.len() > 1 && part.iter().any(names_fault)
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    for index in 1..words.len() {
        let (word, rest) = (&words[index], &words[index + 1..]);
        if !(word.is_conjunction() || word.among("; but because")) {
            continue;
        }
        let (said, next) = (&words[start..index], rest.until(|word| word.among(", ;")));
        let is_clause = Clause::of(said, parties).is_some();
        let has_subject = !next.opens(|it| {
            it.is_helper() || it.among("not") || it.has_form(Form::Present) || is_clause && it.has_form(Form::Past)
        });
        let is_next_clause =
            Clause::of(next, parties).is_some() || next.last().is_some_and(Word::is_participle) && next.len() > 2;
        if has_subject && stands(said) && stands(next) && (is_next_clause || !is_clause) {
            parts.push(said);
            start = index + 1;
        }
    }
    parts.push(&words[start..]);
    parts.into_iter().map(without_setting).filter(|part| !part.is_empty()).collect()
}
