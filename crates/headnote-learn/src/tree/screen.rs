//! ID3's choice of split: every feature competes, but few are read.
//!
//! The class weights of the rows that have each feature are carried from a node to its larger
//! child by subtracting the smaller. They give the gain of a binary feature and bound that of any
//! other, so only the features that could win go on to the exact search.

use std::ops::Range;

use super::grow::{Sample, Splitter, Subset};
use super::search::Search;
use super::split::{Criterion, Split, TIE};

/// The slack, as a share of the weight first counted, that covers rounding in the subtractions.
const SLACK: f64 = 100.0 * TIE;

pub(super) struct Screen<'a> {
    search: Search<'a>,
    min_leaf: usize,
    n_classes: usize,
    /// Whether all of a feature's entries are equal.
    binary: Vec<bool>,
    /// The impurity that each feature's presence leaves at the root, which settles ties.
    left_at_root: Vec<f64>,
    /// The rows that the tallies describe.
    counted: Range<usize>,
    slack: f64,
    /// Features by classes.
    weights: Vec<f64>,
    counts: Vec<u32>,
    /// The features whose count may be above zero.
    present: Vec<u32>,
    contenders: Vec<(u32, f64)>,
    candidates: Vec<u32>,
}

impl<'a> Screen<'a> {
    pub fn new(sample: &Sample<'a>, n_classes: usize, min_leaf: usize) -> Self {
        let width = sample.rows.n_features();
        let columns = sample.rows.columns();
        let is_binary = |feature| {
            let column = columns.get(feature);
            column.first().map(|entry| entry.value) == column.last().map(|entry| entry.value)
        };
        Self {
            search: Search::new(sample, Criterion::Entropy, min_leaf),
            min_leaf,
            n_classes,
            binary: (0..width as u32).map(is_binary).collect(),
            left_at_root: Vec::new(),
            counted: 0..0,
            slack: 0.0,
            weights: vec![0.0; width * n_classes],
            counts: vec![0; width],
            present: Vec::new(),
            contenders: Vec::new(),
            candidates: Vec::new(),
        }
    }

    /// Brings the tallies to `subset`.
    fn count(&mut self, sample: &Sample<'_>, subset: &Subset) {
        let (old, new) = (self.counted.clone(), subset.span.clone());
        self.counted = new.clone();
        if subset.is_within(&old) && old.len() < 2 * new.len() {
            let gone = sample.members(old.start..new.start).chain(sample.members(new.end..old.end));
            for (index, row) in gone {
                let example = sample.examples[index as usize];
                for &feature in row.features() {
                    let feature = feature as usize;
                    self.counts[feature] -= 1;
                    let weights = &mut self.weights[feature * self.n_classes..][..self.n_classes];
                    weights[example.class as usize] -= example.weight;
                }
            }
            self.present.retain(|&feature| self.counts[feature as usize] > 0);
            return;
        }
        self.present.drain(..).for_each(|feature| self.counts[feature as usize] = 0);
        self.slack = SLACK * subset.class_weights.iter().sum::<f64>();
        for (index, row) in sample.members(new) {
            let example = sample.examples[index as usize];
            for &feature in row.features() {
                let at = feature as usize;
                let weights = &mut self.weights[at * self.n_classes..][..self.n_classes];
                if self.counts[at] == 0 {
                    self.present.push(feature);
                    weights.fill(0.0);
                }
                self.counts[at] += 1;
                weights[example.class as usize] += example.weight;
            }
        }
    }

    /// Lists the features whose gain could be the highest.
    fn shortlist(&mut self, subset: &Subset) {
        let all = &subset.class_weights;
        let total: f64 = all.iter().sum();
        let impurity = Criterion::Entropy.impurity(all.iter().copied());
        let inverses: Vec<f64> = all.iter().map(|&w| if w > 0.0 { 1.0 / w } else { 0.0 }).collect();
        let mut assured = f64::NEG_INFINITY;
        self.contenders.clear();
        for &feature in &self.present {
            let at = feature as usize;
            let count = self.counts[at] as usize;
            let parts = count.min(subset.span.len() - count) >= self.min_leaf;
            let binary = self.binary[at] || count == 1;
            if count < self.min_leaf || (binary && !parts) {
                continue;
            }
            let side = &self.weights[at * self.n_classes..][..self.n_classes];
            if binary {
                // The gain is at most Pearson's χ², which needs no logarithm.
                let weight: f64 = side.iter().sum();
                let squares: f64 = side.iter().zip(&inverses).map(|(w, inv)| w * w * inv).sum();
                let spread = total * (total * squares - weight * weight);
                if spread < (assured - self.slack) * weight * (total - weight) {
                    continue;
                }
            }
            // Any threshold leaves the rows without the feature together, and their impurity.
            let mut bound = impurity - Criterion::Entropy.impurity_without(all, side);
            if binary {
                bound -= Criterion::Entropy.impurity(side.iter().copied());
                assured = assured.max(bound);
            }
            if bound >= assured - self.slack {
                self.contenders.push((feature, bound));
            }
        }
        let left = self.contenders.iter().filter(|contender| contender.1 >= assured - self.slack);
        self.candidates.clear();
        self.candidates.extend(left.map(|contender| contender.0));
        let left = |&feature: &u32| self.left_at_root[feature as usize];
        self.candidates.sort_unstable_by(|a, b| left(a).total_cmp(&left(b)).then(a.cmp(b)));
    }
}

impl Splitter for Screen<'_> {
    fn split(&mut self, sample: &Sample<'_>, subset: &Subset) -> Option<&Split> {
        self.count(sample, subset);
        if self.left_at_root.is_empty() {
            let left = |side| Criterion::Entropy.remaining(&subset.class_weights, side);
            self.left_at_root = self.weights.chunks(self.n_classes).map(left).collect();
        }
        self.shortlist(subset);
        self.search.run(sample, subset, &self.candidates, false).then_some(&self.search.judge.best)
    }
}
