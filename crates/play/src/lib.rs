//! Plays a flow on any [`Driver`](deviate_screen::Driver), judges what happens, and shares the app among workers.

mod act;
mod allowance;
mod broken_text;
mod expect;
mod gate;
mod judge;
mod pace;
mod player;
mod reset;
mod run;
mod script;
mod secrets;
mod setup;
mod stop;
mod workers;

pub use allowance::without_numbers;
pub use gate::{Company, Gate};
pub use pace::Pace;
pub use player::{Patience, Played, Player, Veto};
pub use run::{Performance, run};
pub use script::Script;
pub use secrets::Secrets;
pub use setup::Setup;
pub use stop::Stop;
pub use workers::{Workers, lock};
