//! Whether rows and a flow fit each other.

use std::collections::HashSet;

use deviate_events::Cell;
use deviate_play::Secrets;
use deviate_rows::{Form, cells_of};

use super::RowSource;
use crate::console;
use crate::input::{Mistake, readiness};
use crate::status::Failure;

const MOST_MISTAKES: usize = 10;
const MOST_NAMES: usize = 20;

/// Values that are filled in together, each with its column, and the line that gives them.
type Trial = (usize, Vec<(usize, Cell)>);

impl RowSource {
    /// Refuses the values that a step can't take.
    pub fn check_values(&self, form: &Form, secrets: &Secrets) -> Result<(), Failure> {
        let mut seen = HashSet::new();
        let mistakes = self.trials().flat_map(|trial| self.mistakes_in(&trial, form, secrets));
        let mistakes: Vec<_> = mistakes.filter(|it| seen.insert(it.message.clone())).take(MOST_MISTAKES).collect();
        if mistakes.is_empty() { Ok(()) } else { Err(self.source().refuse(mistakes)) }
    }

    pub fn warn_of_unused(&self, form: &Form, variables: &[(String, String)]) {
        let (file, noun, flow) = (&self.source().name, self.noun(), &form.source);
        if form.uses.is_empty() {
            return console::tell(&format!("warning: {flow} uses no {noun} of {file}, so it is played once, as it is"));
        }
        let columns = self.columns();
        let is_unused = |column: &usize| form.uses.iter().all(|it| it.column != *column);
        let unused: Vec<&String> = (0..columns.len()).filter(is_unused).map(|column| &columns[column]).collect();
        if let Some(first) = unused.iter().find(|name| !name.is_empty()) {
            let mut names: Vec<String> = unused.iter().take(MOST_NAMES).map(|name| format!("`{name}`")).collect();
            names.extend((unused.len() > MOST_NAMES).then(|| format!("and {} more", unused.len() - MOST_NAMES)));
            let message = format!("{flow} doesn't use {}", names.join(", "));
            let fix = format!("write ${{{first}}} in a step, or remove the {noun}");
            let warning = self.source().mistake_on(self.line_of(first), first, message, fix);
            self.source().warn(vec![warning]);
        }
        let overridden = variables.iter().filter(|(name, _)| form.uses.iter().any(|it| it.variable == *name));
        for (name, _) in overridden {
            console::tell(&format!(
                "warning: ${{{name}}} comes from {file}, so the value that --var gives it is not used"
            ));
        }
    }

    fn line_of(&self, name: &str) -> usize {
        match self {
            Self::Data { header_line, .. } => *header_line,
            Self::Model { file, .. } => {
                let results = file.model.results.iter().map(|result| &result.parameter);
                file.model.parameters.iter().chain(results).find(|it| it.name == name).map_or(1, |it| it.line)
            }
        }
    }

    /// A model's values go one at a time, since its constraints may keep any two apart.
    fn trials(&self) -> Box<dyn Iterator<Item = Trial> + '_> {
        match self {
            Self::Data { rows, .. } => {
                Box::new(rows.iter().map(|(line, cells)| (*line, cells.iter().cloned().enumerate().collect())))
            }
            Self::Model { file, .. } => Box::new(file.model.parameters.iter().enumerate().flat_map(|(column, it)| {
                let cells = cells_of(&file.model, (0..it.values.len() as u16).map(|value| (column, value)));
                cells.into_iter().map(move |cell| (it.line, vec![(column, cell)]))
            })),
        }
    }

    fn mistakes_in(&self, (line, cells): &Trial, form: &Form, secrets: &Secrets) -> Vec<Mistake> {
        let cell_in = |column: usize| cells.iter().find(|(other, _)| *other == column).map(|(_, cell)| cell);
        let uses = || form.uses.iter().filter_map(|it| Some((it, cell_in(it.column)?)));
        let mut flaws = Vec::new();
        for (it, cell) in uses().filter(|(it, cell)| cell.negative && !form.gives(it.column)) {
            let message = format!("the app can't turn this down: {}:{} only looks for it", form.source, it.line);
            let escape = if matches!(self, Self::Data { .. }) { ", or write ~~ for a ~ that is text" } else { "" };
            flaws.push((cell, message, format!("remove the ~{escape}")));
        }
        for (step_line, step) in form.fill(|column| cell_in(column).map(|cell| cell.value.as_str())).steps {
            let Some((_, cell)) = uses().find(|(it, _)| it.line == step_line) else { continue };
            let flaw = readiness::unusable_value(&step, &form.folder, secrets);
            flaws.extend(flaw.map(|flaw| (cell, format!("{} at {}:{step_line}", flaw.message, form.source), flaw.fix)));
        }
        let place = |(cell, message, fix): (&Cell, _, _)| self.source().mistake_on(*line, &cell.value, message, fix);
        flaws.into_iter().map(place).collect()
    }
}
