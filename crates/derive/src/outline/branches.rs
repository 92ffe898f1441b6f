//! Tells the lines that open a branch from those that handle it.

use std::sync::LazyLock;

use regex::Regex;

use super::entry::Entry;
use super::{Branch, Step};
use crate::language::{Sentence, Set, Words, pattern};

/// `3a`, `*a`, `2-4b`, `3a1a`, `e1`, `1.0.e2`
static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:(?:(?<step>[0-9]+)(?:[-–,][0-9]+)?|\*)(?:\.?[a-z]\.?[0-9]+)*\.?[a-z](?:,[0-9]+[a-z])*|[a-z]{1,3}[-._]?[0-9]+|[0-9]+\.[0-9]+\.e\.?[0-9]+)$",
    )
});

pub fn is_extension(number: &str) -> bool {
    OPENING.is_match(number) && !number.starts_with(char::is_alphabetic)
}

/// How the first branch of a section was set, which the others follow.
#[derive(Debug, PartialEq)]
struct Style {
    number: Option<String>,
    depth: usize,
    is_heading: bool,
    is_stressed: bool,
}

#[derive(Debug, Default)]
pub struct Brancher {
    style: Option<Style>,
    last_number: Option<String>,
    /// A label such as "Alternative flow 2" has opened a branch, and its first line is still to come.
    is_announced: bool,
}

impl Style {
    fn of(entry: &Entry) -> Self {
        let shape = |number: &String| {
            let mut shape: Vec<char> = number
                .chars()
                .map(|it| {
                    if it.is_ascii_digit() {
                        '9'
                    } else if it.is_alphabetic() {
                        'a'
                    } else {
                        it
                    }
                })
                .collect();
            shape.dedup();
            shape.into_iter().collect()
        };
        let number = entry.number.as_ref().map(shape).or(entry.is_bullet.then(|| "•".to_owned()));
        Self { number, depth: entry.depth, is_heading: entry.heading.is_some(), is_stressed: entry.stressed > 0 }
    }
}

impl Brancher {
    pub fn announced() -> Self {
        Self { is_announced: true, ..Self::default() }
    }

    pub fn add(&mut self, entry: &Entry, is_exception: bool, branches: &mut Vec<Branch>) {
        let step = entry.step();
        // A paragraph of "if" sentences is as many branches.
        let is_conditional = |sentence: &Sentence| sentence.words.after("if").is_some();
        let later = step
            .sentences
            .iter()
            .skip(1)
            .filter(|it| is_conditional(it) && step.sentences.first().is_some_and(is_conditional));
        let cuts: Vec<usize> =
            later.map(|sentence| sentence.words.bytes().start).filter(|_| entry.number.is_none()).collect();
        if !cuts.is_empty() {
            let cuts = [&[0][..], &cuts, &[entry.text.as_str().len()]].concat();
            for cut in cuts.windows(2) {
                let part = Entry { text: entry.text.slice(cut[0]..cut[1]), number: None, ..*entry };
                self.add_one(&part, part.step(), is_exception, branches);
            }
        } else {
            self.add_one(entry, step, is_exception, branches);
        }
    }

    fn add_one(&mut self, entry: &Entry, step: Step, is_exception: bool, branches: &mut Vec<Branch>) {
        let opens = self.opens(entry, &step, branches.last());
        if opens || branches.is_empty() {
            let is_exception =
                is_exception || entry.number.as_ref().is_some_and(|it| it.starts_with('e') || it.contains(".e"));
            branches.push(Branch {
                number: entry.number.clone(),
                anchor: anchor(entry),
                is_exception,
                steps: Vec::new(),
            });
            self.style.get_or_insert_with(|| Style::of(entry));
            self.last_number.clone_from(&entry.number);
        }
        let Some(branch) = branches.last_mut() else { return };
        let mentioned = step.sentences.first().filter(|_| !is_closing(&step)).and_then(|it| it.steps.first());
        if branch.steps.len() < 2 && mentioned.is_some() && (opens || branch.anchor.is_none()) {
            branch.anchor = mentioned.cloned();
        }
        if step.sentences.iter().any(|sentence| !sentence.words.is_empty()) {
            branch.steps.push(step);
        }
    }

    fn opens(&self, entry: &Entry, step: &Step, current: Option<&Branch>) -> bool {
        let Some(style) = &self.style else { return true };
        let own = Style::of(entry);
        let is_lettered = entry.number.as_ref().is_some_and(|number| OPENING.is_match(number)) && !entry.is_counted;
        let words = step.opening();
        let mentions_step = step.sentences.first().is_some_and(|sentence| !sentence.steps.is_empty());
        let is_conditional =
            words.after("if|when").is_some() || words.after("at any time|point").is_some() || mentions_step;
        let has_only_a_title = current.is_some_and(|branch| match &branch.steps[..] {
            [title] => {
                !title.text.as_str().ends_with('.')
                    && title.sentences.first().is_some_and(|it| it.words.after("if|when").is_none())
            }
            steps => steps.is_empty(),
        });
        if own.is_heading || is_lettered && !self.continues_lettered(entry) && !is_closing(step) {
            return true;
        }
        if is_closing(step) || style.is_heading || self.is_announced || is_lettered {
            return false;
        }
        let is_alike =
            own.number == style.number && own.depth <= style.depth && (own.is_stressed || !style.is_stressed);
        let is_reaction = words
            .until(|word| word.verb.is_some() && !word.is(Set::System))
            .last()
            .is_some_and(|it| it.is(Set::System))
            && words.iter().take(4).any(|word| word.is(Set::Shows) || word.is(Set::Asks))
            && words.locate("if|when").is_none();
        match &own.number {
            Some(shape) if is_alike && shape == "9.9.9" => !self.shares_prefix(entry),
            _ if is_alike && is_reaction => false,
            Some(_) if is_alike && !entry.is_counted && own.number.as_deref() == Some("9.9") => {
                is_conditional || !self.shares_prefix(entry) || !has_only_a_title && !step.text.as_str().ends_with('.')
            }
            Some(_) => is_alike || is_conditional && own.depth <= style.depth && !has_only_a_title && mentions_step,
            None => (is_alike || is_conditional && own.depth <= style.depth) && !(has_only_a_title && is_conditional),
        }
    }

    /// Some number a branch's steps `3a`, `3b` under a title that has no number.
    fn continues_lettered(&self, entry: &Entry) -> bool {
        let has_title =
            self.style.as_ref().is_some_and(|style| style.is_heading || style.is_stressed && entry.stressed == 0);
        let is_step = entry.number.as_deref().is_some_and(is_extension);
        has_title && is_step || self.is_announced && self.last_number.is_none()
    }

    fn shares_prefix(&self, entry: &Entry) -> bool {
        let prefix = |number: &Option<String>| Some(number.as_ref()?.rsplit_once('.')?.0.to_owned());
        prefix(&self.last_number) == prefix(&entry.number)
    }
}

fn anchor(entry: &Entry) -> Option<String> {
    let number = entry
        .number
        .as_ref()
        .filter(|_| entry.heading.is_none() || entry.number.as_deref().is_some_and(is_extension))?;
    let of_letter = OPENING.captures(number).and_then(|found| Some(found.name("step")?.as_str().to_owned()));
    // A list that starts with "3." counts the flow's steps, where one that starts with "1." may count its own items.
    of_letter.or_else(|| (number != "1" && number.parse::<u8>().is_ok() && entry.stressed > 0).then(|| number.clone()))
}

/// "The use case ends", or "Resume at step 2"
pub fn is_closing(step: &Step) -> bool {
    let words = step.opening().skipping(|word| {
        word.is(Set::Determiner)
            || word.among("use user case flow scenario system main basic normal alternative alternate")
    });
    words.len() < 8
        && words.opens(|word| {
            word.does("begin end abort resume continue return go terminate restart repeat rejoin") || word.among("back")
        })
}
