//! How much a search did.

use crate::record::Record;

pub(super) struct Figure {
    pub value: String,
    pub label: &'static str,
}

pub(super) fn of(record: &Record) -> Vec<Figure> {
    let progress = &record.progress;
    if progress.runs == 0 {
        return Vec::new();
    }
    let share = record.finished_percentage();
    let in_place = (progress.moves_in_same_window * 100).checked_div(progress.moves);
    let coverage = record.coverage();
    let unless_zero = |number: usize| (number > 0).then(|| number.to_string());
    let figures = [
        (unless_zero(progress.runs), "Runs"),
        (share.map(|share| format!("{share}%")), "Finished the task"),
        (unless_zero(progress.lost_runs), "Runs lost"),
        (unless_zero(progress.generations), "Generations"),
        (unless_zero(progress.actions), "Actions"),
        (in_place.map(|share| format!("{share}%")), "Strays that kept to one window"),
        (unless_zero(progress.screens), "Screens"),
        (unless_zero(progress.inputs), "Distinct inputs"),
        (unless_zero(progress.functions), "JavaScript functions"),
        (coverage.map(|coverage| format!("{} of {}", coverage.tried, coverage.seen())), "Widgets tried"),
        (coverage.and_then(|coverage| unless_zero(coverage.off_limits)), "Widgets off limits"),
    ];
    figures.into_iter().filter_map(|(value, label)| Some(Figure { value: value?, label })).collect()
}
