//! One output's network, ready to answer.

use rayon::prelude::*;

use crate::calibration::Calibration;
use crate::frame::{Frame, Places};
use crate::left_out::LeftOut;
use crate::lesson::Lesson;
use crate::network::Network;
use crate::{Input, Point, Shape};

/// Points that are worked out together: enough for fast matrix products, and few enough to stay in the cache.
const BATCH: usize = 256;

pub(crate) struct Fit {
    pub shape: Shape,
    pub frame: Frame,
    pub network: Network,
}

#[derive(Clone, Copy)]
pub(crate) struct Guess {
    pub value: f64,
    /// How far off it may be, before any rounding.
    pub margin: f64,
}

impl Fit {
    pub fn of(lesson: &Lesson, shape: Shape) -> Option<Self> {
        let frame = Frame::of(lesson, &shape);
        Network::solve(&frame, &shape).map(|(network, _)| Self { shape, frame, network })
    }

    pub fn calibrate(&self) -> Calibration {
        Calibration::of(&self.frame, &LeftOut::of(&self.network))
    }

    /// Without a calibration, the margins are zero.
    pub fn guess(&self, inputs: &[Input], points: &[&Point], calibration: Option<&Calibration>) -> Vec<Guess> {
        let batch = |points: &[&Point]| {
            let forecast = self.network.forecast(&self.frame, &self.shape, &Places::of(inputs, &self.shape, points));
            (0..points.len()).map(move |point| {
                let margin = calibration
                    .map_or(0.0, |it| it.margin(forecast.pulls.col_as_slice(point), forecast.variances[point]));
                let (level, gauge) = (forecast.levels[point], &self.frame.gauge);
                let value = gauge.value(level);
                Guess { value, margin: (gauge.value(level + margin) - value).abs() }
            })
        };
        points.par_chunks(BATCH).flat_map_iter(batch).collect()
    }
}
