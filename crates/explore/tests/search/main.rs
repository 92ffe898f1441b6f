//! The search, its triage and its shrinker, against the simulated ticket office.
#![cfg(test)]

mod findings;
mod genetics;
mod memory;
mod novices;
mod safety;
mod survey;
mod workers;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use deviate_events::{Event, Finding, Gene, Origin, Problem, Progress, Survey};
use deviate_explore::{Corpus, Settings, explore};
use deviate_flow::Flow;
use deviate_play::{Script, Setup, Workers};
use deviate_screen::DriverError;
use deviate_screen::simulated::{Call, FLOW, Fault, Office, Simulated, URL};

struct Trial {
    flow: String,
    other_flow: Option<String>,
    office: Arc<Mutex<Office>>,
    setup: Setup,
    settings: Settings,
    corpus: Mutex<Corpus>,
    workers: usize,
    after_each: Arc<dyn Fn(Call) -> Result<(), DriverError> + Send + Sync>,
}

struct Outcome {
    events: Vec<Event>,
    used: Vec<String>,
}

fn script(name: &str, flow: &str) -> Script {
    Script::new(name, ".".into(), &Flow::parse(flow).unwrap(), |_| None)
}

impl Trial {
    fn new(faults: &[Fault]) -> Self {
        Self {
            flow: FLOW.to_owned(),
            other_flow: None,
            office: Office::with(faults),
            setup: Setup { timeout: Duration::from_millis(2), ..Setup::new(URL.parse().unwrap()) },
            settings: Settings { time: None, shrink_time: None, generations: Some(25), seed: 1, ..Settings::default() },
            corpus: Mutex::default(),
            workers: 1,
            after_each: Arc::new(|_| Ok(())),
        }
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn listen(&self, work: impl FnOnce(&[Script], &mut Workers, deviate_events::Listener)) -> Outcome {
        let events = Mutex::new(Vec::new());
        let mut workers = Workers::new(self.workers, || {
            let hook = Arc::clone(&self.after_each);
            Box::new(Simulated::new(&self.office).after_each(move |call| hook(call)))
        });
        let mut scripts = vec![script("show.flow", &self.flow)];
        scripts.extend(self.other_flow.as_ref().map(|flow| script("other.flow", flow)));
        work(&scripts, &mut workers, &|event| events.lock().unwrap().push(event));
        Outcome { events: events.into_inner().unwrap(), used: self.office.lock().unwrap().used.clone() }
    }

    fn explore(&self) -> Outcome {
        self.listen(|scripts, workers, listener| {
            explore(scripts, &self.setup, &self.settings, &mut self.corpus.lock().unwrap(), workers, listener).unwrap();
        })
    }

    fn run(&self) -> Option<Problem> {
        let outcome = self.listen(|scripts, workers, listener| {
            deviate_play::run(scripts, &self.setup, workers, false, listener).unwrap();
        });
        let [Event::FlowPlayed(played)] = &outcome.events[..] else { panic!("{:?}", outcome.events) };
        played.problem.clone()
    }
}

impl Outcome {
    fn findings(&self) -> Vec<Finding> {
        let mut latest = BTreeMap::new();
        for event in &self.events {
            match event {
                Event::Finding(finding) => drop(latest.insert(finding.number, finding.clone())),
                Event::FindingMerged(number) => drop(latest.remove(number)),
                _ => {}
            }
        }
        latest.into_values().collect()
    }

    fn only_finding(&self) -> Finding {
        let mut findings = self.findings();
        assert_eq!(findings.len(), 1, "{}", findings.iter().map(|finding| &*finding.flow).collect::<String>());
        findings.remove(0)
    }

    fn progress(&self) -> Progress {
        let progress = |event: &Event| if let Event::Progress(progress) = event { Some(*progress) } else { None };
        self.events.iter().filter_map(progress).next_back().unwrap()
    }

    fn genes(&self) -> Vec<Gene> {
        let genes = |event: &Event| if let Event::Genes(genes) = event { Some(genes.clone()) } else { None };
        self.events.iter().find_map(genes).unwrap()
    }

    fn survey(&self) -> Survey {
        let survey = |event: &Event| if let Event::Surveyed(survey) = event { Some(survey.clone()) } else { None };
        self.events.iter().rev().find_map(survey).unwrap()
    }

    fn has_used(&self, name: &str) -> bool {
        self.used.iter().any(|used| used == name)
    }
}

fn strays(finding: &Finding) -> Vec<&str> {
    finding.steps.iter().filter(|step| step.origin == Origin::Stray).map(|step| step.text.as_str()).collect()
}
