#![doc = include_str!("../README.md")]

mod annotate;
mod citation;
mod lexicon;
mod provision;
mod record;
mod resolve;
mod scan;
mod tables;
mod text;

pub use annotate::{Escape, annotate};
pub use citation::{Authority, Citation, Court, Form, Kind, Reported, authorities};
pub use provision::{ParseProvisionError, Provision};

use tables::Tables;

/// Finds and resolves the citations in a document.
///
/// All extractors share one set of tables, which the first reads in a few milliseconds.
///
/// ```
/// use headnote_cite::{Extractor, Kind};
///
/// let citations = Extractor::new().extract("See 35 U.S.C. § 271(a); id. § 154.");
/// assert_eq!(citations[1].kind(), Kind::Statute);
/// assert_eq!(citations[1].provision().unwrap().to_string(), "35 U.S.C. § 154");
/// ```
#[derive(Clone, Copy)]
pub struct Extractor {
    tables: &'static Tables,
}

impl Extractor {
    /// An extractor for US federal and state citations.
    pub fn new() -> Self {
        Extractor { tables: Tables::shared() }
    }

    /// The citations in `text`, resolved and in order. Their spans do not overlap.
    ///
    /// Pass a whole document, since short forms are resolved against the rest of it.
    /// Time is linear in its length.
    pub fn extract<'t>(&self, text: &'t str) -> Vec<Citation<'t>> {
        resolve::resolve(text, scan::Scanner::new(text, self.tables).run())
    }
}

impl Default for Extractor {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Extractor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Extractor").finish_non_exhaustive()
    }
}
