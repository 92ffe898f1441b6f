//! Turns a person's or a Selenium suite's input into a flow. It knows no searches.
//!
//! Both recorders read the screen as it was before an input, name the widget as a person would, and add to a
//! transcript, which merges and tidies the steps.

mod hand;
mod lasting;
mod scene;
mod tabs;
mod transcript;
mod uploads;
mod vault;
pub mod webdriver;

pub use hand::Scribe;
pub use transcript::Recording;
pub use uploads::Uploads;
pub use vault::Vault;
