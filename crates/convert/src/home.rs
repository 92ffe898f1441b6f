//! Where the app was when a flow was recorded. Its steps have paths, so that `--url` can point them elsewhere.

use deviate_flow::{Flow, Line};
use url::Url;

pub(crate) const RECORDED_AT: &str = "Recorded at ";

/// The address in a comment such as `# Recorded at http://localhost:3000/`, above the first step.
pub fn home(flow: &Flow) -> Option<Url> {
    let heading = flow.lines.iter().take_while(|line| line.step.is_none()).filter_map(Line::comment);
    let mut addresses = heading.filter_map(|comment| Url::parse(comment.strip_prefix(RECORDED_AT)?).ok());
    addresses.find(|url| matches!(url.scheme(), "http" | "https"))
}
