//! Finds what would stop a well-formed flow halfway, when the app's data has already changed.

use std::collections::BTreeSet;
use std::path::Path;

use deviate_flow::{Flow, SECRET_PREFIX, Step, Template, UNIQUE, parse_tick};
use deviate_play::{Sample, Script, Secrets};
use deviate_screen::{Chord, closest_word};

use super::rows::RowSource;
use super::{Mistake, Source};
use crate::supervision;

/// A browser starts with no page.
pub fn check_opening(source: &Source, flow: &Flow) -> Option<Mistake> {
    let first_action = flow.steps().find(|(_, step)| step.is_action()).or_else(|| flow.steps().next());
    let (line, _) = first_action.filter(|(_, step)| !matches!(step, Step::Open(_)))?;
    let fix = "put a step such as this before it: open \"/\"";
    Some(Flaw::new(String::new(), "no page is open yet".to_owned(), fix.to_owned()).on_line(line, source.line(line)))
}

/// `known` are the variables that have a value from the start.
pub fn check<'a>(
    source: &Source,
    flow: &'a Flow,
    script: &Script,
    mut known: BTreeSet<&'a str>,
    rows: Option<&RowSource>,
    secrets: &Secrets,
) -> Vec<Mistake> {
    let lines: Vec<&str> = Flow::source_lines(&source.text).collect();
    let place = |line: usize, flaw: Flaw| flaw.on_line(line, lines.get(line - 1).copied().unwrap_or_default());
    let mut mistakes = Vec::new();

    let last_step = flow.steps().filter(|(_, step)| step.is_action() || matches!(step, Step::Expect { .. })).last();
    let is_idle =
        |(line, step): &(usize, &Step)| **step == Step::ExpectRefusal && last_step.is_none_or(|it| it.0 < *line);
    if let Some((line, _)) = flow.steps().find(is_idle) {
        let fix = "put it before the step that gives the app the bad input".to_owned();
        mistakes
            .push(place(line, Flaw::new(String::new(), "no step follows for the app to turn down".to_owned(), fix)));
    }

    known.insert(UNIQUE);
    let mut reported = BTreeSet::new();
    for (line, step) in flow.steps() {
        for name in step.variables() {
            if !known.contains(name.as_str()) && secrets.value(&name).is_none() && reported.insert(name.clone()) {
                mistakes.push(place(line, undefined(&name, &known, rows)));
            }
        }
        if let Step::Read(_, name) = step {
            known.insert(name);
        }
    }

    for (line, step) in &script.steps {
        mistakes.extend(unusable_value(step, &script.folder, secrets).map(|flaw| place(*line, flaw)));
    }
    mistakes
}

pub struct Flaw {
    /// The text to point at. Where the line doesn't hold it, the whole line is at fault.
    culprit: String,
    pub message: String,
    pub fix: String,
}

impl Flaw {
    fn new(culprit: String, message: String, fix: String) -> Self {
        Self { culprit, message, fix }
    }

    fn on_line(self, line: usize, text: &str) -> Mistake {
        let is_there = !self.culprit.is_empty() && text.contains(&self.culprit);
        let culprit = if is_there { &self.culprit } else { text.trim() };
        let column = text[..text.find(culprit).unwrap_or(0)].chars().count() + 1;
        Mistake { line, column, length: culprit.chars().count(), message: self.message, fix: self.fix }
    }
}

fn undefined(name: &str, known: &BTreeSet<&str>, rows: Option<&RowSource>) -> Flaw {
    let culprit = format!("${{{name}}}");
    if let Some(variable) = name.strip_prefix(SECRET_PREFIX) {
        let message = format!("the environment variable {variable} is not set");
        return Flaw::new(culprit, message, format!("set it first: export {variable}=…"));
    }
    let in_rows = rows.map(|rows| format!("the {} to {}, or ", rows.noun(), rows.source().name)).unwrap_or_default();
    let value = match supervision::folder() {
        Some(_) => "it under [vars] in deviate.toml".to_owned(),
        None => format!("--var {name}=VALUE"),
    };
    let fix = match closest_word(name, known.iter().copied()) {
        Some(closest) => format!("did you mean ${{{closest}}}? If not, add {in_rows}{value}"),
        None => {
            format!("add {in_rows}{value}, or `read` it in an earlier step; for the text itself, write ${culprit}")
        }
    };
    Flaw::new(culprit.clone(), format!("{culprit} has no value"), fix)
}

/// What depends on a `read` can't be known yet, and passes.
pub fn unusable_value(step: &Step, folder: &Path, secrets: &Secrets) -> Option<Flaw> {
    let value_of = |template: &Template| {
        template.substitute(|name| secrets.value(name).map(str::to_owned)).as_literal().map(str::to_owned)
    };
    let (template, message, fix) = match step {
        Step::Check(_, Some(tick)) if parse_tick(&value_of(tick)?).is_none() => {
            (tick, format!("`check` can't take {tick}"), "give it yes or no (or on/off, true/false, 1/0)".to_owned())
        }
        Step::Press(key) => (key, format!("{key} names no key"), value_of(key)?.parse::<Chord>().err()?.to_string()),
        Step::Upload(_, file) if let Some(fix) = Sample::named(&value_of(file)?).map(Result::err) => {
            (file, format!("there is no {file}"), fix?.to_owned())
        }
        Step::Upload(_, file) => {
            let path = Some(folder.join(value_of(file)?)).filter(|path| !path.is_file())?;
            let fix = "give a path that starts from the flow's own folder".to_owned();
            (file, format!("there is no file {} to upload", path.display()), fix)
        }
        _ => return None,
    };
    Some(Flaw::new(template.to_string(), message, fix))
}
