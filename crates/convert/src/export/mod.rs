//! Flows into other tools' tests. Each format is one function from a [`Plan`] to a file's text.

mod checks;
mod javascript;
mod plan;
mod playwright;
mod recorder;
mod selenium;
mod xpath;

use deviate_flow::Flow;
use javascript::Dialect;
use plan::Plan;
use url::Url;

use crate::Loss;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub enum Format {
    Playwright,
    PlaywrightJavaScript,
    Recorder,
    Selenium,
}

/// What an export needs to know besides the flow.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// The title, if the flow doesn't start with a comment.
    pub name: String,
    /// Where the app is, if not where the flow says.
    pub url: Option<Url>,
    pub variables: Vec<(String, String)>,
    /// The way from the test's folder to the flow's, where the files to upload are. It is empty, or ends in `/`.
    pub folder: String,
    /// Whether to carry every built-in check, and not only the one that a finding failed.
    pub has_all_checks: bool,
    /// What the flow was played on, if that is not the usual desktop.
    pub screen: Option<Screen>,
}

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
    pub is_handheld: bool,
}

#[derive(Clone, Debug)]
pub struct Exported {
    pub text: String,
    pub losses: Vec<Loss>,
}

/// The format must name the app's address, and nothing says what that is.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct NoAddress;

impl Format {
    /// As `--export` spells them.
    pub const NAMES: &[(&str, Self)] =
        &[("playwright", Self::Playwright), ("recorder", Self::Recorder), ("selenium", Self::Selenium)];
    /// For messages.
    pub const FILES: &str = "x.spec.ts or x.spec.js (Playwright), test_x.py (Selenium), or x.json (Chrome's Recorder)";

    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "ts" | "mts" => Some(Self::Playwright),
            "js" | "mjs" => Some(Self::PlaywrightJavaScript),
            "json" => Some(Self::Recorder),
            "py" => Some(Self::Selenium),
            _ => None,
        }
    }

    /// A name under which the format's own tool finds the test.
    pub fn file_name(self, stem: &str) -> String {
        match self {
            Self::Playwright => format!("{stem}.spec.ts"),
            Self::PlaywrightJavaScript => format!("{stem}.spec.js"),
            Self::Recorder => format!("{stem}.json"),
            Self::Selenium => format!("{}.py", selenium::test_name(stem)),
        }
    }

    /// Adds a line of plain words to an export, which changes nothing of what it does.
    pub fn with_remark(self, text: &str, remark: &str) -> String {
        match self {
            Self::Playwright | Self::PlaywrightJavaScript => format!("{text}\n// {remark}\n"),
            Self::Selenium => format!("{text}\n\n# {remark}\n"),
            Self::Recorder => text.replacen('{', &format!("{{\n  \"remark\": {},", javascript::string(remark)), 1),
        }
    }

    pub fn export(self, flow: &Flow, settings: &Settings) -> Result<Exported, NoAddress> {
        let plan = Plan::new(flow, settings);
        match self {
            Self::Playwright => Ok(playwright::write(&plan, Dialect::TypeScript)),
            Self::PlaywrightJavaScript => Ok(playwright::write(&plan, Dialect::JavaScript)),
            Self::Recorder => recorder::write(&plan),
            Self::Selenium => Ok(selenium::write(&plan)),
        }
    }
}
