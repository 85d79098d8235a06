//! A trie from sequences of lemmas to the sets that hold them.

use std::borrow::Cow;

use headnote_text::{lemma, tokens};
use rustc_hash::FxHashMap;

use crate::SynonymSet;

/// The lemma of each token of `text`: the input of [`Thesaurus::find`](crate::Thesaurus::find).
///
/// ```
/// assert_eq!(headnote_thesaurus::lemmas("Secrets were stolen."), ["secret", "be", "steal", "."]);
/// ```
pub fn lemmas(text: &str) -> Vec<String> {
    tokens(text).map(|token| lemma(&token.clean()).into_owned()).collect()
}

/// A term's words. A hyphen counts as a space, since writers differ on "third-party".
fn words(term: &str) -> Vec<Cow<'_, str>> {
    let mut words = Vec::new();
    for token in tokens(term) {
        match token.clean() {
            word if word.bytes().all(|b| b.is_ascii_lowercase()) => words.push(word),
            word => words.extend(parts(&word).map(|part| part.to_lowercase().into())),
        }
    }
    words
}

fn parts(word: &str) -> impl Iterator<Item = &str> {
    word.split('-').filter(|part| !part.is_empty())
}

/// A place in the trie: one term, or the start of some.
pub(crate) type Node = usize;

const ROOT: Node = 0;

pub(crate) struct Index {
    words: FxHashMap<Box<str>, usize>,
    edges: FxHashMap<(Node, usize), Node>,
    /// The positions of the sets whose term ends at each node, ascending.
    sets: Vec<Vec<usize>>,
}

impl Index {
    pub(crate) fn new(sets: &[SynonymSet]) -> Index {
        let mut index = Index {
            words: FxHashMap::with_capacity_and_hasher(2 * sets.len(), Default::default()),
            edges: FxHashMap::with_capacity_and_hasher(2 * sets.len(), Default::default()),
            sets: vec![Vec::new()],
        };
        let mut ends = FxHashMap::with_capacity_and_hasher(2 * sets.len(), Default::default());
        for (position, set) in sets.iter().enumerate() {
            for term in set.terms() {
                for node in *ends.entry(term).or_insert_with(|| index.insert_term(term)) {
                    if node != ROOT && index.sets[node].last() != Some(&position) {
                        index.sets[node].push(position);
                    }
                }
            }
        }
        index
    }

    /// Files a term under its lemmas, and again with its last word and all its words as written:
    /// the lemma of "holding" is "hold", but that of "holdings" is "holding".
    fn insert_term(&mut self, term: &str) -> [Node; 3] {
        let mut ends = [ROOT; 3];
        for word in words(term) {
            let [by_lemma, _, as_written] = ends;
            let base = lemma(&word);
            let next = self.insert(by_lemma, &base);
            ends = if base == word && by_lemma == as_written {
                [next; 3]
            } else {
                [next, self.insert(by_lemma, &word), self.insert(as_written, &word)]
            };
        }
        ends
    }

    fn insert(&mut self, from: Node, word: &str) -> Node {
        let word = self.words.get(word).copied().unwrap_or_else(|| {
            self.words.insert(word.into(), self.words.len());
            self.words.len() - 1
        });
        *self.edges.entry((from, word)).or_insert_with(|| {
            self.sets.push(Vec::new());
            self.sets.len() - 1
        })
    }

    fn step(&self, from: Node, word: &str) -> Option<Node> {
        self.edges.get(&(from, *self.words.get(word)?)).copied()
    }

    /// The node of a whole term, in any inflection.
    pub(crate) fn node(&self, term: &str) -> Option<Node> {
        words(term).iter().try_fold(ROOT, |node, word| self.step(node, &lemma(word)))
    }

    pub(crate) fn sets(&self, node: Node) -> &[usize] {
        &self.sets[node]
    }

    /// The length and node of each term that `lemmas` starts with, shortest first.
    pub(crate) fn prefixes<S: AsRef<str>>(
        &self,
        lemmas: &[S],
    ) -> impl Iterator<Item = (usize, Node)> {
        let (mut node, mut length) = (ROOT, 0);
        let steps = std::iter::from_fn(move || {
            if length > 0 && lemmas.get(length)?.as_ref() == "-" {
                length += 1;
            }
            let word = lemmas.get(length)?.as_ref();
            node = match self.step(node, word) {
                Some(next) => next,
                None if word.bytes().any(|b| b == b'-') && parts(word).next().is_some() => {
                    parts(word).try_fold(node, |node, part| self.step(node, &lemma(part)))?
                }
                None => return None,
            };
            length += 1;
            Some((length, node))
        });
        steps.filter(|&(_, node)| !self.sets[node].is_empty())
    }
}
