//! One word, number or mark.

use std::borrow::Cow;
use std::ops::Range;

/// What a [`Token`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    /// Starts with a letter: "court", "U.S.C.", "F.3d", "'s".
    Word,
    /// Starts with a digit: "1,200", "1839(3)(B)".
    Number,
    /// Punctuation or a symbol: ",", "§§", ". . .".
    Punctuation,
    /// A page, footnote or list mark, outside the grammar: `*214`, `[5]`, `(a)`.
    Mark,
    /// A span that the caller wants treated as one name, such as a citation.
    Unit,
}

/// A piece of a text, with its place there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token<'a> {
    text: &'a str,
    start: usize,
    kind: TokenKind,
}

impl<'a> Token<'a> {
    /// A token that starts `start` bytes into its text.
    pub fn new(text: &'a str, start: usize, kind: TokenKind) -> Self {
        Token { text, start, kind }
    }

    /// The token as written.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Its bytes in the text.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start.saturating_add(self.text.len())
    }

    /// What it is made of.
    pub fn kind(&self) -> TokenKind {
        self.kind
    }

    /// The token without the accidents of print: a quoter's brackets, a hyphen that only breaks
    /// the word, ligatures and curly quotes. Case is kept.
    ///
    /// ```
    /// let clean: Vec<_> = headnote_text::tokens("[T]he vehi-\ncle’s").map(|t| t.clean()).collect();
    /// assert_eq!(clean, ["The", "vehicle", "'s"]);
    /// ```
    pub fn clean(&self) -> Cow<'a, str> {
        let is_word = self.kind == TokenKind::Word && self.text.len() > 2;
        if self.text.bytes().all(|b| b.is_ascii() && !(is_word && matches!(b, b'[' | b'-'))) {
            return self.text.into();
        }
        let mut clean = String::with_capacity(self.text.len());
        for (at, letter) in self.text.char_indices() {
            match letter {
                '‘' | '’' => clean.push('\''),
                '“' | '”' => clean.push('"'),
                'ﬀ'..='ﬄ' => {
                    clean.extend(LIGATURES.iter().find(|l| l.1 == letter).map(|l| l.0))
                }
                _ if !is_word => clean.push(letter),
                _ if is_hyphen(letter) => {
                    let rest = self.text[at + letter.len_utf8()..].trim_start();
                    if !breaks_word(&clean, leading_letters(rest)) {
                        clean.push('-');
                    }
                }
                '[' | ']' | SOFT_HYPHEN => {}
                _ if letter.is_whitespace() => {}
                _ => clean.push(letter),
            }
        }
        clean.into()
    }
}

/// Longest first.
pub(crate) const LIGATURES: [(&str, char); 5] =
    [("ffi", 'ﬃ'), ("ffl", 'ﬄ'), ("ff", 'ﬀ'), ("fi", 'ﬁ'), ("fl", 'ﬂ')];
pub(crate) const SOFT_HYPHEN: char = '\u{ad}';

pub(crate) fn is_hyphen(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}' | '\u{2011}')
}

pub(crate) fn leading_letters(text: &str) -> &str {
    &text[..text.find(|letter: char| !letter.is_alphabetic()).unwrap_or(text.len())]
}

pub(crate) fn trailing_letters(text: &str) -> &str {
    text.rsplit(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default()
}

/// Common in opinions, and missing from WordNet.
const LEGAL_WORDS: &str =
    "appellee movant nonmovant intervenor relator declarant indemnitor indemnitee
    condemnee obligor obligee pretextual probative reasonableness unconstitutionality evidentiary";

/// Whether a hyphen between `left` and `right` cuts one word, as in "appel-lees", or joins two.
pub(crate) fn breaks_word(left: &str, right: &str) -> bool {
    const LONGEST_WORD: usize = 40;
    let is_known = |word: &str| {
        let word = word.to_lowercase();
        crate::is_stop_word(&word)
            || crate::lemma::readings(&word).next().is_some()
            || LEGAL_WORDS.split_whitespace().any(|legal| legal == word.trim_end_matches('s'))
    };
    left.len() + right.len() <= LONGEST_WORD
        && right.starts_with(char::is_lowercase)
        && is_known(&[left, right].concat())
}
