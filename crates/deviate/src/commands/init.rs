//! `deviate init`: the two files that a project starts from.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use deviate_report::shell_line;

use crate::arguments::{self, InitArguments, USUAL_CONFIG};
use crate::input::address;
use crate::status::{Failure, Status};
use crate::{console, saving};

const CONFIG: &str = include_str!("../../starter/deviate.toml");
const FLOW_NAME: &str = "first.flow";
const USUAL_URL: &str = "http://localhost:8000";

pub fn starter_flow(is_for_program: bool) -> &'static str {
    if is_for_program { include_str!("../../starter/program.flow") } else { include_str!("../../starter/first.flow") }
}

pub fn init(InitArguments { folder, url, app }: &InitArguments) -> Result<Status, Failure> {
    let (key, value) = match (app, url.as_deref().unwrap_or(USUAL_URL)) {
        (Some(command), _) => ("app", command.as_str()),
        (None, url) => address::check_for_file(url).map(|()| ("url", url))?,
    };
    let config = CONFIG.replacen("version = 1\n", &format!("version = 1\n{key} = {}\n", toml_edit::value(value)), 1);
    let unwritable = |error| Failure::could_not_run(format!("can't write in {}: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(unwritable)?;
    let shown = folder.strip_prefix(".").unwrap_or(folder);
    for (name, text) in [(USUAL_CONFIG, config.as_str()), (FLOW_NAME, starter_flow(app.is_some()))] {
        let path = shown.join(name);
        match saving::create(&path, text.as_bytes()) {
            Ok(()) => console::say(&format!("Wrote {}", path.display())),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                console::say(&format!("Kept {}, which was there already", path.display()));
            }
            Err(error) => return Err(unwritable(error)),
        }
    }
    console::say(&next_steps(shown, app.is_some()));
    Ok(Status::NothingWrong)
}

fn next_steps(folder: &Path, is_program: bool) -> String {
    let program = shell_line([arguments::program().as_str()]);
    let place = if folder == "" { String::new() } else { format!(" in {}", folder.display()) };
    format!(
        "\nNext{place}{}:\n  {program} doctor\n  {program} run {FLOW_NAME}\n  {program} explore {FLOW_NAME}\n\
         Or do all of it on a page:\n  {program} workbench",
        if is_program { "" } else { ", with the app running" }
    )
}
