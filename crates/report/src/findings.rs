//! The findings so far, and their files.

use std::collections::BTreeMap;
use std::io;

use deviate_events::Finding;

use crate::folder::Folder;
use crate::text::slug;

pub(crate) const CONFIRMED_FOLDER: &str = "findings";
pub(crate) const FLAKY_FOLDER: &str = "flaky";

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
    /// From 1, among the confirmed findings or among the flaky ones.
    pub number: usize,
    pub finding: &'findings Finding,
    /// Its name in the folder, unless it couldn't be saved.
    pub file: Option<&'findings str>,
}

impl Findings {
    /// Returns whether it is a new one.
    pub fn put(&mut self, finding: Finding) -> bool {
        self.findings.insert(finding.number, finding).is_none()
    }

    pub fn remove(&mut self, number: usize) {
        self.findings.remove(&number);
    }

    pub fn confirmed(&self) -> Vec<Listed<'_>> {
        self.list(false)
    }

    pub fn flaky(&self) -> Vec<Listed<'_>> {
        self.list(true)
    }

    /// Brings the folder up to date. Old files go last, so that a failure to write loses no finding.
    pub fn save(&mut self, folder: &mut Folder) -> io::Result<()> {
        let listed = self.confirmed().into_iter().chain(self.flaky());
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

    fn list(&self, flaky: bool) -> Vec<Listed<'_>> {
        let findings = self.findings.values().filter(|finding| finding.replays.is_flaky() == flaky);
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
    let folder = if finding.replays.is_flaky() { FLAKY_FOLDER } else { CONFIRMED_FOLDER };
    format!("{folder}/{number:02}-{}.flow", slug(&finding.problem.headline()))
}
