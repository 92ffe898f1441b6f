use std::path::{Path, PathBuf};
use std::time::Duration;

use deviate_screen::{Interrupt, PROGRAM_SCHEME, origin};
use url::{Host, Url};

use crate::{Gate, Pace, Samples, Secrets};

pub fn is_loopback(url: &Url) -> bool {
    match url.host() {
        _ if url.scheme() == PROGRAM_SCHEME => true,
        Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}

/// What all workers share about the app under test.
#[derive(Debug)]
pub struct Setup {
    pub url: Url,
    /// Other copies of the app, for workers to have to themselves.
    pub more_copies: Vec<Url>,
    /// Origins that belong to the app besides that of `url`.
    pub more_origins: Vec<String>,
    pub secrets: Secrets,
    /// How long a step waits until it can act.
    pub timeout: Duration,
    pub pace: Pace,
    pub gate: Gate,
    /// The app keeps nothing from one run to the next, even with no reset command.
    pub forgets: bool,
    pub interrupt: Interrupt,
    pub samples: Samples,
    /// The folder outside which a flow reaches no file, with its links resolved.
    pub fence: Option<PathBuf>,
}

impl Setup {
    pub fn new(url: Url) -> Self {
        Self {
            url,
            more_copies: Vec::new(),
            more_origins: Vec::new(),
            secrets: Secrets::default(),
            timeout: Duration::from_secs(5),
            pace: Pace::default(),
            gate: Gate::default(),
            forgets: false,
            interrupt: Interrupt::default(),
            samples: Samples::default(),
            fence: None,
        }
    }

    /// Whether each run finds the same data.
    pub fn restores_data(&self) -> bool {
        self.forgets || self.gate.resets()
    }

    /// How long the app may go without responding.
    pub fn hang_limit(&self) -> Duration {
        Duration::from_secs(10).max(self.timeout * 2)
    }

    /// Where strays may go.
    pub fn origins(&self) -> Vec<String> {
        std::iter::once(origin(self.url.as_str()).unwrap_or_default())
            .chain(self.more_origins.iter().cloned())
            .collect()
    }

    pub fn copies(&self) -> Vec<Url> {
        std::iter::once(&self.url).chain(&self.more_copies).cloned().collect()
    }

    pub fn origins_of_all_copies(&self) -> Vec<String> {
        let mut origins = self.origins();
        origins.extend(self.more_copies.iter().filter_map(|copy| origin(copy.as_str())));
        origins.dedup();
        origins
    }

    /// The first of the app's origins that is not on this machine.
    pub fn remote_origin(&self) -> Option<String> {
        self.origins_of_all_copies().into_iter().find(|origin| !Url::parse(origin).is_ok_and(|url| is_loopback(&url)))
    }

    pub(crate) fn is_within_fence(&self, file: &Path) -> bool {
        self.fence.as_ref().is_none_or(|fence| file.canonicalize().is_ok_and(|file| file.starts_with(fence)))
    }

    /// Whether a failure at this address is the app's own. Its API may be on another port or subdomain.
    pub(crate) fn is_own_site(&self, address: &str) -> bool {
        let site = |address: &str| match Url::parse(address.trim_start_matches("blob:")).ok()?.host()? {
            Host::Domain(name) => Some(psl::domain_str(name).unwrap_or(name).to_owned()),
            address => Some(address.to_string()),
        };
        site(address).is_none_or(|theirs| self.origins().iter().any(|origin| site(origin).as_ref() == Some(&theirs)))
    }
}
