//! A test for `@playwright/test`: the steps as its own calls, and below them the helpers that they need.

mod claims;
mod helpers;
mod judging;
mod locators;
mod steps;

use std::collections::BTreeSet;

use helpers::Helper;

use super::Exported;
use super::javascript::{Dialect, comment, declarations, string};
use super::plan::Plan;
use crate::Loss;

/// Playwright gives a test 30 s, and a wait for the app may take 3.
const MOST_WAITS_IN_USUAL_TIME: usize = 8;

struct Writer<'plan> {
    plan: &'plan Plan,
    dialect: Dialect,
    body: Vec<String>,
    depth: usize,
    /// The flow's line that is being written.
    line: usize,
    helpers: BTreeSet<Helper>,
    names_read: BTreeSet<String>,
    uses_unique: bool,
    rules: usize,
    losses: Vec<Loss>,
}

pub(super) fn write(plan: &Plan, dialect: Dialect) -> Exported {
    let mut writer = Writer {
        plan,
        dialect,
        body: Vec::new(),
        depth: 1,
        line: 1,
        helpers: BTreeSet::new(),
        names_read: BTreeSet::new(),
        uses_unique: false,
        rules: 0,
        losses: Vec::new(),
    };
    writer.entries();
    writer.conclude();
    let steps = std::mem::take(&mut writer.body);
    writer.prepare();
    writer.body.push(String::new());
    writer.body.extend(steps);
    Exported { text: writer.file(), losses: writer.losses }
}

impl Writer<'_> {
    fn add(&mut self, code: impl AsRef<str>) {
        self.body.push(format!("{}{}", "  ".repeat(self.depth), code.as_ref()).trim_end().to_owned());
    }

    fn lose(&mut self, message: String) {
        if self.losses.iter().all(|loss| loss.message != message) {
            self.add(comment(&message));
            self.losses.push(Loss { line: self.line, message });
        }
    }

    /// Its name, for the code that calls it.
    fn call(&mut self, helper: Helper) -> &'static str {
        self.helpers.insert(helper);
        helper.name()
    }

    fn typed(&self, name: &str, kind: &str) -> String {
        if self.dialect == Dialect::TypeScript { format!("{name}: {kind}") } else { name.to_owned() }
    }

    /// What must be in place before the first step. It is written last, when the steps have said what they need.
    fn prepare(&mut self) {
        if self.plan.entries.iter().filter(|entry| entry.settles).count() > MOST_WAITS_IN_USUAL_TIME {
            self.add("test.slow();");
        }
        if self.helpers.contains(&Helper::Names) {
            self.add("matchNamesLoosely(page);");
        }
        if self.helpers.contains(&Helper::Settle) {
            self.add("const settled = followRequests(context);");
        }
        let accept = "dialog.accept(dialog.defaultValue())";
        if self.plan.entries.iter().any(|entry| entry.dialog.is_some()) {
            self.add(format!("const accept = ({}) => {accept};", self.typed("dialog", "Dialog")));
            self.add("let answer = accept;");
            self.add("context.on(\"dialog\", (dialog) => answer(dialog));");
        } else {
            self.add(format!("context.on(\"dialog\", (dialog) => {accept});"));
        }
        if self.plan.checks_downloads() {
            self.add(format!("const {} = [];", self.typed("downloads", "string[]")));
            self.add(
                "page.on(\"download\", (download) => downloads.push(download.suggestedFilename().toLowerCase()));",
            );
        }
        if !self.names_read.is_empty() {
            self.add(format!("const {} = {{}};", self.typed("read", "Record<string, string>")));
        }
        self.prepare_checks();
        if self.uses_unique {
            self.body.insert(0, "  const unique = String(Math.floor(1e11 + Math.random() * 9e11));".to_owned());
        }
    }

    fn file(&self) -> String {
        let body = self.body.join("\n");
        let helpers: Vec<String> = self.helpers.iter().map(|it| declarations(it.script(), self.dialect)).collect();
        let mut parts = vec![self.imports()];
        parts.extend(self.plan.url.as_ref().map(|url| {
            let fallback = format!("({{ baseURL }}, use) => use(baseURL ?? {})", string(url.as_str()));
            format!("// A baseURL in the configuration wins.\ntest.use({{ baseURL: {fallback} }});")
        }));
        parts.extend(self.plan.screen.map(|super::Screen { width, height, is_handheld }| {
            let touch = if is_handheld { ", isMobile: true, hasTouch: true" } else { "" };
            format!("test.use({{ viewport: {{ width: {width}, height: {height} }}{touch} }});")
        }));
        parts.push(format!(
            "test({}, async ({{ context, page }}) => {{\n{}\n}});",
            string(&self.plan.title),
            body.trim_end()
        ));
        parts.extend(helpers.into_iter().filter(|helper| !helper.is_empty()));
        parts.join("\n\n") + "\n"
    }

    fn imports(&self) -> String {
        let mut lines = vec!["import { expect, test } from \"@playwright/test\";".to_owned()];
        let mut types: BTreeSet<&str> = self.helpers.iter().flat_map(|helper| helper.types()).collect();
        types.extend(self.plan.entries.iter().any(|entry| entry.dialog.is_some()).then_some("Dialog"));
        if self.dialect == Dialect::TypeScript && !types.is_empty() {
            lines.push(format!("import type {{ {} }} from \"@playwright/test\";", Vec::from_iter(types).join(", ")));
        }
        let of_node = self.helpers.iter().flat_map(|helper| helper.script().lines());
        lines.extend(of_node.filter(|line| line.starts_with("import ") && line.contains("node:")).map(str::to_owned));
        lines.join("\n")
    }
}
