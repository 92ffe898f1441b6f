//! Finds the tests in a folder, among whatever else is there.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::input::Source;
use crate::input::foreign::{self, Kind};
use crate::status::Failure;

pub const HOW_TO_TRACE: &str = "run `npx playwright test --trace on`, or `pytest --tracing on`, and convert the folder \
    test-results. Elsewhere, call `context.tracing.start` with snapshots, and `stop` with a path";
const DEEPEST: usize = 16;

/// With `takes_flows`, those too.
pub fn files(folder: &Path, takes_flows: bool) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    walk(folder, 0, &mut files)?;
    files.retain(|file| is_test(file) || (takes_flows && file.extension().is_some_and(|it| it == "flow")));
    // Findings may have their exports beside them.
    let flows: HashSet<PathBuf> = files.iter().filter(|file| Kind::of(file).is_none()).cloned().collect();
    files.retain(|file| flows.contains(file) || !flows.contains(&file.with_extension("flow")));
    files.sort();
    let mut last_attempts = files.clone();
    last_attempts.retain(|file| next_attempt(file).is_none_or(|next| files.binary_search(&next).is_err()));
    if last_attempts.is_empty() {
        return Err(Failure::bad_input(format!("{} has no trace or recording", folder.display()), HOW_TO_TRACE));
    }
    Ok(last_attempts)
}

fn walk(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<(), Failure> {
    let unreadable =
        |error| Failure::bad_input(format!("can't read {}: {error}", folder.display()), "check its permissions");
    for entry in fs::read_dir(folder).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let name = entry.file_name();
        if name.to_string_lossy().starts_with('.') || name == "node_modules" {
            continue;
        }
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) && depth < DEEPEST {
            walk(&entry.path(), depth + 1, files)?;
        } else if entry.path().is_file() {
            files.push(entry.path());
        }
    }
    Ok(())
}

/// A test's results also hold its downloads and its reports, which may be archives and JSON too.
fn is_test(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match Kind::of(file) {
        Some(Kind::Trace) => {
            name.contains("trace") || fs::File::open(file).is_ok_and(deviate_convert::import::is_trace)
        }
        Some(Kind::Recording) if name.ends_with(".side") => true,
        // One that is not JSON may be a damaged recording, and is reported as that.
        Some(Kind::Recording) => match foreign::read_json(file) {
            Ok(json) => json["steps"][0]["type"].is_string(),
            Err(_) => Source::read(file).ok().is_none_or(|source| source.text.contains("\"steps\"")),
        },
        // A folder of results has all kinds of text, so there a script must say in its name that it is one.
        Some(Kind::PaperScript) => name.contains("script"),
        None => false,
    }
}

/// Where the runner puts the same trace when it tries a test again.
fn next_attempt(trace: &Path) -> Option<PathBuf> {
    let folder = trace.parent()?;
    let name = folder.file_name()?.to_str()?;
    let numbered = name.rsplit_once("-retry").and_then(|(test, number)| Some((test, number.parse::<u16>().ok()?)));
    let (test, number) = numbered.unwrap_or((name, 0));
    Some(folder.with_file_name(format!("{test}-retry{}", u32::from(number) + 1)).join(trace.file_name()?))
}
