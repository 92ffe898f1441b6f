//! What is wrong with a file, where, and what to do about it.

/// Past this many the cause is one that they share, and working out each one's fix would take long.
const MOST_REMARKS: usize = 100;
/// Longer names are not typed by hand, and are slow to compare.
const LONGEST_MISSPELLING: usize = 100;

/// An error, or a warning.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// How many characters are at fault.
    pub length: usize,
    pub message: String,
    pub fix: String,
}

impl Mistake {
    pub(crate) fn on_line(line: usize, message: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { line, column: 1, length: 1, message: message.into(), fix: fix.into() }
    }
}

/// The first hundred mistakes of a kind.
#[derive(Default)]
pub(crate) struct Remarks(pub Vec<Mistake>);

impl Remarks {
    pub fn add(&mut self, mistake: impl FnOnce() -> Mistake) {
        if !self.is_full() {
            self.0.push(mistake());
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= MOST_REMARKS
    }

    pub fn keep<T>(&mut self, result: Result<T, Mistake>) -> Option<T> {
        result.map_err(|mistake| self.add(|| mistake)).ok()
    }

    /// Hands them over as errors, if there are any.
    pub fn check(&mut self) -> Result<(), Vec<Mistake>> {
        if self.0.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.0)) }
    }
}

/// The fix for a name that is none of the known ones.
pub(crate) fn suggest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    let typed = typed.trim_matches(|letter: char| letter.is_whitespace() || "[]".contains(letter)).to_lowercase();
    let comparable = known.iter().filter(|name| name.len().max(typed.len()) <= LONGEST_MISSPELLING);
    let distances = comparable.map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name));
    match distances.min_by_key(|(distance, _)| *distance) {
        Some((distance, name)) if distance * 3 <= typed.chars().count() => format!("did you mean `{name}`?"),
        _ => {
            let listed: Vec<String> = known.iter().take(8).map(|name| format!("`{name}`")).collect();
            format!("use one of {}{}", listed.join(", "), if known.len() > listed.len() { ", …" } else { "" })
        }
    }
}
