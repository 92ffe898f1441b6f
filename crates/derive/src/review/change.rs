//! What a reviewer can do, as changes to the decisions.

use super::decisions::{Decision, entry, prune};
use super::parameters::orphan;
use super::{Decisions, Review, ReviewedParameter, ReviewedValue, Verdict, constraints, is_same, renaming};
use crate::naming;
use crate::pict::{one_line, spell};

const LONGEST_NAME: usize = 200;
const LONGEST_CONSTRAINT: usize = 4000;

/// A parameter or one of its values, by the names that they have in the review.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub parameter: &'a str,
    pub value: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// `None` leaves it to the documents again.
    Judge(Subject<'a>, Option<Verdict>),
    Rename(Subject<'a>, &'a str),
    /// Into another parameter, or another of the same parameter's values.
    Merge(Subject<'a>, &'a str),
    /// The values have commas between them. A parameter that is not there is added too.
    Add {
        parameter: &'a str,
        values: &'a str,
    },
    /// Takes back all decisions about a parameter and its values, or about one of the review's orphans.
    Forget(&'a str),
    JudgeConstraint {
        key: &'a str,
        verdict: Option<Verdict>,
    },
    /// `old` is the key of the derived constraint or the text of the own one that it replaces. A blank one adds none.
    WriteConstraint {
        old: Option<&'a str>,
        new: &'a str,
    },
}

/// Why a change was not made.
#[derive(Debug)]
pub struct Objection {
    pub message: String,
    pub fix: String,
}

fn object<T>(message: String, fix: &str) -> Result<T, Objection> {
    Err(Objection { message, fix: fix.to_owned() })
}

fn gone<T>(name: &str) -> Result<T, Objection> {
    object(format!("`{name}` is no longer in the model"), "look again at what the model has now")
}

impl Decisions {
    /// `review` is what they have given so far.
    pub fn change(&mut self, review: &Review, change: Change) -> Result<(), Objection> {
        match change {
            Change::Judge(subject, verdict) => self.edit(review, subject, &|it| it.verdict = verdict)?,
            Change::Rename(subject, name) => self.rename(review, subject, name.trim())?,
            Change::Merge(subject, into) => self.merge(review, subject, into)?,
            Change::Add { parameter, values } => self.add(review, parameter.trim(), values)?,
            Change::Forget(name) => self.forget(review, name),
            Change::JudgeConstraint { key, verdict: None } => drop(self.constraints.remove(key)),
            Change::JudgeConstraint { key, verdict: Some(it) } => drop(self.constraints.insert(key.to_owned(), it)),
            Change::WriteConstraint { old, new } => self.write_constraint(review, old, one_line(new).trim())?,
        }
        prune(&mut self.parameters);
        Ok(())
    }

    /// Edits the decision of each of those that the subject is made of.
    fn edit(&mut self, review: &Review, subject: Subject, edit: &dyn Fn(&mut Decision)) -> Result<(), Objection> {
        let parameter = parameter_of(review, subject.parameter)?;
        let Some(value) = subject.value else {
            parameter.keys.iter().for_each(|key| edit(entry(&mut self.parameters, key)));
            return Ok(());
        };
        for part in &value_of(parameter, value)?.parts {
            edit(entry(&mut entry(&mut self.parameters, &parameter.keys[part.member]).values, &part.key));
        }
        Ok(())
    }

    fn rename(&mut self, review: &Review, subject: Subject, typed: &str) -> Result<(), Objection> {
        let parameter = parameter_of(review, subject.parameter)?;
        let (name, is_taken) = match subject.value {
            None => (parameter_name(typed)?, parameter_of(review, typed).is_ok() && !is_same(typed, subject.parameter)),
            Some(old) => {
                let name = value_name(typed)?;
                let is_taken = value_of(parameter, bare(&name)).is_ok() && !is_same(bare(&name), old);
                (name, is_taken)
            }
        };
        if is_taken {
            return object(format!("`{name}` is there already"), "choose another name, or merge the two");
        }
        self.name(review, subject, &name)
    }

    fn merge(&mut self, review: &Review, subject: Subject, into: &str) -> Result<(), Objection> {
        let (name, verdict) = match subject.value {
            None => parameter_of(review, into).map(|it| (it.parameter.name.clone(), it.verdict))?,
            Some(_) => value_of(parameter_of(review, subject.parameter)?, into)
                .map(|it| (it.marked_name(), it.is_rejected.then_some(Verdict::Rejected)))?,
        };
        self.edit(review, subject, &|decision| decision.verdict = verdict)?;
        self.name(review, subject, &name)
    }

    fn name(&mut self, review: &Review, subject: Subject, name: &str) -> Result<(), Objection> {
        self.edit(review, subject, &|decision| decision.name = Some(name.to_owned()))?;
        for statement in &mut self.own_constraints {
            *statement = match subject.value {
                None => renaming::parameter(statement, subject.parameter, name),
                Some(old) => renaming::value(statement, subject.parameter, old, bare(name)),
            };
        }
        Ok(())
    }

    fn add(&mut self, review: &Review, name: &str, values: &str) -> Result<(), Objection> {
        let typed = values.split(',').map(str::trim).filter(|value| !value.is_empty());
        let values: Vec<String> = typed.map(value_name).collect::<Result<_, _>>()?;
        if values.is_empty() {
            return object("there is no value to add".to_owned(), "write them with commas, as in: small, large, ~huge");
        }
        let known = parameter_of(review, name).ok();
        let key = known.map_or_else(|| parameter_name(name), |known| Ok(known.keys[0].clone()))?;
        if known.is_none() && review.parameters.iter().flat_map(|it| &it.keys).any(|it| is_same(it, &key)) {
            return object(format!("`{key}` has been renamed or merged"), "choose another name, or undo that");
        }
        let is_known = |value: &&String| {
            let names =
                known.iter().flat_map(|it| &it.values).flat_map(|it| it.derived_names().chain([&*it.value.name]));
            names.into_iter().any(|name| is_same(name, bare(value)))
        };
        if let Some(value) = values.iter().find(is_known) {
            return object(format!("`{value}` is there already"), "leave it out, or restore it if it was rejected");
        }
        let decision = entry(&mut self.parameters, &key);
        decision.added |= known.is_none();
        for value in values {
            let added = entry(&mut decision.values, bare(&value));
            (added.added, added.name) = (true, value.starts_with('~').then(|| value.clone()));
        }
        Ok(())
    }

    fn forget(&mut self, review: &Review, name: &str) {
        let Ok(parameter) = parameter_of(review, name) else {
            self.constraints.remove(name);
            for parameter in &mut self.parameters {
                parameter.values.retain(|value| orphan(&parameter.derived, &value.derived) != name);
            }
            return self.parameters.retain(|decision| decision.derived != name);
        };
        self.parameters.retain(|decision| !parameter.keys.contains(&decision.derived));
        for statement in &mut self.own_constraints {
            for ReviewedValue { value, parts, .. } in &parameter.values {
                *statement = renaming::value(statement, name, &value.name, &parts[0].name);
            }
            *statement = renaming::parameter(statement, name, &parameter.derived_names[0]);
        }
    }

    fn write_constraint(&mut self, review: &Review, old: Option<&str>, typed: &str) -> Result<(), Objection> {
        if typed.len() > LONGEST_CONSTRAINT {
            return object(format!("a constraint has {LONGEST_CONSTRAINT} bytes at most"), "split it into several");
        }
        let new = (!typed.is_empty()).then(|| format!("{};", typed.trim_end_matches(';')));
        if let Some(flaw) = new.as_ref().and_then(|new| constraints::flaw(&review.draft, new)) {
            return object(flaw.message, &flaw.fix);
        }
        let place = self.own_constraints.iter().position(|own| old == Some(&one_line(own)));
        match (old, place) {
            (_, Some(place)) => drop(self.own_constraints.splice(place..=place, new)),
            (Some(key), None) if review.constraints.iter().all(|it| it.key != key) => return gone(key),
            (key, None) => {
                self.constraints.extend(key.map(|key| (key.to_owned(), Verdict::Rejected)));
                self.own_constraints.extend(new.filter(|new| !self.own_constraints.contains(new)));
            }
        }
        Ok(())
    }
}

fn parameter_of<'a>(review: &'a Review, name: &str) -> Result<&'a ReviewedParameter, Objection> {
    review.parameters.iter().find(|it| is_same(&it.parameter.name, name)).map_or_else(|| gone(name), Ok)
}

fn value_of<'a>(parameter: &'a ReviewedParameter, name: &str) -> Result<&'a ReviewedValue, Objection> {
    parameter.values.iter().find(|it| is_same(&it.value.name, name)).map_or_else(|| gone(name), Ok)
}

fn bare(value: &str) -> &str {
    value.trim_start_matches('~')
}

fn check_length(name: &str) -> Result<(), Objection> {
    match name.chars().count() {
        1..=LONGEST_NAME => Ok(()),
        _ => object(format!("a name has 1 to {LONGEST_NAME} characters"), "type one that does"),
    }
}

fn parameter_name(typed: &str) -> Result<String, Objection> {
    check_length(typed)?;
    match naming::of_parameter(typed) {
        usable if is_same(&usable, typed) => Ok(typed.to_owned()),
        usable if usable.is_empty() => object(format!("a model can't hold the name `{typed}`"), "use words"),
        usable => object(format!("a model can't hold the name `{typed}`"), &format!("write it as `{usable}`")),
    }
}

fn value_name(typed: &str) -> Result<String, Objection> {
    let name = spell(bare(typed));
    check_length(&name)?;
    Ok(format!("{}{name}", if typed.starts_with('~') { "~" } else { "" }))
}
