//! The statements for each line of the flow.

use deviate_events::Check;
use deviate_flow::{Step, Template, parse_tick};
use deviate_screen::{Chord, DialogAnswer};

use super::claims::Timing;
use super::locators::value_read;
use super::{Helper, Writer};
use crate::export::javascript::{comment, string};
use crate::export::plan::{Entry, Upload};

/// So that a step which is stuck fails by its own name, and not by the test's time running out.
const IMPATIENCE: &str = "context.setDefaultTimeout(5000);";

impl Writer<'_> {
    pub(super) fn entries(&mut self) {
        let entries = &self.plan.entries;
        let last_action = entries.iter().rposition(|entry| entry.step.as_ref().is_some_and(Step::is_action));
        for (index, entry) in entries.iter().enumerate() {
            self.line = entry.line;
            match (&entry.comment, &entry.step) {
                (Some(text), _) => self.add(comment(text)),
                (None, None) if self.body.last().is_some_and(|line| !line.is_empty()) => self.add(""),
                (None, _) => {}
            }
            match &entry.step {
                Some(Step::ExpectRefusal) => {
                    self.begin_refusal(entries[index + 1..].iter().find_map(|it| it.step.as_ref()))
                }
                Some(step) if step.is_action() => self.action(entry, step, Some(index) == last_action),
                Some(step) => self.look(step),
                None => {}
            }
        }
        if self.depth > 1 {
            self.depth = 1;
            self.add("};");
            self.add("await expect(rest(), \"the app should turn the input down\").rejects.toThrow();");
            self.apply_rules();
        }
    }

    fn begin_refusal(&mut self, next: Option<&Step>) {
        if self.depth > 1 {
            return;
        }
        if let Some((target, need)) = next.filter(|step| step.is_input()).and_then(Step::target) {
            let field = self.element(target, need);
            self.add(format!("await expect({field}).toBeAttached();"));
        }
        self.add(IMPATIENCE);
        self.add("const rest = async () => {");
        self.depth = 2;
    }

    fn look(&mut self, step: &Step) {
        match step {
            Step::Expect { negated, claim } => {
                let assertion = self.assertion(Timing::Retrying, *negated, claim);
                self.add(format!("await {assertion};"));
            }
            Step::Rule { negated, claim } => self.add_rule(step, *negated, claim),
            Step::Read(target, name) => {
                let (element, values) = (self.first_match(target), self.values(target));
                self.add(format!("await expect({element}).toBeVisible();"));
                self.add(format!("[{}] = await {values};", value_read(name)));
                self.names_read.insert(name.clone());
            }
            _ => {}
        }
    }

    fn action(&mut self, entry: &Entry, step: &Step, is_last: bool) {
        if is_last && matches!(self.plan.checks.finding, Some(Check::DeadEnd | Check::Step)) {
            self.add(IMPATIENCE);
        }
        if let Some(answer) = &entry.dialog {
            let answer = match answer {
                DialogAnswer::Dismiss => "(dialog) => dialog.dismiss()".to_owned(),
                DialogAnswer::Accept(Some(text)) => format!("(dialog) => dialog.accept({})", self.text(text)),
                DialogAnswer::Accept(None) => "accept".to_owned(),
            };
            self.add(format!("answer = {answer};"));
        }
        let call = match (step, &entry.dialog) {
            // Playwright would wait for the load that the dialog prevents.
            (Step::Reload, Some(DialogAnswer::Dismiss)) => "page.evaluate(() => location.reload())".to_owned(),
            (Step::Back, Some(DialogAnswer::Dismiss)) => "page.evaluate(() => history.back())".to_owned(),
            _ => self.call_for(step, entry.is_hurried),
        };
        self.add(format!("await {call};"));
        if entry.settles {
            self.call(Helper::Settle);
            // No later step would give a late failure the time to show.
            let quiet = if is_last && self.plan.checks.are_strict() { Some(1000) } else { entry.delay() };
            let quiet = quiet.map(|time| time.to_string()).unwrap_or_default();
            self.add(format!("page = await settled({quiet});"));
        }
        if entry.dialog.is_some() {
            self.add("answer = accept;");
        }
        if entry.settles {
            self.judge_action(is_last);
        }
    }

    fn call_for(&mut self, step: &Step, is_hurried: bool) -> String {
        let option = |text: &'static str| if is_hurried { text } else { "" };
        let early = option("{ waitUntil: \"commit\" }");
        let element = step.target().map(|(target, need)| self.element(target, need)).unwrap_or_default();
        match step {
            Step::Open(address) => format!("page.goto({}{}{early})", self.text(address), option(", ")),
            Step::Click(_) => format!("{element}.click({})", option("{ noWaitAfter: true }")),
            Step::DoubleClick(_) => format!("{element}.dblclick()"),
            Step::Hover(_) => format!("{element}.hover()"),
            Step::Fill(_, text) => format!("{element}.fill({})", self.text(text)),
            Step::Type(_, text) => {
                let emptying = if text.pieces().is_empty() { "clear" } else { "selectText" };
                self.add(format!("await {element}.{emptying}();"));
                format!("{element}.pressSequentially({})", self.text(text))
            }
            Step::Select(_, label) => format!("{}({element}, {})", self.call(Helper::Choose), self.text(label)),
            Step::Check(_, None) => format!("{element}.check()"),
            Step::Check(_, Some(tick)) => match tick.as_literal().and_then(parse_tick) {
                Some(tick) => format!("{element}.setChecked({tick})"),
                None => format!("{element}.setChecked(/^\\s*(yes|on|true|1)\\s*$/i.test({}))", self.text(tick)),
            },
            Step::Uncheck(_) => format!("{element}.uncheck()"),
            Step::Press(key) => {
                let chord = key.as_literal().and_then(|key| key.parse::<Chord>().ok());
                format!("page.keyboard.press({})", chord.map_or_else(|| self.text(key), |it| string(&it.to_string())))
            }
            Step::Upload(_, file) => format!("{}({element}, {})", self.call(Helper::Upload), self.file_to_upload(file)),
            Step::Back => format!("page.goBack({early})"),
            Step::Forward => format!("page.goForward({early})"),
            Step::Scroll => format!("page.evaluate({})", self.call(Helper::Scroll)),
            _ => format!("page.reload({early})"),
        }
    }

    fn file_to_upload(&mut self, file: &Template) -> String {
        let (helper, name) = match self.plan.upload(file) {
            Upload::Sample(name) => (Helper::Sample, name),
            Upload::BesideTest(path) => (Helper::BesideTest, path),
        };
        format!("{}({})", self.call(helper), self.text(&name))
    }
}
