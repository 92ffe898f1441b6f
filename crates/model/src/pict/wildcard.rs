//! `LIKE`: `*` is any run of characters, and `?` is one.

/// Only the last `*` is ever retried, which is enough, and keeps the time to pattern times text.
pub fn matches(pattern: &str, text: &str) -> bool {
    let (mut pattern, mut text) = (pattern.chars(), text.chars());
    let mut retry = None;
    loop {
        let wanted = pattern.next();
        if wanted == Some('*') {
            retry = Some((pattern.clone(), text.clone()));
            continue;
        }
        match (wanted, text.next()) {
            (None, None) => return true,
            (Some(wanted), Some(found)) if wanted == '?' || wanted == found => {}
            _ => {
                let Some((after_star, unmatched)) = &mut retry else { return false };
                if unmatched.next().is_none() {
                    return false;
                }
                (pattern, text) = (after_star.clone(), unmatched.clone());
            }
        }
    }
}
