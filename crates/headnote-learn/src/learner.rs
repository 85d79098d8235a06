//! The two traits: settings that can be fitted, and the fitted model.

use std::fmt;

use ndarray::{Array1, Array2};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::{Result, require_length, require_width};
use crate::{Dataset, Model, Row, Rows};

/// Settings that can be fitted to data. Learners of different kinds fit in one list.
///
/// Each learner here also has a `fit` method of its own, which returns its model unboxed.
///
/// ```
/// use headnote_learn::{Dataset, Id3, Learner, LinearSvm, Rows};
///
/// let data = Dataset::new(Rows::new(2, [[(0, 1.0)], [(1, 1.0)]])?, [0, 1])?;
/// let learners: [&dyn Learner; 2] = [&Id3::new(), &LinearSvm::new()];
/// for learner in learners {
///     assert_eq!(learner.fit(&data)?.predict(data.rows())?, [0, 1]);
/// }
/// # Ok::<(), headnote_learn::Error>(())
/// ```
pub trait Learner: Send + Sync {
    /// A short name for tables.
    fn name(&self) -> String;

    /// Learns a model from `data`.
    fn fit(&self, data: &Dataset) -> Result<Box<dyn Classifier>>;
}

/// What a model's class scores mean. The highest score wins either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreKind {
    /// From 0 to 1, and summing to 1 over the classes.
    Probability,
    /// Any real number, above zero where the row is on the class's side of the boundary.
    Margin,
}

/// A fitted model.
pub trait Classifier: Send + Sync {
    /// The number of classes.
    fn n_classes(&self) -> usize;

    /// The width of the rows that it was fitted on.
    fn n_features(&self) -> usize;

    /// What the scores mean.
    fn score_kind(&self) -> ScoreKind;

    /// One score for each class. Features past the model's width are ignored.
    fn score_row(&self, row: Row<'_>) -> Array1<f64>;

    /// The class with the highest score; of equals, the first.
    fn predict_row(&self, row: Row<'_>) -> usize {
        first_highest(self.score_row(row))
    }

    /// The scores of each row, as rows by classes. A wrong width is an error.
    fn scores(&self, rows: &Rows) -> Result<Array2<f64>> {
        require_width(self.n_features(), rows.n_features())?;
        let mut all = Array2::zeros((rows.len(), self.n_classes()));
        for (row, mut slot) in rows.iter().zip(all.rows_mut()) {
            let scores = self.score_row(row);
            require_length("class scores", slot.len(), scores.len())?;
            slot.assign(&scores);
        }
        Ok(all)
    }

    /// The class of each row. A wrong width is an error.
    fn predict(&self, rows: &Rows) -> Result<Vec<usize>> {
        require_width(self.n_features(), rows.n_features())?;
        Ok(rows.iter().map(|row| self.predict_row(row)).collect())
    }

    /// A copy that can be saved, if this is one of this crate's own models.
    fn to_model(&self) -> Option<Model> {
        None
    }
}

impl<C: Classifier + ?Sized> Classifier for Box<C> {
    fn n_classes(&self) -> usize {
        (**self).n_classes()
    }

    fn n_features(&self) -> usize {
        (**self).n_features()
    }

    fn score_kind(&self) -> ScoreKind {
        (**self).score_kind()
    }

    fn score_row(&self, row: Row<'_>) -> Array1<f64> {
        (**self).score_row(row)
    }

    fn predict_row(&self, row: Row<'_>) -> usize {
        (**self).predict_row(row)
    }

    fn scores(&self, rows: &Rows) -> Result<Array2<f64>> {
        (**self).scores(rows)
    }

    fn predict(&self, rows: &Rows) -> Result<Vec<usize>> {
        (**self).predict(rows)
    }

    fn to_model(&self) -> Option<Model> {
        (**self).to_model()
    }
}

/// Saved as its [`Model`]. The model of an outside learner is an error.
impl Serialize for dyn Classifier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let outside = || serde::ser::Error::custom("the model of an outside learner");
        self.to_model().ok_or_else(outside)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Box<dyn Classifier> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Ok(Box::new(Model::deserialize(source)?))
    }
}

impl fmt::Debug for dyn Classifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Classifier({} features, {} classes)", self.n_features(), self.n_classes())
    }
}

impl<L: Learner + ?Sized> Learner for &L {
    fn name(&self) -> String {
        (**self).name()
    }

    fn fit(&self, data: &Dataset) -> Result<Box<dyn Classifier>> {
        (**self).fit(data)
    }
}

impl<L: Learner + ?Sized> Learner for Box<L> {
    fn name(&self) -> String {
        (**self).name()
    }

    fn fit(&self, data: &Dataset) -> Result<Box<dyn Classifier>> {
        (**self).fit(data)
    }
}

/// Fits a learner on [`Dataset::balanced`] data, so that rare classes count as much as common
/// ones. In cross-validation the weights then come from each training fold alone.
///
/// ```
/// use headnote_learn::{Balanced, Learner, LinearSvm};
///
/// assert_eq!(Balanced(LinearSvm::new()).name(), "linear SVM, balanced");
/// ```
#[derive(Clone, Debug)]
pub struct Balanced<L>(pub L);

impl<L: Learner> Learner for Balanced<L> {
    fn name(&self) -> String {
        format!("{}, balanced", self.0.name())
    }

    fn fit(&self, data: &Dataset) -> Result<Box<dyn Classifier>> {
        self.0.fit(&data.balanced())
    }
}

pub(crate) fn first_highest(scores: impl IntoIterator<Item = f64>) -> usize {
    let mut best = (0, f64::NEG_INFINITY);
    for (class, score) in scores.into_iter().enumerate() {
        if score > best.1 {
            best = (class, score);
        }
    }
    best.0
}

/// Implements [`Learner`] by way of the type's own `fit`.
macro_rules! impl_learner {
    ($learner:ty, $name:expr) => {
        impl $crate::Learner for $learner {
            fn name(&self) -> String {
                let name: fn(&Self) -> &str = $name;
                name(self).to_owned()
            }

            fn fit(&self, data: &$crate::Dataset) -> $crate::Result<Box<dyn $crate::Classifier>> {
                Ok(Box::new(<$learner>::fit(self, data)?))
            }
        }
    };
}
pub(crate) use impl_learner;
