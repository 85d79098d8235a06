//! Looks names up whatever their case, spacing and punctuation.

use rustc_hash::FxHashMap;

use crate::text::Text;

/// A 64-bit hash of a name's letters and digits, which stands in for the name.
pub(crate) type Key = u64;

#[inline]
fn extend(key: Key, byte: u8) -> Key {
    mix(key, byte | 0x20)
}

#[inline]
fn mix(key: Key, byte: u8) -> Key {
    (key.rotate_left(5) ^ Key::from(byte)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline]
pub(crate) fn key(name: &str) -> Key {
    name.bytes().filter(u8::is_ascii_alphanumeric).fold(0, extend)
}

/// Like [`key`], but it tells case and where words break: "PA" from "Pa.", "Pac." from "Pa. C.".
pub(crate) fn exact_key(name: &str) -> Key {
    let words = name.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .fold(0, |key, word| word.iter().copied().fold(mix(key, b' '), mix))
}

/// A hash of a word's first four letters, which takes no branch to compute.
#[derive(Clone, Copy)]
pub(crate) struct Opening(u32);

impl Opening {
    #[inline]
    pub fn at(text: Text, at: usize) -> Opening {
        let rest = text.0.as_bytes().get(at..).unwrap_or_default();
        let bytes =
            rest.first_chunk().copied().unwrap_or_else(|| [0, 1, 2, 3].map(|i| text.byte(at + i)));
        let word = u32::from_le_bytes(bytes);
        // Letters have bit 6 set and bit 7 clear; spaces, digits and usual punctuation do not.
        let others = (!word | word >> 1) & 0x4040_4040;
        let kept = (others ^ others.wrapping_sub(1)) >> if others == 0 { 0 } else { 7 };
        Opening(((word | 0x2020_2020) & kept).wrapping_mul(0x9E37_79B1) >> 17)
    }
}

/// A set of openings. It turns most words away before any table is searched.
pub(crate) struct Sieve(Box<[u64; 512]>);

impl Default for Sieve {
    fn default() -> Self {
        Sieve(Box::new([0; 512]))
    }
}

impl Sieve {
    pub fn insert(&mut self, word: &str) {
        let Opening(bit) = Opening::at(Text(word), 0);
        self.0[bit as usize / 64] |= 1 << (bit % 64);
    }

    #[inline]
    pub fn may_hold(&self, Opening(bit): Opening) -> bool {
        self.0[bit as usize / 64 % 512] >> (bit % 64) & 1 != 0
    }
}

/// Marks a key that only starts longer names.
const PREFIX: u32 = u32::MAX;

/// A trie, flattened into a map from each prefix's key, so that a whole word is one step.
pub(crate) struct Lexicon<T> {
    slots: FxHashMap<Key, u32>,
    values: Vec<T>,
}

impl<T> Lexicon<T> {
    pub fn new() -> Self {
        Lexicon { slots: FxHashMap::default(), values: Vec::new() }
    }

    /// Adds a name, unless it is already taken.
    pub fn insert(&mut self, name: &str, value: T) {
        let mut key = 0;
        for byte in name.bytes().filter(u8::is_ascii_alphanumeric) {
            key = extend(key, byte);
            self.slots.entry(key).or_insert(PREFIX);
        }
        if let Some(slot) = self.slots.get_mut(&key).filter(|slot| **slot == PREFIX) {
            *slot = self.values.len() as u32;
            self.values.push(value);
        }
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.values.get(*self.slots.get(&key(name))? as usize)
    }

    /// The longest name that starts at `at`, and its end, past a closing period or bracket.
    #[inline]
    pub fn longest(&self, text: Text, mut at: usize) -> Option<(&T, usize)> {
        let (mut key, mut best, mut bracketed) = (0, None, false);
        loop {
            let start = at;
            let numeric = text.byte(at).is_ascii_digit();
            let alike = |b: u8| if numeric { b.is_ascii_digit() } else { b.is_ascii_alphabetic() };
            while alike(text.byte(at)) {
                key = extend(key, text.byte(at));
                at += 1;
            }
            let Some(&slot) = self.slots.get(&key).filter(|_| at > start) else { return best };
            at = text.skip(at, b'.');
            if bracketed && text.byte(at) == b')' {
                (at, bracketed) = (at + 1, false);
            }
            if let Some(value) = self.values.get(slot as usize).filter(|_| !bracketed) {
                best = Some((value, at));
            }
            for _ in 0..3 {
                at = text.gap(at);
                match text.byte(at) {
                    b'.' | b',' | b'\'' | b'&' | b'-' | b'/' | b':' => at += 1,
                    b'(' => (at, bracketed) = (at + 1, true),
                    0xE2 if text.eat(at, "’").is_some() => at += 3,
                    _ => break,
                }
            }
        }
    }
}
