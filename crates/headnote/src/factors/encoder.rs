//! Turns the names of a sentence's features into a row.

use serde::{Deserialize, Serialize};

use super::features::{Kind, Names};
use crate::vocabulary::Vocabulary;

/// The values that a learner is given.
// Saved by position: add new variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Weighting {
    /// 1 for each feature that a sentence has, which keeps a tree's rules readable.
    Binary,
    /// More for features that are rare, and less in a long sentence.
    Graded,
}

/// Features in one block are scaled to a fixed length together, so that a long neighbour
/// cannot drown the sentence itself.
fn block(kind: Kind) -> u8 {
    match kind {
        Kind::Word | Kind::Stem => 0,
        Kind::Phrase | Kind::Nearby => 1,
        Kind::Negation | Kind::Modifier | Kind::Clause => 2,
        Kind::Set => 3,
        Kind::LeadIn => 4,
        Kind::Previous => 5,
        Kind::Next => 6,
        Kind::Cue => 7,
        Kind::CuePair => 8,
        Kind::CueOrder => 9,
    }
}

/// The length of each block.
const LENGTHS: [f32; 10] = [0.7, 1.0, 0.4, 0.4, 0.6, 0.55, 0.4, 0.5, 0.7, 0.6];

/// Added to a block's squared length, so that the few features of a heading do not each weigh much.
const PADDING: f32 = 200.0;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Encoder {
    weighting: Weighting,
    /// Each column's block and rarity.
    columns: Vec<(u8, f32)>,
}

impl Encoder {
    /// Takes each column's kind, and the share of sentences that have it.
    pub fn new(weighting: Weighting, columns: impl Iterator<Item = (Kind, f32)>) -> Encoder {
        let columns =
            columns.map(|(kind, share)| (block(kind), (1.0 - share.ln()).sqrt())).collect();
        Encoder { weighting, columns }
    }

    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The row of a sentence with these features.
    pub fn encode(&self, vocabulary: &Vocabulary, names: &Names) -> Vec<(u32, f32)> {
        self.row(vocabulary.columns(names.iter()))
    }

    /// Takes distinct columns.
    pub fn row(&self, columns: impl Iterator<Item = u32>) -> Vec<(u32, f32)> {
        self.padded_row(columns, PADDING)
    }

    pub fn padded_row(&self, columns: impl Iterator<Item = u32>, padding: f32) -> Vec<(u32, f32)> {
        if self.weighting == Weighting::Binary {
            return columns.map(|column| (column, 1.0)).collect();
        }
        let known =
            columns.filter_map(|column| Some((column, *self.columns.get(column as usize)?)));
        let known: Vec<_> =
            known.filter(|(_, (block, _))| usize::from(*block) < LENGTHS.len()).collect();
        let mut squares = [padding; LENGTHS.len()];
        known
            .iter()
            .for_each(|&(_, (block, rarity))| squares[usize::from(block)] += rarity * rarity);
        let scales: [f32; LENGTHS.len()] =
            std::array::from_fn(|block| LENGTHS[block] / squares[block].sqrt());
        known
            .into_iter()
            .map(|(column, (block, rarity))| (column, rarity * scales[usize::from(block)]))
            .collect()
    }
}
