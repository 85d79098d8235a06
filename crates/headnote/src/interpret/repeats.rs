//! Collapses sentences that say the same thing.

use std::hash::BuildHasher;

use headnote_syntax::Word;
use headnote_text::lemma;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::words::{is_content, lower_word};
use super::{Hit, Passage};

/// A quotation of at least so many words may stand for its sentence.
const SHORTEST_QUOTATION: usize = 8;
/// The share of a repeat's runs of three words that the kept sentence must have.
const LEAST_SHARED: f64 = 0.6;
/// A repeat may have one word of its own in so many, which allows for scanning errors.
const WORDS_PER_SLIP: usize = 30;
/// Each hit is filed under this many runs, and a run under this many hits.
const KEYS: usize = 8;
const HITS_PER_KEY: usize = 16;

/// Words that introduce a statement without adding to it.
const FRAMING: &[&str] = &[
    "court",
    "circuit",
    "hold",
    "state",
    "explain",
    "provide",
    "define",
    "say",
    "note",
    "conclude",
    "observe",
    "read",
    "quote",
    "see",
    "section",
    "subsection",
    "statute",
    "act",
    "term",
    "mean",
    "pertinent",
    "relevant",
    "part",
    "emphasis",
    "add",
    "omit",
    "turn",
    "follow",
    "accordingly",
    "moreover",
    "specifically",
    "finally",
    "indeed",
];
const NEGATIONS: &[&str] = &["not", "n't", "no", "never", "neither", "nor"];

/// Hashes that stand for what a sentence says.
#[derive(Clone, Debug)]
pub(super) struct Gist {
    whole: Wording,
    /// The quotation around the term, if that is most of the sentence.
    quoted: Option<Wording>,
}

/// The lists are sorted and hold each hash once.
#[derive(Clone, Debug)]
struct Wording {
    runs: Box<[u32]>,
    content: Box<[u32]>,
    /// Each negation with the word that follows it.
    negations: Box<[u32]>,
}

impl Wording {
    fn of<'t>(words: impl Iterator<Item = Word<'t>>) -> Wording {
        let hash = |parts: &[&str]| FxBuildHasher.hash_one(parts) as u32;
        let sorted = |mut hashes: Vec<u32>| {
            hashes.sort_unstable();
            hashes.dedup();
            hashes.into_boxed_slice()
        };
        let is_figure = |word: &Word<'_>| word.token().kind() == headnote_syntax::TokenKind::Number;
        let spelling = |word: Word<'t>| {
            if is_figure(&word) { Some(word.text().into()) } else { lower_word(word.token()) }
        };
        let owned: Vec<_> = words.filter_map(spelling).collect();
        let words: Vec<&str> = owned.iter().map(|word| &**word).collect();
        let content =
            words.iter().filter(|word| is_content(word) || word.starts_with(char::is_numeric));
        let content = content.map(|word| lemma(word)).filter(|lemma| !FRAMING.contains(&&**lemma));
        Wording {
            runs: sorted(words.windows(words.len().clamp(1, 3)).map(hash).collect()),
            content: sorted(content.map(|lemma| hash(&[&lemma])).collect()),
            negations: sorted(
                words.windows(2).filter(|pair| NEGATIONS.contains(&pair[0])).map(hash).collect(),
            ),
        }
    }
}

fn missing(hashes: &[u32], from: &[u32]) -> usize {
    hashes.iter().filter(|hash| from.binary_search(hash).is_err()).count()
}

impl Gist {
    pub fn of(passage: &Passage) -> Gist {
        let (tree, start) = (passage.tree(), passage.span().start);
        let whole = Wording::of(tree.words());
        let quotation = passage.opinion.quotations_around(passage.mentions()[0].clone()).last();
        let quoted = quotation.map(|quotation| {
            let inner = quotation.inner();
            Wording::of(tree.words_in(inner.start.saturating_sub(start)..inner.end - start))
        });
        let stands_for_sentence = |quoted: &Wording| {
            let framing = whole.runs.len().saturating_sub(quoted.runs.len());
            quoted.runs.len() + 2 >= SHORTEST_QUOTATION && (1..quoted.runs.len()).contains(&framing)
        };
        Gist { quoted: quoted.filter(stands_for_sentence), whole }
    }

    fn core(&self) -> &Wording {
        self.quoted.as_ref().unwrap_or(&self.whole)
    }

    /// Whether a reader of `kept` learns nothing from this sentence.
    fn repeats(&self, kept: &Gist) -> bool {
        let (own, whole) = (self.core(), &kept.whole);
        let shared = own.runs.len() - missing(&own.runs, &whole.runs);
        shared as f64 >= LEAST_SHARED * own.runs.len() as f64
            && missing(&own.content, &whole.content) <= own.runs.len() / WORDS_PER_SLIP
            && [kept.core(), whole].iter().any(|kept| kept.negations == own.negations)
    }
}

/// Files each hit under the best earlier one that it repeats. `hits` come best first.
pub(super) fn collapse(hits: Vec<Hit>) -> Vec<Hit> {
    let mut kept: Vec<Hit> = Vec::new();
    let mut filed: FxHashMap<u32, Vec<u32>> = FxHashMap::default();
    for hit in hits {
        let core = hit.gist.core();
        // The smallest hashes are a sample on which similar sentences agree. The hash of all the
        // content finds an exact repeat even when every run in that sample is a commonplace.
        let exact = FxBuildHasher.hash_one((&core.content, &core.negations)) as u32;
        let sample = |count: usize| core.runs.iter().copied().take(count).chain([exact]);
        let mut candidates: Vec<u32> =
            sample(4 * KEYS).filter_map(|key| filed.get(&key)).flatten().copied().collect();
        candidates.sort_unstable();
        candidates.dedup();
        if let Some(&at) = candidates.iter().find(|&&at| hit.gist.repeats(&kept[at as usize].gist))
        {
            kept[at as usize].repeats.push(hit);
            continue;
        }
        for key in sample(KEYS) {
            let hits = filed.entry(key).or_default();
            hits.extend((hits.len() < HITS_PER_KEY).then_some(kept.len() as u32));
        }
        kept.push(hit);
    }
    kept
}
