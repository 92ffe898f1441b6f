//! What must hold, wherever a document says it, and the prose outside the flows.

use super::{Context, Findings, Site, Statement, flow, objects};
use crate::candidate::{Candidate, Role, trust};
use crate::conditions::{Reading, Tone, quantities};
use crate::language::{Clause, Party, Phrase, Scale, Set, Word, Words, limits};
use crate::outline::Section;
use crate::{Kind, Rule};

pub fn notes(context: Context, first: usize, findings: &mut Findings) {
    // A description only repeats the flows, if there are any.
    let is_alone = !findings.candidates[first..].iter().any(Candidate::is_sure);
    for (section, steps) in &context.case.notes {
        for site in context.sites(steps) {
            let is_demand = site.words().iter().any(|word| word.among("shall must"));
            let confidence = match section {
                Section::Inputs
                    if let Some(field) = objects::field_line(site).filter(|_| {
                        site.step.depth <= steps[0].depth
                            && Clause::of(site.words().until(|it| it.among(":")), context.parties).is_none()
                    }) =>
                {
                    findings.add(field);
                    continue;
                }
                Section::Postconditions => continue,
                Section::Exits => {
                    super::branches::exit(site, findings);
                    continue;
                }
                Section::Rules | Section::Variations | Section::Inputs => trust::CONDITION,
                Section::Unlabelled if is_demand || is_alone => trust::CONDITION,
                Section::Description if is_alone => trust::CONDITION,
                _ => trust::DOUBTFUL * 0.9,
            };
            flow::sentence(site, confidence, findings);
        }
    }
}

/// "must be at least 8 characters", "cannot take more than 500", "must be unique"
pub fn demands(site: Site, words: &[Word]) -> Vec<Candidate> {
    let (parties, evidence) = (site.context.parties, site.evidence(words, Rule::Compared));
    let clause = Clause::of(words, parties);
    let refuses =
        |word: &Word| word.is(Set::Refuses) || word.does("prevent block forbid prohibit") || word.among("invalid");
    let is_refusal = clause.is_some_and(|it| it.verb.or(it.rest.first()).is_some_and(refuses));
    let is_denied = clause.is_some_and(|it| it.is_negated()) != is_refusal;
    let binds = |word: &Word| {
        word.among("must shall should can may only limited restricted")
            || word.is_any(&[Set::Bound, Set::Checks, Set::Lets])
    };
    // "Over 30 costs extra" and "over 30 requires a van" tell cases apart, and rule nothing out.
    let is_case = clause.is_some_and(|it| !is_denied && !limits(it.subject).is_empty() && it.verb.is_some());
    let is_after =
        limits(words).iter().any(|it| words[it.words.start].among("after") && it.limit.numeral.scale == Scale::Plain);
    let is_binding = (is_refusal || words.iter().any(binds)) && !is_case && !is_after;
    let is_own_duty = clause.is_some_and(|it| it.party == Some(Party::System) && !is_denied)
        && !words
            .iter()
            .any(|word| word.is_any(&[Set::Checks, Set::Lets]) || word.does("accept limit require restrict support"));
    let is_sure = is_after || !is_own_duty && (is_binding || is_case || site.is_of_normal_flow());
    let confidence = if is_sure { trust::CONDITION } else { trust::DOUBTFUL };
    let candidate = |reading: Reading| match is_binding {
        true => reading.negated_if(is_denied).demand(confidence, &evidence),
        false => reading.candidate(false, confidence, &evidence),
    };
    let mut found: Vec<Candidate> = quantities(words, parties).into_iter().map(candidate).collect();
    let demands_state = clause.is_some_and(|it| {
        it.party.is_none()
            && it.has_helper("must shall should")
            && (it.rest.opens(|word| word.state().is_some()) || it.verb.is_some_and(|verb| verb.does("match")))
    });
    if demands_state && found.is_empty() {
        let readings = site.context.reader().read(words).into_iter().filter(|reading| reading.tone == Tone::Sound);
        let candidate = |reading: Reading| Candidate {
            kind: Kind::Input,
            ..reading.candidate(
                false,
                if ["unique", "valid", "matches"].contains(&reading.stated[0].as_str()) {
                    trust::IMPLIED
                } else {
                    trust::DOUBTFUL
                },
                &evidence,
            )
        };
        found.extend(readings.map(candidate));
    }
    found.extend(unique(site, words));
    found
}

/// "a unique name", wherever it is said, backs an input of that name.
fn unique(site: Site, words: &[Word]) -> Vec<Candidate> {
    let phrase = |words| Phrase::of(words, site.context.parties);
    let of_word = |index: usize| match () {
        () if words[index].among("unique") => phrase(&words[index..]),
        () if words[index].aside.locate("unique").is_some() => phrase(&words[index..=index]),
        () => None,
    };
    let candidate = |it: Phrase| {
        let candidate = Candidate::new(&it.name(), Kind::Input, trust::OBJECT, site.evidence(it.nouns, Rule::Subject));
        candidate.with("unique", Role::Usual, Rule::Adjective).with("duplicate", Role::Error, Rule::Adjective)
    };
    (0..words.len()).filter_map(of_word).map(candidate).collect()
}

pub fn keep_statement(site: Site, findings: &mut Findings) {
    let restricts = |word: &Word| {
        word.is_negation()
            || word.among("only must shall neither unavailable incompatible mandatory")
            || word.does("require need exclude limit restrict forbid prohibit")
    };
    if site.words().iter().any(restricts) {
        findings
            .statements
            .push(Statement { words: site.words().to_vec(), evidence: site.evidence(site.words(), Rule::Stated) });
    }
}
