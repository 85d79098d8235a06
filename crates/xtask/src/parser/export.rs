//! Rounds a trained model to bytes, in the library's layout.

use anyhow::Result;
use headnote_syntax::network::weights::{Affine, Matrix, Table, Weights};
use ndarray::{ArrayView1, aview1};

use super::layers::{Linear, flat};
use super::model::Model;
use super::vectors::Vectors;

#[derive(Default)]
struct Rounded {
    scales: Vec<f32>,
    bytes: Vec<u8>,
}

impl Rounded {
    fn new<'a>(rows: impl IntoIterator<Item = ArrayView1<'a, f32>>) -> Rounded {
        let mut rounded = Rounded::default();
        for row in rows {
            let scale = row.iter().fold(1e-9f32, |largest, value| largest.max(value.abs())) / 127.0;
            rounded.bytes.extend(row.iter().map(|value| (value / scale).round() as i8 as u8));
            rounded.scales.push(scale);
        }
        rounded
    }

    fn matrix(&self) -> Matrix<'_> {
        Matrix { scales: self.scales.clone(), bytes: &self.bytes }
    }
}

fn round(linear: &Linear) -> (Rounded, Vec<f32>) {
    (Rounded::new(linear.weights.value.columns()), flat(&linear.bias.value).to_vec())
}

fn affine((rounded, bias): &(Rounded, Vec<f32>)) -> Affine<'_> {
    Affine { matrix: rounded.matrix(), bias: bias.clone() }
}

pub fn to_bytes(model: &Model, feature_keys: &[u32], vectors: &Vectors) -> Result<Vec<u8>> {
    let key_bytes =
        |keys: &[u32]| keys.iter().flat_map(|key| key.to_le_bytes()).collect::<Vec<_>>();
    let mut words: Vec<u32> = vectors.keys().copied().collect();
    words.sort_unstable();
    let embeddings = Rounded::new(model.embeddings.value.rows());
    let word_vectors = Rounded::new(words.iter().map(|word| aview1(&vectors[word])));
    let layers =
        model.layers.iter().map(|l| [&l.input, &l.recurrences[0], &l.recurrences[1]].map(round));
    let layers: Vec<_> = layers.collect();
    let outputs = [&model.tags, &model.views, &model.wants, &model.relations].map(round);
    let [tags, views, wants, relations] = outputs.each_ref().map(affine);
    Ok(postcard::to_stdvec(&Weights {
        embeddings: Table { keys: &key_bytes(feature_keys), rows: embeddings.matrix() },
        vectors: Table { keys: &key_bytes(&words), rows: word_vectors.matrix() },
        layers: layers.iter().map(|layer| layer.each_ref().map(affine)).collect(),
        tags,
        views,
        wants,
        relations,
    })?)
}
