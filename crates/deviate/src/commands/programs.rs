//! From the options to the workers' drivers, where the app is a desktop program.

use deviate_desktop::Options;
use deviate_play::{OnCopy, Setup, Workers};
use deviate_screen::DriverError;

use crate::input::Program;

/// A file dialog of GTK's wants 1096 by 856.
const USUAL_SCREEN: (u32, u32) = (1280, 1024);

pub struct Programs<'a> {
    pub setup: &'a Setup,
    pub program: &'a Program,
    pub viewport: Option<(u32, u32)>,
    pub headed: bool,
}

impl Programs<'_> {
    /// Each worker has a copy of its own.
    pub fn team(&self, count: usize) -> Result<Workers, DriverError> {
        let (width, height) = self.viewport.unwrap_or(USUAL_SCREEN);
        let pixels = |length: u32| u16::try_from(length).unwrap_or(u16::MAX);
        let options = Options {
            command: self.program.command.clone(),
            address: self.setup.url.to_string(),
            home: self.program.home.clone(),
            confinement: self.program.confinement.clone(),
            size: (pixels(width), pixels(height)),
            headed: self.headed,
            hang_limit: self.setup.hang_limit(),
            interrupt: self.setup.interrupt.clone(),
        };
        let copies = self.setup.copies();
        let driver =
            |worker: usize| Ok(OnCopy::wrap(deviate_desktop::driver(&options)?, &copies, worker % copies.len()));
        (0..count.max(1)).map(driver).collect::<Result<_, _>>().map(Workers::of)
    }
}
