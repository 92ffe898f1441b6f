//! The findings so far, and their files.

use std::collections::BTreeMap;
use std::io;

use deviate_events::Finding;

use crate::folder::Folder;
use crate::text::slug;

#[derive(Clone, Copy, Eq, PartialEq)]
pub(crate) enum Category {
    Confirmed,
    Flaky,
    /// On the user's ignore list, whether it is flaky or not.
    Ignored,
}

impl Category {
    pub const ALL: [Self; 3] = [Self::Confirmed, Self::Flaky, Self::Ignored];

    pub fn of(finding: &Finding) -> Self {
        match finding.ignored_by {
            Some(_) => Self::Ignored,
            None if finding.replays.is_flaky() => Self::Flaky,
            None => Self::Confirmed,
        }
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Confirmed => "findings",
            Self::Flaky => "flaky",
            Self::Ignored => "ignored",
        }
    }

    /// The word before a finding's number.
    pub fn title(self) -> &'static str {
        match self {
            Self::Confirmed => "Finding",
            Self::Flaky => "Flaky",
            Self::Ignored => "Ignored",
        }
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    /// By the events' numbers, which may have gaps.
    findings: BTreeMap<usize, Finding>,
    /// By the name that the file should have.
    files: BTreeMap<String, File>,
}

struct File {
    name: String,
    flow: String,
}

/// A finding as users see it.
pub(crate) struct Listed<'findings> {
    /// From 1, within its category.
    pub number: usize,
    pub finding: &'findings Finding,
    /// Its name in the folder, unless it couldn't be saved.
    pub file: Option<&'findings str>,
}

impl Listed<'_> {
    pub fn name(&self) -> String {
        format!("{} {}", Category::of(self.finding).title(), self.number)
    }
}

impl Findings {
    /// Returns whether it is news: not ignored, and until now either unknown or ignored.
    pub fn put(&mut self, finding: Finding) -> bool {
        let matters = finding.ignored_by.is_none();
        let earlier = self.findings.insert(finding.number, finding);
        matters && earlier.is_none_or(|earlier| earlier.ignored_by.is_some())
    }

    pub fn remove(&mut self, number: usize) {
        self.findings.remove(&number);
    }

    pub fn confirmed(&self) -> Vec<Listed<'_>> {
        self.list(Category::Confirmed)
    }

    pub fn flaky(&self) -> Vec<Listed<'_>> {
        self.list(Category::Flaky)
    }

    pub fn ignored(&self) -> Vec<Listed<'_>> {
        self.list(Category::Ignored)
    }

    pub fn all(&self) -> Vec<Listed<'_>> {
        Category::ALL.into_iter().flat_map(|category| self.list(category)).collect()
    }

    /// Brings the folder up to date. Old files go last, so that a failure to write loses no finding.
    pub fn save(&mut self, folder: &mut Folder) -> io::Result<()> {
        let listed = self.all().into_iter();
        let wanted: BTreeMap<String, String> =
            listed.map(|listed| (wanted_name(listed.number, listed.finding), listed.finding.flow.clone())).collect();
        for (wanted_name, flow) in &wanted {
            let is_saved = |file: &File| file.flow == *flow && folder.path(&file.name).exists();
            if !self.files.get(wanted_name).is_some_and(is_saved) {
                let name = folder.write(wanted_name, flow.as_bytes())?;
                let old = self.files.insert(wanted_name.clone(), File { name: name.clone(), flow: flow.clone() });
                old.filter(|old| old.name != name).map_or(Ok(()), |old| folder.remove(&old.name))?;
            }
        }
        let mut stale = self.files.extract_if(.., |wanted_name, _| !wanted.contains_key(wanted_name));
        stale.try_for_each(|(_, file)| folder.remove(&file.name))
    }

    fn list(&self, category: Category) -> Vec<Listed<'_>> {
        let findings = self.findings.values().filter(|finding| Category::of(finding) == category);
        (1..)
            .zip(findings)
            .map(|(number, finding)| {
                let file = self.files.get(&wanted_name(number, finding)).filter(|file| file.flow == finding.flow);
                Listed { number, finding, file: file.map(|file| file.name.as_str()) }
            })
            .collect()
    }
}

fn wanted_name(number: usize, finding: &Finding) -> String {
    let folder = Category::of(finding).folder();
    format!("{folder}/{number:02}-{}.flow", slug(&finding.problem.headline()))
}
