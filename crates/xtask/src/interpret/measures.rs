//! The measures of a ranking, as the data set's authors define them.

use std::fmt;

use anyhow::Result;
use fastrand::Rng;
use headnote::interpret::Value;
use headnote_learn::eval::{Confusion, ndcg};

/// One labelled sentence, and what the model made of it.
#[derive(Clone, Copy)]
pub struct Judged {
    pub label: Value,
    pub score: f64,
    pub value: Value,
}

impl Judged {
    /// A sentence that was not found ranks last.
    pub fn new(label: Value, found: Option<(f64, Value)>) -> Judged {
        let (score, value) = found.unwrap_or((-1.0, Value::No));
        Judged { label, score, value }
    }
}

pub fn ndcg_at(depth: usize, term: &[Judged]) -> Result<f64> {
    let (scores, gains): (Vec<_>, Vec<_>) =
        term.iter().map(|judged| (judged.score, judged.label.gain())).unzip();
    Ok(ndcg(&scores, &gains, depth)?)
}

pub fn weighted_f1<'a>(terms: impl Iterator<Item = &'a Vec<Judged>>) -> Result<f64> {
    let (labels, values): (Vec<_>, Vec<_>) =
        terms.flatten().map(|j| (j.label as usize, j.value as usize)).unzip();
    Ok(Confusion::new(Value::ALL.len(), &labels, &values)?.weighted_f1())
}

/// A figure with its 95% interval, from resampling the terms.
pub struct Estimate([f64; 3]);

impl Estimate {
    pub fn of<T>(
        terms: &[T],
        measure: impl Fn(&mut dyn Iterator<Item = &T>) -> Result<f64>,
    ) -> Result<Estimate> {
        let mut rng = Rng::with_seed(0);
        let resample = |_| measure(&mut terms.iter().map(|_| &terms[rng.usize(..terms.len())]));
        let mut figures = (0..2000).map(resample).collect::<Result<Vec<_>>>()?;
        figures.sort_by(f64::total_cmp);
        Ok(Estimate([measure(&mut terms.iter())?, figures[50], figures[1949]]))
    }

    pub fn mean(by_term: &[f64]) -> Result<Estimate> {
        Estimate::of(by_term, |terms| Ok(terms.sum::<f64>() / by_term.len() as f64))
    }

    pub fn ndcg(depth: usize, terms: &[Vec<Judged>]) -> Result<Estimate> {
        Estimate::mean(&terms.iter().map(|term| ndcg_at(depth, term)).collect::<Result<Vec<_>>>()?)
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [figure, low, high] = self.0;
        write!(f, "{figure:.3} ({low:.3} to {high:.3})")
    }
}
