//! What a run did, step by step, and that written out as a flow.

use deviate_events::{Origin, StepRecord};
use deviate_flow::{Flow, Line, Step};
use deviate_screen::shorten;

use crate::path::HappyPath;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Footstep {
    pub step: Step,
    pub origin: Origin,
    /// The steps of one deviation share a number. The flow's own have 0.
    pub detour: usize,
    /// Its place in the happy path, if it is one of its steps.
    pub waypoint: Option<usize>,
    /// A step of the flow that the detour left out or replaced. It is played again if the detour is shrunk away.
    pub is_skipped: bool,
    pub note: &'static str,
}

pub(crate) type Trace = Vec<Footstep>;

impl Footstep {
    /// A step of the flow, played as it is written.
    pub fn of_flow(path: &HappyPath, index: usize) -> Self {
        let step = path.waypoints[index].step.clone();
        Self { step, origin: Origin::Flow, detour: 0, waypoint: Some(index), is_skipped: false, note: "" }
    }

    /// After a deviation the flow's expectations may rightly fail, so no trace holds any.
    pub fn is_expectation(&self) -> bool {
        matches!(self.step, Step::Expect { .. })
    }

    pub fn record(&self) -> StepRecord {
        let note = (self.origin != Origin::Flow).then(|| self.note.to_owned());
        StepRecord { text: self.step.to_string(), origin: self.origin, note, picture: None }
    }
}

pub(crate) fn played(trace: &[Footstep]) -> impl DoubleEndedIterator<Item = &Footstep> {
    trace.iter().filter(|footstep| !footstep.is_skipped)
}

pub(crate) fn deviates(trace: &[Footstep]) -> bool {
    trace.iter().any(|footstep| footstep.origin != Origin::Flow || footstep.is_skipped)
}

/// The strays alone, on one line.
pub(crate) fn summary(trace: &[Footstep]) -> String {
    const LONGEST_STEP: usize = 100;
    let spell = |footstep: &Footstep| {
        shorten(&format!("{}{}", if footstep.is_skipped { "skip " } else { "" }, footstep.step), LONGEST_STEP)
    };
    trace
        .iter()
        .filter(|footstep| footstep.origin == Origin::Stray || is_omission(trace, footstep))
        .map(spell)
        .collect::<Vec<_>>()
        .join("; ")
}

/// Whether a step was left out with nothing done in its stead.
fn is_omission(trace: &[Footstep], footstep: &Footstep) -> bool {
    footstep.is_skipped && !played(trace).any(|other| other.detour == footstep.detour && other.origin == Origin::Stray)
}

/// A flow of its own, between comments that say what it shows.
pub(crate) fn write(path: &HappyPath, trace: &[Footstep], heading: &[String], ending: Option<&str>) -> String {
    let comment = |text: &str| Line::new(None, Some(text));
    let mut lines: Vec<Line> = heading.iter().map(|text| comment(text)).collect();
    lines.extend(path.script.allowed.iter().map(|text| Line::new(Some(Step::Allow(text.clone())), None)));
    for footstep in trace {
        let step = Some(path.script.portable(&footstep.step));
        lines.extend(match footstep.origin {
            _ if footstep.is_skipped => {
                is_omission(trace, footstep).then(|| comment(&format!("strayed: left out {}", footstep.step)))
            }
            Origin::Flow => Some(Line::new(step, None)),
            Origin::Stray => Some(Line::new(step, Some(&format!("strayed: {}", footstep.note)))),
            Origin::Return => Some(Line::new(step, Some(footstep.note))),
        });
    }
    lines.extend(ending.map(comment));
    Flow { lines }.to_string()
}
