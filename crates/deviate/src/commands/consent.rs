//! Confines a program before a search, and asks first if the search could change somebody's real data.

use deviate_play::Setup;

use crate::arguments::SafetyOptions;
use crate::console;
use crate::input::{Flows, Program};
use crate::status::{Failure, Status};

/// `doing` and `done` name the work, as "exploring" and "explored".
pub fn get_consent(flows: &mut Flows, safety: &SafetyOptions, (doing, done): (&str, &str)) -> Result<(), Failure> {
    let (warning, fix) = if let Some(program) = &mut flows.program {
        if program.confine()? {
            return Ok(());
        }
        let warning = format!("{}, so {doing} may overwrite your files and reach the network", Program::NO_CONFINEMENT);
        if safety.yes {
            console::tell(&format!("warning: {warning}"));
        }
        (warning, "install bubblewrap. Or, on a machine with nothing to lose, add --yes")
    } else {
        let Some(origin) = remote_origin(flows, safety) else { return Ok(()) };
        let warning = format!("{origin} is not on this machine, and {doing} changes an app's data");
        (flows.secrets.scrub(&warning), "if it is a test copy that you may change, add --yes")
    };
    if safety.yes {
        return Ok(());
    }
    match console::ask(&format!("{warning}. Go on?")) {
        Some(true) => Ok(()),
        Some(false) => Err(Failure { status: Status::BadInput, text: format!("Nothing was {done}.") }),
        None => Err(Failure::bad_input(warning, fix)),
    }
}

fn remote_origin(flows: &Flows, safety: &SafetyOptions) -> Option<String> {
    let more_origins = [&safety.allow_origin[..], &flows.opened_origins()].concat();
    let urls = &flows.copies.urls;
    Setup { more_origins, more_copies: urls[1..].to_vec(), ..Setup::new(urls[0].clone()) }.remote_origin()
}
