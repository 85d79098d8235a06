//! Cross-validation of one learner or several.

use std::fmt;
use std::time::{Duration, Instant};

use super::metrics::ratio;
use super::significance::mean_and_variance;
use super::{Confusion, Split, TTest, corrected_t_test};
use crate::error::{Result, require_index, require_some};
use crate::learner::first_highest;
use crate::tree::printable;
use crate::{Dataset, Learner};

/// One learner's results over a list of splits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Evaluation {
    /// The learner's name.
    pub name: String,
    /// The result of each split.
    pub splits: Vec<Confusion>,
    /// The splits' counts added together.
    pub pooled: Confusion,
    /// The time spent fitting, over all splits.
    pub fit_time: Duration,
    /// The time spent predicting, over all splits.
    pub predict_time: Duration,
}

impl Evaluation {
    /// A metric, such as [`Confusion::accuracy`], on each split.
    pub fn scores(&self, metric: impl Fn(&Confusion) -> f64) -> Vec<f64> {
        self.splits.iter().map(metric).collect()
    }

    /// A metric's mean over the splits.
    pub fn mean(&self, metric: impl Fn(&Confusion) -> f64) -> f64 {
        mean_and_variance(&self.scores(metric)).0
    }
}

/// Fits and tests `learner` on each split. Weights count in fitting but not in the metrics.
///
/// ```
/// use headnote_learn::eval::{evaluate, stratified_folds};
/// use headnote_learn::{Dataset, Id3, Rows};
///
/// let rows = Rows::new(2, (0..20).map(|i| [(i % 2, 1.0)]))?;
/// let data = Dataset::new(rows, (0..20).map(|i| i % 2))?;
/// let result = evaluate(&Id3::new(), &data, &stratified_folds(data.labels(), 5, 0)?)?;
/// assert_eq!(result.pooled.accuracy(), 1.0);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
pub fn evaluate(learner: &dyn Learner, data: &Dataset, splits: &[Split]) -> Result<Evaluation> {
    require_some("the number of splits", splits.len())?;
    let mut result = Evaluation {
        name: learner.name(),
        splits: Vec::new(),
        pooled: Confusion::new(data.n_classes(), &[], &[])?,
        fit_time: Duration::ZERO,
        predict_time: Duration::ZERO,
    };
    for split in splits {
        require_some("the number of test rows", split.test.len())?;
        let (train, test) = (data.select(&split.train)?, data.select(&split.test)?);
        let start = Instant::now();
        let model = learner.fit(&train)?;
        let fitted = Instant::now();
        let predicted = model.predict(test.rows())?;
        result.predict_time += fitted.elapsed();
        result.fit_time += fitted - start;
        let confusion = Confusion::new(data.n_classes(), test.labels(), &predicted)?;
        result.pooled.add(&confusion);
        result.splits.push(confusion);
    }
    Ok(result)
}

/// Several learners' results over the same splits.
///
/// It prints as a table of means for one split. The `p` column tests each learner's macro F1
/// against the best by [`corrected_t_test`], with no allowance for the number of learners.
#[derive(Clone, Debug)]
pub struct Comparison {
    evaluations: Vec<Evaluation>,
    test_to_train: f64,
}

/// Evaluates each learner on the same splits.
///
/// ```
/// use headnote_learn::eval::{Confusion, compare, repeated_holdout};
/// use headnote_learn::{Dataset, Id3, MostFrequent, Rows};
///
/// let rows = Rows::new(2, (0..20).map(|i| [(i % 2, 1.0)]))?;
/// let data = Dataset::new(rows, (0..20).map(|i| i % 2))?;
/// let splits = repeated_holdout(data.labels(), 0.3, 10, 0)?;
/// let table = compare(&[&MostFrequent, &Id3::new()], &data, &splits)?;
/// println!("{table}");
/// assert!(table.test(1, 0, Confusion::accuracy)?.p < 0.01);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
pub fn compare(learners: &[&dyn Learner], data: &Dataset, splits: &[Split]) -> Result<Comparison> {
    let evaluations = learners.iter().map(|&learner| evaluate(learner, data, splits));
    let n_tested: usize = splits.iter().map(|split| split.test.len()).sum();
    let n_trained: usize = splits.iter().map(|split| split.train.len()).sum();
    Ok(Comparison {
        evaluations: evaluations.collect::<Result<_>>()?,
        test_to_train: ratio(n_tested as f64, n_trained as f64),
    })
}

impl Comparison {
    /// Each learner's results, in the order given.
    pub fn evaluations(&self) -> &[Evaluation] {
        &self.evaluations
    }

    /// Tests whether the learners at two places in the list differ in `metric`.
    pub fn test(
        &self,
        first: usize,
        second: usize,
        metric: impl Fn(&Confusion) -> f64,
    ) -> Result<TTest> {
        require_index("learner", first.max(second), self.evaluations.len())?;
        let [first, second] = [first, second].map(|at| self.evaluations[at].scores(&metric));
        corrected_t_test(&first, &second, self.test_to_train)
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<String> = self.evaluations.iter().map(|e| printable(&e.name)).collect();
        let width = names.iter().map(|name| name.chars().count()).fold(7, usize::max).min(200);
        let best = first_highest(self.evaluations.iter().map(|e| e.mean(Confusion::macro_f1)));
        write!(f, "{:width$}  accuracy  weighted F1  macro F1 ± sd", "learner")?;
        write!(f, "       p     fit ms  predict ms")?;
        for (at, (result, name)) in self.evaluations.iter().zip(&names).enumerate() {
            let (macro_f1, variance) = mean_and_variance(&result.scores(Confusion::macro_f1));
            let p = match self.test(at, best, Confusion::macro_f1) {
                _ if at == best => "best".to_owned(),
                Ok(test) if test.p < 0.001 => "<0.001".to_owned(),
                Ok(test) => format!("{:.3}", test.p),
                Err(_) => "-".to_owned(),
            };
            let [fit, predict] = [result.fit_time, result.predict_time]
                .map(|time| time.as_secs_f64() * 1000.0 / result.splits.len() as f64);
            write!(
                f,
                "\n{name:width$}  {:8.3}  {:11.3}  {macro_f1:.3} ± {:.3}  {p:>6}  {fit:9.2}  {predict:10.2}",
                result.mean(Confusion::accuracy),
                result.mean(Confusion::weighted_f1),
                variance.sqrt(),
            )?;
        }
        Ok(())
    }
}
