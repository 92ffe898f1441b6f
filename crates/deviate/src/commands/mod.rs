//! One module for each command, and what they share.

mod cover;
mod demo;
mod exec;
mod explore;
mod feeds;
mod run;
mod session;

pub use cover::cover;
pub use demo::demo;
pub use explore::explore;
pub use run::run;
