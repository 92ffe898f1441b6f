//! A step of the new flow that sets a field from a variable.

use std::time::Duration;

use deviate_derive::form::Documented;
use deviate_flow::{Step, Template, parse_tick};
use deviate_play::Played;
use deviate_screen::{Field, Need, Role, Screen, spell_tick};

use crate::control::{Control, Kind, Mark};
use crate::radios;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// The flow sets the field to this.
    Flow(String),
    /// The step comes on top of the flow's own, which leave the field with this.
    LeftAlone(Option<String>),
    /// Only other values bring it out.
    Revealed,
}

#[derive(Clone, Debug)]
pub struct Slot {
    pub mark: Mark,
    pub origin: Origin,
    /// Its variable is [`variable`] of the slot's number.
    pub step: Step,
    /// The flow's line that it replaces or comes before.
    pub line: usize,
    /// The next line, if that clicks on an option and this step now does both.
    pub absorbed: Option<usize>,
    /// As it was when the slot was made.
    pub field: Option<Field>,
    /// How long the field took to appear.
    pub waited: Duration,
    /// What it offers changes by itself, so only the flow's own value is sure to be there.
    pub is_restless: bool,
    pub documented: Vec<Documented>,
}

/// No flow can have a variable of this name.
pub fn variable(slot: usize) -> String {
    format!("}}{slot}")
}

pub fn slot_of(variable: &str) -> Option<usize> {
    variable.strip_prefix('}')?.parse().ok()
}

pub fn template(slot: usize) -> Template {
    Template::variable(&variable(slot))
}

pub fn tick(is_ticked: bool) -> String {
    spell_tick(is_ticked).to_owned()
}

impl Slot {
    fn new(mark: Mark, origin: Origin, step: Step, line: usize, field: Option<Field>) -> Self {
        let (waited, documented) = (Duration::ZERO, Vec::new());
        Self { mark, origin, step, line, absorbed: None, field, waited, is_restless: false, documented }
    }

    /// For a field that the flow has no step for.
    pub fn added(number: usize, screen: &Screen, control: Control, origin: Origin, line: usize) -> Option<Self> {
        let target = |need| screen.describe(control.index, need).map(|it| it.map(|text| Template::literal(text)));
        let step = match control.mark.kind {
            Kind::Text => Step::Fill(target(Need::Text)?, template(number)),
            Kind::Tick => Step::Check(target(Need::Tick)?, Some(template(number))),
            Kind::List => Step::Select(target(Need::Choice)?, template(number)),
            Kind::Radios => radios::setter(screen, control.index, &template(number))?,
        };
        let field = screen.widgets[control.index].field.clone();
        Some(Self::new(control.mark, origin, step, line, field))
    }

    /// In place of one of the flow's steps, if that gives the field a value.
    pub fn replacing(number: usize, (line, step): (usize, &Step), played: &Played, control: Control) -> Option<Self> {
        let (screen, widget) = (played.screen.as_ref()?, played.widget.as_ref()?);
        let (value, mut control) = (template(number), control);
        let literal = |text: &Template| text.as_literal().map(str::to_owned);
        let (usual, step) = match (step, control.mark.kind) {
            (Step::Fill(target, text), _) => (literal(text)?, Some(Step::Fill(target.clone(), value))),
            (Step::Type(target, text), _) => (literal(text)?, Some(Step::Type(target.clone(), value))),
            (Step::Select(target, label), _) => (literal(label)?, Some(Step::Select(target.clone(), value))),
            (Step::Check(..) | Step::Click(_), Kind::Radios) if widget.role == Role::RADIO => {
                (widget.label().to_owned(), None)
            }
            (Step::Check(target, wanted), Kind::Tick) => {
                let is_ticked = wanted.as_ref().map_or(Some(true), |it| parse_tick(it.as_literal()?))?;
                (tick(is_ticked), Some(Step::Check(target.clone(), Some(value))))
            }
            (Step::Uncheck(target), Kind::Tick) => (tick(false), Some(Step::Check(target.clone(), Some(value)))),
            (Step::Click(_), Kind::Tick) => (tick(!widget.checked?), None),
            _ => return None,
        };
        // A field that suggests entries as one types is filled like any other.
        if matches!(step, Some(Step::Fill(..) | Step::Type(..))) {
            control.mark.kind = Kind::Text;
        }
        let (origin, waited) = (Origin::Flow(usual), played.waited);
        match step {
            Some(step) => Some(Self { waited, ..Self::new(control.mark, origin, step, line, widget.field.clone()) }),
            None => Some(Self { waited, ..Self::added(number, screen, control, origin, line)? }),
        }
    }

    pub fn usual(&self) -> Option<&str> {
        match &self.origin {
            Origin::Flow(usual) | Origin::LeftAlone(Some(usual)) => Some(usual),
            Origin::LeftAlone(None) | Origin::Revealed => None,
        }
    }

    pub fn is_the_flows(&self) -> bool {
        matches!(self.origin, Origin::Flow(_))
    }
}

/// The step with a text in place of each slot's variable that `value_of` knows.
pub fn filled(step: &Step, value_of: impl Fn(usize) -> Option<String>) -> Step {
    step.map_templates(|text| text.substitute(|name| value_of(slot_of(name)?)))
}
