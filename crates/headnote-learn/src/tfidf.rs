//! TF-IDF weighting of count rows.

use crate::error::{Result, require_intact, require_width};
use crate::model::impl_checked_serde;
use crate::rows::require_counts;
use crate::{Row, RowBuf, Rows};

/// Turns counts into sublinear TF-IDF weights, and scales each row to length 1.
///
/// A count `c` weighs `(1 + ln c) × (1 + ln((1 + n) / (1 + df)))`, where `df` of the `n` fitted
/// rows have the feature. A count below 1 stands in place of `1 + ln c`, so it stays positive.
///
/// ```
/// use headnote_learn::{Rows, TfIdf};
///
/// let counts = Rows::new(2, [vec![(0, 1.0), (1, 1.0)], vec![(0, 3.0)]])?;
/// let weighted = TfIdf::fit(&counts).transform(&counts)?.to_array()?;
/// assert!(weighted[(0, 1)] > weighted[(0, 0)]);
/// assert_eq!(weighted[(1, 0)], 1.0);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TfIdf(Vec<f32>);

impl TfIdf {
    /// Counts the rows that have each feature.
    pub fn fit(counts: &Rows) -> Self {
        let mut frequencies = vec![0_u32; counts.n_features()];
        counts.iter().flat_map(Row::features).for_each(|&f| frequencies[f as usize] += 1);
        let n_rows = counts.len() as f64;
        let idf = |&rows_with: &u32| 1.0 + ((1.0 + n_rows) / (1.0 + f64::from(rows_with))).ln();
        Self(frequencies.iter().map(|frequency| idf(frequency) as f32).collect())
    }

    /// Each feature's inverse document frequency.
    pub fn idf(&self) -> &[f32] {
        &self.0
    }

    /// Weighs every row. A wrong width or a negative count is an error.
    pub fn transform(&self, counts: &Rows) -> Result<Rows> {
        require_width(self.0.len(), counts.n_features())?;
        counts.require_counts()?;
        Rows::new(self.0.len(), counts.iter().map(|row| self.weigh(row)))
    }

    /// Weighs one row, dropping features past the fitted width. A negative count is an error.
    pub fn transform_row(&self, counts: Row<'_>) -> Result<RowBuf> {
        require_counts(0, counts)?;
        RowBuf::new(self.weigh(counts.within(self.0.len())))
    }

    fn weigh(&self, counts: Row<'_>) -> impl Iterator<Item = (u32, f32)> {
        let weight = |(feature, count): (u32, f32)| {
            let frequency = if count > 1.0 { 1.0 + count.ln() } else { count };
            (feature, f64::from(frequency) * f64::from(self.0[feature as usize]))
        };
        let weights: Vec<_> = counts.iter().map(weight).collect();
        let length = weights.iter().map(|entry| entry.1 * entry.1).sum::<f64>().sqrt();
        weights.into_iter().map(move |(feature, weight)| (feature, (weight / length) as f32))
    }

    fn check(&self) -> Result<()> {
        let possible = self.0.iter().all(|idf| (1.0..64.0).contains(idf));
        require_intact(possible, "an impossible document frequency")
    }
}

impl_checked_serde!(TfIdf);
