//! What the network is told about a token. Training and prediction both use this.

use std::borrow::Cow;

use headnote_text::{Token, TokenKind, WordClass, reading};

/// The number of keys that describe a token. The first is the word itself.
pub const KEYS: usize = 12;

/// The keys of the position before the first word, which heads the sentence.
pub const ROOT: [u32; KEYS] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// FNV-1a: the keys are saved with the weights, so the hash may never change.
fn key(template: u8, bytes: impl IntoIterator<Item = u8>) -> u32 {
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    bytes.into_iter().fold(step(0x811c_9dc5, template), step)
}

/// Hashes of a token's spelling, affixes, shape and dictionary entries.
pub fn keys(token: Token<'_>) -> [u32; KEYS] {
    let form = match (token.kind(), token.text()) {
        // A citation behaves like a surname.
        (TokenKind::Unit, _) => Cow::Borrowed("Johnson"),
        // So does a section sign like the word that it stands for.
        (_, "§" | "¶") => Cow::Borrowed("Section"),
        (_, "§§" | "¶¶") => Cow::Borrowed("Sections"),
        (_, text) if text.starts_with(". .") || text == "…" => Cow::Borrowed("..."),
        _ => token.clean(),
    };
    let mut lower = form.to_lowercase();
    if lower.len() > 1 && lower.contains(|c: char| c.is_ascii_digit()) {
        lower = lower.replace(|c: char| c.is_ascii_digit(), "0");
    }
    let bytes = lower.as_bytes();
    let prefix = |length: usize| bytes.iter().copied().take(length);
    let suffix = |length: usize| bytes.iter().rev().copied().take(length);
    let entries = WordClass::ALL.map(|class| {
        let is_inflected = |lemma: &str| u8::from(lemma != lower);
        reading(&lower, class)
            .map_or(0, |r| 2 + r.frequency.div_ceil(2) * 2 + is_inflected(&r.lemma))
    });
    let is_capitalised = u8::from(form.starts_with(char::is_uppercase));
    let classes = entries.map(|entry| entry.min(2) + entry % 2);
    [
        key(0, bytes.iter().copied()),
        key(1, prefix(1)),
        key(2, prefix(3)),
        key(3, suffix(1)),
        key(4, suffix(2)),
        key(5, suffix(3)),
        key(6, suffix(4)),
        key(7, shape(&form)),
        key(8, classes.into_iter().chain([is_capitalised])),
        key(9, [entries[0], entries[1]]),
        key(10, [entries[2], entries[3], entries[0]]),
        key(11, [entries[1], entries[2]]),
    ]
}

/// "McCoy" is "XxXx" and "1990s" is "0x": kinds of character, without repeats.
fn shape(form: &str) -> impl Iterator<Item = u8> {
    let kinds = form.chars().map(|c| match c {
        _ if c.is_uppercase() => b'X',
        _ if c.is_alphabetic() => b'x',
        _ if c.is_numeric() => b'0',
        _ => c as u8,
    });
    let mut last = [0, 0];
    let is_new = move |&kind: &u8| {
        // Two capitals stay, to tell "US" from "A".
        let is_repeat = last[1] == kind && (kind != b'X' || last[0] == kind);
        last = [last[1], kind];
        !is_repeat
    };
    kinds.filter(is_new).take(6)
}
