//! The named features of each sentence. Training and assigning both start here.

use headnote_text::{TokenKind, WordClass, is_stop_word, lemma_as};
use headnote_thesaurus::Thesaurus;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::Weighting;
use super::syntax::Parse;
use super::words::{Sentence, Word};

/// How the thesaurus is used.
// Saved by position: add new variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Synonyms {
    /// Not at all.
    Off,
    /// While learning: a tree may split on "any word of this set", and other learners weigh that test.
    Splits,
    /// Before learning: each sentence gains every synonym of its words.
    Expand,
}

impl Synonyms {
    /// Every mode.
    pub const ALL: [Synonyms; 3] = [Synonyms::Off, Synonyms::Splits, Synonyms::Expand];

    /// "off", "splits" or "expand".
    pub fn name(self) -> &'static str {
        ["off", "splits", "expand"][self as usize]
    }
}

/// What a sentence is described by, beyond its content words. All are on by default.
// Saved by position: add new variants at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FeatureGroup {
    /// The function words that change a sentence's force, such as "not", "only" and "may".
    StopWords,
    /// Pairs of adjacent words.
    Phrases,
    /// A negation and what it governs: "no other manufacturer", "could not order".
    Negation,
    /// A word with its modifier: "unique" of "product".
    Modifiers,
    /// Subject, verb and object, in pairs and all three.
    Clauses,
    /// "Plaintiff" and "defendant" in place of the parties' names.
    Roles,
    /// The words of the lead-in to a list and, with graded values, of the sentences on either side.
    Context,
    /// The first six letters of each word. Only with [graded](Weighting::Graded) values.
    Stems,
    /// Pairs of words that are near each other, in either order. Only with graded values.
    Nearby,
    /// How many of a factor's strongest cues a sentence has. Only with binary values.
    Counts,
}

impl FeatureGroup {
    /// Every group.
    pub const ALL: &[FeatureGroup] = &[
        Self::StopWords,
        Self::Phrases,
        Self::Negation,
        Self::Modifiers,
        Self::Clauses,
        Self::Roles,
        Self::Context,
        Self::Stems,
        Self::Nearby,
        Self::Counts,
    ];

    /// The groups that need a parse.
    pub const PARSED: &[FeatureGroup] = &[Self::Negation, Self::Modifiers, Self::Clauses];

    /// Its name in lower case, such as "stop-words".
    pub fn name(self) -> &'static str {
        [
            "stop-words",
            "phrases",
            "negation",
            "modifiers",
            "clauses",
            "roles",
            "context",
            "stems",
            "nearby",
            "counts",
        ][self as usize]
    }
}

/// The first byte of a feature's name. Names sort by it, so of equal tests a tree takes the plainest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Word,
    Negation,
    Phrase,
    Modifier,
    Clause,
    Set,
    LeadIn,
    Previous,
    Next,
    Stem,
    Nearby,
    // The embedded trade-secret model alone has these.
    Cue,
    CuePair,
    CueOrder,
}

impl Kind {
    pub const ALL: [Kind; 14] = [
        Kind::Word,
        Kind::Negation,
        Kind::Phrase,
        Kind::Modifier,
        Kind::Clause,
        Kind::Set,
        Kind::LeadIn,
        Kind::Previous,
        Kind::Next,
        Kind::Stem,
        Kind::Nearby,
        Kind::Cue,
        Kind::CuePair,
        Kind::CueOrder,
    ];

    fn prefix(self) -> char {
        char::from(b'a' + self as u8)
    }

    pub fn name(self, rest: impl std::fmt::Display) -> String {
        format!("{}{rest}", self.prefix())
    }

    /// A name's kind, and the rest of it.
    pub fn split(name: &str) -> (Kind, &str) {
        let known =
            Kind::ALL.into_iter().find_map(|kind| Some((kind, name.strip_prefix(kind.prefix())?)));
        known.unwrap_or((Kind::Word, name))
    }
}

/// The names of one sentence's features, in one allocation. They may repeat.
#[derive(Default)]
pub(super) struct Names(String);

impl Names {
    pub fn add(&mut self, kind: Kind, words: &[&str]) {
        self.0.push(kind.prefix());
        for (at, word) in words.iter().enumerate() {
            self.0.extend([*word, if at + 1 < words.len() { " " } else { "\0" }]);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator('\0')
    }
}

const TELLING_STOP_WORDS: &[&str] = &[
    "after", "against", "all", "another", "any", "before", "but", "can", "could", "if", "may",
    "might", "must", "neither", "no", "nor", "not", "only", "other", "own", "same", "shall",
    "should", "than", "unless", "until", "upon", "we", "without", "would", "you",
];

/// The most words that a sentence lends to another as context.
const MOST_CONTEXT: usize = 60;

/// How many words on a word may be, and still be near another.
const REACH: usize = 6;

pub(super) const STEM_BYTES: usize = 6;

/// The start of a word, which "terminate" shares with "termination".
pub(super) fn stem(term: &str) -> &str {
    &term[..term.floor_char_boundary(STEM_BYTES)]
}

/// The settings that decide which features a sentence has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Recipe {
    pub groups: Vec<FeatureGroup>,
    /// Otherwise words only lose their plurals.
    pub lemmatised: bool,
    pub weighting: Weighting,
    pub synonyms: Synonyms,
    pub thesaurus: Thesaurus,
}

impl Recipe {
    pub fn has(&self, group: FeatureGroup) -> bool {
        self.groups.contains(&group)
    }

    /// Many weak features help a learner that adds them up, but mislead a tree.
    fn has_weak(&self, group: FeatureGroup) -> bool {
        self.has(group) && self.weighting == Weighting::Graded
    }

    pub fn needs_parse(&self) -> bool {
        FeatureGroup::PARSED.iter().any(|&group| self.has(group))
    }

    pub fn describe(&self, sentences: &[Sentence]) -> Vec<Names> {
        let (mut all, content): (Vec<Names>, Vec<Vec<&str>>) =
            sentences.iter().map(|words| self.describe_alone(words)).unzip();
        if self.has(FeatureGroup::Context) {
            for (at, lead_in) in lead_ins(sentences).into_iter().enumerate() {
                let sources = [
                    (Kind::LeadIn, lead_in),
                    (Kind::Previous, at.checked_sub(1)),
                    (Kind::Next, Some(at + 1)),
                ];
                let n_sources = if self.has_weak(FeatureGroup::Context) { 3 } else { 1 };
                for (kind, source) in sources.into_iter().take(n_sources) {
                    let words = source.and_then(|source| content.get(source)).into_iter().flatten();
                    words.rev().take(MOST_CONTEXT).for_each(|word| all[at].add(kind, &[word]));
                }
            }
        }
        all
    }

    fn keeps(&self, term: &str) -> bool {
        !is_stop_word(term)
            || self.has(FeatureGroup::StopWords) && TELLING_STOP_WORDS.contains(&term)
    }

    /// A sentence's own features, and the words among them.
    fn describe_alone<'a>(&self, words: &'a [Word]) -> (Names, Vec<&'a str>) {
        let role = |word: &Word| word.role.filter(|_| self.has(FeatureGroup::Roles));
        let terms: Vec<&str> =
            words.iter().map(|word| role(word).map_or(&*word.lemma, |role| role.name())).collect();
        let is_spoken =
            |word: &Word| !matches!(word.kind, TokenKind::Punctuation | TokenKind::Mark);
        let mut spoken: Vec<&str> = words
            .iter()
            .zip(&terms)
            .filter(|(word, _)| is_spoken(word))
            .map(|(_, term)| *term)
            .collect();
        spoken.dedup();
        let content: Vec<&str> = spoken.iter().copied().filter(|term| self.keeps(term)).collect();

        let mut names = Names::default();
        if self.lemmatised {
            content.iter().for_each(|term| names.add(Kind::Word, &[term]));
        } else {
            for word in words.iter().filter(|word| word.kind == TokenKind::Word) {
                let lower = word.text.to_lowercase();
                if self.keeps(&lower) {
                    names.add(Kind::Word, &[&lemma_as(&lower, WordClass::Noun)]);
                }
            }
        }
        if self.has(FeatureGroup::Phrases) {
            let mut run = spoken;
            run.retain(|term| {
                self.keeps(term)
                    || self.has(FeatureGroup::StopWords) && !matches!(*term, "a" | "an" | "the")
            });
            let telling = run.windows(2).filter(|pair| pair.iter().any(|term| self.keeps(term)));
            telling.for_each(|pair| names.add(Kind::Phrase, pair));
        }
        if self.has_weak(FeatureGroup::Stems) {
            for term in content.iter().filter(|term| term.len() >= STEM_BYTES) {
                names.add(Kind::Stem, &[stem(term)]);
            }
        }
        if self.has_weak(FeatureGroup::Nearby) {
            for (at, first) in content.iter().map(|term| stem(term)).enumerate() {
                for second in content[at + 1..].iter().take(REACH).map(|term| stem(term)) {
                    names.add(Kind::Nearby, &[first.min(second), first.max(second)]);
                }
            }
        }
        if self.needs_parse() {
            Parse::new(words, &terms).add_features(self, &mut names);
        }
        self.add_synonyms(&terms, &mut names);
        (names, content)
    }

    fn add_synonyms(&self, terms: &[&str], names: &mut Names) {
        if self.synonyms == Synonyms::Off {
            return;
        }
        let mut seen = FxHashSet::default();
        let found = self.thesaurus.find_overlapping(terms);
        let found =
            found.filter(|found| found.range().len() > 1 || self.keeps(terms[found.range().start]));
        for set in found.flat_map(|found| found.sets()).filter(|set| seen.insert(set.id())) {
            match self.synonyms {
                Synonyms::Expand => set.terms().for_each(|term| names.add(Kind::Word, &[term])),
                _ => names.add(Kind::Set, &[&set.id().to_string()]),
            }
        }
    }
}

/// For each item of a list, the index of the sentence that introduces the list.
fn lead_ins(sentences: &[Sentence]) -> Vec<Option<usize>> {
    let is_item = |words: &[Word]| {
        let is_label = |word: &Word| word.text.len() <= 4 && word.kind != TokenKind::Number;
        words.first().is_some_and(|first| {
            matches!(first.kind, TokenKind::Mark)
                || first.kind == TokenKind::Punctuation && &*first.text != "\""
                || first.text.starts_with(char::is_lowercase)
                || is_label(first)
                    && words.get(1).is_some_and(|next| matches!(&*next.text, ")" | "."))
        })
    };
    let ends_with = |at: usize, marks: &[&str]| {
        let last = sentences[at]
            .iter()
            .rev()
            .find(|word| !matches!(&*word.lemma, "and" | "or" | "and/or"));
        last.is_some_and(|last| marks.contains(&&*last.text))
    };
    let mut lead_ins: Vec<Option<usize>> = vec![None; sentences.len()];
    for at in 1..sentences.len() {
        let (previous, is_item) = (at - 1, is_item(&sentences[at]));
        lead_ins[at] = match lead_ins[previous] {
            _ if ends_with(previous, &[":"]) => Some(previous),
            Some(lead_in) if is_item || ends_with(previous, &[";"]) => Some(lead_in),
            None if is_item && !ends_with(previous, &["."]) => Some(previous),
            _ => None,
        };
    }
    lead_ins
}
