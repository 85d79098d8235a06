//! What can go wrong in learning factors.

/// Why mark-up, a domain, a training run or a model file failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A mark is not well formed.
    #[error("{document}:{line}:{column}: {fault}")]
    Mark {
        /// The document's id, which for a text file is its path.
        document: String,
        /// The line, from 1.
        line: usize,
        /// The character within the line, from 1.
        column: usize,
        /// What is wrong there.
        fault: MarkFault,
    },
    /// A declared name could not be told from the text around it.
    #[error("{0:?} cannot name a mark: use letters and digits, with - or _ between them")]
    Name(String),
    /// There is nothing to learn.
    #[error(
        "no sentence is marked: write [f1 … f1] around it, declare your own names for marks, or give it \"labels\""
    )]
    NoMarks,
    /// A factor has no negative example.
    #[error("every sentence is marked {0:?}: learning needs some that are not")]
    AllMarked(String),
    /// There are more factors than any scheme of indexing has.
    #[error("there are {0} different factors, and the limit is 1,000")]
    TooManyFactors(usize),
    /// No case would be left to test on.
    #[error("evaluation needs at least two cases")]
    TooFewCases,
    /// A row of a domain is not well formed.
    #[error("line {line}: {fault}")]
    Domain {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        fault: String,
    },
    /// A case has a factor that its domain does not.
    #[error("{case} has the factor {factor:?}, which the domain does not define")]
    UnknownFactor {
        /// The precedent's id, or "the problem".
        case: String,
        /// The factor, as it was given.
        factor: String,
    },
    /// A learner failed.
    #[error(transparent)]
    Learn(#[from] headnote_learn::Error),
    /// A model file could not be written or read.
    #[error(transparent)]
    Store(#[from] headnote_store::Error),
}

/// What is wrong with a mark. Each holds the factor's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarkFault {
    /// It is still open at the end of the text, or where the same factor opens again.
    #[error("the mark [{0} is not closed: end its text with {0}]")]
    Unclosed(String),
    /// It closes a factor that is not open.
    #[error("{0}] does not match an open mark: start its text with [{0}")]
    Mismatched(String),
    /// It encloses no words.
    #[error("the mark [{0} holds no text: write [{0} the sentence {0}]")]
    Empty(String),
}
