//! Scores a parser against gold trees, on gold tokens.

use std::fmt;

use anyhow::Result;
use headnote_syntax::{Parser, conllu};

#[derive(Default)]
pub struct Scores {
    words: u32,
    tags: u32,
    heads: u32,
    labelled: u32,
    lemmas: u32,
}

/// Punctuation counts; relation subtypes do not.
pub fn score(parser: &dyn Parser, file: &str) -> Result<Scores> {
    let mut scores = Scores::default();
    for sentence in conllu::read(file) {
        let sentence = sentence?;
        let (gold, found) = (sentence.tree()?, parser.parse_tokens(&sentence.tokens()));
        for (gold, found) in gold.words().zip(found.words()) {
            let same_head = gold.head().map(|h| h.index()) == found.head().map(|h| h.index());
            let same_relation = gold.relation().universal() == found.relation().universal();
            scores.words += 1;
            scores.tags += u32::from(gold.tag() == found.tag());
            scores.heads += u32::from(same_head);
            scores.labelled += u32::from(same_head && same_relation);
            scores.lemmas += u32::from(gold.lemma() == found.lemma());
        }
    }
    Ok(scores)
}

impl fmt::Display for Scores {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts = [
            ("UPOS", self.tags),
            ("UAS", self.heads),
            ("LAS", self.labelled),
            ("lemmas", self.lemmas),
        ];
        for (name, right) in counts {
            write!(f, "{name} {:.2}  ", 100.0 * f64::from(right) / f64::from(self.words))?;
        }
        write!(f, "({} words)", self.words)
    }
}
