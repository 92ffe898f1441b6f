//! A finding's number, as a link to it from elsewhere on the page.

use deviate_events::{Place, shorten};

use crate::findings::{Category, Listed};

const LONGEST_TITLE: usize = 200;

#[derive(Clone)]
pub(super) struct Mark {
    pub anchor: String,
    pub number: usize,
    pub tone: &'static str,
    pub title: String,
}

impl Mark {
    pub fn of(listed: &Listed) -> Self {
        let category = Category::of(listed.finding);
        Self {
            anchor: format!("{}-{}", category.title().to_lowercase(), listed.number),
            number: listed.number,
            tone: match category {
                Category::Confirmed => "bad",
                Category::Flaky => "doubtful",
                Category::Ignored => "known",
            },
            title: format!("{}. {}", listed.name(), shorten(&listed.finding.problem.headline(), LONGEST_TITLE)),
        }
    }
}

/// The marks of each place, in the order of the places.
pub(super) fn by_place(places: &[Place], findings: &[Listed]) -> Vec<Vec<Mark>> {
    let marks =
        |place: &Place| findings.iter().filter(|listed| listed.finding.window == place.window).map(Mark::of).collect();
    places.iter().map(marks).collect()
}
