#![doc = include_str!("../README.md")]

mod baseline;
mod columns;
mod dataset;
mod error;
pub mod eval;
mod learner;
mod linear;
mod model;
mod rows;
#[cfg(feature = "smartcore")]
pub mod smartcore;
mod tfidf;
mod tree;

pub use baseline::{MostFrequent, MostFrequentModel};
pub use dataset::{Dataset, Group, MAX_CLASSES};
pub use error::{Error, Result};
pub use learner::{Balanced, Classifier, Learner, ScoreKind};
pub use linear::{LinearSvm, NaiveBayes, NaiveBayesModel, Ridge, RidgeModel, SvmModel};
pub use model::Model;
pub use ndarray;
pub use rows::{MAX_FEATURES, Row, RowBuf, Rows};
pub use tfidf::TfIdf;
pub use tree::{
    Condition, Contributions, ForestModel, Id3, MaxFeatures, Names, RandomForest, Rule, Test,
    TreeModel,
};
