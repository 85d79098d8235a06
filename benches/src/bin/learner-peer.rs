//! The Rust side of `peers/learners.py`.
//!
//! `learner-peer matrix FILE` prints a set's words as JSON. `learner-peer ours LEARNER` and
//! `learner-peer smartcore LEARNER` read a job, and print each fit's CPU time and predictions.

use std::io::{read_to_string, stdin};

use anyhow::{Context, Result, bail};
use cpu_time::ProcessTime;
use headnote_benches::learners::{WordMatrix, ours};
use headnote_learn::{Dataset, Rows};
use serde::{Deserialize, Serialize};
use smartcore::ensemble::random_forest_classifier::RandomForestClassifier;
use smartcore::linalg::basic::arrays::Array2;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::naive_bayes::multinomial::MultinomialNB;
use smartcore::numbers::basenum::Number;
use smartcore::svm::Kernels;
use smartcore::svm::svc::{SVC, SVCParameters};
use smartcore::tree::decision_tree_classifier::{
    DecisionTreeClassifier, DecisionTreeClassifierParameters, SplitCriterion,
};

#[derive(Deserialize)]
struct Job {
    width: usize,
    rows: Vec<Vec<(u32, f32)>>,
    problems: Vec<Problem>,
}

#[derive(Deserialize)]
struct Problem {
    labels: Vec<usize>,
    train: Vec<usize>,
    test: Vec<usize>,
}

#[derive(Serialize)]
struct Outcome {
    seconds: f64,
    predicted: Vec<usize>,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let json = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["matrix", path] => serde_json::to_string(&WordMatrix::read(path.as_ref())?),
        ["ours", learner] => serde_json::to_string(&run(learner, fit_ours)?),
        ["smartcore", learner] => serde_json::to_string(&run(learner, fit_smartcore)?),
        _ => bail!("usage: learner-peer matrix FILE | ours LEARNER | smartcore LEARNER"),
    };
    println!("{}", json?);
    Ok(())
}

fn run(learner: &str, fit: fn(&str, &Dataset, &Rows) -> Result<Outcome>) -> Result<Vec<Outcome>> {
    let job: Job = serde_json::from_str(&read_to_string(stdin())?)?;
    let rows = Rows::new(job.width, job.rows)?;
    let solve = |problem: Problem| {
        let train = Dataset::new(rows.clone(), problem.labels)?.select(&problem.train)?;
        fit(learner, &train, &rows.select(&problem.test)?)
    };
    job.problems.into_iter().map(solve).collect()
}

fn timed<M>(fit: impl FnOnce() -> M) -> (f64, M) {
    let start = ProcessTime::now();
    let model = fit();
    (start.elapsed().as_secs_f64(), model)
}

fn fit_ours(name: &str, train: &Dataset, test: &Rows) -> Result<Outcome> {
    let (_, learner) =
        ours().into_iter().find(|named| named.0 == name).context("no such learner")?;
    let (seconds, model) = timed(|| learner.fit(train));
    Ok(Outcome { seconds, predicted: model?.predict(test)? })
}

/// Calls smartcore directly, so that neither the adapter's guards nor the dense copy is timed.
fn fit_smartcore(name: &str, train: &Dataset, test: &Rows) -> Result<Outcome> {
    let labels = train.labels().to_vec();
    let (rows, tested) = (dense(train.rows(), f64::from)?, dense(test, f64::from)?);
    let (seconds, predicted) = match name {
        "naive-bayes" => {
            let counts = dense(train.rows(), |value| value as u32)?;
            let (seconds, model) = timed(|| MultinomialNB::fit(&counts, &labels, <_>::default()));
            (seconds, model?.predict(&dense(test, |value| value as u32)?)?)
        }
        "svm" => {
            let signs: Vec<i32> = labels.iter().map(|&label| 2 * label as i32 - 1).collect();
            let settings =
                SVCParameters::default().with_kernel(Kernels::linear()).with_seed(Some(0));
            let (seconds, model) = timed(|| SVC::fit(&rows, &signs, &settings));
            (seconds, model?.predict(&tested)?.iter().map(|&y| usize::from(y > 0.0)).collect())
        }
        "id3" => {
            let settings =
                DecisionTreeClassifierParameters::default().with_criterion(SplitCriterion::Entropy);
            let (seconds, model) = timed(|| DecisionTreeClassifier::fit(&rows, &labels, settings));
            (seconds, model?.predict(&tested)?)
        }
        "forest" => {
            let (seconds, model) =
                timed(|| RandomForestClassifier::fit(&rows, &labels, <_>::default()));
            (seconds, model?.predict(&tested)?)
        }
        _ => bail!("no such learner"),
    };
    Ok(Outcome { seconds, predicted })
}

fn dense<T: Number>(rows: &Rows, read: fn(f32) -> T) -> Result<DenseMatrix<T>> {
    let values = rows.to_array()?.into_iter().map(read);
    Ok(DenseMatrix::from_iterator(values, rows.len(), rows.n_features(), 0))
}
