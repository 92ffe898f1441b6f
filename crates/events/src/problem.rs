use serde::Serialize;

/// What failed. When one step fails several checks, the first in this order is the cause of the others.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    Crash,
    Hang,
    ServerError,
    Exception,
    /// A desktop program logged a critical error or a failed assertion.
    Critical,
    BlankPage,
    BrokenText,
    /// An `always` or `never` line of the flow did not hold.
    Invariant,
    DeadEnd,
    /// One of the flow's own steps could not be done, or its expectation did not hold.
    Step,
    /// The flow reached its end, though the app should have turned it down.
    Accepted,
    /// An oracle expected another number.
    WrongAnswer,
    ConsoleError,
    BrokenLink,
    OtherSite,
}

impl Check {
    /// Warnings are listed, and never fail a run.
    pub fn is_warning(self) -> bool {
        matches!(self, Self::ConsoleError | Self::BrokenLink | Self::OtherSite)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Crash => "Crash",
            Self::Hang => "Hang",
            Self::ServerError => "Server error",
            Self::Exception => "Uncaught exception",
            Self::Critical => "Critical error",
            Self::BlankPage => "Blank page",
            Self::BrokenText => "Broken text",
            Self::Invariant => "Broken rule",
            Self::DeadEnd => "Dead end",
            Self::Step => "Failed step",
            Self::Accepted => "Bad input accepted",
            Self::WrongAnswer => "Wrong answer",
            Self::ConsoleError => "Console error",
            Self::BrokenLink => "Broken link",
            Self::OtherSite => "Another site's error",
        }
    }
}

/// One failed check.
#[derive(Clone, Debug, Eq, PartialEq, Serialize)]
pub struct Problem {
    pub check: Check,
    /// One line, which `allow` is matched against. It never names the app's host, so it holds on any copy of the app.
    pub message: String,
    /// The stack, the failed request with its answer, or the candidates for a target.
    pub detail: String,
    /// Where in the app it failed, in a form that holds from run to run.
    #[serde(skip)]
    pub site: String,
    /// What tells it from other failures at that site, where the app says: the name of the server's exception, say.
    #[serde(skip)]
    pub variety: Option<String>,
}

impl Problem {
    pub fn new(check: Check, message: impl Into<String>, site: impl Into<String>) -> Self {
        Self { check, message: message.into(), detail: String::new(), site: site.into(), variety: None }
    }

    pub fn headline(&self) -> String {
        format!("{}: {}", self.check.title(), self.gist())
    }

    /// The message without the words that the check's title, which comes before it, has just said.
    pub fn gist(&self) -> &str {
        let title = self.check.title().to_lowercase();
        let after = |words: &str| self.message.strip_prefix(words)?.strip_prefix(' ');
        let uncaught = after("uncaught").filter(|_| self.check == Check::Exception);
        after(&title).or(uncaught).unwrap_or(&self.message)
    }

    /// Whether both are the same failure, as far as the app's own output can tell.
    pub fn is_same_failure(&self, other: &Self) -> bool {
        let varieties_agree = self.variety.is_none() || other.variety.is_none() || self.variety == other.variety;
        self.check == other.check && self.site == other.site && varieties_agree
    }
}
