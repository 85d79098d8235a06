//! Rows with their labels, weights and feature groups.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::Rows;
use crate::error::{Error, Result, require, require_at_most, require_index, require_length};

/// The greatest number of classes.
pub const MAX_CLASSES: usize = 4096;

/// A named set of features, such as synonyms. [`Id3`](crate::Id3) may ask whether a row has any
/// of them, meaning a value above zero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    name: String,
    features: Vec<u32>,
}

impl Group {
    /// A group of `features`, given in any order.
    pub fn new(name: impl Into<String>, features: impl IntoIterator<Item = u32>) -> Self {
        let mut features: Vec<u32> = features.into_iter().collect();
        features.sort_unstable();
        features.dedup();
        Self { name: name.into(), features }
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The members.
    pub fn features(&self) -> &[u32] {
        &self.features
    }
}

/// What a learner is fitted on. Classes are numbered from 0.
///
/// The `with_` methods share the rows and their column index with the original, so posing many
/// problems over the same rows costs only their labels and weights.
///
/// ```
/// use headnote_learn::{Dataset, Rows};
///
/// let rows = Rows::new(2, [[(0, 1.0)], [(0, 2.0)], [(1, 1.0)]])?;
/// let data = Dataset::new(rows, [0, 0, 1])?;
/// assert_eq!(data.balanced().weights(), [0.75, 0.75, 1.5]);
/// assert_eq!(data.with_labels([1, 0, 1])?.class_weights(), [1.0, 2.0]);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dataset {
    rows: Rows,
    labels: Arc<[usize]>,
    weights: Arc<[f64]>,
    n_classes: usize,
    groups: Arc<[Group]>,
    grouped_rows: Arc<OnceLock<Rows>>,
}

impl Dataset {
    /// One label for each row, and every weight 1. The classes run up to the greatest label, and
    /// there are at least two.
    pub fn new(rows: Rows, labels: impl IntoIterator<Item = usize>) -> Result<Self> {
        let unlabelled = Self {
            weights: vec![1.0; rows.len()].into(),
            rows,
            labels: Arc::default(),
            n_classes: 0,
            groups: Arc::default(),
            grouped_rows: Arc::default(),
        };
        unlabelled.with_labels(labels)
    }

    /// The same rows, weights and groups under other labels. The classes are counted afresh.
    pub fn with_labels(&self, labels: impl IntoIterator<Item = usize>) -> Result<Self> {
        let labels: Arc<[usize]> = labels.into_iter().collect();
        require_length("labels", self.len(), labels.len())?;
        let n_classes = labels.iter().max().map_or(0, |last| last.saturating_add(1)).max(2);
        require_at_most("classes", n_classes, MAX_CLASSES)?;
        Ok(Self { labels, n_classes, ..self.clone() })
    }

    /// Declares more classes than the labels show. A class without rows is never predicted.
    pub fn with_classes(&self, n_classes: usize) -> Result<Self> {
        require_at_most("classes", n_classes, MAX_CLASSES)?;
        require(n_classes >= 2, "the number of classes", "at least 2", n_classes as f64)?;
        self.labels.iter().try_for_each(|&label| require_index("class", label, n_classes))?;
        Ok(Self { n_classes, ..self.clone() })
    }

    /// Replaces the rows' weights, each from 0 to 10¹⁵. A row of weight 0 is left out of fitting.
    pub fn with_weights(&self, weights: impl IntoIterator<Item = f64>) -> Result<Self> {
        let weights: Arc<[f64]> = weights.into_iter().collect();
        require_weights(&weights, self.len())?;
        Ok(Self { weights, ..self.clone() })
    }

    /// Multiplies each row's weight by its class's factor.
    pub fn with_class_weights(&self, factors: &[f64]) -> Result<Self> {
        require_length("class weights", self.n_classes, factors.len())?;
        self.with_weights(self.examples().map(|(_, label, weight)| weight * factors[label]))
    }

    /// Scales the weights so that every class with rows weighs the same, keeping the total.
    pub fn balanced(&self) -> Self {
        let totals = self.class_weights();
        let n_present = totals.iter().filter(|&&total| total > 0.0).count();
        let share = totals.iter().sum::<f64>() / n_present as f64;
        let scaled =
            self.examples().map(
                |(_, label, weight)| {
                    if weight > 0.0 { weight / totals[label] * share } else { 0.0 }
                },
            );
        Self { weights: scaled.collect(), ..self.clone() }
    }

    /// Replaces the feature groups. A feature may be in several, and need not occur in any row.
    pub fn with_groups(&self, groups: impl IntoIterator<Item = Group>) -> Result<Self> {
        let groups: Arc<[Group]> = groups.into_iter().collect();
        for &feature in groups.iter().flat_map(Group::features) {
            require_index("feature", feature as usize, self.n_features())?;
        }
        Ok(Self { groups, grouped_rows: Arc::default(), ..self.clone() })
    }

    /// Copies the rows at `indices` with their labels and weights. Classes and groups stay.
    pub fn select(&self, indices: &[usize]) -> Result<Self> {
        Ok(Self {
            rows: self.rows.select(indices)?,
            labels: indices.iter().map(|&index| self.labels[index]).collect(),
            weights: indices.iter().map(|&index| self.weights[index]).collect(),
            grouped_rows: Arc::default(),
            ..self.clone()
        })
    }

    /// The rows.
    pub fn rows(&self) -> &Rows {
        &self.rows
    }

    /// Each row's class.
    pub fn labels(&self) -> &[usize] {
        &self.labels
    }

    /// Each row's weight.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The feature groups.
    pub fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// Each row with its class and weight.
    pub fn examples(&self) -> impl ExactSizeIterator<Item = (crate::Row<'_>, usize, f64)> {
        let targets = self.labels.iter().zip(self.weights.iter());
        self.rows.iter().zip(targets).map(|(row, (&label, &weight))| (row, label, weight))
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// The rows' width.
    pub fn n_features(&self) -> usize {
        self.rows.n_features()
    }

    /// The number of classes.
    pub fn n_classes(&self) -> usize {
        self.n_classes
    }

    /// The total weight of each class.
    pub fn class_weights(&self) -> Vec<f64> {
        let mut totals = vec![0.0; self.n_classes];
        self.labels.iter().zip(self.weights.iter()).for_each(|(&label, w)| totals[label] += w);
        totals
    }

    pub(crate) fn require_rows(&self) -> Result<()> {
        if self.weights.iter().any(|&weight| weight > 0.0) { Ok(()) } else { Err(Error::NoRows) }
    }

    /// The rows with one more binary feature for each group, after their own.
    pub(crate) fn grouped_rows(&self) -> Result<&Rows> {
        if self.groups.is_empty() {
            return Ok(&self.rows);
        }
        if let Some(rows) = self.grouped_rows.get() {
            return Ok(rows);
        }
        let width = self.n_features();
        let mut memberships = vec![Vec::new(); width];
        for (column, group) in (width as u32..).zip(self.groups.iter()) {
            group.features.iter().for_each(|&member| memberships[member as usize].push(column));
        }
        let extended = self.rows.iter().map(|row| {
            let present = row.iter().filter(|entry| entry.1 > 0.0);
            let mut columns: Vec<u32> =
                present.flat_map(|entry| &memberships[entry.0 as usize]).copied().collect();
            columns.sort_unstable();
            columns.dedup();
            row.iter().chain(columns.into_iter().map(|column| (column, 1.0)))
        });
        let rows = Rows::new(width + self.groups.len(), extended)?;
        Ok(self.grouped_rows.get_or_init(|| rows))
    }
}

pub(crate) fn require_weights(weights: &[f64], n_rows: usize) -> Result<()> {
    require_length("weights", n_rows, weights.len())?;
    weights.iter().try_for_each(|&weight| {
        require((0.0..=1e15).contains(&weight), "a weight", "between 0 and 1e15", weight)
    })
}
