//! Plays a flow on any [`Driver`](deviate_screen::Driver), judges what happens, and shares the app among workers.

mod act;
mod allowance;
mod broken_text;
mod choose;
mod copies;
mod expect;
mod gate;
mod guard;
mod judge;
mod look;
mod pace;
mod player;
mod refusal;
mod reset;
pub mod risk;
mod run;
mod samples;
mod script;
mod secrets;
mod seek;
mod setup;
mod stop;
mod unique;
mod workers;

pub use allowance::{allows, without_numbers};
pub use copies::OnCopy;
pub use gate::{Company, Gate};
pub use guard::{Guard, Precedent};
pub use pace::Pace;
pub use player::{Patience, Played, Player, Veto};
pub use run::{Performance, run};
pub use samples::{Sample, Samples};
pub use script::Script;
pub use secrets::Secrets;
pub use setup::{Setup, is_loopback};
pub use stop::Stop;
pub use unique::without_unique;
pub use workers::{Workers, again_if_lost, lock};

fn pattern(source: &str) -> regex::Regex {
    regex::Regex::new(source).expect("the patterns in the source are valid")
}
