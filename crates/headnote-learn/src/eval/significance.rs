//! Whether one learner's lead over another is more than chance.

use std::f64::consts::FRAC_2_PI;

use crate::error::{Result, require, require_length, require_positive};

/// The outcome of [`corrected_t_test`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TTest {
    /// The mean of the first scores minus that of the second.
    pub difference: f64,
    /// The corrected statistic.
    pub t: f64,
    /// The two-sided p-value.
    pub p: f64,
}

/// Nadeau and Bengio's corrected t-test on two learners' scores over the same splits.
///
/// Splits of one data set overlap, so a plain paired test would find any lead significant after
/// enough repeats. This one multiplies the variance by `1/n + test_to_train` in place of `1/n`,
/// where `test_to_train` is a split's test rows divided by its training rows.
///
/// ```
/// use headnote_learn::eval::corrected_t_test;
///
/// let test = corrected_t_test(&[0.82, 0.79, 0.84], &[0.80, 0.80, 0.81], 0.5)?;
/// assert!(test.difference > 0.0 && test.p > 0.05);
/// # Ok::<(), headnote_learn::Error>(())
/// ```
pub fn corrected_t_test(first: &[f64], second: &[f64], test_to_train: f64) -> Result<TTest> {
    require_length("scores", first.len(), second.len())?;
    let n = first.len() as f64;
    require(n >= 2.0, "the number of splits", "at least 2", n)?;
    require_positive("the ratio of test to training rows", test_to_train)?;
    for &score in first.iter().chain(second) {
        require(score.abs() <= 1e100, "a score", "between -1e100 and 1e100", score)?;
    }
    let differences: Vec<f64> = first.iter().zip(second).map(|(a, b)| a - b).collect();
    let (difference, variance) = mean_and_variance(&differences);
    let error = (variance * (1.0 / n + test_to_train)).sqrt();
    let t = if difference == 0.0 { 0.0 } else { difference / error };
    Ok(TTest { difference, t, p: student_tails(t, first.len() - 1) })
}

pub(super) fn mean_and_variance(values: &[f64]) -> (f64, f64) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let squares: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    (mean, squares / values.len().saturating_sub(1).max(1) as f64)
}

/// Both tails of Student's distribution, which is a finite series for whole degrees of freedom.
fn student_tails(t: f64, freedom: usize) -> f64 {
    let angle = (t.abs() / (freedom as f64).sqrt()).atan();
    let (sin, cos) = angle.sin_cos();
    let odd = freedom % 2;
    let mut term = if odd == 1 { cos } else { 1.0 };
    let mut series = 0.0;
    for power in (odd..freedom).step_by(2).take(freedom / 2) {
        series += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    let inside = if odd == 1 { FRAC_2_PI * (angle + sin * series) } else { sin * series };
    (1.0 - inside).clamp(0.0, 1.0)
}

#[cfg(test)]
mod tests {
    use super::student_tails;

    #[test]
    fn critical_values_leave_five_per_cent() {
        for (freedom, t) in
            [(1, 12.706), (2, 4.303), (3, 3.182), (4, 2.776), (9, 2.262), (99, 1.984)]
        {
            assert!((student_tails(t, freedom) - 0.05).abs() < 1e-4, "{freedom} degrees");
        }
    }
}
