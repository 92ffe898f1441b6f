//! Why there is no suite.

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// No row is valid. These constraints clash, and would not without any one of them. That a row holds at most one
    /// negative value may take part, and with an empty list is the whole cause.
    Contradiction(Vec<usize>),
    TooLarge {
        strength: usize,
        tuples: f64,
        excess: Excess,
        /// The highest strength at which the model is within the limits, if lowering that is enough.
        fitting_strength: Option<usize>,
    },
    /// Before any suite was complete.
    Interrupted,
}

/// The limit that a model is past. Constraints are not taken into account.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excess {
    Tuples {
        most: f64,
    },
    /// Sets of parameters whose values are combined.
    ParameterSets {
        count: f64,
        most: f64,
    },
    /// The suite would have at least `count` rows.
    Rows {
        count: f64,
        most: f64,
    },
}
