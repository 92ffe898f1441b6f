//! What one search hands down to the next: its best genes and its findings. The serialised form is users' data.

use deviate_events::{Check, Origin};
use deviate_flow::{Flow, Step};
use serde::{Deserialize, Serialize};

use crate::gene::{Gene, Random};
use crate::moves::Input;
use crate::path::HappyPath;
use crate::replay::Failure;
use crate::trace::{Footstep, Trace};

const MOST_GENES_OF_A_FLOW: usize = 16;
const MOST_FINDINGS_OF_A_FLOW: usize = 100;

#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Corpus {
    /// The best first.
    genes: Vec<KeptGene>,
    /// The latest first.
    findings: Vec<KeptFinding>,
}

/// A move in words, which hold when the app gains a widget, as alleles do not.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Memory {
    pub widget: String,
    pub input: Input,
    pub value: u32,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct KeptGene {
    source: String,
    score: u64,
    deviations: Vec<Deviation>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct Deviation {
    /// The flow's step that it comes before, or nothing at the flow's end.
    before: String,
    /// How many places to stray come before one that reads the same.
    repeat: usize,
    moves: Vec<Memory>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct KeptFinding {
    source: String,
    message: String,
    is_dead_end: bool,
    steps: Vec<KeptStep>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
struct KeptStep {
    #[serde(with = "spelled")]
    step: Step,
    origin: Origin,
    detour: usize,
    is_skipped: bool,
}

mod spelled {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Flow, Step};

    pub fn serialize<Output: Serializer>(step: &Step, output: Output) -> Result<Output::Ok, Output::Error> {
        output.collect_str(step)
    }

    pub fn deserialize<'text, Source: Deserializer<'text>>(source: Source) -> Result<Step, Source::Error> {
        let flow = Flow::parse(&String::deserialize(source)?).map_err(|errors| Error::custom(&errors[0].message))?;
        flow.steps().next().map(|(_, step)| step.clone()).ok_or_else(|| Error::custom("a step is empty"))
    }
}

/// Each place to stray as a corpus knows it.
fn place_names(path: &HappyPath) -> Vec<(String, usize)> {
    let spell = |&place: &usize| path.waypoints.get(place).map(|next| next.step.to_string()).unwrap_or_default();
    let steps: Vec<String> = path.places.iter().map(spell).collect();
    let repeats = |index: usize| steps[..index].iter().filter(|step| **step == steps[index]).count();
    (0..steps.len()).map(|index| (steps[index].clone(), repeats(index))).collect()
}

/// `./buy.flow` and `tests/buy.flow` are one flow, run from two folders.
fn is_of(source: &str, path: &HappyPath) -> bool {
    source.rsplit(['/', '\\']).next() == path.script.source.rsplit(['/', '\\']).next()
}

impl Corpus {
    /// The best last.
    pub(crate) fn genes_for(&self, path: &HappyPath, moves_per_place: usize, random: &mut Random) -> Vec<Gene> {
        let places = place_names(path);
        let revive = |kept: &KeptGene| {
            let mut gene = Gene::random(places.len(), moves_per_place, random);
            for Deviation { before, repeat, moves } in &kept.deviations {
                let place = places.iter().position(|(step, number)| (step, number) == (before, repeat));
                let codons = place.into_iter().flat_map(|place| place * moves_per_place..(place + 1) * moves_per_place);
                gene.memories.extend(codons.zip(moves.iter().cloned()));
            }
            // It strays nowhere else until it has made its last remembered move, and goes on freely from there.
            let last = gene.memories.keys().next_back().copied().unwrap_or_default();
            gene.codons[..last].iter_mut().for_each(|codon| (codon.urge, codon.is_open) = (u32::MAX, false));
            gene
        };
        self.genes.iter().rev().filter(|kept| is_of(&kept.source, path)).map(revive).collect()
    }

    /// Old genes lose half their score, so that those of a newer app can take their place.
    pub(crate) fn age(&mut self) {
        self.genes.iter_mut().for_each(|gene| gene.score /= 2);
    }

    pub(crate) fn consider_gene(&mut self, path: &HappyPath, score: u64, moves: &[(usize, Memory)], per_place: usize) {
        let places = place_names(path);
        let deviation = |moves: &[(usize, Memory)]| {
            let (before, repeat) = places[moves[0].0 / per_place].clone();
            Deviation { before, repeat, moves: moves.iter().map(|(_, memory)| memory.clone()).collect() }
        };
        let deviations: Vec<_> =
            moves.chunk_by(|one, other| one.0 / per_place == other.0 / per_place).map(deviation).collect();
        if deviations.is_empty() {
            return;
        }
        self.genes.retain(|kept| !(is_of(&kept.source, path) && kept.deviations == deviations));
        self.genes.push(KeptGene { source: path.script.source.clone(), score, deviations });
        self.genes.sort_by_key(|gene| std::cmp::Reverse(gene.score));
        keep_first(&mut self.genes, MOST_GENES_OF_A_FLOW, |kept| is_of(&kept.source, path));
    }

    /// Each past finding's steps, and whether it was a dead end.
    pub(crate) fn findings_for(&self, path: &HappyPath) -> Vec<(Trace, bool)> {
        let revive = |kept: &KeptFinding| {
            let mut reached = 0;
            let footstep = |KeptStep { step, origin, detour, is_skipped }: &KeptStep| {
                let mut order = (reached..path.waypoints.len()).chain((0..reached).rev());
                let waypoint =
                    order.find(|&index| path.waypoints[index].step == *step).filter(|_| *origin != Origin::Stray);
                reached = waypoint.filter(|_| *origin == Origin::Flow).map_or(reached, |index| index + 1);
                let note = if *origin == Origin::Stray { "as in an earlier search" } else { "goes back to the task" };
                Footstep {
                    step: step.clone(),
                    origin: *origin,
                    detour: *detour,
                    waypoint,
                    is_skipped: *is_skipped,
                    note,
                }
            };
            (kept.steps.iter().map(footstep).collect(), kept.is_dead_end)
        };
        self.findings.iter().filter(|kept| is_of(&kept.source, path)).map(revive).collect()
    }

    /// Findings that have been fixed stay too, since bugs come back.
    pub(crate) fn keep_finding(&mut self, path: &HappyPath, failure: &Failure) {
        let keep = |Footstep { step, origin, detour, is_skipped, .. }: &Footstep| KeptStep {
            step: step.clone(),
            origin: *origin,
            detour: *detour,
            is_skipped: *is_skipped,
        };
        let finding = KeptFinding {
            source: path.script.source.clone(),
            message: failure.problem.message.clone(),
            is_dead_end: failure.problem.check == Check::DeadEnd,
            steps: failure.trace.iter().map(keep).collect(),
        };
        let strays = |kept: &KeptFinding| -> Vec<Step> {
            kept.steps.iter().filter(|step| step.origin == Origin::Stray).map(|step| step.step.clone()).collect()
        };
        self.findings.retain(|kept| {
            !is_of(&kept.source, path) || kept.message != finding.message || strays(kept) != strays(&finding)
        });
        self.findings.insert(0, finding);
        keep_first(&mut self.findings, MOST_FINDINGS_OF_A_FLOW, |kept| is_of(&kept.source, path));
    }
}

fn keep_first<Item>(items: &mut Vec<Item>, most: usize, is_counted: impl Fn(&Item) -> bool) {
    let mut count = 0;
    items.retain(|item| {
        count += usize::from(is_counted(item));
        count <= most || !is_counted(item)
    });
}
