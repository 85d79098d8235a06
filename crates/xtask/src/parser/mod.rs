//! Trains and evaluates the tagger and parser.

mod export;
mod layers;
mod lstm;
mod model;
mod score;
mod treebank;
mod vectors;

use std::fs;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use fastrand::Rng;
use headnote_syntax::network::{Network, features};
use headnote_syntax::{EmbeddedParser, conllu};
use headnote_text::tokens;

use self::model::Model;
use self::treebank::Example;
use crate::in_workspace;
use crate::statutory::Archive;

const TRAINING: [&str; 3] = ["en_ewt-ud-train", "gum-written-train", "gum-court-train"];
const BATCH_WORDS: usize = 700;
const PEAK_RATE: f32 = 0.004;
const WARM_UP_STEPS: f32 = 300.0;

pub fn train(data: &Path, epochs: usize) -> Result<()> {
    let (mut rng, started) = (Rng::with_seed(1), Instant::now());
    let training = treebank::read(data, &TRAINING)?;
    let dev = treebank::read(data, &["en_ewt-ud-dev"])?;
    let vectors = vectors::learn(&word_stream(data, &training)?, &mut rng);
    let (sentences, keys) = treebank::examples(&training, &vectors)?;
    eprintln!("{} word vectors, {} features, {:.0?}", vectors.len(), keys.len(), started.elapsed());

    let mut model = Model::new(keys.len(), &mut rng);
    let mut steps = 0.0;
    for epoch in 0..epochs {
        let batches = batches(&sentences, &mut rng);
        for (at, batch) in batches.iter().enumerate() {
            steps += 1.0;
            let done = (epoch as f32 + at as f32 / batches.len() as f32) / epochs as f32;
            model.train(batch, PEAK_RATE * (steps / WARM_UP_STEPS).min(1.0 - done), &mut rng);
        }
        let bytes = export::to_bytes(&model, &keys, &vectors)?;
        let network = Network::load(&bytes).context("the library refuses the new weights")?;
        eprintln!(
            "epoch {}: dev {} {:.0?}",
            epoch + 1,
            score::score(&network, &dev)?,
            started.elapsed()
        );
    }
    let bytes = export::to_bytes(&model, &keys, &vectors)?;
    Ok(fs::write(in_workspace("crates/headnote-syntax/data/parser.bin"), bytes)?)
}

pub fn evaluate(data: &Path) -> Result<()> {
    for name in ["en_ewt-ud-dev", "en_ewt-ud-test", "gum-court-test", "gum-written-test"] {
        println!(
            "{name}: {}",
            score::score(&EmbeddedParser::new(), &treebank::read(data, &[name])?)?
        );
    }
    Ok(())
}

/// The word keys of the unlabelled opinions and of the training sentences.
fn word_stream(data: &Path, training: &str) -> Result<Vec<u32>> {
    let mut stream = Vec::new();
    let word_key = |token| features::keys(token)[0];
    let sentences = conllu::read(training).collect::<Result<Vec<_>, _>>()?;
    let everyday: Vec<u32> = sentences.iter().flat_map(|s| s.tokens()).map(word_key).collect();
    for (at, archive) in Archive::all(data)?.iter().enumerate() {
        for opinion in archive.opinions()?.values() {
            stream.extend(tokens(&opinion.text).map(|token| features::keys(token)[0]));
        }
        // The treebanks are small beside the opinions, so they are read more than once.
        if at % 9 == 4 {
            stream.extend(&everyday);
        }
    }
    Ok(stream)
}

/// Sentences of similar length, longest first within each batch.
fn batches<'a>(sentences: &'a [Vec<Example>], rng: &mut Rng) -> Vec<Vec<&'a [Example]>> {
    let mut order: Vec<&[Example]> = sentences.iter().map(Vec::as_slice).collect();
    order.sort_by_cached_key(|sentence| {
        (sentence.len() as f32 * (100.0 + 100.0 * rng.f32())) as u32
    });
    let (mut batches, mut batch, mut words) = (Vec::new(), Vec::new(), 0);
    for sentence in order {
        batch.push(sentence);
        words += sentence.len();
        if words >= BATCH_WORDS {
            batch.sort_by_key(|sentence| usize::MAX - sentence.len());
            batches.push(std::mem::take(&mut batch));
            words = 0;
        }
    }
    rng.shuffle(&mut batches);
    batches
}
