//! Reads Šavelka & Ashley's statutory interpretation set: one zip for each term.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde::de::DeserializeOwned;

/// One term's archive.
pub struct Archive {
    pub slug: String,
    path: PathBuf,
}

#[derive(Deserialize)]
pub struct Opinion {
    pub text: String,
}

impl Archive {
    /// The archives in `data/statutory`, by name.
    pub fn all(data: &Path) -> Result<Vec<Archive>> {
        let folder = data.join("statutory");
        let mut archives = Vec::new();
        for entry in fs::read_dir(&folder).with_context(|| folder.display().to_string())? {
            let path = entry?.path();
            if let Some(slug) = path.file_name().and_then(|n| n.to_str()?.strip_suffix(".zip")) {
                archives.push(Archive { slug: slug.to_owned(), path });
            }
        }
        archives.sort_by(|a, b| a.slug.cmp(&b.slug));
        Ok(archives)
    }

    /// The term's opinions, by id.
    pub fn opinions(&self) -> Result<BTreeMap<String, Opinion>> {
        self.table("opinion")
    }

    pub fn table<T: DeserializeOwned>(&self, name: &str) -> Result<BTreeMap<String, T>> {
        let mut archive = zip::ZipArchive::new(File::open(&self.path)?)?;
        let mut json = String::new();
        archive.by_name(&format!("{}-{name}.json", self.slug))?.read_to_string(&mut json)?;
        serde_json::from_str(&json).with_context(|| self.path.display().to_string())
    }
}

pub fn print_opinions(data: &Path) -> Result<()> {
    let (mut opinions, mut out) = (BTreeMap::new(), std::io::stdout().lock());
    for archive in Archive::all(data)? {
        opinions.extend(archive.opinions()?);
    }
    for (id, Opinion { text }) in opinions {
        writeln!(out, "{}", serde_json::json!({ "id": id, "text": text }))?;
    }
    Ok(())
}
