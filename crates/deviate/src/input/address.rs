//! The app's address, which may hold secrets.

use std::env;
use std::sync::LazyLock;

use deviate_play::Secrets;
use percent_encoding::percent_decode_str;
use regex::{Captures, Regex};
use url::Url;

use super::copies::for_worker;
use crate::status::Failure;

/// Stands for a password that was typed into the address. Setting it makes a report's replay command work.
pub const PASSWORD_VARIABLE: &str = "env.DEVIATE_URL_PASSWORD";

static VARIABLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\$\{(env\.([^}]+))\}").expect("a valid pattern"));
static PASSWORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(://[^/:@\s]*:)(\S+)@").expect("a valid pattern"));

/// An error is the fix. It never quotes the address, which may hold a password.
pub fn parse(text: &str) -> Result<Url, String> {
    const EXAMPLE: &str = "give a web address, such as http://localhost:8000";
    let text = text.trim();
    if text.starts_with(['/', '.']) {
        return Err(format!("{EXAMPLE}, not a path"));
    }
    let whole = if text.contains("://") { text.to_owned() } else { format!("http://{text}") };
    match Url::parse(&whole) {
        Ok(url) if is_web(&url) => Ok(url),
        Ok(_) => Err(format!("{EXAMPLE}: only http and https will do")),
        Err(error) => Err(format!("{EXAMPLE} ({error})")),
    }
}

pub fn is_web(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https")
}

/// Checks what can be checked without the environment.
pub fn check(text: &str) -> Result<(), String> {
    if VARIABLE.is_match(text) { Ok(()) } else { parse(&for_worker(text, 0)).map(drop) }
}

/// For an address that goes into `deviate.toml`, which teams commit.
pub fn check_for_file(text: &str) -> Result<(), Failure> {
    check(text).map_err(|fix| Failure::bad_input("this is not a usable address", fix))?;
    match parse(&for_worker(text, 0)).is_ok_and(|url| url.password().is_some()) && !VARIABLE.is_match(text) {
        true => Err(Failure::bad_input("the address holds a password", "write ${env.NAME} in its place")),
        false => Ok(()),
    }
}

/// Fills in `${env.NAME}`, and adds those values to the secrets.
pub fn fill_in(text: &str, secrets: &mut Secrets) -> Result<String, String> {
    let mut filled = text.to_owned();
    for (whole, [name, variable]) in VARIABLE.captures_iter(text).map(|found| found.extract()) {
        let value = env::var(variable).map_err(|_| format!("set the environment variable {variable}"))?;
        secrets.insert(name, &value);
        filled = filled.replace(whole, &value);
    }
    Ok(filled)
}

/// A secret that was typed out gets a variable's name, under which reports show it.
pub fn keep_secret(variable: &str, value: &str, secrets: &mut Secrets) {
    if !secrets.values().iter().any(|known| known == value) {
        secrets.insert(variable, value);
    }
}

pub fn credentials(url: &Url) -> Option<(String, String)> {
    let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
    Some((decode(url.username()), decode(url.password()?)))
}

/// Fills in `${env.NAME}`, and adds those values and any password to the secrets.
pub fn resolve(text: &str, secrets: &mut Secrets) -> Result<Url, String> {
    resolve_as(PASSWORD_VARIABLE, text, secrets)
}

/// The same for a grid's address.
pub fn resolve_grid(text: &str, secrets: &mut Secrets) -> Result<Url, String> {
    resolve_as("env.DEVIATE_REMOTE_PASSWORD", text, secrets)
}

fn resolve_as(password_variable: &str, text: &str, secrets: &mut Secrets) -> Result<Url, String> {
    let url = parse(&fill_in(text, secrets)?)?;
    if let Some((_, password)) = credentials(&url) {
        keep_secret(password_variable, &password, secrets);
    }
    Ok(url)
}

/// Keeps the line's length in characters, so that a mark under it stays in place.
pub fn hide_passwords(line: &str) -> String {
    let hide = |found: &Captures| format!("{}{}@", &found[1], "*".repeat(found[2].chars().count()));
    PASSWORD.replace_all(line, hide).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_alone_means_http() {
        assert_eq!(parse("localhost:8000").unwrap().as_str(), "http://localhost:8000/");
    }

    #[test]
    fn a_password_becomes_a_secret() {
        let mut secrets = Secrets::default();
        let url = resolve("http://ann:p%40ss word@localhost/", &mut secrets).unwrap();
        assert_eq!(secrets.scrub(url.as_str()), "http://ann:${env.DEVIATE_URL_PASSWORD}@localhost/");
    }

    #[test]
    fn a_variable_is_filled_in_and_becomes_a_secret() {
        let mut secrets = Secrets::default();
        let url = resolve("http://localhost/${env.CARGO_PKG_NAME}", &mut secrets).unwrap();
        assert_eq!(url.path(), "/deviate");
        assert_eq!(secrets.scrub(url.path()), "/${env.CARGO_PKG_NAME}");
    }

    #[test]
    fn a_quoted_line_shows_no_password() {
        assert_eq!(hide_passwords("url = 'http://ann:sécret@host:x'"), "url = 'http://ann:******@host:x'");
    }
}
