//! The command that the workbench runs. There is one at a time, since two would change the app's data under each other.

use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::{env, thread};

use deviate_play::lock;
use deviate_report::shell_line;

use crate::arguments::{self, TypedOptions};
use crate::input::address::hide_passwords;
use crate::status::{Failure, Status};
use crate::supervision;

const MOST_OUTPUT: usize = 64 << 10;
const SECRET_OPTIONS: [&str; 3] = ["auth", "cookie", "header"];

pub(super) struct Order<'a> {
    /// As in "Exploring".
    pub doing: &'static str,
    /// The address of the page that shows its result.
    pub place: String,
    pub command: &'a [&'a str],
    pub words: Vec<String>,
}

#[derive(Clone, Hash)]
pub(super) struct Job {
    /// Tells it from an earlier one with the same command.
    pub number: usize,
    pub doing: &'static str,
    pub place: String,
    pub command_line: String,
    pub output: String,
    pub stage: Stage,
}

#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub(super) enum Stage {
    Running,
    Stopping,
    Stopped,
    Done,
    /// It has only its output to show.
    Refused,
}

impl Job {
    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Stopping)
    }

    /// Whether its output says something that the page doesn't.
    pub fn wants_reading(&self) -> bool {
        self.stage == Stage::Refused || self.output.lines().any(|line| line.starts_with("warning: "))
    }

    pub fn last_line(&self) -> &str {
        self.output.lines().last().unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Jobs(Mutex<Option<(Child, Arc<Mutex<Job>>)>>);

impl Jobs {
    /// The one that runs, or else the last.
    pub(super) fn latest(&self) -> Option<Job> {
        let mut latest = lock(&self.0);
        let (child, job) = latest.as_mut()?;
        let stage = match child.try_wait().ok().flatten().map(|status| status.code()) {
            None if child.stdin.is_some() => Stage::Running,
            None => Stage::Stopping,
            Some(Some(code)) if code == Status::Interrupted as i32 => Stage::Stopped,
            Some(Some(code)) if code <= Status::AppFailed as i32 => Stage::Done,
            Some(_) => Stage::Refused,
        };
        Some(Job { stage, ..lock(job).clone() })
    }

    pub(super) fn check_idle(&self) -> Result<(), Failure> {
        match self.latest().filter(Job::is_under_way) {
            Some(job) => Err(Failure::bad_input(
                format!("the workbench is still {}", job.doing.to_lowercase()),
                "wait for that to end, or stop it",
            )),
            None => Ok(()),
        }
    }

    pub(super) fn start(&self, order: Order, typed: &TypedOptions) -> Result<(), Failure> {
        self.check_idle()?;
        let Order { doing, place, command, words } = order;
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        // A mistyped value is told beside its form.
        typed.read(command, &words)?;
        let typed = typed.taken_by(command);
        let shown = typed.iter().filter(|(long, _)| !SECRET_OPTIONS.contains(&long.as_str()));
        let shown: Vec<String> = shown.map(|(_, word)| hide_passwords(&word.to_string_lossy())).collect();
        let program = arguments::program();
        let line = [&[program.as_str()], command, &Vec::from_iter(shown.iter().map(String::as_str)), &words].concat();

        let number = self.latest().map_or(1, |job| job.number + 1);
        let (command_line, output) = (shell_line(line.into_iter().flat_map(as_typed)), String::new());
        let job = Arc::new(Mutex::new(Job { number, doing, place, command_line, output, stage: Stage::Running }));
        let spawn = || -> io::Result<Child> {
            let mut process = Command::new(env::current_exe()?);
            // Reports give the program's name in their commands.
            #[cfg(unix)]
            std::os::unix::process::CommandExt::arg0(&mut process, &program);
            process.arg(supervision::FLAG).args(command).args(typed.iter().map(|(_, word)| word)).args(&words);
            let (reader, writer) = io::pipe()?;
            let child = process.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
            let job = Arc::clone(&job);
            thread::spawn(move || {
                BufReader::new(reader).split(b'\n').map_while(Result::ok).for_each(|it| add(&job, &it))
            });
            Ok(child)
        };
        let child = spawn().map_err(|error| Failure::could_not_run(format!("can't start {program}: {error}")))?;
        *lock(&self.0) = Some((child, job));
        Ok(())
    }

    pub(super) fn stop(&self) {
        lock(&self.0).iter_mut().for_each(|(child, _)| child.stdin = None);
    }

    /// Stops it, and waits until it has written its report and closed its browsers.
    pub fn finish(&self) {
        lock(&self.0).iter_mut().for_each(|(child, _)| drop(child.wait()));
    }
}

/// An option and its value as two words, which need no quotes.
fn as_typed(word: &str) -> Vec<&str> {
    match word.split_once('=') {
        Some((option, value)) if option.starts_with("--") && !value.starts_with('-') => vec![option, value],
        _ => vec![word],
    }
}

fn add(job: &Mutex<Job>, line: &[u8]) {
    let output = &mut lock(job).output;
    output.extend([&String::from_utf8_lossy(line), "\n"]);
    if output.len() > 2 * MOST_OUTPUT {
        output.replace_range(..output.ceil_char_boundary(output.len() - MOST_OUTPUT), "…");
    }
}
