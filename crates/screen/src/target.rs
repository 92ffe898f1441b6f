use std::fmt;

use crate::Role;

/// How a step names a widget. `Text` is a template in a flow, and plain text once its variables are filled in.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Target<Text = String> {
    pub subject: Subject<Text>,
    pub within: Option<Container<Text>>,
    pub near: Option<Text>,
    /// Counted from 1.
    pub nth: Option<usize>,
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Subject<Text = String> {
    /// At least one of the two is there.
    Described {
        role: Option<Role>,
        name: Option<Text>,
    },
    Selector(Selector<Text>),
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub enum Selector<Text = String> {
    Css(Text),
    Xpath(Text),
    TestId(Text),
}

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub struct Container<Text = String> {
    pub role: Role,
    pub name: Option<Text>,
}

impl<Text> Selector<Text> {
    /// The keyword that a flow writes, and the expression after it.
    pub fn parts(&self) -> (&'static str, &Text) {
        match self {
            Self::Css(text) => ("css", text),
            Self::Xpath(text) => ("xpath", text),
            Self::TestId(text) => ("testid", text),
        }
    }
}

impl<Text> Target<Text> {
    pub fn new(subject: Subject<Text>) -> Self {
        Self { subject, within: None, near: None, nth: None }
    }

    pub fn described(role: Option<Role>, name: Option<Text>) -> Self {
        Self::new(Subject::Described { role, name })
    }

    pub fn name(&self) -> Option<&Text> {
        match &self.subject {
            Subject::Described { name, .. } => name.as_ref(),
            Subject::Selector(_) => None,
        }
    }

    pub fn selector(&self) -> Option<&Selector<Text>> {
        match &self.subject {
            Subject::Selector(selector) => Some(selector),
            Subject::Described { .. } => None,
        }
    }

    /// The same target with each of its texts converted.
    pub fn map<Other>(&self, mut convert: impl FnMut(&Text) -> Other) -> Target<Other> {
        let subject = match &self.subject {
            Subject::Described { role, name } => {
                Subject::Described { role: *role, name: name.as_ref().map(&mut convert) }
            }
            Subject::Selector(Selector::Css(text)) => Subject::Selector(Selector::Css(convert(text))),
            Subject::Selector(Selector::Xpath(text)) => Subject::Selector(Selector::Xpath(convert(text))),
            Subject::Selector(Selector::TestId(text)) => Subject::Selector(Selector::TestId(convert(text))),
        };
        let within = self
            .within
            .as_ref()
            .map(|within| Container { role: within.role, name: within.name.as_ref().map(&mut convert) });
        Target { subject, within, near: self.near.as_ref().map(&mut convert), nth: self.nth }
    }
}

/// Prints the target as a flow spells it, given a `Text` that prints its own quotes.
impl<Text: fmt::Display> fmt::Display for Target<Text> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words: Vec<String> = Vec::new();
        match &self.subject {
            Subject::Described { role, name } => {
                words.extend(role.iter().map(Role::to_string).chain(name.iter().map(Text::to_string)));
            }
            Subject::Selector(selector) => words.push(format!("{} {}", selector.parts().0, selector.parts().1)),
        }
        if let Some(within) = &self.within {
            words.push(format!("in {}", within.role));
            words.extend(within.name.iter().map(Text::to_string));
        }
        words.extend(self.near.iter().map(|near| format!("near {near}")));
        words.extend(self.nth.iter().map(|nth| format!("nth {nth}")));
        formatter.write_str(&words.join(" "))
    }
}
