//! A pytest file for Selenium: the steps as calls of a small page object, which stands below them.

mod python;
mod steps;
mod support;

use std::collections::BTreeSet;

use deviate_events::Check;
pub(super) use python::test_name;
use python::{comment, string};

use super::Exported;
use super::plan::Plan;
use crate::Loss;

struct Writer<'plan> {
    plan: &'plan Plan,
    body: Vec<String>,
    is_in_refusal: bool,
    /// The flow's line that is being written.
    line: usize,
    names_read: BTreeSet<String>,
    uses_unique: bool,
    losses: Vec<Loss>,
}

pub(super) fn write(plan: &Plan) -> Exported {
    let (body, names_read, losses) = Default::default();
    let mut writer = Writer { plan, body, is_in_refusal: false, line: 1, names_read, uses_unique: false, losses };
    writer.prepare();
    writer.entries();
    writer.conclude();
    Exported { text: writer.file(), losses: writer.losses }
}

impl Writer<'_> {
    fn add(&mut self, code: impl AsRef<str>) {
        let indent = if self.is_in_refusal { 8 } else { 4 };
        self.body.push(format!("{:indent$}{}", "", code.as_ref()).trim_end().to_owned());
    }

    fn lose(&mut self, message: String) {
        if self.losses.iter().all(|loss| loss.message != message) {
            self.add(comment(&message));
            self.losses.push(Loss { line: self.line, message });
        }
    }

    fn prepare(&mut self) {
        if let Some(super::Screen { width, height, is_handheld }) = self.plan.screen {
            // A window can't be made as narrow as a phone.
            let mobile = if is_handheld { "True" } else { "False" };
            self.add(format!(
                r#"screen = {{"width": {width}, "height": {height}, "deviceScaleFactor": 1, "mobile": {mobile}}}"#
            ));
            self.add(r#"app.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)"#);
        }
        if self.plan.checks_downloads() {
            self.add("app.keep_downloads()");
        }
        let checks = &self.plan.checks;
        let functions = [
            (Check::Exception, "uncaught_exceptions"),
            (Check::ServerError, "server_errors"),
            (Check::BrokenText, "broken_text"),
            (Check::BlankPage, "blank_page"),
        ];
        let mut arguments: Vec<String> =
            functions.iter().filter(|(check, _)| checks.watches(*check)).map(|(_, name)| (*name).to_owned()).collect();
        if arguments.is_empty() {
            if let Some(warning) = checks.idle_allowance() {
                self.lose(warning);
            }
            return;
        }
        if !checks.allowed.is_empty() {
            let allowed: Vec<String> = checks.allowed.iter().map(|text| self.text(text)).collect();
            arguments.push(format!("allow=({},)", allowed.join(", ")));
        }
        arguments.extend(checks.after_each_action.then(|| "always=True".to_owned()));
        self.add(format!("app.watch_for({})", arguments.join(", ")));
    }

    fn conclude(&mut self) {
        let checks = &self.plan.checks;
        if matches!(checks.finding, Some(Check::Crash | Check::Hang)) {
            self.add("assert app.run(\"return true\"), \"the page should still answer\"");
        }
        if !checks.watched.is_empty() {
            self.add("app.expect_no_problems()");
        }
        if self.body.iter().all(|line| line.is_empty() || line.trim_start().starts_with('#')) {
            self.add("pass");
        }
        if !self.names_read.is_empty() {
            self.body.insert(0, "    read: dict[str, str] = {}".to_owned());
        }
        if self.uses_unique {
            self.body.insert(0, "    unique = unique_digits()".to_owned());
        }
    }

    fn file(&self) -> String {
        let url = string(self.plan.url.as_ref().map_or("", |url| url.as_str()));
        let test = format!(
            "BASE_URL = os.environ.get(\"BASE_URL\", {url})\nTIMEOUT = 5\n\n\ndef {}(app: App) -> None:\n{}",
            test_name(&self.plan.title),
            self.body.join("\n").trim_end()
        );
        let (imports, below) = support::around(&test);
        // Python would take a comment on the first two lines for the file's encoding, if it looked like one.
        let heading = format!(
            "\"\"\"Exported from a Deviate flow. BASE_URL names the app.\"\"\"\n\n{}",
            comment(&self.plan.title)
        );
        format!("{heading}\n\n{}\n\n{test}{below}\n", imports.trim_end())
    }
}
