//! The functions that an exported test carries with it, each only if it is called.

use crate::export::checks;

#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Helper {
    Exceptions,
    ServerErrors,
    BrokenText,
    BlankPage,
    IsAllowed,
    Environment,
    Settle,
    Choose,
    Upload,
    BesideTest,
    Sample,
    Values,
    Numbers,
    Nearest,
    Scroll,
    Names,
}

impl Helper {
    pub fn script(self) -> &'static str {
        match self {
            Self::Exceptions => include_str!("../../../scripts/playwright/exceptions.js"),
            Self::ServerErrors => include_str!("../../../scripts/playwright/server-errors.js"),
            Self::BrokenText => checks::BROKEN_TEXT,
            Self::BlankPage => checks::BLANK_PAGE,
            Self::IsAllowed => checks::IS_ALLOWED,
            Self::Environment => include_str!("../../../scripts/playwright/environment.js"),
            Self::Settle => include_str!("../../../scripts/playwright/settle.js"),
            Self::Choose => include_str!("../../../scripts/playwright/choose.js"),
            Self::Upload => include_str!("../../../scripts/playwright/upload.js"),
            Self::BesideTest => include_str!("../../../scripts/playwright/beside.js"),
            Self::Sample => include_str!("../../../scripts/playwright/sample.js"),
            Self::Values => include_str!("../../../scripts/playwright/values.js"),
            Self::Numbers => include_str!("../../../scripts/playwright/numbers.js"),
            Self::Nearest => include_str!("../../../scripts/playwright/nearest.js"),
            Self::Scroll => include_str!("../../../scripts/page/scroll.js"),
            Self::Names => include_str!("../../../scripts/playwright/names.js"),
        }
    }

    /// Each script exports one function.
    pub fn name(self) -> &'static str {
        let declaration = self.script().lines().find(|line| line.starts_with("export ")).unwrap_or_default();
        declaration.split('(').next().and_then(|start| start.rsplit(' ').next()).unwrap_or_default()
    }

    /// Those of Playwright's types that it names.
    pub fn types(self) -> impl Iterator<Item = &'static str> {
        let lists = self.script().lines().filter_map(|line| line.strip_prefix("/** @import { ")?.split_once(" }"));
        lists.flat_map(|(list, _)| list.split(", "))
    }
}
