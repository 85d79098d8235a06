//! Ridge regression by preconditioned conjugate gradients.

use ndarray::{Array1, aview1};

use super::{Linear, add_scaled, conjugate, dot, narrow};
use crate::dataset::require_weights;
use crate::error::{
    Error, Result, require, require_intact, require_length, require_positive, require_width,
};
use crate::model::impl_checked_serde;
use crate::{Row, Rows};

/// The residual, relative to the first, at which the solver stops.
const TOLERANCE: f64 = 1e-7;

/// Regression that minimises `Σ weight × (target − w·x − b)² + alpha |w|²`.
///
/// ```
/// use headnote_learn::{Ridge, Rows};
///
/// let rows = Rows::new(1, [[(0, 1.0)], [(0, 2.0)], [(0, 3.0)]])?;
/// let model = Ridge::new().alpha(2.0).fit(&rows, &[2.0, 4.0, 6.0])?;
/// assert_eq!((model.weights(), model.intercept()), (&[1.0][..], 2.0));
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Ridge {
    alpha: f64,
}

impl Default for Ridge {
    fn default() -> Self {
        Self { alpha: 1.0 }
    }
}

impl Ridge {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The penalty on the weights. The default is 1.
    #[must_use]
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha }
    }

    /// Fits one target for each row.
    pub fn fit(&self, rows: &Rows, targets: &[f64]) -> Result<RidgeModel> {
        self.fit_weighted(rows, targets, &vec![1.0; rows.len()])
    }

    /// Fits one target and one weight for each row.
    pub fn fit_weighted(
        &self,
        rows: &Rows,
        targets: &[f64],
        weights: &[f64],
    ) -> Result<RidgeModel> {
        require_positive("alpha", self.alpha)?;
        require_length("targets", rows.len(), targets.len())?;
        require_weights(weights, rows.len())?;
        for &target in targets {
            require(target.abs() <= 1e30, "a target", "between -1e30 and 1e30", target)?;
        }
        let total: f64 = weights.iter().sum();
        if total == 0.0 {
            return Err(Error::NoRows);
        }
        let system = System { rows, weights, total, alpha: self.alpha };
        let solution = system.solve(targets);
        let errors = rows.iter().zip(targets).map(|(row, target)| target - dot(row, &solution));
        let intercepts = vec![narrow(system.mean(errors))];
        let model =
            RidgeModel(Linear { weights: solution.into_iter().map(narrow).collect(), intercepts });
        Ok(model)
    }
}

/// The normal equations of the centred rows. Centring the products instead keeps the rows sparse.
struct System<'a> {
    rows: &'a Rows,
    weights: &'a [f64],
    total: f64,
    alpha: f64,
}

impl System<'_> {
    fn mean(&self, by_row: impl Iterator<Item = f64>) -> f64 {
        by_row.zip(self.weights).map(|(value, weight)| value * weight).sum::<f64>() / self.total
    }

    /// Centres and weighs one value for each row, and multiplies by the transposed rows.
    fn project(&self, by_row: &[f64]) -> Array1<f64> {
        let mean = self.mean(by_row.iter().copied());
        let mut by_feature = vec![0.0; self.rows.n_features()];
        for ((row, value), weight) in self.rows.iter().zip(by_row).zip(self.weights) {
            add_scaled(row, weight * (value - mean), &mut by_feature);
        }
        by_feature.into()
    }

    fn diagonal(&self) -> Array1<f64> {
        let mut moments = vec![(0.0, 0.0); self.rows.n_features()];
        for (row, weight) in self.rows.iter().zip(self.weights) {
            for (feature, value) in row.iter() {
                let (sum, squares) = &mut moments[feature as usize];
                *sum += weight * f64::from(value);
                *squares += weight * f64::from(value).powi(2);
            }
        }
        let spread = |(sum, squares): (f64, f64)| (squares - sum * sum / self.total).max(0.0);
        moments.into_iter().map(|moment| spread(moment) + self.alpha).collect()
    }

    fn solve(&self, targets: &[f64]) -> Vec<f64> {
        let times = |along: &[f64]| {
            let products: Vec<f64> = self.rows.iter().map(|row| dot(row, along)).collect();
            self.project(&products) + &aview1(along) * self.alpha
        };
        conjugate::solve(times, &self.diagonal(), self.project(targets), TOLERANCE)
    }
}

/// A fitted [`Ridge`].
#[derive(Clone, Debug, PartialEq)]
pub struct RidgeModel(Linear);

impl RidgeModel {
    /// The estimate for one row. Features past the model's width are ignored.
    pub fn predict_row(&self, row: Row<'_>) -> f64 {
        self.0.sums(row, |value| value)[0]
    }

    /// The estimate for each row. A wrong width is an error.
    pub fn predict(&self, rows: &Rows) -> Result<Array1<f64>> {
        require_width(self.0.n_features(), rows.n_features())?;
        Ok(rows.iter().map(|row| self.predict_row(row)).collect())
    }

    /// Each feature's weight.
    pub fn weights(&self) -> &[f32] {
        &self.0.weights
    }

    /// The estimate for an empty row.
    pub fn intercept(&self) -> f32 {
        self.0.intercepts[0]
    }

    fn check(&self) -> Result<()> {
        require_intact(self.0.n_outputs() == 1, "a regression has one intercept")?;
        self.0.check()
    }
}

impl_checked_serde!(RidgeModel);
