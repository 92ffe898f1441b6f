//! The new flow's file, whose comments say where each step comes from, and let an unfinished transfer go on.

use deviate_events::{Fate, Pairing};
use deviate_flow::{Flow, Line, Step};

use crate::deed::Deed;
use crate::source::Guide;
use crate::task::Context;

const STOPPED: &str = "STOPPED";
const ADDED: &str = "added: ";
const BY_HAND: &str = "by hand";

/// It goes line by line, since the user may have left a mistake in another.
pub fn is_unfinished(text: &str) -> bool {
    Flow::source_lines(text).flat_map(Flow::parse).any(|flow| flow.lines.iter().any(is_stop))
}

/// Another step for one of a transfer's, or for the place where it stopped.
pub struct Choice<'a> {
    /// The line of the source's step, and the step that it became. `None` is the stop.
    pub replaced: Option<(usize, &'a str)>,
    pub step: Step,
}

impl Choice<'_> {
    /// The transfer's file as an unfinished one that ends with the chosen step. `None` if it has no such place.
    pub fn apply(&self, text: &str) -> Option<String> {
        let flow = Flow::parse(text).ok()?;
        let is_replaced = |line: &Line| match self.replaced {
            None => is_stop(line),
            Some((number, step)) => {
                line.step.as_ref().is_some_and(|own| own.to_string() == step)
                    && line.comment().is_some_and(|comment| comment.contains(&format!("line {number}: ")))
            }
        };
        let place = flow.lines.iter().position(is_replaced)?;
        let stop = match flow.lines[place].comment()? {
            comment if self.replaced.is_none() => comment.to_owned(),
            comment => format!("{STOPPED} at {}", comment.rsplit_once(" (").map_or(comment, |(origin, _)| origin)),
        };
        let before = flow.lines[..place].iter().filter(|line| !is_stop(line)).cloned();
        let lines = before.chain([Line::new(None, Some(&stop)), Line::new(Some(self.step.clone()), None)]);
        Some(Flow { lines: lines.collect() }.to_string())
    }
}

fn is_stop(line: &Line) -> bool {
    line.step.is_none() && line.comment().is_some_and(|comment| comment.starts_with(STOPPED))
}

pub(super) fn flow(
    context: &Context,
    pairings: &[(Pairing, Vec<usize>)],
    allowances: &[Step],
    is_unfinished: bool,
) -> String {
    let (task, guide) = (context.task, &context.guide);
    let comment = |text: &str| Line::new(None, Some(text)).to_string();
    let title = task.flow.lines.iter().take_while(|line| line.step.is_none()).filter_map(Line::comment);
    let mut lines: Vec<String> = title.map(comment).collect();
    lines.push(comment(&format!("Transferred {}from {}", if is_unfinished { "in part " } else { "" }, task.source)));
    for (line, step) in task.flow.steps().filter(|(_, step)| matches!(step, Step::Allow(_))) {
        lines.push(Line::new(Some(step.clone()), Some(&format!("line {line}"))).to_string());
    }
    let noise = |step: &Step| Line::new(Some(step.clone()), Some("the app shows this whatever the flow does"));
    lines.extend(allowances.iter().map(|step| noise(step).to_string()));

    for (pairing, lessons) in pairings {
        let origins: Vec<String> = lessons.iter().map(|&index| origin(guide, index)).collect();
        let (origin, note) = (origins.join(" + "), pairing.note.as_deref().unwrap_or_default());
        let remark = match (pairing.fate, pairing.confidence) {
            (Fate::Stopped, _) => {
                lines.push(comment(&if origin.is_empty() {
                    STOPPED.to_owned()
                } else {
                    format!("{STOPPED} at {origin}")
                }));
                lines.push(comment(&format!("Why: {note}.")));
                lines.push(comment(
                    "Put the right steps below, or take the # from one. The same command then goes on from there.",
                ));
                let offer = |it: &deviate_events::Candidate| comment(&format!("{}  # {:.2}", it.step, it.confidence));
                lines.extend(pairing.candidates.iter().map(offer));
                continue;
            }
            (Fate::Dropped, _) => format!("dropped {origin} ({note})"),
            (Fate::NotReached, _) => format!("not reached: {origin}"),
            (Fate::Added, _) => format!("{ADDED}{note}"),
            (Fate::Given, _) if origin.is_empty() => BY_HAND.to_owned(),
            (Fate::Given, _) => format!("{origin} ({BY_HAND})"),
            (Fate::Matched, Some(confidence)) => format!("{origin} ({confidence:.2})"),
            (Fate::Matched, None) => "as in the source".to_owned(),
        };
        lines.push(match &pairing.target {
            Some(step) => format!("{step}  {}", comment(&remark)),
            None => comment(&remark),
        });
    }
    lines.join("\n") + "\n"
}

fn origin(guide: &Guide, index: usize) -> String {
    format!("line {}: {}", guide.lessons[index].line, guide.lessons[index].step)
}

/// The steps of an unfinished transfer. The last one that the user has put in stands for the step where it stopped.
pub(crate) fn resume(earlier: &Flow, guide: &Guide) -> Vec<Deed> {
    let lessons_in = |comment: &str| -> Vec<usize> {
        let all = 0..guide.lessons.len();
        let exact: Vec<usize> = all.clone().filter(|&index| comment.contains(&origin(guide, index))).collect();
        // The source may have gained or lost lines since.
        let moved = || all.clone().find(|&index| comment.contains(&format!(": {}", guide.lessons[index].step)));
        if exact.is_empty() { moved().into_iter().collect() } else { exact }
    };
    let stop = earlier.lines.iter().position(is_stop).unwrap_or(earlier.lines.len());
    let (mut deeds, mut last_new) = (Vec::new(), None);
    for (position, line) in earlier.lines.iter().enumerate() {
        let Some(step) = line.step.clone().filter(|step| !matches!(step, Step::Allow(_))) else { continue };
        let comment = line.comment().unwrap_or_default();
        let confidence =
            comment.strip_suffix(')').and_then(|it| it.rsplit_once('(')).and_then(|(_, it)| it.parse().ok());
        let (lessons, why) = (lessons_in(comment), comment.strip_prefix(ADDED));
        if position > stop && lessons.is_empty() {
            last_new = Some(deeds.len());
        }
        let fate = match () {
            () if why.is_some() => Fate::Added,
            () if confidence.is_some() && position < stop => Fate::Matched,
            () => Fate::Given,
        };
        let confidence = confidence.filter(|_| fate == Fate::Matched);
        deeds.push(Deed { lessons, confidence, note: why.map(str::to_owned), ..Deed::new(step, fate) });
    }
    let stopped = earlier.lines.get(stop).and_then(Line::comment).map(lessons_in).unwrap_or_default();
    let is_claimed = deeds.iter().any(|deed| deed.lessons.iter().any(|lesson| stopped.contains(lesson)));
    if let (Some(last), Some(&lesson), false) = (last_new, stopped.first(), is_claimed) {
        // A click that opens the way to a field is not the filling of it, and only a check can stand for a check.
        let (own, given) = (&guide.lessons[lesson].step, &deeds[last].step);
        if (own.is_input(), own.is_action()) == (given.is_input(), given.is_action()) {
            deeds[last].lessons = stopped;
        }
    }
    deeds
}
