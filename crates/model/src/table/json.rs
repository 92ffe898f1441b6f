//! A list of rows, each an object, or as PICT has it, a list of keys with their values.

use std::collections::HashMap;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Record, check_size};
use crate::Mistake;

const FORM: &str = r#"write a list of objects, such as [{"Size": "small"}]"#;

/// In the order of the file, which a map would lose.
struct Cells<'a>(Vec<(String, &'a RawValue)>);

#[derive(Deserialize)]
struct Pair<'a> {
    key: String,
    #[serde(borrow)]
    value: &'a RawValue,
}

/// The header and the rows, or `None` if the text is not meant as JSON.
pub fn read(text: &str) -> Option<Result<Vec<Record>, Mistake>> {
    let mut marks = text.chars().filter(|letter| !letter.is_whitespace());
    matches!((marks.next()?, marks.next()?), ('[', '{' | '[' | ']') | ('{', '"')).then(|| records(text))
}

fn records(text: &str) -> Result<Vec<Record>, Mistake> {
    let items: Vec<&RawValue> = serde_json::from_str(text).map_err(|error| {
        let before = text.lines().nth(error.line().saturating_sub(1)).and_then(|line| line.get(..error.column()));
        let column = before.map_or(1, |before| before.chars().count().max(1));
        Mistake { column, ..Mistake::on_line(error.line().max(1), "this is not a JSON list of rows", FORM) }
    })?;
    let (mut rows, mut columns) = (vec![Record { line: 1, cells: Vec::new() }], HashMap::new());
    let (mut line, mut counted) = (1, 0);
    for item in items {
        let offset = item.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[counted..offset].matches('\n').count();
        counted = offset;
        let Cells(pairs) =
            serde_json::from_str(item.get()).map_err(|_| Mistake::on_line(line, "this is not a row", FORM))?;
        let mut cells = vec![String::new(); columns.len()];
        for (name, value) in pairs {
            let column = *columns.entry(name).or_insert_with_key(|name| {
                rows[0].cells.push(name.clone());
                cells.push(String::new());
                cells.len() - 1
            });
            let text = serde_json::from_str::<Option<String>>(value.get());
            cells[column] = text.map_or_else(|_| value.get().to_owned(), Option::unwrap_or_default);
        }
        rows.push(Record { line, cells });
        check_size(columns.len(), rows.len() - 1, line)?;
    }
    Ok(rows)
}

impl<'a> Deserialize<'a> for Cells<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Cells(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Cells<'a> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a row")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut pairs: A) -> Result<Self, A::Error> {
        while let Some(Pair { key, value }) = pairs.next_element()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}
