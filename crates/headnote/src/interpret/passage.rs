//! A sentence that mentions the term, in its opinion.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use headnote_syntax::{Parser, Relation, Tree, Word};
use once_cell::sync::OnceCell;

use super::Query;
use super::survey::Survey;
use crate::Opinion;

/// A paragraph is cut to this many sentences on each side, as some texts have no paragraph breaks.
const CONTEXT_SENTENCES: usize = 8;
/// Features read no more of a sentence's mentions than this.
const MENTIONS_READ: usize = 8;

/// A sentence that mentions the term. Each feature is computed from one of these.
///
/// ```
/// use headnote::interpret::{Assignment, Query};
/// use headnote::{Document, Opinion};
///
/// let query = Query::new("vehicle", "No vehicle may enter a refuge.")?;
/// let document = Document::new("ibarra", "We reverse. A canoe is not a vehicle.");
/// let opinion = Opinion::new(&document);
/// let passage = query.passages(&opinion).next().unwrap();
/// assert_eq!(passage.text(), "A canoe is not a vehicle.");
/// assert_eq!(Assignment::of(&passage), Assignment::NotSame);
/// # Ok::<(), headnote::interpret::Error>(())
/// ```
pub struct Passage<'a, 'd> {
    pub(super) query: &'a Query,
    pub(super) opinion: &'a Opinion<'d>,
    pub(super) survey: Arc<Survey<'a, 'd>>,
    /// Its place among the opinion's sentences.
    pub(super) index: usize,
    parser: &'a dyn Parser,
    tree: OnceCell<Tree<'d>>,
}

pub(super) fn find<'a, 'd>(
    query: &'a Query,
    opinion: &'a Opinion<'d>,
    parser: &'a dyn Parser,
) -> impl Iterator<Item = Passage<'a, 'd>> {
    let survey = Arc::new(Survey::new(query, opinion));
    let mut indices = survey.mention_sentences.clone();
    indices.dedup();
    let passage = move |index| Passage {
        query,
        opinion,
        survey: survey.clone(),
        index,
        parser,
        tree: OnceCell::new(),
    };
    indices.into_iter().map(passage)
}

impl<'d> Passage<'_, 'd> {
    /// The sentence as written.
    pub fn text(&self) -> &'d str {
        self.opinion.sentence(self.index)
    }

    /// Its bytes in the document.
    pub fn span(&self) -> Range<usize> {
        self.opinion.sentences()[self.index].clone()
    }

    /// The bytes in the document of each mention of the term. There is at least one.
    pub fn mentions(&self) -> &[Range<usize>] {
        self.survey.mentions_in(self.index..self.index + 1)
    }

    /// Its parse, whose offsets count from the start of the sentence.
    pub fn tree(&self) -> &Tree<'d> {
        self.tree.get_or_init(|| self.opinion.parse(self.index, self.parser))
    }

    /// The first few mentions, as bytes of the sentence.
    pub(super) fn local_mentions(&self) -> impl Iterator<Item = Range<usize>> + Clone {
        let Range { start, end } = self.span();
        let first = self.mentions().iter().take(MENTIONS_READ);
        first.map(move |mention| mention.start.max(start) - start..mention.end.min(end) - start)
    }

    /// The head word of each of the first few mentions.
    pub(super) fn heads(&self) -> impl Iterator<Item = Word<'_>> + Clone {
        self.local_mentions().filter_map(|mention| self.tree().head_of(mention))
    }

    /// The same, but where the term only modifies a noun, as in "vehicle licence", that noun.
    pub(super) fn phrase_heads(&self) -> impl Iterator<Item = Word<'_>> + Clone {
        self.heads().map(|term| {
            let is_modifier = matches!(term.relation(), Relation::Compound | Relation::Amod);
            term.head().filter(|_| is_modifier).unwrap_or(term)
        })
    }

    /// The indices of the sentences within `reach` of this one.
    pub(super) fn window(&self, reach: usize) -> Range<usize> {
        self.index.saturating_sub(reach)..self.opinion.sentences().len().min(self.index + reach + 1)
    }

    /// The indices of the nearby sentences of its paragraph.
    pub(super) fn paragraph(&self) -> Range<usize> {
        let (whole, near) = (self.opinion.paragraph_of(self.index), self.window(CONTEXT_SENTENCES));
        whole.start.max(near.start)..whole.end.min(near.end)
    }

    /// The bytes that a run of sentences around this one covers.
    pub(super) fn bytes_of(&self, sentences: Range<usize>) -> Range<usize> {
        let all = self.opinion.sentences();
        all[sentences.start].start..all[sentences.end - 1].end
    }
}

impl fmt::Debug for Passage<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Passage").field(&self.text()).finish()
    }
}

/// Whether quotation marks enclose just `mention`, as they do a word that is being discussed.
pub(super) fn is_scare_quoted(text: &str, mention: &Range<usize>) -> bool {
    text[..mention.start].ends_with(['"', '\'', '“', '‘'])
        && text[mention.end..]
            .trim_start_matches(['.', ',', ';'])
            .starts_with(['"', '\'', '”', '’'])
}
