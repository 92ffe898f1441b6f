//! From the options to the workers' drivers: which browser, where it runs, and which copy of the app each one uses.

use std::env;
use std::time::Duration;

use deviate_play::{OnCopy, Setup, Workers};
use deviate_screen::DriverError;
use deviate_web::{Access, Device, Family, Grid, Options, Place, find_browser};
use url::Url;

use crate::arguments::RunnerOptions;
use crate::console;

const USUAL_WAIT_FOR_GRID: Duration = Duration::from_secs(600);

pub struct Browsers<'a> {
    pub setup: &'a Setup,
    pub runner: &'a RunnerOptions,
    pub grid: Option<&'a Url>,
    pub access: &'a Access,
    pub device: Device,
    pub measures_coverage: bool,
}

impl Browsers<'_> {
    /// Workers take the copies in turn.
    pub fn team(&self, count: usize) -> Result<Workers, DriverError> {
        let copies = self.setup.copies();
        let copy_of = |worker: usize| worker % copies.len();
        let visitors = (0..count.max(1)).map(|worker| self.access.storage.moved(&copies[0], &copies[copy_of(worker)]));
        let drivers = deviate_web::drivers(&self.options()?, visitors.collect());
        let placed =
            drivers.into_iter().enumerate().map(|(worker, driver)| OnCopy::wrap(driver, &copies, copy_of(worker)));
        Ok(Workers::of(placed.collect()))
    }

    fn options(&self) -> Result<Options, DriverError> {
        let (setting, headed) = (self.runner.browser(), self.runner.headed);
        let (family, place) = match self.grid {
            Some(url) => {
                let patience = self.runner.remote_wait.unwrap_or(USUAL_WAIT_FOR_GRID);
                (
                    Family::of(setting.unwrap_or_default()),
                    Place::Grid(Grid { url: url.clone(), patience, tell: console::tell }),
                )
            }
            None => {
                let program = find_browser(setting, headed)?;
                (Family::of(&program.to_string_lossy()), Place::Here(program))
            }
        };
        Ok(Options {
            family,
            place,
            headed,
            websocket: env::var_os("DEVIATE_WEBSOCKET").is_some_and(|value| value == "1"),
            hang_limit: self.setup.hang_limit(),
            interrupt: self.setup.interrupt.clone(),
            access: Access { origins: self.setup.origins_of_all_copies(), ..self.access.clone() },
            device: self.device,
            measures_coverage: self.measures_coverage,
        })
    }
}
