//! The parameters read so far, held to the rules and limits that both languages share.

use std::collections::HashMap;

use crate::mistake::{Remarks, suggest};
use crate::text::Line;
use crate::{Mistake, Model, Parameter, Syntax, Value};

/// Reuse and ranges can make a short file stand for a great many values.
const MOST_VALUES_IN_ALL: usize = 1_000_000;

pub struct Roster {
    pub parameters: Vec<Parameter>,
    pub syntax: Syntax,
    indices: HashMap<String, usize>,
    values_in_all: usize,
}

impl Roster {
    pub fn new(syntax: Syntax) -> Self {
        Self { parameters: Vec::new(), syntax, indices: HashMap::new(), values_in_all: 0 }
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.indices.get(&self.syntax.key(name)).copied()
    }

    pub fn suggest(&self, name: &str) -> String {
        suggest(name, self.parameters.iter().map(|parameter| parameter.name.as_str()))
    }

    /// Whether one more parameter may have this many values.
    pub fn check_room(&self, line: Line, part: &str, values: usize) -> Result<(), Mistake> {
        let message = if values > Model::MOST_VALUES {
            format!("a parameter can have {} values at most", Model::MOST_VALUES)
        } else if self.values_in_all + values > MOST_VALUES_IN_ALL {
            format!("a model can have {MOST_VALUES_IN_ALL} values in all")
        } else {
            return Ok(());
        };
        Err(line.mistake(part, message, "keep one value of each kind that the app treats differently"))
    }

    pub fn add(&mut self, line: Line, name: &str, values: Vec<Value>, warnings: &mut Remarks) -> Result<(), Mistake> {
        if let Some(earlier) = self.find(name) {
            let Parameter { name: taken, line: number, .. } = &self.parameters[earlier];
            let fix =
                if taken == name { "rename one of them" } else { "rename one, or tell them apart by case with /c" };
            return Err(line.mistake(name, format!("line {number} already has a parameter `{taken}`"), fix));
        }
        if self.parameters.len() == Model::MOST_PARAMETERS {
            let message = format!("a model can have {} parameters at most", Model::MOST_PARAMETERS);
            return Err(line.mistake(name, message, "split it into several models"));
        }
        if values.iter().all(|value| value.is_negative) {
            return Err(line.mistake(
                name,
                format!("`{name}` has negative values only"),
                "add one that the app accepts",
            ));
        }
        let (values, repeated) = without_repeats(values);
        if let Some(value) = repeated {
            let message = format!("`{name}` has the value `{value}` more than once, which only adds to its weight");
            warnings.add(|| line.mistake(name, message, "remove the repeat"));
        }
        self.values_in_all += values.len();
        self.indices.insert(self.syntax.key(name), self.parameters.len());
        self.parameters.push(Parameter { name: name.to_owned(), line: line.number, values });
        Ok(())
    }
}

/// No reader of a suite could tell two such values apart. Also gives the name of the first.
fn without_repeats(values: Vec<Value>) -> (Vec<Value>, Option<String>) {
    let (mut kept, mut places, mut repeated) = (Vec::<Value>::new(), HashMap::new(), None);
    for value in values {
        let place = *places.entry((value.names.clone(), value.is_negative)).or_insert(kept.len());
        if let Some(earlier) = kept.get_mut(place) {
            earlier.weight = earlier.weight.saturating_add(value.weight);
            repeated.get_or_insert_with(|| earlier.names[0].clone());
        } else {
            kept.push(value);
        }
    }
    (kept, repeated)
}
