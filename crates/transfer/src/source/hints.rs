//! What other flows, of this app and of others, add to a lesson: more names for its widget, and ways to its screen.

use deviate_meaning::{Features, Kind};

use super::learned::{App, Passage};
use super::{Duty, Lesson};
use crate::features;
use crate::rating::Rater;

/// A wrong counterpart would lead the search astray, and a missed one only leaves it as it was.
const SURE: f64 = 0.7;
const MOST_NAMES: usize = 4;
const MOST_SIGNPOSTS: usize = 6;

pub(super) fn add(lesson: &mut Lesson, own: &Passage, apps: &[App], rater: &Rater) {
    if let Some(place) = &own.place {
        lesson.signposts.push(Features { link: place.window.clone(), ..features::named(Kind::Link, &place.heading) });
    }
    let Some(features) = own.widget.as_ref().filter(|_| lesson.duty != Duty::Check) else { return };
    for app in apps {
        let passages = || app.flows.iter().flat_map(|course| &course.steps);
        let others: Vec<(&Passage, Features)> = passages().filter_map(|it| Some((it, it.widget.clone()?))).collect();
        let candidates: Vec<Features> = others.iter().map(|(_, other)| other.clone()).collect();
        let scores = rater.compare(features, &[], &candidates);
        // Two flows that enter the same text have used fields that mean the same, whatever those are called.
        let entered = lesson.text().filter(|text| text.to_text().len() > 3).map(|text| format!(" {text}"));
        let enters_the_same = |other: &Passage| entered.as_ref().is_some_and(|text| other.step.ends_with(text));
        let rated =
            others.iter().zip(scores).map(|(other, score)| (other, score + f64::from(enters_the_same(other.0))));
        let Some(((counterpart, other), _)) =
            rated.filter(|(_, score)| *score >= SURE).max_by(|one, other| one.1.total_cmp(&other.1))
        else {
            continue;
        };
        if !lesson.features.contains(other) && lesson.features.len() < MOST_NAMES {
            lesson.features.push(other.clone());
        }
        let leads_there = |way: &&Passage| way.to == counterpart.from && way.from != way.to;
        let ways = passages().filter(leads_there).filter_map(|way| way.widget.clone());
        for way in ways.filter(|way| matches!(way.kind, Kind::Link | Kind::Button)) {
            if !lesson.signposts.contains(&way) && lesson.signposts.len() < MOST_SIGNPOSTS {
                lesson.signposts.push(way);
            }
        }
    }
}
