//! `deviate cover --exec`: runs a command for each row, and names the combinations that make it fail.

mod account;
mod bench;
mod environment;
mod process;

use std::time::Duration;

use account::Account;
use bench::{Bench, Log};
use deviate_cover::Effort;
use deviate_localise::{Settings, localise};
use deviate_model::{Format, Model, Row};
use deviate_play::lock;
use deviate_rows::{Quiet, cells_of_row};

use crate::arguments::ExecOptions;
use crate::console;
use crate::input::model::ModelFile;
use crate::interrupt::interrupt;
use crate::output::Output;
use crate::status::{Failure, Status};

const USUAL_LIMIT: Duration = Duration::from_secs(60);

/// `strength` is that at which the suite covers the whole model, if it does.
pub fn exec(
    command: &str,
    options: &ExecOptions,
    file: &ModelFile,
    suite: &[Row],
    (strength, generation): (Option<usize>, &deviate_cover::Settings),
    output: &Output,
) -> Result<Status, Failure> {
    let (model, variables) = (&file.model, environment::variables(file)?);
    let (workers, limit) = (options.workers.unwrap_or(1), options.timeout.unwrap_or(USUAL_LIMIT));
    let mut bench =
        Bench { model, command, variables, workers, limit, interrupt: interrupt(), log: Default::default() };
    // A long --time is meant for the suite, and not for each round of rows that is added to it.
    let effort = if generation.effort == Effort::Time(Duration::ZERO) { generation.effort } else { Effort::Usual };
    let settings = Settings { strength, effort, seed: generation.seed, most_runs: options.max_probes };
    let diagnosis = localise(model, suite, &settings, &mut bench, &Quiet(interrupt()));

    let log = lock(&bench.log);
    let mut account = Account::of(model, suite, &diagnosis, &log);
    let trouble = log.trouble.as_ref().map(|reason| {
        let fix = "check its name and its path, and that it may be run; a shell's exit status 126 or 127 means this";
        Failure::could_not_run(format!("the --exec command could not run: {reason}\nhelp: {fix}"))
    });
    let status = if interrupt().is_raised() {
        (account.status, account.summary) = ("interrupted", format!("Interrupted. {}", account.summary));
        Status::Interrupted
    } else if let Some(failure) = trouble {
        if log.ends.is_empty() {
            return Err(failure);
        }
        console::tell(&failure.text);
        account.status = "could-not-run";
        if diagnosis.culprits.is_empty() { Status::CouldNotRun } else { Status::AppFailed }
    } else if account.status == "failed" {
        Status::AppFailed
    } else {
        Status::NothingWrong
    };
    match output.format {
        None => output.write(|out| out.write_all(account.text().as_bytes())),
        Some(Format::Json | Format::JsonPairs) => {
            output.write(|out| writeln!(out, "{}", serde_json::to_string_pretty(&account)?))
        }
        Some(_) => {
            console::tell(account.text().trim_end());
            write_verdicts(model, &log, output)
        }
    }?;
    Ok(status)
}

/// Every row, in the order first run.
fn write_verdicts(model: &Model, log: &Log, output: &Output) -> Result<(), Failure> {
    let mut rows: Vec<_> = log.rows.iter().collect();
    rows.sort_by_key(|(_, tried)| tried.place);
    let names = rows.iter().take(1).flat_map(|(row, _)| cells_of_row(model, row)).map(|cell| cell.name);
    let header: Vec<String> = names.chain(["verdict".to_owned()]).collect();
    let line = |&(row, tried)| {
        let values = cells_of_row(model, row as &Row).into_iter().map(|cell| cell.marked_value());
        values.chain([account::verdict(model, row, Some(tried)).to_owned()]).collect()
    };
    output.write_table(&header, rows.iter().map(line))
}
