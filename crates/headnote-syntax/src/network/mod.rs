//! A bidirectional LSTM with a biaffine arc scorer. Public only so that the trainer can share it.

mod decode;
mod dense;
pub mod features;
pub mod weights;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use headnote_text::Token;
use rustc_hash::FxHashMap;

use self::decode::argmax;
use self::dense::{Dense, quantise, quantise_all};
use self::weights::*;
use crate::{Relation, Tag};

pub(crate) struct Prediction {
    pub tag: Tag,
    pub head: Option<usize>,
    pub relation: Relation,
}

/// Weights laid out for prediction.
pub struct Network<'a> {
    level: Level,
    embeddings: Lookup<'a, EMBEDDING>,
    vectors: Lookup<'a, VECTOR>,
    layers: Vec<Layer>,
    tags: Dense,
    views: Dense,
    wants: Dense,
    relations: Dense,
}

struct Lookup<'a, const WIDTH: usize> {
    index: FxHashMap<u32, (u32, f32)>,
    rows: &'a [[u8; WIDTH]],
}

struct Layer {
    input: Dense,
    recurrences: [Dense; 2],
}

impl<'a> Network<'a> {
    /// `None` unless `bytes` hold [`Weights`] of the right shapes.
    pub fn load(bytes: &'a [u8]) -> Option<Self> {
        let weights: Weights<'a> = postcard::from_bytes(bytes).ok()?;
        let layer = |(depth, [input, forward, backward]): (usize, &[Affine<'_>; 3])| {
            Some(Layer {
                input: Dense::new(input, if depth == 0 { INPUT } else { STATE }, 2 * GATES)?,
                recurrences: [
                    Dense::new(forward, HIDDEN, GATES)?,
                    Dense::new(backward, HIDDEN, GATES)?,
                ],
            })
        };
        Some(Network {
            level: Level::new(),
            embeddings: Lookup::new(&weights.embeddings)?,
            vectors: Lookup::new(&weights.vectors)?,
            layers: weights.layers.iter().enumerate().map(layer).collect::<Option<_>>()?,
            tags: Dense::new(&weights.tags, STATE, TAGS)?,
            views: Dense::new(&weights.views, STATE, VIEWS)?,
            wants: Dense::new(&weights.wants, ARC, ARC + DISTANCES)?,
            relations: Dense::new(&weights.relations, 3 * LABEL, RELATIONS)?,
        })
    }

    pub(crate) fn predict<'t>(&self, tokens: impl Iterator<Item = Token<'t>>) -> Vec<Prediction> {
        let keys: Vec<_> = [features::ROOT].into_iter().chain(tokens.map(features::keys)).collect();
        dispatch!(self.level, simd => self.run(simd, &keys))
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, keys: &[[u32; features::KEYS]]) -> Vec<Prediction> {
        let words = keys.len() - 1;
        let state = self.encode(simd, keys);
        let tags = self.tags.map(simd, &state[STATE..]);
        let mut views = self.views.map(simd, &state);
        for view in &mut views {
            *view = rectify(*view);
        }
        let views = views.as_chunks::<VIEWS>().0;
        let heads = decode::heads(simd, &self.score_arcs(simd, views), words);

        let mut pairs = vec![[0; 3 * LABEL]; words];
        for ((pair, dependent), head) in pairs.iter_mut().zip(&views[1..]).zip(&heads) {
            let head = &views[head.map_or(0, |head| head + 1)];
            for at in 0..LABEL {
                let (dependent, head) = (dependent[2 * ARC + at], head[2 * ARC + LABEL + at]);
                pair[at] = quantise(dependent);
                pair[LABEL + at] = quantise(head);
                pair[2 * LABEL + at] = quantise(dependent * head);
            }
        }
        let mut relations = self.relations.map(simd, pairs.as_flattened());
        let scores = tags.chunks_exact(TAGS).zip(relations.chunks_exact_mut(RELATIONS));
        let prediction = |((tags, relations), head): ((&[f32], &mut [f32]), Option<usize>)| {
            relations[Relation::Root as usize] = f32::NEG_INFINITY;
            let best = |scores: &[f32], labels: usize| argmax(scores[..labels].iter().copied());
            let relation = Relation::ALL[best(relations, Relation::ALL.len())];
            Prediction { tag: Tag::ALL[best(tags, Tag::ALL.len())], head, relation }
        };
        scores.zip(heads).map(prediction).collect()
    }

    /// The state of each position, the root's first.
    #[inline(always)]
    fn encode<S: Simd>(&self, simd: S, keys: &[[u32; features::KEYS]]) -> Vec<i16> {
        let mut embedded = vec![[0.0; INPUT]; keys.len()];
        for (row, keys) in embedded.iter_mut().zip(keys) {
            for &key in keys {
                self.embeddings.add(key, &mut row[..EMBEDDING]);
            }
            self.vectors.add(keys[0], &mut row[EMBEDDING..]);
        }
        let mut input = quantise_all(embedded.as_flattened());
        // Each layer adds to the state, which makes the later ones residual.
        let mut state = vec![[0.0; STATE]; keys.len()];
        for layer in &self.layers {
            layer.add_to(simd, &input, &mut state);
            input = quantise_all(state.as_flattened());
        }
        input
    }

    #[inline(always)]
    fn score_arcs<S: Simd>(&self, simd: S, views: &[[f32; VIEWS]]) -> Vec<f32> {
        let mut dependents = vec![[0; ARC]; views.len() - 1];
        for (dependent, view) in dependents.iter_mut().zip(&views[1..]) {
            for at in 0..ARC {
                dependent[at] = quantise(view[at]);
            }
        }
        let wants = self.wants.map(simd, dependents.as_flattened());
        let mut scores = Vec::with_capacity(dependents.len() * views.len());
        for (dependent, want) in (1..).zip(wants.as_chunks::<{ ARC + DISTANCES }>().0) {
            for (head, view) in views.iter().enumerate() {
                let mut sum = f32x8::splat(simd, 0.0);
                for (want, offer) in
                    want[..ARC].chunks_exact(8).zip(view[ARC..2 * ARC].chunks_exact(8))
                {
                    sum += f32x8::from_slice(simd, want) * f32x8::from_slice(simd, offer);
                }
                scores.push(sum.reduce_sum() + want[ARC + distance_class(dependent, head)]);
            }
        }
        scores
    }
}

impl<'a, const WIDTH: usize> Lookup<'a, WIDTH> {
    fn new(table: &Table<'a>) -> Option<Self> {
        let keys = table.keys.as_chunks().0.iter().map(|&key| u32::from_le_bytes(key));
        let rows = table.rows.bytes.as_chunks().0;
        let entries = (0..).zip(table.rows.scales.iter().copied());
        (keys.len() == rows.len() && rows.len() == table.rows.scales.len()).then(|| {
            let mut index = FxHashMap::with_capacity_and_hasher(rows.len(), Default::default());
            index.extend(keys.zip(entries));
            Lookup { index, rows }
        })
    }

    #[inline(always)]
    fn add(&self, key: u32, sum: &mut [f32]) {
        if let Some(&(row, scale)) = self.index.get(&key) {
            for (sum, &byte) in sum.iter_mut().zip(&self.rows[row as usize]) {
                *sum += f32::from(byte as i8) * scale;
            }
        }
    }
}

impl Layer {
    /// Runs an LSTM whose input gate is the complement of its forget gate, in both directions.
    #[inline(always)]
    fn add_to<S: Simd>(&self, simd: S, input: &[i16], state: &mut [[f32; STATE]]) {
        let from_input = self.input.map(simd, input);
        let from_input = from_input.as_chunks::<GATES>().0;
        for (direction, recurrence) in self.recurrences.iter().enumerate() {
            let (mut cell, mut hidden, mut gates) = ([0.0; HIDDEN], [0; HIDDEN], [0.0; GATES]);
            for step in 0..state.len() {
                let position = if direction == 0 { step } else { state.len() - 1 - step };
                recurrence.map_rows::<S, 1>(simd, &hidden, &mut gates);
                for (gate, input) in gates.iter_mut().zip(&from_input[2 * position + direction]) {
                    *gate += input;
                }
                let state = &mut state[position][direction * HIDDEN..][..HIDDEN];
                for at in 0..HIDDEN {
                    let (forget, candidate) = (gate(gates[at]), squash(gates[HIDDEN + at]));
                    cell[at] = candidate + forget * (cell[at] - candidate);
                    // The cell is an average of values within ±1, so it needs no squashing.
                    let output = gate(gates[2 * HIDDEN + at]) * cell[at];
                    hidden[at] = quantise(output);
                    state[at] += output;
                }
            }
        }
    }
}
