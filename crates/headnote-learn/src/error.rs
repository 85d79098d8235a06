//! The crate's one error type.

/// The result of anything here that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why data, a setting or a saved model was refused.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No row has a weight above zero.
    #[error("there are no rows to learn from, or all have a weight of zero")]
    NoRows,
    /// An entry is NaN or infinite.
    #[error("row {row}, feature {feature}: the value is not a finite number")]
    NotFinite {
        /// The row's index.
        row: usize,
        /// The entry's feature.
        feature: u32,
    },
    /// A learner that models counts met a negative value.
    #[error("row {row}, feature {feature}: a count cannot be negative")]
    NegativeCount {
        /// The row's index.
        row: usize,
        /// The entry's feature.
        feature: u32,
    },
    /// A feature, row or class does not exist.
    #[error("{what} {index} is out of range: there are {len}, numbered from 0")]
    OutOfRange {
        /// What was numbered.
        what: &'static str,
        /// The number given.
        index: usize,
        /// How many there are.
        len: usize,
    },
    /// Rows do not have the width that the model was fitted on.
    #[error("the model takes {expected} features, but the rows have {found}")]
    Width {
        /// The model's width.
        expected: usize,
        /// The rows' width.
        found: usize,
    },
    /// Two lists that run in parallel differ in length.
    #[error("expected {expected} {what}, but found {found}")]
    Length {
        /// What the list holds.
        what: &'static str,
        /// The length needed.
        expected: usize,
        /// The length given.
        found: usize,
    },
    /// A setting, weight or target is outside its range.
    #[error("{what} must be {expected}, but is {value:?}")]
    Invalid {
        /// The value's name.
        what: &'static str,
        /// The range allowed.
        expected: &'static str,
        /// The value given.
        value: f64,
    },
    /// The input is past a stated limit.
    #[error("too many {what}: {found}, where the limit is {limit}")]
    TooLarge {
        /// What was counted.
        what: &'static str,
        /// The count.
        found: usize,
        /// The largest count allowed.
        limit: usize,
    },
    /// A saved model contradicts itself.
    #[error("the model is damaged: {0}")]
    Damaged(&'static str),
    /// A learner from outside this crate failed.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}

pub(crate) fn require(
    holds: bool,
    what: &'static str,
    expected: &'static str,
    value: f64,
) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Invalid { what, expected, value }) }
}

/// The bounds keep products and reciprocals of settings finite.
pub(crate) fn require_positive(what: &'static str, value: f64) -> Result<()> {
    require((1e-15..=1e15).contains(&value), what, "between 1e-15 and 1e15", value)
}

pub(crate) fn require_some(what: &'static str, count: usize) -> Result<()> {
    require(count > 0, what, "at least 1", 0.0)
}

pub(crate) fn require_length(what: &'static str, expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::Length { what, expected, found }) }
}

pub(crate) fn require_width(expected: usize, found: usize) -> Result<()> {
    if expected == found { Ok(()) } else { Err(Error::Width { expected, found }) }
}

pub(crate) fn require_index(what: &'static str, index: usize, len: usize) -> Result<()> {
    if index < len { Ok(()) } else { Err(Error::OutOfRange { what, index, len }) }
}

pub(crate) fn require_at_most(what: &'static str, found: usize, limit: usize) -> Result<()> {
    if found <= limit { Ok(()) } else { Err(Error::TooLarge { what, found, limit }) }
}

pub(crate) fn require_intact(holds: bool, fault: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Damaged(fault)) }
}
