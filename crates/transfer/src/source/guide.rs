//! A flow and what was learned of it, as the lessons that a search works through.

use deviate_flow::{SECRET_PREFIX, Step, Template};
use deviate_meaning::{Kind, words};
use deviate_play::{Script, without_unique};

use super::learned::{Course, Passage, is_learned};
use super::lesson::features_in;
use super::{Duty, Lesson, Trait, hints};
use crate::checks::proof::{name_of, template_of};
use crate::rating::Rater;
use crate::task::Task;
use crate::wording::{PASSING, holds_words, is_own_wording, says};

pub(crate) struct Guide {
    pub lessons: Vec<Lesson>,
    /// The first of the checks that follow the last action.
    pub closing: usize,
    pub source_url: String,
}

impl Guide {
    pub fn new(task: &Task, course: &Course, rater: &Rater, is_healing: bool) -> Self {
        let (mut lessons, mut prefaces) = (Vec::<Lesson>::new(), Vec::new());
        let (mut passages, unlearned) = (course.steps.iter(), Passage::default());
        let beside_source = Script { folder: task.folders.0.to_owned(), ..Script::default() };
        for (line, step) in task.flow.steps().filter(|(_, step)| !matches!(step, Step::Allow(_))) {
            if step.is_preface() {
                prefaces.push(step.clone());
                continue;
            }
            let passage = is_learned(step).then(|| passages.next()).flatten().unwrap_or(&unlearned);
            let step = if task.folders.0 == task.folders.1 { step.clone() } else { beside_source.portable(step) };
            let mut lesson = lesson_of(task, line, step, passage);
            // Another app keeps the command in another menu, or on a toolbar, so the way to it is only a hint.
            if let Some(opener) = lessons.pop_if(|earlier| !is_healing && earlier.opens_menu_of(&lesson)) {
                lesson.signposts = opener.features.into_iter().take(1).chain(opener.signposts).collect();
            }
            lesson.duty = duty_of(&lesson, lessons.iter().rfind(|earlier| earlier.step.is_action()), is_healing);
            if lesson.step.is_action() {
                lesson.prefaces = std::mem::take(&mut prefaces);
            }
            hints::add(&mut lesson, passage, task.apps, rater);
            lessons.push(lesson);
        }
        let closing = lessons.iter().rposition(|lesson| lesson.duty != Duty::Check).map_or(0, |last| last + 1);
        let mut guide = Self { lessons, closing, source_url: course.url.clone() };
        guide.mark_credentials();
        guide.mark_typed_data(task);
        guide.mark_subjects();
        guide.mark_essentials(task, is_healing);
        guide
    }

    /// The inputs that go with one commit.
    pub fn stage_of(&self, index: usize) -> std::ops::Range<usize> {
        let is_bound = |lesson: &Lesson| !matches!(lesson.duty, Duty::Input | Duty::Check | Duty::AsWritten);
        let start = self.lessons[..index].iter().rposition(is_bound).map_or(0, |bound| bound + 1);
        start..self.lessons[index..].iter().position(is_bound).map_or(self.lessons.len(), |ahead| index + ahead)
    }

    /// What the user entered before a step.
    pub fn values_before(&self, index: usize) -> impl Iterator<Item = (usize, &str)> {
        let earlier = self.lessons[..index].iter().enumerate().filter(|(_, lesson)| !lesson.is_credential);
        earlier.filter_map(|(index, lesson)| Some((index, lesson.value.as_deref()?)))
    }

    /// The user has picked the thing to work on by hand, and it may well have another name in the target.
    pub fn trust_choice(&mut self, index: usize) {
        let subject = self.lessons[index].data.clone();
        self.lessons[index..].iter_mut().filter(|later| later.about == subject).for_each(|later| later.about.clear());
    }

    fn mark_credentials(&mut self) {
        for index in 0..self.lessons.len() {
            let stage = self.stage_of(index);
            let inputs = self.lessons[stage.clone()].iter().filter(|lesson| lesson.text().is_some()).count();
            if self.lessons[index].kind() == Kind::Password && inputs <= 2 {
                self.lessons[stage].iter_mut().for_each(|lesson| lesson.is_credential = lesson.duty == Duty::Input);
            }
        }
    }

    /// This needs no playing, so it holds for a flow that was never learned too.
    fn mark_typed_data(&mut self, task: &Task) {
        for index in 0..self.lessons.len() {
            let lesson = &self.lessons[index];
            let Some(name) = name_of(&lesson.step).filter(|_| lesson.step.is_action()) else { continue };
            let text = plain_text(task, name);
            let is_typed =
                self.values_before(index).any(|(_, value)| value.len() > 2 && holds_words(&text, &words(value)));
            let is_data = is_typed || name.variables().next().is_some();
            if lesson.has(Trait::NamesData) || (is_data && lesson.text().is_none()) {
                self.lessons[index].data = words(&text);
                self.lessons[index].data.retain(|word| !word.is_empty());
                self.lessons[index].traits.insert(Trait::NamesData);
            }
        }
    }

    /// A thing that is opened is what the steps up to the next commit work on, unless they make a new one in it.
    fn mark_subjects(&mut self) {
        for index in 0..self.lessons.len() {
            let subject = self.lessons[index].data.clone();
            if !self.lessons[index].has(Trait::Opens) {
                continue;
            }
            let after = &self.lessons[index + 1..];
            let length = after.iter().position(|lesson| lesson.duty == Duty::Commit).map_or(after.len(), |it| it + 1);
            let moves_on = |lesson: &Lesson| {
                lesson.has(Trait::Opens) || (lesson.kind() == Kind::Link && says(lesson.label(), &["create"]))
            };
            if after[..length].iter().any(moves_on) {
                continue;
            }
            self.lessons[index].is_essential = true;
            let worked_on = self.lessons[index + 1..][..length].iter_mut().filter(|it| it.step.target().is_some());
            // Later steps may well be on a page that no longer names it, such as a basket's.
            let mut is_first = true;
            for lesson in worked_on.filter(|lesson| lesson.duty != Duty::Check) {
                if std::mem::take(&mut is_first) || lesson.duty == Duty::Input {
                    lesson.about.clone_from(&subject);
                }
                if lesson.duty == Duty::Click && !says(lesson.label(), crate::wording::OPENING) {
                    break;
                }
            }
        }
    }

    /// Nearly any other screen lacks the thing too, so such a check can't stand in for its step.
    fn brings_about_an_absence(&self, index: usize) -> bool {
        let is_work = |lesson: &Lesson| lesson.step.is_action() && !says(lesson.label(), &["confirm", "accept"]);
        let checks = self.lessons[index + 1..].iter().take_while(|later| !is_work(later));
        let mut caused = checks.filter(|later| later.has(Trait::Caused)).peekable();
        let is_absence = |check: &Lesson| matches!(check.step, Step::Expect { negated: true, .. });
        is_work(&self.lessons[index]) && caused.peek().is_some() && caused.all(is_absence)
    }

    fn mark_essentials(&mut self, task: &Task, is_healing: bool) {
        for index in 0..self.lessons.len() {
            let lesson = &self.lessons[index];
            let is_checked = |value: &String| {
                let mut checks = self.lessons[index..].iter().filter_map(|later| match &later.step {
                    Step::Expect { claim, .. } => Some(claim),
                    _ => None,
                });
                let names_it = |text: &Template| holds_words(&plain_text(task, text), &words(value));
                !lesson.is_credential && checks.any(|claim| template_of(claim).is_some_and(names_it))
            };
            let is_essential = lesson.value.as_ref().is_some_and(is_checked)
                || (lesson.has(Trait::NamesData) && !lesson.has(Trait::Opens))
                || lesson.duty == Duty::Read
                || (lesson.step.is_action() && lesson.item().is_some())
                || self.brings_about_an_absence(index)
                || (is_healing && !may_be_designed_away(lesson));
            self.lessons[index].is_essential |= is_essential;
        }
    }
}

/// Any other step that has gone is a feature or a thing that has gone, and healing must not hide that.
fn may_be_designed_away(lesson: &Lesson) -> bool {
    let label = lesson.label();
    match lesson.duty {
        Duty::Click if lesson.kind() == Kind::Link => is_own_wording(label) && !label.contains(char::is_numeric),
        Duty::Click | Duty::Commit => matches!(lesson.step, Step::Hover(_)) || says(label, PASSING),
        _ => lesson.duty == Duty::Check,
    }
}

fn lesson_of(task: &Task, line: usize, step: Step, passage: &Passage) -> Lesson {
    let bound = step.map_templates(|text| task.bind(text));
    let mut lesson = Lesson {
        line,
        features: passage.widget.clone().or_else(|| features_in(&bound)).into_iter().collect(),
        step,
        prefaces: Vec::new(),
        duty: Duty::Check,
        signposts: Vec::new(),
        traits: passage.traits.clone(),
        value: None,
        data: Vec::new(),
        about: Vec::new(),
        is_essential: false,
        is_credential: false,
        picture: passage.picture.clone(),
    };
    lesson.value = lesson.text().map(|text| plain_text(task, text));
    lesson
}

fn duty_of(lesson: &Lesson, last_action: Option<&Lesson>, is_healing: bool) -> Duty {
    let follows_input = last_action.is_some_and(|earlier| earlier.duty == Duty::Input && earlier.kind() != Kind::Tick);
    let submits = lesson.features.first().is_some_and(|own| own.input_type == "submit");
    match &lesson.step {
        Step::Open(_) => Duty::Open,
        Step::Read(..) => Duty::Read,
        step if step.is_input() => Duty::Input,
        Step::Press(_) if follows_input && lesson.presses_enter() => Duty::Commit,
        Step::Click(_) if lesson.is_command() && !submits => Duty::Click,
        Step::Click(_) if follows_input && (submits || lesson.kind() == Kind::Button) => Duty::Commit,
        Step::Click(_) if submits && last_action.is_some_and(|earlier| earlier.duty != Duty::Click) => Duty::Commit,
        Step::Click(_) | Step::DoubleClick(_) | Step::Hover(_) => Duty::Click,
        step if step.is_action() || (is_healing && *step != Step::Deviate) => Duty::AsWritten,
        _ => Duty::Check,
    }
}

/// The part of a text that is the same in every run. It is for comparing, and is never written out.
fn plain_text(task: &Task, text: &Template) -> String {
    let known = |name: &str| {
        let secret = name.starts_with(SECRET_PREFIX).then(|| task.setup.secrets.value(name)).flatten();
        Some(secret.unwrap_or_default().to_owned())
    };
    without_unique(&task.bind(text).substitute(known).to_text()).trim().to_owned()
}
