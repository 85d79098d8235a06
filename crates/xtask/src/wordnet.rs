//! Reads WordNet 3.0's database from `data/thesaurus/wordnet-3.0.tar.xz`.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

/// The contents of an xz file.
pub fn read_xz(path: &Path) -> Result<Vec<u8>> {
    let packed = fs::read(path).with_context(|| path.display().to_string())?;
    let mut bytes = Vec::new();
    lzma_rs::xz_decompress(&mut &packed[..], &mut bytes)?;
    Ok(bytes)
}

/// The database's files, by name.
pub fn files(data: &Path) -> Result<BTreeMap<String, String>> {
    let bytes = read_xz(&data.join("thesaurus/wordnet-3.0.tar.xz"))?;
    let mut files = BTreeMap::new();
    for entry in tar::Archive::new(&bytes[..]).entries()? {
        let (mut entry, mut text) = (entry?, String::new());
        entry.read_to_string(&mut text)?;
        let path = entry.path()?;
        files.insert(path.file_name().unwrap_or_default().to_string_lossy().into_owned(), text);
    }
    Ok(files)
}
