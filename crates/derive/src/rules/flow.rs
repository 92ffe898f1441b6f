//! The normal flow: its inputs, its lists, and the "if" clauses that steer it.

use super::{Context, Findings, Site, complains, inputs, lists, questions, requirements};
use crate::candidate::{Candidate, Reach, trust};
use crate::conditions::{Reading, Tone, UNNAMED, conditionals};
use crate::language::{Clause, Party, Phrase, Sentence, Set, Shape, State, Word, Words};
use crate::{Kind, Rule};

const DEEPEST: usize = 8;

/// For each candidate of the normal flow, the index of its step.
pub type Positions = Vec<(usize, usize)>;

pub fn normal(context: Context, findings: &mut Findings) -> Positions {
    let (steps, mut positions) = (&context.case.steps, Positions::new());
    // The conditions of the steps that the current one is nested in, each with its depth.
    let mut open: Vec<(usize, Vec<Reach>)> = Vec::new();
    // Those of RUCM's IF … THEN … ENDIF, whose steps are not nested.
    let mut blocks: Vec<Vec<Reach>> = Vec::new();
    let has_blocks = steps.iter().any(|step| step.text.as_str().to_lowercase().replace(' ', "").starts_with("endif"));
    for (index, step) in steps.iter().enumerate() {
        let depth = step.depth + step.number.as_ref().map_or(0, |number| number.matches('.').count());
        let opening = step.opening();
        if opening.after("endif").or(opening.after("end if")).or(opening.after("elseif")).is_some() {
            blocks.pop();
        } else if let ([word], Some(guards)) = (opening, blocks.last_mut())
            && word.among("else")
        {
            *guards = if let [only] = &guards[..] {
                vec![Reach { test: only.test.clone().negated(), ..only.clone() }]
            } else {
                Vec::new()
            };
        }
        open.retain(|(outer, _)| *outer < depth);
        let first = findings.candidates.len();
        for site in context.sites_of(steps, index) {
            let start = findings.candidates.len();
            let guards = sentence(site, trust::CONDITION, findings);
            let outer = open.iter().flat_map(|(_, guards)| guards).chain(blocks.iter().flatten());
            findings.candidates[start..]
                .iter_mut()
                .for_each(|candidate| candidate.reach.extend(outer.clone().cloned()));
            if has_blocks && site.words().last().is_some_and(|word| word.among("then")) && blocks.len() < DEEPEST {
                blocks.push(guards);
            } else if site.words().after("if").is_some() && open.len() < DEEPEST {
                open.push((depth, guards));
            }
        }
        positions.extend((first..findings.candidates.len()).map(|candidate| (candidate, index)));
    }
    positions
}

/// Runs every rule that reads a sentence, and gives what its "if" clauses demand.
pub fn sentence(site: Site, confidence: f64, findings: &mut Findings) -> Vec<Reach> {
    let (words, mut guards, mut plain) = (site.words(), Vec::new(), site.words().to_vec());
    for conditional in conditionals(words, site.context.parties).into_iter().rev() {
        let clause = &words[conditional.words.clone()];
        let consequence = words[conditional.words.end..].until(|word| word.among("otherwise else"));
        let is_error = complains(consequence) || complains(&words[..conditional.words.start]);
        let is_claim =
            conditional.is_check && words[..conditional.words.start].last().is_none_or(|it| !it.among("if whether"));
        let must_hold = is_claim || !is_error && complains(site.otherwise());
        let readings = site.context.reader().read(clause);
        let is_single = readings.len() == 1 || clause.locate("or").is_none();
        for reading in readings {
            let Some(reading) = named(reading, findings) else { continue };
            let reading = among_options(site, clause, reading).negated_if(conditional.is_negated);
            let reading = if conditional.is_check || must_hold { expected(reading) } else { reading };
            let is_plain = conditional.is_temporal
                && !is_error
                && reading.limits.is_empty()
                && matches!(reading.tone, Tone::Neutral | Tone::Sound)
                && (reading.kind != Kind::Choice || reading.stated == ["yes"]);
            let is_vague =
                reading.is_weak && (!clause.iter().any(|word| word.verb.is_some()) || reading.kind == Kind::Choice);
            let confidence = if is_plain || is_vague { trust::DOUBTFUL.min(confidence) } else { confidence };
            let evidence = site.context.evidence(site.step, reading.bytes.clone(), Rule::Structural);
            let mut candidate = match must_hold && !reading.limits.is_empty() {
                true => reading.demand(confidence, &evidence),
                false => reading.candidate(is_error && !conditional.is_check, confidence, &evidence),
            };
            candidate.is_local = candidate.name == "action";
            let candidate = findings.add(candidate);
            if is_single && !conditional.is_check {
                guards.push(Reach { candidate, test: reading.test(), evidence });
            }
        }
        plain.drain(conditional.words);
    }
    let first = findings.candidates.len();
    let scale = (confidence / trust::CONDITION).min(1.0);
    let mut found = inputs::of(site, &plain);
    for listed in lists::of(site, &plain) {
        let names = |candidate: &Candidate| candidate.outcomes.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
        if !found.iter().any(|other| other.is_sure() && names(other).starts_with(&names(&listed))) {
            found.push(listed);
        }
    }
    found.extend(checked(site, &plain));
    found.extend(questions::asked_whether(site, &plain));
    found.extend(questions::optional_step(site, &plain));
    found.extend(requirements::demands(site, &plain));
    for mut candidate in found {
        candidate.confidence *= scale;
        findings.add(candidate);
    }
    findings.candidates[first..].iter_mut().for_each(|candidate| candidate.reach.clone_from(&guards));
    requirements::keep_statement(site, findings);
    guards
}

/// `If the user selects "Add"` and `If the user selects "Remove"` are two values of one choice.
fn among_options(site: Site, clause: &[Word], reading: Reading) -> Reading {
    let label = |words: &'_ [Word]| {
        let picked = words.windows(2).find(|pair| pair[0].is(Set::Presses) && pair[1].shape == Shape::Quotation)?;
        Some(picked[1].text.clone())
    };
    let sentences = site.context.case.steps.iter().take(100).flat_map(|step| &step.sentences);
    let is_option =
        |sentence: &&Sentence| sentence.words.locate("if").is_some_and(|at| at < 2) && label(&sentence.words).is_some();
    match label(clause).filter(|_| reading.kind == Kind::Choice && sentences.filter(is_option).nth(1).is_some()) {
        Some(label) => Reading {
            name: "action".to_owned(),
            stated: vec![label],
            tone: Tone::Named,
            opposite: "other".to_owned(),
            ..reading
        },
        None => reading,
    }
}

/// "If valid" is about what was named last.
fn named(reading: Reading, findings: &Findings) -> Option<Reading> {
    if reading.name != UNNAMED {
        return Some(reading);
    }
    let last = findings
        .candidates
        .last()
        .filter(|last| last.scope + 1 == findings.scopes.len() && reading.tone != Tone::Neutral)?;
    Some(Reading { name: last.name.clone(), ..reading })
}

/// "validates the stock's availability"
fn checked(site: Site, words: &[Word]) -> Option<Candidate> {
    let clause = Clause::of(words, site.context.parties).filter(|it| it.party != Some(Party::Person))?;
    let object = Phrase::of(clause.rest.skipping(|word| word.among("for")), site.context.parties)
        .filter(|_| clause.verb.is_some_and(|verb| verb.is(Set::Checks)))?;
    let evidence = site.evidence(object.nouns, Rule::Subject);
    let qualities = [
        ("availability", "available"),
        ("uniqueness", "unique"),
        ("validity", "valid"),
        ("eligibility", "eligible"),
        ("existence", "existing"),
        ("correctness", "correct"),
    ];
    let Some((_, state)) = qualities.iter().find(|(quality, _)| object.head().lower == *quality) else {
        let state = object
            .states()
            .find(|word| !word.among("successful"))
            .filter(|_| object.rest.iter().all(|it| !it.is_helper()));
        return Some(match state.and_then(|word| Some(Reading::state(&object.name(), &word.lower, word.state()?))) {
            Some(reading) => reading.candidate(false, trust::IMPLIED, &evidence),
            None => Candidate::new(&object.name(), Kind::Condition, trust::OBJECT, evidence),
        });
    };
    let owner = object.rest.after("of").and_then(|rest| Phrase::of(rest, site.context.parties)).map(|it| it.name());
    let name = owner.unwrap_or_else(|| object.nouns[..(object.nouns.len() - 1).max(1)].spelled());
    Some(Reading::state(&name, state, State::named(state)?).candidate(false, trust::IMPLIED, &evidence))
}

/// What a step checks is what the normal flow needs, even if it is that something has not happened.
fn expected(reading: Reading) -> Reading {
    let is_denial = reading.stated[0].starts_with("not ")
        || reading.stated[0].starts_with("does not ")
        || reading.stated[0] == "no";
    if reading.tone == Tone::Fault && !is_denial || !reading.limits.is_empty() {
        reading
    } else {
        Reading { tone: Tone::Sound, ..reading }
    }
}
