//! `Name (type) : value, [base choice], 1..5 ; invalid value`

use crate::mistake::{Remarks, suggest};
use crate::roster::Roster;
use crate::text::Line;
use crate::{Mistake, Value};

#[derive(Clone, Copy, Eq, PartialEq)]
enum Kind {
    Enum,
    Boolean,
    Integer,
}

const KINDS: [(&str, Kind); 7] = [
    ("enum", Kind::Enum),
    ("boolean", Kind::Boolean),
    ("int", Kind::Integer),
    ("bool", Kind::Boolean),
    ("integer", Kind::Integer),
    ("number", Kind::Integer),
    ("range", Kind::Integer),
];

pub fn read(line: Line, roster: &mut Roster, warnings: &mut Remarks) -> Result<(), Mistake> {
    let (head, lists) = line.text.split_once(':').unwrap_or((line.text, ""));
    let (name, kind) = match head.trim().strip_suffix(')').and_then(|head| head.rsplit_once('(')) {
        Some((name, kind)) => (name.trim(), self::kind(line, kind.trim())?),
        None => (head.trim(), Kind::Enum),
    };
    let lists = if kind == Kind::Boolean && lists.trim().is_empty() { "true, false" } else { lists };
    let (valid, invalid) = lists.split_once(';').unwrap_or((lists, ""));
    let mut values = Vec::new();
    for (list, is_negative) in [(valid, false), (invalid, true)] {
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            // Square brackets mark a base choice, which matters to none of the strengths here.
            let item = item.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).map_or(item, str::trim);
            let names = match range(item).filter(|_| kind == Kind::Integer) {
                Some((low, high)) if low <= high => {
                    let span = u32::try_from(high.abs_diff(low)).unwrap_or(u32::MAX / 2) as usize;
                    roster.check_room(line, item, values.len() + span + 1)?;
                    (low..=high).map(|number| number.to_string()).collect()
                }
                Some(_) => return Err(line.mistake(item, "this range is empty", "put the lower end first")),
                None if is_negative => vec![item.to_owned()],
                None => vec![checked(line, item, kind)?.to_owned()],
            };
            values.extend(names.into_iter().map(|name| Value { is_negative, ..Value::named(name) }));
            roster.check_room(line, item, values.len())?;
        }
    }
    if name.is_empty() || values.is_empty() {
        let fix = "write it as `Size (enum) : small, large`, and start a comment with `--`";
        return Err(line.mistake(line.text.trim(), "a parameter needs a name and values", fix));
    }
    roster.add(line, name, values, warnings)
}

pub fn truth(name: &str) -> Option<bool> {
    name.to_ascii_lowercase().parse().ok()
}

fn kind(line: Line, word: &str) -> Result<Kind, Mistake> {
    let kind = KINDS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, kind)| *kind);
    let fix = || suggest(word, KINDS[..3].iter().map(|(name, _)| *name));
    kind.ok_or_else(|| line.mistake(word, format!("there is no type `{word}`"), fix()))
}

fn range(item: &str) -> Option<(i64, i64)> {
    let (low, high) = item.split_once("..")?;
    low.trim().parse().ok().zip(high.trim().parse().ok())
}

fn checked<'a>(line: Line, item: &'a str, kind: Kind) -> Result<&'a str, Mistake> {
    let wanted = match kind {
        Kind::Boolean if truth(item).is_none() => "true or false",
        Kind::Integer if item.parse::<i64>().is_err() => "a whole number of 64 bits, or a range such as 1..5",
        _ => return Ok(item),
    };
    Err(line.mistake(item, format!("`{item}` is not {wanted}"), "correct it, or make the parameter an `(enum)`"))
}
