//! From the visitor's options to what the browser is given.

use std::path::Path;
use std::sync::LazyLock;
use std::time::SystemTime;

use deviate_play::Secrets;
use deviate_web::{Access, Cookie, StorageState};
use regex::Regex;
use url::Url;

use super::{Source, address};
use crate::arguments::VisitorOptions;
use crate::console;
use crate::status::Failure;

/// Browsers allow an origin 5 MB of local storage, and a file may hold several.
const LARGEST_STATE_IN_MIB: usize = 32;
/// A shorter value, such as `true`, would be hidden wherever the app happens to show it.
const SHORTEST_SECRET: usize = 8;
static SECRET_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(?i)auth|bypass|jwt|key|pass|secret|sess|sid|token").expect("a valid pattern"));

pub fn load(options: &VisitorOptions, url: &Url, secrets: &mut Secrets) -> Result<Access, Failure> {
    let mut access = Access { accepts_any_certificate: options.insecure, ..Access::default() };
    access.credentials = match &options.auth {
        Some((user, password)) => {
            let password = fill_in("--auth", password, secrets)?;
            address::keep_secret(address::PASSWORD_VARIABLE, &password, secrets);
            Some((fill_in("--auth", user, secrets)?, password))
        }
        None => address::credentials(url),
    };
    for (name, value) in &options.headers {
        access.headers.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
        access.headers.push((name.clone(), value_of("--header", name, value, secrets)?));
    }
    if let Some(path) = &options.storage_state {
        access.storage = read_state(path, url, secrets)?;
    }
    for (name, value) in options.cookies.iter().flatten() {
        let (value, url) = (value_of("--cookie", name, value, secrets)?, url.origin().ascii_serialization());
        access.storage.cookies.push(Cookie { name: name.clone(), value, url: Some(url), ..Cookie::default() });
    }
    Ok(access)
}

fn fill_in(option: &str, text: &str, secrets: &mut Secrets) -> Result<String, Failure> {
    address::fill_in(text, secrets).map_err(|fix| Failure::bad_input(format!("{option} needs a secret"), fix))
}

fn value_of(option: &str, name: &str, text: &str, secrets: &mut Secrets) -> Result<String, Failure> {
    let value = fill_in(option, text, secrets)?;
    if value.contains(char::is_control) {
        let message = format!("the value of {option} {name} holds a line break or another control character");
        return Err(Failure::bad_input(message, "remove it from the environment variable"));
    }
    if value == text {
        hide_if_secret(name, &value, secrets);
    }
    Ok(value)
}

fn hide_if_secret(name: &str, value: &str, secrets: &mut Secrets) {
    /// No cookie or token is longer, and a pattern for a whole cache would take long to build.
    const LONGEST_SECRET: usize = 4096;
    if SECRET_NAME.is_match(name) && (SHORTEST_SECRET..=LONGEST_SECRET).contains(&value.len()) {
        let word = name.to_uppercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
        address::keep_secret(&format!("env.DEVIATE_{word}"), value, secrets);
    }
}

fn read_state(path: &Path, url: &Url, secrets: &mut Secrets) -> Result<StorageState, Failure> {
    const FIX: &str = "give the file that Playwright's `context.storageState({ path })` writes";
    let source = Source::read_up_to(path, LARGEST_STATE_IN_MIB)?;
    let refuse = |message: String| Failure::bad_input(format!("{}: {message}", source.name), FIX);
    // Neither the line nor the value at fault is quoted, since the file is full of secrets.
    let mut state: StorageState = serde_json::from_str(&source.text).map_err(|error| {
        let flaw = if error.is_data() { "is not as in a storageState file" } else { "is not JSON" };
        refuse(format!("what stands at line {}, column {} {flaw}", error.line(), error.column()))
    })?;
    if let Some(cookie) = state.cookies.iter().find(|cookie| !cookie.is_usable()) {
        return Err(refuse(format!(
            "the cookie {:?} needs a domain, and a sameSite of Strict, Lax or None",
            cookie.name
        )));
    }
    let warn = |what: &str| console::tell(&format!("warning: {} {what}", source.name));
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64();
    let has_expired = |cookie: &mut Cookie| cookie.expires.is_some_and(|time| (0.0..now).contains(&time));
    for cookie in state.cookies.extract_if(.., has_expired) {
        warn(&format!("has a cookie that has expired, {:?}. Save the file again if the app needs it", cookie.name));
    }
    let host = url.host_str().unwrap_or_default();
    let cookie_places = state.cookies.iter().filter_map(|cookie| cookie.domain.as_ref().or(cookie.url.as_ref()));
    let mut places = cookie_places.chain(state.origins.iter().map(|store| &store.origin));
    if !places.any(|place| place.contains(host) || host.ends_with(place)) {
        warn(&format!("holds nothing for {host}. It must be saved from the same host as --url names"));
    }
    if state.origins.iter().any(|store| !store.databases.is_empty()) {
        warn("holds IndexedDB databases, which are not restored");
    }
    let items = state.origins.iter().flat_map(|store| &store.local_storage).map(|item| (&item.name, &item.value));
    for (name, value) in state.cookies.iter().map(|cookie| (&cookie.name, &cookie.value)).chain(items) {
        hide_if_secret(name, value, secrets);
    }
    Ok(state)
}
