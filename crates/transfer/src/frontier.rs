//! The paths that have been walked, and the moves that are still to try from their ends.

use std::collections::HashMap;

use crate::deed::Deed;
use crate::moves::Move;
use crate::progress::Progress;

/// What each try from a node, and each since the last match, adds to the cost of the next. A wrong match earns as much
/// as a right one, and only these ever bring the search back from it.
const WEARINESS_OF_NODE: f64 = 0.02;
const WEARINESS_OF_PROGRESS: f64 = 0.035;
const COST_OF_SHORTCUT: f64 = 0.05;
const COST_OF_RESTART: f64 = 0.3;

pub(crate) struct Node {
    pub path: Vec<Deed>,
    pub progress: Progress,
    pub cost: f64,
    /// The steps that have been added since the last match.
    pub detours: usize,
    /// What kept the transfer from ending here, or from going on.
    pub halt: crate::search::Halt,
}

#[derive(Default)]
pub(crate) struct Frontier {
    pub nodes: Vec<Node>,
    /// For each node: its moves with the cheapest last, and how many have been tried.
    untried: Vec<(Vec<Move>, usize)>,
    tries: HashMap<Progress, usize>,
}

impl Frontier {
    pub fn add(&mut self, node: Node, moves: Vec<Move>) {
        self.nodes.push(node);
        self.untried.push((Vec::new(), 0));
        self.offer(self.nodes.len() - 1, moves);
    }

    pub fn offer(&mut self, node: usize, moves: Vec<Move>) {
        let untried = &mut self.untried[node].0;
        untried.extend(moves.into_iter().rev());
        untried.sort_by(|one, other| other.cost.total_cmp(&one.cost));
    }

    /// A node that can't be got back to is of no more use.
    pub fn abandon(&mut self, node: usize) {
        self.untried[node].0.clear();
    }

    /// `distance` says whether a path's end is in view, near, or out of reach (`None`).
    pub fn take(&mut self, distance: impl Fn(&[Deed]) -> Option<Distance>) -> Option<(usize, Move)> {
        let priority = |(index, (moves, tried)): (usize, &(Vec<Move>, usize))| {
            let (node, best) = (&self.nodes[index], moves.last()?);
            let since_match = self.tries.get(&node.progress).copied().unwrap_or_default();
            // A match is what the tries were in search of, so they don't count against it.
            let since_match = if best.progress.done == node.progress.done { since_match } else { since_match / 4 };
            let weariness = *tried as f64 * WEARINESS_OF_NODE + since_match as f64 * WEARINESS_OF_PROGRESS;
            let travel = match distance(&node.path)? {
                Distance::InView => 0.0,
                Distance::Near => COST_OF_SHORTCUT,
                Distance::Far => COST_OF_RESTART,
            };
            Some((index, node.cost + best.cost + weariness + travel))
        };
        let (index, _) =
            self.untried.iter().enumerate().filter_map(priority).min_by(|one, other| one.1.total_cmp(&other.1))?;
        self.untried[index].1 += 1;
        *self.tries.entry(self.nodes[index].progress.clone()).or_default() += 1;
        Some((index, self.untried[index].0.pop()?))
    }

    /// The one that has matched most, and most surely.
    pub fn best(&self) -> Option<&Node> {
        self.nodes.iter().min_by(|one, other| one.cost.total_cmp(&other.cost))
    }

    /// Where to hand over to the user. What the best path did after passing over a step that it needs is of no use.
    pub fn handover(&self) -> Option<&Node> {
        let cheapest = self.best()?;
        // An added step costs something, and may still have got a path past one more check.
        let is_as_far = |node: &&Node| node.progress.done == cheapest.progress.done && node.cost < cheapest.cost + 1.0;
        let further = self.nodes.iter().filter(is_as_far).filter(|node| node.halt.lesson > cheapest.halt.lesson);
        let best = further.min_by(|one, other| one.cost.total_cmp(&other.cost)).unwrap_or(cheapest);
        let Some(missed) = best.halt.lesson.filter(|&it| it < best.progress.cursor && !best.progress.done[it]) else {
            return Some(best);
        };
        let leads_to_best = |node: &&Node| {
            node.path.iter().zip(&best.path).filter(|(one, other)| one.step == other.step).count() == node.path.len()
        };
        let before = self
            .nodes
            .iter()
            .filter(leads_to_best)
            .filter(|it| it.progress.cursor <= missed && it.halt.lesson == Some(missed));
        before.max_by_key(|node| (!node.halt.candidates.is_empty(), node.path.len())).or(Some(best))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Distance {
    InView,
    Near,
    Far,
}
