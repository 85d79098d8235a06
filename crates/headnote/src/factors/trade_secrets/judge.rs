//! Scores sentences, and decides from all of a document's which are evidence.

use headnote_learn::SvmModel;
use serde::{Deserialize, Serialize};

/// The output, after those of the factors, that says whether a sentence shows any of them.
pub const FACT: usize = 26;
/// The output that says whether a sentence belongs to a trade-secret case.
pub const SUBJECT: usize = FACT + 1;
/// The number of outputs.
pub const OUTPUTS: usize = SUBJECT + 1;

/// One sentence's outputs.
pub type Scores = [f32; OUTPUTS];

/// Weights are kept as multiples of this, so that most take one byte.
const STEP: f32 = 1.0 / 1024.0;

/// A document with more sentences is read as an opinion.
const LONGEST_SUMMARY: usize = 60;

/// In a summary, what a factor loses for each point that it trails the sentence's best.
const RIVALRY: f32 = 0.3;

/// In an opinion, what a sentence gains from stating facts, and from the run that it stands in.
const FACT_WEIGHTS: [f32; 2] = [0.1, 0.2];

/// The higher, the less an opinion's other sentences add to its best one.
const SHARPNESS: f64 = 6.0;

/// How many of its best sentences count, so that length alone brings no factor.
const ECHOES: usize = 5;

/// The scores to pass.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Bars {
    /// For a document to be about trade secrets.
    pub subject: f64,
    /// For a factor in a summary.
    pub summary: f64,
    /// For a factor in an opinion.
    pub opinion: f64,
}

/// A linear model for each output.
#[derive(Debug, Serialize, Deserialize)]
pub struct Judge {
    weights: Vec<[i16; OUTPUTS]>,
    intercepts: Scores,
    /// At first, every document is on the subject and the other bars are zero.
    pub bars: Bars,
}

impl Judge {
    /// Takes the model of each output, over `width` columns.
    pub fn new(width: usize, models: &[SvmModel]) -> Judge {
        let (mut weights, mut intercepts) = (vec![[0; OUTPUTS]; width], [0.0; OUTPUTS]);
        for (output, model) in models.iter().enumerate().take(OUTPUTS) {
            intercepts[output] = model.intercepts()[0];
            for (column, weight) in weights.iter_mut().zip(model.weights()) {
                column[output] = (weight / STEP).round() as i16;
            }
        }
        Judge { weights, intercepts, bars: Bars { subject: -1.0, summary: 0.0, opinion: 0.0 } }
    }

    /// The outputs for each row.
    pub fn scores(&self, rows: &[Vec<(u32, f32)>]) -> Vec<Scores> {
        let score = |row: &Vec<(u32, f32)>| {
            let mut sums = self.intercepts;
            for &(column, value) in row {
                let weights = self.weights.get(column as usize).unwrap_or(&[0; OUTPUTS]);
                sums.iter_mut()
                    .zip(weights)
                    .for_each(|(sum, &w)| *sum += f32::from(w) * (value * STEP));
            }
            sums
        };
        rows.iter().map(score).collect()
    }

    /// How much of a document reads like a trade-secret case.
    pub fn relevance(scores: &[Scores]) -> f64 {
        let sum: f64 = scores.iter().map(|scores| f64::from(scores[SUBJECT].max(0.0))).sum();
        sum / scores.len().max(1) as f64
    }

    /// By factor, how far each sentence is above the bar. Evidence is above zero.
    pub fn margins(&self, scores: &[Scores]) -> Vec<Vec<f64>> {
        if Judge::relevance(scores) <= self.bars.subject {
            Vec::new()
        } else if scores.len() <= LONGEST_SUMMARY {
            (0..FACT).map(|factor| self.in_summary(scores, factor)).collect()
        } else {
            (0..FACT).map(|factor| self.in_opinion(scores, factor)).collect()
        }
    }

    /// A summary states each fact once, so each sentence is judged alone.
    fn in_summary(&self, scores: &[Scores], factor: usize) -> Vec<f64> {
        let margin = |scores: &Scores| {
            let best = scores[..FACT].iter().copied().fold(f32::MIN, f32::max);
            f64::from(scores[factor] - RIVALRY * (best - scores[factor])) - self.bars.summary
        };
        scores.iter().map(margin).collect()
    }

    /// An opinion comes back to the facts that matter, among much law that sounds like them.
    fn in_opinion(&self, scores: &[Scores], factor: usize) -> Vec<f64> {
        let in_context = |at: usize| {
            let run = &scores[at.saturating_sub(2)..scores.len().min(at + 3)];
            let around = run.iter().map(|scores| scores[FACT]).sum::<f32>() / run.len() as f32;
            f64::from(
                scores[at][factor] + FACT_WEIGHTS[0] * scores[at][FACT] + FACT_WEIGHTS[1] * around,
            )
        };
        let values: Vec<f64> = (0..scores.len()).map(in_context).collect();
        let mut ranked = values.clone();
        ranked.sort_unstable_by(|a, b| b.total_cmp(a));
        let echoes: f64 =
            ranked.iter().take(ECHOES).map(|value| (SHARPNESS * (value - ranked[0])).exp()).sum();
        let bar = self.bars.opinion - echoes.ln() / SHARPNESS;
        values.iter().map(|value| value - bar).collect()
    }
}
