//! The experiment of Šavelka & Ashley (2016), section 4, on any labelled sentences.
//!
//! Like the paper, it splits by sentence and uses only the eight features.
//!
//! ```
//! use headnote::interpret::replication::Experiment;
//! use headnote::interpret::{Example, Query, Value};
//! use headnote::learn::NaiveBayes;
//! use headnote::{Document, Opinion};
//!
//! let query = Query::new("vehicle", "No vehicle may enter a refuge.")?;
//! let document = Document::new("a", "A cart is a vehicle. He parked the vehicle. ".repeat(15));
//! let opinion = Opinion::new(&document);
//! let labelled = query.passages(&opinion).zip([Value::High, Value::Potential].repeat(15));
//! let examples: Vec<_> = labelled.map(|(passage, value)| Example::new(&passage, value)).collect();
//!
//! let outcome = Experiment::new(&examples).runs(5).run(&NaiveBayes::bernoulli())?;
//! assert_eq!(outcome.test().mean, 1.0);
//! # Ok::<(), headnote::interpret::Error>(())
//! ```

use std::collections::BTreeMap;
use std::fmt;

use headnote_learn::eval::{
    Confusion, corrected_t_test, evaluate, repeated_holdout, stratified_folds,
};
use headnote_learn::{Dataset, Learner, LinearSvm, MostFrequent, NaiveBayes, RandomForest, Rows};
use rayon::prelude::*;

use super::{Error, Example, Label, Value};

const TEST_SHARE: f64 = 1.0 / 3.0;
const FOLDS: usize = 10;
/// Columns for each feature's labels.
const ROOM: usize = 9;

/// Repeated random splits into two thirds and one, with ten-fold cross-validation on the two.
#[derive(Clone, Debug)]
pub struct Experiment {
    sentences: Vec<(Vec<Label>, Value)>,
    runs: usize,
}

/// A mean accuracy over the runs, with its standard deviation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accuracy {
    /// The mean.
    pub mean: f64,
    /// The standard deviation.
    pub deviation: f64,
}

/// One learner's accuracy in each run.
#[derive(Clone, Debug)]
pub struct Outcome {
    cross_validated: Vec<f64>,
    tested: Vec<f64>,
}

impl Experiment {
    /// The paper's 100 runs on `examples`.
    pub fn new<'a>(examples: impl IntoIterator<Item = &'a Example>) -> Experiment {
        let sentence = |example: &Example| (example.features().labels().collect(), example.value());
        Experiment { sentences: examples.into_iter().map(sentence).collect(), runs: 100 }
    }

    /// Sets the number of runs.
    #[must_use]
    pub fn runs(self, runs: usize) -> Experiment {
        Experiment { runs, ..self }
    }

    /// The paper's forest of ten trees.
    pub fn forest() -> RandomForest {
        RandomForest::new().trees(10)
    }

    /// Runs one learner on all the features.
    pub fn run(&self, learner: &dyn Learner) -> Result<Outcome, Error> {
        self.run_on(learner, |_| true)
    }

    /// Table 4: the most frequent label, naive Bayes, a linear SVM and the forest, by name.
    pub fn classifiers(&self) -> Result<Vec<(String, Outcome)>, Error> {
        let learners: [&dyn Learner; 4] =
            [&MostFrequent, &NaiveBayes::bernoulli(), &LinearSvm::new(), &Self::forest()];
        learners.into_iter().map(|learner| Ok((learner.name(), self.run(learner)?))).collect()
    }

    /// Table 5: the forest without each feature in turn, by that feature's name.
    pub fn ablation(&self) -> Result<Vec<(&'static str, Outcome)>, Error> {
        let without = |feature| {
            Ok((feature, self.run_on(&Self::forest(), |label| label.feature != feature)?))
        };
        self.features().into_iter().map(without).collect()
    }

    /// Table 3: for each feature, the number of sentences with each label that occurs.
    pub fn distribution(&self) -> Vec<(&'static str, Vec<(&'static str, usize)>)> {
        let counts = |feature| {
            let mut counts = BTreeMap::new();
            for label in self
                .sentences
                .iter()
                .flat_map(|(labels, _)| labels)
                .filter(|l| l.feature == feature)
            {
                counts.entry(label.index).or_insert((label.name, 0)).1 += 1;
            }
            (feature, counts.into_values().collect())
        };
        self.features().into_iter().map(counts).collect()
    }

    /// Tables 3, 4 and 5, as text.
    pub fn report(&self) -> Result<String, Error> {
        let mut report = String::from("Feature distribution\n");
        for (feature, counts) in self.distribution() {
            let counts: Vec<_> =
                counts.iter().map(|(label, count)| format!("{label} {count}")).collect();
            report += &format!("  {feature:22}{}\n", counts.join(", "));
        }
        report += &format!(
            "\n{:26}{:16}{:16}p against the first\n",
            "Accuracy", "cross-validated", "test"
        );
        let classifiers = self.classifiers()?;
        for (at, (name, outcome)) in classifiers.iter().enumerate() {
            let p = if at == 0 {
                String::new()
            } else {
                format!("{:.3}", outcome.p_against(&classifiers[0].1)?)
            };
            report += format!("  {name:24}{outcome}   {p}").trim_end();
            report.push('\n');
        }
        report += "\nThe forest without\n";
        for (feature, outcome) in self.ablation()? {
            report += &format!("  {feature:24}{outcome}\n");
        }
        Ok(report)
    }

    fn features(&self) -> Vec<&'static str> {
        let fullest =
            self.sentences.iter().map(|(labels, _)| labels).max_by_key(|labels| labels.len());
        fullest.into_iter().flatten().map(|label| label.feature).collect()
    }

    fn run_on(
        &self,
        learner: &dyn Learner,
        is_used: impl Fn(&Label) -> bool,
    ) -> Result<Outcome, Error> {
        let features = self.features();
        let column = |label: &Label| {
            let feature = features.iter().position(|&name| name == label.feature)?;
            is_used(label).then_some(((feature * ROOM + label.index) as u32, 1.0))
        };
        let rows = self.sentences.iter().map(|(labels, _)| labels.iter().filter_map(column));
        let values = self.sentences.iter().map(|(_, value)| *value as usize);
        let data = Dataset::new(Rows::new(features.len() * ROOM, rows)?, values)?;
        let splits = repeated_holdout(data.labels(), TEST_SHARE, self.runs, 0)?;
        let accuracies = splits.into_par_iter().enumerate().map(|(run, split)| {
            let training = data.select(&split.train)?;
            let folds = stratified_folds(training.labels(), FOLDS, run as u64)?;
            let cross_validated = evaluate(learner, &training, &folds)?.mean(Confusion::accuracy);
            Ok((cross_validated, evaluate(learner, &data, &[split])?.pooled.accuracy()))
        });
        let (cross_validated, tested) =
            accuracies.collect::<Result<Vec<_>, Error>>()?.into_iter().unzip();
        Ok(Outcome { cross_validated, tested })
    }
}

impl Accuracy {
    fn of(runs: &[f64]) -> Accuracy {
        let mean = runs.iter().sum::<f64>() / runs.len() as f64;
        let variance = runs.iter().map(|run| (run - mean).powi(2)).sum::<f64>() / runs.len() as f64;
        Accuracy { mean, deviation: variance.sqrt() }
    }
}

impl Outcome {
    /// Accuracy by cross-validation on the training sentences.
    pub fn cross_validation(&self) -> Accuracy {
        Accuracy::of(&self.cross_validated)
    }

    /// Accuracy on the test sentences.
    pub fn test(&self) -> Accuracy {
        Accuracy::of(&self.tested)
    }

    /// The two-sided p-value of the difference in test accuracy, corrected for overlapping splits.
    pub fn p_against(&self, other: &Outcome) -> Result<f64, Error> {
        Ok(corrected_t_test(&self.tested, &other.tested, TEST_SHARE / (1.0 - TEST_SHARE))?.p)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cv, test) = (self.cross_validation(), self.test());
        write!(f, "{:.3} ± {:.3}   {:.3} ± {:.3}", cv.mean, cv.deviation, test.mean, test.deviation)
    }
}
