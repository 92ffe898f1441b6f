//! Extensions and alternative flows: what opens each, and what it cuts off.

use std::collections::HashMap;

use super::flow::{self, Positions};
use super::opening::{Opening, openings, position};
use super::{Context, Findings, Site, choices, complains};
use crate::candidate::{Candidate, Reach, Role, Test, trust};
use crate::conditions::{Reading, Tone, UNNAMED};
use crate::language::{Set, Word, Words};
use crate::naming::is_general;
use crate::outline::Branch;
use crate::{Kind, Rule};

/// A use case with more candidates gets no constraints from its structure, which would grow with their square.
pub const MOST_CONSTRAINED: usize = 300;

pub fn all(context: Context, positions: &mut Positions, findings: &mut Findings) {
    let mut exits: Vec<(usize, Reach)> = Vec::new();
    let mut deeds: Vec<Opening> = Vec::new();
    for branch in &context.case.branches {
        let (openings, read) = openings(context, branch, findings);
        if openings.iter().all(|it| it.reading.is_weak)
            && says(branch, "end abort")
            && let Some(position) = position(context, branch)
        {
            // In RUCM, such a flow is what follows if its step's check fails.
            let checks = positions
                .iter()
                .take(MOST_CONSTRAINED)
                .filter(|(it, at)| *at == position && findings.candidates[*it].evidence.rule != Rule::Object);
            let reach = |candidate: usize| Reach {
                candidate,
                test: Test::Sound,
                evidence: findings.candidates[candidate].evidence.by(Rule::Structural),
            };
            exits.extend(checks.map(|(candidate, _)| (position, reach(*candidate))));
        }
        let is_fault = openings.is_empty() || openings.iter().any(|it| it.reading.tone == Tone::Fault);
        let (is_error, goes_back) = (is_error(branch), goes_back(branch));
        let mut guards = Vec::new();
        for opening in openings {
            if opening.reading.kind == Kind::Choice && opening.reading.stated == ["yes"] {
                deeds.push(opening);
                continue;
            }
            // A table of formats says the same of each field.
            let is_repeated = !context.case.fields.is_empty() && is_general(&opening.reading.name);
            let confidence = if opening.reading.is_weak || is_repeated { trust::DOUBTFUL } else { trust::BRANCH };
            let mut candidate = opening.reading.candidate(is_error, confidence, &opening.evidence);
            // The flow goes on without what was left out.
            let is_tolerated = branch.steps.len() > 1 && !is_error && !ends(&opening) && !goes_back;
            let lacking = candidate.outcomes.iter_mut().filter(|it| is_tolerated && it.name == "missing");
            lacking.for_each(|outcome| outcome.role = Role::Variant);
            guards.push(add(&opening, candidate, opening.reading.test(), positions, &mut exits, findings));
        }
        let first = findings.candidates.len();
        // "If the pet is a dog, the owner enters its licence" has more than its condition.
        let goes_on = !is_fault
            && read > 0
            && context.sites(&branch.steps).nth(read - 1).is_some_and(|it| it.words().locate("if").is_some());
        for site in context.sites(&branch.steps).skip(read - usize::from(goes_on)) {
            let start = findings.candidates.len();
            flow::sentence(site, trust::CONDITION, findings);
            // What is asked for again after an error is nothing new, and a condition this deep is rarely tested.
            for candidate in &mut findings.candidates[start..] {
                let is_new_input = candidate.kind == Kind::Input
                    && !is_error
                    && !goes_back
                    && !is_fault
                    && candidate.confidence >= trust::INPUT;
                let is_limit = !candidate.bounds.is_empty() && candidate.is_sure();
                candidate.confidence = if is_new_input || is_limit {
                    trust::IMPLIED
                } else {
                    candidate.confidence * trust::DOUBTFUL / trust::INPUT
                };
            }
            // "Duplicate name", as one of several causes under a title
            let is_cause = site.words().len() < 5 && site.step.number.is_some() && site.step.sentences.len() == 1;
            let causes = if is_cause { context.reader().read(site.words()) } else { Vec::new() };
            for cause in
                causes.iter().filter(|it| it.tone == Tone::Fault && it.rule == Rule::Adjective && it.name != UNNAMED)
            {
                findings.add(cause.candidate(true, trust::IMPLIED, &site.evidence(site.words(), Rule::Subject)));
            }
            if let Some(recovery) = choices::recovery(site).filter(|_| is_fault) {
                findings.add(recovery);
            }
        }
        if let [guard] = &guards[..] {
            findings.candidates[first..].iter_mut().for_each(|candidate| candidate.reach.push(guard.clone()));
        }
    }
    add_deeds(context, deeds, positions, &mut exits, findings);
    for (candidate, position) in positions.iter().filter(|_| positions.len() <= MOST_CONSTRAINED) {
        let earlier = exits.iter().filter(|(exit, _)| exit < position);
        findings.candidates[*candidate].reach.extend(earlier.map(|(_, reach)| reach.clone()));
    }
}

/// Gives what holds inside the branch.
fn add(
    opening: &Opening,
    candidate: Candidate,
    test: Test,
    positions: &mut Positions,
    exits: &mut Vec<(usize, Reach)>,
    findings: &mut Findings,
) -> Reach {
    let candidate = findings.add(Candidate { aliases: opening.aliases.clone(), is_branch: true, ..candidate });
    let reach = Reach { candidate, test, evidence: opening.evidence.by(Rule::Structural) };
    if let Some(position) = opening.position {
        positions.push((candidate, position));
        if ends(opening) {
            exits.push((position, Reach { test: reach.test.clone().negated(), ..reach.clone() }));
        }
    }
    reach
}

/// Deeds that each take the place of one step exclude each other, and so are the values of one parameter.
fn add_deeds(
    context: Context,
    deeds: Vec<Opening>,
    positions: &mut Positions,
    exits: &mut Vec<(usize, Reach)>,
    findings: &mut Findings,
) {
    let mut endings: HashMap<usize, usize> = HashMap::new();
    let is_refused = |opening: &Opening| opening.reading.tone == Tone::Neutral && words(opening.branch).any(complains);
    let replaces = |opening: &Opening| {
        let rejoins = goes_back(opening.branch) || says(opening.branch, "continue rejoin return");
        !is_refused(opening) && (ends(opening) || !rejoins && opening.branch.number.is_some())
    };
    deeds
        .iter()
        .filter(|it| replaces(it))
        .filter_map(|it| it.position)
        .for_each(|it| *endings.entry(it).or_default() += 1);
    let rivals =
        |opening: &Opening| replaces(opening) && opening.position.is_some_and(|position| endings[&position] > 1);
    for opening in &deeds {
        let (reading, evidence) = (&opening.reading, &opening.evidence);
        let is_title = opening.branch.steps.len() > 1
            && opening.branch.steps[0].sentences.len() == 1
            && !opening.branch.steps[0].text.as_str().ends_with('.');
        let confidence = if !reading.is_weak {
            trust::BRANCH
        } else if is_title {
            trust::IMPLIED
        } else {
            trust::DOUBTFUL
        };
        if rivals(opening) {
            let usual = opening.position.and_then(|position| usual_deed(context, position));
            let candidate = Candidate::new("action", Kind::Choice, confidence, evidence.by(Rule::Subject)).local();
            let candidate = candidate.with(usual.as_deref().unwrap_or("continue"), Role::Listed, Rule::ActorsVerb);
            let candidate = candidate.with(&reading.name, Role::Listed, Rule::ActorsVerb);
            add(opening, candidate, Test::OneOf(vec![reading.name.clone()]), positions, exits, findings);
        } else {
            let tone = if is_refused(opening) { Tone::Fault } else { reading.tone };
            let candidate = Reading { tone, ..reading.clone() }.candidate(false, confidence, evidence);
            add(opening, candidate, reading.test(), positions, exits, findings);
        }
    }
}

/// What the actor does in the normal flow, to go on.
fn usual_deed(context: Context, position: usize) -> Option<String> {
    let sentences = context.case.steps[position..].iter().take(2).flat_map(|step| &step.sentences);
    let verb =
        sentences.flat_map(|sentence| &sentence.words).find(|word| word.is(Set::Commits) && !word.is_participle())?;
    verb.base().map(str::to_owned)
}

/// Some templates list the ways out among the exit conditions.
pub fn exit(site: Site, findings: &mut Findings) {
    let is_way_out = |reading: &Reading| {
        matches!(reading.tone, Tone::Cancelling | Tone::Fault) && !reading.is_weak && reading.name != UNNAMED
    };
    for reading in site.context.reader().read(site.words()).iter().filter(|reading| is_way_out(reading)) {
        let is_sure = site.context.case.branches.is_empty();
        let evidence = site.evidence(site.words(), Rule::Subject);
        findings.add(reading.candidate(true, if is_sure { trust::IMPLIED } else { trust::OBJECT }, &evidence));
    }
}

fn words(branch: &Branch) -> impl Iterator<Item = &[Word]> {
    branch.steps.iter().flat_map(|step| &step.sentences).map(|sentence| &sentence.words[..])
}

fn is_error(branch: &Branch) -> bool {
    branch.is_exception || words(branch).any(complains)
}

fn goes_back(branch: &Branch) -> bool {
    words(branch).flatten().any(|word| word.among("again back") || word.does("resume repeat") || word.is(Set::Asks))
}

/// In a sentence of its own, as "The use case resumes" is.
fn says(branch: &Branch, verbs: &str) -> bool {
    words(branch).any(|words| words.len() < 12 && words.iter().any(|word| word.does(verbs)))
}

fn ends(opening: &Opening) -> bool {
    let says = |verbs| says(opening.branch, verbs);
    !says("resume continue rejoin restart repeat")
        && (says("end terminate abort") || opening.reading.tone == Tone::Cancelling)
}
