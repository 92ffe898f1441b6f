//! The source app: what is learned by playing flows on it, and the lessons that guide a search.

mod guide;
mod hints;
mod learned;
mod learning;
mod lesson;

pub(crate) use guide::Guide;
pub(crate) use learned::Trait;
pub use learned::{App, Course};
pub use learning::learn;
pub(crate) use lesson::{Duty, Lesson};
