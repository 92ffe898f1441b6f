//! Who may use the workbench: only a page of its own, opened by somebody who has seen the address.

use std::sync::atomic::{AtomicBool, Ordering};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use sha2::{Digest, Sha256};

use crate::status::Failure;

pub struct Guard {
    /// The first part of every path. A cookie would also go to the app under test, since cookies know no ports.
    token: String,
    /// Stands for the token once. Other users of the machine can read the command line that opens the browser.
    ticket: String,
    has_ticket: AtomicBool,
}

pub(super) enum Admission<'a> {
    /// The path after the token.
    Granted(&'a str),
    Redirected(String),
    Refused(&'static str),
}

impl Guard {
    pub(super) fn new() -> Result<Self, Failure> {
        let draw = || -> Result<String, Failure> {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes)
                .map_err(|error| Failure::could_not_run(format!("can't draw a token: {error}")))?;
            Ok(format!("{:032x}", u128::from_ne_bytes(bytes)))
        };
        Ok(Self { token: draw()?, ticket: draw()?, has_ticket: AtomicBool::new(false) })
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    pub fn ticket(&self) -> &str {
        self.has_ticket.store(true, Ordering::Relaxed);
        &self.ticket
    }

    pub(super) fn admit<'a>(&self, headers: &HeaderMap, path: &'a str) -> Admission<'a> {
        // Any port will do, so that it can be forwarded. Another name means that somebody's domain points here.
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok()?.parse::<Authority>().ok());
        let Some(host) = host.filter(|host| ["127.0.0.1", "localhost"].contains(&host.host())) else {
            return Admission::Refused("The workbench answers only as 127.0.0.1 or localhost.");
        };
        if headers.get_all(header::ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
            return Admission::Refused("The workbench answers only its own page.");
        }
        let path = path.strip_prefix('/').unwrap_or_default();
        let (first, rest) = path.split_once('/').map_or((path, None), |(first, rest)| (first, Some(rest)));
        // Comparing digests takes no longer for a guess that is nearly right.
        let is = |secret: &str| Sha256::digest(first) == Sha256::digest(secret);
        let is_ticket = || is(&self.ticket) && self.has_ticket.swap(false, Ordering::Relaxed);
        match rest {
            Some(rest) if is(&self.token) => Admission::Granted(rest),
            _ if is(&self.token) || is_ticket() => Admission::Redirected(format!("/{}/", self.token)),
            _ => {
                Admission::Refused("Open the whole address that `deviate workbench` printed. It is new at each start.")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ticket_works_once_and_only_after_it_is_handed_out() {
        let guard = Guard::new().unwrap();
        let headers = HeaderMap::from_iter([(header::HOST, "localhost:9".parse().unwrap())]);
        let is_let_in = || matches!(guard.admit(&headers, &format!("/{}/", guard.ticket)), Admission::Redirected(_));
        assert!(!is_let_in());
        guard.ticket();
        assert_eq!([is_let_in(), is_let_in()], [true, false]);
    }
}
