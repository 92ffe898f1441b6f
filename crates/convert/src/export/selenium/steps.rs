//! The statement for each line of the flow.

use deviate_flow::{Claim, SECRET_PREFIX, Step, Target, Template, UNIQUE};
use deviate_screen::{Chord, DialogAnswer, Subject};

use super::Writer;
use super::python::{comment, concatenation, string};
use crate::export::plan::{Entry, Upload, unset};

const KEYS_NOT_IN_WEBDRIVER: [&str; 2] = ["CapsLock", "ContextMenu"];

impl Writer<'_> {
    pub(super) fn entries(&mut self) {
        for (index, entry) in self.plan.entries.iter().enumerate() {
            self.line = entry.line;
            match (&entry.comment, &entry.step) {
                (Some(text), _) => self.add(comment(text)),
                (None, None) if self.body.last().is_some_and(|line| !line.is_empty()) => self.add(""),
                (None, _) => {}
            }
            match &entry.step {
                Some(Step::ExpectRefusal) => {
                    self.begin_refusal(self.plan.entries[index + 1..].iter().find_map(|later| later.step.as_ref()));
                }
                Some(step) => self.step(entry, step),
                None => {}
            }
        }
        self.is_in_refusal = false;
    }

    fn begin_refusal(&mut self, next: Option<&Step>) {
        let Some(next) = next.filter(|_| !self.is_in_refusal) else { return };
        if let Some((field, _)) = next.target().filter(|_| next.is_input()) {
            let field = self.target(field);
            self.add(format!("app.expect(visible({field}))"));
        }
        self.add("with pytest.raises(exceptions.TimeoutException):");
        self.is_in_refusal = true;
    }

    fn step(&mut self, entry: &Entry, step: &Step) {
        match &entry.dialog {
            Some(DialogAnswer::Dismiss) => self.add("app.answer_dialogs(False)"),
            Some(DialogAnswer::Accept(Some(text))) => self.call("answer_dialogs", None, Some(text)),
            Some(DialogAnswer::Accept(None)) | None => {}
        }
        let is_last = self.plan.steps().last().is_some_and(|last| std::ptr::eq(last, step));
        if entry.is_hurried && !is_last {
            self.lose(
                "WebDriver waits for a page to load, so a hurried step may come later than in the flow.".to_owned(),
            );
            self.add("app.hurry()");
        }
        match step {
            Step::Open(address) => self.call("open", None, Some(address)),
            Step::Click(target) => self.call("click", Some(target), None),
            Step::DoubleClick(target) => self.call("double_click", Some(target), None),
            Step::Hover(target) => self.call("hover", Some(target), None),
            Step::Fill(target, text) => self.call("fill", Some(target), Some(text)),
            Step::Type(target, text) => self.call("type", Some(target), Some(text)),
            Step::Select(target, label) => self.call("select", Some(target), Some(label)),
            Step::Check(target, tick) => self.call("check", Some(target), tick.as_ref()),
            Step::Uncheck(target) => self.call("uncheck", Some(target), None),
            Step::Press(key) => self.press(key),
            Step::Upload(target, file) => {
                let (target, file) = (self.target(target), self.file_to_upload(file));
                self.add(format!("app.upload({target}, {file})"));
            }
            Step::Back | Step::Forward | Step::Reload | Step::Scroll => self.call(&step.to_string(), None, None),
            Step::Expect { negated, claim } => self.claim(if *negated { "expect_no" } else { "expect" }, claim),
            Step::Rule { negated, claim } => self.claim(if *negated { "never" } else { "always" }, claim),
            Step::Read(target, name) => {
                let target = self.target(target);
                self.add(format!("read[{}] = app.read({target})", string(name)));
                self.names_read.insert(name.clone());
            }
            Step::Hurry | Step::Dialog(_) | Step::Allow(_) | Step::Deviate | Step::ExpectRefusal => {}
        }
    }

    fn call(&mut self, method: &str, target: Option<&Target>, text: Option<&Template>) {
        let arguments = [target.map(|target| self.target(target)), text.map(|text| self.text(text))];
        self.add(format!("app.{method}({})", Vec::from_iter(arguments.into_iter().flatten()).join(", ")));
    }

    fn press(&mut self, key: &Template) {
        match key.as_literal().and_then(|key| key.parse::<Chord>().ok()) {
            Some(chord) if KEYS_NOT_IN_WEBDRIVER.contains(&chord.key.as_str()) => {
                self.lose(format!("WebDriver has no key {}.", chord.key));
                self.add("app.settle()");
            }
            Some(chord) => self.call("press", None, Some(&Template::literal(&chord.to_string()))),
            None => self.call("press", None, Some(key)),
        }
    }

    fn claim(&mut self, method: &str, claim: &Claim) {
        let condition = match claim {
            Claim::Widget(target) => format!("visible({})", self.target(target)),
            Claim::Value(target, value, None) => format!("has_value({}, {})", self.target(target), self.text(value)),
            Claim::Value(target, value, Some(tolerance)) => {
                format!("has_number({}, {}, {})", self.target(target), self.text(value), self.text(tolerance))
            }
            Claim::Text(part) => format!("shows_text({})", self.text(part)),
            Claim::Url(part) => format!("url_holds({})", self.text(part)),
            Claim::Download(part) => format!("downloaded({})", self.text(part)),
        };
        self.add(format!("app.{method}({condition})"));
    }

    fn file_to_upload(&mut self, file: &Template) -> String {
        match self.plan.upload(file) {
            Upload::Sample(name) => format!("sample_file({})", self.text(&name)),
            Upload::BesideTest(path) => format!("beside_test({})", self.text(&path)),
        }
    }

    fn target(&mut self, target: &Target) -> String {
        let target = target.map(|text| self.text(text));
        let mut arguments = match &target.subject {
            Subject::Described { role: Some(role), name } => {
                [string(role.name())].into_iter().chain(name.clone()).collect()
            }
            Subject::Described { role: None, name } => Vec::from_iter(name.iter().map(|name| format!("name={name}"))),
            Subject::Selector(selector) => vec![format!("{}={}", selector.parts().0, selector.parts().1)],
        };
        arguments.extend(target.within.map(|within| {
            format!("within=({}, {})", string(within.role.name()), within.name.as_deref().unwrap_or("None"))
        }));
        arguments.extend(target.near.map(|near| format!("near={near}")));
        arguments.extend(target.nth.map(|nth| format!("nth={nth}")));
        format!("Target({})", arguments.join(", "))
    }

    /// Joined with `+`, since braces in an f-string would be code.
    pub(super) fn text(&mut self, template: &Template) -> String {
        concatenation(template, |name| self.variable(name))
    }

    fn variable(&mut self, name: &str) -> String {
        if self.names_read.contains(name) {
            return format!("read[{}]", string(name));
        }
        if name == UNIQUE {
            self.uses_unique = true;
            return UNIQUE.to_owned();
        }
        if !name.starts_with(SECRET_PREFIX) {
            self.lose(unset(name));
        }
        format!("os.environ[{}]", string(name.strip_prefix(SECRET_PREFIX).unwrap_or(name)))
    }
}
