//! What a search had discovered after each run. The measures differ in scale, so each has a small chart of its own.

use deviate_events::Milestone;

/// The side of the square that a line is drawn in. The page stretches it.
pub(super) const SIDE: usize = 1000;

pub(super) struct Curve {
    pub label: &'static str,
    pub total: usize,
    pub runs: usize,
    /// The run by which the total was reached, unless it is zero.
    pub last_rise: Option<usize>,
    /// For an SVG `polyline`.
    pub points: String,
}

pub(super) fn of(milestones: &[Milestone]) -> Vec<Curve> {
    let curves = [
        curve("Screens", milestones, |milestone| milestone.screens),
        curve("Distinct inputs", milestones, |milestone| milestone.inputs),
        curve("JavaScript functions", milestones, |milestone| milestone.functions),
        curve("Distinct failures", milestones, |milestone| milestone.failures),
    ];
    curves.into_iter().flatten().collect()
}

fn curve(label: &'static str, milestones: &[Milestone], measure: fn(&Milestone) -> usize) -> Option<Curve> {
    let last = milestones.last().filter(|last| last.runs > 0)?;
    let (runs, total) = (last.runs, measure(last));
    let highest = milestones.iter().map(measure).fold(1, usize::max);
    let point = |milestone: &Milestone| {
        format!("{},{}", SIDE * milestone.runs / runs, SIDE - SIDE * measure(milestone) / highest)
    };
    let points: Vec<String> = [Milestone::default()].iter().chain(milestones).map(point).collect();
    let last_rise = milestones.iter().find(|milestone| total > 0 && measure(milestone) == total);
    Some(Curve { label, total, runs, last_rise: last_rise.map(|milestone| milestone.runs), points: points.join(" ") })
}
