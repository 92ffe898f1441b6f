//! A plot, laid out for SVG.

use std::collections::BTreeMap;

use askama::Template;
use deviate_events::{Dimension, Ruling, shorten};
use deviate_number::{grouped, power_of_ten, significant};

use super::filters;

/// The plotting area. The labels lie around it.
const WIDTH: f64 = 300.0;
const HEIGHT: f64 = 220.0;
const PADDING: f64 = 0.04;
const MOST_TICKS: usize = 8;

pub(super) struct Axis {
    title: String,
    low: f64,
    high: f64,
    /// Beyond about this size, the scale turns from linear to logarithmic.
    knee: Option<f64>,
    ticks: Vec<(f64, String)>,
}

impl Axis {
    pub fn linear(title: &str, values: impl Iterator<Item = f64>) -> Self {
        let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let (low, high) = if low < high { (low, high) } else { (high.max(-1e100) - 1.0, high.max(-1e100) + 1.0) };
        let power = power_of_ten(((high - low) / 5.0).log10().floor() as i32);
        let strides = [1.0, 2.0, 5.0, 10.0].map(|digit| digit * power);
        let stride = strides.into_iter().find(|stride| (high - low) / stride <= 5.0).unwrap_or(power);
        let values = (0..MOST_TICKS).map(|tick| significant(((low / stride).ceil() + tick as f64) * stride, 12));
        let ticks = values.filter(|value| *value <= high).map(|value| (value, label(value))).collect();
        Self { title: shorten(title, 40), low, high, knee: None, ticks }
    }

    /// For sizes that lie orders apart, on both sides of zero.
    pub fn around_zero(title: &str, usual: f64, greatest: f64) -> Self {
        let usual = usual.clamp(1e-100, 1e100);
        let high = greatest.clamp(usual * 3.0, 1e101);
        let (first, last) = ((usual * 2.0).log10().ceil() as i32, high.log10().floor() as i32);
        let powers = (first.min(last)..=last).rev().step_by((last - first).max(0) as usize / 3 + 1).map(power_of_ten);
        let ticks = powers.flat_map(|power| [power, -power]).chain([0.0]).map(|value| (value, label(value))).collect();
        Self { title: shorten(title, 40), low: -high, high, knee: Some(usual), ticks }
    }

    fn of_names(title: &str, names: &[String]) -> Self {
        let ticks = names.iter().enumerate().step_by(names.len() / MOST_TICKS + 1);
        let ticks = ticks.map(|(index, name)| (index as f64, shorten(name, (48 / names.len()).clamp(5, 9)))).collect();
        Self { title: shorten(title, 40), low: -0.5, high: names.len() as f64 - 0.5, knee: None, ticks }
    }

    pub fn of_input(input: &Dimension, values: impl Iterator<Item = f64>) -> Self {
        match &input.values[..] {
            [] => Self::linear(&input.name, values.chain([input.low, input.high])),
            names => Self::of_names(&input.name, names),
        }
    }

    fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| self.knee.map_or(value, |knee| (value / knee).asinh());
        let share = (scaled(value) - scaled(self.low)) / (scaled(self.high) - scaled(self.low));
        PADDING + (1.0 - 2.0 * PADDING) * if share.is_nan() { 0.5 } else { share.clamp(0.0, 1.0) }
    }
}

fn label(value: f64) -> String {
    let plain = grouped(value + 0.0);
    if plain.len() > 9 { format!("{:e}", significant(value, 4)) } else { plain }
}

/// The later are drawn over the earlier.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Layer {
    Band,
    Ribbon,
    Guide,
    Samples,
    Line,
    Passed,
    Doubtful,
    Failed,
}

impl Layer {
    fn class(self) -> &'static str {
        match self {
            Self::Band => "band",
            Self::Ribbon => "ribbon",
            Self::Guide => "guide",
            Self::Samples => "dots known",
            Self::Line => "line",
            Self::Passed => "dots good",
            Self::Doubtful => "dots doubtful",
            Self::Failed => "dots bad",
        }
    }
}

type Point = (f64, f64);

#[derive(Template)]
#[template(path = "chart.html")]
pub(super) struct Chart {
    caption: String,
    across: Axis,
    up: Axis,
    /// SVG paths.
    layers: BTreeMap<Layer, String>,
}

/// A figure of the share of all tuples that a suite's first rows cover, from the count after each row.
pub fn coverage(caption: &str, covered: &[u64]) -> String {
    let whole = covered.last().map_or(1.0, |all| *all as f64);
    let rows = Axis::linear("rows", [0.0, covered.len().max(5) as f64].into_iter());
    let mut chart = Chart::new(caption.to_owned(), rows, Axis::linear("% covered", [0.0, 100.0].into_iter()));
    let shares = [0].iter().chain(covered).enumerate().map(|(rows, part)| (rows as f64, 100.0 * *part as f64 / whole));
    let shares: Vec<Point> = shares.collect();
    chart.ribbon(&shares.iter().map(|&(rows, share)| (rows, 0.0, share)).collect::<Vec<_>>());
    chart.line(shares);
    chart.to_string()
}

impl Chart {
    pub fn new(caption: String, across: Axis, up: Axis) -> Self {
        Self { caption, across, up, layers: BTreeMap::new() }
    }

    fn draw(&mut self, layer: Layer, points: impl IntoIterator<Item = Point>) {
        let place = |(across, up): Point| {
            format!("{:.1} {:.1}", WIDTH * self.across.share(across), HEIGHT * (1.0 - self.up.share(up)))
        };
        let places: Vec<String> = points.into_iter().map(place).collect();
        // A line of no length is drawn as its cap.
        let end = if places.len() == 1 { "h0" } else { "" };
        self.layers.entry(layer).or_default().extend(["M", &places.join("L"), end]);
    }

    pub fn band(&mut self, across: f64, reach: f64) {
        self.draw(Layer::Band, [(across, -reach), (across, reach)]);
    }

    /// From a low to a high edge at each place across.
    pub fn ribbon(&mut self, spans: &[(f64, f64, f64)]) {
        let low = spans.iter().map(|&(across, low, _)| (across, low));
        self.draw(Layer::Ribbon, low.chain(spans.iter().rev().map(|&(across, _, high)| (across, high))));
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>) {
        self.draw(Layer::Line, points);
    }

    pub fn diagonal(&mut self) {
        self.draw(Layer::Guide, [(self.across.low, self.up.low), (self.across.high, self.up.high)]);
    }

    pub fn sample(&mut self, at: Point, is_doubted: bool) {
        self.draw(if is_doubted { Layer::Doubtful } else { Layer::Samples }, [at]);
    }

    pub fn dot(&mut self, at: Point, ruling: Ruling) {
        let layer = match ruling {
            Ruling::Pass => Layer::Passed,
            Ruling::Unknown | Ruling::Flaky => Layer::Doubtful,
            Ruling::Fail => Layer::Failed,
        };
        self.draw(layer, [at]);
    }

    fn ticks_across(&self) -> Vec<(f64, &str)> {
        self.across.ticks.iter().map(|(value, label)| ((WIDTH * self.across.share(*value)).round(), &**label)).collect()
    }

    fn ticks_up(&self) -> Vec<(f64, &str)> {
        self.up
            .ticks
            .iter()
            .map(|(value, label)| ((HEIGHT * (1.0 - self.up.share(*value))).round(), &**label))
            .collect()
    }
}
