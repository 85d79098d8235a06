//! Random forests and extremely randomised trees.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use fastrand::Rng;
use ndarray::{Array1, Array2};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::grow::{Limits, Sample, Splitter, Subset, finish, grow};
use super::nodes::{Lookup, Node, Tree};
use super::search::Search;
use super::split::{Criterion, Split};
use crate::error::{Result, require, require_at_most, require_intact, require_some};
use crate::learner::impl_learner;
use crate::model::{impl_checked_serde, require_shape};
use crate::{Classifier, Dataset, Model, Row, ScoreKind};

/// How many features a forest draws at each node. If none of them can split the node, it draws
/// on until one can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MaxFeatures {
    /// The square root of the width.
    Sqrt,
    /// This share of the width, above 0 and at most 1.
    Fraction(f64),
    /// This many, or all if there are fewer.
    Count(usize),
}

impl MaxFeatures {
    fn of(self, width: usize) -> Result<usize> {
        let count = match self {
            Self::Sqrt => width.isqrt(),
            Self::Fraction(share) => {
                let possible = share > 0.0 && share <= 1.0;
                require(possible, "the share of features", "above 0 and at most 1", share)?;
                (share * width as f64) as usize
            }
            Self::Count(count) => require_some("the number of features", count).map(|()| count)?,
        };
        Ok(count.max(1).min(width))
    }
}

/// A forest of trees split by Gini impurity, grown on rayon's threads. The number of threads
/// does not change the result.
///
/// ```
/// use headnote_learn::{Classifier, Dataset, RandomForest, Rows};
///
/// let rows = Rows::new(2, (0..40).map(|x| [(0, 1.0), (1, x as f32 - 20.0)]))?;
/// let data = Dataset::new(rows, (0..40).map(|x| usize::from(x > 10)))?;
/// let forest = RandomForest::new().trees(20).seed(7).fit(&data)?;
/// assert_eq!(forest.predict(data.rows())?, data.labels());
/// assert_eq!(forest.importances().to_vec(), [0.0, 1.0]);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RandomForest {
    n_trees: usize,
    max_features: MaxFeatures,
    limits: Limits,
    bootstrap: bool,
    random_thresholds: bool,
    seed: u64,
}

impl Default for RandomForest {
    fn default() -> Self {
        Self {
            n_trees: 100,
            max_features: MaxFeatures::Sqrt,
            limits: Limits::NONE,
            bootstrap: true,
            random_thresholds: false,
            seed: 0,
        }
    }
}

impl RandomForest {
    /// 100 full-grown trees, each on a bootstrap sample, with the best threshold for each feature.
    pub fn new() -> Self {
        Self::default()
    }

    /// 100 full-grown trees, each on all rows, with one random threshold for each feature. This
    /// gives smoother scores over continuous features.
    pub fn extremely_randomised() -> Self {
        Self { bootstrap: false, random_thresholds: true, ..Self::default() }
    }

    /// The number of trees, at most a million.
    #[must_use]
    pub fn trees(self, n_trees: usize) -> Self {
        Self { n_trees, ..self }
    }

    /// The features drawn at each node. The default is [`MaxFeatures::Sqrt`].
    #[must_use]
    pub fn max_features(self, max_features: MaxFeatures) -> Self {
        Self { max_features, ..self }
    }

    /// The most tests on the way to a leaf.
    #[must_use]
    pub fn max_depth(self, max_depth: usize) -> Self {
        Self { limits: Limits { max_depth, ..self.limits }, ..self }
    }

    /// The fewest distinct rows in a leaf. The default is 1.
    #[must_use]
    pub fn min_leaf(self, min_leaf: usize) -> Self {
        Self { limits: Limits { min_leaf, ..self.limits }, ..self }
    }

    /// Whether each tree draws its rows with replacement. Rows are drawn evenly and keep their
    /// weights.
    #[must_use]
    pub fn bootstrap(self, bootstrap: bool) -> Self {
        Self { bootstrap, ..self }
    }

    /// Seeds every draw. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Learns a forest from `data`.
    pub fn fit(&self, data: &Dataset) -> Result<ForestModel> {
        require_some("the number of trees", self.n_trees)?;
        require_at_most("trees", self.n_trees, 1_000_000)?;
        self.limits.check()?;
        let n_drawn = self.max_features.of(data.n_features())?;
        data.require_rows()?;
        let usable: Vec<usize> = (0..data.len()).filter(|&row| data.weights()[row] > 0.0).collect();
        let mut rng = Rng::with_seed(self.seed);
        let rngs: Vec<Rng> = (0..self.n_trees).map(|_| rng.fork()).collect();
        let trees = rngs.into_par_iter().map(|rng| self.grow_tree(data, &usable, n_drawn, rng));
        Ok(ForestModel(Parts {
            n_features: data.n_features(),
            n_classes: data.n_classes(),
            trees: trees.collect::<Result<_>>()?,
            node_shares: NodeShares::default(),
        }))
    }

    fn grow_tree(
        &self,
        data: &Dataset,
        usable: &[usize],
        n_drawn: usize,
        mut rng: Rng,
    ) -> Result<Tree> {
        let mut weights = vec![0.0; data.len()];
        for &next in usable {
            let row =
                if self.bootstrap { usable[rng.u32(..usable.len() as u32) as usize] } else { next };
            weights[row] += data.weights()[row];
        }
        let sample = Sample::new(data.rows(), data.labels(), &weights, data.n_classes());
        let mut search = Search::new(&sample, Criterion::Gini, self.limits.min_leaf);
        search.judge.random_thresholds = self.random_thresholds.then(|| rng.fork());
        let mut draw = Draw {
            search,
            features: (0..data.n_features() as u32).collect(),
            n_drawn,
            listed: vec![false; data.n_features()],
            rng,
        };
        finish(grow(sample, self.limits, &mut draw))
    }
}

impl_learner!(RandomForest, |forest| match forest.random_thresholds {
    true => "extremely randomised trees",
    false => "random forest",
});

/// Offers each node a random few of the features.
struct Draw<'a> {
    search: Search<'a>,
    /// All features, with the latest draw at the front.
    features: Vec<u32>,
    n_drawn: usize,
    listed: Vec<bool>,
    rng: Rng,
}

impl Draw<'_> {
    /// Moves a random choice of the features from `start` on into `start..end`.
    fn draw(&mut self, start: usize, end: usize) {
        let width = self.features.len() as u32;
        for at in start..end {
            self.features.swap(at, self.rng.u32(at as u32..width) as usize);
        }
    }

    /// The features that occur in `subset`, shuffled.
    fn present(&mut self, sample: &Sample<'_>, subset: &Subset) -> Vec<u32> {
        let all = sample.members(subset.span.clone()).flat_map(|(_, row)| row.features());
        let unlisted =
            |&feature: &u32| !std::mem::replace(&mut self.listed[feature as usize], true);
        let mut present: Vec<u32> = all.copied().filter(unlisted).collect();
        present.iter().for_each(|&feature| self.listed[feature as usize] = false);
        self.rng.shuffle(&mut present);
        present
    }
}

impl Splitter for Draw<'_> {
    fn split(&mut self, sample: &Sample<'_>, subset: &Subset) -> Option<&Split> {
        let width = self.features.len();
        let mut drawn = self.n_drawn;
        self.draw(0, drawn);
        let mut found = self.search.run(sample, subset, &self.features[..drawn], false);
        // Blind draws are the cheaper way on at a large node, and listing at a small one.
        while !found && drawn < width && drawn * 16 < subset.n_entries {
            let end = width.min(2 * drawn);
            self.draw(drawn, end);
            found = self.search.run(sample, subset, &self.features[drawn..end], true);
            drawn = end;
        }
        if !found && drawn < width {
            let present = self.present(sample, subset);
            found = present.chunks(8).any(|few| self.search.run(sample, subset, few, true));
        }
        found.then_some(&self.search.judge.best)
    }
}

/// A fitted [`RandomForest`]. Its scores are the classes' shares of a row's leaves, averaged.
#[derive(Clone, Debug, PartialEq)]
pub struct ForestModel(Parts);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Parts {
    n_features: usize,
    n_classes: usize,
    trees: Vec<Tree>,
    #[serde(skip)]
    node_shares: NodeShares,
}

/// For each tree, the classes' shares of each node, worked out from the leaves on first use.
#[derive(Clone, Debug, Default)]
struct NodeShares(OnceLock<Vec<Vec<f64>>>);

impl PartialEq for NodeShares {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A forest's scores for one row, shared out among the features on the row's paths: `base` plus
/// the column sums of `effects` gives the scores.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contributions {
    /// Each class's score before any test.
    pub base: Array1<f64>,
    /// The features tested, in rising order.
    pub features: Vec<u32>,
    /// How far the tests of each of `features` moved each class's score, as features by classes.
    pub effects: Array2<f64>,
}

impl ForestModel {
    /// The number of trees.
    pub fn n_trees(&self) -> usize {
        self.0.trees.len()
    }

    /// Each feature's share of the fall in Gini impurity, averaged over the trees. They sum to 1,
    /// unless no split gained anything.
    pub fn importances(&self) -> Array1<f64> {
        let Parts { n_features, n_classes, trees, .. } = &self.0;
        let mut importances = Array1::zeros(*n_features);
        for tree in trees {
            let weights = tree.node_weights(*n_classes);
            let impurities: Vec<f64> = weights
                .chunks(*n_classes)
                .map(|node| Criterion::Gini.impurity(node.iter().copied()))
                .collect();
            let gains = tree.nodes().iter().enumerate().filter_map(|(at, node)| {
                let Node::Split { feature, yes, .. } = *node else { return None };
                let gain = impurities[at] - impurities[at + 1] - impurities[yes as usize];
                (gain > 0.0).then_some((feature as usize, gain))
            });
            let total: f64 = gains.clone().map(|gain| gain.1).sum();
            gains.for_each(|(feature, gain)| importances[feature] += gain / total);
        }
        let total: f64 = importances.sum();
        if total > 0.0 { importances / total } else { importances }
    }

    /// Why `row` scores as it does: each test on its way through each tree is credited with the
    /// change that it made to the classes' shares.
    pub fn contributions(&self, row: Row<'_>) -> Contributions {
        let n_classes = self.0.n_classes;
        let row = Lookup::new(row);
        let mut base = Array1::zeros(n_classes);
        let mut by_feature = BTreeMap::new();
        for (tree, shares) in self.0.trees.iter().zip(self.node_shares()) {
            base.iter_mut().zip(shares).for_each(|(sum, share)| *sum += share);
            let credit = |node: usize, child: usize| {
                let Node::Split { feature, .. } = tree.nodes()[node] else { return };
                let effect = by_feature.entry(feature).or_insert_with(|| vec![0.0; n_classes]);
                for (class, sum) in effect.iter_mut().enumerate() {
                    *sum += shares[child * n_classes + class] - shares[node * n_classes + class];
                }
            };
            tree.descend(|feature| row.get(feature), credit);
        }
        let n_trees = self.n_trees() as f64;
        let (features, sums): (Vec<u32>, Vec<Vec<f64>>) = by_feature.into_iter().unzip();
        let effects = Array2::from_shape_fn((sums.len(), n_classes), |(f, c)| sums[f][c] / n_trees);
        Contributions { base: base / n_trees, features, effects }
    }

    fn node_shares(&self) -> &[Vec<f64>] {
        let shares = |tree: &Tree| {
            let mut weights = tree.node_weights(self.0.n_classes);
            for node in weights.chunks_mut(self.0.n_classes) {
                let total: f64 = node.iter().sum();
                node.iter_mut().for_each(|weight| *weight /= total);
            }
            weights
        };
        self.0.node_shares.0.get_or_init(|| self.0.trees.iter().map(shares).collect())
    }

    fn check(&self) -> Result<()> {
        let Parts { n_features, n_classes, trees, .. } = &self.0;
        require_shape(*n_features, *n_classes)?;
        require_intact(!trees.is_empty(), "a forest has no trees")?;
        trees.iter().try_for_each(|tree| tree.check(*n_features, *n_classes))
    }
}

impl_checked_serde!(ForestModel);

impl Classifier for ForestModel {
    fn n_classes(&self) -> usize {
        self.0.n_classes
    }

    fn n_features(&self) -> usize {
        self.0.n_features
    }

    fn score_kind(&self) -> ScoreKind {
        ScoreKind::Probability
    }

    fn score_row(&self, row: Row<'_>) -> Array1<f64> {
        let row = Lookup::new(row);
        let mut scores = vec![0.0; self.0.n_classes];
        for tree in &self.0.trees {
            tree.add_shares(tree.descend(|feature| row.get(feature), |_, _| ()), &mut scores);
        }
        Array1::from(scores) / self.n_trees() as f64
    }

    fn to_model(&self) -> Option<Model> {
        Some(Model::Forest(self.clone()))
    }
}
