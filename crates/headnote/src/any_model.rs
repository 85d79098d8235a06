//! A fitted model of any learner.

use std::fmt;

use headnote_learn::ndarray::Array1;
use headnote_learn::{Classifier, Model, Row, ScoreKind};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// Whatever a [`Learner`](headnote_learn::Learner) fitted.
///
/// It can be saved if the learner is one of headnote's own.
pub struct AnyModel(pub(crate) Box<dyn Classifier>);

impl Classifier for AnyModel {
    fn n_classes(&self) -> usize {
        self.0.n_classes()
    }

    fn n_features(&self) -> usize {
        self.0.n_features()
    }

    fn score_kind(&self) -> ScoreKind {
        self.0.score_kind()
    }

    fn score_row(&self, row: Row<'_>) -> Array1<f64> {
        self.0.score_row(row)
    }

    fn to_model(&self) -> Option<Model> {
        self.0.to_model()
    }
}

impl Serialize for AnyModel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.to_model().ok_or_else(|| ser::Error::custom("the model of an outside learner"))?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AnyModel {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Ok(AnyModel(Box::new(Model::deserialize(source)?)))
    }
}

impl fmt::Debug for AnyModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyModel").finish_non_exhaustive()
    }
}
