use url::Url;

/// An address with its identifiers blanked out, so that `/book/3?from=search` and `/book/7` are one place.
pub fn route(address: &str) -> String {
    let Ok(url) = Url::parse(address) else { return address.to_owned() };
    let client_route = url.fragment().filter(|fragment| fragment.starts_with(['/', '!']));
    match client_route.and_then(|fragment| fragment.split('?').next()) {
        Some(fragment) => format!("{}#{}", blank_identifiers(url.path()), blank_identifiers(fragment)),
        None => blank_identifiers(url.path()),
    }
}

/// The scheme, host and port of a web address.
pub fn origin(address: &str) -> Option<String> {
    let origin = Url::parse(address).ok()?.origin();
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
}
