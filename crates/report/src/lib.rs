//! Turns a command's events into what the user gets: progress and a summary on the terminal, flows for the findings,
//! `report.html`, `report.json` and `junit.xml`.

mod coverage;
mod embedding;
mod exports;
mod findings;
mod folder;
mod html;
mod invocation;
mod json;
mod judgement;
mod junit;
mod manifest;
mod record;
mod reporter;
mod rows;
mod terminal;
mod text;
mod transfer;
mod verdict;
mod wording;

pub use embedding::{Embedded, LOGO, SCRIPT, STYLES, Slot};
pub use exports::write_beside_findings;
pub use html::chart::coverage as coverage_chart;
pub use html::fit::{Fit, Profile};
pub use html::plots::page as plots_page;
pub use invocation::{Command, Ending, Invocation, shell_line};
pub use judgement::{region_line, tally as judgement_tally};
pub use reporter::{Reporter, Summary};
pub use text::printable;
