//! Why an input could not be used.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// A file or record that could not be read, with its place.
#[derive(Debug, thiserror::Error)]
pub struct Error {
    path: PathBuf,
    line: Option<usize>,
    fault: Fault,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("the text is not valid UTF-8")]
    Encoding,
    #[error("not a .txt or .jsonl file")]
    Format,
    #[error("the document is larger than the limit of {} MiB", crate::pending::LARGEST >> 20)]
    TooLarge,
    #[error("malformed record: {0}")]
    Record(String),
}

impl Error {
    pub(crate) fn new(path: &Path, line: Option<usize>, fault: impl Into<Fault>) -> Self {
        Error { path: path.to_owned(), line, fault: fault.into() }
    }

    /// The file; `-` is standard input.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The record's line, from 1, in a file of many.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.line.map_or(Ok(()), |line| write!(f, ":{line}"))?;
        write!(f, ": {}", self.fault)
    }
}
