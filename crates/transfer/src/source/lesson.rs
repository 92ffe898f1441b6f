//! One step of the source, with all that is known of it.

use std::collections::BTreeSet;

use deviate_flow::{Step, Template};
use deviate_meaning::{Features, Kind};
use deviate_screen::{Need, Picture, Role, Subject};

use super::Trait;
use crate::features;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Duty {
    Open,
    /// It sets a field. Those may be done in any order.
    Input,
    /// It sends what the inputs before it have entered.
    Commit,
    Click,
    /// It needs no widget, or is a check that must pass as it stands, and is played as it is written.
    AsWritten,
    Read,
    /// It is given its place once a path is found.
    Check,
}

#[derive(Clone, Debug)]
pub(crate) struct Lesson {
    pub line: usize,
    /// With its variables.
    pub step: Step,
    pub prefaces: Vec<Step>,
    pub duty: Duty,
    /// Its own widget's first, then those of its counterparts in other apps.
    pub features: Vec<Features>,
    /// What the ways to its screen are called.
    pub signposts: Vec<Features>,
    pub traits: BTreeSet<Trait>,
    /// The text that it enters or chooses, with the target's variables filled in.
    pub value: Option<String>,
    /// The words of the data that its widget is named after.
    pub data: Vec<String>,
    /// The words of the thing whose screen it must be done on.
    pub about: Vec<String>,
    /// Without it, the task is another one.
    pub is_essential: bool,
    /// It is a part of signing in.
    pub is_credential: bool,
    pub picture: Option<Picture>,
}

impl Lesson {
    pub fn has(&self, name: Trait) -> bool {
        self.traits.contains(&name)
    }

    pub fn label(&self) -> &str {
        self.features.first().map_or("", features::label)
    }

    pub fn kind(&self) -> Kind {
        self.features.first().map_or(Kind::Other, |own| own.kind)
    }

    pub fn text(&self) -> Option<&Template> {
        match &self.step {
            Step::Fill(_, text) | Step::Type(_, text) | Step::Select(_, text) => Some(text),
            _ => None,
        }
    }

    pub fn is_search(&self) -> bool {
        let is_searchbox = self.features.first().is_some_and(|own| own.input_type == "search");
        self.duty == Duty::Input && (is_searchbox || crate::wording::says(self.label(), &["search"]))
    }

    /// The name of the row or the list's item that the step is on.
    pub fn item(&self) -> Option<&Template> {
        self.step.target()?.0.within.as_ref().filter(|within| crate::wording::is_item(within.role))?.name.as_ref()
    }

    /// The roles of its widget and of those around it, the outermost first.
    fn path(&self) -> &str {
        self.features.first().map_or("", |own| &own.path)
    }

    /// Whether its widget is in a menu or on a toolbar, and so belongs to no form.
    pub fn is_command(&self) -> bool {
        self.path().split('/').any(|role| role == "toolbar" || role.starts_with("menuitem"))
    }

    pub fn opens_menu_of(&self, next: &Self) -> bool {
        let depth = |lesson: &Self| lesson.path().split('/').filter(|role| *role == "menu").count();
        matches!(self.step, Step::Click(_))
            && self.path().ends_with("menuitem")
            && next.step.is_action()
            && depth(next) > depth(self)
    }

    pub fn presses_enter(&self) -> bool {
        matches!(&self.step, Step::Press(key) if key.to_text().eq_ignore_ascii_case("enter"))
    }
}

/// What a step's own words say of its widget.
pub(super) fn features_in(step: &Step) -> Option<Features> {
    let Some((target, need)) = step.target() else {
        let Step::Open(address) = step else { return None };
        return Some(Features { link: address.to_text(), ..features::named(Kind::Link, &address.to_text()) });
    };
    let (role, name) = match &target.subject {
        Subject::Described { role, name } => (*role, name.as_ref().map(Template::to_text).unwrap_or_default()),
        Subject::Selector(_) => (None, String::new()),
    };
    let kind = match (need, role) {
        (Need::Text, _) if crate::wording::says(&name, &["password"]) => Kind::Password,
        (Need::Text, _) => Kind::Field,
        (Need::Choice, _) => Kind::Choice,
        (Need::Tick, _) => Kind::Tick,
        (Need::File, _) => Kind::File,
        (_, Some(Role::LINK)) => Kind::Link,
        (_, Some(Role::HEADING)) => Kind::Heading,
        (Need::Pointer, _) => Kind::Button,
        (Need::Sight, _) => Kind::Other,
    };
    // With nothing else to go by, a selector's words are as good as a name.
    let identifiers = target.selector().map(|selector| selector.parts().1.to_text()).unwrap_or_default();
    let name = if name.is_empty() { identifiers.rsplit([' ', '>', '/']).next().unwrap_or_default() } else { &name };
    Some(Features { identifiers: identifiers.clone(), ..features::named(kind, name) })
}
