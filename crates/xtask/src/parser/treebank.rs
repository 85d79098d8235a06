//! Turns treebank sentences into training examples.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use headnote_syntax::conllu;
use headnote_syntax::network::features::{self, KEYS};
use headnote_syntax::network::weights::VECTOR;

use super::vectors::Vectors;

/// Room for the Penn tags.
pub const FINE_TAGS: usize = 64;
/// A feature seen this often is dropped half of the time.
const RARITY: f32 = 0.7;

/// One position of a sentence. The first is the root's, and has no labels.
pub struct Example {
    pub features: Vec<Feature>,
    pub vector: [f32; VECTOR],
    pub head: usize,
    pub tag: Option<usize>,
    pub fine_tag: Option<usize>,
    pub relation: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Feature {
    pub row: usize,
    pub dropout: f32,
}

/// The text of each named file in `data/treebank`, joined.
pub fn read(data: &Path, names: &[&str]) -> Result<String> {
    let read = |name: &&str| {
        let path = data.join(format!("treebank/{name}.conllu"));
        fs::read_to_string(&path).with_context(|| path.display().to_string())
    };
    names.iter().map(read).collect()
}

/// The sentences of `file`, and the feature key of each embedding row.
pub fn examples(file: &str, vectors: &Vectors) -> Result<(Vec<Vec<Example>>, Vec<u32>)> {
    let sentences = conllu::read(file).collect::<Result<Vec<_>, _>>()?;
    let keys_of = |sentence: &conllu::Sentence| -> Vec<[u32; KEYS]> {
        [features::ROOT]
            .into_iter()
            .chain(sentence.tokens().into_iter().map(features::keys))
            .collect()
    };
    let mut counts = BTreeMap::new();
    for key in sentences.iter().flat_map(keys_of).flatten() {
        *counts.entry(key).or_insert(0.0) += 1.0;
    }
    counts.retain(|&key, &mut count| count > 1.0 && key != 0);
    let feature = |(row, (&key, count))| (key, Feature { row, dropout: RARITY / (RARITY + count) });
    let known: BTreeMap<u32, Feature> = counts.iter().enumerate().map(feature).collect();

    let mut fine_tags = BTreeMap::new();
    let mut all = Vec::new();
    for sentence in &sentences {
        let unlabelled = |keys: [u32; KEYS]| Example {
            features: keys.iter().filter_map(|key| known.get(key).copied()).collect(),
            vector: vectors.get(&keys[0]).copied().unwrap_or([0.0; VECTOR]),
            head: 0,
            tag: None,
            fine_tag: None,
            relation: None,
        };
        let mut examples: Vec<_> = keys_of(sentence).into_iter().map(unlabelled).collect();
        let tree = sentence.tree()?;
        for ((example, word), columns) in
            examples[1..].iter_mut().zip(tree.words()).zip(sentence.rows())
        {
            let unused = fine_tags.len().min(FINE_TAGS - 1);
            example.fine_tag = Some(*fine_tags.entry(columns[4]).or_insert(unused));
            example.head = word.head().map_or(0, |head| head.index() + 1);
            example.tag = Some(word.tag() as usize);
            example.relation = Some(word.relation() as usize);
        }
        all.push(examples);
    }
    Ok((all, known.into_keys().collect()))
}
