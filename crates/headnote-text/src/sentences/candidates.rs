//! Finds the places where a sentence might end.

use memchr::memchr3;

use super::piece::is_closer;

/// The end of a piece, and the start of the next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub end: usize,
    pub next: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Candidates<'a> {
    text: &'a str,
    /// The next of the rarer trigger bytes. They have a search of their own, as each takes three.
    rare: usize,
}

impl<'a> Candidates<'a> {
    pub fn new(text: &'a str) -> Self {
        Candidates { text, rare: 0 }
    }

    /// The first candidate after `from`, which is not white space and never moves back.
    #[inline]
    pub fn after(&mut self, from: usize) -> Option<Candidate> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        let mut at = from;
        loop {
            if self.rare <= at {
                self.rare =
                    memchr3(b'!', b'\r', b'\x0c', &bytes[at..]).map_or(bytes.len(), |i| at + i);
            }
            at = memchr3(b'.', b'\n', b'?', &bytes[at..self.rare]).map_or(self.rare, |i| at + i);
            let end = match &bytes[at..] {
                [] => return None,
                [b'\n' | b'\r' | b'\x0c', ..] => from + text[from..at].trim_end().len(),
                // "Id. at", "v. the": most periods that end nothing. "eBay" may start a sentence.
                [b'.', b' ', b'a'..=b'z', b'a'..=b'z' | b' ' | b'.', ..] => {
                    at += 3;
                    continue;
                }
                [b'.', b' ', b'0'..=b'9' | b'A'..=b'Z', ..] => at + 1,
                _ => at + closing_length(&text[at..]),
            };
            let next = text.len() - text[end..].trim_start().len();
            if next == text.len() {
                return None;
            }
            if next > end || lost_its_space(bytes, end) {
                return Some(Candidate { end, next });
            }
            at = end;
        }
    }
}

/// The length of the final punctuation that starts `text`, with any footnote marks.
#[inline]
fn closing_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(is_closer);
        // Printers set closing quotation marks apart: `.’ ”`.
        let spaced = rest
            .strip_prefix(char::is_whitespace)
            .and_then(|r| r.strip_prefix(['"', '\'', '”', '’']));
        if let Some(after) =
            spaced.filter(|after| after.starts_with(|c: char| c.is_whitespace() || c == ')'))
        {
            rest = after;
            continue;
        }
        let bracketed = rest.strip_prefix('[');
        let inner = bracketed.unwrap_or(rest);
        let digits: usize =
            inner.chars().take(3).take_while(|c| c.is_numeric()).map(char::len_utf8).sum();
        let after = &inner[digits..];
        match after.strip_prefix(']') {
            Some(after) if digits > 0 && bracketed.is_some() => rest = after,
            _ if digits > 0 && bracketed.is_none() && after.starts_with(char::is_whitespace) => {
                return text.len() - after.len();
            }
            _ => return text.len() - rest.len(),
        }
    }
}

/// Whether one sentence seems to run into the next at `at`, as in "held.The".
#[inline]
fn lost_its_space(text: &[u8], at: usize) -> bool {
    let ends_word = matches!(
        text[..at],
        [.., b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', b'a'..=b'z', b'.']
            | [.., b')' | b'0'..=b'9', b'.']
    );
    ends_word && matches!(text[at..], [b'A'..=b'Z', b'a'..=b'z', ..])
}

/// The end of the list, footnote or page mark at `start`, if white space and more text follow.
#[inline]
pub(super) fn after_mark(text: &str, start: usize) -> Option<Candidate> {
    let bytes = &text.as_bytes()[start..];
    let length = match bytes {
        [b'[', ..] => bytes.iter().take(18).position(|&byte| byte == b']')? + 1,
        _ => bytes.iter().take(12).position(|byte| !byte.is_ascii_graphic())?,
    };
    let is_mark = match &bytes[..length] {
        // "[7, 8]", "[ Footnote 3 ]"
        [b'[', inside @ ..] if inside.iter().any(u8::is_ascii_digit) => true,
        [b'"', b'(', .., b')'] | [b'(' | b'[', .., b')' | b']'] | [_, b')'] => length <= 7,
        piece => length > 0 && piece.iter().all(|byte| byte.is_ascii_digit() || *byte == b'*'),
    };
    if !is_mark {
        return None;
    }
    let (end, rest) = (start + length, text[start + length..].trim_start());
    let next = text.len() - rest.len();
    (next > end && !rest.is_empty()).then_some(Candidate { end, next })
}
