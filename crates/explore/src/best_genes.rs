//! The best runs of the search, written as flows.

use std::cmp::Reverse;

use deviate_events::Gene;

use crate::path::HappyPath;
use crate::reward::Score;
use crate::trace::{self, Footstep};

pub(crate) const ONE_OF_THE_BEST: &str = "One of the best runs that strayed from";
const MOST: usize = 5;

/// The best first.
#[derive(Default)]
pub(crate) struct BestGenes(pub Vec<Gene>);

impl BestGenes {
    pub fn consider(&mut self, path: &HappyPath, score: Score, trace: &[Footstep], finished: bool) {
        let score = score.total();
        if self.0.len() == MOST && self.0.iter().all(|known| known.score >= score) {
            return;
        }
        let heading = [format!("{ONE_OF_THE_BEST} {}. It scored {score}.", path.script.source)];
        let flow = trace::write(path, trace, &heading, None);
        if self.0.iter().all(|known| known.flow != flow) {
            self.0.push(Gene { score, finished, flow });
            self.0.sort_by_key(|gene| Reverse(gene.score));
            self.0.truncate(MOST);
        }
    }
}
