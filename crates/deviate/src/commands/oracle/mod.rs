//! `deviate oracle`, and what `run --oracle` needs.

mod assessment;
mod check;
pub mod fit;
mod learn;
pub mod sampled;
mod sweep;

use deviate_model::Format;
use deviate_number::plain;
use deviate_oracle::{Domain, Input, MOST_CENTRES, Oracle, Point, Settings};

use crate::arguments::oracle::{OracleCommand, ShowArguments, SuggestArguments, TrainArguments};
use crate::console;
use crate::figures::count;
use crate::input::oracle::{self as file, SampleFile};
use crate::output::Output;
use crate::saving;
use crate::status::{Failure, Status};

pub fn oracle(command: &OracleCommand) -> Result<Status, Failure> {
    match command {
        OracleCommand::Check(arguments) => return check::check(arguments),
        OracleCommand::Learn(arguments) => return learn::learn(arguments),
        OracleCommand::Train(arguments) => train(arguments)?,
        OracleCommand::Suggest(arguments) => suggest(arguments)?,
        OracleCommand::Show(arguments) => show(arguments)?,
        OracleCommand::Sweep(arguments) => sweep::sweep(arguments)?,
    }
    Ok(Status::NothingWrong)
}

fn train(arguments: &TrainArguments) -> Result<(), Failure> {
    file::check_destination(&arguments.file, [&arguments.samples.path])?;
    let samples = SampleFile::load(&arguments.samples)?;
    let settings = Settings { width: arguments.width, epsilon: arguments.epsilon, keeps_all: arguments.keep_all };
    let training = deviate_oracle::train(&samples.samples, settings).map_err(|reason| samples.refuse(reason))?;
    file::write(&arguments.file, &training.oracle).map_err(|error| saving::unwritable(&arguments.file, &error))?;
    samples.warn_of(&training);
    let (all, kept) = (samples.samples.samples.len(), training.oracle.stored().samples.len());
    if all > MOST_CENTRES {
        console::tell(&format!(
            "note: the {} were thinned to {kept}, and the rest served as a test.",
            count(all, "sample")
        ));
    }
    assessment::announce(&training.oracle, &arguments.file);
    Ok(())
}

fn suggest(arguments: &SuggestArguments) -> Result<(), Failure> {
    let oracle = file::read(&arguments.oracle)?;
    let points = oracle.suggest(arguments.samples, arguments.seed);
    if points.len() < arguments.samples {
        console::tell(
            "note: the samples have every other value that the inputs can take, at their number of decimals.",
        );
    }
    print_samples(&oracle, points.iter().map(|point| (point, vec![String::new(); oracle.outputs().len()])))
}

fn show(arguments: &ShowArguments) -> Result<(), Failure> {
    let oracle = file::read(&arguments.oracle)?;
    if let Some(report) = &arguments.report {
        saving::check_for("--report", report, [&arguments.oracle])?;
        saving::replace_text(report, &fit::page(&oracle, &arguments.oracle))
            .map_err(|error| saving::unwritable_for("--report", report, &error))?;
        console::tell(&format!("Report: {}", report.display()));
    }
    if !arguments.samples {
        assessment::announce(&oracle, &arguments.oracle);
        return Ok(());
    }
    let samples = oracle.stored().samples.iter();
    print_samples(&oracle, samples.map(|sample| (&sample.inputs, sample.outputs.iter().copied().map(plain).collect())))
}

fn print_samples<'a>(oracle: &Oracle, rows: impl Iterator<Item = (&'a Point, Vec<String>)>) -> Result<(), Failure> {
    let domains: Vec<&Domain> = oracle.inputs().iter().map(|Input { domain, .. }| domain).collect();
    let names = oracle.inputs().iter().map(|input| &input.name).chain(oracle.outputs().iter().map(|it| &it.name));
    let row = |(point, outputs): (&Point, _)| {
        domains.iter().zip(point).map(|(it, value)| it.spell(*value)).chain(outputs).collect()
    };
    Output::standard(Format::Csv).write_table(&names.cloned().collect::<Vec<_>>(), rows.map(row))
}
