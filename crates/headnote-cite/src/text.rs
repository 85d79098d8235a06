//! Small steps through a text. Each takes a byte offset and returns the offset after the step.

use std::borrow::Cow;
use std::ops::Range;

/// The most white space that may stand inside a citation. It bounds the work at each step.
const WIDEST_GAP: usize = 96;

/// A text that reads as NUL beyond either end.
#[derive(Clone, Copy)]
pub(crate) struct Text<'t>(pub &'t str);

impl<'t> Text<'t> {
    #[inline]
    pub fn byte(self, at: usize) -> u8 {
        self.0.as_bytes().get(at).copied().unwrap_or(0)
    }

    #[inline]
    pub fn before(self, at: usize) -> u8 {
        self.byte(at.wrapping_sub(1))
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> &'t str {
        self.0.get(range).unwrap_or_default()
    }

    #[inline]
    pub fn eat(self, at: usize, literal: &str) -> Option<usize> {
        let end = at + literal.len();
        (self.0.as_bytes().get(at..end)? == literal.as_bytes()).then_some(end)
    }

    /// Steps over `byte` if it is there.
    #[inline]
    pub fn skip(self, at: usize, byte: u8) -> usize {
        at + usize::from(self.byte(at) == byte)
    }

    /// Steps over up to 40 bytes that pass `test`.
    #[inline]
    pub fn run(self, at: usize, test: impl Fn(&u8) -> bool) -> usize {
        let mut end = at;
        while end < at + 40 && test(&self.byte(end)) {
            end += 1;
        }
        end
    }

    #[inline]
    pub fn letters(self, at: usize) -> usize {
        self.run(at, u8::is_ascii_alphabetic)
    }

    #[inline]
    pub fn digits(self, at: usize) -> usize {
        self.run(at, u8::is_ascii_digit)
    }

    /// Steps over one of the lower-case `words`, written in any case, and a period after it.
    #[inline]
    pub fn word(self, at: usize, words: &[&str]) -> Option<usize> {
        let first = self.byte(at) | 0x20;
        if !words.iter().any(|word| word.as_bytes()[0] == first) {
            return None;
        }
        let end = self.letters(at);
        let found = self.slice(at..end);
        words.iter().any(|word| found.eq_ignore_ascii_case(word)).then(|| self.skip(end, b'.'))
    }

    /// Like [`word`](Self::word), but fails where a word that is written out ends a sentence.
    pub fn label(self, at: usize, words: &[&str]) -> Option<usize> {
        let end = self.word(at, words)?;
        let is_short = end - at <= 5 || matches!(self.before(end - 1), b'c' | b'd');
        (is_short || self.before(end) != b'.').then_some(end)
    }

    /// Steps over white space.
    #[inline]
    pub fn space(self, mut at: usize) -> usize {
        let limit = at + WIDEST_GAP;
        while at < limit {
            at += match self.byte(at) {
                b' ' | b'\t'..=b'\r' => 1,
                0xC2 if matches!(self.byte(at + 1), 0xA0 | 0xAD) => 2,
                0xE2 if self.byte(at + 1) == 0x80
                    && matches!(self.byte(at + 2), 0x80..=0x8B | 0xA8 | 0xA9 | 0xAF) =>
                {
                    3
                }
                _ => break,
            };
        }
        at
    }

    /// Steps over white space and a page mark, such as `*412` or `[**7]`.
    #[inline]
    pub fn gap(self, at: usize) -> usize {
        let at = self.space(at);
        match self.byte(at) {
            b'*' | b'[' => self.page_mark(at).map_or(at, |end| self.space(end)),
            _ => at,
        }
    }

    fn page_mark(self, at: usize) -> Option<usize> {
        let stars = self.skip(at, b'[');
        let number = self.run(stars, |&byte| byte == b'*');
        let end = self.digits(number);
        (stars < number && number < end)
            .then(|| if stars > at { self.skip(end, b']') } else { end })
    }

    /// Steps over a gap that may hold one comma.
    #[inline]
    pub fn comma_gap(self, at: usize) -> usize {
        let at = self.gap(at);
        if self.byte(at) == b',' { self.gap(at + 1) } else { at }
    }

    /// Steps back over white space and a page mark.
    #[inline]
    pub fn gap_back(self, at: usize) -> usize {
        let at = self.space_back(at);
        if !matches!(self.before(at), b'0'..=b'9' | b']') {
            return at;
        }
        let in_mark = |byte: &u8| matches!(byte, b'0'..=b'9' | b'*' | b'[' | b']');
        let start = self.run_back(at, in_mark);
        if self.page_mark(start) == Some(at) { self.space_back(start) } else { at }
    }

    #[inline]
    pub fn space_back(self, mut at: usize) -> usize {
        let limit = at.saturating_sub(WIDEST_GAP);
        while at > limit {
            at -= match self.before(at) {
                b' ' | b'\t'..=b'\r' => 1,
                0x80.. => match self.slice(0..at).chars().next_back() {
                    Some(c) if c.is_whitespace() => c.len_utf8(),
                    _ => break,
                },
                _ => break,
            };
        }
        at
    }

    /// Steps back over a gap that may hold one comma.
    #[inline]
    pub fn comma_gap_back(self, at: usize) -> usize {
        let at = self.gap_back(at);
        if self.before(at) == b',' { self.gap_back(at - 1) } else { at }
    }

    #[inline]
    pub fn run_back(self, at: usize, test: impl Fn(&u8) -> bool) -> usize {
        let mut start = at;
        while start > at.saturating_sub(40) && test(&self.before(start)) {
            start -= 1;
        }
        start
    }

    /// The word that ends at `end`, with its periods, hyphens and apostrophes.
    #[inline]
    pub fn word_back(self, end: usize) -> &'t str {
        let mut start = end;
        while end - start < 48 {
            start -= match self.before(start) {
                b' ' | b'\n' | b'\r' if start < end => match self.broken_word_before(start) {
                    Some(hyphen) => start - hyphen,
                    None => break,
                },
                b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'.' | b'-' | b'\'' | b'&' | b'/' => 1,
                0x80.. => match self.slice(0..start).chars().next_back() {
                    Some(c) if c.is_alphabetic() || c == '’' => c.len_utf8(),
                    _ => break,
                },
                _ => break,
            };
        }
        self.slice(start..end)
    }

    /// The hyphen of "Tow-", if that ends a line and the word goes on at `at`, as "ers" does.
    #[inline]
    pub fn broken_word_before(self, at: usize) -> Option<usize> {
        let before = self.0.as_bytes().get(at.saturating_sub(40)..at)?;
        let stem = before.trim_ascii_end();
        let is_broken = matches!(stem, [.., letter, b'-'] if letter.is_ascii_alphabetic())
            && self.byte(at).is_ascii_lowercase()
            && before[stem.len()..].iter().any(|byte| matches!(byte, b'\n' | b'\r'));
        is_broken.then(|| at - (before.len() - stem.len()) - 1)
    }

    /// Steps over a hyphen or a dash.
    #[inline]
    pub fn dash(self, at: usize) -> Option<usize> {
        match self.byte(at) {
            b'-' => Some(at + 1),
            0xE2 if self.byte(at + 1) == 0x80 && matches!(self.byte(at + 2), 0x90..=0x94) => {
                Some(at + 3)
            }
            _ => None,
        }
    }

    /// Steps over digits, among which a scanner may have written `l` for 1.
    #[inline]
    pub fn number(self, at: usize) -> Option<usize> {
        let mut end = self.run(at, |byte| matches!(byte, b'0'..=b'9' | b'l'));
        if self.byte(end).is_ascii_lowercase() {
            while end > at && self.before(end) == b'l' {
                end -= 1;
            }
        }
        self.0.as_bytes().get(at..end)?.iter().any(u8::is_ascii_digit).then_some(end)
    }

    /// The year that stands at `at`.
    #[inline]
    pub fn year(self, at: usize) -> Option<u16> {
        let end = self.number(at).filter(|&end| end == at + 4)?;
        let year = value(self.slice(at..end))?;
        (1600..2100).contains(&year).then_some(year as u16)
    }

    /// The offset after the bracket that closes the one at `open`, at most `reach` bytes on.
    pub fn closing(self, open: usize, reach: usize) -> Option<usize> {
        let (left, right) = if self.byte(open) == b'[' { (b'[', b']') } else { (b'(', b')') };
        let window = self.0.as_bytes().get(open..self.0.len().min(open + reach))?;
        let mut depth = 0;
        for at in memchr::memchr2_iter(left, right, window) {
            depth += if window[at] == left { 1 } else { -1 };
            if depth == 0 {
                return Some(open + at + 1);
            }
        }
        None
    }

    /// The last "(" shortly before `end`, or some other offset if there is none.
    pub fn opening(self, end: usize) -> usize {
        let from = end.saturating_sub(80);
        let window = self.0.as_bytes().get(from..end).unwrap_or_default();
        from + memchr::memrchr(b'(', window).unwrap_or(0)
    }

    /// The range with each gap as one space.
    pub fn tidy(self, range: Range<usize>) -> Cow<'t, str> {
        let raw = self.slice(range);
        let bytes = raw.as_bytes();
        let odd = |(&a, &b): (&u8, &u8)| {
            (a < b' ')
                | (a == b'*')
                | (a == 0xC2)
                | ((a == b' ') & (b == b' '))
                | ((a == 0x80) & (b < 0x8C))
        };
        if !bytes.iter().zip(bytes.iter().skip(1)).fold(false, |any, pair| any | odd(pair)) {
            return Cow::Borrowed(raw);
        }
        let (inner, mut tidy, mut at) = (Text(raw), String::with_capacity(raw.len()), 0);
        while let Some(c) = inner.slice(at..raw.len()).chars().next() {
            let after = if tidy.ends_with(" at") || raw.starts_with('*') {
                inner.space(at)
            } else {
                inner.gap(at)
            };
            if after > at && c != '*' {
                match inner.broken_word_before(after) {
                    Some(_) => drop(tidy.pop()),
                    None => tidy.push(' '),
                }
                at = after;
            } else {
                tidy.push(c);
                at += c.len_utf8();
            }
        }
        Cow::Owned(tidy)
    }
}

/// The value of the digits that start `number`, reading `l` as 1.
#[inline]
pub(crate) fn value(number: &str) -> Option<u32> {
    let digits = number.bytes().map_while(|byte| match byte {
        b'0'..=b'9' => Some(u32::from(byte - b'0')),
        b'l' => Some(1),
        _ => None,
    });
    digits.take(9).reduce(|total, digit| total * 10 + digit)
}

/// A number with the scanner's `l` put right.
#[inline]
pub(crate) fn repaired(number: &str) -> Cow<'_, str> {
    if number.bytes().any(|byte| byte == b'l') {
        Cow::Owned(number.replace('l', "1"))
    } else {
        Cow::Borrowed(number)
    }
}

pub(crate) fn is_capitalised(word: &str) -> bool {
    word.chars().next().is_some_and(char::is_uppercase)
}
