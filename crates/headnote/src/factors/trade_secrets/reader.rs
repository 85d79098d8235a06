//! Describes sentences by the indexer's features, and by the kinds of word that they combine.

use std::collections::BTreeMap;

use headnote_corpus::Document;
use headnote_text::{TokenKind, is_stop_word};
use headnote_thesaurus::Thesaurus;
use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::Opinion;
use crate::factors::encoder::Encoder;
use crate::factors::features::{Kind, Names, Recipe};
use crate::factors::syntax::NEGATORS;
use crate::factors::words::{Word, read};
use crate::factors::{FeatureGroup, Synonyms, Weighting};
use crate::vocabulary::Vocabulary;

static CUES: Lazy<Thesaurus> = Lazy::new(|| {
    include_str!("../../../data/trade-secret-cues.txt").parse().expect("valid embedded cues")
});

/// How many tokens on a cue may be, for its order to count.
const REACH: usize = 7;

/// How many opinions or loose sentences a feature must be in. That keeps one case's names out.
const FEWEST_SOURCES: usize = 6;

/// How many tokens a negation governs, unless its clause ends first.
const SCOPE: usize = 6;

/// The stop words that say nothing even of a sentence's force.
const PLAIN_WORDS: &[&str] = &[
    "a", "also", "an", "and", "as", "at", "be", "by", "do", "for", "from", "have", "he", "her",
    "here", "his", "i", "in", "into", "it", "its", "of", "on", "or", "she", "so", "such", "that",
    "the", "their", "them", "there", "these", "they", "this", "those", "to", "which", "who",
    "whom", "whose", "will", "with",
];

/// Whether a negation governs each word.
fn negated(words: &[Word]) -> Vec<bool> {
    let mut left = 0;
    let step = |word: &Word| {
        left = match &*word.lemma {
            lemma if NEGATORS.contains(&lemma) => SCOPE + 1,
            "," | ";" | ":" | "and" | "but" | "because" | "only" => 0,
            _ => usize::saturating_sub(left, 1),
        };
        (1..=SCOPE).contains(&left)
    };
    words.iter().map(step).collect()
}

/// Two cues say more than either: "lock" with "information", or "no" before "measure".
fn cues(words: &[Word], negated: &[bool]) -> Names {
    let lemmas: Vec<&str> = words.iter().map(|word| &*word.lemma).collect();
    let (mut names, mut cues) = (Names::default(), Vec::new());
    for found in CUES.find_overlapping(&lemmas) {
        let at = found.range().start;
        let sign = if negated[at] { "-" } else { "" };
        cues.extend(
            found.sets().filter_map(|set| Some((at, [sign, set.terms().next()?].concat()))),
        );
    }
    // Each kind's first and last place.
    let mut kinds: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for (index, &(at, ref first)) in cues.iter().enumerate() {
        kinds.entry(first).or_insert((at, at)).1 = at;
        let later = cues[index..].iter().skip_while(|cue| cue.0 == at);
        for (_, second) in later.take_while(|cue| cue.0 - at <= REACH) {
            names.add(Kind::CueOrder, &[first, second]);
        }
    }
    for (index, (first, places)) in kinds.iter().enumerate() {
        names.add(Kind::Cue, &[first]);
        // One word may be of two kinds, and is no pair.
        let is_apart = |other: &(usize, usize)| other != places || places.0 != places.1;
        for (second, _) in kinds.iter().skip(index + 1).filter(|(_, other)| is_apart(other)) {
            names.add(Kind::CuePair, &[first, second]);
        }
    }
    names
}

/// Returns the sentence's cues, and puts a sign on each word that the indexer would misread.
///
/// A negated word or cue is one of its own, so "not identical" owes nothing to "identical". Most
/// stop words are kept, since "whether", "although" and "because" tell a fact from a question.
fn prepare(words: &mut [Word]) -> Names {
    let negated = negated(words);
    let cues = cues(words, &negated);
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
    let cues: Vec<Names> = sentences.iter_mut().map(|words| prepare(words)).collect();
    let mut described = recipe.describe(&sentences);
    described.iter_mut().zip(&cues).for_each(|(names, cues)| names.append(cues));
    described
}

/// Where a feature occurs.
#[derive(Default)]
struct Tally {
    sources: Distinct,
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
    /// Takes its vocabulary from lists of `loose` sentences, and from whole `opinions`.
    pub fn fit(loose: &[&Document], opinions: &[&Document]) -> Reader {
        let describe = |document: &&Document| describe(&Opinion::new(document));
        let loose: Vec<Names> = loose.iter().flat_map(describe).collect();
        let opinions: Vec<Vec<Names>> = opinions.iter().map(describe).collect();
        let sources = || loose.chunks(1).chain(opinions.iter().map(Vec::as_slice));
        let mut tallies: FxHashMap<&str, Tally> = FxHashMap::default();
        let mut n_sentences = 0;
        for (source, sentences) in (1..).zip(sources()) {
            for names in sentences {
                n_sentences += 1;
                for name in names.iter() {
                    let tally = tallies.entry(name).or_default();
                    tally.sources.meet(source);
                    tally.sentences.meet(n_sentences);
                }
            }
        }
        tallies.retain(|_, tally| tally.sources.count >= FEWEST_SOURCES);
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
        describe(opinion).iter().map(|names| self.encoder.encode(&self.vocabulary, names)).collect()
    }
}
