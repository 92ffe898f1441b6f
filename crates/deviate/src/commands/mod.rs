//! One module for each command, and what they share.

mod explore;
mod run;
mod session;

pub use explore::explore;
pub use run::run;
