//! The map of the app's places: what its boxes and lines say.

mod forest;
mod layout;

use deviate_events::{Origin, Survey, Way, shorten};

use self::forest::Forest;
pub(super) use self::layout::{BOX_HEIGHT, BOX_WIDTH};
use self::layout::{Layout, Spot};
use super::mark::Mark;
use crate::printable;
use crate::wording::count;

/// As many characters as fit in a box.
const LONGEST_LABEL: usize = 28;
const LONGEST_TEXT: usize = 200;
const MOST_MARKS: usize = 7;

pub(super) struct Map {
    pub width: usize,
    pub height: usize,
    pub nodes: Vec<Node>,
    pub lines: Vec<Line>,
    pub left_out: usize,
}

pub(super) struct Node {
    pub index: usize,
    pub spot: Spot,
    pub on_happy_path: bool,
    pub label: String,
    pub heading: String,
    pub tooltip: String,
    pub marks: Vec<Mark>,
    pub unmarked: usize,
    /// How many of the places left out lie beyond it.
    pub beyond: usize,
}

pub(super) struct Line {
    pub class: &'static str,
    /// SVG path data.
    pub path: String,
    pub step: String,
    /// Where there is room to write the step, and how wide that is.
    pub caption: Option<(Spot, usize)>,
}

impl Map {
    pub fn of(survey: &Survey, marks: &[Vec<Mark>]) -> Self {
        let forest = Forest::of(survey, |place| !marks[place].is_empty());
        let is_happy = |place: usize| survey.places[place].on_happy_path;
        let is_spine =
            |way: &&Way| way.origin == Origin::Flow && way.from != way.to && is_happy(way.from) && is_happy(way.to);
        let is_onward = |way: &&Way| forest.roots.windows(2).any(|pair| pair == [way.from, way.to]);
        let (onward, bypasses): (Vec<&Way>, _) = survey.ways.iter().filter(is_spine).partition(is_onward);
        let spans: Vec<_> = bypasses.iter().map(|way| way.from.min(way.to)..=way.from.max(way.to)).collect();
        let lanes = layout::lanes(&spans);
        let Layout { spots, width, height } = Layout::of(&forest, lanes.iter().max().map_or(0, |last| last + 1));

        let line = |way: &Way, class, path: &dyn Fn(Spot, Spot) -> String| {
            let path = path(spots[way.from]?, spots[way.to]?);
            Some(Line { class, path, step: one_line(&way.step), caption: None })
        };
        let branches = forest.branches.iter().map(|branch| line(branch.way_in?, "detour", &layout::branch));
        let bypasses = bypasses.iter().zip(lanes);
        let bypasses =
            bypasses.map(|(way, lane)| line(way, "happy bypass", &|from, to| layout::bypass(from, to, lane)));
        let onward = onward.iter().map(|way| {
            Some(Line { caption: spots[way.from].map(layout::caption), ..line(way, "happy", &layout::onward)? })
        });
        let lines = branches.chain(bypasses).chain(onward).flatten().collect();

        let node =
            |(index, spot): (usize, &Option<Spot>)| Some(Node::of(survey, &forest, index, (*spot)?, &marks[index]));
        let nodes: Vec<Node> = spots.iter().enumerate().filter_map(node).collect();
        Self { width, height, left_out: survey.places.len() - nodes.len(), nodes, lines }
    }
}

impl Node {
    fn of(survey: &Survey, forest: &Forest, index: usize, spot: Spot, marks: &[Mark]) -> Self {
        let (place, branch) = (&survey.places[index], &forest.branches[index]);
        let mut tooltip = format!("{}\n{}", one_line(&place.window), count(place.visits, "visit"));
        tooltip.extend(branch.way_in.map(|way| format!("\nReached by: {}", one_line(&way.step))));
        Self {
            index,
            spot,
            on_happy_path: place.on_happy_path,
            label: label(&place.window),
            heading: one_line(place.heading.as_deref().unwrap_or_default()),
            tooltip,
            marks: marks.iter().take(MOST_MARKS).cloned().collect(),
            unmarked: marks.len().saturating_sub(MOST_MARKS),
            beyond: branch.beyond,
        }
    }

    /// The middle of a mark. The marks sit in a row on the box's top edge, and end at its right.
    pub fn mark_middle(&self, position: usize) -> usize {
        const PITCH: usize = 23;
        BOX_WIDTH + PITCH / 3 - PITCH * (self.marks.len() + usize::from(self.unmarked > 0) - position)
    }
}

fn one_line(text: &str) -> String {
    shorten(&printable(text), LONGEST_TEXT)
}

/// Drops parts from the start, since long routes share theirs and a dialog's name comes last. The page cuts the end of
/// what is still too long.
fn label(window: &str) -> String {
    let window = one_line(window);
    let route = window.split_once(" [").map_or(window.as_str(), |(route, _)| route);
    let dialog = (route.len() < window.len()).then_some(route.len());
    let cuts = route.match_indices('/').map(|(index, _)| index).chain(dialog).filter(|&index| index > 0);
    let mut label = window.clone();
    for cut in cuts {
        if label.chars().count() > LONGEST_LABEL {
            label = format!("…{}", &window[cut..]);
        }
    }
    label
}
