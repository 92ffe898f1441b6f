//! A flow as every exporter wants it: values filled in, and each preface joined to its action.

use std::path::Path;

use deviate_flow::{CLOSES_THE_TAB, Claim, Flow, Line, OPENS_A_TAB, Piece, RECORDED_AT, SAMPLE_PREFIX, Step, Template};
use deviate_screen::DialogAnswer;
use url::Url;

use super::Settings;
use super::checks::Checks;
use crate::home;

pub(super) struct Plan {
    pub title: String,
    pub url: Option<Url>,
    pub screen: Option<super::Screen>,
    pub folder: String,
    pub checks: Checks,
    pub entries: Vec<Entry>,
}

/// A line of the flow. No step is `hurry`, `dialog`, `allow` or `deviate`.
#[derive(Default)]
pub(super) struct Entry {
    pub line: usize,
    pub step: Option<Step>,
    pub comment: Option<String>,
    pub is_hurried: bool,
    /// The answer to the dialogs that it opens, if the flow gives one.
    pub dialog: Option<DialogAnswer<Template>>,
    /// Whether the test must wait for the app after it, and then go on in the newest tab.
    pub settles: bool,
}

pub(super) enum Upload {
    /// A built-in file, by its name.
    Sample(Template),
    /// A path that is absolute, or relative to the test.
    BesideTest(Template),
}

impl Entry {
    /// For how many milliseconds the app may hold back its answer to the step, as a debounced field does.
    pub fn delay(&self) -> Option<u32> {
        matches!(self.step, Some(Step::Fill(..) | Step::Type(..))).then_some(650)
    }
}

impl Plan {
    pub fn new(flow: &Flow, settings: &Settings) -> Self {
        let flow = filled_in(flow, &settings.variables);
        let title = flow.lines.first().filter(|line| line.step.is_none()).and_then(Line::comment);
        let title = title.filter(|title| !title.is_empty() && !title.starts_with(RECORDED_AT));
        let checks = Checks::new(&flow, settings.has_all_checks);
        let mut entries = entries(&flow, usize::from(title.is_some()));
        lift_closing_rules(&mut entries);
        mark_waits(&mut entries, checks.are_strict());
        Self {
            title: title.unwrap_or(&settings.name).to_owned(),
            screen: settings.screen,
            url: settings.url.clone().or_else(|| home(&flow)).or_else(|| first_address(&flow)),
            folder: settings.folder.clone(),
            checks,
            entries,
        }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.entries.iter().filter_map(|entry| entry.step.as_ref())
    }

    pub fn checks_downloads(&self) -> bool {
        self.steps().any(|step| {
            matches!(
                step,
                Step::Expect { claim: Claim::Download(_), .. } | Step::Rule { claim: Claim::Download(_), .. }
            )
        })
    }

    pub fn upload(&self, file: &Template) -> Upload {
        let (start, rest) = match file.pieces() {
            [Piece::Literal(start), rest @ ..] => (start.as_str(), rest),
            all => ("", all),
        };
        let with_rest = |start: String| [Piece::Literal(start)].into_iter().chain(rest.iter().cloned()).collect();
        match start.strip_prefix(SAMPLE_PREFIX) {
            Some(name) => Upload::Sample(with_rest(name.to_owned())),
            None if Path::new(start).has_root() => Upload::BesideTest(file.clone()),
            None => Upload::BesideTest(with_rest(format!("{}{start}", self.folder))),
        }
    }

    /// What the user enters, which is not broken text when the app shows it back.
    pub fn typed(&self) -> impl Iterator<Item = &Template> {
        self.steps().filter_map(|step| match step {
            Step::Fill(_, text) | Step::Type(_, text) => Some(text),
            _ => None,
        })
    }
}

/// The warning for a variable that nothing gives a value.
pub(super) fn unset(name: &str) -> String {
    format!("${{{name}}} has no value, so the test takes it from the environment. --var gives it one.")
}

fn filled_in(flow: &Flow, variables: &[(String, String)]) -> Flow {
    let mut flow = flow.clone();
    let mut variables = variables.to_vec();
    for step in flow.lines.iter_mut().filter_map(|line| line.step.as_mut()) {
        let value_of = |name: &str| variables.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.clone());
        *step = step.map_templates(|text| text.substitute(value_of));
        if let Step::Read(_, read) = step {
            variables.retain(|(name, _)| name != read);
        }
    }
    flow
}

fn entries(flow: &Flow, skipped: usize) -> Vec<Entry> {
    let (mut entries, mut preface) = (Vec::new(), Entry::default());
    for (index, line) in flow.lines.iter().enumerate().skip(skipped) {
        let mut entry = Entry::default();
        match &line.step {
            Some(Step::Hurry) => preface.is_hurried = true,
            Some(Step::Dialog(answer)) => preface.dialog = Some(answer.clone()),
            Some(Step::Allow(_) | Step::Deviate) | None => {}
            Some(step) if step.is_action() => {
                entry = Entry { step: Some(step.clone()), ..std::mem::take(&mut preface) }
            }
            Some(step) => entry.step = Some(step.clone()),
        }
        let comment = line.comment().filter(|comment| !comment.starts_with(RECORDED_AT)).map(str::to_owned);
        if entry.step.is_some() || comment.is_some() || *line == Line::default() {
            entries.push(Entry { line: index + 1, comment, ..entry });
        }
    }
    entries
}

/// Rules at the very end are meant for the whole flow.
fn lift_closing_rules(entries: &mut Vec<Entry>) {
    let end = entries.iter().rposition(|entry| entry.step.as_ref().is_some_and(Step::is_action)).map_or(0, |at| at + 1);
    let is_lifted = |entry: &mut Entry| entry.step.as_ref().is_some_and(Step::is_standing_rule);
    let rules: Vec<Entry> = entries.extract_if(end.., is_lifted).collect();
    entries.splice(0..0, rules);
}

/// Deviate waits for the app after every action. Other tools only wait for the next step's element, which is not
/// enough where that step has none, or would succeed on the old screen too.
fn mark_waits(entries: &mut [Entry], is_strict: bool) {
    let has_rules = entries.iter().any(|entry| matches!(entry.step, Some(Step::Rule { .. })));
    let mut next: Option<Step> = None;
    for entry in entries.iter_mut().rev() {
        let Some(step) = &entry.step else { continue };
        let next_is_blind = match &next {
            Some(Step::Expect { negated, .. }) => *negated,
            Some(Step::Press(_)) => !step.is_input(),
            Some(Step::Read(..)) => true,
            Some(next) => next.is_action() && next.target().is_none(),
            None => false,
        };
        let is_typing = matches!(step, Step::Fill(..) | Step::Type(..)) && next.as_ref().is_some_and(Step::is_input);
        let changes_tab = entry.comment.as_deref().is_some_and(|it| [OPENS_A_TAB, CLOSES_THE_TAB].contains(&it));
        let is_needed =
            next_is_blind || changes_tab || has_rules || entry.dialog.is_some() || (is_strict && !is_typing);
        entry.settles =
            step.is_action() && is_needed && !(entry.is_hurried && next.as_ref().is_some_and(Step::is_action));
        next = Some(step.clone());
    }
}

fn first_address(flow: &Flow) -> Option<Url> {
    let first = flow.steps().find_map(|(_, step)| match step {
        Step::Open(address) => Some(address),
        _ => None,
    });
    Url::parse(first?.as_literal()?).ok().filter(Url::has_host)
}
