//! Browsers on a Selenium Grid. WebDriver starts and ends them, and the grid passes their own protocol through.

mod client;
mod lease;
mod pool;
mod status;

use std::time::Duration;

pub(crate) use lease::Lease;
pub(crate) use pool::Pool;
use url::Url;

#[derive(Clone, Debug)]
pub struct Grid {
    /// It may hold a user name and password.
    pub url: Url,
    /// How long to go on asking while the grid gives no browser at all.
    pub patience: Duration,
    /// Tells the user why nothing is happening.
    pub tell: fn(&str),
}
