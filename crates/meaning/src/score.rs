//! A verdict on two widgets or texts.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Score {
    /// From 0 to 1: roughly the chance that they are counterparts.
    pub value: f64,
    /// Words or the lexicon support it, not an embedding alone.
    pub is_worded: bool,
    pub is_opposite: bool,
}

/// One named piece of evidence, from -1 to 1. More speaks for a match, and 0 says nothing.
pub type Signal = (&'static str, f64);

impl Score {
    /// An opposite keeps a little of its value, so that runners-up still have an order.
    pub(crate) fn new(value: f64, is_worded: bool, is_opposite: bool) -> Self {
        let value = if value.is_nan() { 0.0 } else { value.clamp(0.0, 1.0) };
        Self {
            value: if is_opposite { value * 0.05 } else { value },
            is_worded: is_worded && !is_opposite,
            is_opposite,
        }
    }
}

pub fn flag(is_so: bool) -> f64 {
    f64::from(is_so)
}
