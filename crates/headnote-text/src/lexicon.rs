//! WordNet's one-word entries and irregular forms.

use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

/// A part of speech that inflects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WordClass {
    /// "statute", "statutes".
    Noun,
    /// "hold", "held".
    Verb,
    /// "broad", "broader".
    Adjective,
    /// "soon", "sooner".
    Adverb,
}

impl WordClass {
    /// Every class.
    pub const ALL: [WordClass; 4] = [Self::Noun, Self::Verb, Self::Adjective, Self::Adverb];
}

/// A line is a word, a space, and for each class a digit for its frequency or `-`.
static ENTRIES: Lazy<FxHashMap<&str, &[u8]>> = Lazy::new(|| {
    let text = include_str!("../data/lexicon.txt");
    let mut entries = FxHashMap::with_capacity_and_hasher(text.len() / 13, Default::default());
    let lines = text.lines().filter_map(|line| line.split_at_checked(line.len().checked_sub(5)?));
    entries.extend(lines.map(|(word, classes)| (word, &classes.as_bytes()[1..])));
    entries
});

/// A line is a form, a space, the index of its class, a space, and its base.
static IRREGULAR: Lazy<FxHashMap<(&str, u8), &str>> = Lazy::new(|| {
    let entry = |line: &'static str| {
        let (form, rest) = line.split_once(' ')?;
        Some(((form, rest.bytes().next()? - b'0'), rest.get(2..)?))
    };
    include_str!("../data/irregular.txt").lines().filter_map(entry).collect()
});

/// How common `base` is in `class`, on a logarithmic scale from 0 to 9.
pub(crate) fn frequency(base: &str, class: WordClass) -> Option<u8> {
    ENTRIES.get(base)?.get(class as usize)?.checked_sub(b'0')
}

pub(crate) fn irregular_base(form: &str, class: WordClass) -> Option<&'static str> {
    IRREGULAR.get(&(form, class as u8)).copied()
}

pub(crate) fn irregular_forms(base: &str) -> impl Iterator<Item = &'static str> {
    IRREGULAR.iter().filter(move |(_, known)| **known == base).map(|((form, _), _)| *form)
}
