//! Naive Bayes in three variants, each of which comes down to a linear model.

use ndarray::{Array1, ArrayView2};
use serde::{Deserialize, Serialize};

use super::{Linear, NEVER, add_scaled, narrow};
use crate::error::{Result, require_positive};
use crate::learner::impl_learner;
use crate::model::{impl_checked_serde, require_shape};
use crate::{Classifier, Dataset, Model, Row, ScoreKind};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Variant {
    Bernoulli,
    Multinomial,
    Complement,
}

/// Naive Bayes with additive smoothing.
///
/// ```
/// use headnote_learn::{Classifier, Dataset, NaiveBayes, Rows};
///
/// let data = Dataset::new(Rows::new(2, [[(0, 2.0)], [(1, 2.0)]])?, [0, 1])?;
/// let scores = NaiveBayes::multinomial().fit(&data)?.scores(data.rows())?;
/// assert!((scores[(0, 0)] - 0.9).abs() < 1e-6);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct NaiveBayes {
    variant: Variant,
    alpha: f64,
}

impl NaiveBayes {
    /// Models whether each feature is above zero. An absent feature is evidence too.
    pub fn bernoulli() -> Self {
        Self { variant: Variant::Bernoulli, alpha: 1.0 }
    }

    /// Models counts. Fitting refuses negative values.
    pub fn multinomial() -> Self {
        Self { variant: Variant::Multinomial, alpha: 1.0 }
    }

    /// Models the counts outside each class and ignores the priors, which suits classes of
    /// unequal size. Fitting refuses negative values.
    pub fn complement() -> Self {
        Self { variant: Variant::Complement, alpha: 1.0 }
    }

    /// The amount added to every count. The default is 1.
    #[must_use]
    pub fn alpha(self, alpha: f64) -> Self {
        Self { alpha, ..self }
    }

    /// Learns a model from `data`.
    pub fn fit(&self, data: &Dataset) -> Result<NaiveBayesModel> {
        require_positive("alpha", self.alpha)?;
        data.require_rows()?;
        Linear::require_room(data)?;
        let (width, n_classes) = (data.n_features(), data.n_classes());
        let counts = self.count(data)?;
        let class_weights = data.class_weights();
        let total_weight: f64 = class_weights.iter().sum();
        let mut linear =
            Linear { weights: vec![0.0; width * n_classes], intercepts: vec![NEVER; n_classes] };
        for (class, &class_weight) in class_weights.iter().enumerate() {
            if class_weight == 0.0 {
                continue;
            }
            let counts = &counts[class * width..][..width];
            let weights = linear.weights.iter_mut().skip(class).step_by(n_classes);
            let log_prior = class_weight.ln() - total_weight.ln();
            let intercept = match self.variant {
                Variant::Bernoulli => log_prior + self.presence(counts, class_weight, weights),
                Variant::Multinomial => {
                    self.log_shares(counts, 1.0, weights);
                    log_prior
                }
                Variant::Complement => {
                    self.log_shares(counts, -1.0, weights);
                    0.0
                }
            };
            linear.intercepts[class] = narrow(intercept);
        }
        Ok(NaiveBayesModel(Likelihoods { by_presence: self.variant == Variant::Bernoulli, linear }))
    }

    /// What the variant counts, as classes by features.
    fn count(&self, data: &Dataset) -> Result<Vec<f64>> {
        let width = data.n_features();
        if self.variant != Variant::Bernoulli {
            data.rows().require_counts()?;
        }
        let mut counts = vec![0.0; width * data.n_classes()];
        for (row, label, weight) in data.examples() {
            let counts = &mut counts[label * width..][..width];
            if self.variant == Variant::Bernoulli {
                let present = row.iter().filter(|entry| entry.1 > 0.0);
                present.for_each(|(feature, _)| counts[feature as usize] += weight);
            } else {
                add_scaled(row, weight, counts);
            }
        }
        if self.variant == Variant::Complement && width > 0 {
            let mut totals = vec![0.0; width];
            for class in counts.chunks(width) {
                totals.iter_mut().zip(class).for_each(|(total, count)| *total += count);
            }
            for class in counts.chunks_mut(width) {
                class.iter_mut().zip(&totals).for_each(|(count, total)| *count = total - *count);
            }
        }
        Ok(counts)
    }

    fn log_shares<'a>(&self, counts: &[f64], sign: f64, out: impl Iterator<Item = &'a mut f32>) {
        let log_total = (counts.iter().sum::<f64>() + self.alpha * counts.len() as f64).ln();
        let log = SmoothedLog::new(self.alpha);
        for (weight, &count) in out.zip(counts) {
            *weight = (sign * (log.of(count) - log_total)) as f32;
        }
    }

    /// Writes each feature's log odds, and returns the log likelihood of an empty row.
    fn presence<'a>(
        &self,
        counts: &[f64],
        class_weight: f64,
        out: impl Iterator<Item = &'a mut f32>,
    ) -> f64 {
        let log_total = (class_weight + 2.0 * self.alpha).ln();
        let log = SmoothedLog::new(self.alpha);
        let log_never_present = log.of(class_weight);
        let mut all_absent = 0.0;
        for (weight, &count) in out.zip(counts) {
            let log_absent = match count {
                0.0 => log_never_present,
                _ => log.of((class_weight - count).max(0.0)),
            };
            *weight = (log.of(count) - log_absent) as f32;
            all_absent += log_absent - log_total;
        }
        all_absent
    }
}

/// `ln(count + alpha)`, from a table for the small whole counts that most words have.
struct SmoothedLog {
    alpha: f64,
    small: [f64; 32],
}

impl SmoothedLog {
    fn new(alpha: f64) -> Self {
        Self { alpha, small: std::array::from_fn(|count| (count as f64 + alpha).ln()) }
    }

    fn of(&self, count: f64) -> f64 {
        let whole = count as u32;
        match self.small.get(whole as usize) {
            Some(&log) if f64::from(whole) == count => log,
            _ => (count + self.alpha).ln(),
        }
    }
}

impl_learner!(NaiveBayes, |bayes| match bayes.variant {
    Variant::Bernoulli => "Bernoulli naive Bayes",
    Variant::Multinomial => "multinomial naive Bayes",
    Variant::Complement => "complement naive Bayes",
});

/// A fitted [`NaiveBayes`]. Its scores are posterior probabilities.
#[derive(Clone, Debug, PartialEq)]
pub struct NaiveBayesModel(Likelihoods);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Likelihoods {
    by_presence: bool,
    linear: Linear,
}

impl NaiveBayesModel {
    /// What one unit of a feature adds to a class's log likelihood, as classes by features.
    /// Only the differences between classes matter.
    pub fn weights(&self) -> ArrayView2<'_, f32> {
        self.0.linear.view()
    }

    fn check(&self) -> Result<()> {
        self.0.linear.check()?;
        require_shape(self.n_features(), self.n_classes())
    }
}

impl_checked_serde!(NaiveBayesModel);

impl Classifier for NaiveBayesModel {
    fn n_classes(&self) -> usize {
        self.0.linear.n_outputs()
    }

    fn n_features(&self) -> usize {
        self.0.linear.n_features()
    }

    fn score_kind(&self) -> ScoreKind {
        ScoreKind::Probability
    }

    fn score_row(&self, row: Row<'_>) -> Array1<f64> {
        let Likelihoods { by_presence, linear } = &self.0;
        let mut scores = if *by_presence {
            linear.sums(row, |value| f32::from(value > 0.0))
        } else {
            linear.sums(row, |value| value)
        };
        let highest = scores.iter().copied().fold(f64::MIN, f64::max);
        scores.iter_mut().for_each(|score| *score = (*score - highest).exp());
        let total: f64 = scores.iter().sum();
        Array1::from(scores) / total
    }

    fn to_model(&self) -> Option<Model> {
        Some(Model::NaiveBayes(self.clone()))
    }
}
