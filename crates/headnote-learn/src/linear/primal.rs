//! Newton's method on the squared-hinge SVM's own objective.
//!
//! On words it is slower than descent on the dual. But it does not mind features of very
//! different scales, on which that descent stalls.

use ndarray::Array1;

use super::{LinearSvm, add_scaled, conjugate, dot};
use crate::{Dataset, Row};

const MAX_STEPS: usize = 500;
/// How exactly each Newton step is solved for.
const STEP_TOLERANCE: f64 = 1e-3;

struct Example<'a> {
    row: Row<'a>,
    sign: f64,
    cost: f64,
}

// A plane here is the weights followed by the intercept.
impl Example<'_> {
    fn margin(&self, plane: &[f64]) -> f64 {
        dot(self.row, plane) + plane[plane.len() - 1]
    }

    fn shortfall(&self, plane: &[f64]) -> f64 {
        (1.0 - self.sign * self.margin(plane)).max(0.0)
    }
}

/// The plane that parts `class` from the rest, starting from `guess` if that is any good.
pub(super) fn refine(
    settings: &LinearSvm,
    data: &Dataset,
    class: usize,
    guess: Vec<f64>,
) -> Vec<f64> {
    let example = |(row, label, weight): (_, usize, f64)| Example {
        row,
        sign: if label == class { 1.0 } else { -1.0 },
        cost: settings.c * weight,
    };
    let examples: Vec<Example<'_>> = data.examples().map(example).collect();
    let objective = |plane: &[f64]| {
        let loss: f64 = examples.iter().map(|e| e.cost * e.shortfall(plane).powi(2)).sum();
        loss + plane.iter().map(|weight| weight * weight).sum::<f64>() / 2.0
    };
    let zero = vec![0.0; guess.len()];
    let mut plane = if objective(&guess) < objective(&zero) { guess } else { zero };
    let mut lowest = objective(&plane);
    for _ in 0..MAX_STEPS {
        let (direction, promised) = newton_step(&examples, &plane);
        let better = (0..50).find_map(|halvings| {
            let length = 0.5_f64.powi(halvings);
            let moved: Vec<f64> =
                plane.iter().zip(&direction).map(|(w, d)| w + length * d).collect();
            let value = objective(&moved);
            (value < lowest - 0.01 * length * promised).then_some((moved, value))
        });
        let Some(better) = better else { break };
        (plane, lowest) = better;
        if promised <= lowest * (settings.tolerance / 10.0).powi(2) {
            break;
        }
    }
    plane
}

/// The step from `plane`, and how steeply the objective falls along it.
fn newton_step(examples: &[Example<'_>], plane: &[f64]) -> (Vec<f64>, f64) {
    let last = plane.len() - 1;
    let inside: Vec<&Example<'_>> = examples.iter().filter(|e| e.shortfall(plane) > 0.0).collect();
    let add_rows = |start: &[f64], scale: &dyn Fn(&Example<'_>) -> f64| {
        let mut sum = start.to_vec();
        for example in &inside {
            let scale = 2.0 * example.cost * scale(example);
            add_scaled(example.row, scale, &mut sum);
            sum[last] += scale;
        }
        Array1::from(sum)
    };
    let downhill = -add_rows(plane, &|example| -example.sign * example.shortfall(plane));
    let mut diagonal = Array1::ones(plane.len());
    for example in &inside {
        for (feature, value) in example.row.iter().chain([(last as u32, 1.0)]) {
            diagonal[feature as usize] += 2.0 * example.cost * f64::from(value).powi(2);
        }
    }
    let curvature = |along: &[f64]| add_rows(along, &|example| example.margin(along));
    let direction = conjugate::solve(curvature, &diagonal, downhill.clone(), STEP_TOLERANCE);
    let promised = direction.iter().zip(&downhill).map(|(d, slope)| d * slope).sum();
    (direction, promised)
}
