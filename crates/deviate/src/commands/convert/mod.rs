//! `deviate convert`: other tools' tests to and from flows.

mod exporting;
mod output;

use deviate_convert::Loss;
use deviate_convert::export::Format;
use deviate_flow::Flow;

use crate::arguments::ConvertArguments;
use crate::console;
use crate::input::Source;
use crate::status::{Failure, Status};

pub fn convert(arguments: &ConvertArguments) -> Result<Status, Failure> {
    let format = arguments.output.extension().and_then(|extension| Format::of_extension(extension.to_str()?));
    let format = format.ok_or_else(|| {
        let message = format!("the name {} doesn't say what to write", arguments.output.display());
        Failure::bad_input(message, format!("with -o, name a file such as {}", Format::FILES))
    })?;
    let source = Source::read(&arguments.input)?;
    let flow = Flow::parse(&source.text).map_err(|mistakes| source.refuse(mistakes))?;
    let exported = exporting::export(format, &flow, &arguments.input, &arguments.output, arguments)?;
    let file = output::Output::new(arguments.output.clone(), Some(format), &exported.text);
    file.check(std::slice::from_ref(&arguments.input), arguments.force)?;
    file.write()?;
    warn(&source.name, &exported.losses);
    console::say(&format!("Wrote {}", arguments.output.display()));
    Ok(Status::NothingWrong)
}

fn warn(flow: &str, losses: &[Loss]) {
    losses.iter().for_each(|loss| console::tell(&format!("warning: {flow}:{}: {}", loss.line, loss.message)));
}
