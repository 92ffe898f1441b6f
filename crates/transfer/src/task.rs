//! What a transfer is asked to do, and what all its parts share.

use std::path::Path;
use std::time::Duration;

use deviate_flow::{Flow, Step, Template};
use deviate_meaning::{Matcher, Relation};
use deviate_play::{Guard, Precedent, Script, Setup};

use crate::rating::Rater;
use crate::source::{App, Course, Guide};

#[derive(Clone, Debug)]
pub struct Settings {
    /// For the search. Pruning may take as long again.
    pub time: Duration,
    pub relation: Relation,
    /// With a seed, labels say nothing and chance rates every widget: the control that guidance is measured against.
    pub unguided: Option<u64>,
    pub avoid: Vec<String>,
    pub permit: Vec<String>,
}

/// It is asked only once there is something to match, since it may have a model to load.
pub trait MatcherSource: Sync {
    fn get(&self) -> &Matcher;
}

impl MatcherSource for Matcher {
    fn get(&self) -> &Matcher {
        self
    }
}

pub struct Task<'a> {
    /// What reports call the flow.
    pub source: &'a str,
    pub flow: &'a Flow,
    /// Where the flow's files to upload are, and where the new flow is to be.
    pub folders: (&'a Path, &'a Path),
    /// For the target. The last of a name counts.
    pub variables: &'a [(String, String)],
    /// All that has been learned, of any app.
    pub apps: &'a [App],
    /// An unfinished transfer of the same flow, as the user has mended it.
    pub earlier: Option<&'a Flow>,
    pub setup: &'a Setup,
    pub matcher: &'a dyn MatcherSource,
    pub settings: &'a Settings,
}

impl Task<'_> {
    pub(crate) fn value_of(&self, name: &str) -> Option<String> {
        self.variables.iter().rfind(|(given, _)| given == name).map(|(_, value)| value.clone())
    }

    pub(crate) fn script_of(&self, flow: &Flow) -> Script {
        Script::new(self.source, self.folders.1.to_owned(), flow, |name| self.value_of(name))
    }

    /// What is left to fill in differs from run to run, or is a secret.
    pub(crate) fn bind(&self, template: &Template) -> Template {
        let is_read = |name: &str| self.flow.steps().any(|(_, step)| matches!(step, Step::Read(_, it) if it == name));
        template.substitute(|name| self.value_of(name).filter(|_| !is_read(name)))
    }
}

pub(crate) struct Context<'a> {
    pub task: &'a Task<'a>,
    pub guide: Guide,
    pub rater: Rater<'a>,
    pub guard: Guard,
    /// The app is the flow's own, so its steps count as they stand and its checks may not change.
    pub is_healing: bool,
}

impl<'a> Context<'a> {
    pub fn for_transfer(task: &'a Task, course: &Course) -> Self {
        Self::new(task, course, task.settings.relation, false)
    }

    pub fn for_healing(task: &'a Task, course: &Course, relation: Relation) -> Self {
        Self::new(task, course, relation, true)
    }

    fn new(task: &'a Task, course: &Course, relation: Relation, is_healing: bool) -> Self {
        let rater = Rater { matcher: task.matcher.get(), relation, unguided: task.settings.unguided };
        let guide = Guide::new(task, course, &rater, is_healing);
        let labels = guide.lessons.iter().filter(|lesson| lesson.step.is_action()).map(|lesson| lesson.label());
        let precedent = Precedent { labels: labels.collect(), questions: &course.questions, fields: Vec::new() };
        let guard = Guard::new(task.setup, &task.settings.avoid, &task.settings.permit, &precedent);
        Self { task, guide, rater, guard, is_healing }
    }
}
