//! A recording of Chrome DevTools' Recorder.

use std::sync::LazyLock;

use deviate_flow::{Claim, Step, Target, Template};
use deviate_screen::{Container, Role, Subject};
use regex::Regex;
use serde_json::Value;

use super::draft::Draft;
use super::passwords::{UNREADABLE, sounds_secret};
use super::selectors::{css, described, test_id, xpath};
use super::{MOST_LINES, Unreadable, items_of, text_of};
use crate::pattern;

const MODIFIERS: [&str; 4] = ["Alt", "Control", "Meta", "Shift"];
/// In steps.
const LONGEST_HOLD: usize = 100;

static ROLE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\[\s*role\s*=\s*["'](\w+)["']\s*\]$"#));
static TEST_ID: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^\[data-testid=["']?([\w .-]+)["']?\]$"#));
/// A recording doesn't say what kind of field a `change` went to, but its selectors often do.
static LIST: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?i)\[role="listbox"\]$|(?:^|[\s>/])select(?:[.#:\[][^\s/]*)?$|^[#.\[][^\s>]*(?:select|dropdown)[^\s>]*$"#,
    )
});
static TRAVEL: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^setTimeout\(\(\) => (?:history|location)\.(back|forward|reload)\(\), \d+\) > 0$"));

struct Reader {
    draft: Draft,
    held: Vec<String>,
}

pub(super) fn read(file: &Value, steps: &[Value]) -> Result<Draft, Unreadable> {
    if steps.len() > MOST_LINES {
        return Err(Unreadable::too_long());
    }
    let mut reader = Reader { draft: Draft::new(text_of(&file["title"]), None), held: Vec::new() };
    for (number, step) in (1..).zip(steps) {
        let Some(kind) = step["type"].as_str() else {
            let fix = "export the recording again, or give the step a type such as \"click\"";
            return Err(Unreadable::new(format!("has no `type` in step {number}"), fix));
        };
        // The page never sees the end of a shortcut that takes the focus away, such as Alt+Tab.
        if !kind.starts_with("key") && !reader.held.is_empty() {
            let next_of = |key: &String| steps[number..].iter().take(LONGEST_HOLD).find(|later| later["key"] == **key);
            reader.held.retain(|key| next_of(key).is_some_and(|later| later["type"] == "keyUp"));
        }
        if let Err(reason) = reader.step(kind, step) {
            let selector = selectors(step).first().map(|parts| parts.join(" ")).unwrap_or_default();
            let detail = [&selector, text_of(&step["name"]), text_of(&step["expression"])].concat();
            reader.draft.leave_out(format!("step {number}, {kind} {detail}").trim_end(), &reason);
        }
    }
    Ok(reader.draft)
}

impl Reader {
    /// The error is why it can't be carried over.
    fn step(&mut self, kind: &str, step: &Value) -> Result<(), String> {
        let target = || target(step).ok_or("it has no selector that a flow can use");
        match kind {
            "navigate" => match step["url"].as_str().ok_or("it has no address")? {
                page if page.starts_with("chrome:") || page.starts_with("about:") => {
                    return Err("it is the browser's own page".into());
                }
                address => self.draft.open(address),
            },
            "click" | "doubleClick" if !matches!(step["button"].as_str(), None | Some("primary")) => {
                return Err("a flow clicks with the main button only".into());
            }
            "click" | "doubleClick" if !self.held.is_empty() => {
                return Err("a flow holds no key while it clicks".into());
            }
            "click" => self.draft.add(Step::Click(target()?)),
            "doubleClick" => self.draft.add(Step::DoubleClick(target()?)),
            "hover" => self.draft.add(Step::Hover(target()?)),
            "change" => self.change(target()?, step)?,
            "keyDown" => self.key_down(text_of(&step["key"])),
            "keyUp" => self.held.retain(|key| key != text_of(&step["key"])),
            "scroll" => self.draft.add(Step::Scroll),
            "waitForElement" => self.wait_for_element(target()?, step),
            "waitForExpression" => {
                match TRAVEL.captures(text_of(&step["expression"])).as_ref().map(|found| &found[1]) {
                    Some("back") => self.draft.add(Step::Back),
                    Some("forward") => self.draft.add(Step::Forward),
                    Some(_) => self.draft.add(Step::Reload),
                    None => return Err("a flow runs no scripts".into()),
                }
            }
            "customStep"
                if let ("comment", Some(text)) = (text_of(&step["name"]), step["parameters"]["text"].as_str()) =>
            {
                self.draft.comment(text);
            }
            "setViewport" => {
                return Err(format!("for the same size, add --viewport {}x{}", step["width"], step["height"]));
            }
            _ => return Err("a flow has no such step".into()),
        }
        Ok(())
    }

    fn change(&mut self, field: Target, step: &Value) -> Result<(), &'static str> {
        let value = match &step["value"] {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            _ => return Err("it has no value"),
        };
        let ends: Vec<&str> = selectors(step).iter().filter_map(|parts| parts.last().copied()).collect();
        let is_secret =
            ends.iter().any(|end| !end.starts_with("text/") && sounds_secret(end.rsplit('>').next().unwrap_or(end)));
        let is_tick =
            value == "on" || ends.iter().any(|end| end.ends_with("\"checkbox\"]") || end.ends_with("\"radio\"]"));
        if is_tick && matches!(self.draft.last_action(), Some(Step::Click(clicked)) if *clicked == field) {
            self.draft.pass_over("the change that the click above made");
            return Ok(());
        }
        if value.starts_with("C:\\fakepath\\") {
            return Err("a recording doesn't hold the file, so add an `upload` step");
        }
        // The Recorder notes a field's value each time that a key such as Shift interrupts the typing.
        self.draft.take_back(|step| matches!(step, Step::Fill(filled, _) if *filled == field));
        self.draft.take_back_click(&field);
        if ends.iter().any(|end| LIST.is_match(end)) && !ends.iter().any(|end| end.contains("input")) {
            self.draft.add(Step::Select(field, Template::literal(&value)));
        } else {
            self.draft.add(Step::Fill(field, Template::literal(&value)));
            self.draft.keep_secret(is_secret);
        }
        Ok(())
    }

    fn key_down(&mut self, key: &str) {
        let is_typing = key.chars().count() == 1 && self.held.iter().all(|held| held == "Shift");
        if MODIFIERS.contains(&key) {
            self.held.retain(|held| held != key);
            self.held.push(key.to_owned());
        } else if is_typing
            && matches!(self.draft.last_action(), Some(Step::Fill(field, _) | Step::Click(field)) if sounds_secret(&field.to_string()))
        {
            self.draft.leave_out("a key in a password field", "it would give away a part of the password");
        } else {
            self.draft.press(&self.held.iter().map(String::as_str).chain([key]).collect::<Vec<_>>().join("+"));
        }
    }

    fn wait_for_element(&mut self, target: Target, step: &Value) {
        let count = step["count"].as_u64().unwrap_or(1).min(MOST_LINES as u64) as usize;
        let (least, most) = match step["operator"].as_str().unwrap_or(">=") {
            "==" => (count, Some(count)),
            "<=" => (0, Some(count)),
            _ => (count, None),
        };
        let nth = |nth: usize| Claim::Widget(Target { nth: Some(nth).filter(|nth| *nth > 1), ..target.clone() });
        let is_inverted = step["visible"] == false;
        if least > 0 {
            self.draft.expect(is_inverted, nth(least));
        }
        if let Some(most) = most.filter(|_| least == 0 || !is_inverted) {
            self.draft.expect(!is_inverted, nth(most + 1));
        }
        let wanted = ["properties", "attributes"].into_iter().filter_map(|group| step[group].as_object()).flatten();
        for (name, value) in wanted {
            let value = match (name.as_str(), value) {
                ("value", _) if sounds_secret(&target.to_string()) => {
                    self.draft.leave_out(&format!("the value of {target}"), UNREADABLE);
                    continue;
                }
                ("value" | "innerText" | "textContent", Value::String(text)) if !is_inverted => text,
                ("checked", Value::Bool(true)) if !is_inverted => "yes",
                ("checked", Value::Bool(false)) if !is_inverted => "no",
                _ => {
                    self.draft.leave_out(&format!("the `{name}` of {target}"), "a flow checks only what is shown");
                    continue;
                }
            };
            self.draft.expect(false, Claim::Value(target.clone(), Template::literal(value), None));
        }
    }
}

/// Each alternative, from an ancestor or a shadow host to the element.
fn selectors(step: &Value) -> Vec<Vec<&str>> {
    let parts = |selector| {
        let chain = items_of(selector).iter().chain([selector]);
        chain.filter_map(Value::as_str).collect::<Vec<_>>()
    };
    items_of(&step["selectors"]).iter().map(parts).filter(|parts| !parts.is_empty()).collect()
}

/// The alternative that is likeliest to outlast a change of the page.
fn target(step: &Value) -> Option<Target> {
    let is_field = step["type"] == "change";
    let ranked = selectors(step).into_iter().filter_map(|parts| {
        let last = *parts.last()?;
        let last = last.strip_prefix("pierce/").unwrap_or(last);
        Some(match last.split_once('/') {
            Some(("aria", _)) => (0, by_accessible_name(&parts, is_field)?),
            // A field's text is the value that it had.
            Some(("text", text)) => (if is_field || is_of_field(step) { 5 } else { 2 }, described(None, text)?),
            Some(("xpath", path)) => (4, xpath(path)),
            _ if last.trim().is_empty() => return None,
            _ => TEST_ID.captures(last).map_or_else(|| (3, css(last)), |found| (1, test_id(&found[1]))),
        })
    });
    ranked.min_by_key(|(rank, _)| *rank).map(|(_, target)| target)
}

fn is_of_field(step: &Value) -> bool {
    let is_field =
        |end: &&str| ["input", "textarea", "select"].iter().any(|tag| end.contains(tag)) || sounds_secret(end);
    selectors(step).iter().filter_map(|parts| parts.last()).any(is_field)
}

fn by_accessible_name(parts: &[&str], is_field: bool) -> Option<Target> {
    let read = |part: &&str| {
        let part = part.strip_prefix("aria/")?;
        let role = ROLE.captures(part).and_then(|found| Role::from_name(&found[1]));
        described(role.filter(|role| *role != Role::GENERIC), &ROLE.replace(part, ""))
    };
    let mut chain: Vec<Target> = parts.iter().filter_map(read).collect();
    // A click on the icon in a button is a click on the button.
    let is_decoration = |last: &Target| *last == Target::described(Role::from_name("img"), None);
    if chain.len() > 1 && chain.last().is_some_and(is_decoration) && !is_field {
        chain.pop();
    }
    let mut target = chain.pop().filter(|target| target.name().is_some())?;
    match chain.pop().map(|outer| outer.subject) {
        Some(Subject::Described { role: Some(role), name }) => target.within = Some(Container { role, name }),
        Some(Subject::Described { role: None, name }) => target.near = name,
        _ => {}
    }
    Some(target)
}
