//! Decides from a case's scores which of its sentences are evidence.

use headnote_learn::ScoreKind;
use serde::{Deserialize, Serialize};

use super::Counts;

const RIVALRIES: [f64; 4] = [0.0, 0.25, 0.5, 1.0];

/// With fewer marked sentences than this, a fitted cutoff would be noise.
pub(super) const FEWEST_MARKS: usize = 30;

/// One factor's held-out scores in one case, and whether each sentence is marked.
pub(super) struct Trial {
    pub factor: usize,
    pub scores: Vec<f64>,
    pub marked: Vec<bool>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Cutoff {
    /// The score that a case's best sentence must pass.
    pub threshold: f64,
    /// How much higher the bar is for another sentence, for each point that it trails the best.
    pub rivalry: f64,
}

impl Cutoff {
    /// The classifier's own decision.
    pub fn plain(kind: ScoreKind) -> Cutoff {
        Cutoff { threshold: if kind == ScoreKind::Margin { 0.0 } else { 0.5 }, rivalry: 0.0 }
    }

    /// How far above the bar each of a case's sentences is. Evidence is above zero.
    pub fn margins(self, scores: &[f64]) -> impl Iterator<Item = f64> {
        let best = scores.iter().copied().fold(f64::MIN, f64::max);
        scores.iter().map(move |score| score - self.rivalry * (best - score) - self.threshold)
    }

    /// The cutoff with the best mean F1 over the factors. One serves all, since a rare factor has
    /// too few examples to place its own.
    pub fn fit(trials: &[Trial], n_factors: usize, kind: ScoreKind) -> Cutoff {
        // At or below this, a classifier has seen nothing in the sentence's favour.
        let floor = if kind == ScoreKind::Margin { -0.9 } else { 0.0 };
        let mut best = (0.0, Cutoff::plain(kind));
        for rivalry in RIVALRIES {
            let mut counts = vec![Counts::default(); n_factors];
            let mut candidates = Vec::new();
            for trial in trials {
                let values = Cutoff { threshold: 0.0, rivalry }.margins(&trial.scores);
                for (value, &is_marked) in values.zip(&trial.marked) {
                    counts[trial.factor].marked += usize::from(is_marked);
                    candidates.extend((value > floor).then_some((value, trial.factor, is_marked)));
                }
            }
            candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut sum = 0.0;
            for (at, &(value, factor, is_marked)) in candidates.iter().enumerate() {
                sum -= counts[factor].f1();
                counts[factor].found += 1;
                counts[factor].correct += usize::from(is_marked);
                sum += counts[factor].f1();
                let next = candidates.get(at + 1).map_or(floor, |next| next.0);
                if next < value && sum > best.0 + 1e-9 {
                    best = (sum, Cutoff { threshold: value.midpoint(next), rivalry });
                }
            }
        }
        best.1
    }
}
