//! The opinions that the text benchmarks read.

use anyhow::Result;
use headnote::{Corpus, Document};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/opinions");

/// The file or folder that `HEADNOTE_OPINIONS` names, or else the invented opinions.
pub fn read() -> Result<Vec<Document>> {
    let path = std::env::var_os("HEADNOTE_OPINIONS").unwrap_or(FIXTURES.into());
    Ok(Corpus::open(path)?.collect::<Result<_, _>>()?)
}
