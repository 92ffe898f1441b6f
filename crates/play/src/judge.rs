//! The built-in checks on what a driver signals.

use std::sync::LazyLock;

use deviate_events::{Check, Problem};
use deviate_screen::{DriverError, Signal, route, shorten};
use regex::Regex;
use url::{Position, Url};

use crate::{Setup, pattern};

/// What `fetch`, XMLHttpRequest's wrappers and module loaders say when a request gets no answer.
static NO_ANSWER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)failed to fetch|abort|network ?error|load failed|cancell?ed|loading (css )?chunk"));
static EXCEPTION_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b[A-Z]\w+(?:Error|Exception)\b"));
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?is)<script.*?</script>|<style.*?</style>|<head>.*?</head>|<[^>]*>"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\w*\d\w*"));

/// The server took the request and then gave no usable answer.
const DROPPED: [&str; 6] = [
    "EMPTY_RESPONSE",
    "CONNECTION_RESET",
    "CONNECTION_CLOSED",
    "TOO_MANY_REDIRECTS",
    "INVALID_HTTP_RESPONSE",
    "INVALID_REDIRECT",
];
const UNREACHABLE: [&str; 9] =
    ["REFUSED", "NAME_", "ADDRESS_", "CERT_", "SSL_", "TIMED_OUT", "UNSAFE_PORT", "DISCONNECTED", "CONNECTION_FAILED"];

pub(crate) fn is_unreachable(reason: &str) -> bool {
    UNREACHABLE.iter().any(|known| reason.contains(known))
}

pub(crate) struct Judge<'a> {
    pub setup: &'a Setup,
    /// Everything that the user has entered in this run.
    pub typed: &'a [String],
}

impl Judge<'_> {
    pub fn signals(&self, signals: &[Signal]) -> Result<Vec<Problem>, DriverError> {
        let is_excused = |signal: &Signal| match signal {
            Signal::RequestFailed { aborted, url, .. } => *aborted || !self.setup.is_own_site(url),
            _ => false,
        };
        let lost_a_request = signals.iter().any(is_excused);
        let mut problems = Vec::new();
        for signal in signals {
            problems.extend(match signal {
                Signal::Exception { message, leaving, .. }
                    if (*leaving || lost_a_request) && NO_ANSWER.is_match(message) =>
                {
                    None
                }
                Signal::Exception { message, stack, scripts, site, .. } => {
                    Some(self.exception(message, stack, scripts, site))
                }
                Signal::Challenged(origin) => {
                    let reason =
                        format!("{origin} asks for a user name and password. Give the right ones with --auth.");
                    return Err(DriverError::Unreachable(reason));
                }
                Signal::ConsoleError(text) => {
                    let message = self.setup.secrets.excerpt(text, 200);
                    Some(Problem::new(Check::ConsoleError, &message, NUMBER.replace_all(&message, "0")))
                }
                Signal::Critical(text) => {
                    let message = self.setup.secrets.excerpt(text, 200);
                    let detail = self.setup.secrets.excerpt(text, 4000);
                    Some(Problem {
                        detail,
                        ..Problem::new(Check::Critical, &message, NUMBER.replace_all(&message, "0"))
                    })
                }
                Signal::Died { how, last_words } => {
                    let message = self.setup.secrets.excerpt(how, 200);
                    let detail = shorten(&self.setup.secrets.scrub(last_words), 4000);
                    Some(Problem { detail, ..Problem::new(Check::Crash, &message, NUMBER.replace_all(&message, "0")) })
                }
                Signal::ErrorStatus { method, url, status, body, is_page } => {
                    self.error_status(method, url, *status, body, *is_page)
                }
                Signal::RequestFailed { aborted: false, method, url, reason, is_page } => {
                    self.no_answer(method, url, reason, *is_page)?
                }
                _ => None,
            });
        }
        Ok(problems)
    }

    fn exception(&self, message: &str, stack: &str, scripts: &[String], site: &str) -> Problem {
        let is_own = scripts.is_empty() || scripts.iter().any(|script| self.setup.is_own_site(script));
        let line = self.setup.secrets.excerpt(&message.replace(&self.setup.origins()[0], ""), 200);
        let class = line.split_once(':').map_or("", |(class, _)| class).trim();
        // A message that quotes the user's input changes with it, so it can't tell one failure from another.
        let quotes_input = self.typed.iter().any(|text| !text.trim().is_empty() && quotes(message, text.trim()));
        Problem {
            detail: shorten(&self.setup.secrets.scrub(stack), 4000),
            variety: (!quotes_input).then(|| NUMBER.replace_all(&line, "0").into_owned()),
            ..Problem::new(
                if is_own { Check::Exception } else { Check::OtherSite },
                format!("uncaught {line}"),
                format!("{class} {site}"),
            )
        }
    }

    fn error_status(&self, method: &str, url: &str, status: u16, body: &str, is_page: bool) -> Option<Problem> {
        let check = match status {
            _ if !self.setup.is_own_site(url) => Check::OtherSite,
            500.. => Check::ServerError,
            404 | 410 if method == "GET" && (is_page || !url.ends_with("/favicon.ico")) => Check::BrokenLink,
            _ => return None,
        };
        let body = self.setup.secrets.scrub(body);
        let answer = MARKUP.replace_all(&body, "\n");
        let answer: Vec<&str> = answer.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let answer = answer.join("\n");
        let mut problem = self.request(check, &format!("HTTP {status}"), method, url);
        // An answer that names no exception is another failure than one that does. One that was not read may be either.
        let exception = EXCEPTION_NAME.find(&answer).map_or("", |name| name.as_str());
        problem.variety = (!answer.is_empty()).then(|| exception.to_owned());
        problem.detail = format!("{}\n\n{}", problem.detail, shorten(&answer, 2000)).trim().to_owned();
        Some(problem)
    }

    fn no_answer(&self, method: &str, url: &str, reason: &str, is_page: bool) -> Result<Option<Problem>, DriverError> {
        let origin = deviate_screen::origin(url).unwrap_or_default();
        let is_there = |copy: &Url| copy.origin().ascii_serialization() == origin;
        let check = if is_unreachable(reason) && (is_page || self.setup.copies().iter().any(is_there)) {
            let help = match reason.contains("CERT_") {
                true => "If its certificate is self-signed, add --insecure.",
                false => "Is the app running there?",
            };
            return Err(DriverError::Unreachable(format!("{origin} can't be reached ({reason}). {help}")));
        } else if !self.setup.is_own_site(url) {
            Check::OtherSite
        } else if DROPPED.iter().any(|known| reason.contains(known)) {
            Check::ServerError
        } else if is_unreachable(reason) {
            Check::BrokenLink
        } else {
            return Ok(None);
        };
        Ok(Some(self.request(check, &format!("no answer ({})", reason.trim_start_matches("net::")), method, url)))
    }

    fn request(&self, check: Check, outcome: &str, method: &str, url: &str) -> Problem {
        let from = if check == Check::OtherSite { Position::BeforeHost } else { Position::BeforePath };
        let place = Url::parse(url).map_or_else(|_| url.to_owned(), |url| url[from..Position::AfterPath].to_owned());
        // The path comes first, so that allowing one route's failure doesn't allow those of the routes below it.
        let message = format!("{method} {} gave {outcome}", self.setup.secrets.excerpt(&place, 160));
        Problem {
            detail: format!("{method} {}", self.setup.secrets.excerpt(url, 1000)),
            ..Problem::new(check, message, format!("{outcome} {method} {}", route(url)))
        }
    }
}

/// Whether `text` stands in `message` as more than a piece of some word.
fn quotes(message: &str, text: &str) -> bool {
    let start: String = text.chars().take(10).collect();
    message.match_indices(&start).any(|(at, _)| {
        let is_glued_before = message[..at].ends_with(char::is_alphanumeric);
        let is_glued_after = start == text && message[at + start.len()..].starts_with(char::is_alphanumeric);
        !is_glued_before && !is_glued_after
    })
}
