use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use deviate_screen::DriverError;
use deviate_screen::simulated::{Call, Fault};

use crate::Trial;

#[test]
fn generations_go_by_while_one_run_is_stuck() {
    let (wake, woken) = mpsc::channel();
    let woken = std::sync::Mutex::new(woken);
    let (resets, was_woken) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let witness = Arc::clone(&was_woken);
    let trial = Trial::new(&[]).with(|trial| {
        (trial.workers, trial.settings.generations) = (2, Some(8));
        trial.after_each = Arc::new(move |call| {
            // The first generation has 16 runs, and each later one 8.
            match (call == Call::Reset).then(|| resets.fetch_add(1, SeqCst)) {
                Some(5) => witness
                    .store(woken.lock().unwrap().recv_timeout(Duration::from_secs(120)).map_or(0, |()| 1), SeqCst),
                Some(60) => wake.send(()).unwrap(),
                _ => {}
            }
            Ok(())
        });
    });
    assert_eq!(trial.explore().progress().runs, 16 + 7 * 8);
    assert_eq!(was_woken.load(SeqCst), 1);
}

#[test]
fn a_lost_browser_costs_no_run_and_makes_no_finding_flaky() {
    let calls = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&calls);
    let trial = Trial::new(&[Fault::Seats]).with(|trial| {
        trial.settings.generations = Some(6);
        trial.after_each = Arc::new(move |_| match calls.fetch_add(1, SeqCst) % 97 {
            5 => Err(DriverError::Lost),
            _ => Ok(()),
        });
    });
    let outcome = trial.explore();
    assert_eq!((outcome.progress().runs, outcome.progress().lost_runs), (16 + 5 * 8, 0));
    assert!(counted.load(SeqCst) > 97 * 5);
    assert!(!outcome.only_finding().replays.is_flaky());
}
