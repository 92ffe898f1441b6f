//! What the toolkit exposes through AT-SPI, as it gives it.

mod bus;
mod details;
mod dialect;
mod facts;
mod kind;
mod node;
mod object;
mod reader;
mod round;
mod table;

pub(crate) use bus::Bus;
pub(crate) use kind::Kind;
pub(crate) use node::{Node, State, Tree};
pub(crate) use object::{Object, Reply};
pub(crate) use reader::Reader;
