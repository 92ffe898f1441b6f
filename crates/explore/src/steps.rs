//! Spells a move as steps of the flow language, so that whatever the novice does can be replayed.

use deviate_flow::{Step, Target, Template};
use deviate_screen::{DialogAnswer, FieldKind, Need, Role, Widget};

use crate::identity;
use crate::moves::{self, Input, Offer, Then};
use crate::offers::hides_choices;
use crate::outing::Outing;
use crate::path::commits;

impl Outing<'_> {
    pub(crate) fn steps_for(&self, input: Input, widget: Option<usize>, offer: &Offer, allele: u32) -> Vec<Step> {
        let screen = self.player.screen();
        let pointer = || widget.and_then(|index| self.target(index, Need::Pointer));
        match (input, widget) {
            (Input::Click, _) => pointer().map(Step::Click).into_iter().collect(),
            (Input::DoubleClick, _) => pointer().map(Step::DoubleClick).into_iter().collect(),
            (Input::ClickAndDecline, _) => pointer()
                .into_iter()
                .flat_map(|target| [Step::Dialog(DialogAnswer::Dismiss), Step::Click(target)])
                .collect(),
            (Input::Enter(entry), Some(index)) => {
                let texts = self.blank(&screen.widgets[index]).texts(entry);
                let text = self.player.template(&texts[allele as usize % texts.len()]);
                let fill = self.target(index, Need::Text).map(|target| Step::Fill(target, text));
                fill.into_iter().flat_map(|fill| [fill].into_iter().chain(self.sending(index, allele))).collect()
            }
            (Input::Upload(pick), Some(index)) => {
                let field = &screen.widgets[index];
                let usual = match self.terrain.path.step_for(field).map(|waypoint| &waypoint.step) {
                    Some(Step::Upload(_, file)) => file.to_text(),
                    _ => String::new(),
                };
                let target = if field.takes_files { self.target(index, Need::File) } else { pointer() };
                let upload = target.map(|target| Step::Upload(target, Template::literal(&pick.sample(field, &usual))));
                upload.into_iter().flat_map(|upload| [upload].into_iter().chain(self.sending(index, allele))).collect()
            }
            (Input::Hover, _) => pointer().map(Step::Hover).into_iter().collect(),
            (Input::Scroll, _) => vec![Step::Scroll],
            (Input::Hurry(Then::GoOn), _) => vec![Step::Hurry],
            (Input::Hurry(then), _) => {
                let afterwards = if then == Then::Back { Step::Back } else { Step::Reload };
                self.next_waypoint()
                    .into_iter()
                    .flat_map(|next| [Step::Hurry, next.step.clone(), afterwards.clone()])
                    .collect()
            }
            (Input::Choose(_), Some(index)) if hides_choices(&screen.widgets[index]) => {
                pointer().map(Step::Click).into_iter().collect()
            }
            (Input::Choose(option), Some(index)) => self.setting(index, option).into_iter().collect(),
            (Input::Toggle, Some(index)) => {
                self.setting(index, usize::from(screen.widgets[index].checked == Some(false))).into_iter().collect()
            }
            (Input::TryOptions, _) => {
                let is_needed = |&(index, setting): &(usize, usize)| {
                    let widget = &screen.widgets[index];
                    let is_set = widget.checked.map_or_else(
                        || widget.value.as_ref() == widget.options.iter().flatten().nth(setting),
                        |checked| checked == (setting == 1),
                    );
                    !is_set || self.terrain.path.step_for(widget).is_some()
                };
                moves::options(screen, offer, allele)
                    .into_iter()
                    .filter(is_needed)
                    .filter_map(|(index, setting)| self.setting(index, setting))
                    .collect()
            }
            (Input::EarlyEnter, _) => vec![Step::press("Enter")],
            (Input::Back, _) => vec![Step::Back],
            (Input::BackAndForward, _) => vec![Step::Back, Step::Forward],
            (Input::Reload, _) => vec![Step::Reload],
            (Input::Escape, _) => vec![Step::press("Escape")],
            (Input::Repeat, _) => self.last_move.iter().flat_map(|last| last.steps.clone()).collect(),
            (Input::Undo, _) => {
                self.last_move.as_ref().and_then(|last| self.restoring(last.widget.as_ref()?)).into_iter().collect()
            }
            (Input::Skip | Input::Enter(_) | Input::Upload(_) | Input::Choose(_) | Input::Toggle, _) => Vec::new(),
        }
    }

    /// The flow's own name for a widget where it has one, so that a finding reads like the happy path.
    pub(crate) fn target(&self, index: usize, need: Need) -> Option<Target> {
        let screen = self.player.screen();
        let flows_own = self.terrain.path.step_for(&screen.widgets[index]).and_then(|waypoint| waypoint.step.target());
        let finds_it = |target: &Target| match target.selector() {
            Some(_) => true,
            None => screen.find(&target.map(|text| self.player.fill_in(text)), need).matches == [index],
        };
        if let Some((target, _)) = flows_own.filter(|(target, its_need)| *its_need == need && finds_it(target)) {
            return Some(target.clone());
        }
        Some(self.terrain.setup.secrets.describe(screen, index, need)?.map(|text| self.player.template(text)))
    }

    /// The step that gives a list its entry number `setting`, or ticks a box if `setting` is 1.
    fn setting(&self, index: usize, setting: usize) -> Option<Step> {
        let widget = &self.player.screen().widgets[index];
        match &widget.options {
            Some(options) => {
                let entry = options.get(setting).filter(|entry| self.terrain.guard.permits_choice(widget, entry))?;
                Some(Step::Select(self.target(index, Need::Choice)?, self.player.template(entry)))
            }
            None if setting == 1 => Some(Step::Check(self.target(index, Need::Tick)?, None)),
            None if widget.role == Role::RADIO => None,
            None => Some(Step::Uncheck(self.target(index, Need::Tick)?)),
        }
    }

    /// The click on entry number `setting` of the list that has just opened.
    pub(crate) fn picking(&self, setting: usize) -> Option<Step> {
        let widgets = &self.player.screen().widgets;
        let is_entry = |&index: &usize| widgets[index].role == Role::OPTION && self.is_usable(index);
        self.target((0..widgets.len()).filter(is_entry).nth(setting)?, Need::Pointer).map(Step::Click)
    }

    /// The step that puts a field back as it was, if it is on the screen and has changed.
    pub(crate) fn restoring(&self, before: &Widget) -> Option<Step> {
        let screen = self.player.screen();
        let index = screen.widgets.iter().position(|widget| identity::widget(widget) == identity::widget(before))?;
        let now = &screen.widgets[index];
        if (&now.value, now.checked) == (&before.value, before.checked) {
            return None;
        }
        match (before.checked, &now.options, &before.value) {
            (Some(checked), ..) => self.setting(index, usize::from(checked)),
            (_, Some(options), value) => {
                self.setting(index, options.iter().position(|entry| Some(entry) == value.as_ref())?)
            }
            (.., value) => Some(Step::Fill(self.target(index, Need::Text)?, self.player.template(value.as_deref()?))),
        }
    }

    /// How a novice sends off what they typed into a field, unless the flow is about to do that anyway.
    fn sending(&self, field: usize, allele: u32) -> Option<Step> {
        const FARTHEST_BUTTON: usize = 12;
        let (screen, path) = (self.player.screen(), &self.terrain.path);
        let widget = &screen.widgets[field];
        let later = || screen.widgets.iter().enumerate().skip(field + 1);
        let own_button = later().find(|(_, other)| other.submits && other.form == widget.form).or_else(|| {
            later()
                .take(FARTHEST_BUTTON)
                .find(|(_, other)| other.role == Role::BUTTON && other.is_reachable() && other.form == widget.form)
        });
        let stage = &path.waypoints[path.stage(self.cursor)];
        let is_flows = |other: &Widget| stage.iter().any(|waypoint| waypoint.uses(other));
        let shares_form =
            widget.form.is_some() && screen.widgets.iter().any(|other| other.form == widget.form && is_flows(other));
        let is_pulled_back =
            self.terrain.settings.mode == crate::Mode::Pullback && stage.last().is_some_and(|last| commits(&last.step));
        if is_pulled_back && (is_flows(widget) || shares_form || own_button.is_some_and(|(_, button)| is_flows(button)))
        {
            return None;
        }
        let takes_enter = widget.field.as_ref().is_some_and(|field| field.kind != FieldKind::Paragraphs)
            && self.terrain.guard.permits_enter(screen, field);
        let next_input =
            later().find(|(_, other)| other.is_input() && other.form == widget.form).map(|(index, _)| index);
        // The high bits of the allele, since the low ones chose the text.
        let coin = allele >> 16;
        match own_button {
            // On a longer form, a novice as often goes on to the other fields.
            Some((button, _)) if next_input.is_some_and(|input| input < button) && coin.is_multiple_of(2) => None,
            Some((button, _)) => self.target(button, Need::Pointer).map(Step::Click),
            None => takes_enter.then(|| Step::press("Enter")),
        }
    }
}
