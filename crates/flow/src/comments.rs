//! The comments that recorders and importers write, and that are read back. They stand in users' flows.

/// Above the first step, it comes before the address that the flow's paths start from.
pub const RECORDED_AT: &str = "Recorded at ";

/// Beside a step. An export to a tool that doesn't follow tabs by itself goes by these words.
pub const OPENS_A_TAB: &str = "opens a new tab";
pub const CLOSES_THE_TAB: &str = "closes the tab";
