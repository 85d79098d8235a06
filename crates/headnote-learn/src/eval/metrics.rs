//! How well predictions and rankings match the truth.

use ndarray::{Array2, ArrayView2};

use crate::MAX_CLASSES;
use crate::error::{Result, require, require_at_most, require_index, require_length};

/// How much a disagreement between two classes counts in [`Confusion::kappa`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KappaWeights {
    /// All count the same.
    Unweighted,
    /// The distance between the classes' numbers.
    Linear,
    /// The square of that distance.
    Quadratic,
}

/// A confusion matrix, and the metrics that follow from it. A ratio of nothing to nothing is 0.
///
/// ```
/// use headnote_learn::eval::Confusion;
///
/// let confusion = Confusion::new(2, &[1, 1, 1, 0], &[1, 0, 1, 0])?;
/// assert_eq!((confusion.accuracy(), confusion.precision(1), confusion.f1(1)), (0.75, 1.0, 0.8));
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Confusion(Array2<usize>);

impl Confusion {
    /// Counts each pair of a true and a predicted class.
    pub fn new(n_classes: usize, truth: &[usize], predicted: &[usize]) -> Result<Self> {
        require_at_most("classes", n_classes, MAX_CLASSES)?;
        require_length("predictions", truth.len(), predicted.len())?;
        let mut counts = Array2::zeros((n_classes, n_classes));
        for (&truth, &predicted) in truth.iter().zip(predicted) {
            require_index("class", truth.max(predicted), n_classes)?;
            counts[(truth, predicted)] += 1;
        }
        Ok(Self(counts))
    }

    /// Takes a square table of true classes by predicted classes.
    pub fn from_counts(counts: Array2<usize>) -> Result<Self> {
        require_length("columns", counts.nrows(), counts.ncols())?;
        Ok(Self(counts))
    }

    /// The counts, as true classes by predicted classes.
    pub fn counts(&self) -> ArrayView2<'_, usize> {
        self.0.view()
    }

    /// The share of rows predicted correctly.
    pub fn accuracy(&self) -> f64 {
        ratio(sum(self.0.diag()), sum(&self.0))
    }

    /// The share of predictions of `class` that are right.
    pub fn precision(&self, class: usize) -> f64 {
        ratio(self.hits(class), self.predicted(class))
    }

    /// The share of rows of `class` that are found.
    pub fn recall(&self, class: usize) -> f64 {
        ratio(self.hits(class), self.actual(class))
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(&self, class: usize) -> f64 {
        ratio(2.0 * self.hits(class), self.actual(class) + self.predicted(class))
    }

    /// The mean F1 of the classes that occur or are predicted.
    pub fn macro_f1(&self) -> f64 {
        let seen = |class| f64::from(self.actual(class) + self.predicted(class) > 0.0);
        self.average(Self::f1, seen)
    }

    /// The mean F1, each class weighted by its rows.
    pub fn weighted_f1(&self) -> f64 {
        self.average(Self::f1, |class| self.actual(class))
    }

    /// The mean precision, each class weighted by its rows. Recall weighted so is the accuracy.
    pub fn weighted_precision(&self) -> f64 {
        self.average(Self::precision, |class| self.actual(class))
    }

    /// Cohen's kappa: 1 for full agreement, and 0 for that of chance or where only one class occurs.
    pub fn kappa(&self, weights: KappaWeights) -> f64 {
        let classes = 0..self.0.nrows();
        let actual: Vec<f64> = classes.clone().map(|class| self.actual(class)).collect();
        let guessed: Vec<f64> = classes.map(|class| self.predicted(class)).collect();
        let total = sum(&self.0);
        let (mut observed, mut by_chance) = (0.0, 0.0);
        for ((truth, predicted), &count) in self.0.indexed_iter() {
            let distance = truth.abs_diff(predicted) as f64;
            let weight = match weights {
                KappaWeights::Unweighted => distance.min(1.0),
                KappaWeights::Linear => distance,
                KappaWeights::Quadratic => distance * distance,
            };
            observed += weight * count as f64;
            by_chance += weight * ratio(actual[truth] * guessed[predicted], total);
        }
        ratio(by_chance - observed, by_chance)
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.0 += &other.0;
    }

    fn average(&self, metric: fn(&Self, usize) -> f64, weight: impl Fn(usize) -> f64) -> f64 {
        let classes = 0..self.0.nrows();
        let weighted = classes.clone().map(|class| metric(self, class) * weight(class));
        ratio(weighted.sum(), classes.map(&weight).sum())
    }

    fn hits(&self, class: usize) -> f64 {
        sum(self.0.get((class, class)))
    }

    fn actual(&self, class: usize) -> f64 {
        if class < self.0.nrows() { sum(self.0.row(class)) } else { 0.0 }
    }

    fn predicted(&self, class: usize) -> f64 {
        if class < self.0.ncols() { sum(self.0.column(class)) } else { 0.0 }
    }
}

fn sum<'a>(counts: impl IntoIterator<Item = &'a usize>) -> f64 {
    counts.into_iter().fold(0.0, |sum, &count| sum + count as f64)
}

pub(super) fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

/// The normalised discounted cumulative gain of the `depth` items with the highest scores.
///
/// Gains count as given, and must not be negative. Items with equal scores share their mean gain,
/// so the order of the input does not matter. Where nothing has a gain, the result is 0.
///
/// ```
/// use headnote_learn::eval::ndcg;
///
/// assert_eq!(ndcg(&[0.9, 0.1, 0.5], &[3.0, 0.0, 1.0], 10)?, 1.0);
/// assert_eq!(ndcg(&[0.5, 0.5], &[2.0, 0.0], 1)?, 0.5);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
pub fn ndcg(scores: &[f64], gains: &[f64], depth: usize) -> Result<f64> {
    require_length("gains", scores.len(), gains.len())?;
    let mut items: Vec<(f64, f64)> = scores.iter().copied().zip(gains.iter().copied()).collect();
    for &(score, gain) in &items {
        require(!score.is_nan(), "a score", "a number", score)?;
        require((0.0..=1e100).contains(&gain), "a gain", "between 0 and 1e100", gain)?;
    }
    let discounted = |gains: &[f64]| -> f64 {
        (2..).zip(gains).take(depth).map(|(rank, gain)| gain / f64::from(rank).log2()).sum()
    };
    items.sort_by(|a, b| b.0.total_cmp(&a.0));
    let shared = items.chunk_by(|a, b| a.0 == b.0).flat_map(|tied| {
        let mean = tied.iter().map(|item| item.1).sum::<f64>() / tied.len() as f64;
        std::iter::repeat_n(mean, tied.len())
    });
    let mut ideal = gains.to_vec();
    ideal.sort_by(|a, b| b.total_cmp(a));
    Ok(ratio(discounted(&shared.collect::<Vec<_>>()), discounted(&ideal)))
}
