//! The network's sizes, and its weights as they are saved.

use serde::{Deserialize, Serialize};

/// Width of the sum of a token's feature embeddings.
pub const EMBEDDING: usize = 96;
/// Width of a word vector learned from unlabelled opinions.
pub const VECTOR: usize = 48;
/// Width of the first layer's input.
pub const INPUT: usize = EMBEDDING + VECTOR;
/// Width of one direction of a recurrent layer.
pub const HIDDEN: usize = 96;
/// Width of both directions.
pub const STATE: usize = 2 * HIDDEN;
/// Width of one direction's forget gates, candidates and output gates.
pub const GATES: usize = 3 * HIDDEN;
/// Number of recurrent layers.
pub const LAYERS: usize = 3;
/// Width of a word's view as a dependent, or as a head, when arcs are scored.
pub const ARC: usize = 96;
/// The same when relations are scored.
pub const LABEL: usize = 64;
/// Width of the four views: arc dependent, arc head, label dependent, label head.
pub const VIEWS: usize = 2 * ARC + 2 * LABEL;
/// Number of classes of signed distance to a head.
pub const DISTANCES: usize = 16;
/// Room for the tag scores.
pub const TAGS: usize = 32;
/// Room for the relation scores.
pub const RELATIONS: usize = 48;

/// Rows of signed bytes, each with its own scale.
#[derive(Serialize, Deserialize)]
pub struct Matrix<'a> {
    /// What one unit of each row is worth.
    pub scales: Vec<f32>,
    /// The rows, end to end.
    pub bytes: &'a [u8],
}

/// A row for each feature key.
#[derive(Serialize, Deserialize)]
pub struct Table<'a> {
    /// Little-endian `u32` keys.
    pub keys: &'a [u8],
    /// Their rows.
    #[serde(borrow)]
    pub rows: Matrix<'a>,
}

/// An affine map, with a row for each output.
#[derive(Serialize, Deserialize)]
pub struct Affine<'a> {
    /// The linear part.
    #[serde(borrow)]
    pub matrix: Matrix<'a>,
    /// The constant part.
    pub bias: Vec<f32>,
}

/// Everything that training produces.
#[derive(Serialize, Deserialize)]
pub struct Weights<'a> {
    /// Embeddings of feature keys.
    #[serde(borrow)]
    pub embeddings: Table<'a>,
    /// Word vectors, by a token's first key.
    #[serde(borrow)]
    pub vectors: Table<'a>,
    /// For each layer: from its input to both directions' gates, then each direction's recurrence.
    #[serde(borrow)]
    pub layers: Vec<[Affine<'a>; 3]>,
    /// From the state to the tag scores.
    #[serde(borrow)]
    pub tags: Affine<'a>,
    /// From the state to the four views.
    #[serde(borrow)]
    pub views: Affine<'a>,
    /// From a dependent's view to the head that it wants, and its score for each distance.
    #[serde(borrow)]
    pub wants: Affine<'a>,
    /// From the label views of a dependent and its head, and their product, to relation scores.
    #[serde(borrow)]
    pub relations: Affine<'a>,
}

/// The class of the distance from a dependent to its head; position 0 is the root.
#[inline(always)]
pub fn distance_class(dependent: usize, head: usize) -> usize {
    const CLASS: [u8; 17] = [0, 0, 1, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5, 5, 5, 5, 6];
    match head {
        0 => 7,
        _ => {
            usize::from(CLASS[dependent.abs_diff(head).min(16)]) + 8 * usize::from(head > dependent)
        }
    }
}

/// A rational curve close to tanh, in operations that round alike on every processor.
#[inline(always)]
pub fn squash(x: f32) -> f32 {
    let x = x.clamp(-3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}

/// The logistic counterpart of [`squash`].
#[inline(always)]
pub fn gate(x: f32) -> f32 {
    0.5 + 0.5 * squash(0.5 * x)
}

/// The slope of [`rectify`] below zero.
pub const LEAK: f32 = 0.1;

/// The views' activation.
#[inline(always)]
pub fn rectify(x: f32) -> f32 {
    if x > 0.0 { x } else { LEAK * x }
}
