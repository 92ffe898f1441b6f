//! Where the app was when a flow was recorded. Its steps have paths, so that `--url` can point them elsewhere.

use deviate_flow::{Flow, RECORDED_AT};
use url::Url;

/// The address in a comment such as `# Recorded at http://localhost:3000/`, above the first step.
pub fn home(flow: &Flow) -> Option<Url> {
    let mut addresses = flow.heading().filter_map(|comment| Url::parse(comment.strip_prefix(RECORDED_AT)?).ok());
    addresses.find(|url| matches!(url.scheme(), "http" | "https"))
}
