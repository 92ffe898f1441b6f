use url::Url;

/// An address with its identifiers blanked out, so that `/book/3?from=search` and `/book/7` are one place.
pub fn route(address: &str) -> String {
    let Ok(url) = Url::parse(address) else { return address.to_owned() };
    let client_route = url.fragment().filter(|fragment| fragment.starts_with(['/', '!']));
    match client_route.and_then(|fragment| fragment.split('?').next()) {
        Some(fragment) => format!("{}#{}", blank_identifiers(url.path()), blank_identifiers(fragment)),
        None => blank_identifiers(url.path()) + &routing_query(&url),
    }
}

/// Many apps serve every page from one script, and say in the query which page is meant.
fn routing_query(url: &Url) -> String {
    const NAMES: [&str; 11] =
        ["act", "action", "cmd", "controller", "do", "module", "op", "page", "route", "task", "view"];
    let is_word =
        |value: &str| value.len() <= 40 && value.chars().all(|it| it.is_ascii_alphabetic() || "-_./".contains(it));
    let routing =
        url.query_pairs().filter(|(name, value)| NAMES.contains(&&**name) && !value.is_empty() && is_word(value));
    routing.zip("?&&".chars()).map(|((name, value), mark)| format!("{mark}{name}={value}")).collect()
}

/// A desktop program's address is this scheme and its name, as in `app://mousepad/`.
pub const PROGRAM_SCHEME: &str = "app";

/// The scheme, host and port of an app's address.
pub fn origin(address: &str) -> Option<String> {
    let url = Url::parse(address).ok()?;
    if url.scheme() == PROGRAM_SCHEME {
        return Some(url[..url::Position::BeforePath].to_owned());
    }
    let origin = url.origin();
    origin.is_tuple().then(|| origin.ascii_serialization())
}

fn blank_identifiers(path: &str) -> String {
    let is_identifier = |segment: &str| {
        let digits = segment.bytes().filter(u8::is_ascii_digit).count();
        let is_version = segment.len() <= 3 && segment.starts_with('v');
        digits > 0 && !is_version
    };
    path.split('/').map(|segment| if is_identifier(segment) { "*" } else { segment }).collect::<Vec<_>>().join("/")
}

#[cfg(test)]
mod tests {
    use super::route;

    #[test]
    fn identifiers_and_queries_do_not_make_a_new_route() {
        assert_eq!(route("http://localhost/book/3?from=search#reviews"), "/book/*");
        assert_eq!(route("http://localhost/api/v2/orders/9f8e-77aa/items"), "/api/v2/orders/*/items");
        assert_eq!(route("http://localhost/app#/lists/12?tab=1"), "/app#/lists/*");
    }

    #[test]
    fn a_query_that_names_the_page_does() {
        assert_eq!(route("http://localhost/index.php?id=7&do=edit&page=2"), "/index.php?do=edit");
    }
}
