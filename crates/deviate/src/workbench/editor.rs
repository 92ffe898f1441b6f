//! The editor of a flow or a model: its marks, and saving.

use std::collections::BTreeSet;
use std::path::Path;

use askama::Template;
use deviate_flow::{Flow, SECRET_PREFIX, Step};
use deviate_model::Syntax;
use deviate_play::Secrets;
use deviate_rows::Form;

use super::fields::address;
use super::folder::{self, first_vacant};
use super::listing::Kind;
use super::views::View;
use super::{Fields, Reply, Visit, Workbench};
use crate::input::foreign::folder_of;
use crate::input::{Mistake, Source, adopt, readiness};
use crate::saving;
use crate::status::Failure;

const MOST_LINES_MARKED: usize = 2000;
const MOST_MISTAKES_LISTED: usize = 20;

#[derive(Template)]
#[template(path = "editor.html")]
pub struct Editor {
    file: String,
    kind: Kind,
    text: String,
    version: String,
    marks: Marks,
}

#[derive(Template)]
#[template(path = "marks.html")]
struct Marks {
    lines: Vec<Line>,
    mistakes: Vec<Mistake>,
}

#[derive(Default)]
struct Line {
    /// Before what is at fault, that, and the rest.
    parts: [String; 3],
    message: Option<String>,
    is_deviation: bool,
    /// It and the next step have no `deviate` between them.
    has_gap: bool,
}

impl Editor {
    pub fn open(visit: &Visit, name: &str, kind: Kind) -> Result<Self, Failure> {
        let file = visit.folder.file(name, kind)?;
        let text = Source::read(file.as_ref())?.text;
        let marks = Marks::of(&file, &text, visit.settings.is_program());
        Ok(Self { version: version(&text), file, kind, text, marks })
    }

    /// Saves the form's text, or a copy if it asks for one. The reply has the new version.
    pub fn save(visit: &Visit, view: View, kind: Kind) -> Result<Reply, Failure> {
        let (fields, name) = (&visit.fields, visit.fields.text("file"));
        let (file, text) = (visit.folder.admit(name)?, fields.text("text"));
        if Kind::of(&file) != Some(kind) {
            return Err(Fields::unknown());
        } else if text.len() > Flow::LARGEST {
            return Err(Failure::bad_input("the text is larger than 1 MiB", "split it into several files"));
        }
        let old = Source::read(file.as_ref()).ok().map(|source| source.text);
        let text = saving::with_line_ends_of(old.as_deref().unwrap_or_default(), text);
        let saved = Reply { saved: Some(version(&text)), ..Reply::default() };
        if fields.text("do") == "copy" {
            let copy = first_vacant(&file);
            folder::create(&copy, text.as_bytes())?;
            return Ok(Reply { go: Some(address(view.name(), &[("file", &copy)])), ..saved });
        }
        match old {
            Some(old) if old == text => {}
            Some(old) if version(&old) == fields.text("version") => {
                saving::replace_keeping_mark(file.as_ref(), &text).map_err(|it| folder::unwritable(&file, &it))?;
            }
            _ => {
                let message = format!("{file} has changed outside this page, and was left as it is");
                return Err(Failure::bad_input(message, "save your text as a copy, or take the file's"));
            }
        }
        Ok(saved)
    }
}

fn version(text: &str) -> String {
    saving::checksum(&[text])
}

/// Those of text that is being typed.
pub fn marks(workbench: &Workbench, fields: &Fields) -> String {
    let is_program = workbench.typed.read_for_explore().is_ok_and(|it| it.app.program.command.is_some());
    let file = workbench.folder.admit(fields.text("file")).unwrap_or_default();
    Marks::of(&file, fields.text("text"), is_program).to_string()
}

impl Marks {
    fn of(file: &str, text: &str, is_program: bool) -> Self {
        let texts: Vec<&str> = Flow::source_lines(text).take(MOST_LINES_MARKED).collect();
        let whole = |text: &&str| Line { parts: [text.to_string(), String::new(), String::new()], ..Line::default() };
        let mut lines: Vec<Line> = texts.iter().map(whole).collect();
        let mut mistakes = if Kind::of(file) == Some(Kind::Model) {
            adopt(deviate_model::parse(text, &Syntax::default()).map_or_else(|it| it, |parsed| parsed.warnings))
        } else {
            mark_deviations(&texts, &mut lines);
            mistakes_in_flow(file, text, is_program)
        };
        mistakes.sort_by_key(|mistake| (mistake.line, mistake.column));
        for mistake in mistakes.iter().rev() {
            let Some(index) = mistake.line.checked_sub(1).filter(|index| *index < lines.len()) else { continue };
            let mut characters = texts[index].chars();
            let lengths = [mistake.column - 1, mistake.length, usize::MAX];
            lines[index].parts = lengths.map(|length| characters.by_ref().take(length).collect());
            lines[index].message = Some(mistake.message.clone());
        }
        Self { lines, mistakes }
    }
}

/// Line by line, so that a mistake in one leaves the others their buttons.
fn mark_deviations(texts: &[&str], lines: &mut [Line]) {
    let step_of = |(index, text): (usize, &&str)| Some((index, Flow::parse(text).ok()?.lines.pop()?.step?));
    let steps: Vec<(usize, Step)> = texts.iter().enumerate().filter_map(step_of).collect();
    steps.iter().for_each(|(index, step)| lines[*index].is_deviation = *step == Step::Deviate);
    for pair in steps.windows(2).filter(|pair| pair.iter().all(|(_, step)| *step != Step::Deviate)) {
        lines[pair[0].0].has_gap = true;
    }
}

/// All that `run` would refuse, but for a variable with no value, which a model or an oracle may give.
fn mistakes_in_flow(file: &str, text: &str, is_program: bool) -> Vec<Mistake> {
    let flow = match Flow::parse(text) {
        Ok(flow) => flow,
        Err(mistakes) => return mistakes,
    };
    let source = Source { name: file.to_owned(), text: text.to_owned() };
    let names: Vec<String> = flow.steps().flat_map(|(_, step)| step.variables()).collect();
    let is_known = |name: &&str| name.strip_prefix(SECRET_PREFIX).is_none_or(|it| std::env::var_os(it).is_some());
    let known: BTreeSet<&str> = names.iter().map(String::as_str).filter(is_known).collect();
    let script = Form::new(file, folder_of(Path::new(file)).to_owned(), &flow, &[], &[]).fill(|_| None);
    let mut mistakes = readiness::check(&source, &flow, &script, known, None, &Secrets::default());
    mistakes.extend(readiness::check_opening(&source, &flow).filter(|_| !is_program));
    mistakes
}
