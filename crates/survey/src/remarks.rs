//! What the user should know about the model and the new flow: above all, what was left out of them.

use std::time::{SystemTime, UNIX_EPOCH};

use deviate_derive::form::{Field, Form, Format, Shape};

use crate::Survey;
use crate::check::Check;
use crate::inquiry::MOST_TRIALS;
use crate::newcomers::MOST_SLOTS;
use crate::record::{Ending, Purpose, Trial};

const MOST_VALUES_NAMED: usize = 5;
const LONGEST_QUOTE: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// Of the flow that was given.
    pub line: Option<usize>,
    pub message: String,
}

impl Survey<'_> {
    pub fn remarks(&self, form: &Form) -> Vec<Remark> {
        let mut remarks = Vec::new();
        for (slot, field) in self.plan.order().zip(&form.fields) {
            let line = Some(self.plan.slots[slot].line);
            remarks.extend(self.on_field(slot, field).map(|message| Remark { line, message }));
            remarks.extend(self.on_values(slot, field));
        }
        remarks.extend(self.plan.checks().filter_map(|check| self.on_check(check, form)));

        let has_negatives = |slot: usize| {
            self.trials.iter().filter_map(|it| it.seen.get(&slot)).any(|seen| !seen.offer.negative.is_empty())
        };
        let blind = self.plan.order().zip(&form.fields).filter(|(slot, it)| !it.shows_refusals && has_negatives(*slot));
        let blind = listed(blind.map(|(_, field)| field.parameter.name.clone()).collect());
        let unnoticed = format!(
            "the negative values of {blind} are left out, as the flow would not notice them being turned down; \
            end it with an expectation that holds only once the app has taken the input"
        );
        let general = [
            (!blind.is_empty(), unnoticed),
            (self.plan.is_crowded, format!("only the first {MOST_SLOTS} fields were looked at")),
            (
                self.is_cut_short,
                format!("trying stopped after {MOST_TRIALS} runs, so values and constraints may be missing"),
            ),
        ];
        remarks.extend(general.into_iter().filter(|it| it.0).map(|(_, message)| Remark { line: None, message }));
        remarks
    }

    fn on_field(&self, slot: usize, Field { parameter, shape, .. }: &Field) -> Option<String> {
        let name = &parameter.name;
        match shape {
            _ if self.plan.slots[slot].is_restless => {
                Some(format!("what `{name}` offers changes from run to run, so it is not varied; try --reset"))
            }
            Shape::List(options) => {
                let count = options.iter().filter(|option| self.is_tried(slot, option)).count();
                let all = options.len();
                (count < all).then(|| format!("`{name}` has {count} of its {all} options; --max-options takes more"))
            }
            Shape::Text(limits) => {
                [&limits.minimum, &limits.maximum].into_iter().flatten().find(|it| is_near_today(it)).map(|date| {
                    format!("the limit {date} of `{name}` may move with the calendar; derive again before a later run")
                })
            }
            Shape::Tick => None,
        }
    }

    /// Values that ended in the same way are named together.
    fn on_values(&self, slot: usize, field: &Field) -> Vec<Remark> {
        let mut groups: Vec<(usize, String, Vec<String>)> = Vec::new();
        for trial in self.trials.iter().filter(|trial| trial.ask.purpose == Purpose::Try(slot)) {
            let Some((_, value)) = trial.ask.subject() else { continue };
            let in_model = field.parameter.values.iter().find(|it| it.name == value);
            let (line, fate) = match (&trial.ending, self.refusal(trial), in_model) {
                (Ending::Failed(message), ..) => (trial.line, format!("the app fails, as a run will show: {message}")),
                (_, Some((line, reason)), None) => (line, format!("{reason}, so the model leaves that out")),
                (_, Some((line, reason)), Some(it)) if it.negative => (line, format!("{reason}, so that is negative")),
                _ => continue,
            };
            match groups.iter_mut().find(|group| (group.0, &group.1) == (line, &fate)) {
                Some(group) => group.2.push(value.to_owned()),
                None => groups.push((line, fate, vec![value.to_owned()])),
            }
        }
        let name = &field.parameter.name;
        let remark = |(line, fate, values)| Remark {
            line: Some(line),
            message: format!("with {name} = {}, {fate}", listed(values)),
        };
        groups.into_iter().map(remark).collect()
    }

    /// Following a variable loses nothing, and is not worth a word.
    fn on_check(&self, check: &Check, form: &Form) -> Option<Remark> {
        let written = self.task.flow.lines[check.line - 1].step.as_ref();
        let exact = (0..check.wordings.len()).position(|it| Some(&check.step(it)) == written).unwrap_or(0);
        let fate = match self.wording(check) {
            Some(step) if (0..=exact).any(|wording| check.step(wording) == step) => return None,
            Some(step) => format!("is now: {}", self.named(&step, form)),
            None => "is commented out".to_owned(),
        };
        let misses = |trial: &&Trial| trial.held.get(&check.line).is_some_and(|held| !held[..=exact].contains(&true));
        let setting = |(slot, value): (usize, &str)| {
            let field = self.field_of(slot, form)?;
            Some(format!(" for {} = `{}`", field.parameter.name, deviate_screen::shorten(value, LONGEST_QUOTE)))
        };
        let example = self.accepted().filter(misses).find_map(|trial| setting(trial.ask.subject()?));
        let message =
            format!("this expectation doesn't hold{}, so it {fate}", example.as_deref().unwrap_or(" for all values"));
        Some(Remark { line: Some(check.line), message })
    }
}

fn listed(texts: Vec<String>) -> String {
    let quote = |text: &String| format!("`{}`", deviate_screen::shorten(text, LONGEST_QUOTE));
    let mut named: Vec<String> = texts.iter().take(MOST_VALUES_NAMED).map(quote).collect();
    named.extend((texts.len() > named.len()).then(|| format!("and {} more", texts.len() - named.len())));
    named.join(", ")
}

/// Within two days, which allows for time zones and for "from tomorrow".
fn is_near_today(limit: &str) -> bool {
    let days = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64() / 86_400.0;
    let day = |text: &str| Format::Date.place_of(text.get(..10)?);
    day(limit).zip(day("1970-01-01")).is_some_and(|(limit, epoch)| (limit - epoch - days.floor()).abs() <= 2.0)
}
