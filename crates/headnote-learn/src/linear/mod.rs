//! Models whose scores are weighted sums of the features.

mod bayes;
mod conjugate;
mod dual;
mod primal;
mod ridge;
mod svm;

pub use bayes::{NaiveBayes, NaiveBayesModel};
pub use ridge::{Ridge, RidgeModel};
pub use svm::{LinearSvm, SvmModel};

use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

use crate::error::{Result, require_at_most, require_intact};
use crate::{Dataset, Row};

/// The intercept of a class without rows: no score falls below it, and JSON can hold it.
const NEVER: f32 = f32::MIN;

/// One weighted sum for each output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Linear {
    /// Features by outputs, so that each entry of a row reads one run of memory.
    weights: Vec<f32>,
    intercepts: Vec<f32>,
}

impl Linear {
    fn require_room(data: &Dataset) -> Result<()> {
        let cells = data.n_features().saturating_mul(data.n_classes());
        require_at_most("weights (features × classes)", cells, 1 << 29)
    }

    fn n_outputs(&self) -> usize {
        self.intercepts.len()
    }

    fn n_features(&self) -> usize {
        self.weights.len() / self.n_outputs()
    }

    /// The sums over `row`, with each value read through `read`.
    fn sums(&self, row: Row<'_>, read: impl Fn(f32) -> f32) -> Vec<f64> {
        let row = row.within(self.n_features());
        let n_outputs = self.n_outputs();
        let sum = |(output, &intercept): (usize, &f32)| {
            let weight = |feature: u32| self.weights[feature as usize * n_outputs + output];
            let terms = row.iter().map(|(f, value)| f64::from(weight(f)) * f64::from(read(value)));
            if intercept == NEVER { f64::MIN } else { f64::from(intercept) + terms.sum::<f64>() }
        };
        self.intercepts.iter().enumerate().map(sum).collect()
    }

    /// The weights as outputs by features.
    fn view(&self) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.n_features(), self.n_outputs()), &self.weights)
            .expect("fitting and loading leave a whole number of features")
            .reversed_axes()
    }

    fn check(&self) -> Result<()> {
        let whole = self.n_outputs() > 0 && self.weights.len().is_multiple_of(self.n_outputs());
        require_intact(whole, "the weights do not match the classes")?;
        let finite = self.weights.iter().chain(&self.intercepts).all(|weight| weight.is_finite());
        require_intact(finite, "a weight is not finite")
    }
}

#[inline]
fn dot(row: Row<'_>, weights: &[f64]) -> f64 {
    row.iter().map(|(feature, value)| weights[feature as usize] * f64::from(value)).sum()
}

#[inline]
fn add_scaled(row: Row<'_>, scale: f64, weights: &mut [f64]) {
    row.iter().for_each(|(feature, value)| weights[feature as usize] += scale * f64::from(value));
}

/// Narrows a weight for storage without letting it become infinite.
fn narrow(weight: f64) -> f32 {
    (weight as f32).clamp(NEVER.next_up(), f32::MAX)
}
