//! Learns legal factors from marked sentences and finds them in new cases, after
//! Brüninghaus & Ashley (1999).
//!
//! [`Markup`] reads each [`Case`], a [`Builder`] fits or evaluates, and an [`Indexer`] assigns.
//! With too few marks to train on, a [`Finder`] ranks similar sentences.
//!
//! [`TradeSecrets`] needs no training. A [`CaseBase`] takes a problem's factors, as a [`Domain`]
//! defines them, and gives the precedents to cite.

mod argument;
mod builder;
mod case;
mod chart;
mod cutoff;
mod domain;
mod encoder;
mod error;
mod evaluation;
mod features;
mod finder;
mod indexer;
mod markup;
mod parties;
mod precedents;
mod rules;
mod syntax;
mod trade_secrets;
mod training;
mod view;
mod words;

pub use argument::Argument;
pub use builder::{Builder, Method};
pub use case::Case;
pub use chart::thesaurus_chart;
pub use domain::{Domain, Factor, Issue, Side};
pub use encoder::Weighting;
pub use error::{Error, MarkFault};
pub use evaluation::{Counts, Evaluation, FactorScores};
pub use features::{FeatureGroup, Synonyms};
pub use finder::Finder;
pub use indexer::{Evidence, Finding, Indexer};
pub use markup::Markup;
pub use precedents::{Analogy, CaseBase, Counterexample, Distinction, Precedent, Strength};
pub use rules::{Cue, Explanation, Rule};
pub use trade_secrets::TradeSecrets;

/// What the tool that rebuilds the embedded model shares with the library.
#[doc(hidden)]
pub mod embedded {
    pub use super::trade_secrets::{Bars, ENVELOPE, FACT, Judge, OUTPUTS, Reader, SUBJECT, Scores};
}
