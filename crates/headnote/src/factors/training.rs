//! Fits one classifier for each factor. Sentences are described once, and fitted on many times.

use std::collections::BTreeMap;

use headnote_learn::eval::grouped_folds;
use headnote_learn::{Classifier, Dataset, LinearSvm, RowBuf, Rows, ScoreKind};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cutoff::{Cutoff, FEWEST_MARKS, Trial};
use super::encoder::Encoder;
use super::features::Kind;
use super::indexer::FactorModel;
use super::markup::is_numbered;
use super::view::View;
use super::{Builder, Case, Error, FeatureGroup, Weighting};

pub(super) const MOST_FACTORS: usize = 1000;

/// The folds, within the training cases, whose scores place the cutoff.
const INNER_FOLDS: usize = 4;

/// A feature that this share of all sentences has may speak against a factor.
const COMMON: f32 = 0.01;

/// How much commoner a feature must be in a factor's sentences than in others, for a tree to see it.
const LEAST_LIFT: f32 = std::f32::consts::E;

/// With fewer marked sentences, that ratio is too uncertain to use.
const FEWEST_FOR_LIFT: usize = 10;

/// A marked sentence weighs the odds against its factor to this power. At 1, the classes balance.
const BALANCE: f64 = 0.25;

/// The lengths of the lists of cues that are counted.
const CUE_LISTS: [u32; 3] = [16, 32, 64];

/// The cost of errors for the SVM that ranks cues. A low one favours cues that many sentences share.
const CUE_COST: f64 = 0.002;

/// With fewer marked sentences, a list of cues would only memorise them.
const FEWEST_FOR_COUNTS: usize = 25;

pub(super) type Row = Vec<(u32, f32)>;

pub(super) trait Fit<M>: Fn(&Dataset) -> headnote_learn::Result<M> + Sync {}
impl<M, F: Fn(&Dataset) -> headnote_learn::Result<M> + Sync> Fit<M> for F {}

/// The factors of some cases, and which sentences show each. Sentences are numbered through all cases.
pub(super) struct Labels {
    pub factors: Vec<String>,
    /// By factor, then by sentence.
    pub marked: Vec<Vec<bool>>,
    /// Each sentence's case.
    pub cases: Vec<usize>,
    /// Each sentence's dispute, as the number of its first case.
    pub disputes: Vec<usize>,
}

/// Orders "f6" before "f15", and is the same for "F6" and "f6".
pub(super) fn sort_key(label: &str) -> (String, usize, String) {
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &label[stem.len()..];
    (if is_numbered(label) { "f" } else { stem }.to_owned(), digits.len(), digits.to_owned())
}

impl Labels {
    pub fn of(cases: &[Case]) -> Result<Labels, Error> {
        let (mut by_factor, mut owners) = (BTreeMap::new(), Vec::new());
        for (number, case) in cases.iter().enumerate() {
            for (_, labels) in case.sentences() {
                for label in labels {
                    by_factor
                        .entry(sort_key(label))
                        .or_insert((label, Vec::new()))
                        .1
                        .push(owners.len());
                }
                owners.push(number);
            }
        }
        match by_factor.len() {
            0 => return Err(Error::NoMarks),
            count if count > MOST_FACTORS => return Err(Error::TooManyFactors(count)),
            _ => {}
        }
        let mut firsts = FxHashMap::default();
        let disputes = owners
            .iter()
            .map(|&case| *firsts.entry(cases[case].dispute()).or_insert(case))
            .collect();
        let mut labels =
            Labels { factors: Vec::new(), marked: Vec::new(), cases: owners, disputes };
        for (name, sentences) in by_factor.into_values() {
            let mut marked = vec![false; labels.cases.len()];
            sentences.into_iter().for_each(|sentence| marked[sentence] = true);
            if !marked.contains(&false) {
                return Err(Error::AllMarked(name.clone()));
            }
            labels.factors.push(name.clone());
            labels.marked.push(marked);
        }
        Ok(labels)
    }

    pub fn factor(&self, name: &str) -> Option<usize> {
        self.factors.binary_search_by_key(&sort_key(name), |factor| sort_key(factor)).ok()
    }

    /// Cuts rising `sentences` into those of each case.
    pub fn by_case<'s>(&self, sentences: &'s [usize]) -> impl Iterator<Item = &'s [usize]> {
        sentences.chunk_by(|&a, &b| self.cases[a] == self.cases[b])
    }
}

/// Every sentence of the cases, as numbered features.
pub(super) struct Examples<'a> {
    settings: &'a Builder,
    pub labels: Labels,
    /// In sorted order.
    pub names: Vec<String>,
    features: Vec<Vec<u32>>,
}

impl<'a> Examples<'a> {
    pub fn new(settings: &'a Builder, cases: &[Case]) -> Result<Self, Error> {
        let (labels, recipe) = (Labels::of(cases)?, &settings.recipe);
        let described: Vec<_> = cases
            .par_iter()
            .flat_map_iter(|case| recipe.describe(case.words(recipe.needs_parse())))
            .collect();
        let mut numbers: FxHashMap<&str, u32> = FxHashMap::default();
        let mut number = |name| {
            let next = numbers.len() as u32;
            *numbers.entry(name).or_insert(next)
        };
        let mut features: Vec<Vec<u32>> =
            described.iter().map(|names| names.iter().map(&mut number).collect()).collect();
        let mut names: Vec<_> = numbers.into_iter().collect();
        names.par_sort_unstable();
        let mut ranks = vec![0; names.len()];
        (0..).zip(&names).for_each(|(rank, &(_, number))| ranks[number as usize] = rank);
        features.par_iter_mut().for_each(|row| {
            row.iter_mut().for_each(|feature| *feature = ranks[*feature as usize]);
            row.sort_unstable();
            row.dedup();
        });
        let names = names.into_iter().map(|(name, _)| name.to_owned()).collect();
        Ok(Examples { settings, labels, names, features })
    }
}

/// How many sentences, and how many cases, have a feature.
#[derive(Clone, Copy, Default)]
struct Tally {
    sentences: u32,
    cases: u32,
    last_case: usize,
}

impl Tally {
    fn add(&mut self, case: usize) {
        self.cases += u32::from(self.sentences == 0 || self.last_case != case);
        self.sentences += 1;
        self.last_case = case;
    }
}

/// The examples, encoded by a vocabulary that comes from the training sentences alone.
pub(super) struct Training<'a> {
    examples: &'a Examples<'a>,
    train: &'a [usize],
    /// The feature in each column.
    pub vocabulary: Vec<u32>,
    pub encoder: Encoder,
    rows: Vec<Row>,
}

impl<'a> Training<'a> {
    pub fn new(examples: &'a Examples<'a>, train: &'a [usize]) -> Self {
        let labels = &examples.labels;
        let mut tallies = vec![Tally::default(); examples.names.len()];
        for &sentence in train {
            examples.features[sentence]
                .iter()
                .for_each(|&f| tallies[f as usize].add(labels.cases[sentence]));
        }
        let fewest = examples.settings.fewest_cases.min(labels.by_case(train).count()).max(1);
        let vocabulary: Vec<u32> = (0..)
            .zip(&tallies)
            .filter(|(_, tally)| tally.cases as usize >= fewest)
            .map(|(f, _)| f)
            .collect();
        let mut columns = vec![None; tallies.len()];
        (0..)
            .zip(&vocabulary)
            .for_each(|(column, &feature)| columns[feature as usize] = Some(column));
        let describe = |&feature: &u32| {
            let share = tallies[feature as usize].sentences as f32 / train.len() as f32;
            (Kind::split(&examples.names[feature as usize]).0, share)
        };
        let encoder =
            Encoder::new(examples.settings.recipe.weighting, vocabulary.iter().map(describe));
        let encode =
            |features: &Vec<u32>| encoder.row(features.iter().filter_map(|&f| columns[f as usize]));
        let rows = examples.features.par_iter().map(encode).collect();
        Training { examples, train, vocabulary, encoder, rows }
    }

    fn tally(&self, sentences: impl Iterator<Item = usize>) -> Vec<Tally> {
        let mut tallies = vec![Tally::default(); self.encoder.width()];
        for sentence in sentences {
            let case = self.examples.labels.cases[sentence];
            self.rows[sentence].iter().for_each(|&(column, _)| tallies[column as usize].add(case));
        }
        tallies
    }

    /// Chooses the features for a factor that the sentences `positives` show.
    fn view(&self, positives: &[usize], all: &[Tally], n_sentences: usize) -> View {
        let Examples { settings, labels, names, .. } = self.examples;
        let tallies = self.tally(positives.iter().copied());
        let odds = (n_sentences - positives.len()) as f32 / positives.len() as f32;
        // A tree overfits unless it is kept to features that clearly go with the factor.
        let is_strict =
            settings.recipe.weighting == Weighting::Binary && positives.len() >= FEWEST_FOR_LIFT;
        let fewest_cases = settings.fewest_cases.min(labels.by_case(positives).count()).clamp(1, 2);
        let is_kept = |&column: &u32| {
            let (marked, all) = (tallies[column as usize], all[column as usize]);
            let is_negation = || {
                Kind::split(&names[self.vocabulary[column as usize] as usize]).0 == Kind::Negation
            };
            if settings.is_paper {
                marked.sentences > 0
            } else if is_strict {
                let lift = (marked.sentences as f32 * odds + 1.0)
                    / ((all.sentences - marked.sentences) as f32 + 1.0);
                marked.cases as usize >= fewest_cases && lift > LEAST_LIFT || is_negation()
            } else {
                marked.sentences > 0
                    || all.sentences as f32 >= COMMON * n_sentences as f32
                    || is_negation()
            }
        };
        View::new((0..all.len() as u32).filter(is_kept).collect(), Vec::new())
    }

    /// The same features with the strongest cues first, and counts over those.
    ///
    /// A tree spends its few examples quickly. One test, "at least three of these", pools the
    /// evidence that would take it many.
    fn with_counts(view: &View, data: &Dataset) -> Result<View, Error> {
        let svm = LinearSvm::new().c(CUE_COST).tolerance(0.1).fit(data)?;
        let mut ranked: Vec<_> = view.kept().iter().copied().zip(svm.weights()).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(a.1));
        let n_cues = ranked.partition_point(|(_, weight)| **weight > 0.0) as u32;
        let counts = CUE_LISTS.into_iter().filter(|&length| length <= n_cues).collect();
        Ok(View::new(ranked.into_iter().map(|(column, _)| column).collect(), counts))
    }

    /// Fits each of `factors` on `sentences`. One that they never show, or always, gets no model.
    fn fit_on<M: Send>(
        &self,
        sentences: &[usize],
        factors: &[usize],
        fit: &impl Fit<M>,
    ) -> Result<Vec<Option<FactorModel<M>>>, Error> {
        let (labels, all) = (&self.examples.labels, self.tally(sentences.iter().copied()));
        let settings = self.examples.settings;
        let fit_one = |&factor: &usize| {
            let marked = &labels.marked[factor];
            let positives: Vec<usize> = sentences.iter().copied().filter(|&s| marked[s]).collect();
            if positives.is_empty() || positives.len() == sentences.len() {
                return Ok(None);
            }
            let odds = (sentences.len() - positives.len()) as f64 / positives.len() as f64;
            let weight = if settings.is_paper { 1.0 } else { odds.powf(BALANCE) };
            let data_in = |view: &View| {
                let rows =
                    Rows::new(view.width(), sentences.iter().map(|&s| view.of(&self.rows[s])))?;
                let data = Dataset::new(rows, sentences.iter().map(|&s| usize::from(marked[s])))?;
                data.with_class_weights(&[1.0, weight])
            };
            let mut view = self.view(&positives, &all, sentences.len());
            let is_binary = settings.recipe.weighting == Weighting::Binary;
            if is_binary
                && settings.recipe.has(FeatureGroup::Counts)
                && positives.len() >= FEWEST_FOR_COUNTS
            {
                view = Self::with_counts(&view, &data_in(&view)?)?;
            }
            let classifier = fit(&data_in(&view)?)?;
            Ok(Some(FactorModel { name: labels.factors[factor].clone(), view, weight, classifier }))
        };
        factors.par_iter().map(fit_one).collect()
    }

    pub fn fit<M: Send>(
        &self,
        factors: &[usize],
        fit: &impl Fit<M>,
    ) -> Result<Vec<Option<FactorModel<M>>>, Error> {
        self.fit_on(self.train, factors, fit)
    }

    pub fn scores<M: Classifier>(&self, model: &FactorModel<M>, sentences: &[usize]) -> Vec<f64> {
        sentences.iter().map(|&sentence| model.score(&self.rows[sentence])).collect()
    }

    /// Halfway between the mean scores of marked and other sentences. From a few examples, margins
    /// stay so near the intercept that a cutoff of zero would find nothing.
    fn midway<M: Classifier>(&self, fit: &impl Fit<M>) -> Result<Cutoff, Error> {
        let (labels, mut sums) = (&self.examples.labels, [(0.0, 0.0_f64); 2]);
        let models = self.fit(&Vec::from_iter(0..labels.factors.len()), fit)?;
        for (marked, model) in labels.marked.iter().zip(models) {
            let scores = model.map(|model| self.scores(&model, self.train)).unwrap_or_default();
            for (&sentence, score) in self.train.iter().zip(scores) {
                let (sum, count) = &mut sums[usize::from(marked[sentence])];
                (*sum, *count) = (*sum + score, *count + 1.0);
            }
        }
        let [others, marked] = sums.map(|(sum, count)| sum / count.max(1.0));
        Ok(Cutoff { threshold: others.midpoint(marked), rivalry: 0.0 })
    }

    /// Places the cutoff by cross-validation within the training sentences.
    pub fn cutoff<M: Classifier>(
        &self,
        kind: ScoreKind,
        fit: &impl Fit<M>,
    ) -> Result<Cutoff, Error> {
        let labels = &self.examples.labels;
        let n_marks = labels
            .marked
            .iter()
            .flat_map(|marked| self.train.iter().filter(|&&s| marked[s]))
            .count();
        let disputes: Vec<usize> = self.train.iter().map(|&s| labels.disputes[s]).collect();
        let folds = match grouped_folds(&disputes, INNER_FOLDS, 0) {
            Ok(folds) if !self.examples.settings.is_paper && n_marks >= FEWEST_MARKS => folds,
            _ if !self.examples.settings.is_paper && kind == ScoreKind::Margin => {
                return self.midway(fit);
            }
            _ => return Ok(Cutoff::plain(kind)),
        };
        let (factors, mut trials): (Vec<usize>, _) =
            ((0..labels.factors.len()).collect(), Vec::new());
        for fold in folds {
            let [train, test] = [fold.train, fold.test]
                .map(|part| part.into_iter().map(|at| self.train[at]).collect::<Vec<_>>());
            for (factor, model) in self.fit_on(&train, &factors, fit)?.iter().enumerate() {
                let Some(model) = model else { continue };
                trials.extend(labels.by_case(&test).map(|case| Trial {
                    factor,
                    scores: self.scores(model, case),
                    marked: case.iter().map(|&sentence| labels.marked[factor][sentence]).collect(),
                }));
            }
        }
        Ok(Cutoff::fit(&trials, factors.len(), kind))
    }
}

/// What a learner's scores mean, which only a model of its making can say.
pub(super) fn score_kind<M: Classifier>(fit: &impl Fit<M>) -> Result<ScoreKind, Error> {
    let classes = (0..20).map(|row| row % 2);
    let rows = Rows::new(2, classes.clone().map(|class| [(class as u32, 1.0)]))?;
    Ok(fit(&Dataset::new(rows, classes)?)?.score_kind())
}

impl<M: Classifier> FactorModel<M> {
    pub fn score(&self, row: &[(u32, f32)]) -> f64 {
        let row = RowBuf::new(self.view.of(row)).unwrap_or_default();
        let score = self.classifier.score_row(row.as_row()).get(1).copied();
        score.filter(|score| score.is_finite()).unwrap_or(-1.0)
    }
}
