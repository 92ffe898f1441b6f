//! Makes a failing trace smaller in passes, keeping the same failure.

use std::collections::HashSet;
use std::time::Instant;

use deviate_events::{Check, Origin};
use deviate_flow::{Step, Template};
use deviate_screen::DriverError;

use crate::identity::{Key, key};
use crate::path::commits;
use crate::replay::{Care, Failure, Replayer};
use crate::trace::{self, Footstep, Trace};

const MOST_REPLAYS: usize = 150;

pub(crate) struct Shrinker<'a, 'b> {
    replayer: &'a mut Replayer<'b>,
    pub best: Failure,
    deadline: Option<Instant>,
    tried: HashSet<Key>,
    /// The budget ran out with something still to try.
    pub was_cut_short: bool,
}

fn fingerprint(trace: &[Footstep]) -> Key {
    key(trace::played(trace).map(|footstep| &footstep.step).collect::<Vec<_>>())
}

/// Drops a whole deviation with its way back, and brings back the steps of the flow that it replaced.
fn without_detours(trace: &[Footstep], is_dropped: impl Fn(usize) -> bool) -> Trace {
    let keep = |footstep: &Footstep| match footstep.detour {
        detour if detour == 0 || !is_dropped(detour) => Some(footstep.clone()),
        _ => footstep.is_skipped.then(|| Footstep { is_skipped: false, detour: 0, ..footstep.clone() }),
    };
    trace.iter().filter_map(keep).collect()
}

impl<'a, 'b> Shrinker<'a, 'b> {
    pub fn new(replayer: &'a mut Replayer<'b>, failure: Failure, deadline: Option<Instant>) -> Self {
        Self {
            replayer,
            tried: HashSet::from([fingerprint(&failure.trace)]),
            best: failure,
            deadline,
            was_cut_short: false,
        }
    }

    /// Keeps the candidate if it fails in the same way.
    fn accepts(&mut self, candidate: Trace) -> Result<bool, DriverError> {
        if fingerprint(&candidate) == fingerprint(&self.best.trace) {
            self.best.trace = candidate;
            return Ok(true);
        }
        self.was_cut_short |=
            self.tried.len() > MOST_REPLAYS || self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if self.was_cut_short || !self.tried.insert(fingerprint(&candidate)) {
            return Ok(false);
        }
        match self.replayer.replay(&self.best, &candidate, Care::Quick) {
            Ok(Some(failure)) => self.best = failure,
            Err(DriverError::Interrupted) => return Err(DriverError::Interrupted),
            Ok(None) | Err(_) => return Ok(false),
        }
        Ok(true)
    }

    fn accepts_step(&mut self, index: usize, step: Step) -> Result<bool, DriverError> {
        let mut candidate = self.best.trace.clone();
        let Some(footstep) = candidate.get_mut(index) else { return Ok(false) };
        footstep.step = step;
        self.accepts(candidate)
    }

    fn accepts_without(&mut self, indexes: std::ops::Range<usize>) -> Result<bool, DriverError> {
        let mut candidate = self.best.trace.clone();
        if indexes.end > candidate.len() {
            return Ok(false);
        }
        candidate.drain(indexes);
        self.accepts(candidate)
    }

    /// A dead end counts only after the novice has put everything right, so those steps must stay.
    fn protected_detour(&self) -> Option<usize> {
        let last_return = self.best.trace.iter().rfind(|footstep| footstep.origin == Origin::Return);
        last_return.filter(|_| self.best.problem.check == Check::DeadEnd).map(|footstep| footstep.detour)
    }

    /// Leaves only the strays that the failure needs, which is what tells one cause from another.
    pub fn isolate(&mut self) -> Result<(), DriverError> {
        self.drop_detours()?;
        self.drop_strays()?;
        for index in (0..self.best.trace.len()).rev() {
            self.simplify(index)?;
        }
        Ok(())
    }

    fn drop_detours(&mut self) -> Result<(), DriverError> {
        let protected = self.protected_detour();
        let mut detours: Vec<usize> = self
            .best
            .trace
            .iter()
            .map(|footstep| footstep.detour)
            .filter(|&detour| detour > 0 && Some(detour) != protected)
            .collect();
        detours.sort_unstable();
        detours.dedup();
        // The cause is most often the last thing that the novice did, or else the thing before it.
        for kept in 1..detours.len().min(3) {
            let first_kept = detours[detours.len() - kept];
            if self
                .accepts(without_detours(&self.best.trace, |detour| detour < first_kept && Some(detour) != protected))?
            {
                detours.retain(|&detour| detour >= first_kept);
                break;
            }
        }
        for dropped in detours.into_iter().rev() {
            self.accepts(without_detours(&self.best.trace, |detour| detour == dropped))?;
        }
        Ok(())
    }

    fn drop_strays(&mut self) -> Result<(), DriverError> {
        let protected = self.protected_detour();
        let is_loose = |footstep: &Footstep| {
            footstep.origin == Origin::Stray
                || (footstep.origin == Origin::Return && Some(footstep.detour) != protected)
        };
        // Steps often go only together: a link and the Back from it, a dialog and its Cancel.
        for size in [8, 4, 2, 1, 2, 1] {
            for end in (size..=self.best.trace.len()).rev() {
                let is_aligned = size <= 2 || end % (size / 2) == 0;
                if is_aligned && self.best.trace.get(end - size..end).is_some_and(|chunk| chunk.iter().all(is_loose)) {
                    self.accepts_without(end - size..end)?;
                }
            }
        }
        for index in (0..self.best.trace.len()).rev() {
            self.restore_skipped(index)?;
        }
        Ok(())
    }

    /// Tries the flow's own step in place of the strays on its widget.
    fn restore_skipped(&mut self, index: usize) -> Result<(), DriverError> {
        let Some(skipped) = self.best.trace.get(index).filter(|footstep| footstep.is_skipped).cloned() else {
            return Ok(());
        };
        let mut candidate = self.best.trace.clone();
        candidate[index] = Footstep { is_skipped: false, detour: 0, ..skipped.clone() };
        candidate.retain(|other| {
            !(other.origin == Origin::Stray
                && other.detour == skipped.detour
                && other.step.target() == skipped.step.target())
        });
        self.accepts(candidate).map(drop)
    }

    fn simplify(&mut self, index: usize) -> Result<(), DriverError> {
        match self
            .best
            .trace
            .get(index)
            .filter(|footstep| footstep.origin == Origin::Stray)
            .map(|footstep| footstep.step.clone())
        {
            Some(Step::DoubleClick(target)) => {
                if self.accepts_step(index, Step::Click(target))? {
                    self.best
                        .trace
                        .get_mut(index)
                        .into_iter()
                        .for_each(|footstep| footstep.note = "tries something else");
                }
            }
            Some(Step::Fill(target, text)) => {
                if let Some(text) = text.as_literal() {
                    shrink_text(text, |text| {
                        self.accepts_step(index, Step::Fill(target.clone(), Template::literal(text)))
                    })?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Drops the steps of the flow itself that the failure doesn't need: whole stages first, then single steps.
    pub fn trim(&mut self) -> Result<(), DriverError> {
        if self.best.problem.check == Check::DeadEnd {
            return Ok(());
        }
        let mut end = self.best.trace.len().saturating_sub(1);
        while end > 1 {
            let start = self.best.trace[..end - 1]
                .iter()
                .rposition(|footstep| commits(&footstep.step) && !footstep.is_skipped)
                .map_or(1, |commit| commit + 1);
            let is_the_flows = |footstep: &Footstep| footstep.origin != Origin::Stray && !footstep.is_skipped;
            let stage = start.max(1)..end;
            let is_whole = stage.len() > 1 && self.best.trace[stage.clone()].iter().all(is_the_flows);
            if !(is_whole && self.accepts_without(stage.clone())?) {
                for index in stage.clone().rev() {
                    if self.best.trace.get(index).is_some_and(is_the_flows) {
                        self.accepts_without(index..index + 1)?;
                    }
                }
            }
            end = stage.start.min(self.best.trace.len());
        }
        self.drop_strays_again()
    }

    /// With fewer steps of the flow, a stray that only led past them may go too.
    fn drop_strays_again(&mut self) -> Result<(), DriverError> {
        let strays: Vec<usize> =
            (0..self.best.trace.len()).filter(|&index| self.best.trace[index].origin == Origin::Stray).collect();
        for &index in strays.iter().rev().skip(1) {
            self.accepts_without(index..index + 1)?;
        }
        Ok(())
    }
}

/// Finds a short, plain text for which `fails` holds. Each text that it accepts is simpler than the last.
fn shrink_text(text: &str, mut fails: impl FnMut(&str) -> Result<bool, DriverError>) -> Result<(), DriverError> {
    const MOST_ODD_CHARACTERS: usize = 4;
    const LONGEST_PICKED_OVER: usize = 12;
    let mut best: Vec<char> = text.chars().collect();
    let mut odd: Vec<char> = Vec::new();
    for character in best.iter().copied().filter(|character| !character.is_ascii_alphanumeric()) {
        if !odd.contains(&character) {
            odd.push(character);
        }
    }
    odd.sort_by_key(|character| character.is_whitespace());
    let guesses = odd.iter().take(MOST_ODD_CHARACTERS).map(char::to_string);
    for guess in [String::new(), "a".to_owned()].into_iter().chain(guesses) {
        if guess == text || fails(&guess)? {
            return Ok(());
        }
    }
    let mut fails = |characters: &[char]| fails(&characters.iter().collect::<String>());
    if best.len() > LONGEST_PICKED_OVER && fails(&vec!['a'; best.len()])? {
        best.fill('a');
    }
    // The shortest start that fails, and then the shortest end of that.
    for from_the_end in [false, true] {
        let part = |length: usize| if from_the_end { &best[best.len() - length..] } else { &best[..length] };
        let (mut passing, mut failing) = (0, best.len());
        let is_uniform = best.iter().all(|&character| character == best[0]);
        while failing - passing > 1 && !(from_the_end && is_uniform) {
            let middle = usize::midpoint(passing, failing);
            if fails(part(middle))? { failing = middle } else { passing = middle }
        }
        best = part(failing).to_vec();
    }
    for index in (1..best.len().saturating_sub(1)).rev().filter(|_| text.len() <= LONGEST_PICKED_OVER) {
        let shorter = [&best[..index], &best[index + 1..]].concat();
        if fails(&shorter)? {
            best = shorter;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    fn shrunk(text: &str, fails: impl Fn(&str) -> bool) -> String {
        let mut best = text.to_owned();
        let keep = |candidate: &str| Ok(fails(candidate).then(|| best = candidate.to_owned()).is_some());
        super::shrink_text(text, keep).unwrap();
        best
    }

    #[test]
    fn text_shrinks_to_what_the_failure_needs() {
        assert_eq!(shrunk("Sam's choice", |text| text.contains('\'')), "'");
        assert_eq!(shrunk("a few", |text| text.parse::<u8>().is_err()), "");
        assert_eq!(shrunk(&"long words ".repeat(30), |text| text.len() > 80), "a".repeat(81));
        assert_eq!(shrunk("one two three four five", |text| text.split_whitespace().count() > 2), "e two t");
        assert_eq!(shrunk("-25", |text| text.parse::<i32>().is_ok_and(|number| number < 0)), "-2");
    }
}
