//! The sizes past which a file is refused.

use crate::{Place, Problem};

pub const LARGEST_FILE_MIB: usize = 32;
/// Of plain text, Markdown, AsciiDoc, PlantUML and Mermaid, which hold far more to read in each byte.
pub const LARGEST_TEXT_MIB: usize = 4;
/// Of all that is read from one archive. Its pictures are not read.
pub const LARGEST_UNPACKED_MIB: usize = 32;
pub const MOST_ENTRIES: usize = 10_000;
/// Of XML or JSON.
pub const MOST_NODES: usize = 2_000_000;
/// Of one XML element, and of namespaces in one file.
pub const MOST_ATTRIBUTES: usize = 256;
/// Lines and cells of prose, or statements of a diagram.
pub const MOST_PIECES: usize = 100_000;
/// Of XML, JSON, HTML, lists, tables and a diagram's blocks.
pub const DEEPEST_NESTING: usize = 128;
/// In bytes. A longer text in a diagram is cut, not refused.
pub const LONGEST_LABEL: usize = 1000;

pub(crate) fn check_size(what: &str, bytes: usize, largest_mib: usize) -> Result<(), Problem> {
    if bytes <= largest_mib << 20 {
        return Ok(());
    }
    Err(Problem::new(format!("{what} is larger than {largest_mib} MiB"), SPLIT))
}

pub(crate) fn check_count(what: &str, count: usize, most: usize) -> Result<(), Problem> {
    if count <= most { Ok(()) } else { Err(too_many(what, most)) }
}

pub(crate) fn too_many(what: &str, most: usize) -> Problem {
    Problem::new(format!("the file has more than {most} {what}"), SPLIT)
}

pub(crate) fn check_depth(what: &str, depth: usize, place: impl FnOnce() -> Place) -> Result<(), Problem> {
    if depth <= DEEPEST_NESTING { Ok(()) } else { Err(too_deep(what).at(place())) }
}

pub(crate) fn too_deep(what: &str) -> Problem {
    let message = format!("{what} are nested more than {DEEPEST_NESTING} deep");
    Problem::new(message, "close those that were left open, or nest them less")
}

const SPLIT: &str = "save the use cases or diagrams that you need in a smaller file of their own";
