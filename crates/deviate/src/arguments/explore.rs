//! The options of the search.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use deviate_explore::{Crossover, Mode, Persona, Reward, Search, Settings};

use super::SafetyOptions;
use super::values::{self, Names};

const MODES: Names<Mode> =
    &[("pullback", Mode::Pullback), ("meander", Mode::Meander), ("standalone", Mode::Standalone)];
const SEARCHES: Names<Search> = &[("genetic", Search::Genetic), ("random", Search::Random)];
const REWARDS: Names<Reward> = &[("discovery", Reward::Discovery), ("paper", Reward::Paper)];
const CROSSOVERS: Names<Crossover> =
    &[("one-point", Crossover::OnePoint), ("two-point", Crossover::TwoPoint), ("uniform", Crossover::Uniform)];
const PERSONAS: Names<Persona> = &[
    ("typist", Persona::Typist),
    ("impatient", Persona::Impatient),
    ("lost", Persona::Lost),
    ("hesitant", Persona::Hesitant),
    ("skipper", Persona::Skipper),
    ("thorough", Persona::Thorough),
    ("curious", Persona::Curious),
];

const USUALLY_DRY_BELOW: f64 = 0.05;
const GENETICS: &str = "The genetic algorithm";

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "The search")]
pub struct SearchOptions {
    /// How long to search, such as 90s or 5m [default: 120s, or no limit with --generations or --until-dry]
    #[arg(long, value_parser = values::time, allow_negative_numbers = true)]
    pub time: Option<Duration>,
    /// Stop after this many generations
    #[arg(long, value_name = "N", value_parser = values::count(1..=1_000_000), allow_negative_numbers = true)]
    pub generations: Option<usize>,
    /// Stop once one more run is unlikely to show anything new
    #[arg(long)]
    pub until_dry: bool,
    /// The chance of something new at which to stop, from 0 to 1. Implies --until-dry [default: 0.05]
    #[arg(long, value_name = "SHARE", value_parser = values::share, allow_negative_numbers = true)]
    pub dry_below: Option<f64>,
    /// How long to confirm and shrink findings afterwards [default: as --time]
    #[arg(long, value_name = "TIME", value_parser = values::time, allow_negative_numbers = true)]
    pub shrink_time: Option<Duration>,
    /// With --generations and one worker, the same seed gives the same flows [default: random]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub seed: Option<u64>,
    /// After straying, return to the flow or wander on; or use no flow [default: pullback]
    #[arg(long, value_parser = values::one_of(MODES), ignore_case = true)]
    pub mode: Option<Mode>,
    /// `random` makes the same moves with no selection, as a control [default: genetic]
    #[arg(long, value_parser = values::one_of(SEARCHES), ignore_case = true)]
    pub search: Option<Search>,
    /// `paper` scores by Kasik and George's table alone [default: discovery]
    #[arg(long, value_parser = values::one_of(REWARDS), ignore_case = true)]
    pub reward: Option<Reward>,
    /// The kinds of novice to play (repeatable, or with commas) [default: all]
    #[arg(long = "persona", value_name = "NAME", value_parser = values::one_of(PERSONAS), ignore_case = true, value_delimiter = ',')]
    pub personas: Vec<Persona>,
    /// A file of your own values for the novice to type, one a line (repeatable)
    #[arg(long, value_name = "FILE")]
    pub words: Vec<PathBuf>,
    /// Keep the best genes and the findings here, and start from those of earlier searches
    #[arg(long, value_name = "FOLDER")]
    pub corpus: Option<PathBuf>,
    /// A known finding, which is listed and fails nothing: a part of its message (repeatable)
    #[arg(long, value_name = "TEXT", value_parser = values::text)]
    pub ignore: Vec<String>,
    /// Sign in anew in every run, and never reuse a session
    #[arg(long)]
    pub always_sign_in: bool,

    /// How many genes a generation has [default: 16]
    #[arg(long, value_name = "N", value_parser = values::count(2..=10_000), allow_negative_numbers = true, help_heading = GENETICS)]
    pub pool_size: Option<usize>,
    /// Alleles for each place to stray, four to a move [default: suits the mode]
    #[arg(long, value_name = "N", value_parser = values::count(4..=4_000), allow_negative_numbers = true, help_heading = GENETICS)]
    pub gene_length: Option<usize>,
    /// How two genes make a child [default: two-point]
    #[arg(long, value_name = "STYLE", value_parser = values::one_of(CROSSOVERS), ignore_case = true, help_heading = GENETICS)]
    pub crossover: Option<Crossover>,
    /// The chance that a child's move mutates, from 0 to 1 [default: 0.3]
    #[arg(long, value_name = "SHARE", value_parser = values::share, allow_negative_numbers = true, help_heading = GENETICS)]
    pub mutation_rate: Option<f64>,
    /// The share of the pool that each generation replaces, from 0 to 1 [default: 0.5]
    #[arg(long, value_name = "SHARE", value_parser = values::share, allow_negative_numbers = true, help_heading = GENETICS)]
    pub death_rate: Option<f64>,
    #[command(flatten)]
    pub safety: SafetyOptions,
}

impl SearchOptions {
    pub fn settings(&self, has_flows: bool) -> Settings {
        let usual = Settings::default();
        let dry_below = self.dry_below.or(self.until_dry.then_some(USUALLY_DRY_BELOW));
        let time = self.time.or(usual.time.filter(|_| self.generations.is_none() && dry_below.is_none()));
        Settings {
            time,
            generations: self.generations,
            dry_below,
            shrink_time: self.shrink_time.or(time),
            seed: self.seed.unwrap_or_else(short_random_seed),
            mode: self.mode.unwrap_or(if has_flows { usual.mode } else { Mode::Standalone }),
            search: self.search.unwrap_or(usual.search),
            reward: self.reward.unwrap_or(usual.reward),
            pool_size: self.pool_size.unwrap_or(usual.pool_size),
            gene_length: self.gene_length.or(usual.gene_length),
            crossover: self.crossover.unwrap_or(usual.crossover),
            mutation_rate: self.mutation_rate.unwrap_or(usual.mutation_rate),
            death_rate: self.death_rate.unwrap_or(usual.death_rate),
            avoid: self.safety.avoid.clone(),
            permit: self.safety.permit.clone(),
            personas: if self.personas.is_empty() { usual.personas } else { self.personas.clone() },
            words: Vec::new(),
            ignore: self.ignore.clone(),
            reuses_sign_in: !self.always_sign_in,
        }
    }

    /// The settings in force, each under its option's name, for the reports.
    pub fn describe(&self, settings: &Settings) -> Vec<(&'static str, String)> {
        let time = |time: Option<Duration>| time.map(|time| humantime::format_duration(time).to_string());
        let list = |items: &[String]| (!items.is_empty()).then(|| items.join(", "));
        let personas: Vec<String> = self.personas.iter().filter_map(|&it| values::name_of(PERSONAS, it)).collect();
        let words: Vec<String> = self.words.iter().map(|path| path.display().to_string()).collect();
        let described = [
            ("time", time(settings.time)),
            ("generations", settings.generations.map(|count| count.to_string())),
            ("dry-below", settings.dry_below.map(|share| share.to_string())),
            ("persona", list(&personas)),
            ("words", list(&words)),
            ("corpus", self.corpus.as_ref().map(|path| path.display().to_string())),
            ("ignore", list(&self.ignore)),
            ("always-sign-in", self.always_sign_in.then(|| "true".to_owned())),
            ("shrink-time", time(settings.shrink_time)),
            ("mode", values::name_of(MODES, settings.mode)),
            ("search", values::name_of(SEARCHES, settings.search)),
            ("reward", values::name_of(REWARDS, settings.reward)),
            ("pool-size", Some(settings.pool_size.to_string())),
            ("gene-length", settings.gene_length.map(|length| length.to_string())),
            ("crossover", values::name_of(CROSSOVERS, settings.crossover)),
            ("mutation-rate", Some(settings.mutation_rate.to_string())),
            ("death-rate", Some(settings.death_rate.to_string())),
            ("allow-origin", list(&self.safety.allow_origin)),
            ("avoid", list(&settings.avoid)),
            ("permit", list(&settings.permit)),
        ];
        described.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
    }
}

/// Short, because people retype it.
pub fn short_random_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn generations_alone_lift_the_time_limits() {
        let settings = SearchOptions { generations: Some(3), ..SearchOptions::default() }.settings(true);
        assert_eq!((settings.time, settings.shrink_time), (None, None));
    }

    #[test]
    fn shrinking_gets_as_long_as_the_search() {
        let time = Some(Duration::from_secs(7));
        assert_eq!(SearchOptions { time, ..SearchOptions::default() }.settings(true).shrink_time, time);
    }
}
