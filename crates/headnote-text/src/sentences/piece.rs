//! Describes a run of text between spaces in the few numbers that the model reads.

use super::vocabulary::Vocabulary;

/// No more of a piece than this is read, which bounds the work for each candidate.
const LONGEST: usize = 32;

/// Openers that never continue a name, as "First" and "Congress" may.
const SURE_OPENERS: [&str; 8] = ["The", "This", "There", "It", "We", "He", "She", "They"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Class {
    /// Before the sentence's start or past the text's end.
    #[default]
    Absent,
    /// No letter or digit.
    Bare,
    Leading,
    Citing,
    Trailing,
    Ambiguous,
    Idem,
    /// An abbreviation that the user added.
    Declared,
    Opener,
    Label,
    Connective,
    Month,
    Initial,
    Letter,
    Roman,
    /// "U.S.C"
    Dotted,
    SmallNumber,
    Year,
    Number,
    /// Starts with a digit and holds more: "1839(3", "2d".
    Numbered,
    Lower,
    /// Capitalised, and short enough to be an abbreviation.
    ShortName,
    Name,
    ShortCapitals,
    Capitals,
    Other,
}

/// A piece is its leading punctuation, a core, and its trailing punctuation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Piece {
    pub start: usize,
    pub end: usize,
    /// Kinds of leading punctuation, a byte each.
    pub lead: u64,
    pub core: u64,
    pub class: Class,
    /// Kinds of trailing punctuation, a byte each.
    pub tail: u64,
}

/// Identifies a word; exact up to eight bytes.
#[inline]
pub(super) fn key(word: &[u8]) -> u64 {
    word.iter().fold(0, |key, &byte| key.rotate_left(8) ^ u64::from(byte))
}

/// The kinds of the first or last few marks. All quotation marks are one kind.
#[inline]
fn marks(text: &str) -> u64 {
    let (mut kinds, mut last) = (0u64, 0);
    for mark in text.chars() {
        let kind = match mark {
            '"' | '\'' | '`' | '“' | '”' | '‘' | '’' | '«' | '»' => b'"',
            '?' | '!' => b'?',
            '—' | '–' | '\u{97}' => b'-',
            '§' | '¶' => b'#',
            '…' => b'e',
            _ if mark.is_numeric() => b'0',
            _ if mark.is_ascii() => mark as u8,
            _ => b'u',
        };
        if kind != last || kind == b'.' {
            kinds = kinds << 8 | u64::from(kind);
        }
        last = kind;
    }
    kinds & 0xffff_ffff
}

#[inline]
pub(super) fn is_closer(mark: char) -> bool {
    matches!(mark, '.' | '?' | '!' | '"' | '\'' | ')' | ']' | '”' | '’' | '»' | '…' | '*' | '†')
}

/// Spares the commonest marks outside ASCII a search of Unicode's tables.
#[inline]
fn is_common_mark(mark: char) -> bool {
    matches!(mark, '§' | '¶' | '\u{2010}'..='\u{2027}')
}

/// Where a footnote mark at the end of `text` starts: "held.[4]", "held.4", "held.⁴".
#[inline]
fn footnote_start(text: &str) -> Option<usize> {
    let bracketed = text.strip_suffix(']');
    let inner = bracketed.unwrap_or(text);
    let before = inner.trim_end_matches(|c| !is_common_mark(c) && c.is_numeric());
    if before.len() == inner.len() || inner[before.len()..].chars().nth(3).is_some() {
        return None;
    }
    let before = if bracketed.is_some() { before.strip_suffix('[')? } else { before };
    let word = before.trim_end_matches(|mark| is_closer(mark) || matches!(mark, ':' | ',' | ';'));
    // Digits after "3." are a decimal, and after "n." or "p." a reference.
    let is_reference = word.ends_with(|c: char| c.is_ascii_digit()) || word.len() <= 2;
    let is_plain = bracketed.is_none() && &before[word.len()..] == ".";
    (word.len() < before.len() && !(is_plain && is_reference)).then_some(before.len())
}

impl Piece {
    /// The piece that ends at `end`, looking no further back than `floor`.
    #[inline]
    pub fn ending_at(text: &str, floor: usize, end: usize, known: &Vocabulary) -> Piece {
        let window = &text[text.ceil_char_boundary(end.saturating_sub(LONGEST).max(floor))..end];
        let plain = window.bytes().rev().take_while(u8::is_ascii_graphic).count();
        let before = &window[..window.len() - plain];
        let length = window.len() - before.trim_end_matches(|c: char| !c.is_whitespace()).len();
        Piece::new(text, end - length, end, known)
    }

    #[inline]
    pub fn starting_at(text: &str, start: usize, known: &Vocabulary) -> Piece {
        let window = &text[start..text.floor_char_boundary(start + LONGEST)];
        let plain = window.bytes().take_while(u8::is_ascii_graphic).count();
        let after = window[plain..].trim_start_matches(|c: char| !c.is_whitespace());
        Piece::new(text, start, start + window.len() - after.len(), known)
    }

    /// The piece before this one in the sentence that starts at `floor`.
    #[inline]
    pub fn previous(&self, text: &str, floor: usize, known: &Vocabulary) -> Piece {
        let window_start = text.ceil_char_boundary(self.start.saturating_sub(LONGEST).max(floor));
        let end = window_start + text[window_start..self.start].trim_end().len();
        Piece::ending_at(text, floor, end, known)
    }

    #[inline]
    pub fn next(&self, text: &str, known: &Vocabulary) -> Piece {
        let window = &text[self.end..text.floor_char_boundary(self.end + LONGEST)];
        Piece::starting_at(text, self.end + window.len() - window.trim_start().len(), known)
    }

    #[inline]
    fn new(text: &str, start: usize, end: usize, known: &Vocabulary) -> Piece {
        let whole = &text[start..end];
        if whole.is_empty() {
            return Piece { start, end, ..Piece::default() };
        }
        // Most pieces are a plain word or number, perhaps with a period or comma.
        let (word, tail) = match whole.as_bytes() {
            [word @ .., mark @ (b'.' | b',')] => (word, u64::from(*mark)),
            word => (word, 0),
        };
        if !word.is_empty() && word.iter().all(u8::is_ascii_alphanumeric) {
            let (core, class) = classify(word, known);
            return Piece { start, end, lead: 0, core, class, tail };
        }
        let is_mark = |c: char| is_common_mark(c) || !c.is_alphanumeric();
        let body = whole[..footnote_start(whole).unwrap_or(whole.len())].trim_end_matches(is_mark);
        let core = body.trim_start_matches(is_mark);
        let (lead, tail) = (marks(&body[..body.len() - core.len()]), marks(&whole[body.len()..]));
        let (core, class) = classify(core.as_bytes(), known);
        Piece { start, end, lead, core, class, tail }
    }

    /// Its class, where its neighbours show that it is no abbreviation after all.
    #[inline]
    pub fn class_between(&self, earlier: &Piece, next: &Piece, text: &[u8]) -> Class {
        use Class::*;
        let is_in_prose = matches!(earlier.class, Lower | Connective | Leading);
        let is_word_next =
            matches!(next.class, Opener | Name | ShortName) && next.tail != u64::from(b'.');
        match self.class {
            // "Exhibit C."
            Initial if earlier.class == Label && earlier.tail == 0 => Name,
            // "spoke to Mr. Cole. Cole agreed"
            ShortName if is_in_prose && is_word_next => Name,
            // "The answer was no."
            Ambiguous if is_word_next && text[self.start].is_ascii_lowercase() => Lower,
            // "moved to the U.S. The firm followed"
            Dotted if SURE_OPENERS.iter().any(|word| key(word.as_bytes()) == next.core) => Name,
            class => class,
        }
    }

    /// Its class and punctuation, without the word itself.
    #[inline]
    pub fn form(&self) -> u64 {
        (self.lead << 40) ^ (self.tail << 8) ^ self.class as u64
    }
}

#[inline]
fn classify(core: &[u8], known: &Vocabulary) -> (u64, Class) {
    let Some(first) = core.first() else { return (0, Class::Bare) };
    if first.is_ascii_digit() {
        let class = match core.len() {
            _ if !core.iter().all(u8::is_ascii_digit) => Class::Numbered,
            1 | 2 => Class::SmallNumber,
            4 if matches!(core, [b'1', b'7'..=b'9', ..] | [b'2', b'0', ..]) => Class::Year,
            _ => Class::Number,
        };
        return (class as u64, class);
    }
    let word = key(core);
    if let Some(class) = known.class(word) {
        return (word, class);
    }
    // "S.Ct" and "1991).Id" are known by their last part.
    if let Some(joint) = core.iter().rposition(|byte| matches!(byte, b'.' | b'(' | b'/')) {
        let last = &core[joint + 1..];
        let class = match known.class(key(last)) {
            _ if last.len() == 1 && last[0].is_ascii_alphabetic() && core[joint] == b'.' => {
                Class::Dotted
            }
            Some(class) => class,
            None if last.iter().any(u8::is_ascii_digit) => Class::Numbered,
            None => Class::Other,
        };
        return (word, class);
    }
    let is_roman =
        |letters: &[u8]| core.len() <= 5 && core.iter().all(|byte| letters.contains(byte));
    let class = match core.len() {
        1 if first.is_ascii_uppercase() => Class::Initial,
        1 => Class::Letter,
        _ if is_roman(b"IVX") || is_roman(b"ivx") => Class::Roman,
        _ if first.is_ascii_lowercase() => Class::Lower,
        _ if !first.is_ascii_uppercase() => Class::Other,
        2..=4 if core[1].is_ascii_uppercase() => Class::ShortCapitals,
        _ if core[1].is_ascii_uppercase() => Class::Capitals,
        // No English word lacks a vowel: "Gt", "Mfrs".
        2..=5 if !core.iter().any(|byte| !byte.is_ascii() || b"AEIOUYaeiouy".contains(byte)) => {
            Class::Citing
        }
        2..=4 => Class::ShortName,
        _ => Class::Name,
    };
    (word, class)
}
