//! Counts the opinions that use each lemma.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use headnote::interpret::training::content_lemmas;

use super::labelled;
use crate::in_workspace;

const FEWEST_OPINIONS: usize = 3;

pub fn build(data: &Path) -> Result<()> {
    let opinions = labelled::opinions(data)?;
    let mut counts = BTreeMap::new();
    for opinion in opinions.values() {
        for lemma in content_lemmas(&opinion.text).collect::<BTreeSet<_>>() {
            *counts.entry(lemma).or_insert(0) += 1;
        }
    }
    let mut table = format!("{}\n", opinions.len());
    for (lemma, count) in counts.into_iter().filter(|(_, count)| *count >= FEWEST_OPINIONS) {
        writeln!(table, "{lemma} {count}")?;
    }
    Ok(fs::write(in_workspace("crates/headnote/data/idf.txt"), table)?)
}
