//! One module for each command, and what they share.

mod cover;
mod demo;
mod explore;
mod run;
mod session;

pub use cover::cover;
pub use demo::demo;
pub use explore::explore;
pub use run::run;
