//! What a novice could do on a screen. One allele picks an offer, and the next one of its inputs.

use std::collections::HashMap;

use deviate_flow::{Step, UNIQUE};
use deviate_play::lock;
use deviate_screen::{Role, Widget};

use crate::Mode;
use crate::files::Pick;
use crate::identity::{self, Key};
use crate::moves::{Bearing, Input, Offer, Then};
use crate::outing::{End, Outing};
use crate::path::{Waypoint, commits};
use crate::values::Blank;

impl<'a> Outing<'a> {
    pub(crate) fn offers(&mut self) -> Result<Vec<Offer>, End> {
        let can_repeat = self.can_repeat()?;
        let screen = self.player.screen();
        let usable: Vec<usize> = (0..screen.widgets.len()).filter(|&index| self.is_usable(index)).collect();
        let mut offers = self.of_widgets(&usable);
        offers.extend(self.of_window(usable, can_repeat));
        let personas = &self.terrain.settings.personas;
        for offer in &mut offers {
            let widget = offer.widgets.first().map(|&index| &screen.widgets[index]);
            offer.inputs.retain(|&(input, values)| values > 0 && personas.iter().any(|it| it.makes(input, widget)));
        }
        offers.retain(|offer| !offer.inputs.is_empty());
        Ok(offers)
    }

    /// The step that the flow would take now.
    pub(crate) fn next_waypoint(&self) -> Option<&'a Waypoint> {
        self.terrain.path.waypoints.get(self.cursor).filter(|_| self.terrain.settings.mode == Mode::Pullback)
    }

    fn can_repeat(&mut self) -> Result<bool, End> {
        let steps = self.last_move.iter().flat_map(|last| &last.steps).filter(|_| self.last_move_commits());
        match steps.filter_map(Step::target).map(|(target, need)| (target.clone(), need)).next() {
            Some((target, need)) => Ok(self.player.locate(&target, need)?.is_some()),
            None => Ok(false),
        }
    }

    fn last_move_commits(&self) -> bool {
        self.last_move.as_ref().is_some_and(|last| last.steps.iter().any(commits))
    }

    /// Whether a widget can take input now, and strays may use it.
    pub(crate) fn is_usable(&self, index: usize) -> bool {
        let screen = self.player.screen();
        let widget = &screen.widgets[index];
        let is_there = match widget.role {
            Role::TEXT => !widget.inert && (widget.may_reveal || self.is_users_own(widget)),
            // A field for files is mostly hidden behind a button.
            _ if widget.takes_files => !widget.disabled && !widget.inert,
            _ => widget.is_reachable() && !widget.read_only,
        };
        is_there && self.terrain.guard.permits(screen, index)
    }

    /// Lists often let their entries be edited by a double click.
    fn is_users_own(&self, text: &Widget) -> bool {
        let is_in_control = text.parent.is_some_and(|parent| self.player.screen().widgets[parent].interactive);
        !is_in_control && self.typed.iter().any(|typed| text.name.trim() == typed)
    }

    fn of_widgets(&self, usable: &[usize]) -> Vec<Offer> {
        let screen = self.player.screen();
        let window = screen.window();
        let mut offers: Vec<Offer> = Vec::new();
        let mut by_purpose: HashMap<Key, usize> = HashMap::new();
        for &index in usable {
            let widget = &screen.widgets[index];
            let purpose = identity::purpose(widget, &window, &self.typed);
            let offer = *by_purpose.entry(purpose).or_insert_with(|| {
                let bearing = match &widget.link {
                    Some(_) if widget.linked_page().is_some() => Bearing::Elsewhere,
                    None if widget.field.is_some() && self.terrain.path.step_for(widget).is_some() => Bearing::Central,
                    _ => Bearing::Ordinary,
                };
                offers.push(Offer { purpose, widgets: Vec::new(), inputs: self.inputs_for(widget, purpose), bearing });
                offers.len() - 1
            });
            offers[offer].widgets.push(index);
            if widget.link.is_none()
                && self.next_waypoint().is_some_and(|next| next.step.is_action() && next.uses(widget))
            {
                let stage = &self.terrain.path.waypoints[self.terrain.path.stage(self.cursor)];
                offers[offer].bearing = Bearing::Next(stage.iter().filter(|it| it.step.is_input()).count());
            }
        }
        offers
    }

    fn inputs_for(&self, widget: &Widget, purpose: Key) -> Vec<(Input, usize)> {
        let unseen_choices = (0..3).filter(|_| hides_choices(widget)).map(|index| (Input::Choose(index), 1));
        if widget.field.is_some() {
            let blank = self.blank(widget);
            let entries = blank.entries().iter().map(|&entry| (Input::Enter(entry), blank.texts(entry).len()));
            return entries.chain(unseen_choices).collect();
        }
        let mut inputs = if widget.takes_files || lock(self.discovery).choosing.contains(&purpose) {
            Pick::ALL.map(Input::Upload).to_vec()
        } else if let Some(options) = &widget.options {
            // The first few and the last stand for a long list.
            let is_sample = |index: usize| index < 8 || index + 1 == options.len();
            let is_other = |entry: &String| {
                Some(entry) != widget.value.as_ref() && self.terrain.guard.permits_choice(widget, entry)
            };
            let others = options.iter().enumerate().filter(|(index, entry)| is_sample(*index) && is_other(entry));
            others.map(|(index, _)| Input::Choose(index)).collect()
        } else {
            match (widget.role, widget.checked) {
                (Role::TEXT, _) => self.is_users_own(widget).then_some(Input::DoubleClick).into_iter().collect(),
                (Role::RADIO, Some(true)) => Vec::new(),
                (_, Some(_)) => vec![Input::Toggle],
                (Role::LINK, _) => vec![Input::Click, Input::ClickAndDecline],
                // The first click closes its menu, and the second would land on whatever lay beneath.
                (role, _) if role.name() == "menuitem" => vec![Input::Click, Input::ClickAndDecline],
                _ => vec![Input::Click, Input::DoubleClick, Input::ClickAndDecline],
            }
        };
        inputs.extend(widget.may_reveal.then_some(Input::Hover));
        inputs.into_iter().map(|input| (input, 1)).chain(unseen_choices).collect()
    }

    fn of_window(&self, mut choices: Vec<usize>, can_repeat: bool) -> Vec<Offer> {
        let (screen, last) = (self.player.screen(), self.last_move.as_ref());
        let window = screen.window();
        choices.retain(|&index| is_choice(&screen.widgets[index]));
        let is_same =
            |before: &Widget, now: &Widget| now.id == before.id && identity::widget(now) == identity::widget(before);
        let last_widget = last.and_then(|last| last.widget.as_ref());
        let still_there = last_widget.and_then(|before| screen.widgets.iter().position(|now| is_same(before, now)));
        let has_typed = crate::trace::played(&self.trace)
            .next_back()
            .is_some_and(|last| matches!(last.step, Step::Fill(..) | Step::Type(..)));
        let takes_enter = still_there.is_some_and(|field| has_typed && self.terrain.guard.permits_enter(screen, field));

        let mut offers = Vec::new();
        let mut offer = |about: Option<Key>, widgets: Vec<usize>, inputs: &[Input]| {
            offers.extend(about.zip(inputs.first()).map(|purpose| Offer {
                purpose: identity::key(purpose),
                widgets,
                inputs: inputs.iter().map(|&input| (input, 1)).collect(),
                bearing: Bearing::Ordinary,
            }));
        };
        let here = Some(identity::key(&window));
        let next = self.next_waypoint().map(|next| identity::key(&next.step));
        let is_due = self.next_waypoint().is_some_and(|next| next.window == window && next.widget.is_some());
        offer(here.filter(|_| choices.len() > 1), choices, &[Input::TryOptions]);
        offer(here.filter(|_| screen.has_history), Vec::new(), &[Input::Back, Input::BackAndForward]);
        offer(here.filter(|_| screen.has_history), Vec::new(), &[Input::Reload]);
        offer(here, Vec::new(), &[Input::Escape]);
        offer(here.filter(|_| screen.scrolls), Vec::new(), &[Input::Scroll]);
        offer(next.filter(|_| is_due), Vec::new(), &[Input::Skip]);
        offer(next.filter(|_| is_due), Vec::new(), &self.hurries());
        offer(next.or(here).filter(|_| takes_enter), Vec::new(), &[Input::EarlyEnter]);
        offer(last.filter(|_| can_repeat).map(|last| last.key), Vec::new(), &[Input::Repeat]);
        let can_undo = still_there.is_some_and(|index| screen.widgets[index].is_input());
        offer(last.filter(|_| can_undo).map(|last| last.key), Vec::new(), &[Input::Undo]);
        offers
    }

    /// Not waiting makes a difference only where the app goes on working in the same page.
    fn hurries(&self) -> Vec<Input> {
        let [next, after, ..] = &self.terrain.path.waypoints[self.cursor.min(self.terrain.path.waypoints.len())..]
        else {
            return Vec::new();
        };
        let stays = after.screen.document == next.screen.document && after.step.is_action();
        let ways = [(stays, Then::GoOn), (commits(&next.step), Then::Back), (commits(&next.step), Then::Reload)];
        let is_worth_it = next.step.is_action() && next.starts_work;
        ways.into_iter()
            .filter(|(is_possible, _)| *is_possible && is_worth_it)
            .map(|(_, then)| Input::Hurry(then))
            .collect()
    }

    /// A field with its usual value. Nothing is ever derived from a secret: a typo in one would give the rest away.
    pub(crate) fn blank(&self, widget: &Widget) -> Blank<'a> {
        let (path, shown) = (&self.terrain.path, widget.value.as_deref().unwrap_or_default());
        let mut blank = match path.step_for(widget).map(|waypoint| &waypoint.step) {
            Some(Step::Fill(_, text) | Step::Type(_, text)) if text.variables().all(|name| name == UNIQUE) => {
                let mut blank = Blank::new(widget, &self.player.fill_in(text));
                blank.unique = text.variables().next().map(|_| self.player.unique().to_owned()).unwrap_or_default();
                blank.taken_names = &path.names;
                blank
            }
            _ if shown.contains(char::is_alphabetic) || path.has_secrets => Blank::new(widget, ""),
            _ => Blank::new(widget, shown),
        };
        let label = widget.label().to_lowercase();
        let words = self.terrain.settings.words.iter().filter(|word| label.contains(&word.field));
        blank.own_words = words.map(|word| word.text.as_str()).collect();
        blank
    }
}

/// A custom combo box shows its choices only once it is open.
pub(crate) fn hides_choices(widget: &Widget) -> bool {
    widget.role == Role::COMBOBOX && widget.options.is_none()
}

fn is_choice(widget: &Widget) -> bool {
    widget.checked.is_some() || widget.options.as_ref().is_some_and(|options| options.len() > 1)
}
