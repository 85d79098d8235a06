//! The closed set of models that can be saved.

use ndarray::Array1;
use serde::{Deserialize, Serialize};

use crate::error::{Result, require_intact};
use crate::{
    Classifier, ForestModel, MAX_CLASSES, MAX_FEATURES, MostFrequentModel, NaiveBayesModel, Row,
    ScoreKind, SvmModel, TreeModel,
};

/// Any of this crate's own classifiers, for saving with serde. Loading checks a model, so one
/// that loads cannot panic or loop at prediction.
///
/// ```
/// use headnote_learn::{Classifier, Dataset, Learner, Model, NaiveBayes, Rows};
///
/// let data = Dataset::new(Rows::new(2, [[(0, 1.0)], [(1, 1.0)]])?, [0, 1])?;
/// let learner: &dyn Learner = &NaiveBayes::multinomial();
/// let model = learner.fit(&data)?.to_model().ok_or("an outside model")?;
/// let loaded: Model = postcard::from_bytes(&postcard::to_stdvec(&model)?)?;
/// assert_eq!(loaded.predict(data.rows())?, [0, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Compact formats save a variant as its position: add new ones at the end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Model {
    /// From [`MostFrequent`](crate::MostFrequent).
    MostFrequent(MostFrequentModel),
    /// From [`NaiveBayes`](crate::NaiveBayes).
    NaiveBayes(NaiveBayesModel),
    /// From [`LinearSvm`](crate::LinearSvm).
    Svm(SvmModel),
    /// From [`Id3`](crate::Id3).
    Tree(TreeModel),
    /// From [`RandomForest`](crate::RandomForest).
    Forest(ForestModel),
}

impl Model {
    fn inner(&self) -> &dyn Classifier {
        match self {
            Self::MostFrequent(model) => model,
            Self::NaiveBayes(model) => model,
            Self::Svm(model) => model,
            Self::Tree(model) => model,
            Self::Forest(model) => model,
        }
    }
}

impl Classifier for Model {
    fn n_classes(&self) -> usize {
        self.inner().n_classes()
    }

    fn n_features(&self) -> usize {
        self.inner().n_features()
    }

    fn score_kind(&self) -> ScoreKind {
        self.inner().score_kind()
    }

    fn score_row(&self, row: Row<'_>) -> Array1<f64> {
        self.inner().score_row(row)
    }

    fn to_model(&self) -> Option<Model> {
        Some(self.clone())
    }
}

pub(crate) fn require_shape(n_features: usize, n_classes: usize) -> Result<()> {
    require_intact(n_features <= MAX_FEATURES, "too many features")?;
    require_intact((2..=MAX_CLASSES).contains(&n_classes), "an impossible number of classes")
}

/// Saves a newtype as its private contents, and runs its `check` on every load.
macro_rules! impl_checked_serde {
    ($model:ty) => {
        impl serde::Serialize for $model {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.0.serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $model {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                let model = Self(serde::Deserialize::deserialize(source)?);
                model.check().map_err(serde::de::Error::custom)?;
                Ok(model)
            }
        }
    };
}
pub(crate) use impl_checked_serde;
