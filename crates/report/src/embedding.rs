//! A report's page as a part of another page, which may put controls of its own into it.

use std::fmt;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use crate::Command;

/// All that an embedded page needs.
pub const STYLES: &str = concat!(
    include_str!("../templates/page.css"),
    include_str!("../templates/case.css"),
    include_str!("../templates/survey.css"),
    include_str!("../templates/sheet.css"),
    include_str!("../templates/comparison.css"),
    include_str!("../templates/plots.css"),
);
pub const SCRIPT: &str = include_str!("../templates/report.js");
pub const LOGO: &str = include_str!("../templates/logo.html");

const SLOT: (&str, &str) = ("<!--slot ", "-->");

/// A place for controls. On the report's own page it is a comment.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Slot {
    Finding {
        /// As in "Finding 2".
        name: String,
        file: String,
        /// Its entry for the ignore list, if it can have one.
        signature: Option<String>,
        /// The names and values that it is put down to.
        combination: Vec<(String, String)>,
    },
    /// A finding that an entry of the ignore list matches.
    Known { name: String, entry: String },
    /// Another step for a transfer's new flow.
    Candidate {
        file: String,
        /// The line of the source's step, and the step that it became. `None` is where the transfer stopped.
        replaced: Option<(usize, String)>,
        /// `None` leaves it to the reader.
        step: Option<String>,
    },
}

impl fmt::Display for Slot {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let json = serde_json::to_vec(self).map_err(|_| fmt::Error)?;
        write!(formatter, "{}{}{}", SLOT.0, STANDARD.encode(json), SLOT.1)
    }
}

/// A page's body. The app's text in it is escaped, so every tag that is looked for here is the template's own.
pub struct Embedded(String);

impl Embedded {
    /// `None` if Deviate did not write the page.
    pub fn of(page: &str) -> Option<Self> {
        let (head, rest) = page.split_once("<body>")?;
        let body = rest.split_once("<script>").or(rest.split_once("</body>"))?.0;
        let body = body.replacen("<main>", "<div class=\"report\">", 1).replacen("</main>", "</div>", 1);
        head.contains(" · Deviate</title>").then_some(Self(body))
    }

    pub fn is_from(&self, command: Command) -> bool {
        self.0.contains(&format!("Deviate <span>{}</span>", command.name()))
    }

    /// Moves the sections that have these ids before all others.
    pub fn with_first(self, ids: &[&str]) -> Self {
        const END: &str = "</section>";
        let mut body = self.0;
        for id in ids.iter().rev() {
            let Some(start) = body.find(&format!("<section id=\"{id}\">")) else { continue };
            let Some(length) = body[start..].find(END) else { continue };
            let section: String = body.drain(start..start + length + END.len()).collect();
            body.insert_str(body[..start].find("<section").unwrap_or(start), &section);
        }
        Self(body)
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> {
        self.0.split(SLOT.0).skip(1).filter_map(|part| split(part).0)
    }

    /// `fill` returns HTML.
    pub fn render(&self, fill: impl Fn(Slot) -> String) -> String {
        let mut parts = self.0.split(SLOT.0);
        let mut html = parts.next().unwrap_or_default().to_owned();
        for (slot, rest) in parts.map(split) {
            html.extend(slot.map(&fill));
            html.push_str(rest);
        }
        html
    }
}

fn split(part: &str) -> (Option<Slot>, &str) {
    let (code, rest) = part.split_once(SLOT.1).unwrap_or_default();
    (STANDARD.decode(code).ok().and_then(|json| serde_json::from_slice(&json).ok()), rest)
}
