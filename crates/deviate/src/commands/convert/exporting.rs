//! Gathers what an export needs to know besides its flow.

use std::path::{self, Component, Path};

use deviate_convert::export::{Exported, Format, NoAddress, Settings};
use deviate_flow::Flow;
use url::Url;

use crate::arguments::ConvertArguments;
use crate::input::address;
use crate::status::Failure;

pub fn export(
    format: Format,
    flow: &Flow,
    from: &Path,
    to: &Path,
    arguments: &ConvertArguments,
) -> Result<Exported, Failure> {
    if flow.steps().all(|(_, step)| !step.is_action()) {
        return Err(Failure::bad_input(format!("{} has no steps", from.display()), "start it with: open \"/\""));
    }
    let settings = Settings {
        name: from.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
        url: public_address(arguments.url.as_deref())?,
        variables: arguments.variables.clone(),
        folder: way_between(to, from),
        has_all_checks: arguments.checks,
    };
    format.export(flow, &settings).map_err(|NoAddress| {
        let message = format!("{} needs whole addresses, and nothing says where the app is", to.display());
        Failure::bad_input(message, "add --url http://localhost:8000")
    })
}

/// `--url` without anything secret, since it is written into a file.
pub fn public_address(given: Option<&str>) -> Result<Option<Url>, Failure> {
    let Some(given) = given.filter(|given| !given.contains("${")) else { return Ok(None) };
    let mut url = address::parse(given).map_err(|fix| Failure::bad_input("--url is not a usable address", fix))?;
    let _ = (url.set_username(""), url.set_password(None));
    Ok(Some(url))
}

/// The path from one file's folder to another's, with a `/` after each part.
fn way_between(from: &Path, to: &Path) -> String {
    let folder = |file: &Path| {
        let mut parts: Vec<String> = Vec::new();
        for part in path::absolute(file).unwrap_or_default().parent().iter().flat_map(|folder| folder.components()) {
            match part {
                Component::ParentDir => drop(parts.pop()),
                part => parts.push(part.as_os_str().to_string_lossy().into_owned()),
            }
        }
        parts
    };
    let (from, to) = (folder(from), folder(to));
    let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
    "../".repeat(from.len() - shared) + &to[shared..].iter().map(|part| format!("{part}/")).collect::<String>()
}
