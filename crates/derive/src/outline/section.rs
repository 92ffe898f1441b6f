//! What the labels of the common templates mean.

use std::sync::LazyLock;

use regex::Regex;
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use crate::language::pattern;

/// `labels.txt` names them as they are spelled here.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq)]
pub enum Section {
    Title,
    Identifier,
    Actors,
    System,
    Flow,
    SubFlow,
    Alternatives,
    Exceptions,
    Variations,
    Inputs,
    Rules,
    Description,
    Preconditions,
    Postconditions,
    /// The ways in which it may end, of which some templates make a list in place of extensions.
    Exits,
    /// It says nothing of what the system takes or does.
    Ignored,
    #[default]
    Unlabelled,
}

const FLOW: &str = "(flow|course|path|scenario|sequence|step|event|case|process|action|workflow|interaction)s?\
    ( of (event|action|step)s?)?( description| steps?)?";

static LABELS: LazyLock<Vec<(Regex, Section)>> = LazyLock::new(|| {
    let read = |part: &str| {
        let (name, lines) = part.split_once(']')?;
        let label = lines.trim().lines().collect::<Vec<_>>().join("|").replace("FLOW", FLOW);
        let section = Section::deserialize(StrDeserializer::<value::Error>::new(name)).ok()?;
        Some((pattern(&format!("^(?:description of (?:the )?)?(?:{label})$")), section))
    };
    include_str!("../../data/labels.txt").split("\n[").filter_map(read).collect()
});

const LONGEST_LABEL: usize = 70;

impl Section {
    /// Letter case, punctuation, numbers and remarks in brackets don't count.
    pub fn labelled(label: &str) -> Option<Self> {
        static NOISE: LazyLock<Regex> =
            LazyLock::new(|| pattern(r"\([^)]*\)|\b[a-z]{0,3}[-_]?[0-9][0-9a-z]*\b|\b[a-h]\b"));
        if label.len() > LONGEST_LABEL {
            return None;
        }
        let is_numbered = label.contains(|it: char| it.is_ascii_digit());
        let label = NOISE.replace_all(&label.to_lowercase(), "").replace(|it: char| !it.is_alphabetic(), " ");
        let label = label.split_whitespace().collect::<Vec<_>>().join(" ");
        let section = LABELS.iter().find(|(pattern, _)| pattern.is_match(&label)).map(|(_, section)| *section);
        // "Variation 2" is a flow, where "Variations" is a list.
        if label == "variation" && is_numbered { Some(Self::Alternatives) } else { section }
    }

    pub fn holds_branches(self) -> bool {
        matches!(self, Self::Alternatives | Self::Exceptions)
    }

    pub fn holds_steps(self) -> bool {
        matches!(self, Self::Flow | Self::SubFlow)
    }
}
