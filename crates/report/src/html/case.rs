//! A finding or a played flow, which the page shows alike.

use std::path::Path;

use deviate_events::{FlowOutcome, Healing, Origin, Picture, Problem, StepRecord};

use super::gallery::{Gallery, Shot};
use super::mark::Mark;
use crate::findings::{Category, Listed};
use crate::record::Record;
use crate::text::toml_string;
use crate::{Slot, wording};

const STEPS_OF_CONTEXT: usize = 2;
const SHORTEST_LEAD_IN: usize = 3;

pub(super) struct Case {
    pub anchor: String,
    pub number: usize,
    pub tone: &'static str,
    pub kind: &'static str,
    pub title: String,
    /// What sets it apart, for the list at the top.
    pub gist: String,
    /// The values that set it off, if it came from rows.
    pub cause: Option<String>,
    pub facts: Vec<String>,
    pub frames: Vec<Frame>,
    /// The index of the frame that is enlarged at first.
    pub opening: Option<usize>,
    pub detail: String,
    pub variants: Vec<String>,
    pub file: Option<String>,
    pub flow: String,
    pub replay: Option<String>,
    /// Its entry for the ignore list, as a TOML string.
    pub ignore_entry: Option<String>,
    pub healing: Option<Healing>,
    pub slot: Option<Slot>,
}

/// A step, or the screen at the end.
pub(super) struct Frame {
    pub number: Option<usize>,
    pub class: &'static str,
    pub label: Option<&'static str>,
    pub text: String,
    pub note: Option<String>,
    pub fails: bool,
    pub shot: Option<Shot>,
}

impl Case {
    pub fn of_finding<'record>(record: &Record, listed: &Listed<'record>, gallery: &mut Gallery<'record>) -> Self {
        let finding = listed.finding;
        let Mark { anchor, number, tone, .. } = Mark::of(listed);
        let frames = frames(&finding.steps, finding.picture.as_ref(), true, gallery);
        let strays = finding.steps.iter().filter(|step| step.origin == Origin::Stray);
        let last_stray = frames.iter().rposition(|frame| frame.class == "stray" && frame.shot.is_some());
        let cause = record.cause(finding);
        let origin = if cause.is_some() { finding.source.clone() } else { format!("strayed from {}", finding.source) };
        let can_be_ignored = Category::of(finding) == Category::Confirmed && cause.is_none();
        let file = record.path(listed).map(|path| path.display().to_string());
        let blamed = finding.blame.combination.iter().flatten().map(|cell| (cell.name.clone(), cell.value.clone()));
        let slot = file.clone().map(|file| Slot::Finding {
            name: listed.name(),
            file,
            signature: can_be_ignored.then(|| finding.signature.clone()),
            combination: blamed.collect(),
        });
        Self {
            anchor,
            number,
            tone,
            kind: finding.problem.check.title(),
            title: finding.problem.gist().to_owned(),
            gist: cause
                .clone()
                .unwrap_or_else(|| strays.map(|step| step.text.as_str()).collect::<Vec<_>>().join(" → ")),
            cause,
            facts: [origin].into_iter().chain(wording::evidence(finding)).collect(),
            opening: last_stray.or(last_pictured(&frames)),
            frames,
            detail: finding.problem.detail.clone(),
            variants: finding.variants.clone(),
            file,
            flow: finding.flow.clone(),
            replay: record.replay_command(listed),
            ignore_entry: can_be_ignored.then(|| toml_string(&finding.signature)),
            healing: None,
            slot,
        }
    }

    pub fn of_flow<'record>(
        record: &Record,
        number: usize,
        outcome: &'record FlowOutcome,
        gallery: &mut Gallery<'record>,
    ) -> Self {
        let problem = outcome.problem.as_ref();
        let frames = frames(&outcome.steps, outcome.picture.as_ref(), problem.is_some(), gallery);
        let effort = [wording::count(outcome.steps.len(), "step"), wording::duration(wording::playing_time(outcome))];
        // A search without a flow plays the start page, which is no file.
        let is_file = record.invocation.flows.contains(&outcome.source);
        let healing = record.healing(outcome);
        // A transfer's arguments lead to the target, and a flow that lacks its change would fail.
        let can_be_replayed = is_file && !record.is_transfer() && healing.is_none_or(|healing| healing.written);
        let (tone, kind) = match (problem, healing) {
            (Some(problem), _) => ("bad", problem.check.title()),
            (None, Some(_)) => ("doubtful", "Healed"),
            (None, None) => ("good", "Passed"),
        };
        Self {
            anchor: format!("flow-{number}"),
            number,
            tone,
            kind,
            title: problem.map_or(outcome.source.as_str(), Problem::gist).to_owned(),
            gist: problem.map(|_| wording::place(outcome)).unwrap_or_default(),
            cause: None,
            facts: problem.map(|_| wording::place(outcome)).into_iter().chain(effort).collect(),
            opening: last_pictured(&frames),
            frames,
            detail: problem.map(|problem| problem.detail.clone()).unwrap_or_default(),
            variants: Vec::new(),
            file: None,
            flow: String::new(),
            replay: can_be_replayed.then(|| record.invocation.replay_command(Path::new(&outcome.source))),
            ignore_entry: None,
            healing: healing.cloned(),
            slot: None,
        }
    }

    /// How many steps to fold away, because they only lead up to the first one of interest.
    pub fn lead_in(&self) -> usize {
        let first_of_interest = self.frames.iter().position(|frame| frame.class == "stray" || frame.fails);
        let length = first_of_interest.unwrap_or_default().saturating_sub(STEPS_OF_CONTEXT);
        if length < SHORTEST_LEAD_IN { 0 } else { length }
    }

    pub fn has_passed(&self) -> bool {
        self.tone == "good" || self.healing.is_some()
    }

    pub fn opening_frame(&self) -> Option<&Frame> {
        self.frames.get(self.opening?)
    }
}

impl Frame {
    pub fn caption(&self) -> String {
        self.number.map_or_else(|| self.text.clone(), |number| format!("Just before step {number}: {}", self.text))
    }
}

fn frames<'record>(
    steps: &'record [StepRecord],
    end: Option<&'record Picture>,
    has_failed: bool,
    gallery: &mut Gallery<'record>,
) -> Vec<Frame> {
    let mut frames = Vec::new();
    for (number, step) in (1..).zip(steps) {
        let (class, label) = match step.origin {
            Origin::Flow => ("own", None),
            Origin::Stray => ("stray", Some("strayed")),
            Origin::Return => ("return", Some("back to the flow")),
        };
        frames.push(Frame {
            number: Some(number),
            class,
            label,
            text: step.text.clone(),
            note: step.note.clone(),
            fails: has_failed && number == steps.len(),
            shot: step.picture.as_ref().map(|picture| gallery.add(picture)),
        });
    }
    frames.extend(end.map(|picture| Frame {
        number: None,
        class: "end",
        label: None,
        text: "The screen at the end".to_owned(),
        note: None,
        fails: false,
        shot: Some(gallery.add(picture)),
    }));
    frames
}

fn last_pictured(frames: &[Frame]) -> Option<usize> {
    frames.iter().rposition(|frame| frame.shot.is_some())
}
