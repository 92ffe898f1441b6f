//! How a command behaves when the workbench has started it: it keeps to the workbench's folder, writes its page as it
//! goes, and stops when its standard input ends, as that does even if the workbench is killed.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, io, process, thread};

use crate::interrupt::interrupt;
use crate::status::{Failure, Status};

/// The first word, and not a variable, which a reset command that calls Deviate would inherit.
pub const FLAG: &str = "--for-workbench";
/// Training an oracle doesn't look whether it should stop.
const TIME_TO_STOP: Duration = Duration::from_secs(20);

static FOLDER: OnceLock<PathBuf> = OnceLock::new();

/// Returns the command line without the flag.
pub fn begin(mut words: Vec<OsString>) -> Result<Vec<OsString>, Failure> {
    if words.get(1).is_some_and(|word| word == FLAG) {
        words.remove(1);
        let folder = env::current_dir().and_then(|folder| folder.canonicalize()).map_err(Failure::could_not_run)?;
        FOLDER.get_or_init(|| folder);
        let interrupt = interrupt();
        thread::spawn(move || {
            let _ = io::copy(&mut io::stdin(), &mut io::sink());
            interrupt.raise();
            thread::sleep(TIME_TO_STOP);
            process::exit(Status::Interrupted as i32);
        });
    }
    Ok(words)
}

pub fn folder() -> Option<PathBuf> {
    FOLDER.get().cloned()
}
