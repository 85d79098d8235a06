//! Measures how far a text repeats the provision.

use std::ops::AddAssign;

use headnote_text::{Term, inflections, lemma, tokens};
use rustc_hash::{FxHashMap, FxHashSet};

use super::words::{Bag, lower_word};

/// The provision's wording, ready to be looked for.
#[derive(Clone, Debug)]
pub(super) struct Wording {
    /// A number for each of its words, shared by that word's inflections.
    words: FxHashMap<String, Known>,
    triples: FxHashSet<[u32; 3]>,
    /// The share of its topic that each of its weightiest words carries, the term's words aside.
    topic: Vec<f32>,
}

#[derive(Clone, Copy, Debug)]
struct Known {
    number: u32,
    topic_bit: u64,
    is_in_term: bool,
}

/// Counts over some text. Those of several sentences add up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Echo {
    pub words: u32,
    /// Words that end a run of three from the provision, not wholly within the term.
    pub copied: u32,
    pub longest_run: u32,
    pub topic_words: u32,
    topics: u64,
}

impl AddAssign for Echo {
    fn add_assign(&mut self, other: Echo) {
        self.words += other.words;
        self.copied += other.copied;
        self.longest_run = self.longest_run.max(other.longest_run);
        self.topic_words += other.topic_words;
        self.topics |= other.topics;
    }
}

impl Wording {
    pub fn new(provision: &str, bag: &Bag, term: &Term) -> Wording {
        let term_words: Vec<_> =
            tokens(term.as_str()).filter_map(lower_word).map(|w| lemma(&w).into_owned()).collect();
        let mut topic: Vec<_> =
            bag.weights().filter(|(word, _)| !term_words.iter().any(|t| t == word)).collect();
        topic.sort_by(|a, b| b.1.total_cmp(&a.1));
        topic.truncate(u64::BITS as usize);

        let mut words: FxHashMap<String, Known> = FxHashMap::default();
        let mut sequence = Vec::new();
        for word in tokens(provision).filter_map(lower_word) {
            let known = words.get(&*word).copied().unwrap_or_else(|| {
                let lemma = lemma(&word);
                let rank = topic.iter().position(|(topic, _)| *topic == lemma);
                let is_in_term = term_words.iter().any(|term_word| *term_word == lemma);
                let known = Known {
                    number: sequence.len() as u32,
                    topic_bit: rank.map_or(0, |r| 1 << r),
                    is_in_term,
                };
                for form in inflections(&word) {
                    words.entry(form).or_insert(known);
                }
                known
            });
            sequence.push(known.number);
        }
        let total: f32 = topic.iter().map(|(_, weight)| weight).sum();
        Wording {
            words,
            triples: sequence.array_windows().copied().collect(),
            topic: topic.iter().map(|(_, weight)| weight / total).collect(),
        }
    }

    pub fn echo(&self, text: &str) -> Echo {
        let mut echo = Echo::default();
        let (mut recent, mut run, mut term_run) = ([u32::MAX; 3], 0, 0);
        for word in tokens(text).filter_map(lower_word) {
            let known = self.words.get(&*word);
            recent = [recent[1], recent[2], known.map_or(u32::MAX, |known| known.number)];
            term_run = if known.is_some_and(|known| known.is_in_term) { term_run + 1 } else { 0 };
            let is_copied = !recent.contains(&u32::MAX) && self.triples.contains(&recent);
            let topic_bit = known.map_or(0, |known| known.topic_bit);
            run = if is_copied { run + 1 } else { 0 };
            echo += Echo {
                words: 1,
                copied: u32::from(is_copied && term_run < 3),
                longest_run: run,
                topic_words: u32::from(topic_bit != 0),
                topics: topic_bit,
            };
        }
        echo
    }

    /// The share of the provision's topic that `echo` touches.
    pub fn coverage(&self, echo: Echo) -> f32 {
        let touched = self.topic.iter().enumerate().filter(|(bit, _)| echo.topics >> bit & 1 == 1);
        touched.fold(0.0, |sum, (_, share)| sum + share)
    }

    /// The number of different runs of three words.
    pub fn len(&self) -> usize {
        self.triples.len()
    }
}
