//! The part of what a page shows that the next run will show too.

use deviate_screen::squeeze;
use url::{Position, Url};

/// A longer text is searched by the test that reads it, and not compared whole.
pub(crate) const LONGEST_TEXT: usize = 200;

/// Order numbers, dates, times and tokens.
fn changes(word: &str) -> bool {
    let digits = word.chars().filter(char::is_ascii_digit).count();
    let is_amount = word.contains(['.', ',']) && word.chars().all(|it| !it.is_alphabetic() && !"-/:".contains(it));
    let is_date = word.trim_end_matches('.').matches('.').count() > 1;
    digits >= 4 && (!is_amount || is_date) || digits >= 3 && word.contains(':') || word.starts_with('#') && digits > 0
}

/// The longest stretch without a word that changes. What the user entered stays, whatever it looks like.
pub(crate) fn text(shown: &str, is_entered: impl Fn(&str) -> bool) -> Option<String> {
    let shown = squeeze(shown);
    let words: Vec<&str> = shown.split(' ').collect();
    let stretches = words.split(|word| changes(word) && !is_entered(word.trim_matches(['.', ',', '!', '(', ')'])));
    let longest = stretches.rev().map(|stretch| stretch.join(" ")).max_by_key(String::len)?;
    longest.contains(char::is_alphanumeric).then_some(longest)
}

/// The path, up to its first id. There is none for a site's root, which every address holds.
pub(crate) fn address(shown: &str) -> Option<String> {
    let url = Url::parse(shown).ok().filter(|url| url.scheme().starts_with("http"))?;
    let path = if url.query().is_none() { &url[Position::BeforePath..] } else { url.path() };
    let segments = path.split_inclusive('/').take_while(|segment| !segment.contains(|it: char| it.is_ascii_digit()));
    Some(segments.collect::<String>()).filter(|path| path.contains(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_that_the_app_makes_up_are_left_out() {
        for (shown, lasting) in [
            ("Your reference is FT-4102", Some("Your reference is")),
            ("Order #7 placed on 2026-01-05 at 9:41", Some("placed on")),
            ("Total:  $1,024.50", Some("Total: $1,024.50")),
            ("2 guests at 19:30.", Some("2 guests at 19:30.")),
            ("05.01.2026", None),
        ] {
            assert_eq!(super::text(shown, |word| word == "19:30").as_deref(), lasting, "{shown}");
        }
    }

    #[test]
    fn an_address_is_cut_at_its_first_id() {
        for (shown, lasting) in [
            ("http://localhost:8000/orders/17/receipt", Some("/orders/")),
            ("http://localhost/search?q=7", Some("/search")),
            ("http://localhost/#/active", Some("/#/active")),
            ("http://localhost/", None),
            ("about:blank", None),
        ] {
            assert_eq!(super::address(shown).as_deref(), lasting, "{shown}");
        }
    }
}
