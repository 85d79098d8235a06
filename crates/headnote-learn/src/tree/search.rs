//! Gathers the entries that some features have at a node, by whichever way is cheapest.
//!
//! A large node filters the features' columns, and a small one reads its own rows. A long run of
//! nodes that each lose a few rows would repeat either effort, so it gets columns of its own.

use std::ops::Range;

use super::grow::{Sample, Subset};
use super::split::{Criterion, Judge};
use crate::columns::{Columns, Entry};

pub(super) struct Search<'a> {
    columns: &'a Columns,
    /// Columns of the rows in a span, each span inside the one before.
    narrower: Vec<(Range<usize>, Columns)>,
    /// The last node searched, and the effort spent on its line of descent since it got columns.
    line: (Range<usize>, usize),
    /// For each feature, its place among the candidates plus one, or else zero.
    slots: Vec<u32>,
    buckets: Vec<Vec<Entry>>,
    filtered: Vec<Entry>,
    pub judge: Judge,
}

impl<'a> Search<'a> {
    pub fn new(sample: &Sample<'a>, criterion: Criterion, min_leaf: usize) -> Self {
        Self {
            columns: sample.rows.columns(),
            narrower: Vec::new(),
            line: (0..0, 0),
            slots: vec![0; sample.rows.n_features()],
            buckets: Vec::new(),
            filtered: vec![Entry::default(); sample.rows.len() + 1],
            judge: Judge::new(criterion, min_leaf),
        }
    }

    /// Looks for the best split on `candidates`, and tells whether there is one. Of equal splits
    /// the earliest wins. With `first_only`, so does the earliest feature that can split at all.
    pub fn run(
        &mut self,
        sample: &Sample<'_>,
        subset: &Subset,
        candidates: &[u32],
        first_only: bool,
    ) -> bool {
        self.judge.start(subset);
        // Reading an entry costs 1. Placing it costs more, and more again if it must be sorted.
        let placing = if sample.rows.is_binary() { 3 } else { 12 };
        self.narrow(sample, subset, placing);
        let columns = self.narrower.last().map_or(self.columns, |narrower| &narrower.1);
        let by_columns: usize = candidates.iter().map(|&f| columns.get(f).len()).sum();
        let placed = by_columns.saturating_mul(subset.n_entries) / columns.n_entries().max(1);
        let by_rows = subset.n_entries + 8 * subset.span.len() + placing * placed;
        let from_rows = by_rows < by_columns;
        self.line.1 += by_rows.min(by_columns);
        if from_rows {
            self.fill_buckets(sample, subset, candidates);
        }
        let columns = self.narrower.last().map_or(self.columns, |narrower| &narrower.1);
        for (slot, &feature) in candidates.iter().enumerate() {
            let entries = if from_rows {
                let bucket = &mut self.buckets[slot];
                if !sample.rows.is_binary() {
                    bucket.sort_unstable_by_key(|entry| sort_key(entry.value));
                }
                bucket.as_slice()
            } else {
                let mut len = 0;
                for &entry in columns.get(feature) {
                    self.filtered[len] = entry;
                    len += usize::from(sample.holds(subset, entry.row));
                }
                &self.filtered[..len]
            };
            if !entries.is_empty() {
                let least = self.columns.get(feature)[0].value;
                self.judge.consider(sample, subset, feature, entries, least);
                if first_only && self.judge.found() {
                    break;
                }
            }
        }
        self.judge.found()
    }

    /// Gives `subset` columns of its own, once doing without has cost as much as they would.
    fn narrow(&mut self, sample: &Sample<'_>, subset: &Subset, placing: usize) {
        while self.narrower.pop_if(|narrower| !subset.is_within(&narrower.0)).is_some() {}
        let spent = if subset.is_within(&self.line.0) { self.line.1 } else { 0 };
        self.line = (subset.span.clone(), spent);
        let columns = self.narrower.last().map_or(self.columns, |narrower| &narrower.1);
        let price = sample.rows.n_features() + placing * subset.n_entries;
        if spent > price && 2 * subset.n_entries <= columns.n_entries() {
            let own = Columns::new(sample.rows, sample.members(subset.span.clone()));
            self.narrower.push((subset.span.clone(), own));
            self.line.1 = 0;
        }
    }

    fn fill_buckets(&mut self, sample: &Sample<'_>, subset: &Subset, candidates: &[u32]) {
        if self.buckets.len() < candidates.len() {
            self.buckets.resize_with(candidates.len(), Vec::new);
        }
        for ((slot, &feature), bucket) in (1..).zip(candidates).zip(&mut self.buckets) {
            self.slots[feature as usize] = slot;
            bucket.clear();
        }
        for (row, entries) in sample.members(subset.span.clone()) {
            if entries.features().len() > 4 * candidates.len() && is_dense(entries.features()) {
                for (&feature, bucket) in candidates.iter().zip(&mut self.buckets) {
                    let value = entries.get(feature);
                    if value != 0.0 {
                        bucket.push(Entry { row, value });
                    }
                }
                continue;
            }
            for (feature, value) in entries.iter() {
                if let Some(slot) = self.slots[feature as usize].checked_sub(1) {
                    self.buckets[slot as usize].push(Entry { row, value });
                }
            }
        }
        candidates.iter().for_each(|&feature| self.slots[feature as usize] = 0);
    }
}

fn is_dense(features: &[u32]) -> bool {
    features.last().is_some_and(|&last| last as usize + 1 == features.len())
}

/// An integer that sorts as the value does.
fn sort_key(value: f32) -> i32 {
    let bits = value.to_bits() as i32;
    bits ^ ((bits >> 31) as u32 >> 1) as i32
}
