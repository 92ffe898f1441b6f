//! `{ Name, Name } @ 3`

use super::KEEP_ORDER;
use crate::mistake::Remarks;
use crate::roster::Roster;
use crate::text::{Line, number};
use crate::{Group, GroupKind, Mistake};

const FORM: &str = "write a sub-model as `{ One, Two, Three } @ 2`";

pub fn is_one(line: &str) -> bool {
    line.starts_with('{') && (line.contains('}') || !line.contains(':'))
}

/// `None` for one that is skipped.
pub fn read(line: Line, roster: &Roster, warnings: &mut Remarks) -> Result<Option<Group>, Mistake> {
    let text = line.text.trim();
    let Some(rest) = text.strip_prefix('{') else {
        return Err(line.mistake(text, "this is neither a sub-model nor a constraint", KEEP_ORDER));
    };
    let (list, rest) = rest.split_once('}').ok_or_else(|| line.mistake(text, "this `{` is never closed", FORM))?;
    let (list, rest) = (list.trim(), rest.trim());
    if list.is_empty() {
        return Err(line.mistake(text, "this sub-model has no parameters", FORM));
    }
    let find_all = |separator| -> Result<Vec<usize>, &str> {
        list.split(separator).map(str::trim).map(|name| roster.find(name).ok_or(name)).collect()
    };
    let mut parameters = match find_all(',').or_else(|name| find_all(roster.syntax.value_separator).or(Err(name))) {
        Ok(parameters) => parameters,
        Err(name) => {
            let message = format!("there is no parameter `{name}`, so this sub-model is skipped");
            warnings.add(|| line.mistake(name, message, roster.suggest(name)));
            return Ok(None);
        }
    };
    let listed = parameters.len();
    parameters.sort_unstable();
    parameters.dedup();
    if parameters.len() < listed {
        warnings.add(|| line.mistake(list, "this sub-model names a parameter twice", "remove the repeat"));
    }
    let strength = (!rest.is_empty()).then(|| strength(line, rest, parameters.len())).transpose()?;
    Ok(Some(Group { kind: GroupKind::SubModel, parameters, strength }))
}

fn strength(line: Line, text: &str, parameters: usize) -> Result<usize, Mistake> {
    match text.strip_prefix('@').and_then(number).map(|strength| strength as usize) {
        None | Some(0) => Err(line.mistake(text, "this is not a strength", FORM)),
        Some(strength) if strength > parameters => {
            let message = format!("a sub-model of {parameters} can't have the strength {strength}");
            Err(line.mistake(text, message, format!("write `@ {parameters}` or less")))
        }
        Some(strength) => Ok(strength),
    }
}
