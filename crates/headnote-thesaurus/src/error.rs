//! What can go wrong in reading synonym sets.

use std::io;
use std::path::PathBuf;

use crate::set::MAX_TERM_BYTES;

/// A mapping's sets grow with the product of its sides.
pub(crate) const MAX_MAPPING_SIDE: usize = 100;

/// Why a thesaurus could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read as UTF-8 text.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        cause: io::Error,
    },
    /// A line is not a synonym set.
    #[error("{}line {line}: {problem}", path.as_ref().map_or(String::new(), |p| format!("{}, ", p.display())))]
    Line {
        /// The file, if the text came from one.
        path: Option<PathBuf>,
        /// The line's number, from 1.
        line: usize,
        /// What is wrong with it.
        problem: Problem,
    },
}

/// What is wrong with one set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// There are fewer than two different terms.
    #[error("a set needs two or more different terms, separated by commas")]
    TooFewTerms,
    /// A term is longer than 200 bytes.
    #[error("a term is longer than {MAX_TERM_BYTES} bytes; separate terms with commas")]
    TermTooLong,
    /// A term has no letter, digit or symbol to match, or has a control character.
    #[error("{0:?} is not a word or phrase")]
    NotATerm(String),
    /// A Solr mapping has an empty side, or a second arrow.
    #[error("a mapping needs one \"=>\", with terms on both sides")]
    BadMapping,
    /// A Solr mapping has over 100 terms on both sides.
    #[error("a mapping has over {MAX_MAPPING_SIDE} terms on both sides; write it as one set")]
    MappingTooLarge,
    /// A Solr mapping stands in a plain list of sets.
    #[error("\"=>\" belongs to Solr's format; read the text as a Solr synonym file")]
    UnexpectedMapping,
    /// A line of a WordNet data file is not a synset.
    #[error("expected a WordNet synset: offset, file number, type, word count, then the words")]
    BadSynset,
}
