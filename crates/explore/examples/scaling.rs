//! Searches the simulated app at a browser's pace, and prints the runs of one worker and of many as JSON.
//!
//! Usage: scaling SECONDS SEED WORKERS...

use std::error::Error;
use std::sync::Mutex;
use std::time::Duration;

use deviate_events::Event;
use deviate_explore::{Corpus, Settings, explore};
use deviate_flow::Flow;
use deviate_play::{Script, Setup, Workers, lock};
use deviate_screen::Driver;
use deviate_screen::simulated::{Call, FLOW, Fault, Office, Simulated, URL};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Chromium's medians, from the benchmark of a step.
const STEP: Duration = Duration::from_millis(19);
const LOAD: Duration = Duration::from_millis(70);
/// Now and then a page is slow. A search that waited for each generation's slowest run would pay for all of these.
const STALL: Duration = Duration::from_millis(1500);
const STALLS_PER_LOAD: f64 = 0.01;

fn runs(time: Duration, seed: u64, workers: usize) -> Result<usize, Box<dyn Error>> {
    let office = Office::with(&[Fault::Seats, Fault::Accents, Fault::DoublePay, Fault::CancelledNote]);
    let mut streams = ChaCha8Rng::seed_from_u64(seed);
    let slow_driver = || -> Box<dyn Driver> {
        let mut random = ChaCha8Rng::seed_from_u64(streams.random());
        Box::new(Simulated::new(&office).after_each(move |call| {
            let usual = match call {
                Call::Step => STEP,
                Call::Load if random.random_bool(STALLS_PER_LOAD) => STALL,
                Call::Load | Call::Reset => LOAD,
            };
            std::thread::sleep(usual.mul_f64(random.random_range(0.5..1.5)));
            Ok(())
        }))
    };
    let flow = Flow::parse(FLOW).map_err(|mistakes| mistakes[0].to_string())?;
    let script = Script::new("show.flow", ".".into(), &flow, |_| None);
    let settings = Settings { time: Some(time), shrink_time: Some(Duration::ZERO), seed, ..Settings::default() };
    let runs = Mutex::new(0);
    let listener = |event: Event| {
        if let Event::Progress(progress) = event {
            *lock(&runs) = progress.runs;
        }
    };
    let mut workers = Workers::new(workers, slow_driver);
    explore(&[script], &Setup::new(URL.parse()?), &settings, &mut Corpus::default(), &mut workers, &listener)?;
    Ok(*lock(&runs))
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = std::env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()?;
    let [seconds, seed, workers @ ..] = &numbers[..] else { return Err("give SECONDS SEED WORKERS...".into()) };
    let counts = workers.iter().map(|&workers| runs(Duration::from_secs(*seconds), *seed, workers as usize));
    println!("{:?}", counts.collect::<Result<Vec<_>, _>>()?);
    Ok(())
}
