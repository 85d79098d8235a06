//! A linear SVM, fitted by descent on its dual or, where that stalls, by Newton's method.

use ndarray::{Array1, ArrayView2};
use rayon::prelude::*;

use super::{Linear, NEVER, dual, narrow, primal};
use crate::error::{Result, require_positive};
use crate::learner::impl_learner;
use crate::model::{impl_checked_serde, require_shape};
use crate::{Classifier, Dataset, Model, Row, ScoreKind};

/// A linear support vector machine with L2 regularisation and squared hinge loss.
///
/// It minimises `(|w|² + b²) / 2 + C Σ weight × max(0, 1 − y (w·x + b))²`. With more than two
/// classes, each is fitted against the rest, on rayon's threads. It converges fastest on features
/// of about the same scale, such as [`TfIdf`](crate::TfIdf) weights.
///
/// ```
/// use headnote_learn::{Dataset, LinearSvm, Rows};
///
/// let data = Dataset::new(Rows::new(2, [[(0, 1.0)], [(1, 1.0)]])?, [0, 1])?;
/// let model = LinearSvm::new().c(10.0).fit(&data)?;
/// assert!(model.weights()[(0, 1)] > 0.0, "feature 1 speaks for class 1");
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LinearSvm {
    pub(super) c: f64,
    pub(super) tolerance: f64,
    pub(super) seed: u64,
}

impl Default for LinearSvm {
    fn default() -> Self {
        Self { c: 1.0, tolerance: 0.01, seed: 0 }
    }
}

impl LinearSvm {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// The cost of errors; lower regularises more. The default is 1.
    #[must_use]
    pub fn c(self, c: f64) -> Self {
        Self { c, ..self }
    }

    /// Stops once the dual's projected gradients lie within this span. The default is 0.01.
    #[must_use]
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Seeds the order in which rows are visited. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Learns a model from `data`.
    pub fn fit(&self, data: &Dataset) -> Result<SvmModel> {
        require_positive("C", self.c)?;
        require_positive("the tolerance", self.tolerance)?;
        SvmModel::one_against_rest(data, |class| {
            let (mut plane, converged) = dual::separate(self, data, class);
            if !converged {
                plane = primal::refine(self, data, class, plane);
            }
            let intercept = plane.pop().unwrap_or(0.0);
            Ok((plane, intercept))
        })
    }
}

impl_learner!(LinearSvm, |_| "linear SVM");

/// A fitted [`LinearSvm`]. Its scores are margins: with two classes, `[-m, m]`.
#[derive(Clone, Debug, PartialEq)]
pub struct SvmModel(Linear);

impl SvmModel {
    /// Builds a model from the weights and intercept that `separate` finds for a class. It is
    /// asked only about classes that have rows on both sides.
    pub(crate) fn one_against_rest(
        data: &Dataset,
        separate: impl Fn(usize) -> Result<(Vec<f64>, f64)> + Sync,
    ) -> Result<Self> {
        data.require_rows()?;
        Linear::require_room(data)?;
        let class_weights = data.class_weights();
        let n_present = class_weights.iter().filter(|&&weight| weight > 0.0).count();
        let two_classes = data.n_classes() == 2;
        let plane = |class: usize| match (class_weights[class] > 0.0, n_present) {
            (false, _) => Ok((Vec::new(), if two_classes { -1.0 } else { NEVER })),
            (true, 1) => Ok((Vec::new(), 1.0)),
            (true, _) => separate(class).map(|(weights, intercept)| {
                (weights.into_iter().map(narrow).collect(), narrow(intercept))
            }),
        };
        let planes: Vec<(Vec<f32>, f32)> = if two_classes {
            vec![plane(1)?]
        } else {
            (0..data.n_classes()).into_par_iter().map(plane).collect::<Result<_>>()?
        };
        let mut weights = vec![0.0; data.n_features() * planes.len()];
        for (output, (plane, _)) in planes.iter().enumerate() {
            let slots = weights.iter_mut().skip(output).step_by(planes.len());
            slots.zip(plane).for_each(|(slot, &weight)| *slot = weight);
        }
        Ok(Self(Linear { weights, intercepts: planes.iter().map(|plane| plane.1).collect() }))
    }

    /// The weights, as classes by features. Two classes share one row, which speaks for class 1.
    pub fn weights(&self) -> ArrayView2<'_, f32> {
        self.0.view()
    }

    /// The intercept of each row of [`weights`](Self::weights).
    pub fn intercepts(&self) -> &[f32] {
        &self.0.intercepts
    }

    fn check(&self) -> Result<()> {
        self.0.check()?;
        require_shape(self.n_features(), self.n_classes())
    }
}

impl_checked_serde!(SvmModel);

impl Classifier for SvmModel {
    fn n_classes(&self) -> usize {
        self.0.n_outputs().max(2)
    }

    fn n_features(&self) -> usize {
        self.0.n_features()
    }

    fn score_kind(&self) -> ScoreKind {
        ScoreKind::Margin
    }

    fn score_row(&self, row: Row<'_>) -> Array1<f64> {
        let margins = self.0.sums(row, |value| value);
        if let [margin] = margins[..] { vec![-margin, margin] } else { margins }.into()
    }

    fn to_model(&self) -> Option<Model> {
        Some(Model::Svm(self.clone()))
    }
}
