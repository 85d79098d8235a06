//! The embedded model of the trade-secret factors.

mod cues;
mod judge;
mod reader;

use headnote_store::Envelope;
use once_cell::sync::Lazy;
use serde::{Deserialize, Serialize};

pub use judge::{Bars, FACT, Judge, OUTPUTS, SUBJECT, Scores};
pub use reader::Reader;

use super::{Domain, Finding};
use crate::Opinion;

/// The file that holds a [`Reader`] and a [`Judge`].
pub const ENVELOPE: Envelope = Envelope { kind: "trade-secret factors", format: 1, features: 1 };

/// Finds the factors of [`Domain::trade_secrets`] in an opinion or a summary of facts.
///
/// It learned from model-written texts and model-labelled opinions, which no lawyer has
/// checked. Read the evidence before you rely on a factor.
///
/// ```
/// use headnote::factors::TradeSecrets;
/// use headnote::{Document, Opinion};
///
/// let facts = Document::new("orla", "Orla kept the formula in a locked safe. Sales grew.");
/// let found = TradeSecrets::embedded().assign(&Opinion::new(&facts));
/// assert_eq!((found[0].name(), found[0].evidence()[0].sentence()), ("F6", 0));
/// ```
#[derive(Debug, Serialize, Deserialize)]
pub struct TradeSecrets {
    reader: Reader,
    judge: Judge,
}

impl TradeSecrets {
    /// The model, which is loaded on first use.
    pub fn embedded() -> &'static TradeSecrets {
        static MODEL: Lazy<TradeSecrets> = Lazy::new(|| {
            let bytes = include_bytes!("../../../data/trade-secrets.model");
            ENVELOPE.open(bytes).expect("a valid embedded model")
        });
        &MODEL
    }

    /// The factors that `opinion` shows, named by their ids. One on another subject has none.
    pub fn assign<'a>(&self, opinion: &Opinion<'a>) -> Vec<Finding<'a>> {
        let margins = self.judge.margins(&self.judge.scores(&self.reader.rows(opinion)));
        let factors = Domain::trade_secrets().factors().iter().zip(margins);
        factors.filter_map(|(factor, margins)| Finding::of(&factor.id, opinion, margins)).collect()
    }
}
