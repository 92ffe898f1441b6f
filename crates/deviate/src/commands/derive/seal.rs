//! A first line that tells whether anybody has edited a file since `derive` wrote it.

use std::fs;
use std::path::Path;

use deviate_flow::Flow;

use crate::saving::checksum;

const HEADING: &str = "# Written by `deviate derive`, which won't overwrite it once it is edited. Checksum ";

pub fn sealed(text: &str) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !line.starts_with(HEADING)).collect();
    format!("{HEADING}{}\n{}", checksum(&lines), lines.iter().flat_map(|line| [line, "\n"]).collect::<String>())
}

/// Whether the file has lines that `derive` did not write.
pub fn is_broken(path: &Path) -> bool {
    let bytes = if path.is_file() { fs::read(path).unwrap_or_default() } else { Vec::new() };
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = Flow::source_lines(&text).collect();
    lines.split_first().is_some_and(|(first, rest)| first.strip_prefix(HEADING) != Some(&checksum(rest)))
}
