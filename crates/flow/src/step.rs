use std::fmt;

use deviate_screen::{DialogAnswer, Need};

use crate::{SECRET_PREFIX, Target, Template, UNIQUE};

/// What an upload starts with if it names one of the built-in files.
pub const SAMPLE_PREFIX: &str = "sample:";

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Step {
    Open(Template),
    Click(Target),
    DoubleClick(Target),
    Hover(Target),
    Fill(Target, Template),
    Type(Target, Template),
    Select(Target, Template),
    /// With yes or no, where a bare `check` means yes.
    Check(Target, Option<Template>),
    Uncheck(Target),
    Press(Template),
    Upload(Target, Template),
    Back,
    Forward,
    Reload,
    Scroll,
    /// The next action is followed at once by the one after it, with no wait for the app.
    Hurry,
    Expect {
        negated: bool,
        claim: Claim,
    },
    /// The app must turn down what follows, so that a later step can't be done.
    ExpectRefusal,
    /// `always` or, negated, `never`: an expectation of every screen from here on.
    Rule {
        negated: bool,
        claim: Claim,
    },
    Read(Target, String),
    /// How to answer the native dialogs that the next step opens.
    Dialog(DialogAnswer<Template>),
    Allow(Template),
    Deviate,
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Claim {
    Widget(Target),
    /// With a tolerance, it is about the number that the widget shows.
    Value(Target, Template, Option<Template>),
    Text(Template),
    Url(Template),
    /// A part of the name of a file that the app has sent.
    Download(Template),
}

impl Claim {
    pub fn target(&self) -> Option<&Target> {
        match self {
            Self::Widget(target) | Self::Value(target, ..) => Some(target),
            Self::Text(_) | Self::Url(_) | Self::Download(_) => None,
        }
    }

    fn map_templates(&self, convert: &mut impl FnMut(&Template) -> Template) -> Self {
        match self {
            Self::Widget(target) => Self::Widget(target.map(convert)),
            Self::Value(target, value, tolerance) => {
                Self::Value(target.map(&mut *convert), convert(value), tolerance.as_ref().map(convert))
            }
            Self::Text(text) => Self::Text(convert(text)),
            Self::Url(part) => Self::Url(convert(part)),
            Self::Download(part) => Self::Download(convert(part)),
        }
    }
}

/// Reads yes/no, on/off, true/false or 1/0, in any case.
pub fn parse_tick(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "yes" | "on" | "true" | "1" => Some(true),
        "no" | "off" | "false" | "0" => Some(false),
        _ => None,
    }
}

impl Step {
    pub fn press(key: &str) -> Self {
        Self::Press(Template::literal(key))
    }

    /// The widget that it names, and what it needs of it.
    pub fn target(&self) -> Option<(&Target, Need)> {
        match self {
            Self::Click(target) | Self::DoubleClick(target) | Self::Hover(target) => Some((target, Need::Pointer)),
            Self::Fill(target, _) | Self::Type(target, _) => Some((target, Need::Text)),
            Self::Select(target, _) => Some((target, Need::Choice)),
            Self::Check(target, _) | Self::Uncheck(target) => Some((target, Need::Tick)),
            Self::Upload(target, _) => Some((target, Need::File)),
            Self::Read(target, _) => Some((target, Need::Sight)),
            Self::Expect { claim, .. } => Some((claim.target()?, Need::Sight)),
            _ => None,
        }
    }

    /// Whether it sets a field, as opposed to moving the task on.
    pub fn is_input(&self) -> bool {
        self.target().is_some_and(|(_, need)| !matches!(need, Need::Pointer | Need::Sight))
    }

    /// Whether the app gets any input from it.
    pub fn is_action(&self) -> bool {
        let only_looks = matches!(self, Self::Expect { .. } | Self::ExpectRefusal | Self::Rule { .. } | Self::Read(..));
        !(only_looks || self.is_preface() || matches!(self, Self::Allow(_) | Self::Deviate))
    }

    /// Whether it says how the next action is to be done.
    pub fn is_preface(&self) -> bool {
        matches!(self, Self::Dialog(_) | Self::Hurry)
    }

    /// Whether it is a rule that needs nothing from a `read`, and so could be checked from the flow's start.
    pub fn is_standing_rule(&self) -> bool {
        let is_known = |name: &String| name == UNIQUE || name.starts_with(SECRET_PREFIX);
        matches!(self, Self::Rule { .. }) && self.variables().iter().all(is_known)
    }

    /// The same step with each of its strings converted.
    pub fn map_templates(&self, mut convert: impl FnMut(&Template) -> Template) -> Self {
        let convert = &mut convert;
        match self {
            Self::Open(address) => Self::Open(convert(address)),
            Self::Click(target) => Self::Click(target.map(convert)),
            Self::DoubleClick(target) => Self::DoubleClick(target.map(convert)),
            Self::Hover(target) => Self::Hover(target.map(convert)),
            Self::Fill(target, text) => Self::Fill(target.map(&mut *convert), convert(text)),
            Self::Type(target, text) => Self::Type(target.map(&mut *convert), convert(text)),
            Self::Select(target, label) => Self::Select(target.map(&mut *convert), convert(label)),
            Self::Check(target, tick) => Self::Check(target.map(&mut *convert), tick.as_ref().map(convert)),
            Self::Uncheck(target) => Self::Uncheck(target.map(convert)),
            Self::Press(key) => Self::Press(convert(key)),
            Self::Upload(target, file) => Self::Upload(target.map(&mut *convert), convert(file)),
            Self::Expect { negated, claim } => Self::Expect { negated: *negated, claim: claim.map_templates(convert) },
            Self::Rule { negated, claim } => Self::Rule { negated: *negated, claim: claim.map_templates(convert) },
            Self::Read(target, name) => Self::Read(target.map(convert), name.clone()),
            Self::Dialog(DialogAnswer::Accept(text)) => Self::Dialog(DialogAnswer::Accept(text.as_ref().map(convert))),
            Self::Allow(text) => Self::Allow(convert(text)),
            Self::Dialog(DialogAnswer::Dismiss) | Self::Hurry | Self::ExpectRefusal | Self::Deviate => self.clone(),
            Self::Back | Self::Forward | Self::Reload | Self::Scroll => self.clone(),
        }
    }

    pub fn variables(&self) -> Vec<String> {
        let mut names = Vec::new();
        self.map_templates(|template| {
            names.extend(template.variables().map(str::to_owned));
            Template::default()
        });
        names
    }
}

impl fmt::Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(address) => write!(formatter, "open {address}"),
            Self::Click(target) => write!(formatter, "click {target}"),
            Self::DoubleClick(target) => write!(formatter, "doubleclick {target}"),
            Self::Hover(target) => write!(formatter, "hover {target}"),
            Self::Fill(target, text) => write!(formatter, "fill {target} {text}"),
            Self::Type(target, text) => write!(formatter, "type {target} {text}"),
            Self::Select(target, label) => write!(formatter, "select {target} {label}"),
            Self::Check(target, None) => write!(formatter, "check {target}"),
            Self::Check(target, Some(tick)) => write!(formatter, "check {target} {tick}"),
            Self::Uncheck(target) => write!(formatter, "uncheck {target}"),
            Self::Press(key) => write!(formatter, "press {key}"),
            Self::Upload(target, file) => write!(formatter, "upload {target} {file}"),
            Self::Back => formatter.write_str("back"),
            Self::Forward => formatter.write_str("forward"),
            Self::Reload => formatter.write_str("reload"),
            Self::Expect { negated, claim } => write!(formatter, "expect {}{claim}", if *negated { "no " } else { "" }),
            Self::Rule { negated, claim } => write!(formatter, "{} {claim}", if *negated { "never" } else { "always" }),
            Self::ExpectRefusal => formatter.write_str("expect refusal"),
            Self::Scroll => formatter.write_str("scroll"),
            Self::Hurry => formatter.write_str("hurry"),
            Self::Read(target, name) => write!(formatter, "read {target} as {name}"),
            Self::Dialog(DialogAnswer::Accept(None)) => formatter.write_str("dialog accept"),
            Self::Dialog(DialogAnswer::Accept(Some(text))) => write!(formatter, "dialog accept {text}"),
            Self::Dialog(DialogAnswer::Dismiss) => formatter.write_str("dialog dismiss"),
            Self::Allow(text) => write!(formatter, "allow {text}"),
            Self::Deviate => formatter.write_str("deviate"),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Widget(target) => write!(formatter, "{target}"),
            Self::Value(target, value, None) => write!(formatter, "{target} is {value}"),
            Self::Value(target, value, Some(tolerance)) => match tolerance.as_literal() {
                Some(bare) if bare.parse::<f64>().is_ok() => write!(formatter, "{target} is {value} within {bare}"),
                _ => write!(formatter, "{target} is {value} within {tolerance}"),
            },
            Self::Text(text) => write!(formatter, "text {text}"),
            Self::Url(part) => write!(formatter, "url {part}"),
            Self::Download(part) => write!(formatter, "download {part}"),
        }
    }
}
