//! Trainable parts, each with its gradient.

use fastrand::Rng;
use ndarray::linalg::general_mat_mul;
use ndarray::{Array2, ArrayView2, Axis};

pub type Matrix = Array2<f32>;

/// The rows of a matrix in standard layout, end to end.
pub fn flat(matrix: &Matrix) -> &[f32] {
    matrix.as_slice().expect("standard layout")
}

pub fn flat_mut(matrix: &mut Matrix) -> &mut [f32] {
    matrix.as_slice_mut().expect("standard layout")
}

pub fn row(matrix: &Matrix, at: usize) -> &[f32] {
    &flat(matrix)[at * matrix.ncols()..][..matrix.ncols()]
}

pub fn row_mut(matrix: &mut Matrix, at: usize) -> &mut [f32] {
    let width = matrix.ncols();
    &mut flat_mut(matrix)[at * width..][..width]
}

/// For lengths that are multiples of eight.
pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    let mut sums = [0.0; 8];
    for (left, right) in left.as_chunks::<8>().0.iter().zip(right.as_chunks::<8>().0) {
        for lane in 0..8 {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum()
}

pub fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

/// Multipliers that drop `share` of the values and keep their expected sum.
pub fn dropout(shape: (usize, usize), share: f32, rng: &mut Rng) -> Matrix {
    let mut bytes = vec![0; shape.0 * shape.1];
    rng.fill(&mut bytes);
    let (below, kept) = ((share * 256.0) as u8, 1.0 / (1.0 - share));
    let values = bytes.into_iter().map(|byte| kept * f32::from(u8::from(byte >= below))).collect();
    Matrix::from_shape_vec(shape, values).expect("one value for each cell")
}

/// Replaces `scores` by the gradient of their cross-entropy against `gold`.
pub fn softmax_gradient(scores: &mut [f32], gold: usize) {
    let highest = scores.iter().copied().fold(f32::MIN, f32::max);
    // Tiny shares become zero, as subnormal numbers would slow all later arithmetic.
    scores
        .iter_mut()
        .for_each(|s| *s = if *s < highest - 16.0 { 0.0 } else { (*s - highest).exp() });
    let total: f32 = scores.iter().sum();
    scores.iter_mut().for_each(|score| *score /= total);
    scores[gold] -= 1.0;
}

/// Weights with their gradient and Adam's moments.
pub struct Parameter {
    pub value: Matrix,
    pub gradient: Matrix,
    mean: Matrix,
    variance: Matrix,
}

/// One optimiser step's settings.
#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f32,
    /// Multiplies the gradient, to average and clip it.
    pub scale: f32,
    pub decay: f32,
}

impl Parameter {
    pub fn random(shape: (usize, usize), limit: f32, rng: &mut Rng) -> Parameter {
        let value = Matrix::from_shape_simple_fn(shape, || limit * (2.0 * rng.f32() - 1.0));
        let zeros = || Matrix::zeros(shape);
        Parameter { value, gradient: zeros(), mean: zeros(), variance: zeros() }
    }

    /// Applies and clears the gradient of one row.
    pub fn update_row(&mut self, at: usize, step: Step) {
        let moments = row_mut(&mut self.mean, at).iter_mut().zip(row_mut(&mut self.variance, at));
        let weights = row_mut(&mut self.value, at).iter_mut().zip(row_mut(&mut self.gradient, at));
        for ((value, gradient), (mean, variance)) in weights.zip(moments) {
            let slope = std::mem::take(gradient) * step.scale + 1e-15;
            *mean += 0.1 * (slope - *mean);
            *variance += 0.02 * (slope * slope - *variance);
            *value -= step.rate * (*mean / (variance.sqrt() + 1e-8) + step.decay * *value);
        }
    }
}

/// An affine map, with a column of `weights` for each output.
pub struct Linear {
    pub weights: Parameter,
    pub bias: Parameter,
}

impl Linear {
    pub fn new(inputs: usize, outputs: usize, rng: &mut Rng) -> Linear {
        let weights = Parameter::random((inputs, outputs), (2.0 / inputs as f32).sqrt(), rng);
        Linear { weights, bias: Parameter::random((1, outputs), 0.0, rng) }
    }

    pub fn forward(&self, input: ArrayView2<f32>) -> Matrix {
        let bias = flat(&self.bias.value);
        let mut output =
            Matrix::from_shape_vec((input.nrows(), bias.len()), bias.repeat(input.nrows()))
                .expect("one bias for each row");
        general_mat_mul(1.0, &input, &self.weights.value, 1.0, &mut output);
        output
    }

    /// Adds to the weights' gradient.
    pub fn learn(&mut self, input: ArrayView2<f32>, gradient: &Matrix) {
        general_mat_mul(1.0, &input.t(), gradient, 1.0, &mut self.weights.gradient);
        self.bias.gradient += &gradient.sum_axis(Axis(0));
    }

    pub fn input_gradient(&self, gradient: ArrayView2<f32>) -> Matrix {
        let mut input = Matrix::zeros((gradient.nrows(), self.weights.value.nrows()));
        general_mat_mul(1.0, &gradient, &self.weights.value.t(), 0.0, &mut input);
        input
    }

    /// Adds to the weights' gradient and returns the input's.
    pub fn backward(&mut self, input: ArrayView2<f32>, gradient: &Matrix) -> Matrix {
        self.learn(input, gradient);
        self.input_gradient(gradient.view())
    }
}
