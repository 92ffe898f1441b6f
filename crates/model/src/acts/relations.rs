//! `R1 : (One, Two, Three, 3)`

use crate::roster::Roster;
use crate::text::Line;
use crate::{Group, GroupKind, Mistake};

pub fn read(line: Line, roster: &Roster) -> Result<Group, Mistake> {
    let text = line.text.trim();
    let list = text.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')')?.rsplit_once(','));
    let Some((names, last, strength)) = list.and_then(|(names, last)| Some((names, last, last.trim().parse().ok()?)))
    else {
        let fix = "list its parameters and then its strength: `R1 : (One, Two, Three, 3)`";
        return Err(line.mistake(text, "this is not a relation", fix));
    };
    let find = |name| {
        let unknown = || line.mistake(name, format!("there is no parameter `{name}`"), roster.suggest(name));
        roster.find(name).ok_or_else(unknown)
    };
    let mut parameters = names.split(',').map(str::trim).map(find).collect::<Result<Vec<_>, _>>()?;
    parameters.sort_unstable();
    parameters.dedup();
    if !(1..=parameters.len()).contains(&strength) {
        let message = format!("a relation of {} can't have the strength {strength}", parameters.len());
        return Err(line.mistake(last.trim(), message, format!("give one from 1 to {}", parameters.len())));
    }
    Ok(Group { kind: GroupKind::Relation, parameters, strength: Some(strength) })
}
