//! Sentence boundaries: a fast scan for candidates, and a small linear model for the unclear ones.

mod candidates;
mod features;
mod layout;
mod piece;
mod vocabulary;

use std::iter::Peekable;
use std::ops::Range;

use once_cell::sync::Lazy;

use self::candidates::{Candidate, Candidates, after_mark};
use self::features::{Context, Verdict};
pub use self::features::{FEATURES, Features};
use self::layout::{Gap, Layout};
use self::piece::Class;
use self::vocabulary::Vocabulary;

/// A signed byte for each feature hash.
pub type Weights = [u8; 1 << 16];

static WEIGHTS: &Weights = include_bytes!("../../data/sentences.bin");
static DEFAULT: Lazy<Splitter> = Lazy::new(|| Splitter { known: Vocabulary::new() });

/// The sentences of `text`, in order. They cover all of it but the white space between them.
///
/// ```
/// let text = "FACTS\nThe gate was open. See Ives v. Jarrow, 912 F.5th 101 (4th Cir. 2031).";
/// let found: Vec<_> = headnote_text::sentences(text).map(|s| s.text()).collect();
/// assert_eq!(found, ["FACTS", "The gate was open.", &text[25..]]);
/// ```
pub fn sentences(text: &str) -> Sentences<'_, '_> {
    DEFAULT.sentences(text)
}

/// The bytes of each paragraph of `text`: sentences up to a line break that is not a wrap.
///
/// ```
/// let text = "We affirm. Costs are waived.\n\nSo ordered.";
/// assert_eq!(headnote_text::paragraphs(text).collect::<Vec<_>>(), [0..28, 30..41]);
/// ```
pub fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut sentences: Peekable<_> = sentences(text).peekable();
    std::iter::from_fn(move || {
        let mut span = sentences.next()?.span();
        while let Some(more) = sentences.next_if(|sentence| !sentence.starts_paragraph()) {
            span.end = more.span().end;
        }
        Some(span)
    })
}

/// A sentence splitter that knows further abbreviations.
///
/// ```
/// use headnote_text::Splitter;
///
/// let text = "The report went to Ombuds. Carver last May.";
/// let splitter = Splitter::new().abbreviations(["Ombuds."]);
/// assert_eq!(splitter.sentences(text).count(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Splitter {
    known: Vocabulary,
}

impl Default for Splitter {
    fn default() -> Self {
        DEFAULT.clone()
    }
}

impl Splitter {
    /// The splitter that [`sentences`] uses.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds abbreviations, with or without their final period. Case matters.
    ///
    /// One of these ends a sentence only at a paragraph's end or before a word such as "The".
    #[must_use]
    pub fn abbreviations(mut self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        for word in words {
            let parts = word.as_ref().split_whitespace();
            parts.for_each(|part| self.known.add(part.trim_end_matches('.'), Class::Declared));
        }
        self
    }

    /// The sentences of `text`, in order.
    pub fn sentences<'a>(&self, text: &'a str) -> Sentences<'a, '_> {
        Sentences {
            text,
            known: &self.known,
            layout: Layout::of(text),
            candidates: Candidates::new(text),
            start: text.len() - text.trim_start().len(),
            starts_paragraph: true,
        }
    }
}

/// One sentence, with its place in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sentence<'a> {
    text: &'a str,
    start: usize,
    starts_paragraph: bool,
}

impl<'a> Sentence<'a> {
    /// The sentence as written, line wraps included.
    pub fn text(&self) -> &'a str {
        self.text
    }

    /// Its bytes in the text.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether it is the first of its paragraph.
    pub fn starts_paragraph(&self) -> bool {
        self.starts_paragraph
    }
}

/// The iterator that [`sentences`] returns. It allocates nothing.
#[derive(Clone, Debug)]
pub struct Sentences<'a, 's> {
    text: &'a str,
    known: &'s Vocabulary,
    layout: Layout,
    candidates: Candidates<'a>,
    start: usize,
    starts_paragraph: bool,
}

impl<'a> Sentences<'a, '_> {
    /// The next sentence, with `decide` asked whether it ends at each unclear offset.
    /// Public only so that training sees the features that splitting does.
    #[doc(hidden)]
    #[inline]
    pub fn next_by(
        &mut self,
        mut decide: impl FnMut(usize, &Features) -> bool,
    ) -> Option<Sentence<'a>> {
        let Sentences { text, known, layout, start, starts_paragraph, .. } = *self;
        if start == text.len() {
            return None;
        }
        let mut context = Context {
            text,
            known,
            layout,
            start,
            starts_paragraph,
            counted: start,
            open_parentheses: 0,
        };
        let mut candidate = after_mark(text, start).or_else(|| self.candidates.after(start));
        while let Some(found @ Candidate { end, next }) = candidate {
            let gap = match context.judge(found) {
                Verdict::GoesOn => None,
                Verdict::Ends(gap) => Some(gap),
                Verdict::Unsure(gap, features) => decide(end, &features).then_some(gap),
            };
            if let Some(gap) = gap {
                (self.start, self.starts_paragraph) = (next, matches!(gap, Gap::Break(_)));
                return Some(Sentence { text: &text[start..end], start, starts_paragraph });
            }
            candidate = self.candidates.after(next);
        }
        self.start = text.len();
        Some(Sentence { text: text[start..].trim_end(), start, starts_paragraph })
    }
}

/// Whether `weights` take a candidate for a boundary.
#[inline]
pub fn is_boundary(weights: &Weights, features: &Features) -> bool {
    features.iter().map(|&at| i32::from(weights[usize::from(at)] as i8)).sum::<i32>() > 0
}

impl<'a> Iterator for Sentences<'a, '_> {
    type Item = Sentence<'a>;

    fn next(&mut self) -> Option<Sentence<'a>> {
        self.next_by(|_, features| is_boundary(WEIGHTS, features))
    }
}
