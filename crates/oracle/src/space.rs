//! The inputs, and the values that each may take.

use std::fmt;

use deviate_number::{decimals_of, grouped, power_of_ten, round_to, significant};
use serde::{Deserialize, Serialize};

use crate::statistics::extremes;

/// The part of a range by which a value may lie outside it, because arithmetic put it there.
const SLACK: f64 = 1e-9;
/// Samples with all their digits don't make a form take as many.
const MOST_STEPS: f64 = 1e6;

/// A value for each input. A category's is its index.
pub type Point = Vec<f64>;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Input {
    pub name: String,
    #[serde(flatten)]
    pub domain: Domain,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Domain {
    /// Values that are made up have at most `decimals`, and lie `stride` units of the last one apart. Any value in the range can be judged.
    Number {
        low: f64,
        high: f64,
        decimals: i32,
        stride: u64,
    },
    Category {
        values: Vec<String>,
    },
}

impl Domain {
    /// The range of some values, and as many decimals as they have.
    pub fn around(values: &[f64]) -> Self {
        let (low, high) = extremes(values.iter().copied());
        let typed = values.iter().map(|value| decimals_of(*value)).fold(0, i32::max);
        let enough = if high > low { (MOST_STEPS / (high - low)).log10().ceil() as i32 } else { typed };
        Self::Number { low, high, decimals: typed.min(enough.max(2)), stride: 1 }
    }

    pub fn is_category(&self) -> bool {
        matches!(self, Self::Category { .. })
    }

    pub fn ends(&self) -> (f64, f64) {
        match self {
            Self::Number { low, high, .. } => (*low, *high),
            Self::Category { values } => (0.0, values.len() as f64 - 1.0),
        }
    }

    pub fn holds(&self, value: f64) -> bool {
        let (low, high) = self.ends();
        (low - SLACK * (high - low)..=high + SLACK * (high - low)).contains(&value)
    }

    pub fn decimals(&self) -> i32 {
        if let Self::Number { decimals, .. } = self { *decimals } else { 0 }
    }

    pub fn step(&self) -> f64 {
        power_of_ten(-self.decimals()) * if let Self::Number { stride, .. } = self { *stride as f64 } else { 1.0 }
    }

    /// The nearest of the values that may be made up.
    pub(crate) fn snap(&self, value: f64) -> f64 {
        let (first, step) = (round_to(self.ends().0, self.decimals()), self.step());
        round_to(first + ((value - first) / step).round() * step, self.decimals())
    }

    /// The value at a share of the way from one end to the other.
    pub fn at(&self, share: f64) -> f64 {
        let (low, high) = self.ends();
        // The ends get as wide a share as the values between them.
        let value = self.snap(low - self.step() / 2.0 + share * (high - low + self.step()));
        if share <= 0.0 {
            low
        } else if share >= 1.0 {
            high
        } else {
            value.clamp(low, high)
        }
    }

    pub fn share_of(&self, value: f64) -> f64 {
        let (low, high) = self.ends();
        if high > low { (value - low) / (high - low) } else { 0.0 }
    }

    /// As a form or a file takes it.
    pub fn spell(&self, value: f64) -> String {
        match self {
            Self::Number { .. } => value.to_string(),
            Self::Category { values } => values[value as usize].clone(),
        }
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |end: &f64| grouped(significant(*end, 8));
        match self {
            Self::Number { low, high, .. } if low == high => write!(formatter, "only as {}", spell(low)),
            Self::Number { low, high, .. } => write!(formatter, "from {} to {}", spell(low), spell(high)),
            Self::Category { values } => write!(formatter, "as {}", values.join(" or ")),
        }
    }
}

/// Squared, with each range as long as two categories are apart.
pub(crate) fn distance(inputs: &[Input], one: &[f64], other: &[f64]) -> f64 {
    let along = |((input, one), other): ((&Input, &f64), &f64)| match input.domain {
        Domain::Number { low, high, .. } if high > low => ((one - other) / (high - low)).powi(2),
        _ => f64::from(one != other),
    };
    inputs.iter().zip(one).zip(other).map(along).sum()
}

/// Equal for equal points, and can be hashed.
pub fn key(point: &Point) -> Vec<u64> {
    point.iter().map(|value| (value + 0.0).to_bits()).collect()
}

/// The squared distance to the nearest of some points.
pub(crate) fn gap<'a>(inputs: &[Input], point: &[f64], others: impl Iterator<Item = &'a Point>) -> f64 {
    others.map(|other| distance(inputs, point, other)).fold(f64::INFINITY, f64::min)
}
