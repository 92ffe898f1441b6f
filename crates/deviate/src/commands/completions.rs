use crate::arguments::{self, CompletionsArguments};
use crate::output::Output;
use crate::status::{Failure, Status};

pub fn completions(arguments: &CompletionsArguments) -> Result<Status, Failure> {
    // The generator panics if its reader has gone.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut arguments::definition(), "deviate", &mut script);
    Output::to(None, [])?.write(|out| out.write_all(&script)).map(|()| Status::NothingWrong)
}
