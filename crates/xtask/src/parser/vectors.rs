//! Word vectors from unlabelled text: skip-gram with a separate context table for each offset,
//! which makes them reflect grammar more than topic.

use fastrand::Rng;
use headnote_syntax::network::weights::{VECTOR, gate};
use rustc_hash::FxHashMap;

const FEWEST_USES: usize = 3;
const OFFSETS: [isize; 4] = [-2, -1, 1, 2];
const NEGATIVES: usize = 4;
const EPOCHS: usize = 5;
/// Words more frequent than this share are sometimes skipped as centres.
const FREQUENT: f32 = 1e-4;

pub type Vectors = FxHashMap<u32, [f32; VECTOR]>;

/// A vector for each word key that `stream` has often enough.
pub fn learn(stream: &[u32], rng: &mut Rng) -> Vectors {
    let mut counts = FxHashMap::default();
    for &key in stream {
        *counts.entry(key).or_insert(0) += 1;
    }
    let mut words: Vec<(u32, usize)> = counts.into_iter().filter(|w| w.1 >= FEWEST_USES).collect();
    words.sort_unstable_by_key(|&(key, count)| (usize::MAX - count, key));
    let index: FxHashMap<u32, usize> = words.iter().map(|word| word.0).zip(0..).collect();
    let rare = words.len();
    let stream: Vec<usize> = stream.iter().map(|key| *index.get(key).unwrap_or(&rare)).collect();
    let noise: Vec<u32> = (0..)
        .zip(&words)
        .flat_map(|(word, &(_, count))| {
            std::iter::repeat_n(word, (count as f32).powf(0.75) as usize)
        })
        .collect();

    let mut random = || std::array::from_fn(|_| (rng.f32() - 0.5) / VECTOR as f32);
    let mut centres: Vec<[f32; VECTOR]> = (0..rare).map(|_| random()).collect();
    let mut contexts = vec![[[0.0; VECTOR]; OFFSETS.len()]; rare + 1];
    for step in 0..EPOCHS * stream.len() {
        let (at, rate) =
            (step % stream.len(), 0.06 * (1.0 - step as f32 / (EPOCHS * stream.len()) as f32));
        let Some(centre) = centres.get_mut(stream[at]) else { continue };
        if rng.f32().powi(2) * words[stream[at]].1 as f32 > FREQUENT * stream.len() as f32 {
            continue;
        }
        for (side, offset) in OFFSETS.into_iter().enumerate() {
            let Some(&seen) = stream.get(at.wrapping_add_signed(offset)) else { continue };
            let mut change = [0.0; VECTOR];
            for sample in 0..=NEGATIVES {
                let (word, target) = if sample == 0 {
                    (seen, 1.0)
                } else {
                    (noise[rng.usize(..noise.len())] as usize, 0.0)
                };
                let context = &mut contexts[word][side];
                let error = rate * (target - gate(super::layers::dot(centre, context)));
                for at in 0..VECTOR {
                    change[at] += error * context[at];
                    context[at] += error * centre[at];
                }
            }
            super::layers::add_scaled(centre, 1.0, &change);
        }
    }
    standardise(&mut centres);
    words.iter().map(|word| word.0).zip(centres).collect()
}

/// Centres the vectors and gives them one length, so that a word's frequency does not set its scale.
fn standardise(vectors: &mut [[f32; VECTOR]]) {
    let mut mean = [0.0; VECTOR];
    for vector in vectors.iter() {
        super::layers::add_scaled(&mut mean, 1.0 / vectors.len() as f32, vector);
    }
    for vector in vectors {
        super::layers::add_scaled(vector, -1.0, &mean);
        let scale = 0.6 * (VECTOR as f32 / super::layers::dot(vector, vector)).sqrt();
        vector.iter_mut().for_each(|value| *value *= scale);
    }
}
