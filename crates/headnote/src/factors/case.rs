//! A document to learn from.

use headnote_corpus::Document;
use once_cell::sync::OnceCell;

use super::words::{Sentence, read};
use crate::Opinion;

/// A document whose sentences are labelled with the factors that they show.
///
/// It keeps its parse, so that fitting the same cases again under other settings is quick.
///
/// ```
/// use headnote::Document;
/// use headnote::factors::Case;
///
/// let sentences = [("Orla sued.", vec![]), ("She locked the safe.", vec!["f6".to_owned()])];
/// let case = Case::new(Document::from_sentences("orla", sentences));
/// assert_eq!(case.sentences().filter(|(_, labels)| !labels.is_empty()).count(), 1);
/// ```
#[derive(Clone, Debug)]
pub struct Case {
    document: Document,
    dispute: String,
    sentences: Vec<(std::ops::Range<usize>, Vec<String>)>,
    /// Without a parse, and with one.
    words: [OnceCell<Vec<Sentence>>; 2],
}

impl Case {
    /// Takes the labels that the document's sentences came with, if any. For marks in the text,
    /// see [`Markup`](super::Markup).
    pub fn new(document: Document) -> Case {
        let labelled = |(index, span): (usize, &std::ops::Range<usize>)| {
            let given = document.sentences.as_ref().and_then(|all| all.get(index));
            let labels = given
                .filter(|given| given.span == *span)
                .into_iter()
                .flat_map(|given| &given.labels);
            let mut labels: Vec<_> = labels
                .map(|label| label.trim().to_owned())
                .filter(|label| !label.is_empty())
                .collect();
            labels.sort_unstable();
            labels.dedup();
            (span.clone(), labels)
        };
        let sentences =
            Opinion::new(&document).sentences().iter().enumerate().map(labelled).collect();
        Case { dispute: document.id.clone(), document, sentences, words: Default::default() }
    }

    /// Names the dispute that it belongs to, which is otherwise its document's id. Folds keep the
    /// cases of one dispute together.
    #[must_use]
    pub fn in_dispute(self, dispute: impl Into<String>) -> Case {
        Case { dispute: dispute.into(), ..self }
    }

    /// The dispute that it belongs to.
    pub fn dispute(&self) -> &str {
        &self.dispute
    }

    /// The document, without marks.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Each sentence, with its labels.
    pub fn sentences(&self) -> impl ExactSizeIterator<Item = (&str, &[String])> {
        self.sentences.iter().map(|(span, labels)| (&self.document.text[span.clone()], &labels[..]))
    }

    pub(super) fn words(&self, parsed: bool) -> &[Sentence] {
        // Reading is parallel, and a thread that waited inside the cell could be handed this case again.
        let cell = &self.words[usize::from(parsed)];
        cell.get().unwrap_or_else(|| {
            let words = read(&Opinion::new(&self.document), parsed);
            cell.get_or_init(|| words)
        })
    }
}
