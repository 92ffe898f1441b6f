//! The commands that assert, verify or wait, which are all one to a flow.

use deviate_flow::{Claim, Template};
use serde_json::Value;

use super::{Reader, locators};
use crate::import::passwords::UNREADABLE;

impl Reader<'_> {
    pub(super) fn check(&mut self, name: &str, command: &Value) -> Result<(), String> {
        let subject = ["assert", "verify", "waitFor"].iter().find_map(|verb| name.strip_prefix(verb));
        let subject = subject.ok_or("a flow has no such step")?;
        let target = || locators::target(&self.text(&command["target"]));
        let value = self.text(&command["value"]);
        let claim = match subject.replace("Not", "").as_str() {
            "ElementPresent" | "ElementVisible" => Claim::Widget(target()?),
            "Checked" => Claim::Value(target()?, Template::literal("yes"), None),
            "Value" if locators::is_secret(command) => return Err(UNREADABLE.into()),
            "Text" | "Value" | "SelectedLabel" => Claim::Value(target()?, as_shown(value)?, None),
            _ => return Err("a flow can't check that".into()),
        };
        self.draft.expect(subject.contains("Not"), claim);
        Ok(())
    }
}

/// The IDE writes a line break in a text as the two characters `\n`.
fn as_shown(value: Template) -> Result<Template, &'static str> {
    let Some(text) = value.as_literal() else { return Ok(value) };
    Ok(Template::literal(&super::as_plain_text(text)?.replace("\\n", "\n")))
}
