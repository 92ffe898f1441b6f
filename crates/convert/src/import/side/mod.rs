//! A project of Selenium IDE, each of whose tests becomes a flow.

mod checks;
mod commands;
mod locators;

use std::collections::HashMap;
use std::sync::LazyLock;

use deviate_flow::{Piece, Template};
use regex::Regex;
use serde_json::Value;

use super::draft::Draft;
use super::passwords::sounds_secret;
use super::{MOST_LINES, Unreadable, items_of, text_of, web_address};
use crate::pattern;

/// Of tests that run tests, and of loops.
const DEEPEST_NESTING: usize = 32;
const LONGEST_TEXT: usize = 1 << 16;
const OPENS_A_BLOCK: [&str; 5] = ["if", "while", "times", "forEach", "do"];

struct Reader<'file> {
    tests: &'file [Value],
    draft: Draft,
    /// What `store` has set. Any other variable stays one in the flow.
    constants: HashMap<String, Template>,
    /// The tests that are under way, each of which has run the next.
    running: Vec<&'file Value>,
    /// The variable with the handle of the tab that the flow is in.
    newest_tab: Option<String>,
    /// How many more commands the file may have, with its loops and calls written out.
    budget: usize,
}

pub(super) fn read(file: &Value, tests: &[Value]) -> Result<Vec<Draft>, Unreadable> {
    let commands = tests.iter().flat_map(|test| items_of(&test["commands"]));
    let called: Vec<&Value> = commands.filter(|it| it["command"] == "run").map(|it| &it["target"]).collect();
    if tests.len() + called.len() > MOST_LINES {
        return Err(Unreadable::too_long());
    }
    // A test that others run is often only a part, so it comes after them.
    let (parts, wholes): (Vec<&Value>, Vec<&Value>) = tests.iter().partition(|test| called.contains(&&test["name"]));
    let (mut drafts, mut budget) = (Vec::new(), MOST_LINES * 10);
    for test in wholes.into_iter().chain(parts) {
        let mut draft = Draft::new(text_of(&test["name"]), web_address(text_of(&file["url"])));
        draft.is_called = called.contains(&&test["name"]);
        let mut reader =
            Reader { tests, draft, constants: HashMap::new(), running: vec![test], newest_tab: None, budget };
        reader.block(items_of(&test["commands"]), 0)?;
        budget = reader.budget;
        drafts.push(reader.draft);
    }
    Ok(drafts)
}

impl<'file> Reader<'file> {
    fn block(&mut self, mut commands: &'file [Value], depth: usize) -> Result<(), Unreadable> {
        if depth > DEEPEST_NESTING {
            return Err(Unreadable::new(
                format!("nests loops and tests more than {DEEPEST_NESTING} deep"),
                "flatten them",
            ));
        }
        self.spend()?;
        while let Some((command, rest)) = commands.split_first() {
            self.spend()?;
            commands = rest;
            let comment = text_of(&command["comment"]);
            if !comment.is_empty() {
                self.draft.comment(comment);
            }
            match name_of(command) {
                "" => {}
                name if name.starts_with("//") => {
                    self.draft.pass_over(&format!("{}, which is disabled", describe(command)))
                }
                name if OPENS_A_BLOCK.contains(&name) => {
                    let (body, after) = rest.split_at(block_length(rest));
                    self.control(command, body, depth)?;
                    commands = after.get(1..).unwrap_or_default();
                }
                "run" => self.run(command, depth)?,
                name => self
                    .command(name, command)
                    .unwrap_or_else(|reason| self.draft.leave_out(&describe(command), &reason)),
            }
        }
        Ok(())
    }

    fn spend(&mut self) -> Result<(), Unreadable> {
        self.budget =
            self.budget.checked_sub(1).filter(|_| !self.draft.is_too_long()).ok_or_else(Unreadable::too_long)?;
        Ok(())
    }

    /// Only what is certain before the test runs can be written out.
    fn control(&mut self, command: &'file Value, body: &'file [Value], depth: usize) -> Result<(), Unreadable> {
        let condition = self.text(&command["target"]).to_text();
        let has_branches = body.iter().any(|command| ["else", "elseIf"].contains(&name_of(command)));
        match (name_of(command), condition.trim().parse::<usize>()) {
            ("times", Ok(times)) => return (0..times).try_for_each(|_| self.block(body, depth + 1)),
            ("if", _) if condition.trim() == "true" && !has_branches => return self.block(body, depth + 1),
            _ => self.draft.leave_out(&describe(command), "a flow has no conditions or loops"),
        }
        for inner in body.iter().filter(|inner| !name_of(inner).is_empty()) {
            self.spend()?;
            self.draft.leave_out(&describe(inner), &format!("it is inside that `{}`", name_of(command)));
        }
        Ok(())
    }

    fn run(&mut self, command: &Value, depth: usize) -> Result<(), Unreadable> {
        let test = self.tests.iter().find(|test| test["name"] == command["target"] || test["id"] == command["target"]);
        match test {
            None => self.draft.leave_out(&describe(command), "the project has no such test"),
            Some(test) if self.running.iter().any(|outer| std::ptr::eq(*outer, test)) => {
                self.draft.leave_out(&describe(command), "that test is already running");
            }
            Some(test) => {
                self.draft.comment(&describe(command));
                self.running.push(test);
                self.block(items_of(&test["commands"]), depth + 1)?;
                self.running.pop();
            }
        }
        Ok(())
    }

    /// A command's argument, with the stored constants filled in.
    fn text(&self, argument: &Value) -> Template {
        let whole = if argument.is_number() { argument.to_string() } else { text_of(argument).to_owned() };
        let (mut pieces, mut rest, mut length) = (Vec::new(), whole.as_str(), 0);
        while let Some((before, name, after)) = next_variable(rest) {
            pieces.push(Piece::Literal(before.to_owned()));
            // Constants that are made of each other could double with each command.
            match self.constants.get(name).filter(|_| length < LONGEST_TEXT) {
                Some(constant) => {
                    length += constant.to_text().len();
                    pieces.extend(constant.pieces().iter().cloned());
                }
                None => pieces.push(Piece::Variable(name.to_owned())),
            }
            rest = after;
        }
        pieces.into_iter().chain([Piece::Literal(rest.to_owned())]).collect()
    }
}

fn next_variable(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices("${").find_map(|(start, _)| {
        let rest = &text[start + 2..];
        let (name, after) = rest.split_at(rest.find(|it: char| !it.is_alphanumeric() && !"_-".contains(it))?);
        Some((&text[..start], name, after.strip_prefix('}')?)).filter(|_| !name.is_empty())
    })
}

fn name_of(command: &Value) -> &str {
    if command["skip"] == true { "//" } else { text_of(&command["command"]).trim() }
}

/// How many commands come before the end of the block that has just been opened.
fn block_length(commands: &[Value]) -> usize {
    let mut depth = 1;
    let is_end = |command: &Value| {
        depth += i32::from(OPENS_A_BLOCK.contains(&name_of(command)));
        depth -= i32::from(["end", "repeatIf"].contains(&name_of(command)));
        depth == 0
    };
    commands.iter().position(is_end).unwrap_or(commands.len())
}

fn without_credentials(text: &str) -> String {
    static CREDENTIALS: LazyLock<Regex> = LazyLock::new(|| pattern(r"://[^/\s:]*:[^/\s]*@"));
    CREDENTIALS.replace_all(text, "://").into_owned()
}

/// The IDE compares by a pattern where a text starts with its kind.
fn as_plain_text(text: &str) -> Result<&str, &'static str> {
    match text.split_once(':') {
        Some(("exact", rest)) => Ok(rest),
        Some(("glob", rest)) if !rest.contains(['*', '?']) => Ok(rest),
        Some(("glob" | "regexp" | "regexpi" | "regex", _)) => Err("a flow has no patterns"),
        _ => Ok(text),
    }
}

fn describe(command: &Value) -> String {
    let [name, mut target, mut value] = ["command", "target", "value"].map(|field| text_of(&command[field]));
    let holds_data = name.ends_with("store") || name.ends_with("Script") || name == "storeJson";
    if holds_data && (sounds_secret(value) || sounds_secret(target)) {
        target = "…";
    } else if locators::is_secret(command) && !value.is_empty() {
        value = "…";
    }
    [name, &without_credentials(target), value]
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}
