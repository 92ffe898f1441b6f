//! The commands and options of oracles.

use std::path::PathBuf;

use clap::{Args, Subcommand};
use deviate_number::Mark;
use deviate_oracle::{Input, MOST_CENTRES, Precision};

use super::values::{self, Names};
use super::{AppOptions, RunnerOptions, range};

const MARKS: Names<Mark> = &[("point", Mark::Point), ("comma", Mark::Comma)];

#[derive(Debug, Subcommand)]
#[command(args_override_self = true)]
pub enum OracleCommand {
    /// Learn from a table of known cases, and say how small an error the oracle can catch
    #[command(after_help = "\
Examples:
  deviate oracle train loans.csv --output payment -o loan.oracle
  deviate oracle train wave.csv --output y --width 0.5 --epsilon 0.001 -o wave.oracle")]
    Train(TrainArguments),
    /// Print a table of cases with what each should be, and a verdict
    #[command(after_help = "Example:\n  deviate oracle check loan.oracle cases.csv --report plots.html > verdicts.csv")]
    Check(CheckArguments),
    /// Learn from a version of the app that you trust, by playing a flow on it
    #[command(after_help = "\
Example:
  deviate oracle learn loan.flow --url http://localhost:8000 --samples 200 -o loan.oracle \\
    --range amount=5000..500000 --range rate=1.00..12.00 --range plan=Basic,Gold")]
    Learn(Box<LearnArguments>),
    /// Print the inputs that are most worth working out by hand
    #[command(after_help = "Example:\n  deviate oracle suggest loan.oracle -n 20 > to-work-out.csv")]
    Suggest(SuggestArguments),
    /// Say what an oracle knows, print its samples, or plot its fit
    #[command(after_help = "\
Examples:
  deviate oracle show loan.oracle --report fit.html
  deviate oracle show loan.oracle --samples > loans.csv")]
    Show(ShowArguments),
    /// Print the errors of the paper's network for each width
    #[command(after_help = "Example:\n  deviate oracle sweep wave.csv --output y --width 0.1,0.5,1 --cases more.csv")]
    Sweep(SweepArguments),
}

#[derive(Debug, Args)]
pub struct SampleOptions {
    /// The known cases, as CSV or TSV under a header. `-` is standard input
    #[arg(value_name = "SAMPLES")]
    pub path: PathBuf,
    /// A column of answers (repeatable). Every other column is an input
    #[arg(long = "output", value_name = "COLUMN", required = true)]
    pub outputs: Vec<String>,
    /// A column that is neither an input nor an output (repeatable)
    #[arg(long = "ignore", value_name = "COLUMN")]
    pub ignored: Vec<String>,
    /// A column whose values are choices, though they look like numbers (repeatable)
    #[arg(long = "category", value_name = "COLUMN")]
    pub categories: Vec<String>,
    #[command(flatten)]
    pub numbers: NumberOptions,
}

#[derive(Debug, Args)]
pub struct NumberOptions {
    /// What stands before the decimals, where numbers such as 1,234 leave that open
    #[arg(long, value_parser = values::one_of(MARKS), ignore_case = true)]
    pub decimal: Option<Mark>,
}

#[derive(Debug, Args)]
pub struct TrainArguments {
    #[command(flatten)]
    pub samples: SampleOptions,
    /// The file to save the oracle in
    #[arg(short = 'o', value_name = "FILE")]
    pub file: PathBuf,
    /// Keep the samples that look mistyped
    #[arg(long)]
    pub keep_all: bool,
    /// The paper's network: each neuron answers 0.5 at this distance [default: tuned]
    #[arg(long, value_name = "β", value_parser = values::positive, allow_negative_numbers = true)]
    pub width: Option<f64>,
    /// One tolerance for all inputs [default: calibrated for each]
    #[arg(long, value_name = "ε", value_parser = values::positive, allow_negative_numbers = true)]
    pub epsilon: Option<f64>,
}

#[derive(Debug, Args)]
pub struct SweepArguments {
    #[command(flatten)]
    pub samples: SampleOptions,
    /// The widths to try, with commas between them [default: round ones that suit the samples]
    #[arg(long = "width", alias = "widths", value_name = "β,…", value_parser = values::positive)]
    #[arg(value_delimiter = ',', allow_negative_numbers = true)]
    pub widths: Vec<f64>,
    /// Other known cases to measure the errors on [default: each sample, left out in turn]
    #[arg(long, value_name = "CASES")]
    pub cases: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct CheckArguments {
    /// A file that `oracle train` or `oracle learn` wrote
    pub oracle: PathBuf,
    /// The inputs and the answers to judge, as CSV or TSV under a header. `-` is standard input
    pub cases: PathBuf,
    /// Write plots to an HTML page [default: oracle-report.html]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "oracle-report.html")]
    pub report: Option<PathBuf>,
    #[command(flatten)]
    pub numbers: NumberOptions,
}

#[derive(Debug, Args)]
pub struct SuggestArguments {
    /// A file that `oracle train` or `oracle learn` wrote
    pub oracle: PathBuf,
    /// How many rows to print
    #[arg(long, short = 'n', alias = "count", value_name = "N", default_value = "10")]
    #[arg(value_parser = values::count(1..=1000), allow_negative_numbers = true)]
    pub samples: usize,
    /// Another seed gives other rows
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    pub seed: u64,
}

#[derive(Debug, Args)]
pub struct ShowArguments {
    /// A file that `oracle train` or `oracle learn` wrote
    pub oracle: PathBuf,
    /// Print its samples, as a table that `oracle train` reads
    #[arg(long)]
    pub samples: bool,
    /// Plot the samples, the fit and its band of tolerance on an HTML page [default: oracle-report.html]
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "oracle-report.html")]
    pub report: Option<PathBuf>,
}

#[derive(Debug, Args)]
pub struct LearnArguments {
    /// A flow that fills each input in as ${NAME}, and has `read … as NAME` for each answer
    pub flow: PathBuf,
    /// An input, as NAME=LOW..HIGH, NAME=LOW..HIGH:STEP or NAME=ONE,OTHER (repeatable). Its values get as many decimals as its ends have
    #[arg(long = "range", value_name = "RANGE", value_parser = range::range)]
    pub ranges: Vec<Input>,
    /// Those that follow one `--range`.
    #[arg(value_name = "RANGE", value_parser = range::range, hide = true)]
    pub more_ranges: Vec<Input>,
    /// The most samples to take [default: 100, or 500 with --precision]
    #[arg(long, value_name = "N", value_parser = values::count(1..=MOST_CENTRES), allow_negative_numbers = true)]
    pub samples: Option<usize>,
    /// Stop once the tolerance is this small: an amount, or a share such as 0.1%
    #[arg(long, value_name = "TOLERANCE", value_parser = range::precision, allow_negative_numbers = true)]
    pub precision: Option<Precision>,
    /// The file to save the oracle in
    #[arg(short = 'o', value_name = "FILE")]
    pub file: PathBuf,
    /// Another seed gives other samples [default: 0]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub numbers: NumberOptions,
    #[command(flatten)]
    pub filling: FillOptions,
    #[command(flatten)]
    pub app: AppOptions,
    #[command(flatten)]
    pub runner: RunnerOptions,
}

#[derive(Debug, Args)]
pub struct FillOptions {
    /// What stands before the decimals in the numbers that are filled in [default: as the oracle was learned, or point]
    #[arg(long, value_parser = values::one_of(MARKS), ignore_case = true)]
    pub fill_decimal: Option<Mark>,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "An oracle")]
pub struct SamplingOptions {
    /// Play each flow over this oracle's inputs, judge what it reads, and name the regions that fail
    #[arg(long, value_name = "FILE")]
    pub oracle: Option<PathBuf>,
    /// How many samples to play [default: 100]
    #[arg(long, value_name = "N", value_parser = values::count(1..=100_000), allow_negative_numbers = true)]
    pub samples: Option<usize>,
    #[command(flatten)]
    pub numbers: NumberOptions,
    #[command(flatten)]
    pub filling: FillOptions,
}
