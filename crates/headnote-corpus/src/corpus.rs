//! The stream of documents.

use std::fmt;
use std::path::Path;

use rayon::prelude::*;

use crate::pending::{Pending, Stream};
use crate::{Document, Error, Options};

/// How much input each thread is given at a time.
const BATCH_BYTES: usize = 2 << 20;
const BATCH_RECORDS: usize = 2048;
/// Large files come several to a thread, so that none waits long for the others.
const FEWEST_RECORDS: usize = 8;
const MOST_BYTES: usize = 12 << 20;

/// A stream of documents. One that cannot be read is an error in its place, and the rest follow.
///
/// ```
/// use headnote_corpus::{Corpus, Document};
///
/// let corpus = Corpus::from(vec![Document::new("a", "We affirm."), Document::new("b", "Reversed.")]);
/// let lengths: Result<Vec<_>, _> = corpus.map_parallel(|document| document.text.len()).collect();
/// assert_eq!(lengths?, [10, 9]);
/// # Ok::<(), headnote_corpus::Error>(())
/// ```
pub struct Corpus {
    pending: Stream,
    /// The later opinions of the last record.
    decoded: std::vec::IntoIter<Result<Document, Error>>,
}

impl Corpus {
    pub(crate) fn new(pending: impl Iterator<Item = Pending> + Send + 'static) -> Corpus {
        Corpus { pending: Box::new(pending.fuse()), decoded: Default::default() }
    }

    /// Streams a file, every file under a folder, or standard input for `-`.
    ///
    /// Fails only if `path` does not exist. [`Options`] opens with other settings.
    pub fn open(path: impl AsRef<Path>) -> Result<Corpus, Error> {
        let path = path.as_ref();
        if path != Path::new("-") {
            path.metadata().map_err(|error| Error::new(path, None, error))?;
        }
        Ok(Corpus::open_all([path]))
    }

    /// Streams each of `paths` in turn. A missing one is an error in the stream.
    pub fn open_all(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Corpus {
        Options::new().open_all(paths)
    }

    /// Streams documents that come from elsewhere, such as a database.
    pub fn from_documents(
        documents: impl IntoIterator<Item = Document, IntoIter: Send + 'static>,
    ) -> Corpus {
        Corpus::new(documents.into_iter().map(|document| Pending::Ready(Box::new(Ok(document)))))
    }

    /// Decodes the documents and applies `work` to them on rayon's threads, keeping their order.
    ///
    /// Only a few megabytes for each thread are read ahead.
    pub fn map_parallel<T: Send>(
        mut self,
        work: impl Fn(Document) -> T + Sync,
    ) -> impl Iterator<Item = Result<T, Error>> {
        let mut waiting = None;
        std::iter::from_fn(move || {
            let apply = |document: Result<Document, Error>| document.map(&work);
            if waiting.is_none() && (self.decoded.len() > 0 || rayon::current_num_threads() == 1) {
                return self.next().map(|document| vec![apply(document)]);
            }
            let batch = waiting.take().unwrap_or_else(|| self.batch());
            if batch.is_empty() {
                return None;
            }
            let records = batch.into_par_iter().with_max_len(1);
            let results = records.map(|record| record.decode().into_iter().map(apply).collect());
            let (next, results): (_, Vec<Vec<_>>) =
                rayon::join(|| self.batch(), || results.collect());
            waiting = Some(next);
            Some(results.into_iter().flatten().collect())
        })
        .flatten()
    }

    fn batch(&mut self) -> Vec<Pending> {
        let threads = rayon::current_num_threads();
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while (bytes < threads * BATCH_BYTES || batch.len() < threads * FEWEST_RECORDS)
            && bytes < threads * MOST_BYTES
            && batch.len() < threads * BATCH_RECORDS
            && let Some(record) = self.pending.next()
        {
            bytes += record.size();
            batch.push(record);
        }
        batch
    }
}

impl Iterator for Corpus {
    type Item = Result<Document, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.decoded.len() == 0 {
            self.decoded = self.pending.next()?.decode().into_iter();
        }
        self.decoded.next()
    }
}

impl From<Vec<Document>> for Corpus {
    fn from(documents: Vec<Document>) -> Self {
        Corpus::from_documents(documents)
    }
}

impl fmt::Debug for Corpus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Corpus").finish_non_exhaustive()
    }
}
