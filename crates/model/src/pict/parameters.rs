//! `Name: value, alias | alias, ~negative, weighted (3), <Reused>`

use std::collections::BTreeSet;

use crate::mistake::Remarks;
use crate::roster::Roster;
use crate::text::{Line, number};
use crate::{Group, GroupKind, Mistake, Syntax, Value};

/// In a larger model, comparing each `<value>` with every name would take long.
const MOST_COMPARED: usize = 1000;

/// Adds the line's parameter, and gives the strength that `Name @ 3` asks for.
pub fn read(line: Line, roster: &mut Roster, warnings: &mut Remarks) -> Result<Option<usize>, Mistake> {
    let separator = roster.syntax.value_separator;
    let Some((name, list)) = line.text.split_once(':').or_else(|| line.text.split_once(separator)) else {
        let fix = format!("write a parameter as `Name: one{separator} two`, and start a comment with `#`");
        return Err(line.mistake(line.text.trim(), "this line has no values", fix));
    };
    let (name, strength) = match name.split_once('@').and_then(|(name, strength)| Some((name, number(strength)?))) {
        Some((name, strength)) => (name.trim(), Some(strength as usize)),
        None => (name.trim(), None),
    };
    let mut values = Vec::new();
    for item in list.split(separator).map(str::trim) {
        let reference = item.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        match reference.and_then(|name| roster.find(name)) {
            Some(reused) => values.extend_from_slice(&roster.parameters[reused].values),
            None => values.push(value(item, &roster.syntax)),
        }
        roster.check_room(line, item, values.len())?;
        if let Some(name) =
            reference.filter(|name| roster.parameters.len() < MOST_COMPARED && roster.find(name).is_none())
        {
            warn_of_near_reference(line, item, roster.suggest(name), warnings);
        }
    }
    warn_of_slips(line, list, separator, warnings);
    roster.add(line, name, values, warnings)?;
    Ok(strength)
}

/// The parameters that ask for a strength, or a higher one, are covered at it among themselves.
pub fn groups_by_strength(strengths: &[Option<usize>]) -> Vec<Group> {
    let levels: BTreeSet<usize> = strengths.iter().flatten().copied().filter(|level| *level > 1).collect();
    let group = |level| Group {
        kind: GroupKind::Relation,
        parameters: (0..strengths.len()).filter(|index| strengths[*index] >= Some(level)).collect(),
        strength: Some(level),
    };
    levels.into_iter().map(group).filter(|group| group.parameters.len() > 1).collect()
}

fn value(item: &str, syntax: &Syntax) -> Value {
    let weighted = item.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let weighted = weighted.and_then(|(names, weight)| Some((names, number(weight).filter(|it| it.abs() >= 1.0)?)));
    let (names, weight) = weighted.map_or((item, 1), |(names, weight)| (names.trim(), (weight as u32).max(1)));
    let mut names: Vec<String> = names.split(syntax.alias_separator).map(|name| name.trim().to_owned()).collect();
    let negative = names[0].strip_prefix(syntax.negative_prefix).map(|name| name.trim().to_owned());
    let is_negative = negative.map(|name| names[0] = name).is_some();
    Value { names, weight, is_negative }
}

/// `<empty>` is a common value, so only a near miss is worth a word.
fn warn_of_near_reference(line: Line, item: &str, fix: String, warnings: &mut Remarks) {
    if fix.ends_with('?') {
        warnings
            .add(|| line.mistake(item, format!("`{item}` names no earlier parameter, so it is a plain value"), fix));
    }
}

fn warn_of_slips(line: Line, list: &str, separator: char, warnings: &mut Remarks) {
    let list = list.trim();
    if let Some((offset, _)) = list.match_indices(" # ").find(|(offset, _)| !list[..*offset].ends_with(separator)) {
        let message = "this is read as values, since a comment takes a whole line";
        warnings.add(|| line.mistake(&list[offset + 1..], message, "move it to a line of its own"));
    } else if let Some(rest) = list.strip_suffix(separator) {
        let message = format!("the last `{separator}` adds an empty value");
        warnings.add(|| line.mistake(&list[rest.len()..], message, "remove it, or list the empty value first"));
    } else if let Some(other) =
        [';', '\t', '，', '、'].into_iter().find(|it| !list.contains(separator) && list.contains(*it))
    {
        let fix = format!("put `{separator}` between values, or name another separator with /d");
        warnings.add(|| line.mistake(list, format!("this is one value, since {other:?} separates nothing"), fix));
    }
}
