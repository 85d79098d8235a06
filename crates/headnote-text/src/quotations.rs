//! Quoted passages.

use std::ops::Range;

/// An opening mark with no mate within this many bytes is taken for a misprint.
const LONGEST: usize = 6000;
const DEEPEST: usize = 8;

/// A passage between quotation marks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quotation {
    span: Range<usize>,
    inner: Range<usize>,
    depth: usize,
}

impl Quotation {
    /// Its bytes, marks included.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The bytes between its marks.
    pub fn inner(&self) -> Range<usize> {
        self.inner.clone()
    }

    /// The number of quotations around it.
    pub fn depth(&self) -> usize {
        self.depth
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Double,
    Single,
}

struct Open {
    kind: Kind,
    mark: Range<usize>,
    /// A closing mark that may be a plural's apostrophe, and counts only if no other comes.
    doubtful_end: Option<Range<usize>>,
}

#[derive(Default)]
struct Pairing {
    open: Vec<Open>,
    found: Vec<Quotation>,
}

/// The quotations of `text`, by their starts, so each comes before those nested in it.
///
/// Marks may be straight or curly, double or single. Apostrophes and unmatched marks are passed
/// over. A quotation that reopens at each of its paragraphs is one quotation.
///
/// ```
/// let text = "The ranger's note says “no ‘vehicles’ here.”";
/// let found: Vec<_> = headnote_text::quotations(text).iter().map(|q| &text[q.inner()]).collect();
/// assert_eq!(found, ["no ‘vehicles’ here.", "vehicles"]);
/// ```
pub fn quotations(text: &str) -> Vec<Quotation> {
    let mut pairing = Pairing::default();
    let (mut done, mut opened_at) = (0, None);
    let starts =
        text.bytes().enumerate().filter(|(_, byte)| matches!(byte, b'"' | b'\'' | b'`' | 0xe2));
    for (at, _) in starts {
        let rest = &text[at..];
        let (kind, length) = match rest.chars().next() {
            _ if at < done => continue,
            _ if rest.starts_with("``") || rest.starts_with("''") => (Kind::Double, 2),
            Some(mark @ ('"' | '“' | '”')) => (Kind::Double, mark.len_utf8()),
            Some(mark @ ('\'' | '`' | '‘' | '’')) => (Kind::Single, mark.len_utf8()),
            _ => continue,
        };
        done = at + length;
        let (before, after) = (&text[..at], &text[done..]);
        let follows_word = before.ends_with(char::is_alphanumeric);
        if kind == Kind::Single && is_apostrophe(follows_word, after) {
            continue;
        }
        let follows_gap = before.is_empty()
            || opened_at == Some(at)
            || before.ends_with(|c: char| c.is_whitespace() || "([{—–/".contains(c));
        let opens = match rest.chars().next() {
            Some('“' | '‘' | '`') => true,
            Some('”' | '’') => false,
            _ if after.starts_with(char::is_alphabetic) => !follows_word,
            // In `" 'a' "` the spaces only keep the marks apart.
            _ if after.starts_with(" '") || after.starts_with(" `") => follows_gap,
            _ => {
                follows_gap && after.starts_with(|c: char| !c.is_whitespace() && !",;)".contains(c))
            }
        };
        pairing.abandon_while(|open| at - open.mark.start > LONGEST);
        if opens {
            let starts_line = before.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
            pairing.open(kind, at..done, starts_line);
            opened_at = Some(done);
        } else {
            let is_plural = kind == Kind::Single && before.ends_with('s') && after.starts_with(' ');
            pairing.close(kind, at..done, is_plural);
        }
    }
    pairing.abandon_while(|_| true);
    nest(pairing.found)
}

/// "court's", "the '123 patent", "the '90s".
fn is_apostrophe(follows_word: bool, after: &str) -> bool {
    let digits = after.bytes().take(4).take_while(u8::is_ascii_digit).count();
    let is_elision = matches!(digits, 2 | 3) && !after[digits..].starts_with(['\'', '’']);
    if follows_word { after.starts_with(char::is_alphabetic) } else { is_elision }
}

impl Pairing {
    fn open(&mut self, kind: Kind, mark: Range<usize>, starts_line: bool) {
        // Quotations alternate their marks, so an open one of this kind continues or is over.
        if self.open.last().is_some_and(|open| open.kind == kind) {
            if starts_line && kind == Kind::Double {
                return;
            }
            if kind == Kind::Single {
                self.abandon_from(self.open.len() - 1);
            }
        }
        if self.open.len() == DEEPEST {
            self.open.remove(0);
        }
        self.open.push(Open { kind, mark, doubtful_end: None });
    }

    fn close(&mut self, kind: Kind, mark: Range<usize>, is_doubtful: bool) {
        let Some(depth) = self.open.iter().rposition(|open| open.kind == kind) else { return };
        let is_innermost = depth + 1 == self.open.len();
        let end = &mut self.open[depth].doubtful_end;
        if is_doubtful {
            end.get_or_insert(mark);
        } else if kind == Kind::Double || is_innermost {
            *end = Some(mark);
            self.abandon_from(depth);
        }
    }

    /// Ends the open quotations from `depth` inward, keeping those that have met a closing mark.
    fn abandon_from(&mut self, depth: usize) {
        self.found.extend(self.open.drain(depth..).filter_map(Open::finish));
    }

    fn abandon_while(&mut self, is_stale: impl Fn(&Open) -> bool) {
        let stale = self.open.iter().take_while(|open| is_stale(open)).count();
        self.found.extend(self.open.drain(..stale).filter_map(Open::finish));
    }
}

impl Open {
    fn finish(self) -> Option<Quotation> {
        let end = self.doubtful_end?;
        Some(Quotation {
            span: self.mark.start..end.end,
            inner: self.mark.end..end.start,
            depth: 0,
        })
    }
}

/// Orders the quotations, sets their depths, and drops any that crosses the one around it.
fn nest(mut found: Vec<Quotation>) -> Vec<Quotation> {
    found.sort_unstable_by_key(|quotation| quotation.span.start);
    let mut enclosing_ends: Vec<usize> = Vec::new();
    found.retain_mut(|quotation| {
        while enclosing_ends.pop_if(|end| *end <= quotation.span.start).is_some() {}
        quotation.depth = enclosing_ends.len();
        let is_nested = enclosing_ends.last().is_none_or(|&end| quotation.span.end <= end);
        enclosing_ends.extend(is_nested.then_some(quotation.span.end));
        is_nested
    });
    found
}
