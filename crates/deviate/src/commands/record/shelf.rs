//! The folder that a suite's flows go to.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use deviate_record::webdriver::Finished;

use super::{announce, has_steps, say_how_to_play};
use crate::status::Failure;
use crate::{console, saving};

const LONGEST_STEM: usize = 80;

pub struct Shelf {
    pub folder: PathBuf,
    /// The name that `-o` gives to every flow, if it names a file.
    stem: Option<String>,
    may_replace: bool,
    written: Vec<PathBuf>,
    origin: Option<String>,
    variables: BTreeSet<String>,
    failure: Option<Failure>,
}

/// pytest says `tests/test_shop.py::Basket::test_buy[card] (setup)`.
fn stem_for(test: &str) -> Option<String> {
    let test = test.rsplit_once(" (").map_or(test, |(test, _)| test);
    let own = test.split_once("::").map_or(test, |(_, own)| own);
    // A case's parameters may hold its password.
    let words = own.split('[').next()?.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem = words.skip_while(|word| *word == "test").collect::<Vec<_>>().join("-").to_lowercase();
    Some(stem.chars().take(LONGEST_STEM).collect::<String>()).filter(|stem| !stem.is_empty())
}

impl Shelf {
    pub fn new(output: &Path, may_replace: bool) -> Result<Self, Failure> {
        let is_file = output.extension().is_some_and(|extension| extension == "flow") && !output.is_dir();
        let folder = output.parent().filter(|_| is_file).unwrap_or(output).to_owned();
        let stem = output.file_stem().filter(|_| is_file).map(|stem| stem.to_string_lossy().into_owned());
        fs::create_dir_all(&folder).map_err(|error| {
            Failure::could_not_run(format!(
                "can't make the folder {}: {error}\nhelp: name another with -o",
                folder.display()
            ))
        })?;
        saving::check(&folder.join("session.flow"), [])?;
        let (written, origin, variables, failure) = Default::default();
        Ok(Self { folder, stem, may_replace, written, origin, variables, failure })
    }

    pub fn put(&mut self, Finished { name, recording }: Finished) {
        if !has_steps(&recording) {
            return console::tell("A session ended without a step, so it has no flow.");
        }
        let stem = self.stem.clone().or_else(|| stem_for(&name?)).unwrap_or_else(|| "session".to_owned());
        let names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
        let is_free = |path: &PathBuf| !self.written.contains(path) && (self.may_replace || !path.exists());
        let path = names.map(|name| self.folder.join(name + ".flow")).find(is_free).unwrap_or_default();
        if let Err(error) = saving::replace_text(&path, &recording.flow.to_string()) {
            self.failure = Some(saving::unwritable(&path, &error));
            return;
        }
        announce(&path, &recording);
        self.written.push(path);
        self.origin = self.origin.take().or(recording.origin);
        self.variables.extend(recording.variables);
    }

    /// Returns whether there is any flow.
    pub fn close(&mut self) -> Result<bool, Failure> {
        let flows = match &self.written[..] {
            [] => None,
            [only] => Some(only.clone()),
            _ => Some(self.folder.join("*.flow")),
        };
        if let Some(flows) = &flows {
            say_how_to_play(&flows.display().to_string(), self.origin.as_deref(), &self.variables);
        }
        self.failure.take().map_or(Ok(flows.is_some()), Err)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_flow_is_named_after_its_test_and_stays_in_its_folder() {
        for (test, stem) in [
            ("tests/test_shop.py::test_buy_a_book (setup)", Some("buy-a-book")),
            ("test_in.py::Account::test_sign_in[ann-walnut] (call)", Some("account-test-sign-in")),
            ("../../Check out", Some("check-out")),
            ("///", None),
        ] {
            assert_eq!(super::stem_for(test).as_deref(), stem, "{test}");
        }
    }
}
