//! Scores sentences, and decides from all of a document's which are evidence.

use headnote_learn::SvmModel;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::factors::{Domain, Side};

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
pub(super) const LONGEST_SUMMARY: usize = 60;

/// In a summary, what a factor loses for each point that it trails the sentence's best.
const RIVALRY: f32 = 0.3;

/// In an opinion, what a sentence gains from stating facts, and from the run that it stands in.
const FACT_WEIGHTS: [f32; 2] = [0.1, 0.2];

/// The higher, the less an opinion's other sentences add to its best one.
const SHARPNESS: f64 = 3.0;

/// How many of its best sentences count, so that length alone brings no factor.
const ECHOES: usize = 8;

/// What a factor gains for each point that the opinion leans to its side.
const LEAN_WEIGHT: f64 = 0.7;

/// How far an opinion that favours neither side still leans to the plaintiff, who tells the story.
const USUAL_LEAN: f64 = 0.09;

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
            self.in_opinion(scores)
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

    /// An opinion recites both sides' claims, but dwells on those of the side that it believes.
    fn in_opinion(&self, scores: &[Scores]) -> Vec<Vec<f64>> {
        let values: Vec<Vec<f64>> = (0..FACT).map(|factor| in_context(scores, factor)).collect();
        let pooled: Vec<f64> = values.iter().map(|values| pool(scores, values)).collect();
        let sides = || Domain::trade_secrets().factors().iter().map(|factor| factor.side);
        let mean = |side: Side| {
            let own = || sides().zip(&pooled).filter(move |(other, _)| *other == side);
            own().map(|(_, value)| value).sum::<f64>() / own().count() as f64
        };
        let lean = LEAN_WEIGHT * (mean(Side::Plaintiff) - mean(Side::Defendant) - USUAL_LEAN);
        let margins = |((values, pooled), side): ((Vec<f64>, &f64), Side)| {
            let gain = if side == Side::Plaintiff { lean } else { -lean };
            let margin = pooled + gain - self.bars.opinion;
            let best = values.iter().copied().fold(f64::MIN, f64::max);
            // Faint echoes help a factor over the bar, but are not worth reading.
            let least = best.min(self.bars.summary);
            let each = |value: f64| if value < least { f64::MIN } else { margin - (best - value) };
            values.into_iter().map(each).collect()
        };
        values.into_iter().zip(&pooled).zip(sides()).map(margins).collect()
    }
}

/// Each sentence's score for a factor, which is higher among statements of fact.
fn in_context(scores: &[Scores], factor: usize) -> Vec<f64> {
    let value = |at: usize| {
        let run = &scores[at.saturating_sub(2)..scores.len().min(at + 3)];
        let around = run.iter().map(|scores| scores[FACT]).sum::<f32>() / run.len() as f32;
        f64::from(
            scores[at][factor] + FACT_WEIGHTS[0] * scores[at][FACT] + FACT_WEIGHTS[1] * around,
        )
    };
    (0..scores.len()).map(value).collect()
}

/// An opinion comes back to the facts that matter, among much law that sounds like them.
fn pool(scores: &[Scores], values: &[f64]) -> f64 {
    let mut ranked: Vec<usize> = (0..values.len()).collect();
    ranked.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    // A sentence that is repeated word for word says nothing new.
    let mut seen = FxHashSet::default();
    let echoes = ranked.into_iter().filter(|&at| seen.insert(scores[at].map(f32::to_bits)));
    echoes.take(ECHOES).map(|at| (SHARPNESS * values[at]).exp()).sum::<f64>().ln() / SHARPNESS
}
