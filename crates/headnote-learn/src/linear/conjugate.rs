//! Conjugate gradients, for ridge regression and the SVM's Newton steps.

use ndarray::Array1;

const MAX_STEPS: usize = 2000;

/// Solves `times(x) = target` for a positive definite `times` with this `diagonal`, until the
/// residual has shrunk by `tolerance`.
pub(super) fn solve(
    times: impl Fn(&[f64]) -> Array1<f64>,
    diagonal: &Array1<f64>,
    target: Array1<f64>,
    tolerance: f64,
) -> Vec<f64> {
    let mut solution = Array1::zeros(diagonal.len());
    let mut residual = target;
    let mut direction = &residual / diagonal;
    let mut size = residual.dot(&direction);
    let goal = size * tolerance * tolerance;
    for _ in 0..MAX_STEPS {
        let image = times(&direction.to_vec());
        let step = size / direction.dot(&image);
        if size <= goal || !step.is_normal() {
            break;
        }
        solution.scaled_add(step, &direction);
        residual.scaled_add(-step, &image);
        let scaled = &residual / diagonal;
        let previous = std::mem::replace(&mut size, residual.dot(&scaled));
        direction = direction * (size / previous) + scaled;
    }
    solution.to_vec()
}
