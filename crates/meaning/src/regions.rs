//! The large parts of a page that a widget lies in. They tell a link in the header from its copy in the footer.

use std::collections::BTreeSet;

/// The paths' steps may be tags or roles.
pub fn likeness(old_path: &[&str], new_path: &[&str]) -> Option<f64> {
    let [old, new] = [old_path, new_path].map(|path| path.iter().copied().filter_map(region).collect::<BTreeSet<_>>());
    let total = old.len() + new.len();
    let is_known = total > 0 && !old_path.is_empty() && !new_path.is_empty();
    is_known.then(|| 2.0 * old.intersection(&new).count() as f64 / total as f64)
}

fn region(step: &str) -> Option<&'static str> {
    match step.split('[').next()? {
        "header" | "banner" => Some("banner"),
        "footer" | "contentinfo" => Some("contentinfo"),
        "nav" | "navigation" => Some("navigation"),
        "aside" | "complementary" => Some("complementary"),
        "form" | "search" => Some("form"),
        "main" => Some("main"),
        _ => None,
    }
}
