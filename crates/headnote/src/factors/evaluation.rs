//! Precision and recall for each factor, by cross-validation.

use headnote_learn::Dataset;
use headnote_learn::eval::{Split, grouped_folds, stratified_folds};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::training::{Examples, Labels, Training, score_kind};
use super::{Builder, Case, Error, Synonyms};

const FOLDS: usize = 5;

/// How the sentences or cases found compare with those marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Those that were marked.
    pub marked: usize,
    /// Those that were found.
    pub found: usize,
    /// Those that were both.
    pub correct: usize,
}

impl Counts {
    /// Counts pairs of whether something was marked and whether it was found.
    pub fn of(pairs: impl Iterator<Item = (bool, bool)>) -> Counts {
        pairs.fold(Counts::default(), |counts, (is_marked, is_found)| Counts {
            marked: counts.marked + usize::from(is_marked),
            found: counts.found + usize::from(is_found),
            correct: counts.correct + usize::from(is_marked && is_found),
        })
    }

    /// The share of those found that were marked; 0 if none was found.
    pub fn precision(&self) -> f64 {
        self.correct as f64 / self.found.max(1) as f64
    }

    /// The share of those marked that were found.
    pub fn recall(&self) -> f64 {
        self.correct as f64 / self.marked.max(1) as f64
    }

    /// The harmonic mean of precision and recall.
    pub fn f1(&self) -> f64 {
        2.0 * self.correct as f64 / (self.marked + self.found).max(1) as f64
    }
}

/// How well one factor was found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FactorScores {
    /// The factor's name.
    pub factor: String,
    /// By sentence.
    pub sentences: Counts,
    /// By case: a factor applies if any sentence shows it.
    pub cases: Counts,
}

/// How well each factor was found in sentences that the classifier had not seen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evaluation(Vec<FactorScores>);

impl Evaluation {
    /// Scores any other way of finding factors, on the folds that [`Builder::evaluate`] uses by default.
    ///
    /// `find` gets the cases to learn from and those to test on. For each of the latter, it
    /// returns the factors that it finds, each with the index of a sentence.
    pub fn of(
        cases: &[Case],
        mut find: impl FnMut(&[&Case], &[&Case]) -> Result<Vec<Vec<(String, usize)>>, Error>,
    ) -> Result<Evaluation, Error> {
        let labels = Labels::of(cases)?;
        let mut found = vec![vec![false; labels.cases.len()]; labels.factors.len()];
        for fold in folds_by_dispute(&labels.disputes)? {
            let [train, test] = [&fold.train, &fold.test].map(|part| {
                labels.by_case(part).map(|case| &cases[labels.cases[case[0]]]).collect::<Vec<_>>()
            });
            for (sentences, hits) in labels.by_case(&fold.test).zip(find(&train, &test)?) {
                for (name, index) in hits {
                    if let (Some(factor), Some(&sentence)) =
                        (labels.factor(&name), sentences.get(index))
                    {
                        found[factor][sentence] = true;
                    }
                }
            }
        }
        Ok(Evaluation::new(&labels, &found))
    }

    fn new(labels: &Labels, found: &[Vec<bool>]) -> Evaluation {
        let all: Vec<usize> = (0..labels.cases.len()).collect();
        let score = |((factor, marked), found): ((&String, &Vec<bool>), &Vec<bool>)| {
            let any =
                |part: &[usize]| (part.iter().any(|&s| marked[s]), part.iter().any(|&s| found[s]));
            let (sentences, cases) =
                (Counts::of(all.chunks(1).map(any)), Counts::of(labels.by_case(&all).map(any)));
            FactorScores { factor: factor.clone(), sentences, cases }
        };
        Evaluation(labels.factors.iter().zip(&labels.marked).zip(found).map(score).collect())
    }

    /// The scores of each factor.
    pub fn factors(&self) -> &[FactorScores] {
        &self.0
    }

    /// The mean of a measure over the factors: `mean(|factor| factor.sentences.f1())` is macro F1.
    pub fn mean(&self, measure: impl Fn(&FactorScores) -> f64) -> f64 {
        self.0.iter().map(measure).sum::<f64>() / self.0.len() as f64
    }
}

fn folds_by_dispute(disputes: &[usize]) -> Result<Vec<Split>, Error> {
    match disputes.iter().collect::<FxHashSet<_>>().len() {
        0 | 1 => Err(Error::TooFewCases),
        count => Ok(grouped_folds(disputes, count.min(FOLDS), 0)?),
    }
}

impl Builder {
    /// Cross-validates these settings in five folds. Each fold learns its own vocabulary and cutoff.
    ///
    /// Folds keep each case whole, except under [`Builder::paper`], which deals out each factor's
    /// marked and unmarked sentences evenly.
    ///
    /// ```
    /// use headnote::Document;
    /// use headnote::factors::{Builder, Markup};
    ///
    /// let text = "[f6 The door was locked. f6] The door was red. ".repeat(5);
    /// let evaluation = Builder::paper().evaluate(&[Markup::new().read(Document::new("a", text))?])?;
    /// assert_eq!(evaluation.factors()[0].sentences.recall(), 1.0);
    /// # Ok::<(), headnote::factors::Error>(())
    /// ```
    pub fn evaluate(&self, cases: &[Case]) -> Result<Evaluation, Error> {
        let fit = |data: &Dataset| self.learner.fit(data);
        let kind = score_kind(&fit)?;
        let settings = self.suited_to(kind);
        let examples = Examples::new(&settings, cases)?;
        let labels = &examples.labels;
        let mut found = vec![vec![false; labels.cases.len()]; labels.factors.len()];
        let mut run = |folds: Vec<Split>, factors: &[usize]| -> Result<(), Error> {
            for fold in folds {
                let training = Training::new(&examples, &fold.train);
                let cutoff = training.cutoff(kind, &fit)?;
                for (&factor, model) in factors.iter().zip(training.fit(factors, &fit)?) {
                    let Some(model) = model else { continue };
                    for case in labels.by_case(&fold.test) {
                        for (&sentence, margin) in
                            case.iter().zip(cutoff.margins(&training.scores(&model, case)))
                        {
                            found[factor][sentence] = margin > 0.0;
                        }
                    }
                }
            }
            Ok(())
        };
        if self.is_paper {
            for (factor, marked) in labels.marked.iter().enumerate() {
                let classes: Vec<usize> = marked.iter().copied().map(usize::from).collect();
                run(stratified_folds(&classes, FOLDS.min(classes.len()), 0)?, &[factor])?;
            }
        } else {
            run(folds_by_dispute(&labels.disputes)?, &Vec::from_iter(0..labels.factors.len()))?;
        }
        Ok(Evaluation::new(labels, &found))
    }

    /// Evaluates with the thesaurus used in each of [`Synonyms::ALL`], on the same folds.
    pub fn evaluate_synonyms(&self, cases: &[Case]) -> Result<[Evaluation; 3], Error> {
        let evaluate =
            |mode| self.clone().synonyms(self.recipe.thesaurus.clone(), mode).evaluate(cases);
        let [off, splits, expand] = Synonyms::ALL.map(evaluate);
        Ok([off?, splits?, expand?])
    }
}
