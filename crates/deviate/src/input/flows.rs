//! From flow files to scripts that are ready to play.

use std::env;
use std::path::{Path, PathBuf};

use deviate_flow::{Flow, SECRET_PREFIX, Step};
use deviate_play::{Script, Secrets};
use deviate_web::Access;
use url::Url;

use super::{Source, access, address, readiness};
use crate::arguments::AppOptions;
use crate::status::{Failure, Status};

pub struct Flows {
    pub scripts: Vec<Script>,
    pub secrets: Secrets,
    pub url: Url,
    pub access: Access,
}

/// Reports the mistakes of all the files at once.
pub fn load(paths: &[PathBuf], options: &AppOptions) -> Result<Flows, Failure> {
    let mut secrets = Secrets::default();
    let given = options.url.as_ref().map(|url| address::resolve(url, &mut secrets)).transpose();
    let given = given.map_err(|fix| Failure::bad_input("--url is not a usable address", fix))?;
    let (mut scripts, mut refusals) = (Vec::new(), Vec::new());
    for path in paths {
        match load_one(path, &options.variables, &mut secrets) {
            Ok(script) => scripts.push(script),
            Err(failure) => refusals.push(failure.text),
        }
    }
    if !refusals.is_empty() {
        return Err(Failure { status: Status::BadInput, text: refusals.join("\n\n") }.scrubbed(&secrets));
    }
    let url = given.or_else(|| address_in(scripts.first()?, &mut secrets)).ok_or_else(|| {
        let fix = "add --url http://localhost:8000, or put url = \"…\" in deviate.toml";
        Failure::bad_input("nothing says where the app is", fix)
    })?;
    let access = access::load(&options.visitor, &url, &mut secrets)?;
    Ok(Flows { scripts, secrets, url, access })
}

fn load_one(path: &Path, variables: &[(String, String)], secrets: &mut Secrets) -> Result<Script, Failure> {
    let source = Source::read(path)?;
    let flow = Flow::parse(&source.text).map_err(|mistakes| source.refuse(mistakes))?;
    for name in flow.steps().flat_map(|(_, step)| step.variables()) {
        let value = name.strip_prefix(SECRET_PREFIX).and_then(|variable| env::var(variable).ok());
        if let Some(value) = value.filter(|_| secrets.value(&name).is_none()) {
            secrets.insert(&name, &value);
        }
    }
    let value_of = |name: &str| variables.iter().rfind(|(given, _)| given == name).map(|(_, value)| value.clone());
    let folder = path.parent().map(Path::to_owned).unwrap_or_default();
    let script = Script::new(&secrets.scrub(&source.name), folder, &flow, value_of);
    if script.steps.iter().all(|(_, step)| *step == Step::Deviate) {
        return Err(Failure::bad_input(format!("{} has no steps", source.name), "start it with: open \"/\""));
    }
    let mistakes = readiness::check(&source, &flow, &script, variables, secrets);
    if mistakes.is_empty() { Ok(script) } else { Err(source.refuse(mistakes)) }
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
        let urls = addresses.filter_map(|address| self.url.join(&address).ok()).filter(address::is_web);
        urls.map(|url| url.origin().ascii_serialization()).collect()
    }
}
