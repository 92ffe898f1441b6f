//! The copies of the app that `--url` and `--reset` name, by being repeated or by holding `{worker}`.

use deviate_play::{Gate, Secrets};
use url::Url;

use super::address;
use crate::arguments::{AppOptions, RunnerOptions};
use crate::status::Failure;

const WORKER: &str = "{worker}";

/// Workers are counted from 1.
pub fn for_worker(text: &str, index: usize) -> String {
    text.replace(WORKER, &(index + 1).to_string())
}

#[derive(Clone, Debug, Default)]
pub struct Copies {
    pub urls: Vec<Url>,
    /// One for each address, or else one for them all, or none.
    pub resets: Vec<String>,
    /// There are as many as there are workers to use them.
    pub are_numbered: bool,
}

impl Copies {
    pub fn read(options: &AppOptions, secrets: &mut Secrets) -> Result<Self, Failure> {
        let unusable = |fix: String| Failure::bad_input("--url is not a usable address", fix);
        let mut resolve = |url: &str, index: usize| address::resolve(&for_worker(url, index), secrets);
        let mut urls = Vec::new();
        for (index, url) in options.urls.iter().enumerate() {
            urls.push(resolve(url, index).map_err(unusable)?);
        }
        let are_numbered = matches!(&options.urls[..], [url] if url.contains(WORKER));
        if are_numbered {
            urls.extend((1..RunnerOptions::MOST_WORKERS).map_while(|index| resolve(&options.urls[0], index).ok()));
        }
        // The same address twice is one copy, whose data two workers must not reset under each other.
        if urls.iter().all(|url| *url == urls[0]) {
            urls.truncate(1);
        } else if (1..urls.len()).any(|index| urls[..index].contains(&urls[index])) {
            return Err(Failure::bad_input("--url names one copy of the app twice", "give each copy once"));
        }
        let resets = match &options.resets[..] {
            [] => Vec::new(),
            [.., last] if urls.len() < 2 => vec![for_worker(last, 0)],
            [shared] if !shared.contains(WORKER) => vec![shared.clone()],
            [numbered] => (0..urls.len()).map(|index| for_worker(numbered, index)).collect(),
            each if each.len() == urls.len() || are_numbered && each.len() < urls.len() => {
                urls.truncate(each.len());
                each.iter().enumerate().map(|(index, reset)| for_worker(reset, index)).collect()
            }
            some => {
                let message = format!("there are {} of --url and {} of --reset", urls.len(), some.len());
                return Err(Failure::bad_input(message, "give one --reset for each --url, or one that holds {worker}"));
            }
        };
        Ok(Self { urls, resets, are_numbered: are_numbered && options.resets.len() < 2 })
    }

    /// Each worker starts a program of its own. What a reset restores lies outside those, and is shared unless numbered.
    pub fn of_program(address: Url, resets: &[String]) -> Self {
        let workers = 0..RunnerOptions::MOST_WORKERS;
        let resets = match resets.last() {
            Some(numbered) if numbered.contains(WORKER) => workers.clone().map(|it| for_worker(numbered, it)).collect(),
            shared => Vec::from_iter(shared.cloned()),
        };
        Self { urls: vec![address; workers.len()], resets, are_numbered: true }
    }

    /// How many workers can have the data to themselves at once.
    pub fn apart(&self) -> usize {
        if self.resets.is_empty() { self.urls.len() } else { self.resets.len() }
    }

    pub fn gate(&self) -> Gate {
        match &self.resets[..] {
            [] => Gate::for_copies(vec![None; self.urls.len()]),
            resets => Gate::for_copies(resets.iter().cloned().map(Some).collect()),
        }
    }
}
