//! Scores a parser against gold trees, on gold tokens.

use std::fmt;

use anyhow::Result;
use headnote::interpret::Importance;
use headnote_syntax::{Parser, Tag, Tree, conllu};

#[derive(Default)]
pub struct Scores {
    words: u32,
    tags: u32,
    heads: u32,
    labelled: u32,
    lemmas: u32,
    nouns: u32,
    /// Nouns that, taken as the term, have the same syntactic importance in both trees.
    importances: u32,
}

/// Punctuation counts; relation subtypes do not.
pub fn score(parser: &dyn Parser, file: &str) -> Result<Scores> {
    let mut scores = Scores::default();
    for sentence in conllu::read(file) {
        let sentence = sentence?;
        let (gold, found) = (sentence.tree()?, parser.parse_tokens(&sentence.tokens()));
        for noun in gold.words().filter(|word| word.tag() == Tag::Noun) {
            let importance =
                |tree: &Tree<'_>| tree.depth_ratio(noun.span()).map(Importance::from_ratio);
            scores.nouns += 1;
            scores.importances += u32::from(importance(&gold) == importance(&found));
        }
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
        let importance = 100.0 * f64::from(self.importances) / f64::from(self.nouns);
        write!(f, "importance {importance:.1}  ({} words)", self.words)
    }
}
