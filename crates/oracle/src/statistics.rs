//! What sums up a list of numbers.

pub fn extremes(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), value| (low.min(value), high.max(value)))
}

/// The value below which this share of them lies. Not a number if there are none.
pub fn quantile(values: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    values.get((share * (values.len() as f64 - 1.0)).round() as usize).copied().unwrap_or(f64::NAN)
}

/// Added to a value's size before an error is taken as a share of it, so that values near zero don't count for all.
pub(crate) fn least_size(values: impl Iterator<Item = f64>) -> f64 {
    0.05 * quantile(values.map(f64::abs).filter(|size| *size > 0.0), 0.5).max(f64::MIN_POSITIVE)
}
