//! One module for each command, and what they share.

mod browsers;
mod consent;
mod convert;
mod cover;
mod demo;
mod derive;
mod exec;
mod explore;
mod feeds;
mod healing;
mod inspect;
mod learn;
mod matcher;
mod oracle;
mod programs;
mod record;
mod run;
mod session;
mod transfer;

pub use convert::convert;
pub use cover::cover;
pub use demo::demo;
pub use derive::derive;
pub use explore::explore;
pub use inspect::inspect;
pub use learn::learn;
pub use oracle::oracle;
pub use record::{record, stand_in};
pub use run::run;
pub use transfer::transfer;
