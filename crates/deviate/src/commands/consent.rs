//! Asks before a search changes the data of an app that may be somebody's real one.

use deviate_play::Setup;

use crate::arguments::SafetyOptions;
use crate::console;
use crate::input::Flows;
use crate::status::{Failure, Status};

/// `doing` and `done` name the work, as "exploring" and "explored".
pub fn get_consent(flows: &Flows, safety: &SafetyOptions, (doing, done): (&str, &str)) -> Result<(), Failure> {
    let more_origins = [&safety.allow_origin[..], &flows.opened_origins()].concat();
    let urls = &flows.copies.urls;
    let remote = Setup { more_origins, more_copies: urls[1..].to_vec(), ..Setup::new(urls[0].clone()) }.remote_origin();
    let Some(origin) = remote.filter(|_| !safety.yes) else { return Ok(()) };
    let warning = flows.secrets.scrub(&format!("{origin} is not on this machine, and {doing} changes an app's data"));
    match console::ask(&format!("{warning}. Go on?")) {
        Some(true) => Ok(()),
        Some(false) => Err(Failure { status: Status::BadInput, text: format!("Nothing was {done}.") }),
        None => Err(Failure::bad_input(warning, "if it is a test copy that you may change, add --yes")),
    }
}
