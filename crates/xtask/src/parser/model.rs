//! The network in floating point, with its losses.

use fastrand::Rng;
use headnote_syntax::network::weights::*;
use ndarray::s;

use super::layers::{
    Linear, Matrix, Parameter, Step, add_scaled, dot, dropout, flat, row, row_mut, softmax_gradient,
};
use super::lstm::{Layout, Lstm};
use super::treebank::{Example, FINE_TAGS};

const INPUT_DROPOUT: f32 = 0.2;
const STATE_DROPOUT: f32 = 0.2;
const VIEW_DROPOUT: f32 = 0.15;
const VECTOR_DROPOUT: f32 = 0.12;
const LONGEST_GRADIENT: f32 = 1.0;

pub struct Model {
    pub embeddings: Parameter,
    pub layers: Vec<Lstm>,
    pub tags: Linear,
    /// Predicts Penn tags, only to teach the layers below.
    fine_tags: Linear,
    pub views: Linear,
    pub wants: Linear,
    pub relations: Linear,
}

impl Model {
    pub fn new(features: usize, rng: &mut Rng) -> Model {
        Model {
            embeddings: Parameter::random((features, EMBEDDING), 0.05, rng),
            layers: (0..LAYERS)
                .map(|depth| Lstm::new(if depth == 0 { INPUT } else { STATE }, rng))
                .collect(),
            tags: Linear::new(STATE, TAGS, rng),
            fine_tags: Linear::new(STATE, FINE_TAGS, rng),
            views: Linear::new(STATE, VIEWS, rng),
            wants: Linear::new(ARC, ARC + DISTANCES, rng),
            relations: Linear::new(3 * LABEL, RELATIONS, rng),
        }
    }

    /// One step on `sentences`, which come longest first.
    pub fn train(&mut self, sentences: &[&[Example]], rate: f32, rng: &mut Rng) {
        let mut words: Vec<&Example> = Vec::new();
        let mut layout = Layout { sentences: Vec::new() };
        for sentence in sentences {
            layout.sentences.push(words.len()..words.len() + sentence.len());
            words.extend(*sentence);
        }
        let (mut input, mut used) = self.embed(&words, rng);
        let mut state = Matrix::zeros((words.len(), STATE));
        let mut passes = Vec::new();
        for (depth, layer) in self.layers.iter().enumerate() {
            let mask =
                dropout(input.dim(), if depth == 0 { INPUT_DROPOUT } else { STATE_DROPOUT }, rng);
            input *= &mask;
            let traces = layer.forward(&input, &layout, &mut state, rng);
            passes.push((std::mem::replace(&mut input, state.clone()), mask, traces));
        }

        let mask = dropout(state.dim(), STATE_DROPOUT, rng);
        state *= &mask;
        let mut of_state = self.parse_loss(&state, &words, &layout, rng);
        of_state += &label_loss(&mut self.tags, &state, words.iter().map(|word| word.tag));
        let fine = label_loss(&mut self.fine_tags, &state, words.iter().map(|word| word.fine_tag));
        of_state.scaled_add(0.5, &fine);
        of_state *= &mask;

        for (depth, (input, mask, traces)) in passes.into_iter().enumerate().rev() {
            let of_input = self.layers[depth].backward(&input, traces, &of_state) * mask;
            if depth > 0 {
                of_state += &of_input;
                continue;
            }
            for &(feature, at) in &used {
                add_scaled(
                    row_mut(&mut self.embeddings.gradient, feature),
                    1.0,
                    row(&of_input, at),
                );
            }
        }
        used.sort_unstable();
        used.dedup_by_key(|(feature, _)| *feature);
        self.update(used.into_iter().map(|(feature, _)| feature), words.len(), rate);
    }

    /// The first layer's input, and each feature used with its row there.
    fn embed(&self, words: &[&Example], rng: &mut Rng) -> (Matrix, Vec<(usize, usize)>) {
        let (mut input, mut used) = (Matrix::zeros((words.len(), INPUT)), Vec::new());
        for (at, word) in words.iter().enumerate() {
            let input = row_mut(&mut input, at);
            // One draw for all of a word's features, so that it sometimes looks wholly new.
            let novelty = rng.f32();
            for feature in word.features.iter().filter(|feature| novelty >= feature.dropout) {
                add_scaled(input, 1.0, row(&self.embeddings.value, feature.row));
                used.push((feature.row, at));
            }
            if rng.f32() >= VECTOR_DROPOUT {
                input[EMBEDDING..].copy_from_slice(&word.vector);
            }
        }
        (input, used)
    }

    /// Learns heads and relations, and returns the gradient of the state.
    fn parse_loss(
        &mut self,
        state: &Matrix,
        words: &[&Example],
        layout: &Layout,
        rng: &mut Rng,
    ) -> Matrix {
        let raw = self.views.forward(state.view());
        let slopes =
            raw.mapv(|x| if x > 0.0 { 1.0 } else { LEAK }) * dropout(raw.dim(), VIEW_DROPOUT, rng);
        let views = raw * &slopes;
        let wants = self.wants.forward(views.slice(s![.., ..ARC]));
        let (mut of_views, mut of_wants) = (Matrix::zeros(views.dim()), Matrix::zeros(wants.dim()));
        let mut pairs = Matrix::zeros((words.len(), 3 * LABEL));
        let mut heads = Vec::new();
        let label_views = |dependent: usize, head: usize| {
            (&row(&views, dependent)[2 * ARC..][..LABEL], &row(&views, head)[2 * ARC + LABEL..])
        };
        for rows in &layout.sentences {
            let offer = |head: usize| &row(&views, rows.start + head)[ARC..2 * ARC];
            for (dependent, at) in rows.clone().enumerate().skip(1) {
                let (want, distances) = row(&wants, at).split_at(ARC);
                let score =
                    |head| dot(want, offer(head)) + distances[distance_class(dependent, head)];
                let mut scores: Vec<f32> = (0..rows.len()).map(score).collect();
                scores[dependent] = f32::MIN;
                softmax_gradient(&mut scores, words[at].head);
                for (head, &slope) in
                    scores.iter().enumerate().filter(|(_, slope)| slope.abs() > 1e-5)
                {
                    let of_want = row_mut(&mut of_wants, at);
                    add_scaled(of_want, slope, offer(head));
                    of_want[ARC + distance_class(dependent, head)] += slope;
                    add_scaled(&mut row_mut(&mut of_views, rows.start + head)[ARC..], slope, want);
                }
                heads.push((at, rows.start + words[at].head));
            }
        }
        for &(at, head) in &heads {
            let (dependent, head) = label_views(at, head);
            let product = dependent.iter().zip(head).map(|(dependent, head)| dependent * head);
            let values = dependent.iter().chain(head).copied().chain(product);
            row_mut(&mut pairs, at).iter_mut().zip(values).for_each(|(cell, value)| *cell = value);
        }
        let of_pairs =
            label_loss(&mut self.relations, &pairs, words.iter().map(|word| word.relation));
        for &(at, head_at) in &heads {
            let ((dependent, head), of_pair) = (label_views(at, head_at), row(&of_pairs, at));
            for (side, (target, other)) in
                [(at, head), (head_at, dependent)].into_iter().enumerate()
            {
                let of_view =
                    &mut row_mut(&mut of_views, target)[2 * ARC + side * LABEL..][..LABEL];
                for unit in 0..LABEL {
                    of_view[unit] +=
                        of_pair[side * LABEL + unit] + of_pair[2 * LABEL + unit] * other[unit];
                }
            }
        }
        let of_dependents = self.wants.backward(views.slice(s![.., ..ARC]), &of_wants);
        of_views.slice_mut(s![.., ..ARC]).assign(&of_dependents);
        self.views.backward(state.view(), &(of_views * slopes))
    }

    fn update(&mut self, features: impl Iterator<Item = usize>, words: usize, rate: f32) {
        let recurrent =
            self.layers.iter_mut().flat_map(|l| l.recurrences.iter_mut().chain([&mut l.input]));
        let outputs = [
            &mut self.tags,
            &mut self.fine_tags,
            &mut self.views,
            &mut self.wants,
            &mut self.relations,
        ];
        let parameters: Vec<_> =
            recurrent.chain(outputs).flat_map(|l| [&mut l.weights, &mut l.bias]).collect();
        let squares: f32 =
            parameters.iter().map(|p| dot(flat(&p.gradient), flat(&p.gradient))).sum();
        let scale = (1.0 / words as f32).min(LONGEST_GRADIENT / squares.sqrt());
        let step = Step { rate, scale, decay: 0.03 };
        for parameter in parameters {
            (0..parameter.value.nrows()).for_each(|at| parameter.update_row(at, step));
        }
        features.for_each(|feature| self.embeddings.update_row(feature, step));
    }
}

/// Learns one label for each row that has one, and returns the gradient of `input`.
fn label_loss(
    layer: &mut Linear,
    input: &Matrix,
    gold: impl Iterator<Item = Option<usize>>,
) -> Matrix {
    let mut scores = layer.forward(input.view());
    for (at, gold) in gold.enumerate() {
        match gold {
            Some(gold) => softmax_gradient(row_mut(&mut scores, at), gold),
            None => row_mut(&mut scores, at).fill(0.0),
        }
    }
    layer.backward(input.view(), &scores)
}
