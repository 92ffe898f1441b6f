use std::path::PathBuf;

use deviate_flow::{Flow, Step, Template};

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
        script
    }
}
