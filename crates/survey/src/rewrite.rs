//! The flow's text with the model's variables in it. A line that needs none stays as it is.

use std::collections::BTreeMap;

use deviate_derive::form::Form;
use deviate_flow::{Flow, Line, Piece, Step, Template};

use crate::Survey;
use crate::plan::Entry;
use crate::slot::slot_of;

impl Survey<'_> {
    /// `form` is [`Self::form`], with whatever its fields have gained. `has_moved` if it will be in another folder.
    pub fn rewrite(&self, form: &Form, has_moved: bool) -> String {
        let mut lines: Vec<Vec<String>> = vec![Vec::new()];
        lines.extend(Flow::source_lines(self.task.text).map(|line| vec![line.to_owned()]));
        let spell = |line: usize, step: Step| match &self.task.flow.lines[line - 1] {
            old if old.step.as_ref() == Some(&step) => None,
            old => Some(Line::new(Some(step), old.comment()).to_string()),
        };
        let (mut changes, mut previous) = (BTreeMap::new(), 0);
        for entry in &self.plan.entries {
            let line = self.plan.line_of(entry);
            let named = |step: &Step| self.named(step, form);
            let change =
                match entry {
                    Entry::Slot(number) => {
                        let slot = &self.plan.slots[*number];
                        let step = Some(named(&slot.step)).filter(|_| self.name_of(*number, form).is_some());
                        if !slot.is_the_flows() {
                            lines[previous].extend(step.map(|step| {
                                step.map_templates(|text| self.task.setup.secrets.hide_in(text)).to_string()
                            }));
                            continue;
                        }
                        changes.extend(slot.absorbed.filter(|_| step.is_some()).map(|line| (line, None)));
                        step.and_then(|step| spell(line, step))
                    }
                    Entry::Check(check) => match self.wording(check) {
                        Some(step) if check.wordings.len() > 1 => spell(line, named(&step)),
                        Some(_) => None,
                        None => Some(format!("# Not for every value: {}", lines[line][0].trim())),
                    },
                    Entry::Step(_, step) if step.variables().iter().any(|it| slot_of(it).is_some()) => {
                        spell(line, named(step))
                    }
                    Entry::Step(_, Step::Upload(..)) if has_moved => self.task.flow.lines[line - 1]
                        .step
                        .as_ref()
                        .and_then(|it| spell(line, self.task.script.portable(it))),
                    Entry::Step(_, Step::Rule { .. }) => continue,
                    Entry::Step(..) => None,
                };
            changes.extend(change.map(|text| (line, Some(text))));
            previous =
                if let Entry::Slot(number) = entry { self.plan.slots[*number].absorbed.unwrap_or(line) } else { line };
        }
        for (line, text) in changes {
            lines[line].splice(..1, text);
        }
        lines.into_iter().flatten().map(|line| line + "\n").collect()
    }

    /// There is none for a field that is no parameter.
    fn name_of<'form>(&self, slot: usize, form: &'form Form) -> Option<&'form str> {
        let field = self.field_of(slot, form)?;
        Some(field.parameter.name.as_str()).filter(|_| field.parameter.values.len() > 1)
    }

    /// With each slot's name in the model, or else its one value.
    pub(crate) fn named(&self, step: &Step, form: &Form) -> Step {
        let name = |piece: &Piece| match piece {
            Piece::Variable(variable) if let Some(slot) = slot_of(variable) => match self.name_of(slot, form) {
                Some(name) => Piece::Variable(name.to_owned()),
                None => Piece::Literal(self.plan.slots[slot].usual().unwrap_or_default().to_owned()),
            },
            _ => piece.clone(),
        };
        step.map_templates(|text| text.pieces().iter().map(name).collect::<Template>())
    }
}
