//! How an output was rounded before it was written down.

use deviate_number::{decimals_of, power_of_ten, significant};
use serde::{Deserialize, Serialize};

use crate::statistics::quantile;

/// An `f64` has more, but arithmetic leaves them in doubt.
const MOST_DIGITS: i32 = 14;

/// To a number of decimals, or of significant digits, whichever leaves fewer.
#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub struct Rounding {
    pub decimals: i32,
    pub digits: i32,
}

impl Rounding {
    /// Goes by the values and not by their spelling, since a spreadsheet drops the zeros at the end.
    pub fn of(values: impl Iterator<Item = f64>) -> Self {
        let measure = |value: f64| (places(value), decimals_of(significant(value, MOST_DIGITS as usize)));
        let values: Vec<(i32, i32)> = values.filter(|value| *value != 0.0).map(measure).collect();
        // A slip of the finger may have given one value a digit more.
        let most = |of: fn(&(i32, i32)) -> i32| quantile(values.iter().map(|it| f64::from(of(it))), 0.95) as i32;
        let (decimals, digits) = (most(|(_, decimals)| *decimals).max(0), most(|(places, decimals)| places + decimals));
        let cut_short = values.iter().filter(|(places, _)| places + decimals > digits).count();
        // With few digits, it is likelier that round inputs gave round outputs.
        let are_digits_fixed = decimals > 0 && digits >= 4 && cut_short * 5 > values.len();
        Self { decimals, digits: if are_digits_fixed { digits } else { MOST_DIGITS } }
    }

    /// What one unit of the last digit is worth in a value of this size.
    pub fn step(self, value: f64) -> f64 {
        let by_digits = if value == 0.0 || !value.is_finite() { i32::MIN } else { places(value) - self.digits };
        power_of_ten(by_digits.max(-self.decimals))
    }
}

/// How many digits stand before the decimal point, or less than one for the zeros after it.
fn places(value: f64) -> i32 {
    value.abs().log10().floor() as i32 + 1
}
