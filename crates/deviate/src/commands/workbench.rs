use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;

use crate::arguments::WorkbenchArguments;
use crate::interrupt::interrupt;
use crate::status::{Failure, Status};
use crate::workbench::{Workbench, router};
use crate::{console, loopback};

pub fn workbench(arguments: &WorkbenchArguments) -> Result<Status, Failure> {
    let interrupt = interrupt();
    let workbench = Arc::new(Workbench::new(arguments.typed.clone())?);
    let server = loopback::serve(arguments.port.unwrap_or(0), router(Arc::clone(&workbench))).map_err(|error| {
        Failure::could_not_run(format!("can't serve the workbench: {error}\nhelp: choose another port with --port"))
    })?;
    console::say(&format!("http://{server}/{}/", workbench.guard.token()));
    console::tell(
        "The workbench is at that address until Ctrl-C. Keep it to yourself: it gives access to this folder.",
    );
    if !arguments.no_open && io::stdout().is_terminal() {
        // The address is on the terminal anyway.
        let _ = open::that_detached(format!("http://{server}/{}/", workbench.guard.ticket()));
    }
    while !interrupt.is_raised() {
        interrupt.sleep(Duration::from_secs(1));
    }
    workbench.jobs.finish();
    Ok(Status::NothingWrong)
}
