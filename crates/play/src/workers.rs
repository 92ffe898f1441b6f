use std::sync::{Mutex, MutexGuard, PoisonError};

use deviate_screen::{Driver, DriverError};

/// A poisoned lock means that another worker panicked, and that panic surfaces when it is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Plays a run again, from its start, if its browser is lost with the machine that it ran on.
pub fn again_if_lost<T>(mut run: impl FnMut() -> Result<T, DriverError>) -> Result<T, DriverError> {
    /// A run that takes down every browser it meets must not go through the whole grid.
    const MOST_REPEATS: usize = 3;
    for _ in 0..MOST_REPEATS {
        match run() {
            Err(DriverError::Lost) => {}
            outcome => return outcome,
        }
    }
    run()
}

/// Drivers that work side by side, each on a thread of its own.
pub struct Workers(Vec<Box<dyn Driver>>);

impl Workers {
    /// There is always at least one.
    pub fn new(count: usize, make: impl FnMut() -> Box<dyn Driver>) -> Self {
        Self(std::iter::repeat_with(make).take(count.max(1)).collect())
    }

    /// There must be at least one.
    pub fn of(drivers: Vec<Box<dyn Driver>>) -> Self {
        Self(drivers)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn first(&mut self) -> &mut dyn Driver {
        self.0[0].as_mut()
    }

    /// Runs `work` once on every worker, and returns when all are done.
    pub fn each(&mut self, work: impl Fn(&mut dyn Driver) + Sync) {
        std::thread::scope(|scope| {
            for driver in &mut self.0 {
                scope.spawn(|| {
                    work(driver.as_mut());
                    driver.rest();
                });
            }
        });
    }

    /// Gives each job to the next free worker. The results are in the jobs' order.
    pub fn map<Job: Send, Done: Send>(
        &mut self,
        jobs: Vec<Job>,
        work: impl Fn(&mut dyn Driver, Job) -> Done + Sync,
    ) -> Vec<Done> {
        let queue = Mutex::new(jobs.into_iter().enumerate());
        let results = Mutex::new(Vec::new());
        let take = || lock(&queue).next();
        self.each(|driver| {
            while let Some((index, job)) = take() {
                let done = work(driver, job);
                driver.rest();
                lock(&results).push((index, done));
            }
        });
        let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        results.sort_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, done)| done).collect()
    }
}
