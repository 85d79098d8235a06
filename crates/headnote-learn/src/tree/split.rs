//! Weighs the splits that a feature offers, touching only entries that are not zero.

use super::grow::{Sample, Subset};
use crate::columns::Entry;

/// Gains closer than this share of a node's weight are equal.
pub(super) const TIE: f64 = 1e-11;

#[derive(Clone, Copy)]
pub(super) enum Criterion {
    Entropy,
    Gini,
}

impl Criterion {
    /// The impurity of a set of rows, times its weight.
    #[inline]
    pub fn impurity(self, class_weights: impl Iterator<Item = f64>) -> f64 {
        let (mut total, mut sum) = (0.0, 0.0);
        match self {
            Self::Entropy => {
                for weight in class_weights.filter(|&weight| weight > 0.0) {
                    total += weight;
                    sum += weight * weight.ln();
                }
                if total > 0.0 { total * total.ln() - sum } else { 0.0 }
            }
            Self::Gini => {
                for weight in class_weights {
                    total += weight;
                    sum += weight * weight;
                }
                if total > 0.0 { total - sum / total } else { 0.0 }
            }
        }
    }

    /// The impurity that remains once `side` is parted from `all`.
    #[inline]
    pub fn remaining(self, all: &[f64], side: &[f64]) -> f64 {
        self.impurity(side.iter().copied()) + self.impurity_without(all, side)
    }

    #[inline]
    pub fn impurity_without(self, all: &[f64], side: &[f64]) -> f64 {
        self.impurity(all.iter().zip(side).map(|(all, side)| (all - side).max(0.0)))
    }
}

#[derive(Default)]
pub(super) struct Split {
    pub feature: u32,
    pub threshold: f32,
    /// The rows on the other side of the threshold from zero.
    pub moved: Vec<Entry>,
}

/// Weighs the thresholds of one feature after another, and keeps the best.
pub(super) struct Judge {
    criterion: Criterion,
    min_leaf: usize,
    /// If set, each feature gets one threshold, drawn between its least and greatest value.
    pub random_thresholds: Option<fastrand::Rng>,
    side: Vec<f64>,
    tie: f64,
    lowest: f64,
    pub best: Split,
}

impl Judge {
    pub fn new(criterion: Criterion, min_leaf: usize) -> Self {
        Self {
            criterion,
            min_leaf,
            random_thresholds: None,
            side: Vec::new(),
            tie: 0.0,
            lowest: f64::INFINITY,
            best: Split::default(),
        }
    }

    pub fn start(&mut self, subset: &Subset) {
        self.side.resize(subset.class_weights.len(), 0.0);
        self.tie = TIE * subset.class_weights.iter().sum::<f64>();
        self.lowest = f64::INFINITY;
    }

    pub fn found(&self) -> bool {
        self.lowest < f64::INFINITY
    }

    /// `entries` are the feature's at this node, in rising order; `least` is its least anywhere.
    pub fn consider(
        &mut self,
        sample: &Sample<'_>,
        subset: &Subset,
        feature: u32,
        entries: &[Entry],
        least: f32,
    ) {
        let has_zeros = entries.len() < subset.span.len();
        let found = if let Some(rng) = &mut self.random_thresholds {
            let (mut low, mut high) = (entries[0].value, entries[entries.len() - 1].value);
            if has_zeros {
                (low, high) = (low.min(0.0), high.max(0.0));
            }
            let threshold = between(low, high, rng.f64(), least);
            let cut = entries.partition_point(|entry| entry.value <= threshold);
            let moved = if threshold < 0.0 { &entries[..cut] } else { &entries[cut..] };
            self.side.fill(0.0);
            moved.iter().for_each(|entry| self.add(sample, entry));
            self.improves(subset, moved.len()).then_some((threshold, moved))
        } else {
            self.best_threshold(sample, subset, entries, least)
        };
        if let Some((threshold, moved)) = found {
            self.best.feature = feature;
            self.best.threshold = threshold;
            self.best.moved.clear();
            self.best.moved.extend_from_slice(moved);
        }
    }

    /// Sweeps from each end towards zero, so that the zeros are never visited.
    fn best_threshold<'e>(
        &mut self,
        sample: &Sample<'_>,
        subset: &Subset,
        entries: &'e [Entry],
        least: f32,
    ) -> Option<(f32, &'e [Entry])> {
        let has_zeros = entries.len() < subset.span.len();
        let n_negative =
            if least > 0.0 { 0 } else { entries.partition_point(|entry| entry.value < 0.0) };
        let mut found = None;
        self.side.fill(0.0);
        for at in (n_negative..entries.len()).rev() {
            self.add(sample, &entries[at]);
            let below = if at > n_negative { entries[at - 1].value } else { 0.0 };
            if below < entries[at].value && self.improves(subset, entries.len() - at) {
                // Without zeros, the gap around zero is between a negative and a positive value.
                let below = if below == 0.0 && !has_zeros { entries[at - 1].value } else { below };
                let threshold = between(below, entries[at].value, 0.5, least);
                found = Some((
                    threshold,
                    if threshold < 0.0 { &entries[..at] } else { &entries[at..] },
                ));
            }
        }
        self.side.fill(0.0);
        for at in 0..n_negative {
            self.add(sample, &entries[at]);
            let above = if at + 1 < n_negative { entries[at + 1].value } else { 0.0 };
            if entries[at].value < above && self.improves(subset, at + 1) {
                found = Some((between(entries[at].value, above, 0.5, least), &entries[..=at]));
            }
        }
        found
    }

    #[inline]
    fn add(&mut self, sample: &Sample<'_>, entry: &Entry) {
        let example = sample.examples[entry.row as usize];
        self.side[example.class as usize] += example.weight;
    }

    /// Whether parting the `n_moved` rows in `side` from the rest is the best split so far.
    #[inline]
    fn improves(&mut self, subset: &Subset, n_moved: usize) -> bool {
        if n_moved.min(subset.span.len() - n_moved) < self.min_leaf {
            return false;
        }
        let remaining = self.criterion.remaining(&subset.class_weights, &self.side);
        let better = remaining < self.lowest - self.tie;
        if better {
            self.lowest = remaining;
        }
        better
    }
}

/// A threshold that `high` is above and `low` is not. Zero is kept for tests of presence, where
/// `high` is the least value that the feature ever takes.
fn between(low: f32, high: f32, share: f64, least: f32) -> f32 {
    if low == 0.0 && high == least {
        return 0.0;
    }
    let point = (f64::from(low) + (f64::from(high) - f64::from(low)) * share) as f32;
    match point {
        0.0 if low < 0.0 && high > 0.0 => high / 2.0,
        _ if point < high => point,
        _ => low,
    }
}
