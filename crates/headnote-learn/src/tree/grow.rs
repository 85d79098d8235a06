//! Grows one tree without recursion.
//!
//! On words, most splits peel a few rows off a large node. So a split costs only as much as the
//! rows that have its feature: those are swapped out, and the rest keep their place.

use std::ops::Range;

use super::nodes::{SavedNode, Tree};
use super::split::Split;
use crate::columns::Entry;
use crate::error::{Result, require_some};
use crate::{Row, Rows};

/// When a node may no longer be split.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub max_depth: usize,
    pub min_leaf: usize,
}

impl Limits {
    pub const NONE: Self = Self { max_depth: usize::MAX, min_leaf: 1 };

    pub fn check(self) -> Result<()> {
        require_some("the leaf size", self.min_leaf)
    }
}

/// What a tree knows of one row.
#[derive(Clone, Copy)]
pub(super) struct Example {
    pub weight: f64,
    pub class: u32,
}

/// The rows that a tree is grown on, kept so that each node's rows are adjacent.
pub(super) struct Sample<'a> {
    pub rows: &'a Rows,
    pub examples: Vec<Example>,
    order: Vec<u32>,
    /// Each row's index in `order`, or `u32::MAX` for a row of no weight.
    positions: Vec<u32>,
    n_classes: usize,
}

/// The rows at one node.
#[derive(Clone)]
pub(super) struct Subset {
    pub span: Range<usize>,
    pub n_entries: usize,
    pub class_weights: Vec<f64>,
    /// Tells purity exactly, where subtracted weights might leave a residue.
    class_counts: Vec<u32>,
}

impl Subset {
    /// Whether this node descends from the one that had `span`.
    pub fn is_within(&self, span: &Range<usize>) -> bool {
        span.start <= self.span.start && self.span.end <= span.end
    }
}

impl<'a> Sample<'a> {
    pub fn new(rows: &'a Rows, labels: &[usize], weights: &[f64], n_classes: usize) -> Self {
        let example = |(&label, &weight)| Example { weight, class: label as u32 };
        let examples = labels.iter().zip(weights).map(example).collect();
        let order: Vec<u32> = (0..).zip(weights).filter(|row| *row.1 > 0.0).map(|r| r.0).collect();
        let mut positions = vec![u32::MAX; rows.len()];
        (0..).zip(&order).for_each(|(at, &row)| positions[row as usize] = at);
        Self { rows, examples, order, positions, n_classes }
    }

    /// The rows in a span, each with its index.
    pub fn members(&self, span: Range<usize>) -> impl Iterator<Item = (u32, Row<'a>)> + Clone {
        self.order[span].iter().map(|&row| (row, self.rows.row(row as usize)))
    }

    #[inline]
    pub fn holds(&self, subset: &Subset, row: u32) -> bool {
        let position = self.positions[row as usize] as usize;
        position.wrapping_sub(subset.span.start) < subset.span.end - subset.span.start
    }

    fn subset(&self, span: Range<usize>) -> Subset {
        let mut subset = Subset {
            span: span.clone(),
            n_entries: 0,
            class_weights: vec![0.0; self.n_classes],
            class_counts: vec![0; self.n_classes],
        };
        for (index, row) in self.members(span) {
            let Example { weight, class } = self.examples[index as usize];
            subset.n_entries += row.features().len();
            subset.class_weights[class as usize] += weight;
            subset.class_counts[class as usize] += 1;
        }
        subset
    }

    /// Takes the rows of `moved` out of `subset`, and returns them as a subset of their own.
    fn peel(&mut self, subset: &mut Subset, moved: &[Entry]) -> Subset {
        let start = subset.span.start;
        for (to, entry) in (start..).zip(moved) {
            let from = self.positions[entry.row as usize];
            self.positions[self.order[to] as usize] = from;
            self.positions[entry.row as usize] = to as u32;
            self.order.swap(to, from as usize);
        }
        let peeled = self.subset(start..start + moved.len());
        subset.span.start = peeled.span.end;
        subset.n_entries -= peeled.n_entries;
        let mut cancelled = false;
        for class in 0..self.n_classes {
            subset.class_counts[class] -= peeled.class_counts[class];
            let weight = &mut subset.class_weights[class];
            *weight -= peeled.class_weights[class];
            match subset.class_counts[class] {
                0 => *weight = 0.0,
                _ => cancelled |= *weight < peeled.class_weights[class] * 1e-6,
            }
        }
        if cancelled {
            *subset = self.subset(subset.span.clone());
        }
        peeled
    }
}

/// A way to choose each node's split.
pub(super) trait Splitter {
    /// The split for `subset`, if it has one. The larger child of a split is asked about next.
    fn split(&mut self, sample: &Sample<'_>, subset: &Subset) -> Option<&Split>;
}

/// A tree as it grows. Children come after their parent.
pub(super) enum Draft {
    Split { feature: u32, threshold: f32, no: usize, yes: usize },
    Leaf(Vec<(u32, f32)>),
}

pub(super) fn grow(mut sample: Sample<'_>, limits: Limits, by: &mut impl Splitter) -> Vec<Draft> {
    let mut drafts = vec![Draft::Leaf(Vec::new())];
    let mut pending = vec![(0, 0, sample.subset(0..sample.order.len()))];
    while let Some((node, depth, mut subset)) = pending.pop() {
        let mixed = subset.class_counts.iter().filter(|&&count| count > 0).count() > 1;
        let open = mixed && depth < limits.max_depth && subset.span.len() / 2 >= limits.min_leaf;
        let Some(split) = open.then(|| by.split(&sample, &subset)).flatten() else {
            drafts[node] = leaf(&subset.class_weights);
            continue;
        };
        let peeled = sample.peel(&mut subset, &split.moved);
        let (no, yes) = (drafts.len(), drafts.len() + 1);
        drafts.extend([Draft::Leaf(Vec::new()), Draft::Leaf(Vec::new())]);
        drafts[node] = Draft::Split { feature: split.feature, threshold: split.threshold, no, yes };
        let (moved_to, stayed_in) = if split.threshold < 0.0 { (no, yes) } else { (yes, no) };
        let mut children = [(moved_to, depth + 1, peeled), (stayed_in, depth + 1, subset)];
        children.sort_by_key(|child| child.2.n_entries);
        pending.extend(children);
    }
    drafts
}

pub(super) fn leaf(class_weights: &[f64]) -> Draft {
    let present = (0..).zip(class_weights).filter(|class| *class.1 > 0.0);
    Draft::Leaf(present.map(|(class, &w)| (class, (w as f32).max(f32::MIN_POSITIVE))).collect())
}

/// Lays out the drafts that the root reaches.
pub(super) fn finish(mut drafts: Vec<Draft>) -> Result<Tree> {
    let mut saved = Vec::with_capacity(drafts.len());
    let mut pending = vec![0];
    while let Some(node) = pending.pop() {
        saved.push(match &mut drafts[node] {
            Draft::Split { feature, threshold, no, yes } => {
                pending.extend([*yes, *no]);
                SavedNode::Above(*feature, *threshold)
            }
            Draft::Leaf(classes) => SavedNode::Weights(std::mem::take(classes)),
        });
    }
    saved.try_into()
}
