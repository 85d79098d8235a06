//! Ranks an opinion's sentences by their likeness to a few marked ones, after SPIRE.

use std::collections::{BTreeMap, BTreeSet};

use headnote_learn::ScoreKind;

use super::cutoff::{Cutoff, Trial};
use super::features::stem;
use super::markup::is_numbered;
use super::training::sort_key;
use super::{Case, Error, Evaluation, Evidence};
use crate::Opinion;
use crate::interpret::training::content_lemmas;

/// How many times a word's share of the other sentences counts against it.
const AGAINST: f64 = 2.0;

/// Added to a sentence's squared length, so that a heading of one matching word does not win.
const PADDING: f64 = 50.0;

/// How many passages there are, and how many of them have each word.
#[derive(Clone, Debug, Default)]
struct Tally {
    passages: f64,
    words: BTreeMap<String, f64>,
}

impl Tally {
    fn add(&mut self, words: &BTreeSet<String>) {
        self.passages += 1.0;
        words.iter().for_each(|word| *self.words.entry(word.clone()).or_default() += 1.0);
    }

    fn count(&self, word: &str) -> f64 {
        self.words.get(word).copied().unwrap_or(0.0)
    }

    fn share(&self, word: &str) -> f64 {
        self.count(word) / self.passages.max(1.0)
    }
}

fn words(text: &str) -> BTreeSet<String> {
    content_lemmas(text).map(|lemma| stem(&lemma).to_owned()).collect()
}

/// "F6" and "f6" are one factor.
fn key(label: &str) -> String {
    if is_numbered(label) { label.to_lowercase() } else { label.to_owned() }
}

/// Finds passages like a few marked ones, by relevance feedback. One example is enough.
///
/// ```
/// use headnote::factors::Finder;
/// use headnote::{Document, Opinion};
///
/// let finder = Finder::new().passage("security", "She locked the recipe in a safe.");
/// let document = Document::new("new", "Dov sold glue. The formula was locked away.");
/// let (factor, passages) = &finder.rank(&Opinion::new(&document), 3)[0];
/// assert_eq!((*factor, passages[0].text()), ("security", "The formula was locked away."));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Finder {
    marked: BTreeMap<String, Tally>,
    unmarked: Tally,
}

impl Finder {
    /// A finder with no examples yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a passage that shows `factor`.
    pub fn passage(mut self, factor: &str, text: &str) -> Self {
        self.marked.entry(key(factor)).or_default().add(&words(text));
        self
    }

    /// Adds a case's marked sentences. Words that are common in its others count for less.
    pub fn case(mut self, case: &Case) -> Self {
        for (text, labels) in case.sentences() {
            if labels.is_empty() {
                self.unmarked.add(&words(text));
            }
            self = labels.iter().fold(self, |finder, label| finder.passage(label, text));
        }
        self
    }

    /// The factors that it has examples of.
    pub fn factors(&self) -> impl ExactSizeIterator<Item = &str> {
        self.marked.keys().map(String::as_str)
    }

    /// For each factor, up to `top` sentences that share words with its examples, best first.
    pub fn rank<'a>(&self, opinion: &Opinion<'a>, top: usize) -> Vec<(&str, Vec<Evidence<'a>>)> {
        let sentences = (0..opinion.sentences().len()).map(|at| opinion.sentence(at));
        let best = |scores: Vec<f64>| {
            let mut ranked: Vec<_> = (0..).zip(scores).filter(|&(_, score)| score > 0.0).collect();
            ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
            ranked.iter().take(top).map(|&(at, score)| Evidence::new(opinion, at, score)).collect()
        };
        let mut ranked: Vec<_> =
            self.factors().zip(self.scores(sentences).into_iter().map(best)).collect();
        ranked.sort_by_key(|(factor, _)| sort_key(factor));
        ranked
    }

    /// By factor, each sentence's cosine with Rocchio's query. The sentences are the collection.
    fn scores<'t>(&self, sentences: impl Iterator<Item = &'t str>) -> Vec<Vec<f64>> {
        let (sentences, mut all) = (sentences.map(words).collect::<Vec<_>>(), Tally::default());
        sentences.iter().for_each(|words| all.add(words));
        let rarity = |word: &str| (1.0 + all.passages / (1.0 + all.count(word))).ln();
        let unit = |words: &BTreeSet<String>| {
            let length = (PADDING + words.iter().map(|w| rarity(w).powi(2)).sum::<f64>()).sqrt();
            words.iter().map(|word| (word.clone(), rarity(word) / length)).collect::<Vec<_>>()
        };
        let vectors: Vec<_> = sentences.iter().map(unit).collect();
        let score = |marked: &Tally| {
            let weight = |word: &str| {
                (marked.share(word) - AGAINST * self.unmarked.share(word)).max(0.0) * rarity(word)
            };
            let query: BTreeMap<_, _> = marked.words.keys().map(|w| (w, weight(w))).collect();
            let length = query.values().map(|weight| weight * weight).sum::<f64>().sqrt();
            let cosine = |vector: &Vec<(String, f64)>| {
                let terms =
                    vector.iter().filter_map(|(word, value)| Some(value * query.get(word)?));
                terms.sum::<f64>() / length.max(f64::MIN_POSITIVE)
            };
            vectors.iter().map(cosine).collect()
        };
        self.marked.values().map(score).collect()
    }

    fn scores_in(&self, case: &Case) -> impl Iterator<Item = (&str, Vec<f64>)> {
        self.factors().zip(self.scores(case.sentences().map(|(text, _)| text)))
    }

    /// Scores relevance feedback as a baseline, on the folds of [`Builder::evaluate`].
    ///
    /// Each half of a fold's training cases is searched with the other half's marks, to place the
    /// cutoff that turns a ranking into a decision.
    ///
    /// [`Builder::evaluate`]: super::Builder::evaluate
    pub fn evaluate(cases: &[Case]) -> Result<Evaluation, Error> {
        let learn = |cases: &[&Case]| cases.iter().copied().fold(Finder::new(), Finder::case);
        Evaluation::of(cases, |train, test| {
            let (finder, mut trials) = (learn(train), Vec::new());
            let (first, second) = train.split_at(train.len() / 2);
            for (half, others) in [(learn(first), second), (learn(second), first)] {
                for case in others {
                    trials.extend(half.scores_in(case).map(|(name, scores)| {
                        let shows =
                            |(_, labels): (_, &[String])| labels.iter().any(|l| key(l) == name);
                        let factor = finder.factors().take_while(|&other| other < name).count();
                        Trial { factor, scores, marked: case.sentences().map(shows).collect() }
                    }));
                }
            }
            let cutoff = Cutoff::fit(&trials, finder.marked.len(), ScoreKind::Probability);
            let find = |case: &&Case| {
                let mut found = Vec::new();
                for (name, scores) in finder.scores_in(case) {
                    let passing = cutoff.margins(&scores).enumerate().filter(|(_, by)| *by > 0.0);
                    found.extend(passing.map(|(at, _)| (name.to_owned(), at)));
                }
                found
            };
            Ok(test.iter().map(find).collect())
        })
    }
}
