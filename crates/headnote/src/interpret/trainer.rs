//! Learns a ranker from labelled sentences.

use std::collections::BTreeMap;
use std::ops::Range;

use headnote_learn::eval::Confusion;
use headnote_learn::{Classifier, Dataset, Learner, MaxFeatures, RandomForest, Ridge, Rows};

use super::ranker::{Encoder, Estimate, Evidence, Ranker};
use super::signals::ASPECTS;
use super::{Aspect, Error, Features, Passage, Query, Value};
use crate::Opinion;
use crate::vocabulary::Vocabulary;

/// A term with more labelled sentences than this has them weighed down, so that it does not
/// drown the others.
const USUAL_SENTENCES: f64 = 60.0;
/// One example in so many is shown without its citation, as some queries have none.
const UNCITED: usize = 5;
const RIDGE_PENALTY: f64 = 5.0;
const CALIBRATION_FOLDS: usize = 3;

/// One labelled sentence, reduced to what training needs.
///
/// ```
/// use headnote::interpret::{Example, Query, Value};
/// use headnote::{Document, Opinion};
///
/// let query = Query::new("vehicle", "No vehicle may enter a refuge.")?;
/// let document = Document::new("ibarra", "We reverse. A canoe is not a vehicle.");
/// let found = Example::at(&query, &Opinion::new(&document), &[(0..11, Value::No), (12..37, Value::High)]);
/// assert!(found[0].is_none() && found[1].is_some());
/// # Ok::<(), headnote::interpret::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Example {
    term: String,
    features: Features,
    evidence: Evidence,
    value: Value,
    is_auxiliary: bool,
}

impl Example {
    /// `passage`, labelled with `value`.
    pub fn new(passage: &Passage, value: Value) -> Example {
        let (term, features) =
            (passage.query.term().as_str().to_lowercase(), Features::of(passage));
        Example {
            term,
            features,
            evidence: Evidence::of(passage, &features),
            value,
            is_auxiliary: false,
        }
    }

    /// For each labelled span of bytes, the sentence with the term that overlaps it most, if any does.
    pub fn at(
        query: &Query,
        opinion: &Opinion<'_>,
        labels: &[(Range<usize>, Value)],
    ) -> Vec<Option<Example>> {
        let passages: Vec<_> = query.passages(opinion).collect();
        let example = |(span, value): &(Range<usize>, Value)| {
            let later =
                &passages[passages.partition_point(|passage| passage.span().end <= span.start)..];
            let overlap = |p: &&Passage| {
                p.span().end.min(span.end).saturating_sub(p.span().start.max(span.start))
            };
            let best = later
                .iter()
                .take_while(|passage| passage.span().start < span.end)
                .max_by_key(overlap)?;
            Some(Example::new(best, *value))
        };
        labels.iter().map(example).collect()
    }

    /// Marks the label as second-hand: it is learned from, but settings are not chosen on it.
    #[must_use]
    pub fn auxiliary(self) -> Example {
        Example { is_auxiliary: true, ..self }
    }

    /// The example with one aspect hidden, to measure what that aspect adds.
    ///
    /// Hiding the source is the same as leaving the citation out of the query.
    #[must_use]
    pub fn without(&self, aspect: Aspect) -> Example {
        Example {
            evidence: self.evidence.without(aspect, |_| 0.0),
            term: self.term.clone(),
            ..*self
        }
    }

    /// Its label.
    pub fn value(&self) -> Value {
        self.value
    }

    /// Its eight features.
    pub fn features(&self) -> Features {
        self.features
    }
}

impl<M: Classifier + ?Sized> Ranker<M> {
    /// The score and value that this model gives an example, whatever its label.
    pub fn judge(&self, example: &Example) -> (f64, Value) {
        let estimate = self.estimate(&example.evidence);
        (estimate.score, estimate.value(self.boost))
    }
}

/// Labelled sentences, of one term or many, from which to fit a [`Ranker`].
///
/// ```
/// use headnote::interpret::{Example, Interpreter, Query, Trainer, Value};
/// use headnote::learn::LinearSvm;
/// use headnote::{Document, Opinion};
///
/// let query = Query::new("vehicle", "No vehicle may enter a refuge.")?;
/// let document = Document::new("a", "A cart is a vehicle. No vehicle may enter a refuge.");
/// let opinion = Opinion::new(&document);
/// let labelled = query.passages(&opinion).zip([Value::High, Value::No]);
/// let examples: Vec<_> = labelled.map(|(passage, value)| Example::new(&passage, value)).collect();
///
/// let ranker = Trainer::new(&examples).fit(&LinearSvm::new())?;
/// let ranking = Interpreter::with_ranker(ranker).rank(&query, vec![document.clone()])?;
/// assert_eq!(ranking[0].text(), "A cart is a vehicle.");
/// # Ok::<(), headnote::interpret::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trainer<'a> {
    /// By term.
    terms: Vec<Vec<&'a Example>>,
}

impl<'a> Trainer<'a> {
    /// A trainer on `examples`.
    pub fn new(examples: impl IntoIterator<Item = &'a Example>) -> Self {
        let mut terms: BTreeMap<&str, Vec<_>> = BTreeMap::new();
        for example in examples {
            terms.entry(&example.term).or_default().push(example);
        }
        Trainer { terms: terms.into_values().collect() }
    }

    /// The learner behind the embedded model: extremely randomised trees.
    pub fn default_learner() -> RandomForest {
        RandomForest::extremely_randomised()
            .trees(60)
            .min_leaf(8)
            .max_features(MaxFeatures::Fraction(0.3))
    }

    /// Fits a ranker whose classifier comes from `learner`.
    pub fn fit(&self, learner: &dyn Learner) -> Result<Ranker, Error> {
        self.fit_with(|data| learner.fit(data))
    }

    /// Fits a ranker that keeps its classifier's type, so that any serde model can be saved.
    pub fn fit_with<M: Classifier>(
        &self,
        fit: impl Fn(&Dataset) -> headnote_learn::Result<M>,
    ) -> Result<Ranker<M>, Error> {
        let ranker = self.fit_scores(&fit)?;
        // The boost is chosen on sentences that the model making the estimates has not seen.
        let mut held_out = Vec::new();
        for fold in 0..CALIBRATION_FOLDS {
            let (seen, unseen) = self.split(fold);
            match seen.fit_scores(&fit) {
                Ok(partial) => {
                    held_out.extend(unseen.iter().map(|e| (partial.estimate(&e.evidence), e.value)))
                }
                Err(Error::TooFewLabels) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Ranker { boost: best_boost(&held_out), ..ranker })
    }

    /// The same, but each sentence simply gets its likeliest value. This is four times as
    /// quick, and gives the same order.
    pub fn fit_scores<M: Classifier>(
        &self,
        fit: impl Fn(&Dataset) -> headnote_learn::Result<M>,
    ) -> Result<Ranker<M>, Error> {
        let examples: Vec<&Example> = self.terms.iter().flatten().copied().collect();
        if examples.iter().all(|example| example.value == examples[0].value) {
            return Err(Error::TooFewLabels);
        }
        let shown = |(at, example): (usize, &&Example)| match at % UNCITED {
            0 => example.without(Aspect::Source).evidence,
            _ => example.evidence.clone(),
        };
        let evidence: Vec<Evidence> = examples.iter().enumerate().map(shown).collect();
        let encoder = Encoder::new(evidence.iter(), self.vocabulary());
        let weight =
            |term: &Vec<_>| vec![(USUAL_SENTENCES / term.len() as f64).sqrt().min(1.0); term.len()];
        let weights: Vec<f64> = self.terms.iter().flat_map(weight).collect();

        let rows = Rows::new(
            encoder.regression_width(),
            evidence.iter().map(|e| encoder.for_regression(e)),
        )?;
        let gains: Vec<f64> = examples.iter().map(|example| example.value.gain()).collect();
        let regression = Ridge::new().alpha(RIDGE_PENALTY).fit_weighted(&rows, &gains, &weights)?;

        let rows = Rows::new(ASPECTS.len(), evidence.iter().map(|e| encoder.for_classifier(e)))?;
        let data = Dataset::new(rows, examples.iter().map(|example| example.value as usize))?;
        let classifier = fit(&data.with_classes(Value::ALL.len())?.with_weights(weights)?)?;
        Ok(Ranker { encoder, regression, boost: 1.0, classifier })
    }

    /// Patterns that several terms share. With few terms, those that several sentences share.
    fn vocabulary(&self) -> Vocabulary {
        const FEWEST: usize = 3;
        let by_term = self
            .terms
            .iter()
            .enumerate()
            .flat_map(|(term, all)| all.iter().map(move |e| (term, e)));
        let has_many_terms = self.terms.len() >= 4 * FEWEST;
        let sourced = by_term.enumerate().map(|(at, (term, example))| {
            (if has_many_terms { term } else { at }, &*example.evidence.patterns)
        });
        Vocabulary::of_common(sourced, FEWEST)
    }

    /// Holds out a share of the first-hand examples: whole terms, if there are enough.
    fn split(&self, fold: usize) -> (Trainer<'a>, Vec<&'a Example>) {
        let is_first_hand =
            |term: &&Vec<&Example>| term.iter().any(|example| !example.is_auxiliary);
        let is_by_term = self.terms.iter().filter(is_first_hand).count() >= CALIBRATION_FOLDS;
        let (mut seen, mut unseen, mut terms_so_far) = (Vec::new(), Vec::new(), 0);
        for term in &self.terms {
            terms_so_far += usize::from(is_first_hand(&term));
            for (at, &example) in term.iter().enumerate() {
                let is_held =
                    (if is_by_term { terms_so_far } else { at }) % CALIBRATION_FOLDS == fold;
                if is_held && !example.is_auxiliary { &mut unseen } else { &mut seen }
                    .push(example);
            }
        }
        (Trainer::new(seen), unseen)
    }
}

/// The least boost, in steps of a quarter, that gives the highest weighted F1.
fn best_boost(held_out: &[(Estimate, Value)]) -> f64 {
    let truth: Vec<usize> = held_out.iter().map(|(_, value)| *value as usize).collect();
    let f1 = |boost: f64| {
        let found: Vec<usize> =
            held_out.iter().map(|(estimate, _)| estimate.value(boost) as usize).collect();
        Confusion::new(Value::ALL.len(), &truth, &found)
            .map_or(0.0, |confusion| confusion.weighted_f1())
    };
    let boosts = (4..=12).rev().map(|quarters| f64::from(quarters) / 4.0);
    boosts.max_by(|&a, &b| f1(a).total_cmp(&f1(b))).unwrap_or(1.0)
}
