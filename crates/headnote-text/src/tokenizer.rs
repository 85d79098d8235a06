//! Cuts text into tokens, by the conventions of the English Universal Dependencies treebanks.

use unicode_segmentation::UnicodeSegmentation;

use crate::abbreviations::{Abbreviation, abbreviation};
use crate::token::{SOFT_HYPHEN, Token, TokenKind, breaks_word, is_hyphen, leading_letters};

/// The tokens of `text`, which cover all of it but the white space.
///
/// ```
/// let words: Vec<_> =
///     headnote_text::tokens("It isn't 18 U.S.C. §§ 1839(3)(B).").map(|t| t.text()).collect();
/// assert_eq!(words, ["It", "is", "n't", "18", "U.S.C.", "§§", "1839(3)(B)", "."]);
/// ```
pub fn tokens(text: &str) -> Tokens<'_> {
    Tokens { text, at: 0 }
}

/// The iterator that [`tokens`] returns.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let rest = self.text[self.at..].trim_start();
        let start = self.text.len() - rest.len();
        let first = rest.chars().next()?;
        let follows_word = self.text[..start].ends_with(|c: char| c.is_alphanumeric() || c == '.');
        let (length, kind) = if let Some(length) = clitic(rest).filter(|_| follows_word) {
            (length, TokenKind::Word)
        } else if first.is_alphanumeric() || altered_start(rest) {
            (word(rest), if first.is_numeric() { TokenKind::Number } else { TokenKind::Word })
        } else if let Some(length) = mark(rest) {
            (length, TokenKind::Mark)
        } else {
            (punctuation(rest, first), TokenKind::Punctuation)
        };
        self.at = start + length;
        Some(Token::new(&rest[..length], start, kind))
    }
}

/// Prefixes that the treebanks leave attached by their hyphen.
const PREFIXES: [&str; 14] = [
    "anti", "co", "e", "ex", "inter", "intra", "mid", "multi", "non", "post", "pre", "re", "semi",
    "sub",
];

/// The length of the "'s" or "n't" that starts `text`.
fn clitic(text: &str) -> Option<usize> {
    let negative = text.strip_prefix(['n', 'N']);
    let rest = negative.unwrap_or(text).strip_prefix(['\'', '’'])?;
    let ending = leading_letters(rest);
    let known: &[&str] =
        if negative.is_some() { &["t"] } else { &["s", "re", "ve", "ll", "d", "m"] };
    let is_clitic = known.iter().any(|known| known.eq_ignore_ascii_case(ending));
    is_clitic.then_some(text.len() - rest.len() + ending.len())
}

/// The length of up to `longest` bytes that pass `test`, with the brackets around them.
fn enclosed(
    text: &str,
    [open, close]: [u8; 2],
    longest: usize,
    test: fn(&u8) -> bool,
) -> Option<usize> {
    let inside = text.as_bytes().strip_prefix(&[open])?;
    let length = inside.iter().take(longest).take_while(|byte| test(byte)).count();
    (inside.get(length) == Some(&close)).then_some(length + 2)
}

/// A quoter's change to part of a word: "[s]".
fn alteration(text: &str) -> Option<usize> {
    enclosed(text, *b"[]", 8, u8::is_ascii_alphabetic)
}

fn altered_start(text: &str) -> bool {
    alteration(text).is_some_and(|end| text[end..].starts_with(char::is_alphabetic))
}

fn subsection(text: &str) -> Option<usize> {
    enclosed(text, *b"()", 4, u8::is_ascii_alphanumeric).filter(|&length| length > 2)
}

fn mark(text: &str) -> Option<usize> {
    if let Some(page) = text.strip_prefix('*') {
        let digits = page.bytes().take_while(u8::is_ascii_digit).count();
        return (digits > 0).then_some(digits + 1);
    }
    let footnote = enclosed(text, *b"[]", 3, u8::is_ascii_digit).filter(|&length| length > 2);
    let is_label = |&length: &usize| {
        let label = &text.as_bytes()[1..length - 1];
        label.len() == 1
            || label.len() == 2 && label.iter().all(u8::is_ascii_digit)
            || label.iter().all(|letter| b"ivx".contains(letter))
    };
    footnote.or_else(|| subsection(text).filter(is_label))
}

fn punctuation(text: &str, first: char) -> usize {
    let run = |text: &str| text.len() - text.trim_start_matches(first).len();
    match first {
        '.' if text.starts_with(". . .") => {
            let spaced = text.as_bytes()[1..].chunks(2).take_while(|pair| pair == b" .");
            1 + 2 * spaced.count()
        }
        '.' | '-' | '§' | '¶' | '*' | '_' | '=' | '!' | '?' => run(text),
        _ if first.is_ascii() => 1,
        _ => {
            // Flags and joined emoji need their context, so look only a little way ahead.
            let window = &text[..text.floor_char_boundary(64)];
            let window = window.split(char::is_whitespace).next().unwrap_or(window);
            window.graphemes(true).next().map_or(first.len_utf8(), str::len)
        }
    }
}

/// The length of the word or number that starts `text`.
fn word(text: &str) -> usize {
    let is_part = |c: char| c.is_alphanumeric() || matches!(c, SOFT_HYPHEN | '\u{300}'..='\u{36f}');
    let (mut end, mut is_dotted) = (0, false);
    loop {
        let part_start = end;
        end += text[end..].find(|c| !is_part(c)).unwrap_or(text.len() - end);
        let (part, rest) = (&text[part_start..end], &text[end..]);
        if text[..end].eq_ignore_ascii_case("cannot") {
            return "can".len();
        }
        if rest.starts_with(' ') {
            return end;
        }
        if end > 1 && part.ends_with(['n', 'N']) && clitic(&text[end - 1..]).is_some() {
            return end - 1;
        }
        match link(text, part, rest) {
            Some(length) => {
                is_dotted |= rest.starts_with('.');
                end += length;
            }
            None => return end + usize::from(keeps_period(part, rest, is_dotted)),
        }
    }
}

/// The length of what starts `rest` and ties `part` to more of the same `word`.
fn link(word: &str, part: &str, rest: &str) -> Option<usize> {
    let mut ahead = rest.chars();
    let joint = ahead.next()?;
    let after = ahead.as_str();
    let is_number = word.starts_with(|c: char| c.is_ascii_digit());
    let has_digit = part.ends_with(|c: char| c.is_ascii_digit());
    let digit_follows = after.starts_with(|c: char| c.is_ascii_digit());
    let letter_follows = after.starts_with(char::is_alphabetic);
    let is_linked = match joint {
        '[' => return alteration(rest),
        '(' => return subsection(rest).filter(|_| is_number),
        '.' if has_digit => digit_follows,
        '.' => {
            let is_short = part.len() == 1 || abbreviation(part).is_some();
            let is_series = digit_follows && after.get(1..2) == Some("d");
            after.starts_with(char::is_lowercase) && !part.is_empty()
                || is_short && (letter_follows || is_series)
        }
        ',' => has_digit && after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3,
        ':' | '/' => has_digit && digit_follows,
        '&' => part.ends_with(char::is_uppercase) && after.starts_with(char::is_uppercase),
        '\'' | '’' => letter_follows && clitic(rest).is_none(),
        _ if is_hyphen(joint) && is_number => digit_follows,
        _ if is_hyphen(joint) => {
            let right = after.trim_start();
            let gap = &after[..after.len() - right.len()];
            let is_adjacent = gap.is_empty() || gap.contains(['\n', '\r']);
            let right = leading_letters(right);
            let is_prefix = PREFIXES.iter().any(|prefix| prefix.eq_ignore_ascii_case(part));
            let is_one_word = !right.is_empty() && is_prefix || breaks_word(part, right);
            return (is_adjacent && is_one_word).then_some(joint.len_utf8() + gap.len());
        }
        _ => false,
    };
    is_linked.then_some(joint.len_utf8())
}

/// Whether the period that starts `rest` belongs to the word that ends with `part`.
fn keeps_period(part: &str, rest: &str, is_dotted: bool) -> bool {
    let Some(after) = rest.strip_prefix('.') else { return false };
    if !part.ends_with(char::is_alphabetic) || part.starts_with(char::is_numeric) {
        return false;
    }
    let goes_on = !after.trim_start().is_empty();
    match abbreviation(part) {
        Some(Abbreviation::Ambiguous) => goes_on && part.starts_with(char::is_uppercase),
        Some(_) => true,
        None if is_dotted => part.len() <= 2,
        None => goes_on && part.len() == 1,
    }
}
