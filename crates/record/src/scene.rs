//! The screen just before an input, and the target that a person would write for the element that got it.

use deviate_screen::{Need, Role, Screen, Selector, Subject, Target, Widget, WidgetId};
use deviate_web::snapshot::{self, Collage};
use serde::Deserialize;

/// As `page/record/aim.js` in the `web` crate defines it.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Aim {
    pub around: Vec<u32>,
    pub texts: Vec<u32>,
    pub selector: (String, String),
}

impl Aim {
    pub fn way_out(&self) -> Target {
        let (kind, expression) = self.selector.clone();
        Target::new(Subject::Selector(match kind.as_str() {
            "testid" => Selector::TestId(expression),
            "xpath" => Selector::Xpath(expression),
            _ => Selector::Css(expression),
        }))
    }
}

pub(crate) struct Scene {
    pub screen: Screen,
    /// The number of the frame that the input went to.
    pub frame: u32,
}

impl Scene {
    /// If the input's frame has no number in the collage, its own page is all that there is to go by.
    pub fn new(collage: Collage, frame: Option<u32>, own_page: &str) -> Self {
        if let Some(frame) = frame {
            return Self { screen: collage.screen(), frame };
        }
        let mut alone = Collage::default();
        let frame = alone.add(own_page, None).unwrap_or_default();
        Self { screen: alone.screen(), frame }
    }

    pub fn id_of(&self, node: u32) -> WidgetId {
        snapshot::widget_id(self.frame, node)
    }

    fn shown<'scene>(&'scene self, nodes: &'scene [u32]) -> impl Iterator<Item = usize> + 'scene {
        nodes.iter().filter_map(|&node| self.screen.index_of(self.id_of(node)))
    }

    /// A click on an icon is one on its button, and a key in an editor's paragraph goes to the editor.
    fn index(&self, aim: &Aim, need: Need) -> Option<usize> {
        let takes_it = |&index: &usize| {
            let widget = &self.screen.widgets[index];
            match need {
                Need::Text => widget.field.is_some(),
                Need::Choice => widget.options.is_some(),
                Need::Tick => widget.checked.is_some(),
                Need::File => widget.takes_files,
                Need::Pointer | Need::Sight => widget.interactive || widget.is_input(),
            }
        };
        let itself = || self.shown(aim.around.get(..1)?).next();
        let is_named = |&index: &usize| !self.screen.widgets[index].label().is_empty();
        let control = self.shown(&aim.around).find(takes_it);
        match need {
            Need::Pointer => control.or_else(|| self.shown(&aim.texts).next()).or_else(itself),
            Need::Sight => {
                itself().filter(is_named).or_else(|| self.shown(&aim.texts).next()).or(control).or_else(itself)
            }
            _ => control,
        }
    }

    pub fn widget(&self, aim: &Aim, need: Need) -> Option<&Widget> {
        self.index(aim, need).map(|index| &self.screen.widgets[index])
    }

    /// The first line of text in the element.
    pub fn line(&self, aim: &Aim) -> Option<String> {
        let runs: Vec<usize> = self.shown(&aim.texts).collect();
        let line =
            self.screen.lines().into_iter().find(|line| runs.first().is_some_and(|first| line.contains(first)))?;
        let inside = line.into_iter().filter(|run| (runs[0]..=runs[runs.len() - 1]).contains(run));
        Some(self.screen.line_text(&inside.collect::<Vec<_>>()))
    }

    pub fn target(&self, aim: &Aim, need: Need) -> Target {
        self.describe(aim, self.index(aim, need), need)
    }

    /// A control that holds its open menu has the menu's words in its name, which it lacks before the hover.
    pub fn opener(&self, aim: &Aim, revealed: &Aim) -> Target {
        let holds_menu = |index: &usize| self.shown(&revealed.around).any(|outer| outer == *index);
        let index = self.index(aim, Need::Pointer);
        let first_words = index.filter(holds_menu).and_then(|_| self.shown(&aim.texts).next());
        self.describe(aim, first_words.or(index), Need::Pointer)
    }

    /// For an expectation of the widget that could take a step with this need.
    pub fn target_to_see(&self, aim: &Aim, need: Need) -> Target {
        self.describe(aim, self.index(aim, need), Need::Sight)
    }

    /// A selector is better than a bare count of nameless things.
    fn describe(&self, aim: &Aim, index: Option<usize>, need: Need) -> Target {
        let is_telling = |target: &Target| match &target.subject {
            Subject::Described { name: None, role } => {
                target.nth.is_none() && role.is_some_and(|it| it != Role::GENERIC)
            }
            _ => true,
        };
        let described = index.and_then(|index| self.screen.describe(index, need));
        described.filter(is_telling).unwrap_or_else(|| aim.way_out())
    }
}
