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
    #[error("the rest of the file cannot be read: {0}")]
    Rest(io::Error),
    #[error(
        "the text is not valid {0}; name its encoding with --encoding, such as windows-1252 or utf-16le"
    )]
    Encoding(&'static str),
    #[error(
        "not a text, HTML, PDF, DOCX, JSON or CSV file; if it is one, say which with --input-format"
    )]
    Format,
    #[cfg(not(feature = "all-formats"))]
    #[error("reading this needs the `{0}` feature of headnote-corpus")]
    #[allow(dead_code, reason = "every feature may be named singly")]
    Feature(&'static str),
    #[error("the document is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("malformed record: {0}")]
    Record(String),
    #[error("{0}")]
    Content(String),
}

impl Error {
    pub(crate) fn new(path: &Path, line: Option<usize>, fault: impl Into<Fault>) -> Self {
        Error { path: path.to_owned(), line, fault: fault.into() }
    }

    /// The file; `-` is standard input.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The line, from 1, on which the record starts or the text stops decoding.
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
