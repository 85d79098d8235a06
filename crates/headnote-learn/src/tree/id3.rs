//! ID3, with splits on groups of features.

use ndarray::Array1;
use serde::{Deserialize, Serialize};

use super::grow::{Draft, Limits, Sample, finish, grow, leaf};
use super::nodes::{Lookup, Node, Tree};
use super::screen::Screen;
use crate::error::{Result, require, require_at_most, require_intact};
use crate::learner::impl_learner;
use crate::model::{impl_checked_serde, require_shape};
use crate::{Classifier, Dataset, Group, Model, Row, ScoreKind};

/// A decision tree that splits by information gain until every leaf is pure.
///
/// A node tests whether a row has a feature, has any feature of one of the data's
/// [groups](Dataset::with_groups), or has a value above a threshold. Of equal tests, the one
/// that tells more about the whole data wins, and then the lowest feature, so there is no seed.
///
/// ```
/// use headnote_learn::{Classifier, Dataset, Group, Id3, Names, RowBuf, Rows};
///
/// let words = ["contract", "covenant", "agreement", "letter", "receipt"];
/// let rows = Rows::new(5, [0, 1, 3, 4].map(|word| [(word, 1.0)]))?;
/// let data = Dataset::new(rows, [1, 1, 0, 0])?.with_groups([Group::new("pact", [0, 1, 2])])?;
/// let tree = Id3::new().fit(&data)?;
///
/// assert_eq!(
///     tree.to_rules(&Names::new(words, ["other", "binding"])),
///     "if any of pact (contract, covenant, agreement) then binding (2 of 2)\n\
///      else other (2 of 2)\n",
/// );
/// // No training row has "agreement".
/// assert_eq!(tree.predict_row(RowBuf::new([(2, 1.0)])?.as_row()), 1);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Id3 {
    limits: Limits,
    leaf_cost: Option<f64>,
}

impl Default for Id3 {
    fn default() -> Self {
        Self { limits: Limits::NONE, leaf_cost: None }
    }
}

impl Id3 {
    /// No limits and no pruning.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most tests on the way to a leaf.
    #[must_use]
    pub fn max_depth(mut self, max_depth: usize) -> Self {
        self.limits.max_depth = max_depth;
        self
    }

    /// The fewest rows in a leaf. The default is 1.
    #[must_use]
    pub fn min_leaf(mut self, min_leaf: usize) -> Self {
        self.limits.min_leaf = min_leaf;
        self
    }

    /// Prunes the grown tree to the one with the least weight of training errors plus `leaf_cost`
    /// for each leaf. At 1, a leaf must put more than one row right to stay.
    #[must_use]
    pub fn prune(self, leaf_cost: f64) -> Self {
        Self { leaf_cost: Some(leaf_cost), ..self }
    }

    /// Learns a tree from `data`.
    pub fn fit(&self, data: &Dataset) -> Result<TreeModel> {
        self.limits.check()?;
        if let Some(cost) = self.leaf_cost {
            require(cost >= 0.0, "the cost of a leaf", "at least 0", cost)?;
        }
        data.require_rows()?;
        let (n_features, n_classes) = (data.n_features(), data.n_classes());
        let rows = data.grouped_rows()?;
        let tallies = rows.n_features().saturating_mul(n_classes);
        require_at_most("tallies (features × classes)", tallies, 1 << 29)?;
        let sample = Sample::new(rows, data.labels(), data.weights(), n_classes);
        let mut screen = Screen::new(&sample, n_classes, self.limits.min_leaf);
        let mut drafts = grow(sample, self.limits, &mut screen);
        if let Some(cost) = self.leaf_cost {
            prune(&mut drafts, n_classes, cost);
        }
        let mut tree = finish(drafts)?;
        let groups = keep_used_groups(&mut tree, data);
        Ok(TreeModel(Parts { n_features, n_classes, groups, tree }))
    }
}

impl_learner!(Id3, |_| "ID3");

fn prune(drafts: &mut [Draft], n_classes: usize, leaf_cost: f64) {
    // Each subtree's class weights, and the cost of its best pruning.
    let mut subtrees = vec![(Vec::new(), 0.0); drafts.len()];
    for node in (0..drafts.len()).rev() {
        let mut weights = vec![0.0; n_classes];
        let mut kept_cost = f64::INFINITY;
        match &drafts[node] {
            Draft::Leaf(classes) => classes.iter().for_each(|c| weights[c.0 as usize] = c.1.into()),
            Draft::Split { no, yes, .. } => {
                kept_cost = 0.0;
                for (child, cost) in [*no, *yes].map(|at| std::mem::take(&mut subtrees[at])) {
                    weights.iter_mut().zip(child).for_each(|(sum, weight)| *sum += weight);
                    kept_cost += cost;
                }
            }
        }
        let errors = weights.iter().sum::<f64>() - weights.iter().copied().fold(0.0, f64::max);
        if errors + leaf_cost <= kept_cost {
            drafts[node] = leaf(&weights);
        }
        subtrees[node] = (weights, kept_cost.min(errors + leaf_cost));
    }
}

/// Renumbers the tree's group tests to refer to the groups returned.
fn keep_used_groups(tree: &mut Tree, data: &Dataset) -> Vec<Group> {
    let first = data.n_features() as u32;
    let mut used = Vec::new();
    let mut numbers = vec![None; data.groups().len()];
    for feature in tree.features_mut().filter(|feature| **feature >= first) {
        let group = (*feature - first) as usize;
        *feature = *numbers[group].get_or_insert_with(|| {
            used.push(data.groups()[group].clone());
            first + used.len() as u32 - 1
        });
    }
    used
}

/// A fitted [`Id3`] tree. Its scores are the classes' shares of the leaf that a row reaches.
#[derive(Clone, Debug, PartialEq)]
pub struct TreeModel(pub(super) Parts);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Parts {
    n_features: usize,
    n_classes: usize,
    /// The tree numbers these as features, from `n_features` on.
    groups: Vec<Group>,
    pub tree: Tree,
}

impl TreeModel {
    /// The number of leaves, which is the number of rules.
    pub fn n_leaves(&self) -> usize {
        self.0.tree.nodes().len().div_ceil(2)
    }

    /// The most tests on the way to a leaf.
    pub fn depth(&self) -> usize {
        let nodes = self.0.tree.nodes();
        let mut depths = vec![0; nodes.len()];
        for (at, node) in nodes.iter().enumerate() {
            if let Node::Split { yes, .. } = *node {
                depths[at + 1] = depths[at] + 1;
                depths[yes as usize] = depths[at] + 1;
            }
        }
        depths.into_iter().max().unwrap_or(0)
    }

    pub(super) fn group(&self, feature: u32) -> Option<&Group> {
        self.0.groups.get((feature as usize).checked_sub(self.0.n_features)?)
    }

    pub(super) fn descend(&self, row: Row<'_>, visit: impl FnMut(usize, usize)) -> usize {
        let row = Lookup::new(row);
        let value = |feature| match self.group(feature) {
            Some(group) => f32::from(group.features().iter().any(|&member| row.get(member) > 0.0)),
            None => row.get(feature),
        };
        self.0.tree.descend(value, visit)
    }

    fn check(&self) -> Result<()> {
        let Parts { n_features, n_classes, groups, tree } = &self.0;
        require_shape(*n_features, *n_classes)?;
        let known = groups.iter().flat_map(Group::features).all(|&f| (f as usize) < *n_features);
        require_intact(known, "a group holds an unknown feature")?;
        tree.check(n_features + groups.len(), *n_classes)
    }
}

impl_checked_serde!(TreeModel);

impl Classifier for TreeModel {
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
        let mut scores = vec![0.0; self.0.n_classes];
        self.0.tree.add_shares(self.descend(row, |_, _| ()), &mut scores);
        scores.into()
    }

    fn to_model(&self) -> Option<Model> {
        Some(Model::Tree(self.clone()))
    }
}
