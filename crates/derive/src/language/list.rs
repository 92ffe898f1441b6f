//! Items joined by commas, "and" and "or".

use super::{Clause, Form, Numeral, Parties, Party, Set, Shape, Word, Words};

#[derive(Clone, Debug, Default)]
pub struct List<'words> {
    /// None is empty.
    pub items: Vec<&'words [Word]>,
    /// Joined by "or", so only one of them holds at a time.
    pub is_exclusive: bool,
}

impl<'words> List<'words> {
    /// The list that the words start with. It ends where another clause, or another verb of the same one, begins.
    pub fn of(words: &'words [Word], parties: &Parties) -> Self {
        let words = words.until(|word| word.is(Set::Subordinator) || word.among(": -> → =>"));
        let has_semicolons = words.iter().filter(|word| word.among(";")).count() > 1;
        let words = words.until(|word| word.among(";") && !has_semicolons);
        // "fish and chips, or soup"
        let has_pairs = words.locate(", or").is_some_and(|last| words[..last].locate("and").is_some());
        let is_separator = |word: &Word| match has_semicolons {
            true => word.among(";"),
            false => word.among(", ;") || word.is_conjunction() && !(has_pairs && word.among("and")),
        };
        let (mut list, mut rest, mut is_closed) = (Self::default(), words, false);
        loop {
            let item = rest.until(is_separator);
            // "valid or expired card" is one thing.
            let item = match item.last() {
                Some(last) if last.number().is_some() && rest[item.len()..].after("or more|less|fewer").is_some() => {
                    &rest[..item.len() + 1 + rest[item.len() + 1..].until(is_separator).len()]
                }
                Some(last)
                    if last.state().is_some()
                        && rest.get(item.len() + 2).is_some_and(Word::is_content)
                        && rest[item.len() + 1].state().is_some() =>
                {
                    &rest[..item.len() + 1 + rest[item.len() + 1..].until(is_separator).len()]
                }
                _ => item,
            };
            if item.is_empty() || !list.items.is_empty() && starts_anew(item, rest, parties) {
                return list;
            }
            let (_, link) = words[..words.len() - rest.len()].split_ending(is_separator);
            if is_closed && link.iter().all(|word| word.among(", ;")) {
                return list;
            }
            list.is_exclusive |= link.iter().any(|word| word.among("or / vs"));
            is_closed = link.iter().any(|word| word.among("and")) && list.items.len() > 1;
            list.items.push(item);
            rest = rest[item.len()..].skipping(is_separator);
            // What follows a relative clause or a purpose belongs to that.
            if item[1..].iter().any(|word| word.is(Set::Relative) || word.among("such including via by"))
                || item.windows(2).any(|it| it[0].among("to") && it[1].has_form(Form::Base))
            {
                return list;
            }
        }
    }

    /// As values: without articles, codes such as "1 -", trailing phrases, and a last word that all share.
    pub fn names(&self) -> (Vec<String>, Option<&'words Word>) {
        let mut items: Vec<&[Word]> =
            self.items.iter().map(|item| bare(item)).filter(|item| !item.is_empty()).collect();
        if let [others @ .., last] = &mut items[..]
            && others.iter().all(|item| item.iter().all(|word| word.is_content() || word.number().is_some()))
        {
            *last = &last[..1 + last[1..].until(|word| !word.is_content() && word.number().is_none()).len()];
        }
        let head = items.last().filter(|item| item.len() > 1).and_then(|item| item.last());
        let shares = |item: &&[Word]| item.len() > 1 && item.last().map(Word::noun) == head.map(Word::noun);
        // "Firefox and Safari browsers"
        let is_kind = |head: &Word| {
            head.noun() != head.lower
                && head.spelled() == head.lower
                && (head.text == head.lower || head.text.len() > 4 && head.text == head.text.to_uppercase())
        };
        let describes = |word: &Word| word.is_participle() || word.state().is_some() || word.is(Set::Side);
        let are_names = (items.iter().all(|item| item[0].text.starts_with(char::is_uppercase))
            || items.first().is_some_and(|item| describes(&item[0])))
            && items.iter().filter(|item| item.len() > 1).count() == 1;
        let shared = head.filter(|head| {
            items.len() > 1 && (items.iter().all(shares) || are_names && is_kind(head)) && !head.is(Set::Measure)
        });
        let unit = head.filter(|head| head.is(Set::Measure));
        let name = |item: &&[Word]| {
            let words = item[..item.len() - usize::from(shared.is_some() && item.len() > 1)]
                .iter()
                .filter(|it| it.shape != Shape::Mark);
            let words = words.chain(unit.filter(|_| item.len() == 1 && item[0].number().is_some()));
            let text = |word: &Word| {
                word.numeral()
                    .filter(|_| word.text.contains(','))
                    .and_then(Numeral::spelled)
                    .unwrap_or(word.text.clone())
            };
            words.map(text).collect::<Vec<_>>().join(" ")
        };
        (items.iter().map(name).collect(), shared)
    }
}

fn bare(item: &[Word]) -> &[Word] {
    let item = match item {
        [code, dash, rest @ ..] if code.number().is_some() && dash.among("- – — = .") => rest,
        _ => item,
    };
    let rest = item.skipping(|word| {
        word.is_any(&[Set::Determiner, Set::Adverb])
            || word.shape == Shape::Mark
            || word.among("by via with in on as from using or and")
    });
    if rest.is_empty()
        && item.len() == 1
        && (item[0].among("first next later all both never always") || item[0].text == "A")
    {
        item
    } else {
        rest
    }
}

fn starts_anew(item: &[Word], rest: &[Word], parties: &Parties) -> bool {
    let item = item.skipping(|word| word.is(Set::Adverb));
    let [first, following @ ..] = item else { return false };
    let has_object =
        following.opens(|next| next.is_any(&[Set::Determiner, Set::Pronoun]) || next.shape == Shape::Quotation);
    let is_deed = first.is_any(&[Set::Presses, Set::Commits, Set::Enters, Set::Cancels])
        && !first.is_any(&[Set::Aspect, Set::Data]);
    let is_verb = match first.verb {
        Some((_, Form::Present)) => {
            has_object || is_deed || following.opens(|next| next.among("to on with as in that if") || next.is_content())
        }
        Some((base, Form::Base)) => {
            has_object || is_deed && (base != "confirm" || following.is_empty()) && base != "key"
        }
        Some((_, Form::Progressive)) => has_object || is_deed || following.opens(|next| next.among("to")),
        Some((_, Form::Past)) => false,
        None => has_object && first.is_content() && first.noun() != first.lower,
    };
    let own = rest.until(|word| word.among(", ;") || word.is_conjunction() || word.is(Set::Relative));
    let is_clause = Clause::of(own, parties).is_some_and(|clause| {
        !clause.helpers.is_empty()
            || clause.party.is_some()
                && clause.verb.is_some_and(|it| it.has_form(Form::Present))
                && (!clause.rest.is_empty() || clause.party == Some(Party::System))
    });
    is_verb || first.is_helper() || first.is(Set::Relative) || first.among("to") || is_clause
}
