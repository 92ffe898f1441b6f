//! The counterpart of what a check or a `read` names, which may be plain text and no control.

use deviate_flow::{Claim, Target};
use deviate_meaning::{Features, Kind};
use deviate_screen::{LONGEST_NAME, Need, Role, Screen, tidy};

use super::carry::{MOST_CANDIDATES, claim_of};
use super::{phrases, proof};
use crate::features;
use crate::spelling::Speller;
use crate::task::Context;

const MOST_LOOKED_AT: usize = 400;

/// The best come first.
pub(crate) fn targets_like(
    context: &Context,
    speller: Speller,
    screen: &Screen,
    index: usize,
    is_wanted: impl Fn(usize) -> bool,
) -> Vec<(Target, f64)> {
    let lesson = &context.guide.lessons[index];
    // Text answers to the caption that the step names, and its value is what differs.
    let caption = proof::name_of(&lesson.step).map(|name| speller.filled(name));
    let own = match (caption, lesson.features.first()) {
        (Some(name), Some(own)) if own.kind == Kind::Text => Features { name, ..own.clone() },
        (_, own) => own.cloned().unwrap_or_default(),
    };
    let is_named = |&at: &usize| !screen.widgets[at].inert && !screen.widgets[at].label().trim().is_empty();
    let among: Vec<usize> =
        (0..screen.widgets.len()).filter(is_named).filter(|&at| is_wanted(at)).take(MOST_LOOKED_AT).collect();
    let caption_of = |at: usize| phrases::caption(screen.widgets[at].label()).to_owned();
    let describe = |&at: &usize| match screen.widgets[at].role {
        Role::TEXT => Features { kind: own.kind, name: caption_of(at), ..Features::default() },
        _ => features::of(screen, at),
    };
    let ratings = context.rater.compare_in_earnest(&own, &[], &among.iter().map(describe).collect::<Vec<_>>());
    let mut rated: Vec<(usize, f64)> = among.into_iter().zip(ratings).collect();
    rated.sort_by(|one, other| other.1.total_cmp(&one.1));
    let only_looks = matches!(claim_of(&lesson.step), Some((_, Claim::Widget(_))));
    let spell = |(at, rating): (usize, f64)| match screen.widgets[at].role {
        Role::TEXT => Some((Target::described(None, Some(speller.text(&caption_of(at), None))), rating)),
        // Any number of widgets may answer to a check that only looks for one.
        role if only_looks && role != Role::GENERIC && screen.widgets[at].label().len() < LONGEST_NAME => {
            let name = speller.text(&tidy(screen.widgets[at].label()), Some(&lesson.step));
            Some((Target::described(Some(role), Some(name)), rating))
        }
        _ => Some((speller.target(screen, at, Need::Sight, Some(&lesson.step))?, rating)),
    };
    rated.into_iter().take(MOST_CANDIDATES + 1).filter_map(spell).collect()
}
