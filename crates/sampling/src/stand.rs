//! Plays a flow at one point after another, and reads what the app answers.

use std::sync::Mutex;
use std::time::Duration;

use deviate_events::{FlowOutcome, Listener, Problem};
use deviate_flow::{Claim, Step, Target, Template};
use deviate_number::Mark;
use deviate_oracle::{Input, Point};
use deviate_play::{Patience, Player, Script, Setup, Stop, Workers, again_if_lost, lock};
use deviate_rows::Form;
use deviate_screen::{Driver, DriverError, Freshness};

use crate::waits::Waits;

/// No flow can name this variable.
const EARLIER: &str = "the answer before";

/// A flow that fills an oracle's inputs in, and reads its outputs.
pub struct Calculator {
    /// Its columns are the inputs.
    pub form: Form,
    /// For each output, the variable that it is read as.
    pub reads: Vec<String>,
    /// Of the numbers that are filled in.
    pub mark: Mark,
}

/// A number, and how far off it may be.
pub(crate) type Wanted = (f64, f64);
pub(crate) const ANY_NUMBER: Wanted = (0.0, 1e100);

pub(crate) struct Reading {
    /// For each output, if the flow got as far.
    pub texts: Vec<Option<String>>,
    /// With the line of its step.
    pub problem: Option<(Problem, usize)>,
}

impl Calculator {
    pub(crate) fn script(&self, inputs: &[Input], point: &Point) -> Script {
        let spell = |(input, value): (&Input, &f64)| match input.domain.spell(*value) {
            number if self.mark == Mark::Comma && !input.domain.is_category() => number.replace('.', ","),
            text => text,
        };
        let values: Vec<String> = inputs.iter().zip(point).map(spell).collect();
        let mut script = self.form.fill(|input| Some(&values[input]));
        script.steps.retain(|(_, step)| *step != Step::Deviate);
        script
    }

    /// Whether an input is picked from a list, which has only certain values.
    pub(crate) fn selects(&self, input: usize) -> bool {
        let is_its = |line: usize| self.form.uses.iter().any(|it| it.line == line && it.column == input);
        self.form.fill(|_| None).steps.iter().any(|(line, step)| matches!(step, Step::Select(..)) && is_its(*line))
    }

    /// The index of the last step that reads an output, and its target.
    pub(crate) fn read_of<'script>(&self, script: &'script Script, output: usize) -> Option<(usize, &'script Target)> {
        script.steps.iter().enumerate().rev().find_map(|(index, (_, step))| match step {
            Step::Read(target, name) if *name == self.reads[output] => Some((index, target)),
            _ => None,
        })
    }
}

pub(crate) fn expectation(target: &Target, (value, tolerance): Wanted) -> Step {
    let text = |number: f64| Template::literal(&deviate_number::plain(number));
    Step::Expect { negated: false, claim: Claim::Value(target.clone(), text(value), Some(text(tolerance))) }
}

pub(crate) fn other_than(target: &Target, text: &str) -> Step {
    Step::Expect { negated: true, claim: Claim::Value(target.clone(), Template::literal(text), None) }
}

pub(crate) struct Stand<'a> {
    pub calculator: &'a Calculator,
    pub inputs: &'a [Input],
    pub setup: &'a Setup,
    pub listener: Listener<'a>,
    waits: Mutex<Waits>,
    trouble: Mutex<Option<DriverError>>,
}

impl<'a> Stand<'a> {
    pub fn new(calculator: &'a Calculator, inputs: &'a [Input], setup: &'a Setup, listener: Listener<'a>) -> Self {
        Self { calculator, inputs, setup, listener, waits: Mutex::default(), trouble: Mutex::default() }
    }

    /// What keeps any more from being played.
    pub fn trouble(&self) -> Result<(), DriverError> {
        let interruption = self.setup.interrupt.is_raised().then_some(DriverError::Interrupted);
        lock(&self.trouble).clone().or(interruption).map_or(Ok(()), Err)
    }

    /// The jobs that were done, in order.
    pub fn each<Job: Send, Done: Send>(
        &self,
        workers: &mut Workers,
        jobs: Vec<Job>,
        work: impl Fn(&mut dyn Driver, Job) -> Result<Done, DriverError> + Sync,
    ) -> Vec<Done> {
        let done = workers.map(jobs, |driver, job| {
            let done = self.trouble().and_then(|()| work(driver, job));
            done.map_err(|error| lock(&self.trouble).get_or_insert(error).clone()).ok()
        });
        done.into_iter().flatten().collect()
    }

    /// An answer may come late, so each output is read once it is what is wanted, or when waiting is of no more use.
    /// With `None`, any number is wanted but the one from before the last action, which may be a placeholder.
    pub fn read(
        &self,
        driver: &mut dyn Driver,
        point: &Point,
        wanted: &[Option<Wanted>],
    ) -> Result<Reading, DriverError> {
        again_if_lost(|| self.read_once(driver, point, wanted))
    }

    fn read_once(
        &self,
        driver: &mut dyn Driver,
        point: &Point,
        wanted: &[Option<Wanted>],
    ) -> Result<Reading, DriverError> {
        let script = self.calculator.script(self.inputs, point);
        let company = self.setup.gate.company_for_verdicts();
        let mut player = Player::start(driver, self.setup, &script, Freshness::Cleared, company)?;
        let reads = (0..wanted.len()).filter_map(|output| Some((output, self.calculator.read_of(&script, output)?)));
        let reads: Vec<(usize, (usize, &Target))> = reads.collect();
        let last_action_before = |read: usize| script.steps[..read].iter().rposition(|(_, step)| step.is_action());
        let (mut texts, mut earlier) = (vec![None; wanted.len()], vec![None; wanted.len()]);
        let (mut longest, mut at) = (Some(Duration::ZERO), 0);
        let played = script.steps.iter().enumerate().try_for_each(|(index, (line, step))| {
            at = *line;
            for &(output, (read, target)) in &reads {
                if index == read {
                    let waited = self.await_answer(&mut player, target, wanted[output], earlier[output].take())?;
                    longest = longest.zip(waited).map(|(one, other)| one.max(other));
                } else if wanted[output].is_none() && index > 0 && last_action_before(read) == Some(index) {
                    let peek = Step::Read(target.clone(), EARLIER.to_owned());
                    let is_there = player.try_to(&peek, Patience::WhileBusy(Duration::ZERO))?.is_some();
                    earlier[output] = player.value_read(EARLIER).filter(|_| is_there).map(str::to_owned);
                }
            }
            let patience = lock(&self.waits).for_step();
            let waited = player.play(step, patience, &|_, _| false)?.waited;
            longest = longest.map(|longest| longest.max(waited));
            for (output, _) in reads.iter().filter(|(_, (read, _))| *read == index) {
                texts[*output] = player.value_read(&self.calculator.reads[*output]).map(str::to_owned);
            }
            Ok(())
        });
        let problem = match played.and_then(|()| player.linger()) {
            Ok(()) => None,
            Err(Stop::Failed { problem, .. } | Stop::Stuck { problem, .. }) => Some((problem, at)),
            Err(Stop::Trouble(error)) => return Err(error),
        };
        longest.filter(|_| problem.is_none()).inspect(|longest| lock(&self.waits).note(*longest));
        player.report_warnings(self.listener);
        Ok(Reading { texts, problem })
    }

    /// How long it took. `None` for a wrong answer that came late, which says nothing of how long to wait.
    fn await_answer(
        &self,
        player: &mut Player,
        target: &Target,
        wanted: Option<Wanted>,
        earlier: Option<String>,
    ) -> Result<Option<Duration>, Stop> {
        let (waits, before) = (*lock(&self.waits), player.screen().text());
        let mut waited = Duration::ZERO;
        if let Some(earlier) = earlier {
            match player.try_to(&other_than(target, &earlier), waits.for_change())? {
                Some(played) => waited = played.waited,
                None => lock(&self.waits).note_in_vain(),
            }
        }
        let came = player.try_to(&expectation(target, wanted.unwrap_or(ANY_NUMBER)), waits.for_answer())?;
        let came = came.map(|played| played.waited);
        Ok(came.or((player.screen().text() == before).then_some(Duration::ZERO)).map(|time| time + waited))
    }

    /// As `deviate run` would: from a fresh start, with full patience. It takes pictures.
    pub fn replay(&self, driver: &mut dyn Driver, script: &Script) -> Result<FlowOutcome, DriverError> {
        let performance = again_if_lost(|| {
            let company = self.setup.gate.company_for_verdicts();
            let mut player = Player::start(driver, self.setup, script, Freshness::New, company)?;
            player.takes_pictures = true;
            player.perform()
        })?;
        performance.steps.iter().for_each(|(_, played)| lock(&self.waits).note(played.waited));
        Ok(performance.outcome)
    }
}
