//! Finding the way back to the flow after a deviation.

use std::ops::Range;
use std::time::Duration;

use deviate_events::Origin;
use deviate_flow::Step;
use deviate_play::Patience;
use deviate_screen::{Need, Refusal, Role, tidy};

use crate::outing::{End, Outing};
use crate::trace::Footstep;
use crate::{dead_end, identity};

const MOST_SETBACKS: usize = 3;
const MOST_RETREATS: usize = 6;
const CLOSING_WORDS: [&str; 12] =
    ["close", "cancel", "dismiss", "×", "✕", "x", "ok", "no", "no thanks", "not now", "got it", "done"];

impl Outing<'_> {
    /// The alleles ran out. What the novice entered stays, so that the app gets to see it.
    pub(crate) fn pull_back(&mut self) -> Result<(), End> {
        let path = &self.terrain.path;
        if self.cursor < path.waypoints.len() {
            return self.retreat(false);
        }
        // After the last step there is nothing to get back to, but a novice who lands on an earlier page does it again.
        if self.player.screen().window() != path.last_window
            && let Some(stage) = self.footing(false)?
        {
            self.cursor = stage;
        }
        Ok(())
    }

    /// The flow's next step could not be done. The novice puts right what they changed, and tries again.
    pub(crate) fn recover(&mut self, refusal: Option<Refusal>) -> Result<(), End> {
        self.setbacks += 1;
        if self.detour == 0 || self.finished {
            return Err(End::Lost);
        }
        if let Some(refusal @ (Refusal::Disabled | Refusal::Covered(_))) = refusal.clone().filter(|_| self.setbacks > 1)
        {
            self.judge_dead_end(&refusal)?;
        }
        if self.setbacks > MOST_SETBACKS {
            return Err(End::Lost);
        }
        self.unsent.note_refusal(&mut self.attempts);
        self.detour += 1;
        let is_blocked = matches!(refusal, Some(Refusal::Disabled | Refusal::Covered(_)));
        if let Some(Refusal::Covered(cover)) = &refusal {
            self.close_what_is_open(Some(cover))?;
        }
        self.changes.values_mut().for_each(|change| change.is_kept = false);
        if self.setbacks == MOST_SETBACKS {
            self.go_back()?;
        }
        self.retreat(is_blocked || self.setbacks > 1)?;
        self.restore_fields()
    }

    fn judge_dead_end(&mut self, refusal: &Refusal) -> Result<(), End> {
        let waypoint = &self.terrain.path.waypoints[self.cursor];
        // A button that has done its job may rightly stay disabled until something changes.
        let target = waypoint.step.target().map(|(target, _)| target);
        let is_sent = |footstep: &Footstep| {
            !footstep.is_skipped
                && (footstep.step.target().map(|(target, _)| target) == target || footstep.step == Step::press("Enter"))
        };
        let since_sending = self.trace.iter().rev().take_while(|footstep| !is_sent(footstep));
        let has_changed = since_sending.clone().count() == self.trace.len()
            || since_sending.clone().any(|footstep| footstep.origin == Origin::Return && footstep.step.is_input());
        match dead_end::judge(waypoint, self.player.screen(), refusal).filter(|_| has_changed) {
            Some(problem) => {
                self.trace.push(Footstep::of_flow(&self.terrain.path, self.cursor));
                Err(End::Failed(problem))
            }
            None => Ok(()),
        }
    }

    /// Closes dialogs and goes back until the screen is one that the flow knows, and resumes there.
    fn retreat(&mut self, from_the_top: bool) -> Result<(), End> {
        for _ in 0..MOST_RETREATS {
            if let Some(stage) = self.footing(from_the_top)? {
                if stage > self.cursor {
                    self.skip_to(stage);
                }
                self.cursor = stage;
                return Ok(());
            }
            if !(self.player.screen().dialog().is_some() && self.close_what_is_open(None)?) {
                self.go_back()?;
            }
        }
        Err(End::Lost)
    }

    fn go_back(&mut self) -> Result<(), End> {
        if self.step_back(Step::Back, "goes back to the task")? { Ok(()) } else { Err(End::Lost) }
    }

    /// The first step of the stage that can be done on this screen: the present one, else an earlier, else a later.
    fn footing(&mut self, from_the_top: bool) -> Result<Option<usize>, End> {
        let path = &self.terrain.path;
        let present = path.stage(self.cursor);
        let (mut earlier, later): (Vec<_>, Vec<_>) =
            path.stages().filter(|stage| *stage != present).partition(|stage| stage.start < present.start);
        earlier.reverse();
        let mut found = None;
        if self.fits(&present, true)? {
            found = Some(present.start);
        }
        for stage in earlier {
            if found.is_some() && !from_the_top {
                break;
            }
            match self.fits(&stage, false)? {
                true => found = Some(stage.start),
                false if found.is_some() => break,
                false => {}
            }
        }
        for stage in later {
            if found.is_none() && self.fits(&stage, false)? {
                found = Some(stage.start);
            }
        }
        Ok(found)
    }

    /// The present stage may be done in any window that has its widgets: another product's page, say.
    fn fits(&mut self, stage: &Range<usize>, is_present: bool) -> Result<bool, End> {
        let path = &self.terrain.path;
        let window = self.player.screen().window();
        let mut actions = path.waypoints[stage.clone()].iter().filter(|waypoint| waypoint.step.is_action());
        let Some(first) = actions.next() else {
            // Only expectations are left. If they have just failed, this is not the place.
            return Ok(window == path.last_window && self.setbacks == 0 && !self.finished);
        };
        let Some((target, need)) = first.step.target() else {
            return Ok(is_present && (first.window == window || matches!(first.step, Step::Open(_))));
        };
        let is_there =
            self.player.locate(target, need)?.is_some_and(|index| !self.player.screen().widgets[index].inert);
        let has_stray_dialog = self.player.screen().dialog().is_some() && first.screen.dialog().is_none();
        Ok(is_there && (first.window == window || (is_present && !has_stray_dialog)))
    }

    /// Whether a step that is being redone needs no doing, because its field holds what it should.
    pub(crate) fn is_in_place(&mut self, index: usize) -> Result<bool, End> {
        let path = &self.terrain.path;
        let waypoint = &path.waypoints[index];
        let Some((target, need)) = waypoint.step.target().filter(|_| waypoint.step.is_input()) else {
            return Ok(matches!(waypoint.step, Step::Expect { .. } | Step::Rule { .. }));
        };
        let Some(found) = self.player.locate(target, need)? else { return Ok(false) };
        let now = &self.player.screen().widgets[found];
        let same = |other: &&deviate_screen::Widget| identity::widget(other) == identity::widget(now);
        let holds = |other: &deviate_screen::Widget| (&other.value, other.checked) == (&now.value, now.checked);
        let as_the_flow_left_it =
            path.waypoints.get(index + 1).and_then(|next| next.screen.widgets.iter().find(same)).is_some_and(holds);
        let was_skipped = self.trace.iter().any(|footstep| footstep.is_skipped && footstep.waypoint == Some(index));
        let is_novices =
            self.changes.get(&identity::widget(now)).is_some_and(|change| !holds(&change.before) || was_skipped);
        // Enter goes to whichever field has the focus, so that one is filled again all the same.
        let needs_focus = path.waypoints.get(index + 1).is_some_and(|next| matches!(next.step, Step::Press(_)));
        Ok((as_the_flow_left_it && !needs_focus)
            || (is_novices && self.setbacks == 0 && self.furthest < path.stage(index).end))
    }

    /// Puts back the fields that the flow doesn't set itself.
    fn restore_fields(&mut self) -> Result<(), End> {
        let mut changed: Vec<_> = self.changes.values().map(|change| change.before.clone()).collect();
        changed.sort_by_key(|widget| (widget.id.0 as u32, identity::widget(widget)));
        for before in changed.iter().filter(|before| self.terrain.path.step_for(before).is_none()) {
            if let Some(step) = self.restoring(before) {
                self.step_back(step, "puts the field back as it was")?;
            }
        }
        Ok(())
    }

    /// Returns whether the screen's layout changed.
    fn close_what_is_open(&mut self, cover: Option<&str>) -> Result<bool, End> {
        let before = identity::state(self.player.screen());
        let is_closed = |outing: &Self| identity::state(outing.player.screen()) != before;
        self.step_back(Step::press("Escape"), "closes what is in the way")?;
        let screen = self.player.screen();
        let is_closer = |&index: &usize| {
            let widget = &screen.widgets[index];
            let is_named_so =
                CLOSING_WORDS.contains(&tidy(widget.label()).to_lowercase().as_str()) || widget.hint.contains("close");
            widget.is_reachable()
                && widget.role != Role::TEXTBOX
                && is_named_so
                && self.terrain.guard.permits(screen, index)
        };
        let closer = (0..screen.widgets.len()).rfind(is_closer).and_then(|index| self.target(index, Need::Pointer));
        // A veil with nothing on it may close when it is clicked.
        let is_veil =
            |cover: &&str| !screen.widgets.iter().any(|widget| widget.is_reachable()) && cover.contains(['#', '.']);
        let veil = cover.filter(is_veil).map(|cover| {
            deviate_flow::Target::new(deviate_screen::Subject::Selector(deviate_screen::Selector::Css(
                deviate_flow::Template::literal(cover),
            )))
        });
        if let Some(target) = closer.or(veil).filter(|_| !is_closed(self)) {
            self.step_back(Step::Click(target), "closes what is in the way")?;
        }
        Ok(is_closed(self))
    }

    fn step_back(&mut self, step: Step, note: &'static str) -> Result<bool, End> {
        self.last_move = None;
        let footstep =
            Footstep { step, origin: Origin::Return, detour: self.detour, waypoint: None, is_skipped: false, note };
        Ok(self.take(footstep, Patience::Brief(Duration::ZERO))?.is_ok())
    }
}
