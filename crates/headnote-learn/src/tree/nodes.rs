//! A fitted tree: flat arrays in memory, and a list without pointers when saved.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, require_intact};
use crate::{MAX_CLASSES, Row};

/// A node as it is saved. Nodes come in pre-order, the "no" branch first, so that no list of
/// them can describe a cycle.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum SavedNode {
    /// Asks whether a feature is above zero.
    Has(u32),
    /// Asks whether a feature is above a threshold.
    Above(u32, f32),
    /// A leaf, with the weight of each class in it.
    Weights(Vec<(u32, f32)>),
    /// A leaf whose weights are whole numbers, which take less room.
    Counts(Vec<(u32, u32)>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Node {
    /// The "no" child is the next node.
    Split { feature: u32, threshold: f32, yes: u32 },
    /// A span of `Tree::class_weights`.
    Leaf { start: u32, end: u32 },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<SavedNode>", into = "Vec<SavedNode>")]
pub(super) struct Tree {
    nodes: Vec<Node>,
    class_weights: Vec<(u32, f32)>,
}

impl Tree {
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The classes in a leaf, with their weights. A split has none.
    pub fn leaf(&self, node: usize) -> &[(u32, f32)] {
        let span: Range<usize> = match self.nodes[node] {
            Node::Leaf { start, end } => start as usize..end as usize,
            Node::Split { .. } => 0..0,
        };
        &self.class_weights[span]
    }

    /// Finds the leaf for a row's values, showing `visit` each split and the child taken.
    #[inline]
    pub fn descend(
        &self,
        value: impl Fn(u32) -> f32,
        mut visit: impl FnMut(usize, usize),
    ) -> usize {
        let mut at = 0;
        while let Node::Split { feature, threshold, yes } = self.nodes[at] {
            let child = if value(feature) > threshold { yes as usize } else { at + 1 };
            visit(at, child);
            at = child;
        }
        at
    }

    /// Adds each class's share of a leaf to `scores`.
    pub fn add_shares(&self, leaf: usize, scores: &mut [f64]) {
        let classes = self.leaf(leaf);
        let total: f64 = classes.iter().map(|class| f64::from(class.1)).sum();
        classes.iter().for_each(|&(class, w)| scores[class as usize] += f64::from(w) / total);
    }

    /// The training weight that reached each node, as nodes by classes.
    pub fn node_weights(&self, n_classes: usize) -> Vec<f64> {
        let mut weights = vec![0.0; self.nodes.len() * n_classes];
        for (at, node) in self.nodes.iter().enumerate().rev() {
            for &(class, weight) in self.leaf(at) {
                weights[at * n_classes + class as usize] += f64::from(weight);
            }
            if let Node::Split { yes, .. } = *node {
                for class in 0..n_classes {
                    weights[at * n_classes + class] = weights[(at + 1) * n_classes + class]
                        + weights[yes as usize * n_classes + class];
                }
            }
        }
        weights
    }

    pub fn features_mut(&mut self) -> impl Iterator<Item = &mut u32> {
        self.nodes.iter_mut().filter_map(|node| match node {
            Node::Split { feature, .. } => Some(feature),
            Node::Leaf { .. } => None,
        })
    }

    pub fn check(&self, n_features: usize, n_classes: usize) -> Result<()> {
        let known = |node: &Node| match *node {
            Node::Split { feature, .. } => (feature as usize) < n_features,
            Node::Leaf { .. } => true,
        };
        require_intact(self.nodes.iter().all(known), "a split tests an unknown feature")?;
        let known = self.class_weights.iter().all(|class| (class.0 as usize) < n_classes);
        require_intact(known, "a leaf holds an unknown class")
    }

    fn push_leaf(&mut self, classes: impl Iterator<Item = (u32, f32)>) -> Result<Node> {
        let start = self.class_weights.len();
        self.class_weights.extend(classes);
        let added = &self.class_weights[start..];
        let weighty = added.iter().all(|class| class.1 > 0.0 && class.1.is_finite());
        let ordered = added.is_sorted_by(|a, b| a.0 < b.0);
        let sized = (1..=MAX_CLASSES).contains(&added.len());
        require_intact(weighty && ordered && sized, "a leaf has impossible class weights")?;
        Ok(Node::Leaf { start: index(start)?, end: index(self.class_weights.len())? })
    }
}

fn index(at: usize) -> Result<u32> {
    u32::try_from(at).map_err(|_| Error::Damaged("a tree is too large"))
}

impl TryFrom<Vec<SavedNode>> for Tree {
    type Error = Error;

    fn try_from(saved: Vec<SavedNode>) -> Result<Self> {
        let mut tree = Self { nodes: Vec::with_capacity(saved.len()), class_weights: Vec::new() };
        let mut awaiting_yes = Vec::new();
        for (at, node) in saved.into_iter().enumerate() {
            if let Some(Node::Leaf { .. }) = tree.nodes.last() {
                let parent: usize =
                    awaiting_yes.pop().ok_or(Error::Damaged("a tree has nodes past its end"))?;
                if let Node::Split { yes, .. } = &mut tree.nodes[parent] {
                    *yes = index(at)?;
                }
            }
            let node = match node {
                SavedNode::Has(feature) => Node::Split { feature, threshold: 0.0, yes: 0 },
                SavedNode::Above(feature, threshold) => Node::Split { feature, threshold, yes: 0 },
                SavedNode::Weights(classes) => tree.push_leaf(classes.into_iter())?,
                SavedNode::Counts(classes) => {
                    tree.push_leaf(classes.into_iter().map(|(class, n)| (class, n as f32)))?
                }
            };
            if let Node::Split { threshold, .. } = node {
                require_intact(threshold.is_finite(), "a threshold is not finite")?;
                awaiting_yes.push(at);
            }
            tree.nodes.push(node);
        }
        require_intact(!tree.nodes.is_empty() && awaiting_yes.is_empty(), "a tree is cut short")?;
        Ok(tree)
    }
}

impl From<Tree> for Vec<SavedNode> {
    fn from(tree: Tree) -> Self {
        let save = |(at, node): (usize, &Node)| match *node {
            Node::Split { feature, threshold: 0.0, .. } => SavedNode::Has(feature),
            Node::Split { feature, threshold, .. } => SavedNode::Above(feature, threshold),
            Node::Leaf { .. } => match tree.leaf(at) {
                classes if classes.iter().all(|class| class.1 as u32 as f32 == class.1) => {
                    SavedNode::Counts(classes.iter().map(|&(class, w)| (class, w as u32)).collect())
                }
                classes => SavedNode::Weights(classes.to_vec()),
            },
        };
        tree.nodes.iter().enumerate().map(save).collect()
    }
}

/// A row made ready for many look-ups. Trees over words mostly ask for words that a row lacks,
/// and a small bit set answers those without a search.
pub(super) struct Lookup<'a> {
    row: Row<'a>,
    maybe_present: [u64; 64],
}

impl<'a> Lookup<'a> {
    pub fn new(row: Row<'a>) -> Self {
        let mut maybe_present = [0; 64];
        for &feature in row.features() {
            maybe_present[feature as usize / 64 % 64] |= 1 << (feature % 64);
        }
        Self { row, maybe_present }
    }

    #[inline]
    pub fn get(&self, feature: u32) -> f32 {
        let word = self.maybe_present[feature as usize / 64 % 64];
        if word >> (feature % 64) & 1 == 0 { 0.0 } else { self.row.get(feature) }
    }
}
