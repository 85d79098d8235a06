//! smartcore's learners behind the [`Learner`] trait, for comparison.
//!
//! smartcore takes dense rows without weights, so data with weights or with more than
//! [`MAX_CELLS`] cells is refused. The adapter also guards against these faults of version 0.7:
//!
//! - Its trees pass over a valid split when the two rows beside the threshold share a class,
//!   which is common with binary features. They are shown each feature twice, in two orders that
//!   cannot both hide a split. This doubles their work.
//! - Its SVC panics once deserialised, and breaks ties between classes at random. Each class is
//!   fitted against the rest and read into an [`SvmModel`], which can be saved.
//! - Its SVC cuts each row to as many features as there are rows, and then panics. Wide data is
//!   repeated until it is tall, with `c` divided to match, which poses the same problem.
//! - NaN, a wrong width and a single class never reach it.
//!
//! ```
//! use headnote_learn::{Dataset, Learner, Rows, smartcore::Smartcore};
//!
//! let data = Dataset::new(Rows::new(2, [[(0, 1.0)], [(1, 1.0)]])?, [0, 1])?;
//! assert_eq!(Smartcore::Tree.fit(&data)?.predict(data.rows())?, [0, 1]);
//! # Ok::<(), headnote_learn::Error>(())
//! ```

mod twinned;

use ndarray::Array1;
use smartcore::ensemble::random_forest_classifier::{
    RandomForestClassifier, RandomForestClassifierParameters,
};
use smartcore::error::Failed;
use smartcore::linalg::basic::arrays::{Array2, MutArray};
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::naive_bayes::bernoulli::{BernoulliNB, BernoulliNBParameters};
use smartcore::naive_bayes::multinomial::{MultinomialNB, MultinomialNBParameters};
use smartcore::numbers::basenum::Number;
use smartcore::svm::Kernels;
use smartcore::svm::svc::{SVC, SVCParameters};
use smartcore::tree::decision_tree_classifier::{
    DecisionTreeClassifier, DecisionTreeClassifierParameters, SplitCriterion,
};

use self::twinned::Twinned;
use crate::error::{Error, Result, require, require_at_most, require_positive, require_some};
use crate::{Classifier, Dataset, Learner, MostFrequent, Row, ScoreKind, SvmModel};

/// The most rows × features that the adapter makes dense: 2 GiB of them.
pub const MAX_CELLS: usize = 1 << 28;

/// One of smartcore's classifiers. The SVC scores by margins; the others give the predicted
/// class a probability of 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Smartcore {
    /// A full-grown tree split by entropy.
    Tree,
    /// A forest split by Gini impurity.
    Forest {
        /// The number of trees.
        trees: u16,
        /// Seeds every draw.
        seed: u64,
    },
    /// Naive Bayes on whether each feature is above zero.
    BernoulliNaiveBayes {
        /// The amount added to every count.
        alpha: f64,
    },
    /// Naive Bayes on whole counts.
    MultinomialNaiveBayes {
        /// The amount added to every count.
        alpha: f64,
    },
    /// A support vector classifier with a linear kernel and hinge loss.
    Svc {
        /// The cost of errors.
        c: f64,
        /// Seeds the order in which rows are visited.
        seed: u64,
    },
}

impl Learner for Smartcore {
    fn name(&self) -> String {
        let kind = match self {
            Self::Tree => "tree",
            Self::Forest { .. } => "forest",
            Self::BernoulliNaiveBayes { .. } => "Bernoulli naive Bayes",
            Self::MultinomialNaiveBayes { .. } => "multinomial naive Bayes",
            Self::Svc { .. } => "SVC",
        };
        format!("smartcore {kind}")
    }

    fn fit(&self, data: &Dataset) -> Result<Box<dyn Classifier>> {
        self.check(data)?;
        let width = data.n_features();
        if width == 0 || data.labels().iter().all(|&label| label == data.labels()[0]) {
            return Learner::fit(&MostFrequent, data);
        }
        let labels: Vec<u32> = data.labels().iter().map(|&label| label as u32).collect();
        let twinned = || Twinned::new(dense(data.rows().iter(), width, f64::from), labels.clone());
        let twin = move |row: Row<'_>| Twinned::new(dense([row], width, f64::from), Vec::new());
        match *self {
            Self::Tree => {
                let settings = DecisionTreeClassifierParameters::default()
                    .with_criterion(SplitCriterion::Entropy);
                let tree = DecisionTreeClassifier::fit(&twinned(), &labels, settings);
                adapt(data, tree, move |tree, row| tree.predict(&twin(row)))
            }
            Self::Forest { trees, seed } => {
                let settings = RandomForestClassifierParameters::default()
                    .with_n_trees(trees)
                    .with_m(2 * width.isqrt())
                    .with_seed(seed);
                let forest = RandomForestClassifier::fit(&twinned(), &labels, settings);
                adapt(data, forest, move |forest, row| forest.predict(&twin(row)))
            }
            Self::BernoulliNaiveBayes { alpha } => {
                let settings = BernoulliNBParameters::default().with_alpha(alpha);
                let rows = dense(data.rows().iter(), width, |value| value);
                let bayes = BernoulliNB::fit(&rows, &labels, settings);
                adapt(data, bayes, move |bayes, row| bayes.predict(&dense([row], width, |v| v)))
            }
            Self::MultinomialNaiveBayes { alpha } => {
                let settings = MultinomialNBParameters::default().with_alpha(alpha);
                let count = |value: f32| value as u32;
                let bayes =
                    MultinomialNB::fit(&dense(data.rows().iter(), width, count), &labels, settings);
                adapt(data, bayes, move |bayes, row| bayes.predict(&dense([row], width, count)))
            }
            Self::Svc { c, seed } => {
                let copies = width.div_ceil(data.len());
                let n_rows = copies * data.len();
                require_at_most("dense cells", n_rows.saturating_mul(width), MAX_CELLS)?;
                let tall =
                    data.select(&(0..data.len()).cycle().take(n_rows).collect::<Vec<_>>())?;
                let (rows, c) = (dense(tall.rows().iter(), width, f64::from), c / copies as f64);
                let separate = |class| separate(&rows, &tall, class, c, seed).map_err(failure);
                Ok(Box::new(SvmModel::one_against_rest(data, separate)?))
            }
        }
    }
}

impl Smartcore {
    fn check(self, data: &Dataset) -> Result<()> {
        data.require_rows()?;
        require_at_most("dense cells", data.len().saturating_mul(data.n_features()), MAX_CELLS)?;
        for &weight in data.weights() {
            require(weight == 1.0, "a weight", "1 for smartcore", weight)?;
        }
        match self {
            Self::Tree => Ok(()),
            Self::Forest { trees, .. } => require_some("the number of trees", trees.into()),
            Self::BernoulliNaiveBayes { alpha } => require_positive("alpha", alpha),
            Self::MultinomialNaiveBayes { alpha } => {
                data.rows().require_counts()?;
                for &count in data.rows().iter().flat_map(Row::values) {
                    let whole = count as u32 as f32 == count;
                    require(whole, "a count", "a whole number for smartcore", count.into())?;
                }
                require_positive("alpha", alpha)
            }
            Self::Svc { c, .. } => require_positive("C", c),
        }
    }
}

/// smartcore keeps its weights private, so they are read off its margins for unit vectors.
fn separate(
    rows: &DenseMatrix<f64>,
    data: &Dataset,
    class: usize,
    c: f64,
    seed: u64,
) -> Result<(Vec<f64>, f64), Failed> {
    let signs: Vec<i32> = data.labels().iter().map(|&l| if l == class { 1 } else { -1 }).collect();
    let settings =
        SVCParameters::default().with_c(c).with_kernel(Kernels::linear()).with_seed(Some(seed));
    let svc = SVC::fit(rows, &signs, &settings)?;
    let mut probe = DenseMatrix::zeros(1, data.n_features());
    let intercept = svc.decision_function(&probe)?[0];
    let weight = |feature| {
        probe.set((0, feature), 1.0);
        let margin = svc.decision_function(&probe)?[0];
        probe.set((0, feature), 0.0);
        Ok(margin - intercept)
    };
    Ok(((0..data.n_features()).map(weight).collect::<Result<_, _>>()?, intercept))
}

fn dense<'a, T: Number>(
    rows: impl IntoIterator<Item = Row<'a>, IntoIter: ExactSizeIterator>,
    width: usize,
    read: impl Fn(f32) -> T,
) -> DenseMatrix<T> {
    let rows = rows.into_iter();
    let mut matrix = DenseMatrix::zeros(rows.len(), width);
    for (index, row) in rows.enumerate() {
        row.within(width).iter().for_each(|(f, v)| matrix.set((index, f as usize), read(v)));
    }
    matrix
}

fn failure(failed: Failed) -> Error {
    Error::Other(format!("smartcore: {failed}").into())
}

fn adapt<M: Send + Sync + 'static>(
    data: &Dataset,
    model: Result<M, Failed>,
    predict: impl Fn(&M, Row<'_>) -> Result<Vec<u32>, Failed> + Send + Sync + 'static,
) -> Result<Box<dyn Classifier>> {
    let model = model.map_err(failure)?;
    let predict = move |row: Row<'_>| predict(&model, row).ok()?.first().copied();
    Ok(Box::new(Adapted { n_features: data.n_features(), n_classes: data.n_classes(), predict }))
}

struct Adapted<F> {
    n_features: usize,
    n_classes: usize,
    predict: F,
}

impl<F: Fn(Row<'_>) -> Option<u32> + Send + Sync> Classifier for Adapted<F> {
    fn n_classes(&self) -> usize {
        self.n_classes
    }

    fn n_features(&self) -> usize {
        self.n_features
    }

    fn score_kind(&self) -> ScoreKind {
        ScoreKind::Probability
    }

    fn score_row(&self, row: Row<'_>) -> Array1<f64> {
        match (self.predict)(row) {
            Some(found) => (0..self.n_classes as u32).map(|c| f64::from(c == found)).collect(),
            None => Array1::from_elem(self.n_classes, 1.0 / self.n_classes as f64),
        }
    }
}
