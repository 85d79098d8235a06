//! Word matrices for the learners' benchmarks, real and generated.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;
use headnote_learn::{Dataset, Id3, Learner, LinearSvm, NaiveBayes, RandomForest, Rows};
use serde::{Deserialize, Serialize};

/// The four learners under their default settings, each with a short name.
pub fn ours() -> [(&'static str, Box<dyn Learner>); 4] {
    [
        ("naive-bayes", Box::new(NaiveBayes::multinomial())),
        ("svm", Box::new(LinearSvm::new())),
        ("id3", Box::new(Id3::new())),
        ("forest", Box::new(RandomForest::new())),
    ]
}

/// Labelled sentences as lower-cased words.
#[derive(Default, Serialize)]
pub struct WordMatrix {
    /// The number of distinct words.
    pub width: usize,
    /// Each sentence's words by number, repeats included.
    pub words: Vec<Vec<u32>>,
    /// Each sentence's document by number.
    pub documents: Vec<usize>,
    /// Each sentence's labels.
    pub labels: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct Document {
    sentences: Vec<Sentence>,
}

#[derive(Deserialize)]
struct Sentence {
    text: String,
    labels: Vec<String>,
}

impl WordMatrix {
    /// Reads JSON Lines of `{"sentences": [{"text", "labels"}]}`.
    pub fn read(path: &Path) -> Result<Self> {
        let failed = || format!("cannot read {}", path.display());
        let text = std::fs::read_to_string(path).with_context(failed)?;
        let mut numbers = HashMap::new();
        let mut matrix = Self::default();
        let documents = serde_json::Deserializer::from_str(&text).into_iter::<Document>();
        for (index, document) in documents.enumerate() {
            for Sentence { text, labels } in document.with_context(failed)?.sentences {
                let words = text.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty());
                let number = |word: &str| {
                    let next = numbers.len() as u32;
                    *numbers.entry(word.to_lowercase()).or_insert(next)
                };
                matrix.words.push(words.map(number).collect());
                matrix.documents.push(index);
                matrix.labels.push(labels);
            }
        }
        Ok(Self { width: numbers.len(), ..matrix })
    }

    /// Invented sentences of about 20 words, drawn by Zipf's law from a vocabulary that grows with
    /// their number. One in five has one of four labels, which a few cue words tend to give away.
    pub fn generate(n_sentences: usize, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let width = (60 * n_sentences.isqrt()).max(200);
        let mut matrix = Self { width, ..Self::default() };
        for index in 0..n_sentences {
            let zipf = |_| ((width as f64).powf(rng.f64()) as u32).saturating_sub(1);
            let mut words: Vec<u32> = (0..8 + index % 29).map(zipf).collect();
            let topic = rng.u32(..20);
            if topic < 4 {
                words.extend((0..rng.u32(1..5)).map(|_| 100 + 25 * topic + rng.u32(..25)));
            }
            matrix.words.push(words);
            matrix.documents.push(index / 100);
            matrix.labels.push((topic < 4).then(|| format!("topic {topic}")).into_iter().collect());
        }
        matrix
    }

    /// The sentences `times` over. Each copy drops one word in ten at random, so that few repeat.
    pub fn enlarge(&self, times: usize) -> Self {
        let mut rng = Rng::with_seed(0);
        let copies = std::iter::repeat_n(&self.words, times).flatten();
        let thinned =
            copies.map(|words| words.iter().copied().filter(|_| rng.u8(..10) > 0).collect());
        Self {
            width: self.width,
            words: thinned.collect(),
            documents: self.documents.repeat(times),
            labels: std::iter::repeat_n(&self.labels, times).flatten().cloned().collect(),
        }
    }

    /// The first `n_sentences` as binary rows, as wide as their words need. Class 0 has no label,
    /// and the other classes are first labels.
    pub fn dataset(&self, n_sentences: usize) -> Result<Dataset> {
        let sentences = &self.words[..n_sentences.min(self.words.len())];
        let width = sentences.iter().flatten().max().map_or(0, |&last| last as usize + 1);
        let rows = sentences.iter().map(|words| {
            let mut words = words.clone();
            words.sort_unstable();
            words.dedup();
            words.into_iter().map(|word| (word, 1.0))
        });
        let mut classes = HashMap::from([(None, 0)]);
        let labels = self.labels.iter().take(sentences.len()).map(|labels| {
            let next = classes.len();
            *classes.entry(labels.first()).or_insert(next)
        });
        Ok(Dataset::new(Rows::new(width, rows)?, labels)?)
    }
}

/// A copy without the column index that a tree leaves behind, so that a timed fit pays for its own.
pub fn unindexed(data: &Dataset) -> Result<Dataset> {
    Ok(data.select(&(0..data.len()).collect::<Vec<_>>())?)
}
