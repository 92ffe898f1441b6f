//! From flow files to scripts that are ready to play.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use deviate_convert::import::{Imported, Importer};
use deviate_flow::{Flow, SECRET_PREFIX, Step};
use deviate_oracle::Input;
use deviate_play::{Script, Secrets};
use deviate_rows::Form;
use deviate_web::Access;
use url::Url;

use super::foreign::{self, Kind, folder_of};
use super::rows::RowSource;
use super::{Copies, Program, Source, access, address, readiness};
use crate::arguments::AppOptions;
use crate::status::{Failure, Status};
use crate::{console, supervision};

pub struct Flows {
    pub scripts: Vec<Script>,
    /// One for each script.
    pub drafts: Vec<Draft>,
    /// Those of the flows that rows are to be filled into.
    pub forms: Vec<Form>,
    pub secrets: Secrets,
    /// There is at least one.
    pub copies: Copies,
    /// If the app is a desktop program.
    pub program: Option<Program>,
    pub access: Access,
}

/// Flows that are read, and not yet checked against the values that they will get.
pub struct Drafts {
    drafts: Vec<Result<Draft, Failure>>,
    pub secrets: Secrets,
    copies: Copies,
    program: Option<Program>,
    /// The flows must begin by opening a page.
    needs_opening: bool,
}

pub struct Draft {
    pub path: PathBuf,
    pub source: Source,
    pub folder: PathBuf,
    pub flow: Flow,
}

pub fn load(paths: &[PathBuf], options: &AppOptions) -> Result<Flows, Failure> {
    Drafts::read(paths, options)?.finish(options, None)
}

impl Drafts {
    pub fn read(paths: &[PathBuf], options: &AppOptions) -> Result<Self, Failure> {
        let mut secrets = Secrets::default();
        let program = Program::read(options)?;
        let copies = match &program {
            Some(program) => Copies::of_program(program.address(), &options.resets),
            None => Copies::read(options, &mut secrets)?,
        };
        let (mut drafts, mut importer) = (Vec::new(), Importer::default());
        for path in paths {
            match Kind::of(path).map(|kind| Draft::import(kind, path, &mut importer)) {
                // A suite's traces include those of its API tests.
                Some(Ok(imported)) if imported.is_empty() && paths.len() > 1 => foreign::note_no_steps(path),
                Some(Ok(imported)) => drafts.extend(imported.into_iter().map(Ok)),
                Some(Err(failure)) => drafts.push(Err(failure)),
                None => drafts.push(Draft::read(path)),
            }
        }
        if let ([], [path, ..]) = (&drafts[..], paths) {
            return Err(foreign::without_steps(path));
        }
        for name in drafts.iter().flatten().flat_map(|draft| draft.flow.steps()).flat_map(|(_, step)| step.variables())
        {
            // A trace or a recording has its own passwords, so they needn't be given again.
            let recorded = importer.passwords.values().iter().find(|(known, _)| *known == name);
            let value = name.strip_prefix(SECRET_PREFIX).and_then(|variable| env::var(variable).ok());
            if let Some(value) =
                value.or(recorded.map(|(_, value)| value.clone())).filter(|_| secrets.value(&name).is_none())
            {
                secrets.insert(&name, &value);
            }
        }
        Ok(Self { drafts, secrets, copies, needs_opening: program.is_none(), program })
    }

    /// They are to be carried to this app, and were not written for it.
    pub fn of_another_app(self) -> Self {
        Self { needs_opening: false, ..self }
    }

    pub fn variables(&self) -> Vec<String> {
        self.drafts.iter().flatten().flat_map(|draft| draft.flow.steps()).flat_map(|(_, it)| it.variables()).collect()
    }

    pub fn finish(self, options: &AppOptions, rows: Option<&RowSource>) -> Result<Flows, Failure> {
        self.finish_with(options, rows, &rows.map(RowSource::columns).unwrap_or_default())
    }

    /// An oracle's inputs are the columns of the forms.
    pub fn finish_for_inputs(self, options: &AppOptions, inputs: &[Input]) -> Result<Flows, Failure> {
        self.finish_with(options, None, &inputs.iter().map(|input| input.name.clone()).collect::<Vec<_>>())
    }

    /// Reports the mistakes of all the files at once.
    fn finish_with(self, options: &AppOptions, rows: Option<&RowSource>, columns: &[String]) -> Result<Flows, Failure> {
        let Self { drafts, mut secrets, mut copies, mut program, needs_opening } = self;
        let (mut forms, mut checked, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
        for draft in drafts {
            match draft
                .and_then(|draft| Ok((draft.check(&options.variables, rows, columns, &secrets, needs_opening)?, draft)))
            {
                Ok((form, draft)) => {
                    forms.push(form);
                    checked.push(draft);
                }
                Err(failure) => refusals.push(failure.text),
            }
        }
        if !refusals.is_empty() {
            return Err(Failure { status: Status::BadInput, text: refusals.join("\n\n") }.scrubbed(&secrets));
        }
        let scripts: Vec<Script> = forms.iter().map(|form| form.fill(|_| None)).collect();
        let url = if copies.urls.is_empty() { recorded_address(&checked)? } else { copies.urls.first().cloned() };
        let url = url.or_else(|| address_in(scripts.first()?, &mut secrets)).ok_or_else(|| {
            let fix = match supervision::folder() {
                Some(_) => "set the app's address at the top of the page",
                None => "add --url http://localhost:8000, or put url = \"…\" in deviate.toml. For a desktop program, add --app COMMAND",
            };
            Failure::bad_input("nothing says where the app is", fix)
        })?;
        let access = access::load(&options.visitor, &url, &mut secrets)?;
        if copies.urls.is_empty() {
            copies.urls.push(url);
        }
        // A novice's steps are no safer when they are replayed.
        if let Some(program) =
            program.as_mut().filter(|_| checked.iter().any(|it| deviate_explore::has_strayed(&it.flow)))
            && !program.confine()?
        {
            console::tell(&format!("warning: {}, so a novice's steps may change your files", Program::NO_CONFINEMENT));
        }
        let mut sources = HashSet::new();
        forms.retain(|form| sources.insert(form.source.clone()));
        rows.inspect(|rows| forms.iter().for_each(|form| rows.warn_of_unused(form, &options.variables)));
        forms.retain(|form| !form.uses.is_empty());
        Ok(Flows { scripts, drafts: checked, forms, secrets, copies, program, access })
    }
}

impl Draft {
    pub fn check_happy(&self) -> Result<(), Failure> {
        match self.flow.steps().find(|(_, step)| **step == Step::ExpectRefusal) {
            Some((line, _)) => Err(Failure::bad_input(
                format!("{}:{line} expects a refusal, so it is no happy path", self.source.name),
                "play it with `deviate run`, or use a flow that reaches its end",
            )),
            None => Ok(()),
        }
    }

    fn read(path: &Path) -> Result<Self, Failure> {
        let source = Source::read(path)?;
        let flow = Flow::parse(&source.text).map_err(|mistakes| source.refuse(mistakes))?;
        Ok(Self { path: path.to_owned(), source, folder: folder_of(path).to_owned(), flow })
    }

    /// Its lines are those of the flow that `deviate convert` would write.
    fn import(kind: Kind, path: &Path, importer: &mut Importer) -> Result<Vec<Self>, Failure> {
        let tests = kind.read(path, folder_of(path), importer)?;
        let draft = |(number, test): (usize, &Imported)| {
            let which = if tests.len() > 1 { format!(" (test {number}, {})", test.title) } else { String::new() };
            let source = Source { name: format!("{}{which}", path.display()), text: test.flow.to_string() };
            foreign::warn(&source.name, &test.losses);
            for (what, advice) in test.reliances.iter().map(|reliance| reliance.advice()) {
                console::tell(&format!("warning: {} relied on {what}: {advice}", source.name));
            }
            Self { path: path.to_owned(), source, folder: folder_of(path).to_owned(), flow: test.flow.clone() }
        };
        let is_whole = |test: &&Imported| !test.is_a_part;
        Ok((1..).zip(tests.iter().filter(is_whole)).map(draft).collect())
    }

    fn check(
        &self,
        variables: &[(String, String)],
        rows: Option<&RowSource>,
        columns: &[String],
        secrets: &Secrets,
        needs_opening: bool,
    ) -> Result<Form, Failure> {
        let Self { source, folder, flow, .. } = self;
        let form = Form::new(&secrets.scrub(&source.name), folder.clone(), flow, variables, columns);
        let script = form.fill(|_| None);
        if script.steps.iter().all(|(_, step)| *step == Step::Deviate) {
            return Err(Failure::bad_input(format!("{} has no steps", source.name), "start it with: open \"/\""));
        }
        let names =
            variables.iter().map(|(name, _)| name).chain(columns).chain(form.uses.iter().map(|it| &it.variable));
        let mut mistakes = Vec::from_iter(readiness::check_opening(source, flow).filter(|_| needs_opening));
        mistakes.extend(readiness::check(source, flow, &script, names.map(String::as_str).collect(), rows, secrets));
        if !mistakes.is_empty() {
            return Err(source.refuse(mistakes));
        }
        rows.filter(|_| !form.uses.is_empty()).map_or(Ok(()), |rows| rows.check_values(&form, secrets))?;
        Ok(form)
    }
}

/// Where the flows say that they were recorded. Their paths can't lead to two places.
fn recorded_address(drafts: &[Draft]) -> Result<Option<Url>, Failure> {
    let mut homes = drafts.iter().filter_map(|draft| deviate_convert::home(&draft.flow));
    let Some(first) = homes.next() else { return Ok(None) };
    match homes.find(|other| *other != first) {
        None => Ok(Some(first)),
        Some(other) => Err(Failure::bad_input(
            format!("one flow was recorded at {first}, and another at {other}"),
            "say where the app is with --url, or play them apart",
        )),
    }
}

/// The first address that the script opens, if it is a whole one.
fn address_in(script: &Script, secrets: &mut Secrets) -> Option<Url> {
    let first = opened(script, secrets).next()?;
    Url::parse(&first).ok().filter(address::is_web).and_then(|_| address::resolve(&first, secrets).ok())
}

fn opened(script: &Script, secrets: &Secrets) -> impl Iterator<Item = String> {
    script.steps.iter().filter_map(|(_, step)| match step {
        Step::Open(address) => Some(address.substitute(|name| secrets.value(name).map(str::to_owned)).to_text()),
        _ => None,
    })
}

impl Flows {
    /// The origins that the flows' own `open` steps lead to.
    pub fn opened_origins(&self) -> Vec<String> {
        let addresses = self.scripts.iter().flat_map(|script| opened(script, &self.secrets));
        let urls = addresses.filter_map(|address| self.copies.urls[0].join(&address).ok()).filter(address::is_web);
        urls.map(|url| url.origin().ascii_serialization()).collect()
    }
}
