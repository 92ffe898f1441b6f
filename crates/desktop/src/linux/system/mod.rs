//! The processes and folders of one run.

mod activity;
mod confinement;
mod environment;
mod needs;
mod scratch;
mod session;

pub(crate) use activity::Activity;
pub use confinement::available_means;
pub use needs::check_needs;
pub(crate) use needs::{Needs, no_accessibility_bus};
pub(crate) use scratch::Scratch;
pub(crate) use session::Session;
