//! Says where failures lie, as in "years above 22".

mod block;
mod growth;
mod probe;
mod words;

pub use probe::probe_around;

use self::block::Block;
use crate::statistics::quantile;
use crate::{Input, Point};

/// Fewer failures than this can be fenced in by chance.
const FEWEST_FAILURES: usize = 4;
const MOST_BLOCKS: usize = 6;
const MOST_BLOCKS_NAMED: usize = 3;

#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub point: &'a Point,
    pub fails: bool,
}

/// How far off some failing answers usually are.
#[derive(Clone, Copy, Debug)]
pub struct Deviation {
    absolute: f64,
    relative: f64,
}

impl Deviation {
    /// From pairs of what was expected and what came.
    pub fn of(failures: impl Iterator<Item = (f64, f64)> + Clone) -> Self {
        let errors = failures.map(|(expected, actual)| ((actual - expected).abs(), expected.abs()));
        Self {
            absolute: quantile(errors.clone().map(|(error, _)| error), 0.5),
            relative: quantile(errors.map(|(error, size)| error / size), 0.5),
        }
    }

    /// A pass where the same mistake would have passed too says nothing about where that mistake is.
    pub fn would_show(self, expected: f64, tolerance: f64) -> bool {
        self.absolute.min(self.relative * expected.abs()) > tolerance
    }
}

/// Where one cause fails. A border that runs aslant takes several blocks.
#[derive(Clone, Debug)]
pub struct Region {
    blocks: Vec<Block>,
}

impl Region {
    pub fn holds(&self, point: &Point) -> bool {
        self.blocks.iter().any(|block| block.holds(point))
    }

    pub fn describe(&self, inputs: &[Input]) -> String {
        let named = self.blocks.iter().take(MOST_BLOCKS_NAMED).map(|block| words::of(block, inputs));
        let rest = (self.blocks.len() > MOST_BLOCKS_NAMED).then(|| "near those".to_owned());
        named.chain(rest).collect::<Vec<_>>().join(", or ")
    }
}

#[derive(Clone, Debug, Default)]
pub struct Regions(pub Vec<Region>);

impl Regions {
    /// From evidence that can't be added to. Failures that are scattered stay outside.
    pub fn of(inputs: &[Input], evidence: &[Evidence]) -> Self {
        let mut regions = Self::default();
        for _ in 0..MOST_BLOCKS {
            let open = regions.open(evidence);
            let block = growth::grow(inputs, &open, None);
            let failures = open.iter().filter(|it| it.fails && block.holds(it.point)).count();
            let passes = open.iter().filter(|it| !it.fails && block.holds(it.point)).count();
            if failures < FEWEST_FAILURES || failures < passes {
                break;
            }
            regions.add(block);
        }
        regions
    }

    pub fn holds(&self, point: &Point) -> bool {
        self.0.iter().any(|region| region.holds(point))
    }

    /// Takes in a failing point and what fails around it. Returns the index of its region.
    pub fn take_in(&mut self, inputs: &[Input], evidence: &[Evidence], seed: &Point) -> usize {
        self.add(growth::grow(inputs, &self.open(evidence), Some(seed)))
    }

    /// A failure that is accounted for speaks neither for another block nor against it.
    fn open<'a>(&self, evidence: &[Evidence<'a>]) -> Vec<Evidence<'a>> {
        evidence.iter().copied().filter(|it| !self.holds(it.point)).collect()
    }

    fn add(&mut self, block: Block) -> usize {
        let kin = self.0.iter().position(|region| region.blocks.iter().any(|other| other.continues(&block)));
        let index = kin.unwrap_or(self.0.len());
        self.0.extend(kin.is_none().then_some(Region { blocks: Vec::new() }));
        self.0[index].blocks.retain(|other| !block.contains(other));
        self.0[index].blocks.push(block);
        index
    }
}
