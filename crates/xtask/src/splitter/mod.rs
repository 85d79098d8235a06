//! Trains and evaluates the sentence splitter's model.

mod decisions;
mod typeset;

use std::collections::BTreeSet;
use std::path::Path;
use std::{fmt, fs};

use anyhow::Result;
use headnote_learn::{Dataset, LinearSvm, Rows};
use headnote_text::sentences;
use headnote_text::training::{FEATURES, Features, Weights, is_boundary};

use self::decisions::{COLLECTIONS, Decision, solid_counts};
use self::typeset::{BLOCKED, PRINTED, Style, TYPED, WRAPPED, typeset};
use crate::in_workspace;

/// Each layout, and how much its examples weigh in training.
const LAYOUTS: [(&str, Option<Style>, f64); 5] = [
    ("as published", None, 1.0),
    ("wrapped at 72", Some(WRAPPED), 0.4),
    ("indented, in pages", Some(PRINTED), 0.2),
    ("double-spaced, in pages", Some(TYPED), 0.2),
    ("blank lines, in pages", Some(BLOCKED), 0.2),
];
const FOLDS: usize = 5;
const COST: f64 = 0.02;

struct Example {
    features: Features,
    is_end: bool,
    weight: f64,
}

pub fn train(data: &Path) -> Result<()> {
    let examples: Vec<_> = decisions::read(data)?.iter().flat_map(examples).collect();
    Ok(fs::write(in_workspace("crates/headnote-text/data/sentences.bin"), *fit(&examples)?)?)
}

pub fn evaluate(data: &Path, show_errors: bool) -> Result<()> {
    let decisions = decisions::read(data)?;
    let examples: Vec<_> = decisions.iter().map(examples).collect();
    let held_out =
        |is_test: &dyn Fn(usize) -> bool, tallies: &mut [Tally], show_errors| -> Result<()> {
            let weights =
                fit((0..decisions.len()).filter(|&at| !is_test(at)).flat_map(|at| &examples[at]))?;
            for decision in (0..decisions.len()).filter(|&at| is_test(at)).map(|at| &decisions[at])
            {
                for (tally, (_, style, _)) in tallies.iter_mut().zip(LAYOUTS) {
                    tally.add(
                        decision,
                        &laid_out(decision, style),
                        &weights,
                        show_errors && style.is_none(),
                    );
                }
            }
            Ok(())
        };
    let mut tallies = [Tally::default(); LAYOUTS.len()];
    for fold in 0..FOLDS {
        held_out(&|at| at % FOLDS == fold, &mut tallies, show_errors)?;
    }
    for (tally, (name, ..)) in tallies.iter().zip(LAYOUTS) {
        println!("{FOLDS} folds by decision, {name}: {tally}");
    }
    for collection in COLLECTIONS {
        let mut tally = [Tally::default()];
        held_out(&|at| decisions[at].collection == collection, &mut tally, false)?;
        println!("leaving out {collection}: {}", tally[0]);
    }
    Ok(())
}

fn laid_out(decision: &Decision, style: Option<Style>) -> String {
    style.map_or_else(|| decision.text.clone(), |style| typeset(&decision.text, style))
}

fn examples(decision: &Decision) -> Vec<Example> {
    let mut examples = Vec::new();
    for (_, style, weight) in LAYOUTS {
        let text = laid_out(decision, style);
        let (solid, mut splitter) = (solid_counts(&text), sentences(&text));
        let mut follow_gold = |end: usize, &features: &Features| {
            let (is_end, is_unmarked) =
                (decision.ends.contains(&solid[end]), decision.unmarked.contains(&solid[end]));
            examples.extend((!is_unmarked).then_some(Example { features, is_end, weight }));
            is_end || is_unmarked
        };
        while splitter.next_by(&mut follow_gold).is_some() {}
    }
    examples
}

fn fit<'a>(
    examples: impl IntoIterator<Item = &'a Example, IntoIter: Clone>,
) -> Result<Box<Weights>> {
    let examples = examples.into_iter();
    let mut weights = Box::new([0; _]);
    let rows =
        examples.clone().map(|example| example.features.map(|feature| (u32::from(feature), 1.0)));
    let data = Dataset::new(
        Rows::new(weights.len(), rows)?,
        examples.clone().map(|e| usize::from(e.is_end)),
    )?;
    let model = LinearSvm::new()
        .c(COST)
        .tolerance(0.01)
        .fit(&data.with_weights(examples.map(|e| e.weight))?)?;
    // Every candidate has the same number of features, so they can share out the intercept.
    let share = model.intercepts()[0] / FEATURES as f32;
    let scale = 127.0
        / model.weights().iter().fold(0.0f32, |most, weight| most.max((weight + share).abs()));
    for (byte, weight) in weights.iter_mut().zip(model.weights()) {
        *byte = ((weight + share) * scale).round() as i8 as u8;
    }
    Ok(weights)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    right: usize,
    found: usize,
    gold: usize,
}

impl Tally {
    fn add(&mut self, decision: &Decision, text: &str, weights: &Weights, show_errors: bool) {
        let (solid, mut splitter) = (solid_counts(text), sentences(text));
        let split =
            std::iter::from_fn(|| splitter.next_by(|_, features| is_boundary(weights, features)));
        let found = &split.map(|sentence| solid[sentence.span().end]).collect::<BTreeSet<_>>()
            - &decision.unmarked;
        self.right += found.intersection(&decision.ends).count();
        self.found += found.len();
        self.gold += decision.ends.len();
        for wrong in found.symmetric_difference(&decision.ends).filter(|_| show_errors) {
            let at = text.ceil_char_boundary(solid.partition_point(|count| count < wrong));
            let (before, after) =
                (text.floor_char_boundary(at.saturating_sub(40)), text.ceil_char_boundary(at + 30));
            let fault = if found.contains(wrong) { "extra " } else { "missed" };
            println!("{fault} {:?}", format!("{}‖{}", &text[before..at], &text[at..after]));
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [right, found, gold] = [self.right, self.found, self.gold].map(|count| count as f64);
        let (precision, recall, f1) = (right / found, right / gold, 2.0 * right / (found + gold));
        write!(f, "precision {precision:.4}, recall {recall:.4}, F1 {f1:.4}")
    }
}
