//! The trained model, and what it finds.

use std::ops::Range;
use std::path::Path;

use headnote_learn::Classifier;
use headnote_store::Envelope;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::cutoff::Cutoff;
use super::encoder::Encoder;
use super::features::Recipe;
use super::training::Row;
use super::view::View;
use super::words::read;
use super::{Builder, Error};
use crate::Opinion;
use crate::vocabulary::Vocabulary;

const ENVELOPE: Envelope = Envelope { kind: "factor indexer", format: 1, features: 1 };

/// Assigns factors to cases, with one classifier for each factor.
///
/// ```
/// use headnote::factors::{Indexer, Markup};
/// use headnote::{Document, Opinion};
///
/// let marked = [
///     "Orla sold jam. [f6 She locked the recipe in a safe. f6] Sales grew.",
///     "Dov sold glue. [f6 He locked the formula in a vault. f6] Sales fell.",
/// ];
/// let read = |text| Markup::new().read(Document::new(text, text));
/// let cases = marked.into_iter().map(read).collect::<Result<Vec<_>, _>>()?;
/// let indexer = Indexer::builder().fit(&cases)?;
///
/// let document = Document::new("new", "Ines sold ink. She locked the formula in a safe.");
/// let found = indexer.assign(&Opinion::new(&document));
/// assert_eq!(found[0].name(), "f6");
/// assert_eq!(found[0].evidence()[0].text(), "She locked the formula in a safe.");
/// # Ok::<(), headnote::factors::Error>(())
/// ```
#[derive(Debug, Serialize, Deserialize)]
pub struct Indexer<M = Box<dyn Classifier>> {
    pub(super) recipe: Recipe,
    pub(super) vocabulary: Vocabulary,
    pub(super) encoder: Encoder,
    pub(super) cutoff: Cutoff,
    pub(super) factors: Vec<FactorModel<M>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct FactorModel<M> {
    pub name: String,
    pub view: View,
    /// What a marked sentence weighed in training, where any other weighed 1.
    pub weight: f64,
    pub classifier: M,
}

/// A factor that applies to a case.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding<'a> {
    name: &'a str,
    evidence: Vec<Evidence<'a>>,
}

impl<'a> Finding<'a> {
    /// Takes how far each sentence is above the bar. There is a finding if any is.
    pub(super) fn of(
        name: &'a str,
        opinion: &Opinion<'a>,
        margins: impl IntoIterator<Item = f64>,
    ) -> Option<Self> {
        let passing = margins.into_iter().enumerate().filter(|&(_, margin)| margin > 0.0);
        let score = |margin: f64| 1.0 / (1.0 + (-4.0 * margin).exp());
        let evidence: Vec<_> =
            passing.map(|(at, margin)| Evidence::new(opinion, at, score(margin))).collect();
        (!evidence.is_empty()).then_some(Finding { name, evidence })
    }

    /// The factor's name.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// The score of its best evidence.
    pub fn score(&self) -> f64 {
        self.evidence.iter().map(Evidence::score).fold(0.0, f64::max)
    }

    /// The sentences that show it, in the document's order: one or more.
    pub fn evidence(&self) -> &[Evidence<'a>] {
        &self.evidence
    }
}

/// A sentence that shows a factor.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Evidence<'a> {
    sentence: usize,
    start: usize,
    end: usize,
    text: &'a str,
    score: f64,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(opinion: &Opinion<'a>, sentence: usize, score: f64) -> Self {
        let Range { start, end } = opinion.sentences()[sentence];
        Evidence { sentence, start, end, text: opinion.sentence(sentence), score }
    }

    /// Its index among the document's sentences.
    pub fn sentence(&self) -> usize {
        self.sentence
    }

    /// Its bytes in the document's text.
    pub fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// The sentence.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// From 0.5, for a sentence that only just counts, towards 1. It is not a probability.
    /// From a [`Finder`](super::Finder), it is a similarity from 0 to 1.
    pub fn score(&self) -> f64 {
        self.score
    }
}

impl Indexer {
    /// The default settings, to change and then fit.
    pub fn builder() -> Builder {
        Builder::default()
    }

    /// Reads a model whose learner was one of headnote's own.
    pub fn load(path: impl AsRef<Path>) -> Result<Indexer, Error> {
        Indexer::load_as(path)
    }
}

impl<M: Classifier> Indexer<M> {
    /// The names of the factors that it has learned.
    pub fn factors(&self) -> impl ExactSizeIterator<Item = &str> {
        self.factors.iter().map(|factor| &*factor.name)
    }

    /// The factors that some sentence of `opinion` shows.
    pub fn assign<'a>(&'a self, opinion: &Opinion<'a>) -> Vec<Finding<'a>> {
        let described = self.recipe.describe(&read(opinion, self.recipe.needs_parse()));
        let rows: Vec<Row> =
            described.iter().map(|names| self.encoder.encode(&self.vocabulary, names)).collect();
        let find = |factor: &'a FactorModel<M>| {
            let scores: Vec<f64> = rows.iter().map(|row| factor.score(row)).collect();
            Finding::of(&factor.name, opinion, self.cutoff.margins(&scores))
        };
        self.factors.iter().filter_map(find).collect()
    }
}

impl<M: Serialize> Indexer<M> {
    /// Writes the model, with its settings and synonym sets, to a file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(ENVELOPE.save(self, path)?)
    }
}

impl<M: DeserializeOwned> Indexer<M> {
    /// Reads a model that came from [`Builder::fit_with`].
    pub fn load_as(path: impl AsRef<Path>) -> Result<Indexer<M>, Error> {
        Ok(ENVELOPE.load(path)?)
    }

    /// Reads the bytes of a saved model, such as one built into a program.
    pub fn from_bytes(bytes: &[u8]) -> Result<Indexer<M>, Error> {
        Ok(ENVELOPE.open(bytes)?)
    }
}
