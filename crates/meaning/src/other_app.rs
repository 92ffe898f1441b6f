//! The evidence that two widgets mean the same, wherever they are.

use crate::Kind;
use crate::comparison::{Overlap, differ_in_deleting, differ_in_numbers, have_opposite_terms, shared_words};
use crate::crowd::Crowd;
use crate::lexicon::Family;
use crate::phrase::{Phrase, Term};
use crate::profile::Profile;
use crate::score::{Signal, flag};
use crate::sources::Source;

/// Unrelated labels seldom have a higher cosine.
const CHANCE_COSINE: f64 = 0.4;
/// Synonyms and translations seldom have a higher one.
const SURE_COSINE: f64 = 0.85;

pub fn signals(query: &Profile, candidate: &Profile, crowd: &Crowd, cosine: Option<f64>) -> Vec<Signal> {
    let (ours, theirs) = (query.features, candidate.features);
    let (as_input, as_control) = (flag(ours.kind.is_input()), flag(!ours.kind.is_input()));
    let certainty = (query.purpose.certainty * candidate.purpose.certainty).sqrt();
    let agreement = query.purpose.agreement(&candidate.purpose);
    let headlines = query.headline().zip(candidate.headline());
    let things_differ =
        |counts: fn(&Term) -> bool| headlines.map_or(0.0, |(one, other)| other_thing(one, other, counts));
    let any_text = best_pair(&query.sources, &candidate.sources);
    let closeness =
        cosine.map_or(0.0, |cosine| ((cosine - CHANCE_COSINE) / (SURE_COSINE - CHANCE_COSINE)).clamp(0.0, 1.0));
    let by_model_alone = closeness * (1.0 - any_text) * (1.0 - certainty);
    let is_rare_kind = matches!(ours.kind, Kind::Paragraphs | Kind::Password | Kind::File);
    vec![
        ("label", best_pair(query.labels(), candidate.labels())),
        ("same-name", flag(!ours.name.trim().is_empty() && is_same_name(query, candidate))),
        ("any-text", any_text),
        ("all-texts", Overlap::of_bags(&crowd.bag(query), &crowd.bag(candidate)).mean()),
        ("identifiers", shared_words(&query.identifiers.words, &candidate.identifiers.words)),
        ("other-thing", -as_control * things_differ(Term::is_telling)),
        ("other-known-thing", -as_control * things_differ(|term| term.concept.is_some())),
        (
            "makes-other-thing",
            -as_control * opens_a_form(query) * opens_a_form(candidate) * things_differ(Term::is_telling),
        ),
        ("lone-action", -as_control * flag(query.purpose.acts() != candidate.purpose.acts()) * (1.0 - by_model_alone)),
        ("purpose", as_control * certainty * agreement),
        ("other-purpose", -as_control * certainty * (1.0 - agreement)),
        ("going-ahead", as_control * query.purpose.going_ahead() * candidate.purpose.going_ahead()),
        ("stage", as_control * query.stage * candidate.stage),
        ("field", as_input * certainty * agreement),
        ("other-field", -as_input * certainty * (1.0 - agreement)),
        ("repetition", -as_input * flag(repeats(query) != repeats(candidate))),
        ("numbers", -flag(headlines.is_some_and(|(one, other)| differ_in_numbers(one, other)))),
        ("kind", ours.kind.agreement(theirs.kind) - 1.0),
        ("rare-kind", flag(is_rare_kind && ours.kind == theirs.kind)),
        ("input-type", as_input * flag(!ours.input_type.is_empty() && ours.input_type == theirs.input_type)),
        ("embedding", cosine.unwrap_or(0.0)),
        ("embedding-alone", by_model_alone),
    ]
}

/// Each candidate's against the mean, since the heading of a whole screen speaks for none of its widgets.
pub fn context_signals(query: &Profile, candidates: &[Profile]) -> Vec<Signal> {
    let likeness = |candidate: &Profile| {
        let best =
            |one: &Phrase| candidate.context.iter().map(|other| Overlap::of(one, other).mean()).fold(0.0, f64::max);
        query.context.iter().map(|one| best(one)).sum::<f64>() / query.context.len().max(1) as f64
    };
    let all: Vec<f64> = candidates.iter().map(likeness).collect();
    let mean = all.iter().sum::<f64>() / all.len() as f64;
    all.iter().map(|likeness| ("context", likeness - mean)).collect()
}

pub fn is_worded(query: &Profile, candidate: &Profile) -> bool {
    best_pair(&query.sources, &candidate.sources) > 0.3
}

pub fn are_opposite(query: &Profile, candidate: &Profile) -> bool {
    let Some((one, other)) = query.headline().zip(candidate.headline()) else { return false };
    // In a field's label, "no" is as often short for "number".
    let heeds_negation = !query.features.kind.takes_text();
    let is_negated =
        heeds_negation && one.is_negative() != other.is_negative() && Overlap::of(one, other).greater() > 0.7;
    is_negated || have_opposite_terms(one, other) || differ_in_deleting(one, other)
}

fn is_same_name(query: &Profile, candidate: &Profile) -> bool {
    let words = &query.name.words;
    query.features.name == candidate.features.name || !words.is_empty() && *words == candidate.name.words
}

pub fn best_pair(ours: &[Source], theirs: &[Source]) -> f64 {
    let pairs = ours.iter().flat_map(|one| theirs.iter().map(move |other| (one, other)));
    let likeness =
        |(one, other): (&Source, &Source)| one.trust * other.trust * Overlap::of(&one.phrase, &other.phrase).mean();
    pairs.map(likeness).fold(0.0, f64::max)
}

/// How far both name what they act on, and name different things: "New issue" and "New project".
fn other_thing(one: &Phrase, other: &Phrase, counts: fn(&Term) -> bool) -> f64 {
    let is_thing = |term: &&Term| counts(term) && term.family() != Some(Family::Action);
    let ours = one.terms.iter().filter(is_thing);
    let pairs = ours.flat_map(|ours| other.terms.iter().filter(is_thing).map(|theirs| ours.likeness(theirs)));
    pairs.reduce(f64::max).map_or(0.0, |likeness| 1.0 - likeness)
}

/// How far it starts on something new, which is then known by nothing but the thing that it names.
fn opens_a_form(profile: &Profile) -> f64 {
    flag(profile.stage <= 0.0 && profile.name.mentions("create"))
}

/// Whether it asks for another field's value a second time.
fn repeats(profile: &Profile) -> bool {
    let mut texts = profile.headline().into_iter().chain([&*profile.identifiers]);
    texts.any(|text| {
        text.mentions("repeat") || text.mentions("confirm") || text.words.iter().any(|word| word == "confirmation")
    })
}
