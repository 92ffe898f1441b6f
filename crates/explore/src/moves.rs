//! What a novice could do on a screen. One allele picks an offer, and the next one of its inputs.

use std::collections::HashMap;

use deviate_screen::{Role, Screen, Widget};

use crate::guard::Guard;
use crate::identity::{self, Key};
use crate::path::{HappyPath, Waypoint};
use crate::values::{Blank, Entry};

#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub(crate) enum Input {
    Click,
    DoubleClick,
    /// Clicks, and says no to the native dialog that asks whether to go on.
    ClickAndDecline,
    Enter(Entry),
    Choose(usize),
    Toggle,
    /// Sets every list and box of the form at once.
    TryOptions,
    EarlyEnter,
    Back,
    BackAndForward,
    Reload,
    Escape,
    Skip,
    Repeat,
    Undo,
}

/// One thing to try: a widget, a set of widgets that do the same, or the window itself.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub purpose: Key,
    pub widgets: Vec<usize>,
    pub inputs: Vec<Input>,
}

/// Where the novice stands.
pub(crate) struct Situation<'a> {
    pub screen: &'a Screen,
    pub path: &'a HappyPath,
    pub guard: &'a Guard,
    /// The step that the flow would take now.
    pub next: Option<&'a Waypoint>,
    pub typed: &'a [String],
    /// What the last input tried, if it can be done again or taken back.
    pub repeatable: Option<Key>,
    pub undoable: Option<Key>,
    /// The field that still has the focus.
    pub focus: Option<usize>,
}

impl Input {
    pub fn note(self) -> &'static str {
        match self {
            Self::Click | Self::Choose(_) | Self::Toggle => "tries something else",
            Self::DoubleClick => "clicks twice",
            Self::ClickAndDecline => "clicks, then says no",
            Self::Enter(_) => "types something else",
            Self::TryOptions => "tries other options",
            Self::EarlyEnter => "presses Enter too early",
            Self::Back | Self::BackAndForward => "uses the browser's history",
            Self::Reload => "reloads the page",
            Self::Escape => "presses Escape",
            Self::Skip => "leaves out a step",
            Self::Repeat => "does it again",
            Self::Undo => "has second thoughts",
        }
    }
}

impl Situation<'_> {
    pub fn offers(&self) -> Vec<Offer> {
        let window = self.screen.window();
        let mut offers: Vec<Offer> = Vec::new();
        let mut by_purpose: HashMap<Key, usize> = HashMap::new();
        let usable: Vec<usize> = self.usable().collect();
        for &index in &usable {
            let widget = &self.screen.widgets[index];
            let purpose = identity::purpose(widget, &window, self.typed);
            match by_purpose.get(&purpose) {
                Some(&offer) => offers[offer].widgets.push(index),
                None => {
                    by_purpose.insert(purpose, offers.len());
                    offers.push(Offer { purpose, widgets: vec![index], inputs: self.inputs_for(widget) });
                }
            }
        }
        offers.retain(|offer| !offer.inputs.is_empty());

        let choices: Vec<usize> = usable.into_iter().filter(|&index| is_choice(&self.screen.widgets[index])).collect();
        let mut offer = |about: Option<Key>, widgets: Vec<usize>, inputs: &[Input]| {
            offers.extend(about.map(|about| Offer {
                purpose: identity::key((about, inputs[0])),
                widgets,
                inputs: inputs.to_vec(),
            }));
        };
        let here = Some(identity::key(&window));
        let next = self.next.map(|next| identity::key(&next.step));
        offer(here.filter(|_| choices.len() > 1), choices, &[Input::TryOptions]);
        offer(here, Vec::new(), &[Input::Back, Input::BackAndForward]);
        offer(here, Vec::new(), &[Input::Reload]);
        offer(here, Vec::new(), &[Input::Escape]);
        offer(
            next.filter(|_| self.next.is_some_and(|next| next.window == window && next.widget.is_some())),
            Vec::new(),
            &[Input::Skip],
        );
        offer(
            next.or(here).filter(|_| self.focus.is_some_and(|field| self.guard.permits_enter(self.screen, field))),
            Vec::new(),
            &[Input::EarlyEnter],
        );
        offer(self.repeatable, Vec::new(), &[Input::Repeat]);
        offer(self.undoable, Vec::new(), &[Input::Undo]);
        offers
    }

    /// The widgets that can take input now, and that strays may use.
    fn usable(&self) -> impl Iterator<Item = usize> {
        let is_usable = |&index: &usize| {
            let widget = &self.screen.widgets[index];
            widget.is_reachable() && !widget.read_only && !widget.takes_files && self.guard.permits(self.screen, index)
        };
        (0..self.screen.widgets.len()).filter(is_usable)
    }

    fn inputs_for(&self, widget: &Widget) -> Vec<Input> {
        if widget.field.is_some() {
            blank(self.path, widget).entries().iter().copied().map(Input::Enter).collect()
        } else if let Some(options) = &widget.options {
            // The first few and the last stand for a long list.
            let is_sample = |index: usize| index < 8 || index + 1 == options.len();
            let is_other =
                |entry: &String| Some(entry) != widget.value.as_ref() && self.guard.permits_choice(widget, entry);
            options
                .iter()
                .enumerate()
                .filter(|(index, entry)| is_sample(*index) && is_other(entry))
                .map(|(index, _)| Input::Choose(index))
                .collect()
        } else if widget.role == Role::RADIO && widget.checked == Some(true) {
            Vec::new()
        } else if widget.checked.is_some() {
            vec![Input::Toggle]
        } else if widget.role == Role::LINK {
            vec![Input::Click, Input::ClickAndDecline]
        } else {
            vec![Input::Click, Input::DoubleClick, Input::ClickAndDecline]
        }
    }
}

fn is_choice(widget: &Widget) -> bool {
    widget.checked.is_some() || widget.options.as_ref().is_some_and(|options| options.len() > 1)
}

/// A field with its usual value. Nothing is ever derived from a secret: a typo in one would give the rest away.
pub(crate) fn blank<'a>(path: &HappyPath, widget: &'a Widget) -> Blank<'a> {
    use deviate_flow::Step::{Fill, Type};
    let shown = widget.value.as_deref().unwrap_or_default();
    match path.step_for(widget).map(|waypoint| &waypoint.step) {
        Some(Fill(_, text) | Type(_, text)) => Blank::new(widget, text.as_literal().unwrap_or_default()),
        _ if shown.contains(|letter: char| letter.is_alphabetic()) || path.has_secrets => Blank::new(widget, ""),
        _ => Blank::new(widget, shown),
    }
}

/// The setting that `allele` gives each list and box, as an input to it. Those already set so are included.
pub(crate) fn options(screen: &Screen, offer: &Offer, allele: u32) -> Vec<(usize, usize)> {
    const MOST_AT_ONCE: usize = 8;
    let draw = |salt: (usize, bool)| identity::key((allele, salt)) as usize;
    let mut chosen: Vec<(usize, usize)> = offer.widgets.iter().copied().enumerate().collect();
    chosen.sort_by_key(|(position, _)| draw((*position, true)));
    chosen.truncate(MOST_AT_ONCE);
    chosen.sort_unstable();
    let setting =
        |position: usize, widget: &Widget| draw((position, false)) % widget.options.as_ref().map_or(2, Vec::len);
    chosen.into_iter().map(|(position, index)| (index, setting(position, &screen.widgets[index]))).collect()
}
