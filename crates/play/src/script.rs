use std::path::PathBuf;

use deviate_flow::{Flow, Step, Template};

use crate::Sample;

/// A flow that is ready to play: only secrets and what it reads are still variables.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// What reports call it.
    pub source: String,
    /// Files to upload are relative to this.
    pub folder: PathBuf,
    /// Each step but the `allow` ones, with its line.
    pub steps: Vec<(usize, Step)>,
    pub allowed: Vec<Template>,
}

impl Script {
    pub fn new(source: &str, folder: PathBuf, flow: &Flow, value_of: impl Fn(&str) -> Option<String>) -> Self {
        let mut script = Self { source: source.to_owned(), folder, ..Self::default() };
        let mut read: Vec<&str> = Vec::new();
        for (line, step) in flow.steps() {
            match step.map_templates(|text| text.substitute(|name| value_of(name).filter(|_| !read.contains(&name)))) {
                Step::Allow(text) => script.allowed.push(text),
                filled => script.steps.push((line, filled)),
            }
            if let Step::Read(_, name) = step {
                read.push(name);
            }
        }
        script.lift_closing_rules();
        script
    }

    /// The steps that a performance plays, in its order.
    pub fn played_steps(&self) -> impl Iterator<Item = &(usize, Step)> {
        self.steps.iter().filter(|(_, step)| *step != Step::Deviate)
    }

    /// A finding is written to another folder than its flow's, so a file beside that needs its whole path.
    pub fn portable(&self, step: &Step) -> Step {
        let Step::Upload(target, file) = step else { return step.clone() };
        let whole = file.as_literal().filter(|file| Sample::named(file).is_none());
        let whole = whole.and_then(|file| std::path::absolute(self.folder.join(file)).ok());
        Step::Upload(target.clone(), whole.map_or(file.clone(), |whole| Template::literal(&whole.to_string_lossy())))
    }

    /// Rules at the very end would hold for nothing, so they are meant for the whole flow, as `allow` lines are.
    fn lift_closing_rules(&mut self) {
        let end = self.steps.iter().rposition(|(_, step)| step.is_action()).map_or(0, |last| last + 1);
        let rules: Vec<_> = self.steps.extract_if(end.., |(_, step)| step.is_standing_rule()).collect();
        self.steps.splice(0..0, rules);
    }
}
