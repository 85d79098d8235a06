//! The front door: a query and a corpus in, a ranking out.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use headnote_corpus::{Corpus, Document};
use headnote_learn::Classifier;
use headnote_syntax::{EmbeddedParser, Parser};
use once_cell::sync::Lazy;

use super::hit::Origin;
use super::{Hit, Query, Ranker, repeats};
use crate::Opinion;

static EMBEDDED: Lazy<Ranker> = Lazy::new(Ranker::embedded);

/// Ranks the sentences that explain a term. Build one and share it; its models load on first use.
///
/// ```
/// use headnote::Document;
/// use headnote::interpret::{Interpreter, Query};
///
/// let query = Query::new("vehicle", "A person may not operate a vehicle within a refuge.")?;
/// let text = "A ranger saw the vehicle at noon. A “vehicle” is any machine that carries people over land.";
/// let ranking = Interpreter::new().rank(&query, vec![Document::new("harlow", text)])?;
/// assert!(ranking[0].text().contains("any machine"));
/// # Ok::<(), headnote::interpret::Error>(())
/// ```
#[derive(Clone)]
pub struct Interpreter {
    ranker: Option<Arc<Ranker<dyn Classifier>>>,
    parser: Arc<dyn Parser>,
    keeps_repeats: bool,
}

impl Default for Interpreter {
    fn default() -> Self {
        Interpreter { ranker: None, parser: Arc::new(EmbeddedParser::new()), keeps_repeats: false }
    }
}

impl Interpreter {
    /// An interpreter with the embedded model.
    pub fn new() -> Self {
        Self::default()
    }

    /// An interpreter with a model of your own.
    pub fn with_ranker<M: Classifier + 'static>(ranker: Ranker<M>) -> Self {
        Interpreter { ranker: Some(Arc::new(ranker)), ..Self::default() }
    }

    /// Takes its trees from `parser`.
    #[must_use]
    pub fn parser(self, parser: impl Parser + 'static) -> Self {
        Interpreter { parser: Arc::new(parser), ..self }
    }

    /// Lists every sentence with the term, instead of collapsing those that say the same.
    #[must_use]
    pub fn keep_repeats(self, keeps_repeats: bool) -> Self {
        Interpreter { keeps_repeats, ..self }
    }

    /// The hits in one document, in the order of its text.
    pub fn hits(&self, query: &Query, document: &Document) -> Vec<Hit> {
        let (opinion, mut origin) = (Opinion::new(document), None);
        let passages = query.passages_parsed_by(&opinion, &*self.parser);
        let hits = passages.map(|passage| {
            let origin = origin.get_or_insert_with(|| {
                Arc::new(Origin { id: document.id.clone(), case: document.case.clone() })
            });
            Hit::new(&passage, origin.clone(), self.ranker.as_deref().unwrap_or_else(|| &*EMBEDDED))
        });
        hits.collect()
    }

    /// Ranks the sentences of `corpus` that mention the term, best first.
    ///
    /// Documents that cannot be read are listed in the ranking. It is an error only if there were
    /// some, and none could be read.
    pub fn rank(&self, query: &Query, corpus: impl Into<Corpus>) -> Result<Ranking, super::Error> {
        let (mut hits, mut documents, mut unread) = (Vec::new(), 0, Vec::new());
        for result in corpus.into().map_parallel(|document| self.hits(query, &document)) {
            match result {
                Ok(found) => {
                    hits.extend(found);
                    documents += 1;
                }
                Err(error) => unread.push(error),
            }
        }
        if documents == 0 && !unread.is_empty() {
            return Err(super::Error::Unreadable(unread));
        }
        let sentences = hits.len();
        Ok(Ranking { hits: self.order(hits), sentences, documents, unread })
    }

    /// Puts hits from any number of documents best first, and collapses the repeats.
    /// Equal scores keep their order.
    pub fn order(&self, mut hits: Vec<Hit>) -> Vec<Hit> {
        hits.sort_by(|a, b| b.score().total_cmp(&a.score()));
        if self.keeps_repeats { hits } else { repeats::collapse(hits) }
    }
}

impl fmt::Debug for Interpreter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Interpreter")
            .field("keeps_repeats", &self.keeps_repeats)
            .finish_non_exhaustive()
    }
}

/// Hits, best first. It dereferences to a slice of them.
#[derive(Debug)]
pub struct Ranking {
    hits: Vec<Hit>,
    sentences: usize,
    documents: usize,
    unread: Vec<headnote_corpus::Error>,
}

impl Ranking {
    /// The number of sentences with the term, repeats included.
    pub fn sentences(&self) -> usize {
        self.sentences
    }

    /// The number of documents that were read.
    pub fn documents(&self) -> usize {
        self.documents
    }

    /// The files and records that could not be read.
    pub fn unread(&self) -> &[headnote_corpus::Error] {
        &self.unread
    }
}

impl Deref for Ranking {
    type Target = [Hit];

    fn deref(&self) -> &[Hit] {
        &self.hits
    }
}

impl IntoIterator for Ranking {
    type Item = Hit;
    type IntoIter = std::vec::IntoIter<Hit>;

    fn into_iter(self) -> Self::IntoIter {
        self.hits.into_iter()
    }
}
