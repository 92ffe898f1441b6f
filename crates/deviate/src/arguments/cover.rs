//! The options of `deviate cover`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deviate_model::{Format, Syntax};

use super::ExecOptions;
use super::explore::short_random_seed;
use super::values::{self, Names};

const FORMATS: Names<Format> = &[
    ("tsv", Format::Tsv),
    ("csv", Format::Csv),
    ("json", Format::Json),
    ("markdown", Format::Markdown),
    ("pict-json", Format::JsonPairs),
];
const PICT: &str = "PICT's options";

#[derive(Debug, Args)]
pub struct CoverArguments {
    /// The parameters and constraints, in PICT's language or ACTS's format. `-` is standard input
    #[arg(value_name = "MODEL")]
    pub model: PathBuf,
    /// How many parameters' values to combine in every way [default: 2]
    #[arg(long, value_name = "1..6", value_parser = values::count(1..=6), allow_negative_numbers = true)]
    pub strength: Option<usize>,
    /// How long to look for a smaller suite; 0 takes the first one [default: a fixed amount of work]
    #[arg(long, value_name = "TIME", value_parser = time, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// Another seed gives another suite [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// How many threads to work with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = values::count(1..=256), allow_negative_numbers = true)]
    pub threads: Option<usize>,
    /// How to write the rows [default: by the name given to -o, or tsv]
    #[arg(long, value_parser = values::one_of(FORMATS), ignore_case = true)]
    pub format: Option<Format>,
    /// Write to this file, which is replaced only once the result is whole
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Keep this suite's rows, and add only those that are needed
    #[arg(long, value_name = "SUITE")]
    pub extend: Option<PathBuf>,
    /// Generate nothing: say how much this suite covers, and what it misses
    #[arg(long, value_name = "SUITE", conflicts_with_all = ["extend", "max_rows", "seed_rows", "statistics"])]
    pub measure: Option<PathBuf>,
    /// Stop after the N rows that cover most, and say what share that is
    #[arg(long, value_name = "N", value_parser = values::count(1..=1_000_000_000), allow_negative_numbers = true)]
    pub max_rows: Option<usize>,
    #[command(flatten)]
    pub exec: ExecOptions,
    #[command(flatten)]
    pub pict: PictOptions,
}

#[derive(Debug, Args)]
#[command(next_help_heading = PICT)]
pub struct PictOptions {
    /// /o:N, which is --strength without its limit
    #[arg(long, value_name = "N|max", value_parser = order, overrides_with = "strength")]
    pub order: Option<Order>,
    /// /e:FILE, rows that the suite must hold. An empty cell is filled in
    #[arg(long, value_name = "FILE")]
    pub seed_rows: Option<PathBuf>,
    /// /r or /r:N, which takes a random seed unless one is given, and prints it
    #[arg(long)]
    pub random: bool,
    /// /s, which prints the counts and the time in place of the rows
    #[arg(long)]
    pub statistics: bool,
    /// /d:C, a character, or `space` or `tab` [default: ,]
    #[arg(long, value_name = "C", value_parser = character)]
    value_separator: Option<char>,
    /// /a:C [default: |]
    #[arg(long, value_name = "C", value_parser = character)]
    alias_separator: Option<char>,
    /// /n:C [default: ~]
    #[arg(long, value_name = "C", value_parser = character)]
    negative_prefix: Option<char>,
    /// /c, which tells names and values apart by their letter case
    #[arg(long)]
    case_sensitive: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Order {
    Of(usize),
    Highest,
}

impl CoverArguments {
    pub fn syntax(&self) -> Syntax {
        let (given, usual) = (&self.pict, Syntax::default());
        Syntax {
            value_separator: given.value_separator.unwrap_or(usual.value_separator),
            alias_separator: given.alias_separator.unwrap_or(usual.alias_separator),
            negative_prefix: given.negative_prefix.unwrap_or(usual.negative_prefix),
            is_case_sensitive: given.case_sensitive,
        }
    }

    /// A new one at each call, with `/r`.
    pub fn draw_seed(&self) -> u64 {
        self.seed.or_else(|| self.pict.random.then(short_random_seed)).unwrap_or(0)
    }
}

fn time(text: &str) -> Result<Duration, String> {
    let is_zero = text.trim().parse() == Ok(0.0) || humantime::parse_duration(text) == Ok(Duration::ZERO);
    if is_zero { Ok(Duration::ZERO) } else { values::time(text).map_err(|fix| format!("{fix}, or 0")) }
}

fn order(text: &str) -> Result<Order, &'static str> {
    if text.eq_ignore_ascii_case("max") {
        return Ok(Order::Highest);
    }
    let number = text.trim().parse::<f64>().ok().filter(|number| *number >= 1.0);
    number.map(|number| Order::Of(number as usize)).ok_or("give a whole number from 1, or max, as in /o:3")
}

fn character(text: &str) -> Result<char, &'static str> {
    match text {
        "space" => Ok(' '),
        "tab" => Ok('\t'),
        _ => text.parse().map_err(|_| "give one character, in quotes if the shell needs them, or space or tab"),
    }
}
