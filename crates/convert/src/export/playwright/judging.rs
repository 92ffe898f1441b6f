//! The built-in checks, and the flow's own rules.

use deviate_events::Check;
use deviate_flow::{Claim, Step, Template};

use super::claims::Timing;
use super::{Helper, Writer};
use crate::export::javascript::{array, comment};

impl Writer<'_> {
    /// Declares `problems`, which lists what is wrong so far.
    pub(super) fn prepare_checks(&mut self) {
        let checks = &self.plan.checks;
        if self.rules > 0 {
            self.add(format!("const {} = [];", self.typed("rules", "(() => Promise<void>)[]")));
        }
        let mut sources = Vec::new();
        for (check, name, helper) in [
            (Check::Exception, "exceptions", Helper::Exceptions),
            (Check::ServerError, "serverErrors", Helper::ServerErrors),
        ] {
            if checks.watches(check) {
                let collect = self.call(helper);
                self.add(format!("const {name} = {collect}(context);"));
                sources.push(format!("...{name}"));
            }
        }
        if checks.watches(Check::BrokenText) {
            // What a secret or a read holds is not known yet, and is hardly ever broken.
            let typed = self.plan.typed().map(|text| text.substitute(|_| Some(String::new())));
            let typed = self.texts(typed.collect());
            self.add(format!("const {} = {typed};", self.typed("typed", "string[]")));
            let in_frame = format!("(frame) => frame.evaluate({}, typed)", self.call(Helper::BrokenText));
            sources.push(format!("...(await Promise.all(page.frames().map({in_frame}))).flat()"));
        }
        if checks.watches(Check::BlankPage) {
            sources.push(format!("...(await page.evaluate({}))", self.call(Helper::BlankPage)));
        }
        if sources.is_empty() {
            return;
        }
        let mut filter = String::new();
        if !checks.allowed.is_empty() {
            let allowed = self.texts(checks.allowed.clone());
            filter = format!(".filter((message) => !{}(message, {allowed}))", self.call(Helper::IsAllowed));
        }
        self.add(format!("const problems = async () => {}{filter};", array(sources)));
    }

    fn texts(&mut self, templates: Vec<Template>) -> String {
        array(templates.iter().map(|text| self.text(text)))
    }

    pub(super) fn add_rule(&mut self, step: &Step, negated: bool, claim: &Claim) {
        // What must never show is wrong even if it goes away again.
        let timing = if negated { Timing::AtOnce } else { Timing::Retrying };
        let assertion = self.assertion(timing, negated, claim);
        self.add(comment(&step.to_string()));
        self.add(format!("rules.push(async () => {assertion});"));
        self.rules += 1;
        if self.body.iter().any(|line| line.contains("await page.goto(")) {
            self.apply_rules();
        }
    }

    pub(super) fn apply_rules(&mut self) {
        if self.rules > 0 {
            self.add("for (const rule of rules) await rule();");
        }
    }

    pub(super) fn judge_action(&mut self, is_last: bool) {
        self.apply_rules();
        if self.plan.checks.after_each_action && !is_last {
            self.expect_no_problems();
        }
    }

    pub(super) fn conclude(&mut self) {
        let checks = &self.plan.checks;
        if matches!(checks.finding, Some(Check::Crash | Check::Hang)) {
            self.add(
                "await expect(page.mainFrame().locator(\"html\"), \"the page should still answer\").toBeAttached();",
            );
        }
        if !checks.watched.is_empty() {
            self.expect_no_problems();
        } else if let Some(warning) = checks.idle_allowance() {
            self.line = 1;
            self.lose(warning);
        }
    }

    fn expect_no_problems(&mut self) {
        let checks = &self.plan.checks;
        if checks.watches(Check::BlankPage) {
            // A page may be blank while it starts up.
            self.add("await expect.poll(problems, { timeout: 3000 }).toEqual([]);");
        } else {
            self.add("expect(await problems()).toEqual([]);");
        }
    }
}
