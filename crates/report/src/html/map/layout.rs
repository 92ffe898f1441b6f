//! Where the map's boxes and lines go. The happy path runs down the first column, and each step away is a column on.

use std::ops::RangeInclusive;

use super::forest::Forest;

pub(in crate::html) const BOX_WIDTH: usize = 228;
pub(in crate::html) const BOX_HEIGHT: usize = 44;
const MARGIN: usize = 16;
const COLUMN_GAP: usize = 44;
const ROW_GAP: usize = 18;
/// Leaves room for a step beside the line between two places of the happy path.
const SPINE_GAP: usize = 40;
const SPINE_INSET: usize = 22;
const LANE_WIDTH: usize = 12;
const MOST_LANES: usize = 8;
/// Keeps a line that leaves a box apart from one that arrives.
const PORT_OFFSET: usize = 8;
const BEND: usize = 8;

/// A box's top left corner.
#[derive(Clone, Copy)]
pub(in crate::html) struct Spot {
    pub left: usize,
    pub top: usize,
}

pub(super) struct Layout {
    /// For each place that is drawn.
    pub spots: Vec<Option<Spot>>,
    pub width: usize,
    pub height: usize,
}

impl Layout {
    /// Leaves a gutter on the left for so many lanes.
    pub fn of(forest: &Forest, lanes: usize) -> Self {
        let mut layout = Self { spots: vec![None; forest.branches.len()], width: 0, height: 0 };
        let left = MARGIN + if lanes == 0 { 0 } else { lane_distance(lanes - 1) };
        let mut top = MARGIN;
        for &root in forest.roots.iter().filter(|&&root| forest.branches[root].is_drawn) {
            top = layout.place(forest, root, Spot { left, top }).max(top + BOX_HEIGHT + SPINE_GAP);
        }
        layout
    }

    /// Returns the top of the first row below the place and all that hangs from it.
    fn place(&mut self, forest: &Forest, place: usize, spot: Spot) -> usize {
        self.spots[place] = Some(spot);
        self.width = self.width.max(spot.left + BOX_WIDTH + MARGIN);
        self.height = self.height.max(spot.top + BOX_HEIGHT + MARGIN);
        let left = spot.left + BOX_WIDTH + COLUMN_GAP;
        let children = forest.branches[place].children.iter().filter(|&&child| forest.branches[child].is_drawn);
        let below = children.fold(spot.top, |top, &child| self.place(forest, child, Spot { left, top }));
        below.max(spot.top + BOX_HEIGHT + ROW_GAP)
    }
}

/// A lane in the gutter for each span of the happy path, such that those which overlap differ while lanes last.
pub(super) fn lanes(spans: &[RangeInclusive<usize>]) -> Vec<usize> {
    let mut shortest_first: Vec<usize> = (0..spans.len()).collect();
    shortest_first.sort_by_key(|&index| spans[index].end() - spans[index].start());
    let mut lanes = vec![0; spans.len()];
    for (done, &index) in shortest_first.iter().enumerate() {
        let overlaps =
            |other: usize| spans[other].start() <= spans[index].end() && spans[index].start() <= spans[other].end();
        let is_free =
            |lane: &usize| !shortest_first[..done].iter().any(|&other| lanes[other] == *lane && overlaps(other));
        lanes[index] = (0..MOST_LANES).find(is_free).unwrap_or(MOST_LANES - 1);
    }
    lanes
}

fn lane_distance(lane: usize) -> usize {
    (lane + 2) * LANE_WIDTH
}

const HEAD_RIGHT: &str = "m-6 -4l6 4l-6 4";
const HEAD_DOWN: &str = "m-5 -7l5 7l5 -7";

/// Straight down to the next place of the happy path, as SVG path data.
pub(super) fn onward(from: Spot, to: Spot) -> String {
    format!("M{} {}V{}{HEAD_DOWN}", from.left + SPINE_INSET, from.top + BOX_HEIGHT, to.top - 2)
}

/// The room beside an [`onward`] line, and its width.
pub(super) fn caption(from: Spot) -> (Spot, usize) {
    let inset = SPINE_INSET + 10;
    (Spot { left: from.left + inset, top: from.top + BOX_HEIGHT + 5 }, BOX_WIDTH - inset + COLUMN_GAP / 4)
}

/// Through the gutter, to a place of the happy path that isn't the next.
pub(super) fn bypass(from: Spot, to: Spot, lane: usize) -> String {
    let (start, end) = (from.top + BOX_HEIGHT / 2 + PORT_OFFSET, to.top + BOX_HEIGHT / 2 - PORT_OFFSET);
    let side = from.left - lane_distance(lane);
    let (after_bend, before_bend) = if end > start { (start + BEND, end - BEND) } else { (start - BEND, end + BEND) };
    let inside = side + BEND;
    format!(
        "M{} {start}H{inside}Q{side} {start} {side} {after_bend}V{before_bend}Q{side} {end} {inside} {end}H{}{HEAD_RIGHT}",
        from.left,
        to.left - 2
    )
}

/// To a place in the next column, which is level with `from` or below it.
pub(super) fn branch(from: Spot, to: Spot) -> String {
    let (start, end) = (from.top + BOX_HEIGHT / 2, to.top + BOX_HEIGHT / 2);
    let trunk = to.left - COLUMN_GAP / 2;
    let descent = if start == end { String::new() } else { format!("V{}q0 {BEND} {BEND} {BEND}", end - BEND) };
    format!("M{} {start}H{trunk}{descent}H{}{HEAD_RIGHT}", from.left + BOX_WIDTH, to.left - 2)
}
