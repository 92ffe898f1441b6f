//! Alternatives that a sentence lists, and the thing that they are the values of.

use super::Site;
use crate::candidate::{Candidate, Role, trust};
use crate::language::{Clause, Form, List, Parties, Party, Phrase, Set, Shape, Word, Words, limits, participle};
use crate::outline::Step;
use crate::{Kind, Rule};

const LONGEST_OPTION: usize = 7;

/// The list that a noun announces: in brackets, after a colon, or after "such as".
pub fn introduced<'words>(aside: &'words [Word], rest: &'words [Word]) -> Option<&'words [Word]> {
    let is_filler =
        |word: &Word| word.shape == Shape::Mark || word.among("e.g i.e eg ie either such as like including");
    let openings = [
        ":",
        "such as",
        ", such as",
        "including|namely",
        ", including|namely|either|e.g|i.e",
        "from|between|among",
        "-|–|—",
    ];
    let is_range = rest.get(1).is_some_and(|word| word.number().is_some()) && rest[0].among("from between");
    let is_place = is_range || rest.opens(|word| word.among("from")) && rest.locate("or").is_none();
    let inline = openings.iter().find_map(|opening| rest.after(opening)).filter(|_| !is_place);
    let has_list = |words: &&[Word]| words.iter().any(|word| word.among(", ;") || word.is_conjunction());
    Some(aside)
        .filter(|aside| has_list(aside) && !aside.iter().any(Word::is_helper))
        .or(inline.filter(has_list))
        .map(|words| words.skipping(is_filler))
}

/// The words as a list of values, if they are short and alike enough.
pub fn options_in<'words>(words: &'words [Word], parties: &Parties) -> Option<List<'words>> {
    let words = words.after("one of").unwrap_or(words);
    let words =
        words.after("the following").map_or(words, |rest| &rest[rest.locate(":").map_or(0, |colon| colon + 1)..]);
    let list = List::of(words.skipping(|word| word.among("either :")), parties);
    let (names, _) = list.names();
    let is_short = names.iter().all(|name| name.split(' ').count() <= LONGEST_OPTION);
    let is_note = |item: &&[Word]| {
        item.iter().any(|word| word.is(Set::Obligation) || word.among("optional"))
            || !limits(item).is_empty()
            || item.iter().any(|word| word.among("= see"))
    };
    let is_limit = limits(words).first().is_some_and(|it| it.words.start == 0);
    (names.len() > 1 && is_short && !is_limit && !list.items.iter().any(is_note)).then_some(list)
}

pub fn item_name(step: &Step) -> Option<String> {
    let words = step.sentences.first()?.words.until(|word| word.among(": - – —"));
    List { items: vec![words], is_exclusive: true }.names().0.pop()
}

/// "selects Accept or Reject", where nothing names the choice.
pub fn unnamed(site: Site, list: &List, words: &[Word]) -> Option<Candidate> {
    let (names, shared) = list.names();
    let is_announced = list.items[0].iter().any(|word| word.among("such from between") || !word.aside.is_empty());
    let opens_choice = site.words().locate("between").is_some();
    if !(list.is_exclusive || opens_choice) || is_announced {
        return None;
    }
    let is_decision =
        list.items.iter().flat_map(|item| item.iter()).any(|word| word.is_any(&[Set::Commits, Set::Refuses]));
    let name = shared.filter(|word| !word.is(Set::Control)).map(|word| word.spelled().to_owned());
    let fallback = if is_decision {
        "decision".to_owned()
    } else if names.len() == 2 {
        names.join(" or ").to_lowercase()
    } else {
        "option".to_owned()
    };
    let length = list.items.last().and_then(|last| words.element_offset(last.last()?)).map_or(words.len(), |it| it + 1);
    let candidate = Candidate::new(
        name.as_ref().unwrap_or(&fallback),
        Kind::Input,
        trust::LISTED,
        site.evidence(&words[..length], Rule::Object),
    );
    Some(Candidate { is_local: name.is_none(), ..candidate }.with_all(&names, Role::Listed, Rule::Conjunction))
}

pub fn of(site: Site, words: &[Word]) -> Vec<Candidate> {
    let parties = site.context.parties;
    let make = |name: &str, list: &List, confidence: f64| {
        let cited: Vec<Word> = list.items.concat();
        let candidate = Candidate::new(name, Kind::Input, confidence, site.evidence(&cited, Rule::Object));
        candidate.with_all(&list.names().0, Role::Listed, Rule::Conjunction)
    };
    let mut found: Vec<Candidate> = continued(site).or_else(|| bulleted(site)).into_iter().collect();
    let clause = Clause::of(words, parties);
    let is_demand = clause.is_some_and(|it| it.helpers.iter().any(|word| word.is(Set::Modal)) && !it.is_negated());
    // "The state can be open or closed"
    if let Some(clause) = clause
        .filter(|it| it.verb.is_none() && !it.is_possession() && it.party != Some(Party::System) && !it.is_negated())
        && let (Some(subject), Some(list)) = (Phrase::of(clause.subject, parties), options_in(clause.rest, parties))
        && (clause.rest.after("one of").is_some() || !list.items[0].iter().any(|word| word.is(Set::Preposition)))
        && (list.is_exclusive
            || clause.rest.after("one of").is_some()
            || clause.has_helper("are") && list.items.len() > 2)
        && !clause.rest.opens(|word| word.is_participle() && word.state().is_none() || word.is(Set::Preposition))
    {
        let name = if clause.party.is_some() { "actor".to_owned() } else { subject.name() };
        found.push(make(&name, &list, trust::LISTED));
    }
    for (index, word) in words.iter().enumerate() {
        let (before, rest) = (&words[..index], &words[index + 1..]);
        let start = index
            - before
                .iter()
                .rev()
                .take(2)
                .take_while(|it| it.is_content() && !it.has_form(Form::Present) && !it.is(Set::Supports))
                .count();
        // "The sizes are shown (small or large)"
        let is_predicate = word.is_participle() && before.last().is_some_and(Word::is_helper);
        let noun = Phrase::of(if is_predicate { words } else { &words[start..=index] }, parties).filter(|it| {
            word.is_content() && !it.head().is(Set::Data) && parties.of(word).is_none() || word.among("format formats")
        });
        if let Some(noun) = &noun
            && let Some(list) = introduced(&word.aside, rest).and_then(|it| options_in(it, parties))
        {
            let is_example =
                rest.iter().chain(word.aside.first()).take(2).any(|it| it.among("such e.g like including"))
                    || rest.opens(|it| it.among("from between among - – —"));
            let is_kind = word.is(Set::Aspect) || is_demand && before.iter().any(|it| it.is(Set::Supports));
            let is_sure = is_kind
                || list.is_exclusive
                    && !is_example
                    && !list.items.iter().flat_map(|it| it.iter()).any(|it| it.number().is_some());
            found.push(make(&noun.name(), &list, if is_sure { trust::LISTED } else { trust::DOUBTFUL }));
        } else if is_demand
            && word.is(Set::Supports)
            && before.last().is_some_and(|it| it.is_helper() || it.among("to"))
        {
            let (link, object) = rest.split_at(usize::from(rest.opens(|it| it.is(Set::Preposition))).min(rest.len()));
            let announces = object.iter().any(|it| it.among(": such including") || !it.aside.is_empty());
            if let Some(list) = options_in(object, parties).filter(|it| {
                !announces && it.items[0].len() < 4 && !it.items[0].iter().any(|it| it.is(Set::Preposition))
            }) {
                let name = supported(word, link, &list);
                found.push(Candidate {
                    is_makeshift: name.contains(' ') || name.ends_with("ed"),
                    ..make(&name, &list, trust::LISTED)
                });
            }
        } else if word.among("by via using in as through with")
            && let Some(list) = options_in(rest, parties)
        {
            // "pays by card or in cash"
            let is_plain = list.items.iter().all(|item| item.len() < 4)
                && !list.items[0].opens(|it| it.is(Set::Determiner) && !it.among("a an either"))
                && (list.is_exclusive || is_demand && list.items.len() > 2);
            let is_of_people = list.items.iter().any(|item| item.iter().any(|it| parties.of(it).is_some()));
            let topic = before.last().filter(|it| it.is_content() && is_plain && !is_of_people);
            if let Some(topic) = topic {
                let topic = if topic.is_participle() {
                    Phrase::of(words, parties).map_or_else(|| topic.lower.clone(), |it| it.name())
                } else {
                    topic.noun()
                };
                let usual = if word.among("in as") { format!("{topic} {}", word.lower) } else { method(&topic) };
                let name =
                    list.names().1.filter(|it| it.noun() != topic).map_or(usual, |shared| shared.spelled().to_owned());
                let confidence = if word.among("with in as") && !is_demand { trust::DOUBTFUL } else { trust::IMPLIED };
                found.push(Candidate { is_makeshift: name.ends_with(&word.lower), ..make(&name, &list, confidence) });
            }
        }
    }
    // "processes cash payment or card payment"
    if let Some(list) = clause.filter(|it| it.verb.is_some()).and_then(|clause| options_in(clause.rest, parties))
        && let (_, Some(shared)) = list.names()
    {
        let is_sure = list.is_exclusive && !shared.is(Set::Control);
        found.push(make(shared.spelled(), &list, if is_sure { trust::IMPLIED } else { trust::OBJECT }));
    }
    found
}

/// Cockburn's sub-variations: "The buyer may pay by", and a line for each way.
pub fn continued(site: Site) -> Option<Candidate> {
    let words = site.words();
    let clause = Clause::of(words, site.context.parties).filter(|it| it.has_helper("may can") && !it.is_negated())?;
    let is_open = clause.rest.iter().all(|word| word.is(Set::Preposition) || word.among(":"));
    let is_way = |step: &&Step| {
        step.number.is_none() && step.sentences.len() == 1 && step.sentences[0].words.len() < LONGEST_OPTION
    };
    let ways = site
        .following
        .iter()
        .take(50)
        .take_while(is_way)
        .flat_map(|step| List::of(&step.sentences[0].words, site.context.parties).items);
    let names = List { items: ways.collect(), is_exclusive: true }.names().0;
    let name = method(&clause.verb.filter(|_| is_open && names.len() > 1)?.lower);
    let candidate = Candidate::new(&name, Kind::Input, trust::LISTED, site.evidence(words, Rule::Object));
    Some(candidate.with_all(&names, Role::Listed, Rule::Conjunction))
}

/// "offers these seat types:", and a line for each.
fn bulleted(site: Site) -> Option<Candidate> {
    let words = site.words();
    let head = words.iter().rposition(Word::is_content).filter(|head| words.len() - head < 4)?;
    let is_choice = words[head].noun() == "option" || words[head].noun() == "choice";
    let is_kind = words[head].is(Set::Aspect) && (!words[head].is(Set::Data) || words[head].noun() == "format");
    let is_supported = words.iter().any(|word| word.does("support"));
    let start = head
        - words[..head]
            .iter()
            .rev()
            .take(1)
            .filter(|it| it.is_content() && it.verb.is_none_or(|it| it.1 == Form::Base))
            .count();
    let name =
        Phrase::of(&words[start..], site.context.parties).filter(|_| is_choice || is_kind || is_supported)?.name();
    let names: Vec<String> = site.items().iter().filter_map(item_name).collect();
    let candidate = Candidate::new(&name, Kind::Input, trust::LISTED, site.evidence(words, Rule::Object));
    (!names.is_empty()).then(|| candidate.with_all(&names, Role::Listed, Rule::Conjunction))
}

fn method(topic: &str) -> String {
    let noun = [("pay", "payment"), ("deliver", "delivery"), ("ship", "shipping")]
        .into_iter()
        .find(|(verb, _)| *verb == topic);
    format!("{} method", noun.map_or(topic, |(_, noun)| noun))
}

/// A name for what the system shall run on or support.
fn supported(verb: &Word, link: &[Word], list: &List) -> String {
    match (list.names().1, link.first()) {
        (Some(shared), _) => shared.noun(),
        (None, Some(link)) if link.among("on under") => "platform".to_owned(),
        (None, Some(link)) => format!("{} {}", verb.lower, link.lower),
        (None, None) => verb.base().map_or(verb.lower.clone(), participle),
    }
}
