//! The names of the environment variables that hold a row's values.

use std::collections::HashMap;

use deviate_model::Parameter;

use crate::console;
use crate::input::model::ModelFile;
use crate::status::Failure;

const PREFIX: &str = "ROW_";
/// They decide which program runs and where it writes, or the shell sets them itself.
const RESERVED: &str = "PATH HOME USER LOGNAME SHELL TMPDIR PWD OLDPWD CDPATH IFS ENV PS1 PS2 PS3 PS4 OPTIND OPTARG PPID \
    UID EUID GROUPS RANDOM SECONDS LINENO SHLVL SHELLOPTS BASHOPTS BASH POSIXLY_CORRECT GCONV_PATH \
    COMSPEC PATHEXT SYSTEMROOT USERPROFILE TEMP TMP";
const RESERVED_STARTS: [&str; 3] = ["LD_", "DYLD_", "BASH_"];

/// One for each parameter, and then for each result. Says which differ from the model's names.
pub fn variables(file: &ModelFile) -> Result<Vec<String>, Failure> {
    let results = file.model.results.iter().map(|result| &result.parameter);
    let parameters: Vec<&Parameter> = file.model.parameters.iter().chain(results).collect();
    let variables: Vec<String> = (1..).zip(&parameters).map(|(place, it)| variable(&it.name, place)).collect();
    let (mut owners, mut mistakes) = (HashMap::new(), Vec::new());
    for (Parameter { name, line, values }, variable) in parameters.iter().copied().zip(&variables) {
        let mut refuse = |message, fix: &str| mistakes.push(file.source.mistake_on(*line, name, message, fix.into()));
        if let Some(owner) = owners.insert(as_compared(variable), name) {
            refuse(format!("`{owner}` and `{name}` would both be ${variable}"), "rename one of them");
        }
        if values.iter().any(|value| value.names[0].contains('\0')) {
            refuse(format!("a value of `{name}` has a NUL, which no environment variable can hold"), "remove it");
        }
    }
    if !mistakes.is_empty() {
        return Err(file.source.refuse(mistakes));
    }
    let renamed = parameters
        .iter()
        .zip(&variables)
        .filter(|(parameter, variable)| parameter.name.trim_start_matches('$') != *variable);
    let renamed: Vec<String> = renamed.map(|(it, variable)| format!("`{}` is ${variable}", it.name)).collect();
    if !renamed.is_empty() {
        console::tell(&format!("note: in the command, {}.", renamed.join(", ")));
    }
    Ok(variables)
}

fn variable(name: &str, place: usize) -> String {
    let name = name.trim_start_matches('$').replace(|it: char| !it.is_ascii_alphanumeric(), "_");
    let compared = as_compared(&name);
    let is_reserved =
        RESERVED.split(' ').any(|it| it == compared) || RESERVED_STARTS.iter().any(|it| compared.starts_with(it));
    match name.trim_matches('_') {
        "" => format!("{PREFIX}{place}"),
        _ if is_reserved || name.starts_with(|it: char| it.is_ascii_digit()) => format!("{PREFIX}{name}"),
        _ => name,
    }
}

fn as_compared(name: &str) -> String {
    if cfg!(windows) { name.to_ascii_uppercase() } else { name.to_owned() }
}
