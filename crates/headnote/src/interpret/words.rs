//! Content words, and how rare each is in opinions.

use std::borrow::Cow;
use std::collections::BTreeMap;

use headnote_text::{Token, TokenKind, is_stop_word, lemma, tokens};
use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

/// The first line is the number of opinions. Each other is a lemma, a space, and how many have it.
static RARITY: Lazy<(FxHashMap<&str, f32>, f32)> = Lazy::new(|| {
    let mut lines = include_str!("../../data/idf.txt").lines();
    let opinions: f32 = lines.next().and_then(|line| line.parse().ok()).unwrap_or_default();
    let idf = |count: f32| ((1.0 + opinions) / (1.0 + count)).ln() + 1.0;
    let entries = lines.filter_map(|line| line.split_once(' '));
    (
        entries.filter_map(|(lemma, count)| Some((lemma, idf(count.parse().ok()?)))).collect(),
        idf(1.0),
    )
});

/// The inverse document frequency of `lemma`, from the embedded table.
pub(super) fn rarity(lemma: &str) -> f32 {
    RARITY.0.get(lemma).copied().unwrap_or(RARITY.1)
}

/// A word's clean spelling in lower case; `None` for other tokens.
pub(super) fn lower_word(token: Token<'_>) -> Option<Cow<'_, str>> {
    let word = (token.kind() == TokenKind::Word).then(|| token.clean())?;
    Some(if word.chars().any(char::is_uppercase) { word.to_lowercase().into() } else { word })
}

pub(super) fn is_content(lower: &str) -> bool {
    lower.len() > 1 && !lower.contains(['.', '\'']) && !is_stop_word(lower)
}

/// The lemmas of the content words in `text`, in order.
pub fn content_lemmas(text: &str) -> impl Iterator<Item = String> {
    tokens(text)
        .filter_map(lower_word)
        .filter(|word| is_content(word))
        .map(|word| lemma(&word).into_owned())
}

/// TF-IDF weights of unit length.
#[derive(Clone, Debug)]
pub(super) struct Bag(BTreeMap<String, f32>);

impl Bag {
    pub fn of(text: &str) -> Bag {
        let mut weights = BTreeMap::new();
        for lemma in content_lemmas(text) {
            let weight = rarity(&lemma);
            *weights.entry(lemma).or_insert(0.0) += weight;
        }
        let length = weights.values().map(|weight| weight * weight).sum::<f32>().sqrt();
        weights.values_mut().for_each(|weight| *weight /= length);
        Bag(weights)
    }

    pub fn cosine(&self, other: &Bag) -> f32 {
        self.weights()
            .filter_map(|(lemma, weight)| Some(weight * other.0.get(lemma)?))
            .fold(0.0, |a, b| a + b)
    }

    pub fn contains(&self, lemma: &str) -> bool {
        self.0.contains_key(lemma)
    }

    pub fn weights(&self) -> impl Iterator<Item = (&str, f32)> {
        self.0.iter().map(|(lemma, &weight)| (lemma.as_str(), weight))
    }
}
