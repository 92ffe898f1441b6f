//! `deviate cover`: prints a model's suite, extends one, or measures one.

mod extension;
mod measurement;
mod progress;
mod seeds;

use std::time::{Duration, Instant};

use deviate_cover::{Effort, Settings, Suite, Validity};
use deviate_model::Speller;
use extension::Extension;
pub use progress::watched;

use super::exec::exec;
use crate::arguments::{CoverArguments, Order};
use crate::console;
use crate::figures::{count, percent};
use crate::input::model::{self, ModelFile};
use crate::interrupt::interrupt;
use crate::output::Output;
use crate::status::{Failure, Status};

pub fn cover(arguments: &CoverArguments) -> Result<Status, Failure> {
    check_pipes(arguments)?;
    let file = model::load(&arguments.model, &arguments.syntax())?;
    let strength = strength(arguments.pict.order.or(arguments.strength.map(Order::Of)), &file)?;
    if let Some(suite) = &arguments.measure {
        return measurement::measure(arguments, &file, strength, suite);
    }
    // All input is read first: once Ctrl-C is handled, it can't end a wait for a pipe.
    let mut extension = arguments.extend.as_deref().map(|path| Extension::load(path, &file)).transpose()?;
    let seed_file = arguments.pict.seed_rows.as_deref().map(|path| seeds::load(path, &file)).transpose()?;
    let output = output_of(arguments)?;
    let validity = watched(|watcher| file.validity(watcher))?;
    file.warn_of_impossible_values(&validity);
    let old = extension.as_mut().map(|it| it.valid_rows(&file, &validity, arguments.max_rows)).transpose()?;
    let settings = Settings {
        strength,
        effort: arguments.time.map_or(Effort::Usual, Effort::Time),
        seed: arguments.draw_seed(),
        threads: arguments.threads.unwrap_or(0),
        given: seeds::after(old.unwrap_or_default(), seed_file, &file, &validity),
    };
    if arguments.pict.random {
        console::tell(&format!("Used seed: {}", settings.seed));
    }

    let start = Instant::now();
    let suite = watched(|watcher| deviate_cover::generate(&file.model, &settings, watcher));
    let mut suite = suite.map_err(|refusal| file.refuse(refusal))?;
    let was_interrupted = interrupt().is_raised();
    if was_interrupted {
        console::tell(&format!(
            "Interrupted. This suite of {} is complete, and the smallest so far.",
            count(suite.rows.len(), "row")
        ));
    }
    let is_whole = arguments.max_rows.is_none_or(|most| most >= suite.rows.len());
    if let Some(most) = arguments.max_rows {
        console::tell(&cut(&mut suite, most, &file));
    }
    if let Some(command) = &arguments.exec.exec {
        return exec(command, &arguments.exec, &file, &suite.rows, (is_whole.then_some(strength), &settings), &output);
    }
    if arguments.pict.statistics {
        output.write(|out| out.write_all(statistics(&suite, start.elapsed()).as_bytes()))?;
    } else {
        print(&suite, &file, extension.as_ref(), output)?;
    }
    Ok(if was_interrupted { Status::Interrupted } else { Status::NothingWrong })
}

fn output_of(arguments: &CoverArguments) -> Result<Output, Failure> {
    let summarised = arguments.extend.as_ref().filter(|_| arguments.pict.statistics);
    let inputs = [Some(&arguments.model), arguments.measure.as_ref(), summarised];
    Ok(Output::to(arguments.output.as_deref(), inputs.into_iter().flatten())?.in_format(arguments.format))
}

fn check_pipes(arguments: &CoverArguments) -> Result<(), Failure> {
    let others = [&arguments.extend, &arguments.measure, &arguments.pict.seed_rows].into_iter().flatten();
    match others.chain([&arguments.model]).filter(|path| *path == "-").count() {
        0 | 1 => Ok(()),
        _ => Err(Failure::bad_input("only one file can be standard input", "give the others by their paths")),
    }
}

fn strength(order: Option<Order>, file: &ModelFile) -> Result<usize, Failure> {
    let parameters = file.model.parameters.len();
    match order {
        None => Ok(Settings::default().strength.min(parameters)),
        Some(Order::Highest) => Ok(parameters),
        Some(Order::Of(strength)) if strength <= parameters => Ok(strength),
        Some(Order::Of(strength)) => Err(Failure::bad_input(
            format!("the strength is {strength}, and {} has only {}", file.source.name, count(parameters, "parameter")),
            format!("lower it to {parameters}, which gives every combination"),
        )),
    }
}

/// Those of a suite that `run --model` plays.
pub fn settings_for_rows(
    file: &ModelFile,
    validity: &Validity,
    strength: Option<usize>,
    seed: Option<u64>,
) -> Result<Settings, Failure> {
    Ok(Settings {
        strength: self::strength(strength.map(Order::Of), file)?,
        seed: seed.unwrap_or(0),
        given: seeds::after(Vec::new(), None, file, validity),
        ..Settings::default()
    })
}

/// Says what is left.
pub fn cut(suite: &mut Suite, most: usize, file: &ModelFile) -> String {
    let (before, whole) = (suite.rows.len(), suite.curve.last().copied().unwrap_or_default());
    suite.rows.truncate(most);
    let part = suite.curve.get(most - 1).copied().unwrap_or(whole);
    let is_weighted = file.model.parameters.iter().flat_map(|it| &it.values).any(|value| value.weight > 1);
    format!(
        "Rows: {} of {before}, covering {} of the {}{}.",
        suite.rows.len(),
        percent(part.tuples as f64, whole.tuples as f64),
        count(whole.tuples, "tuple"),
        if is_weighted { format!(", and {} by weight", percent(part.weight, whole.weight)) } else { String::new() },
    )
}

/// In PICT's layout, which scripts read.
fn statistics(suite: &Suite, time: Duration) -> String {
    let (tuples, seconds) = (suite.curve.last().map_or(0, |covered| covered.tuples), time.as_secs());
    let time = format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!("Combinations:   {tuples}\nGenerated tests:{}\nGeneration time:{time}\n", suite.rows.len())
}

fn print(suite: &Suite, file: &ModelFile, extension: Option<&Extension>, output: Output) -> Result<(), Failure> {
    let mut speller = Speller::new(&file.model, file.syntax.negative_prefix);
    let rows = suite.rows.iter().map(|row| speller.cells(row));
    let Some(extension) = extension else {
        return output.write_table(&file.model.header(), rows);
    };
    let (header, rows) = extension.merge(file, rows);
    output.write_table(&header, rows)?;
    console::tell(&extension.account(file, suite.rows.len()));
    Ok(())
}
