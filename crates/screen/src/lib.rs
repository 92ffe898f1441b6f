//! What a user sees and can do, free of any browser or toolkit.
//!
//! [`Driver`] is the narrow waist of Deviate: everything above it reads a [`Screen`], picks a
//! [`Widget`] and sends an [`Action`].

mod action;
mod describe;
mod driver;
mod find;
mod interrupt;
mod key;
mod role;
mod route;
mod screen;
mod signal;
#[cfg(feature = "simulated")]
pub mod simulated;
mod spelling;
mod target;
mod text;
mod widget;

pub use action::{Action, DialogAnswer, Refusal};
pub use describe::LONGEST_NAME;
pub use driver::{Belongings, Driver, DriverError, Fence, Freshness, Observation, Picture};
pub use find::{Lookup, Need, tidy};
pub use interrupt::Interrupt;
pub use key::{Chord, Modifier};
pub use role::Role;
pub use route::{PROGRAM_SCHEME, origin, route};
pub use screen::Screen;
pub use signal::Signal;
pub use spelling::closest_word;
pub use target::{Container, Selector, Subject, Target};
pub use text::{shorten, spell_tick, squeeze};
pub use widget::{Bounds, Field, FieldKind, Widget, WidgetId};
