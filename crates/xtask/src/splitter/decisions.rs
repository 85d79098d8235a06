//! Reads the decisions of Šavelka, Walker, Grabmair & Ashley, with their gold sentences.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde::Deserialize;

pub const COLLECTIONS: [&str; 4] = ["bva", "cyber_crime", "intellectual_property", "scotus"];

/// Boundaries are counts of the non-space characters before them, so re-wrapping moves none.
pub struct Decision {
    pub collection: &'static str,
    pub text: String,
    pub ends: BTreeSet<usize>,
    /// Boundaries in text that no gold sentence covers, which count neither way.
    pub unmarked: BTreeSet<usize>,
}

#[derive(Deserialize)]
struct Record {
    text: String,
    annotations: Vec<Annotation>,
}

#[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
struct Annotation {
    start: usize,
    end: usize,
}

pub fn read(data: &Path) -> Result<Vec<Decision>> {
    let mut decisions = Vec::new();
    for collection in COLLECTIONS {
        let path = data.join(format!("sentences/{collection}.json"));
        let json = fs::read_to_string(&path).with_context(|| path.display().to_string())?;
        for Record { text, mut annotations } in
            serde_json::from_str::<BTreeMap<String, _>>(&json)?.into_values()
        {
            let by_byte = solid_counts(&text);
            let offsets = text.char_indices().map(|(at, _)| at).chain([text.len()]);
            let solid: Vec<usize> = offsets.map(|at| by_byte[at]).collect();
            let (mut ends, mut unmarked, mut last) = (BTreeSet::new(), BTreeSet::new(), 0);
            annotations.sort();
            for Annotation { start, end } in annotations {
                unmarked.extend(solid[last] + 1..=solid[start]);
                ends.insert(solid[end]);
                last = end;
            }
            decisions.push(Decision { collection, text, unmarked: &unmarked - &ends, ends });
        }
    }
    Ok(decisions)
}

/// For each byte offset, how many non-space characters precede it.
pub fn solid_counts(text: &str) -> Vec<usize> {
    let (mut counts, mut solid) = (Vec::with_capacity(text.len() + 1), 0);
    for letter in text.chars() {
        counts.extend(std::iter::repeat_n(solid, letter.len_utf8()));
        solid += usize::from(!letter.is_whitespace());
    }
    counts.push(solid);
    counts
}
