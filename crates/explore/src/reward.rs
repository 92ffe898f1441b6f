//! What a run earns.

/// For input to the same window as the last: a novice experiments in one place.
pub(crate) const SAME_PLACE: u64 = 5;
pub(crate) const REJOINED: u64 = 1000;

pub(crate) const NEW_INPUT: u64 = 100;
/// For each function that runs for the first time, up to as much as a new screen earns.
pub(crate) const NEW_FUNCTION: u64 = 25;
/// For a move that gets its persona what they are after.
pub(crate) const IN_CHARACTER: u64 = 20;
pub(crate) const NEW_SCREEN: u64 = 500;
pub(crate) const NEW_FAILURE: u64 = 2000;
/// Many faults show only pages after their cause.
pub(crate) const FINISHED: u64 = 100;
/// The table pays most for rejoining at once, so beside discovery it counts for this much less.
pub(crate) const TABLE_DISCOUNT: u64 = 20;

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Score {
    pub table: u64,
    pub discovery: u64,
}

impl Score {
    pub fn total(self) -> u64 {
        self.table + self.discovery
    }
}

/// The paper's pullback table, which scores an input against the flow's next step.
pub(crate) fn pullback(same_widget_name: bool, same_window: bool) -> u64 {
    match (same_widget_name, same_window) {
        (false, false) => 0,
        (true, false) => 10,
        (false, true) => 50,
        (true, true) => REJOINED,
    }
}
