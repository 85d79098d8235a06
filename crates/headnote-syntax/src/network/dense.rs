//! Affine maps in 16-bit integers, whose sums are exact on any instruction set.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i16x16, i32x8};

use super::weights::Affine;

/// Activations are stored in units of 1/512, up to ±62.
const UNITS: f32 = 512.0;
/// Outputs that are computed together.
const BLOCK: usize = 16;

pub(super) struct Dense {
    inputs: usize,
    /// For each block of outputs and each pair of inputs, the pair's weights for each output.
    /// They stay bytes, so that a recurrence fits the first-level cache.
    weights: Vec<[i8; 2 * BLOCK]>,
    scales: Vec<f32>,
    bias: Vec<f32>,
}

impl Dense {
    /// `None` unless `affine` has this shape.
    pub fn new(affine: &Affine<'_>, inputs: usize, outputs: usize) -> Option<Dense> {
        let Affine { matrix, bias } = affine;
        if (matrix.bytes.len(), matrix.scales.len(), bias.len())
            != (inputs * outputs, outputs, outputs)
        {
            return None;
        }
        let blocks = matrix.bytes.chunks_exact(BLOCK * inputs).flat_map(|block| {
            (0..inputs / 2).map(move |pair| {
                std::array::from_fn(|at| block[at / 2 * inputs + 2 * pair + at % 2] as i8)
            })
        });
        let scales = matrix.scales.iter().map(|scale| scale / UNITS).collect();
        Some(Dense { inputs, weights: blocks.collect(), scales, bias: bias.clone() })
    }

    /// Maps each row of `input`.
    #[inline(always)]
    pub fn map<S: Simd>(&self, simd: S, input: &[i16]) -> Vec<f32> {
        let outputs = self.bias.len();
        let mut output = vec![0.0; input.len() / self.inputs * outputs];
        let mut row = 0;
        // Four rows at a time load each weight a quarter as often.
        while let Some(rows) = input.get(row * self.inputs..(row + 4) * self.inputs) {
            self.map_rows::<S, 4>(simd, rows, &mut output[row * outputs..]);
            row += 4;
        }
        if let Some(rows) = input.get(row * self.inputs..(row + 2) * self.inputs) {
            self.map_rows::<S, 2>(simd, rows, &mut output[row * outputs..]);
            row += 2;
        }
        if let Some(last) = input.get(row * self.inputs..(row + 1) * self.inputs) {
            self.map_rows::<S, 1>(simd, last, &mut output[row * outputs..]);
        }
        output
    }

    #[inline(always)]
    pub fn map_rows<S: Simd, const ROWS: usize>(&self, simd: S, input: &[i16], output: &mut [f32]) {
        let (pairs, outputs) = (self.inputs / 2, self.bias.len());
        let mut rows: [&[[i16; 2]]; ROWS] = [&[]; ROWS];
        for (at, row) in rows.iter_mut().enumerate() {
            *row = &input[at * self.inputs..].as_chunks().0[..pairs];
        }
        for block in 0..outputs / BLOCK {
            let weights = &self.weights[block * pairs..][..pairs];
            let mut sums = [[i32x8::splat(simd, 0); 2]; ROWS];
            for pair in 0..pairs {
                let (low, high) = i8x32::from_slice(simd, &weights[pair]).widen();
                for row in 0..ROWS {
                    let [[a, b], [c, d]] = rows[row][pair].map(i16::to_ne_bytes);
                    let both: i16x16<S> =
                        i32x8::splat(simd, i32::from_ne_bytes([a, b, c, d])).bitcast();
                    sums[row][0] += low.pairwise_dot_product(both);
                    sums[row][1] += high.pairwise_dot_product(both);
                }
            }
            for half in 0..2 {
                let first = block * BLOCK + half * 8;
                let scale = f32x8::from_slice(simd, &self.scales[first..][..8]);
                let bias = f32x8::from_slice(simd, &self.bias[first..][..8]);
                for (row, sums) in sums.iter().enumerate() {
                    let scaled = sums[half].to_float::<f32x8<S>>() * scale + bias;
                    scaled.store_slice(&mut output[row * outputs + first..][..8]);
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn quantise(value: f32) -> i16 {
    // Adding 1.5 × 2²³ leaves the rounded integer in the low bits; a cast would not vectorise.
    ((value * UNITS).clamp(-32_000.0, 32_000.0) + 12_582_912.0).to_bits() as i16
}

#[inline(always)]
pub(super) fn quantise_all(values: &[f32]) -> Vec<i16> {
    let mut units = vec![0; values.len()];
    for (unit, &value) in units.iter_mut().zip(values) {
        *unit = quantise(value);
    }
    units
}
