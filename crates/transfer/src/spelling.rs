//! Names the target app's widgets as a flow would.

use deviate_flow::{Step, Target, Template};
use deviate_play::Player;
use deviate_screen::{Need, Screen, tidy};

use crate::features;
use crate::task::Task;

/// A shorter value turns up in names by chance.
const SHORTEST_VARIABLE: usize = 3;

#[derive(Clone, Copy)]
pub(crate) struct Speller<'a> {
    pub task: &'a Task<'a>,
    pub player: &'a Player<'a>,
}

impl Speller<'_> {
    /// `model` is the source's step, whose variables the new one keeps.
    pub fn target(&self, screen: &Screen, index: usize, need: Need, model: Option<&Step>) -> Option<Target> {
        let widget = &screen.widgets[index];
        // What the markup has beside a nameless control may be another's label, or only the page's heading.
        let aligned =
            features::aligned_label(screen, index).filter(|_| widget.aliases.is_empty()).map(|text| tidy(&text));
        // A banner over an editor comes and goes.
        let aligned = aligned.filter(|text| !widget.label().is_empty() || text.len() <= features::LONGEST_LABEL);
        let by_place = aligned.filter(|text| !tidy(widget.label()).contains(text)).map(|text| deviate_screen::Target {
            near: Some(text),
            ..deviate_screen::Target::described(Some(widget.role), None)
        });
        let by_place = by_place.filter(|target| screen.find(target, need).matches == [index]);
        let target = by_place.or_else(|| self.task.setup.secrets.describe(screen, index, need))?;
        Some(target.map(|text| self.text(text, model)))
    }

    pub fn text(&self, text: &str, model: Option<&Step>) -> Template {
        let names = model.map(Step::variables).unwrap_or_default();
        names.into_iter().fold(self.player.template(text), |template, name| {
            let value = self.filled(&Template::variable(&name));
            let is_telling = value.len() >= SHORTEST_VARIABLE || text.split(' ').any(|word| word == value);
            if is_telling && !value.is_empty() {
                template.with_variable(&name, |text| text.split(&value).collect())
            } else {
                template
            }
        })
    }

    /// As it is in this run.
    pub fn filled(&self, template: &Template) -> String {
        self.player.fill_in(&self.task.bind(template))
    }

    pub fn bound(&self, step: &Step) -> Step {
        step.map_templates(|text| self.task.bind(text))
    }
}
