//! The model that scores a sentence: a ridge regression and a classifier, averaged.

use std::path::Path;
use std::sync::Arc;

use headnote_learn::{Classifier, RidgeModel, RowBuf, ScoreKind};
use headnote_store::Envelope;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::patterns::patterns;
use super::signals::{ASPECTS, signals};
use super::{Aspect, Error, Features, Passage, Value};
use crate::vocabulary::Vocabulary;

const ENVELOPE: Envelope = Envelope { kind: "sentence ranker", format: 1, features: 1 };

/// In the regression, the weight of a standardised signal beside that of all the patterns.
const SIGNAL_WEIGHT: f32 = 0.08;

/// How far the classifier's chances lean toward the regression's opinion.
const LEAN: f64 = 0.5;

/// What the ranker reads of one sentence.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub signals: Vec<f32>,
    pub patterns: Arc<[String]>,
}

impl Evidence {
    pub fn of(passage: &Passage, features: &Features) -> Evidence {
        Evidence { signals: signals(passage, features), patterns: patterns(passage).into() }
    }

    /// The same, with each signal of `aspect` replaced.
    pub fn without(&self, aspect: Aspect, replacement: impl Fn(usize) -> f32) -> Evidence {
        let signals = self.signals.iter().zip(ASPECTS.iter()).enumerate();
        Evidence {
            signals: signals
                .map(|(at, (&value, &own))| if own == aspect { replacement(at) } else { value })
                .collect(),
            patterns: if aspect == Aspect::Wording {
                Arc::default()
            } else {
                self.patterns.clone()
            },
        }
    }
}

/// How one signal ranged in training.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Spread {
    least: f32,
    range: f32,
    mean: f32,
    deviation: f32,
}

/// Turns evidence into rows.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Encoder {
    spreads: Vec<Spread>,
    vocabulary: Vocabulary,
}

impl Encoder {
    pub fn new<'a>(
        examples: impl Iterator<Item = &'a Evidence> + Clone,
        vocabulary: Vocabulary,
    ) -> Encoder {
        let count = examples.clone().count() as f32;
        let spread = |at: usize| {
            let values = examples.clone().map(|example| example.signals[at]);
            let (least, most) =
                values.clone().fold((f32::MAX, f32::MIN), |(a, b), x| (a.min(x), b.max(x)));
            let mean = values.clone().sum::<f32>() / count;
            let deviation =
                (values.map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt();
            // A signal that never varied then reads as zero.
            let or_infinite = |width: f32| if most > least { width } else { f32::INFINITY };
            Spread {
                least,
                range: or_infinite(most - least),
                mean,
                deviation: or_infinite(deviation),
            }
        };
        Encoder { spreads: (0..ASPECTS.len()).map(spread).collect(), vocabulary }
    }

    pub fn regression_width(&self) -> usize {
        self.spreads.len() + self.vocabulary.len()
    }

    /// Standardised signals, then the known patterns at unit length.
    pub fn for_regression(&self, evidence: &Evidence) -> Vec<(u32, f32)> {
        let standard = |(value, s): (&f32, &Spread)| SIGNAL_WEIGHT * (value - s.mean) / s.deviation;
        let mut row: Vec<_> =
            (0..).zip(evidence.signals.iter().zip(&self.spreads).map(standard)).collect();
        let known: Vec<_> = self.vocabulary.entries(&evidence.patterns).collect();
        let weight = (known.len() as f32).sqrt().recip();
        row.extend(known.iter().map(|(column, _)| (self.spreads.len() as u32 + column, weight)));
        row
    }

    /// Signals from 0 to 1, which every kind of learner accepts.
    pub fn for_classifier(&self, evidence: &Evidence) -> Vec<(u32, f32)> {
        let scaled = |(value, s): (&f32, &Spread)| ((value - s.least) / s.range).clamp(0.0, 1.0);
        (0..).zip(evidence.signals.iter().zip(&self.spreads).map(scaled)).collect()
    }
}

/// A trained ranking model. [`Trainer`](super::Trainer) makes one, and an
/// [`Interpreter`](super::Interpreter) uses it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ranker<M: ?Sized = Box<dyn Classifier>> {
    pub(super) encoder: Encoder,
    pub(super) regression: RidgeModel,
    /// How much certain and high value are favoured, since the likeliest value is seldom one of them.
    pub(super) boost: f64,
    pub(super) classifier: M,
}

/// What the ranker makes of one sentence.
#[derive(Clone, Copy)]
pub(super) struct Estimate {
    /// The expected gain, from 0 to 3.
    pub score: f64,
    /// In proportion to the chance of each value.
    odds: [f64; 4],
}

impl Estimate {
    pub fn value(&self, boost: f64) -> Value {
        let odds = |value: &Value| {
            self.odds[*value as usize] * if *value >= Value::Certain { boost } else { 1.0 }
        };
        Value::ALL.iter().copied().max_by(|a, b| odds(a).total_cmp(&odds(b))).unwrap_or(Value::No)
    }
}

impl<M: Classifier + ?Sized> Ranker<M> {
    pub(super) fn estimate(&self, evidence: &Evidence) -> Estimate {
        let row = |entries| RowBuf::new(entries).unwrap_or_default();
        let linear =
            self.regression.predict_row(row(self.encoder.for_regression(evidence)).as_row());
        let mut shares =
            self.classifier.score_row(row(self.encoder.for_classifier(evidence)).as_row());
        if self.classifier.score_kind() == ScoreKind::Margin {
            let highest = shares.fold(f64::MIN, |a, &b| a.max(b));
            shares.mapv_inplace(|margin| (2.0 * (margin - highest)).exp());
        }
        let chances: [f64; 4] =
            std::array::from_fn(|at| shares.get(at).map_or(0.0, |share| share / shares.sum()));
        let expected: f64 =
            chances.iter().zip(Value::ALL).map(|(chance, value)| chance * value.gain()).sum();
        let mean = (linear + expected) / 2.0;
        Estimate {
            score: if mean.is_nan() { 0.0 } else { mean.clamp(0.0, 3.0) },
            odds: std::array::from_fn(|gain| {
                chances[gain] * (LEAN * (linear - expected) * gain as f64).exp()
            }),
        }
    }

    /// The score, were `aspect` that of an average sentence.
    pub(super) fn score_if_average(&self, evidence: &Evidence, aspect: Aspect) -> f64 {
        let mean = |at: usize| self.encoder.spreads.get(at).map_or(0.0, |spread| spread.mean);
        self.estimate(&evidence.without(aspect, mean)).score
    }
}

impl<M: Serialize> Ranker<M> {
    /// Writes the model to a file, atomically.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(ENVELOPE.save(self, path)?)
    }
}

impl Ranker {
    /// Reads a model whose learner was one of headnote's own.
    pub fn load(path: impl AsRef<Path>) -> Result<Ranker, Error> {
        Ranker::load_as(path)
    }

    pub(super) fn embedded() -> Ranker {
        ENVELOPE.open(include_bytes!("../../data/ranker.model")).expect("a test opens this model")
    }
}

impl<M: DeserializeOwned> Ranker<M> {
    /// Reads a model that came from [`Trainer::fit_with`](super::Trainer::fit_with).
    pub fn load_as(path: impl AsRef<Path>) -> Result<Ranker<M>, Error> {
        Ok(ENVELOPE.load(path)?)
    }
}
