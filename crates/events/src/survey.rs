//! Where a search has been, and how fast it was still finding new things.

use serde::Serialize;

use crate::Origin;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Survey {
    /// In the order in which they were first seen, which puts those of the happy paths first.
    pub places: Vec<Place>,
    pub ways: Vec<Way>,
    /// In the order of the runs. A long search keeps a few hundred of its points, the last among them.
    pub curve: Vec<Milestone>,
}

/// A window of the app: a route pattern, plus the topmost dialog.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Place {
    pub window: String,
    /// The first heading that it showed.
    pub heading: Option<String>,
    pub on_happy_path: bool,
    pub visits: usize,
    /// The controls that were first seen here. A link that is on every page is listed once.
    pub widgets: Vec<SeenWidget>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SeenWidget {
    /// Its role and name, as a flow would spell them.
    pub name: String,
    /// How often a stray or the flow used it.
    pub tries: usize,
    /// The safety rules keep strays off it.
    pub off_limits: bool,
}

/// A step that led from one place to another.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Way {
    /// Indexes into the places.
    pub from: usize,
    pub to: usize,
    /// The first step that went this way.
    pub step: String,
    /// `Flow` if the undisturbed flow goes this way, or else `Stray` if any stray did.
    pub origin: Origin,
    pub times: usize,
}

/// What had been discovered, in all, by the end of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Milestone {
    pub runs: usize,
    pub seconds: f64,
    pub screens: usize,
    pub inputs: usize,
    pub functions: usize,
    /// Distinct failed checks, before they are told apart by cause.
    pub failures: usize,
}
