//! What is known of a widget, whichever GUI it is from.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Link,
    Button,
    Field,
    Paragraphs,
    Password,
    Choice,
    Tick,
    File,
    Heading,
    Text,
    #[default]
    Other,
}

impl Kind {
    /// Whether it holds a value, and so is known by a label that lies outside it.
    pub(crate) fn is_input(self) -> bool {
        matches!(self, Self::Field | Self::Paragraphs | Self::Password | Self::Choice | Self::Tick | Self::File)
    }

    pub(crate) fn takes_text(self) -> bool {
        matches!(self, Self::Field | Self::Paragraphs | Self::Password)
    }

    /// How well one can stand in for the other, from 0 to 1.
    pub(crate) fn agreement(self, other: Self) -> f64 {
        use Kind::*;
        let one_way = |pair| match pair {
            (Link, Button) | (Heading, Text) => 0.9,
            (Field, Paragraphs) => 0.8,
            (Field | Tick, Choice) | (Other, Link | Button | Text | Heading) => 0.6,
            (Field, Password) | (Tick | File | Choice, Button | Link) => 0.4,
            (Text | Heading, Link | Button) | (Other, _) => 0.3,
            _ => 0.0,
        };
        if self == other { 1.0 } else { f64::max(one_way((self, other)), one_way((other, self))) }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Features {
    pub kind: Kind,
    /// "email", "tel", "search", "number", "date", "url", "submit" for a button that sends its form, or nothing.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub input_type: String,
    /// The most characters that a field takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_length: Option<usize>,
    /// Its accessible name or visible text.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Its placeholder and title.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    /// The labels beside it or visually aligned with it, the most telling first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub beside: Vec<String>,
    /// Its id, name, classes and autocomplete hint, as they are, with spaces between them.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub identifiers: String,
    /// Such as "trash can".
    #[serde(skip_serializing_if = "String::is_empty")]
    pub icon: String,
    /// The path, query and fragment that it leads to.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub link: String,
    /// Its group, dialog, heading or screen.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub context: Vec<String>,
    /// Its place in the tree, such as `main/form/group[2]/textbox[1]`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub path: String,
    /// Left, top, width and height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<[f64; 4]>,
}
