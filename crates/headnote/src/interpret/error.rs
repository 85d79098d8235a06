//! What can go wrong in interpreting a term.

/// Why a query, a training run or a model file failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The term cannot be searched for.
    #[error(transparent)]
    Term(#[from] headnote_text::TermError),
    /// The provision has no words.
    #[error("the provision is empty")]
    EmptyProvision,
    /// The provision is longer than any section of a code.
    #[error("the provision has {0} bytes, and the limit is 1,000,000")]
    LongProvision(usize),
    /// The provision's citation cannot be read.
    #[error(transparent)]
    Citation(#[from] headnote_cite::ParseProvisionError),
    /// A label is not one of the four values.
    #[error("{0:?} is not a value: use high, certain, potential or no")]
    Value(String),
    /// The labelled sentences cannot train a model.
    #[error("training needs sentences that mention their term, with at least two different values")]
    TooFewLabels,
    /// A learner failed.
    #[error(transparent)]
    Learn(#[from] headnote_learn::Error),
    /// A model file could not be written or read.
    #[error(transparent)]
    Store(#[from] headnote_store::Error),
    /// Every document of the corpus failed to be read.
    #[error("no document could be read: {}", .0.first().map(ToString::to_string).unwrap_or_default())]
    Unreadable(Vec<headnote_corpus::Error>),
}
