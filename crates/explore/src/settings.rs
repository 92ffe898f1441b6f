use std::time::Duration;

use crate::Persona;

/// What happens at a place to stray.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Mode {
    /// The novice strays, is pulled back to the flow, and finishes the task.
    #[default]
    Pullback,
    /// The novice follows the flow to one place, and wanders on from there.
    Meander,
    /// There is no flow: the novice wanders from the start page.
    Standalone,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Search {
    #[default]
    Genetic,
    /// The control: the same moves, with nothing learned from one run to the next.
    Random,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Reward {
    /// New screens, inputs and failures earn points beside the paper's table.
    #[default]
    Discovery,
    /// The paper's table alone.
    Paper,
}

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub enum Crossover {
    OnePoint,
    #[default]
    TwoPoint,
    Uniform,
}

/// An entry of the user's word list.
#[derive(Clone, Debug, Eq, PartialEq)]
pub struct Word {
    /// It goes only into fields whose label holds this, which is in lowercase.
    pub field: String,
    pub text: String,
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// The search ends at whichever of `time`, `generations` and `dry_below` comes first.
    pub time: Option<Duration>,
    pub generations: Option<usize>,
    /// The chance of something new in one more run that is no longer worth it.
    pub dry_below: Option<f64>,
    /// The budget for confirming and shrinking. With none, only a count of replays bounds them.
    pub shrink_time: Option<Duration>,
    pub seed: u64,
    pub mode: Mode,
    pub search: Search,
    pub reward: Reward,
    /// At least 2.
    pub pool_size: usize,
    /// Alleles for each place to stray, four to a move. With none, it suits the mode.
    pub gene_length: Option<usize>,
    pub crossover: Crossover,
    /// The chance that each move of a child mutates, from 0 to 1.
    pub mutation_rate: f64,
    /// The share of the pool that each generation replaces, from 0 to 1.
    pub death_rate: f64,
    /// Strays leave alone any control whose name or address holds one of these, in any case.
    pub avoid: Vec<String>,
    /// Risky controls that strays may use all the same, matched like `avoid`.
    pub permit: Vec<String>,
    pub personas: Vec<Persona>,
    pub words: Vec<Word>,
    /// Known findings, as `known` matches them.
    pub ignore: Vec<String>,
    pub reuses_sign_in: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            time: Some(Duration::from_secs(120)),
            generations: None,
            dry_below: None,
            shrink_time: Some(Duration::from_secs(120)),
            seed: 0,
            mode: Mode::default(),
            search: Search::default(),
            reward: Reward::default(),
            pool_size: 16,
            gene_length: None,
            crossover: Crossover::default(),
            mutation_rate: 0.3,
            death_rate: 0.5,
            avoid: Vec::new(),
            permit: Vec::new(),
            personas: Persona::ALL.to_vec(),
            words: Vec::new(),
            ignore: Vec::new(),
            reuses_sign_in: true,
        }
    }
}
