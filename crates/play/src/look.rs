//! Reads the screen, and judges it with all that has happened since the last look.

use std::mem;
use std::time::{Duration, Instant};

use deviate_events::{Check, Problem};
use deviate_flow::Step;
use deviate_screen::{Need, Screen, Selector, Signal, route};

use crate::allowance::allows;
use crate::judge::Judge;
use crate::player::{GRACE, LONGEST_LINGER};
use crate::{Player, Stop, broken_text};

impl Player<'_> {
    pub(crate) fn look(&mut self) -> Result<(), Stop> {
        let start = Instant::now();
        let mut problems = Vec::new();
        self.is_unsettled = false;
        loop {
            let mut on_screen = self.observe_by_the_rules(&mut problems)?;
            on_screen.extend(self.judge_screen());
            problems.retain(|problem| !self.is_allowed(problem));
            on_screen.retain(|problem| !self.is_allowed(problem) && !self.noise.contains(problem));

            let lacks_something =
                self.screen.blank || on_screen.iter().any(|problem| problem.check == Check::Invariant);
            let grace = match (lacks_something, self.screen.busy) {
                (true, true) => self.setup.timeout,
                (false, true) => LONGEST_LINGER,
                (true, false) => GRACE,
                (false, false) => Duration::ZERO,
            };
            let has_failed = problems.iter().any(|problem| !problem.check.is_warning());
            if on_screen.is_empty() || has_failed || start.elapsed() >= grace.min(self.setup.timeout) {
                problems.extend(on_screen);
                return self.conclude(problems);
            }
            self.driver.wait_for_change(grace).map_err(|error| self.stop_for(error))?;
        }
    }

    fn observe(&mut self, selector: Option<&Selector>, problems: &mut Vec<Problem>) -> Result<(), Stop> {
        let mut observation = self.driver.observe(selector).map_err(|error| self.stop_for(error))?;
        observation.signals.splice(0..0, self.unjudged.drain(..));
        self.screen = Screen { downloads: mem::take(&mut self.screen.downloads), ..observation.screen };
        let judge = Judge { setup: self.setup, typed: &self.typed };
        problems.extend(judge.signals(&observation.signals).map_err(Stop::Trouble)?);
        for signal in &observation.signals {
            match signal {
                Signal::ErrorStatus { is_page: true, .. } => self.refused_page = Some(self.screen.document),
                Signal::Download(name) => self.screen.downloads.push(name.clone()),
                _ => {}
            }
        }
        self.signals.extend(observation.signals);
        Ok(())
    }

    /// What must never show is a problem at once. What must always show may still come, and is returned.
    fn observe_by_the_rules(&mut self, problems: &mut Vec<Problem>) -> Result<Vec<Problem>, Stop> {
        let mut lacking = Vec::new();
        let mut read_with = None;
        for (negated, claim) in self.rules.clone() {
            let target = claim.target().map(|target| target.map(|text| self.fill_in(text)));
            let selector = target.as_ref().and_then(|target| target.selector()).or(self.selector.as_ref()).cloned();
            if read_with.as_ref() != Some(&selector) {
                self.observe(selector.as_ref(), problems)?;
                read_with = Some(selector);
            }
            let matches = target.map(|target| self.screen.find(&target, Need::Sight).matches);
            let (holds, seen) = self.weigh(&self.screen, &claim, &matches.unwrap_or_default());
            if holds == negated && self.setup.is_own_site(&self.screen.url) {
                let rule = self.setup.secrets.scrub(&Step::Rule { negated, claim }.to_string());
                let place = self.setup.secrets.scrub(&route(&self.screen.url));
                let problem = Problem::new(Check::Invariant, format!("{rule} does not hold at {place}"), rule);
                let problem = Problem { detail: self.setup.secrets.excerpt(&seen, 600), ..problem };
                if negated { problems.push(problem) } else { lacking.push(problem) }
            }
        }
        if read_with.as_ref() != Some(&self.selector) {
            self.observe(self.selector.clone().as_ref(), problems)?;
        }
        Ok(lacking)
    }

    fn judge_screen(&self) -> Vec<Problem> {
        if !self.setup.is_own_site(&self.screen.url) {
            return Vec::new();
        }
        let mut problems = broken_text::find(&self.screen, &self.typed, &self.setup.secrets);
        if self.screen.blank && self.refused_page != Some(self.screen.document) {
            let place = self.setup.secrets.scrub(&route(&self.screen.url));
            problems.push(Problem::new(Check::BlankPage, format!("blank page at {place}"), place));
        }
        problems
    }

    fn is_allowed(&self, problem: &Problem) -> bool {
        self.script
            .allowed
            .iter()
            .any(|text| allows(&text.to_text(), &problem.message) || allows(&self.fill_in(text), &problem.message))
    }

    fn conclude(&mut self, problems: Vec<Problem>) -> Result<(), Stop> {
        let (warnings, mut failures): (Vec<_>, Vec<_>) =
            problems.into_iter().partition(|problem| problem.check.is_warning());
        self.warnings.extend(warnings);
        if self.tolerates_failures {
            // The user's own rule is never noise: if the flow itself breaks it, they must hear of that.
            self.noise.extend(failures.extract_if(.., |problem| problem.check != Check::Invariant));
        }
        failures
            .into_iter()
            .min_by_key(|problem| problem.check)
            .map_or(Ok(()), |problem| Err(Stop::Failed { problem, acted: self.acted }))
    }
}
