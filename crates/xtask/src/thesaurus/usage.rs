//! How opinions use each word: how widely, and beside which other words.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use headnote_text::is_stop_word;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::statutory::Archive;

/// A word in fewer opinions is left out.
const MIN_OPINIONS: usize = 6;
/// How many content words on each side are a word's context.
const WINDOW: usize = 2;

pub struct Usage {
    /// Content lemmas, those in most opinions first.
    pub words: Vec<String>,
    ranks: FxHashMap<String, usize>,
    /// Unit vectors of positive pointwise mutual information with each context word.
    contexts: Vec<BTreeMap<usize, f64>>,
    /// The lemmas of each opinion.
    pub opinions: Vec<Vec<String>>,
}

impl Usage {
    pub fn read(data: &Path) -> Result<Usage> {
        let mut texts = BTreeMap::new();
        for archive in Archive::all(data)? {
            texts.extend(archive.opinions()?);
        }
        let opinions: Vec<_> =
            texts.values().map(|o| headnote_thesaurus::lemmas(&o.text)).collect();
        let mut spread = FxHashMap::<&String, usize>::default();
        for word in opinions.iter().flat_map(|lemmas| lemmas.iter().collect::<FxHashSet<_>>()) {
            *spread.entry(word).or_default() += 1;
        }
        spread.retain(|word, count| *count >= MIN_OPINIONS && is_content(word));
        let mut words: Vec<String> = spread.keys().map(|&word| word.clone()).collect();
        words.sort_by_cached_key(|word| (std::cmp::Reverse(spread[word]), word.clone()));
        let ranks: FxHashMap<_, _> = words.iter().cloned().zip(0..).collect();

        let mut counts = vec![FxHashMap::<usize, f64>::default(); words.len()];
        for lemmas in &opinions {
            let content: Vec<usize> = lemmas.iter().filter_map(|w| ranks.get(w).copied()).collect();
            for window in content.windows(WINDOW + 1) {
                for &other in &window[1..] {
                    *counts[window[0]].entry(other).or_default() += 1.0;
                    *counts[other].entry(window[0]).or_default() += 1.0;
                }
            }
        }
        Ok(Usage { words, ranks, contexts: weigh(&counts), opinions })
    }

    pub fn has(&self, word: &str) -> bool {
        self.ranks.contains_key(word)
    }

    /// The cosine of two words' contexts.
    pub fn similarity(&self, a: &str, b: &str) -> f64 {
        let [a, b] = [a, b].map(|word| &self.contexts[self.ranks[word]]);
        a.iter().filter_map(|(context, weight)| Some(weight * b.get(context)?)).sum()
    }
}

fn is_content(word: &str) -> bool {
    word.len() > 2 && word.bytes().all(|b| b.is_ascii_lowercase()) && !is_stop_word(word)
}

fn weigh(counts: &[FxHashMap<usize, f64>]) -> Vec<BTreeMap<usize, f64>> {
    let totals: Vec<f64> = counts.iter().map(|row| row.values().sum()).collect();
    let all: f64 = totals.iter().sum();
    let unit_vector = |(row, total): (&FxHashMap<usize, f64>, &f64)| {
        let weights = row.iter().map(|(&c, count)| (c, (count * all / (total * totals[c])).ln()));
        let mut vector: BTreeMap<_, _> = weights.filter(|&(_, weight)| weight > 0.0).collect();
        let length = vector.values().map(|weight| weight * weight).sum::<f64>().sqrt();
        vector.values_mut().for_each(|weight| *weight /= length);
        vector
    };
    counts.iter().zip(&totals).map(unit_vector).collect()
}
