//! A document with its sentences, citations and quotations, each found on first use.

use std::ops::Range;

use headnote_cite::{Citation, Extractor, Form};
use headnote_corpus::Document;
use headnote_syntax::{Parser, Tree};
use headnote_text::{Quotation, quotations, sentences};
use once_cell::sync::OnceCell;

/// A document, analysed as far as it is asked about.
///
/// ```
/// use headnote::syntax::EmbeddedParser;
/// use headnote::{Document, Opinion};
///
/// let document = Document::new("harlow", "We affirm. The charge rests on 16 U.S.C. § 9901(a).");
/// let opinion = Opinion::new(&document);
/// assert_eq!(opinion.sentences(), [0..10, 11..52]);
/// let tree = opinion.parse(1, &EmbeddedParser::new());
/// assert_eq!(tree.get(4).unwrap().text(), "16 U.S.C. § 9901(a)");
/// ```
#[derive(Debug)]
pub struct Opinion<'a> {
    document: &'a Document,
    outline: OnceCell<Outline>,
    citations: OnceCell<Vec<Citation<'a>>>,
    cited_spans: OnceCell<Vec<Range<usize>>>,
    quotations: OnceCell<Vec<Quotation>>,
}

#[derive(Debug, Default)]
struct Outline {
    sentences: Vec<Range<usize>>,
    /// The index of each paragraph's first sentence.
    paragraph_starts: Vec<usize>,
}

impl<'a> Opinion<'a> {
    /// Does no work yet.
    pub fn new(document: &'a Document) -> Self {
        let (outline, citations, cited_spans, quotations) = Default::default();
        Opinion { document, outline, citations, cited_spans, quotations }
    }

    /// The document.
    pub fn document(&self) -> &'a Document {
        self.document
    }

    /// The document's text.
    pub fn text(&self) -> &'a str {
        &self.document.text
    }

    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| {
            let mut outline = Outline::default();
            let mut add = |span: Range<usize>, starts_paragraph: bool| {
                outline
                    .paragraph_starts
                    .extend(starts_paragraph.then_some(outline.sentences.len()));
                outline.sentences.push(span);
            };
            // The fields are public, so spans may no longer fit the text.
            let fits = |given: &&Vec<headnote_corpus::GivenSentence>| {
                given.iter().all(|sentence| self.text().get(sentence.span.clone()).is_some())
                    && given.is_sorted_by(|a, b| a.span.end <= b.span.start)
            };
            match self.document.sentences.as_ref().filter(fits) {
                Some(given) => given.iter().for_each(|sentence| add(sentence.span.clone(), true)),
                None => sentences(self.text()).for_each(|s| add(s.span(), s.starts_paragraph())),
            }
            outline
        })
    }

    /// The bytes of each sentence. A document that came already split keeps its own.
    pub fn sentences(&self) -> &[Range<usize>] {
        &self.outline().sentences
    }

    /// The text of the sentence at `index`; empty if there is none.
    pub fn sentence(&self, index: usize) -> &'a str {
        self.sentences().get(index).map_or("", |span| &self.text()[span.clone()])
    }

    /// The index of the first sentence that ends after the byte `offset`.
    pub fn sentence_at(&self, offset: usize) -> usize {
        self.sentences().partition_point(|sentence| sentence.end <= offset)
    }

    /// The indices of the sentences in the paragraph of the one at `index`.
    pub fn paragraph_of(&self, index: usize) -> Range<usize> {
        let starts = &self.outline().paragraph_starts;
        let next = starts.partition_point(|&start| start <= index);
        let first = starts[..next].last().copied().unwrap_or(0);
        first..starts.get(next).copied().unwrap_or(self.sentences().len())
    }

    /// The citations, resolved and in order.
    pub fn citations(&self) -> &[Citation<'a>] {
        self.citations.get_or_init(|| Extractor::new().extract(self.text()))
    }

    /// The citations that start within the bytes `span`.
    pub fn citations_in(&self, span: Range<usize>) -> &[Citation<'a>] {
        let all = self.citations();
        let rest = &all[all.partition_point(|citation| citation.span().start < span.start)..];
        &rest[..rest.partition_point(|citation| citation.span().start < span.end)]
    }

    /// The quotations, by their starts.
    pub fn quotations(&self) -> &[Quotation] {
        self.quotations.get_or_init(|| quotations(self.text()))
    }

    /// The quotations around the bytes `span`, innermost first.
    pub fn quotations_around(&self, span: Range<usize>) -> impl Iterator<Item = &Quotation> {
        let all = self.quotations();
        let earlier =
            &all[..all.partition_point(|quotation| quotation.inner().start <= span.start)];
        let outermost = earlier.iter().rposition(|quotation| quotation.depth() == 0).unwrap_or(0);
        earlier[outermost..].iter().rev().filter(move |quotation| span.end <= quotation.inner().end)
    }

    /// The bytes of the sentence at `index`, from its start, that citations take up.
    ///
    /// Each runs from the first party through the year. An explanatory parenthetical is prose.
    pub(crate) fn cited_in_sentence(&self, index: usize) -> Vec<Range<usize>> {
        let Some(sentence) = self.sentences().get(index) else { return Vec::new() };
        let all = self.cited_spans.get_or_init(|| self.find_cited_spans());
        let later = &all[all.partition_point(|span| span.end <= sentence.start)..];
        let within = |offset: usize| offset.clamp(sentence.start, sentence.end) - sentence.start;
        let overlapping = later.iter().take_while(|span| span.start < sentence.end);
        overlapping.map(|span| within(span.start)..within(span.end)).collect()
    }

    fn find_cited_spans(&self) -> Vec<Range<usize>> {
        const LONGEST_DATE: usize = 48;
        let mut spans: Vec<Range<usize>> = Vec::new();
        for citation in self.citations().iter().filter(|citation| citation.form() != Form::Name) {
            let (mut span, full) = (citation.span(), citation.full_span());
            let tail = self.text().get(span.end..full.end).unwrap_or_default();
            if citation.year().is_some() && tail.trim_start().starts_with('(') {
                span.end +=
                    tail.bytes().take(LONGEST_DATE).position(|b| b == b')').map_or(0, |at| at + 1);
            }
            match spans.last_mut() {
                Some(parallel) if full.start < parallel.end => {
                    parallel.end = parallel.end.max(span.end)
                }
                _ => spans.push(full.start..span.end),
            }
        }
        spans
    }

    /// Parses the sentence at `index`, with each citation as one word.
    ///
    /// The tree's offsets count from the start of the sentence.
    pub fn parse(&self, index: usize, parser: &dyn Parser) -> Tree<'a> {
        parser.parse_with_units(self.sentence(index), &self.cited_in_sentence(index))
    }
}
