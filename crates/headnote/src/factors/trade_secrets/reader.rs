//! Describes sentences by the indexer's features, and by the kinds of word that they combine.

use std::collections::BTreeMap;

use headnote_corpus::Document;
use headnote_thesaurus::Thesaurus;
use once_cell::sync::Lazy;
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

/// A feature that no written sentence has is kept if this many others do.
const COMMON: usize = 10;

/// How many tokens a negation governs, unless its clause ends first.
const SCOPE: usize = 6;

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
/// A negated cue is a kind of its own, so "not identical" owes nothing to "identical".
fn add_cues(words: &[Word], names: &mut Names) {
    let lemmas: Vec<&str> = words.iter().map(|word| &*word.lemma).collect();
    let (negated, mut cues) = (negated(words), Vec::new());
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
    let sentences = read(opinion, false);
    let mut described = recipe.describe(&sentences);
    sentences.iter().zip(&mut described).for_each(|(words, names)| add_cues(words, names));
    described
}

/// Turns sentences into rows.
#[derive(Debug, Serialize, Deserialize)]
pub struct Reader {
    vocabulary: Vocabulary,
    encoder: Encoder,
}

impl Reader {
    /// Takes its vocabulary from the `written` examples, and from sentences on other subjects.
    pub fn fit(written: &Document, others: &Document) -> Reader {
        let described = [written, others].map(|document| describe(&Opinion::new(document)));
        let mut counts: BTreeMap<&str, [usize; 2]> = BTreeMap::new();
        for (source, sentences) in described.iter().enumerate() {
            for sentence in sentences {
                let mut names: Vec<_> = sentence.iter().collect();
                names.sort_unstable();
                names.dedup();
                names.into_iter().for_each(|name| counts.entry(name).or_default()[source] += 1);
            }
        }
        counts.retain(|_, &mut [ours, others]| ours > 0 && ours + others > 1 || others >= COMMON);
        let total = described.iter().map(Vec::len).sum::<usize>() as f32;
        let columns =
            counts.iter().map(|(name, [a, b])| (Kind::split(name).0, (a + b) as f32 / total));
        let encoder = Encoder::new(Weighting::Graded, columns);
        Reader { vocabulary: Vec::from_iter(counts.into_keys().map(String::from)).into(), encoder }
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
