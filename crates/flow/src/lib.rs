//! The flow language: parsing, printing and filling in variables. It does no I/O.

mod comments;
mod error;
mod flow;
mod lex;
mod nearness;
mod parse;
mod step;
mod template;

pub use comments::{CLOSES_THE_TAB, OPENS_A_TAB, RECORDED_AT};
pub use error::FlowError;
pub use flow::{Flow, Line};
pub use nearness::Nearness;
pub use step::{Claim, SAMPLE_PREFIX, Step, parse_tick};
pub use template::{Piece, SECRET_PREFIX, Template, UNIQUE};

/// A target whose texts may still hold variables.
pub type Target = deviate_screen::Target<Template>;
