//! The files that novices pick.

use deviate_flow::SAMPLE_PREFIX;
use deviate_screen::Widget;
use serde::{Deserialize, Serialize};

/// A corpus stores these by name, so none may be renamed or removed.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pick {
    Empty,
    Large,
    WrongType,
    Mislabelled,
    OddName,
}

impl Pick {
    pub const ALL: [Self; 5] = [Self::Empty, Self::Large, Self::WrongType, Self::Mislabelled, Self::OddName];

    /// `usual` is the file that the flow gives the field, if it does.
    pub fn sample(self, field: &Widget, usual: &str) -> String {
        let wanted = field.accepts.split(',').next().unwrap_or_default().trim().to_lowercase();
        let ending = [usual, &wanted].into_iter().find_map(|text| {
            let (_, ending) = text.rsplit_once(['.', '/'])?;
            (ending.len() <= 4 && !ending.is_empty() && ending.chars().all(|it| it.is_ascii_alphanumeric()))
                .then_some(ending)
        });
        let ending = ending.unwrap_or(if wanted.starts_with("text/") { "txt" } else { "png" });
        let name = match self {
            Self::Empty => format!("empty.{ending}"),
            Self::Large => format!("large.{ending}"),
            Self::WrongType if matches!(ending, "txt" | "csv") => "small.png".to_owned(),
            Self::WrongType => "small.txt".to_owned(),
            Self::Mislabelled => format!("mislabelled.{ending}"),
            Self::OddName => format!("small résumé (Sam's copy) #2.{ending}"),
        };
        format!("{SAMPLE_PREFIX}{name}")
    }
}
