//! The baseline that ignores the features.

use ndarray::Array1;
use serde::{Deserialize, Serialize};

use crate::error::{Result, require_intact};
use crate::learner::impl_learner;
use crate::model::{impl_checked_serde, require_shape};
use crate::{Classifier, Dataset, Model, Row, ScoreKind};

/// Always predicts the class with the most weight. Its scores are the classes' shares.
///
/// ```
/// use headnote_learn::{Classifier, Dataset, MostFrequent, Rows};
///
/// let data = Dataset::new(Rows::new(1, [[(0, 1.0)]; 3])?, [1, 0, 1])?;
/// assert_eq!(MostFrequent.fit(&data)?.predict(data.rows())?, [1, 1, 1]);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct MostFrequent;

impl MostFrequent {
    /// Weighs the classes of `data`.
    pub fn fit(&self, data: &Dataset) -> Result<MostFrequentModel> {
        data.require_rows()?;
        let weights = data.class_weights();
        let total: f64 = weights.iter().sum();
        let shares = weights.iter().map(|weight| weight / total).collect();
        Ok(MostFrequentModel(Priors { n_features: data.n_features(), shares }))
    }
}

impl_learner!(MostFrequent, |_| "most frequent");

/// A fitted [`MostFrequent`].
#[derive(Clone, Debug, PartialEq)]
pub struct MostFrequentModel(Priors);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Priors {
    n_features: usize,
    shares: Vec<f64>,
}

impl MostFrequentModel {
    fn check(&self) -> Result<()> {
        let Priors { n_features, shares } = &self.0;
        require_shape(*n_features, shares.len())?;
        let sums_to_one = (shares.iter().sum::<f64>() - 1.0).abs() < 1e-9;
        let positive = shares.iter().all(|&share| share >= 0.0);
        require_intact(sums_to_one && positive, "the class shares are not probabilities")
    }
}

impl_checked_serde!(MostFrequentModel);

impl Classifier for MostFrequentModel {
    fn n_classes(&self) -> usize {
        self.0.shares.len()
    }

    fn n_features(&self) -> usize {
        self.0.n_features
    }

    fn score_kind(&self) -> ScoreKind {
        ScoreKind::Probability
    }

    fn score_row(&self, _: Row<'_>) -> Array1<f64> {
        self.0.shares.clone().into()
    }

    fn to_model(&self) -> Option<Model> {
        Some(Model::MostFrequent(self.clone()))
    }
}
