//! What the workers of one search share.

use std::collections::HashSet;
use std::time::Instant;

use crate::deed::Deed;
use crate::frontier::{Distance, Frontier};
use crate::moves::{Move, Purpose};
use crate::progress::Progress;

#[derive(Default)]
pub(crate) struct Board {
    pub frontier: Frontier,
    pub seen: HashSet<(u64, Progress)>,
    /// A menu that is on every page leads to the same places from each.
    followed: HashSet<(String, Progress)>,
    pub start: Option<Instant>,
    /// The workers that are in the middle of a turn, which may yet add to the frontier.
    pub busy: usize,
    pub is_over: bool,
    pub actions: usize,
    pub restarts: usize,
}

pub(crate) enum Turn {
    Begin,
    Try(usize, Box<Move>),
    HandOver,
}

fn link_of(next: &Move) -> Option<(String, Progress)> {
    match &next.purpose {
        Purpose::Detour(Some(link)) => Some((link.clone(), next.progress.clone())),
        _ => None,
    }
}

impl Board {
    pub fn take(&mut self, distance: impl Fn(&[Deed]) -> Option<Distance>) -> Option<(usize, Move)> {
        std::iter::from_fn(|| self.frontier.take(&distance))
            .find(|(_, next)| link_of(next).is_none_or(|link| self.followed.insert(link)))
    }

    /// A turn that its worker could not finish is left for the next.
    pub fn put_back(&mut self, turn: Turn) {
        if let Turn::Try(node, next) = turn {
            link_of(&next).inspect(|link| _ = self.followed.remove(link));
            self.frontier.offer(node, vec![*next]);
        }
    }
}
