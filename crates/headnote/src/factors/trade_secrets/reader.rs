//! Describes sentences by the indexer's features, and by the kinds of word that they combine.

use std::collections::BTreeMap;

use headnote_corpus::Document;
use headnote_text::{TokenKind, is_stop_word};
use headnote_thesaurus::Thesaurus;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::cues::{Cues, negated};
use crate::Opinion;
use crate::factors::encoder::Encoder;
use crate::factors::features::{Kind, Names, Recipe};
use crate::factors::words::{Word, read};
use crate::factors::{FeatureGroup, Synonyms, Weighting};
use crate::vocabulary::Vocabulary;

/// How many documents a feature must be in. That keeps one case's names out.
const FEWEST_DOCUMENTS: usize = 6;

/// More than the indexer's, so that a short sentence gains less over a long one.
const PADDING: f32 = 400.0;

/// The stop words that say nothing even of a sentence's force.
const PLAIN_WORDS: &[&str] = &[
    "a", "also", "an", "and", "as", "at", "be", "by", "do", "for", "from", "have", "he", "her",
    "here", "his", "i", "in", "into", "it", "its", "of", "on", "or", "she", "so", "such", "that",
    "the", "their", "them", "there", "these", "they", "this", "those", "to", "which", "who",
    "whom", "whose", "will", "with",
];

/// Returns the sentence's cues, and puts a sign on each word that the indexer would misread.
///
/// A negated word or cue is one of its own, so "not identical" owes nothing to "identical". Most
/// stop words are kept, since "whether", "although" and "because" tell a fact from a question.
fn prepare(words: &mut [Word]) -> Cues {
    let negated = negated(words);
    let cues = Cues::find(words, &negated);
    for (word, is_negated) in words.iter_mut().zip(negated) {
        let is_plain = || PLAIN_WORDS.contains(&&*word.lemma);
        if word.kind == TokenKind::Word && (is_negated || is_stop_word(&word.lemma)) && !is_plain()
        {
            word.lemma = [if is_negated { "-" } else { "+" }, &word.lemma].concat().into();
        }
    }
    cues
}

fn describe(opinion: &Opinion) -> Vec<Names> {
    use FeatureGroup::{Nearby, Phrases, Stems, StopWords};
    let recipe = Recipe {
        groups: vec![StopWords, Phrases, Stems, Nearby],
        lemmatised: true,
        weighting: Weighting::Graded,
        synonyms: Synonyms::Off,
        thesaurus: Thesaurus::default(),
    };
    let mut sentences = read(opinion, false);
    let mut cues: Vec<Cues> = sentences.iter_mut().map(|words| prepare(words)).collect();
    Cues::read_stage(&mut cues);
    let mut described = recipe.describe(&sentences);
    described.iter_mut().zip(&cues).for_each(|(names, cues)| cues.describe(names));
    described
}

/// Where a feature occurs.
#[derive(Default)]
struct Tally {
    documents: Distinct,
    sentences: Distinct,
}

/// Counts the different numbers, above zero, that it meets in rising order.
#[derive(Default)]
struct Distinct {
    count: usize,
    last: usize,
}

impl Distinct {
    fn meet(&mut self, number: usize) {
        self.count += usize::from(std::mem::replace(&mut self.last, number) != number);
    }
}

/// Turns sentences into rows.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reader {
    vocabulary: Vocabulary,
    encoder: Encoder,
}

impl Reader {
    /// Takes its vocabulary from these documents.
    pub fn fit<'a>(documents: impl IntoIterator<Item = &'a Document>) -> Reader {
        let described: Vec<Vec<Names>> =
            documents.into_iter().map(|document| describe(&Opinion::new(document))).collect();
        let mut tallies: FxHashMap<&str, Tally> = FxHashMap::default();
        let mut n_sentences = 0;
        for (document, sentences) in (1..).zip(&described) {
            for names in sentences {
                n_sentences += 1;
                for name in names.iter() {
                    let tally = tallies.entry(name).or_default();
                    tally.documents.meet(document);
                    tally.sentences.meet(n_sentences);
                }
            }
        }
        tallies.retain(|_, tally| tally.documents.count >= FEWEST_DOCUMENTS);
        let kept = BTreeMap::from_iter(tallies);
        let share = |tally: &Tally| tally.sentences.count as f32 / n_sentences as f32;
        let columns = kept.iter().map(|(name, tally)| (Kind::split(name).0, share(tally)));
        let encoder = Encoder::new(Weighting::Graded, columns);
        Reader { vocabulary: Vec::from_iter(kept.into_keys().map(String::from)).into(), encoder }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.encoder.width()
    }

    /// A row for each sentence.
    pub fn rows(&self, opinion: &Opinion) -> Vec<Vec<(u32, f32)>> {
        let row =
            |names| self.encoder.padded_row(self.vocabulary.columns(Names::iter(names)), PADDING);
        describe(opinion).iter().map(row).collect()
    }
}
