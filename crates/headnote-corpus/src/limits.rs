//! How much input is accepted.

/// The most bytes in one document or record, once decompressed.
pub(crate) const DOCUMENT: usize = 64 << 20;

/// The most bytes in a PDF or DOCX file, which holds images too, and in one stream of a PDF.
pub(crate) const CONTAINER: usize = 256 << 20;

/// How far an oversized record is followed, in search of the next one.
pub(crate) const SKIPPED: usize = 1 << 30;
