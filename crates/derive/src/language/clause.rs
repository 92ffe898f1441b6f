//! Finds a clause's verb, and with it the subject and the rest.

use super::{Form, Parties, Party, Set, Shape, Word, Words};

#[derive(Clone, Copy, Debug)]
pub struct Clause<'words> {
    pub subject: &'words [Word],
    pub party: Option<Party>,
    /// Auxiliaries, modals, adverbs and "not".
    pub helpers: &'words [Word],
    /// `None` where "is" or "has" is the only verb, or "is" comes before a participle.
    pub verb: Option<&'words Word>,
    pub rest: &'words [Word],
    /// All that follows the helpers: the verb and the rest.
    pub predicate: &'words [Word],
}

impl<'words> Clause<'words> {
    /// `None` for words without a verb of their own, such as a title.
    pub fn of(words: &'words [Word], parties: &Parties) -> Option<Self> {
        let start = finite_verb(words, parties)?;
        let (subject, _) = words[..start].split_ending(|word| word.is(Set::Adverb));
        let is_helper = |word: &Word| word.is_helper() || word.is(Set::Adverb) || word.among("not never");
        let mut end = words.len() - words[start..].skipping(is_helper).len();
        if words[end..].after("no longer").is_some() {
            end += 2;
        }
        let (helpers, rest) = (&words[subject.len()..end], &words[end..]);
        let last = helpers.iter().rfind(|word| word.is_helper());
        let verb = rest.first().filter(|word| match last {
            Some(last) if last.among("has have had") => word.is_participle() && !is_attribute(rest),
            Some(last) if last.is(Set::Auxiliary) && !last.among("do does did") => {
                word.has_form(Form::Progressive) && word.state().is_none()
            }
            _ => word.is_content(),
        });
        let head = subject.until(|word| word.is_any(&[Set::Preposition, Set::Relative])).last();
        let is_human = |verb: &&Word| {
            verb.does("enter select choose cancel click press want wish decide forget submit type input")
        };
        let party = head
            .and_then(|head| parties.of(head))
            .or(verb.filter(is_human).filter(|verb| subject.len() < 4 || verb.is(Set::Cancels)).map(|_| Party::Person));
        Some(Self { subject, party, helpers, verb, rest: &rest[usize::from(verb.is_some())..], predicate: rest })
    }

    pub fn is_negated(&self) -> bool {
        self.helpers.iter().any(Word::is_negation) || self.subject.after("no|none|neither|nothing").is_some()
    }

    pub fn has_helper(&self, helpers: &str) -> bool {
        self.helpers.iter().any(|word| word.among(helpers))
    }

    /// "The user has a card", and not "has paid".
    pub fn is_possession(&self) -> bool {
        let last = self.helpers.iter().rfind(|word| word.is_helper());
        self.verb.map_or(last.is_some_and(|word| word.among("has have had")), |verb| verb.is(Set::Holds))
    }
}

/// "has expired tickets"
fn is_attribute(rest: &[Word]) -> bool {
    rest[0].state().is_some() && rest[1..].opens(Word::is_content)
}

fn finite_verb(words: &[Word], parties: &Parties) -> Option<usize> {
    let before = |index: usize| words[..index].iter().rfind(|word| !word.is(Set::Adverb));
    let follows_noun = |index: usize| {
        before(index).is_some_and(|word| {
            let is_modifier = word.owns || word.is(Set::Filler) && index < 3 || word.state().is_some() && index < 2;
            (word.is_content() || word.is(Set::Pronoun) || word.number().is_some() && index > 1) && !is_modifier
        })
    };
    let is_finite = |index: usize| words[index].verb.is_some_and(|(_, form)| form != Form::Progressive);
    let is_helper = |index: &usize| {
        let is_main = before(*index).is_none_or(|it| {
            let is_infinitive = it.among("to") && words[*index].among("have do");
            !it.is(Set::Relative) && !it.is_helper() && !it.among("not") && !is_infinitive
        });
        words[*index].is_helper() && !words[*index].among("being having be been") && is_main
    };
    let opens_another = |index: &usize| {
        let is_temporal = words[*index].among("before after until")
            && words[index + 1..].opens(|it| it.is_any(&[Set::Determiner, Set::Pronoun]));
        words[*index].among(": ;")
            || words[*index].is(Set::Subordinator)
            || is_temporal && words[1..*index].iter().any(|it| it.verb.is_some())
    };
    let end = (1..words.len()).find(opens_another).unwrap_or(words.len());
    let helper = (1..end).find(is_helper);
    let limit = helper.unwrap_or(end);
    let next = |index: usize| words.get(index + 1);

    let is_certain = |index: &usize| {
        let (word, is_relative) = (&words[*index], words[..*index].iter().any(|it| it.is(Set::Relative)));
        let opens_object = next(*index).is_some_and(|next| {
            next.is(Set::Determiner)
                || next.among("to that")
                || matches!(next.shape, Shape::Quotation | Shape::Number(_))
        });
        let is_named_at_once = !words[..*index].iter().any(|word| word.is(Set::Preposition));
        let follows_party =
            is_named_at_once && before(*index).is_some_and(|word| parties.of(word).is_some() && !word.owns);
        // In "user request is invalid", the helper that follows shows a noun.
        let is_noun = helper.is_some_and(|helper| words[*index + 1..helper].iter().all(Word::is_content));
        let is_noun = is_noun || next(*index).is_some_and(|next| next.among("of") || next.has_form(Form::Present));
        let is_noun = is_noun && !(word.has_form(Form::Present) && helper.is_none());
        // "A guest count above 6 requires a cabin"
        let has_later_verb =
            words[*index + 1..end].windows(2).any(|it| it[0].has_form(Form::Present) && it[1].is(Set::Determiner));
        let is_noun = is_noun || word.has_form(Form::Base) && has_later_verb && !opens_object;
        let is_unlisted = word.verb.is_none() && word.is_content() && word.noun() != word.lower && opens_object;
        let by_party = follows_party && (is_finite(*index) || is_unlisted) && !is_noun;
        let is_bare_noun = word.has_form(Form::Base)
            && !word.is(Set::Cancels)
            && next(*index)
                .is_none_or(|next| next.is_participle() || next.state().is_some() && words.get(*index + 2).is_none());
        follows_noun(*index)
            && !is_relative
            && (by_party && !is_bare_noun || opens_object && word.has_form(Form::Present) && helper.is_none())
    };
    let is_likely = |index: &usize| {
        let is_before_verb = next(*index).is_some_and(|it| {
            (it.is_participle() || it.state().is_some()) && !words[index + 2..].opens(Word::is_content)
                || it.among("not")
        });
        let is_plural = before(*index).is_some_and(|word| word.noun() != word.lower);
        let is_past = words[*index].has_form(Form::Past) && next(*index).is_some_and(|it| it.is(Set::Determiner));
        let agrees =
            is_past || words[*index].has_form(Form::Present) || words[*index].has_form(Form::Base) && is_plural;
        let is_last_noun = next(*index).is_none() && !words[*index].does(INTRANSITIVE);
        follows_noun(*index)
            && agrees
            && !is_last_noun
            && (!is_before_verb || words[*index].does("get go become remain"))
    };
    (1..limit).find(is_certain).or(helper).or_else(|| (1..end).find(is_likely))
}

/// These can end a clause. At the end of one, any other is more likely a plural noun.
const INTRANSITIVE: &str = "fail exist expire occur crash succeed match pass end stop arrive respond elapse lapse \
    differ break work change close cancel";
