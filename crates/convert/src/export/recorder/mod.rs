//! A recording for Chrome DevTools' Recorder and `@puppeteer/replay`. What it has no step for is a script in a
//! `waitForExpression`, and a comment is a `customStep`, which a replay passes over.

mod expressions;
mod selectors;

use deviate_events::Check;
use deviate_flow::{Step, Template, parse_tick};
use deviate_screen::{Chord, Modifier, Need, Target};
use serde::Serialize;
use serde_json::{Value, json};

use super::plan::{Entry, Plan};
use super::{Exported, NoAddress};
use crate::Loss;

/// A click needs a point, and the element's size is not known. This one is inside a checkbox and a round button.
const OFFSET: u8 = 8;

#[derive(Serialize)]
struct Recording<'plan> {
    title: &'plan str,
    steps: Vec<Value>,
}

struct Writer<'plan> {
    plan: &'plan Plan,
    steps: Vec<Value>,
    line: usize,
    rules: Vec<String>,
    is_open: bool,
    losses: Vec<Loss>,
}

pub(super) fn write(plan: &Plan) -> Result<Exported, NoAddress> {
    let (width, height, is_handheld) =
        plan.screen.map_or((1280, 720, false), |it| (it.width, it.height, it.is_handheld));
    let screen = json!({
        "type": "setViewport", "width": width, "height": height,
        "deviceScaleFactor": 1, "isMobile": is_handheld, "hasTouch": is_handheld, "isLandscape": false,
    });
    let mut writer =
        Writer { plan, steps: vec![screen], line: 1, rules: Vec::new(), is_open: false, losses: Vec::new() };
    let mut is_refused = false;
    for entry in &plan.entries {
        writer.line = entry.line;
        entry.comment.iter().for_each(|comment| writer.comment(comment));
        match &entry.step {
            Some(step) if is_refused => writer.leave_out(step, "it follows `expect refusal`"),
            Some(step @ Step::ExpectRefusal) => {
                writer.leave_out(step, "a recording can't expect a step to fail");
                is_refused = true;
            }
            Some(step) => writer.step(entry, step)?,
            None => {}
        }
    }
    writer.conclude();
    let text = serde_json::to_string_pretty(&Recording { title: &plan.title, steps: writer.steps });
    Ok(Exported { text: text.unwrap_or_default() + "\n", losses: writer.losses })
}

impl Writer<'_> {
    fn comment(&mut self, text: &str) {
        self.steps.push(json!({ "type": "customStep", "name": "comment", "parameters": { "text": text } }));
    }

    fn lose(&mut self, message: String) {
        self.comment(&message);
        self.losses.push(Loss { line: self.line, message });
    }

    fn leave_out(&mut self, step: &Step, reason: &str) {
        self.lose(format!("not carried over: {step} ({reason})"));
    }

    fn wait_for(&mut self, expression: String) {
        self.steps.push(json!({ "type": "waitForExpression", "expression": expression }));
    }

    fn step(&mut self, entry: &Entry, step: &Step) -> Result<(), NoAddress> {
        if let Some(name) = step.variables().first() {
            self.lose(format!("a recording has no variables, so put a value in place of ${{{name}}}"));
        }
        match step {
            Step::Read(..) => self.leave_out(step, "a recording has no variables"),
            Step::Upload(..) => self.leave_out(step, "a recording can't choose a file"),
            Step::Expect { negated, claim } | Step::Rule { negated, claim } => {
                match expressions::claim(*negated, claim) {
                    None => self.leave_out(step, "a recording can't check that"),
                    Some(rule) if matches!(step, Step::Rule { .. }) => {
                        self.rules.push(rule.clone());
                        if self.is_open {
                            self.wait_for(rule);
                        }
                    }
                    Some(expression) => self.wait_for(expression),
                }
            }
            _ => {
                entry.dialog.iter().for_each(|answer| self.wait_for(expressions::answer(answer)));
                self.act(step)?;
                if entry.settles {
                    self.settle(entry.delay().unwrap_or(300));
                }
            }
        }
        Ok(())
    }

    fn act(&mut self, step: &Step) -> Result<(), NoAddress> {
        let target = step.target().map(|(target, need)| (target.map(Template::to_text), need));
        match (step, target) {
            (Step::Open(address), _) => {
                let address = address.to_text();
                let url =
                    url::Url::options().base_url(self.plan.url.as_ref()).parse(&address).map_err(|_| NoAddress)?;
                self.steps.push(json!({ "type": "navigate", "url": url.as_str() }));
                self.is_open = true;
            }
            (Step::Press(key), _) => self.press(&key.to_text().parse().unwrap_or_else(|_| Chord::bare(&key.to_text()))),
            (Step::Scroll, _) => self.wait_for(expressions::scroll()),
            (_, None) => self.steps.push(json!({
                "type": "waitForExpression",
                "expression": expressions::travel(step),
                "assertedEvents": [{ "type": "navigation" }],
            })),
            (_, Some((target, need))) => self.use_widget(step, &target, need),
        }
        Ok(())
    }

    fn use_widget(&mut self, step: &Step, target: &Target, need: Need) {
        if target.selector().is_some_and(|it| it.parts().0 == "css") && *target != Target::new(target.subject.clone()) {
            self.lose(format!("a recording can't narrow a CSS selector, so it takes the first match: {step}"));
        }
        let selectors = selectors::of(target, need);
        let point = |kind: &str| json!({ "type": kind, "selectors": selectors, "offsetX": OFFSET, "offsetY": OFFSET });
        let change = |text: &Template| json!({ "type": "change", "selectors": selectors, "value": text.to_text() });
        match step {
            Step::Click(_) => self.steps.push(point("click")),
            Step::DoubleClick(_) => self.steps.push(point("doubleClick")),
            Step::Hover(_) => self.steps.push(json!({ "type": "hover", "selectors": selectors })),
            Step::Fill(_, text) | Step::Type(_, text) => self.steps.push(change(text)),
            Step::Select(_, label) => {
                self.steps.push(change(label));
                self.wait_for(expressions::pick(target, &label.to_text()));
            }
            _ => {
                let is_wanted = match step {
                    Step::Check(_, tick) => tick.as_ref().and_then(|it| parse_tick(&it.to_text())).unwrap_or(true),
                    _ => false,
                };
                self.steps.push(point("click"));
                self.wait_for(expressions::tick(target, is_wanted));
            }
        }
    }

    fn press(&mut self, chord: &Chord) {
        let name = |modifier: &Modifier| format!("{modifier:?}").replace("OrMeta", "");
        let keys: Vec<String> = chord.modifiers.iter().map(name).chain([chord.key.clone()]).collect();
        self.steps.extend(keys.iter().map(|key| json!({ "type": "keyDown", "key": key })));
        self.steps.extend(keys.iter().rev().map(|key| json!({ "type": "keyUp", "key": key })));
    }

    fn settle(&mut self, milliseconds: u32) {
        self.wait_for(expressions::pause(milliseconds));
        self.rules.clone().into_iter().for_each(|rule| self.wait_for(rule));
        let checks = &self.plan.checks;
        if checks.after_each_action {
            self.wait_for(expressions::no_problems(self.plan));
        } else if checks.watches(Check::Exception) || checks.watches(Check::ServerError) {
            // Any action may have loaded another document.
            self.wait_for(expressions::watch());
        }
    }

    fn conclude(&mut self) {
        let checks = &self.plan.checks;
        if checks.are_strict() {
            self.wait_for(expressions::pause(1000));
        }
        if !checks.watched.is_empty() {
            self.wait_for(expressions::no_problems(self.plan));
        }
        if checks.watches(Check::Exception) {
            self.lose("a recording can't see an exception that is thrown while a page loads".to_owned());
        }
    }
}
