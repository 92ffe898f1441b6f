//! One module for each view: what it shows, and what its forms do.

mod explore;
mod findings;
mod flows;
mod model;
mod oracle;
mod transfer;

use std::cmp::Reverse;
use std::collections::HashSet;

use deviate_flow::{Flow, SECRET_PREFIX, Step, UNIQUE};
use deviate_rows::column_for;
pub use findings::act as act_on_finding;

use super::fields::address;
use super::listing::Kind;
use super::{Reply, Visit};
use crate::input::Source;
use crate::status::Failure;

const MOST_FLOWS_COMPARED: usize = 200;

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum View {
    Flows,
    Explore,
    Model,
    Transfer,
    Oracle,
}

impl View {
    pub const ALL: [Self; 5] = [Self::Flows, Self::Explore, Self::Model, Self::Transfer, Self::Oracle];

    pub fn named(path: &str) -> Option<Self> {
        if path.is_empty() { Some(Self::Flows) } else { Self::ALL.into_iter().find(|view| view.name() == path) }
    }

    /// Its path.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flows => "flows",
            Self::Explore => "explore",
            Self::Model => "model",
            Self::Transfer => "transfer",
            Self::Oracle => "oracle",
        }
    }

    pub fn of_file(self, file: &str) -> String {
        address(self.name(), &[("file", file)])
    }
}

pub fn show(view: View, visit: &Visit) -> String {
    match view {
        View::Flows => flows::show(visit),
        View::Explore => explore::show(visit),
        View::Model => model::show(visit),
        View::Transfer => transfer::show(visit),
        View::Oracle => oracle::show(visit),
    }
}

pub fn act(view: View, visit: &Visit) -> Result<Reply, Failure> {
    match view {
        View::Flows => flows::act(visit),
        View::Explore => explore::act(visit),
        View::Model => model::act(visit),
        View::Transfer => transfer::act(visit),
        View::Oracle => oracle::act(visit),
    }
}

/// The file that the address names, or else the first.
fn chosen(visit: &Visit, files: &[String]) -> Option<String> {
    visit.fields.get("file").map(str::to_owned).or_else(|| files.first().cloned())
}

/// Each flow with how many of the names it has as variables. Those with most come first, and then those that lack
/// fewest values.
fn flows_using(visit: &Visit, names: &[String]) -> Vec<(String, usize)> {
    let given = &visit.settings.explore.app.variables;
    let fit = |file: &str| {
        let flow = Flow::parse(&Source::read(file.as_ref()).ok()?.text).ok()?;
        let variables: HashSet<String> = flow.steps().flat_map(|(_, step)| step.variables()).collect();
        let columns: HashSet<usize> = variables.iter().filter_map(|it| column_for(it, names, false)).collect();
        let is_read = |name: &str| flow.steps().any(|(_, step)| matches!(step, Step::Read(_, read) if read == name));
        let is_given =
            |name: &str| name == UNIQUE || name.starts_with(SECRET_PREFIX) || given.iter().any(|it| it.0 == name);
        let lacking = variables.iter().filter(|name| !is_given(name) && !is_read(name));
        Some((Reverse(columns.len()), lacking.count()))
    };
    let unfit = (Reverse(0), usize::MAX);
    let mut flows: Vec<_> = visit.listing.of_kind(Kind::Flow).into_iter().map(|file| (file, unfit)).collect();
    flows.iter_mut().take(MOST_FLOWS_COMPARED).for_each(|(file, rank)| *rank = fit(file).unwrap_or(unfit));
    flows.sort_by_key(|(_, rank)| *rank);
    flows.into_iter().map(|(file, (Reverse(used), _))| (file, used)).collect()
}

/// The flow that the address names, or else the first that can be played as it is.
fn chosen_to_play(visit: &Visit) -> Option<String> {
    let first = || flows_using(visit, &[]).into_iter().next().map(|(file, _)| file);
    visit.fields.get("file").map(str::to_owned).or_else(first)
}
