//! Learns legal factors from marked sentences and finds them in new cases, after
//! Brüninghaus & Ashley (1999).
//!
//! [`Markup`] reads each [`Case`], a [`Builder`] fits or evaluates, and an [`Indexer`] assigns.

mod builder;
mod case;
mod chart;
mod cutoff;
mod encoder;
mod error;
mod evaluation;
mod features;
mod indexer;
mod markup;
mod parties;
mod rules;
mod syntax;
mod training;
mod view;
mod words;

pub use builder::{Builder, Method};
pub use case::Case;
pub use chart::thesaurus_chart;
pub use encoder::Weighting;
pub use error::{Error, MarkFault};
pub use evaluation::{Counts, Evaluation, FactorScores};
pub use features::{FeatureGroup, Synonyms};
pub use indexer::{Evidence, Finding, Indexer};
pub use markup::Markup;
pub use rules::{Cue, Explanation, Rule};
