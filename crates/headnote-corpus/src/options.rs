//! Settings for reading, and the walk over folders.

use std::fmt;
use std::io;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{Encoding, UTF_8};
use walkdir::{DirEntry, WalkDir};

use crate::error::Fault;
use crate::pending::{self, Pending, Stream};
use crate::source::Source;
use crate::{Corpus, Error, Format, limits};

/// How files are read, where the defaults do not serve.
///
/// ```
/// use headnote_corpus::{Encoding, Format, Options};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("harlow.opn");
/// std::fs::write(&path, b"See \xa7 9901.")?;
/// let options = Options::new().encoding(Encoding::for_label(b"latin1")).format(Format::Text);
/// for document in options.open_all([path]) {
///     assert_eq!(document?.text, "See § 9901.");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Options {
    encoding: Option<&'static Encoding>,
    format: Option<Format>,
    on_progress: Option<Box<dyn FnMut(Progress) + Send>>,
}

/// How far reading has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The bytes read, before decompression, out of [`total_bytes`].
    pub bytes: u64,
    /// The records read. A file of one document is one record.
    pub records: u64,
}

impl Options {
    /// UTF-8, with each file's format told from its name and first bytes.
    pub fn new() -> Self {
        Options::default()
    }

    /// The encoding of text that has no byte-order mark.
    pub fn encoding(self, encoding: impl Into<Option<&'static Encoding>>) -> Self {
        Options { encoding: encoding.into(), ..self }
    }

    /// The format of every file, whatever its name.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Options { format: format.into(), ..self }
    }

    /// Calls `report` after each record is read. It is dropped with the corpus.
    pub fn on_progress(self, report: impl FnMut(Progress) + Send + 'static) -> Self {
        Options { on_progress: Some(Box::new(report)), ..self }
    }

    /// Streams each of `paths` in turn, as [`Corpus::open_all`] does.
    pub fn open_all(self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Corpus {
        let Options { encoding, format, mut on_progress } = self;
        let paths: Vec<_> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        let (read, mut records) = (Arc::new(AtomicU64::new(0)), 0);
        let counter = read.clone();
        let pending = paths.into_iter().flat_map(files).flat_map(move |file| -> Stream {
            let opened = file.and_then(|path| {
                Source::open(&path, counter.clone())
                    .and_then(|source| {
                        pending::records(&path, source, format, encoding.unwrap_or(UTF_8))
                    })
                    .map_err(|fault| Error::new(&path, None, fault))
            });
            opened.unwrap_or_else(|error| Box::new(once(Pending::Ready(Box::new(Err(error))))))
        });
        Corpus::new(pending.inspect(move |_| {
            records += 1;
            if let Some(report) = &mut on_progress {
                report(Progress { bytes: read.load(Ordering::Relaxed), records });
            }
        }))
    }

    /// The whole of a plain text file, as [`read_text`] gives it, in this encoding.
    pub fn read_text(&self, path: impl AsRef<Path>) -> Result<String, Error> {
        let path = path.as_ref();
        let read = || {
            let (source, encoding) =
                Source::open(path, Arc::default())?.into_utf8(self.encoding.unwrap_or(UTF_8))?;
            Ok::<_, Fault>((source.read_all(limits::DOCUMENT)?, encoding))
        };
        let (bytes, encoding) = read().map_err(|fault| Error::new(path, None, fault))?;
        Ok(pending::whole_text(&bytes, path, encoding)?.into_owned())
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("encoding", &self.encoding)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

/// The whole of a plain text file, or of standard input for `-`, decoded as documents are.
///
/// ```
/// assert!(headnote_corpus::read_text("no-such-file.txt").is_err());
/// ```
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    Options::new().read_text(path)
}

/// The size on disk of all that `paths` hold, or `None` if one is a pipe or standard input.
///
/// ```
/// assert_eq!(headnote_corpus::total_bytes(["-"]), None);
/// ```
pub fn total_bytes(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Option<u64> {
    let files = paths.into_iter().flat_map(|path| files(path.as_ref().to_owned())).flatten();
    let size = |path: PathBuf| {
        let metadata = path.metadata().ok().filter(|_| path != Path::new("-"))?;
        metadata.is_file().then_some(metadata.len())
    };
    files.map(size).sum()
}

/// `root` itself, or the files under it by name.
fn files(root: PathBuf) -> Box<dyn Iterator<Item = Result<PathBuf, Error>> + Send> {
    if root == Path::new("-") {
        return Box::new(once(Ok(root)));
    }
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(&root).follow_links(true).sort_by_file_name().into_iter();
    Box::new(entries.filter_entry(is_visible).filter_map(move |entry| match entry {
        Ok(entry) if entry.path().is_dir() => None,
        Ok(entry) if entry.depth() == 0 || entry.file_type().is_file() => {
            Some(Ok(entry.into_path()))
        }
        // Nobody may ever write to a pipe that lies in a folder.
        Ok(entry) => Some(Err(Error::new(entry.path(), None, io::Error::other("not a file")))),
        Err(error) => {
            let path = error.path().unwrap_or(&root).to_owned();
            let cause = error.into_io_error();
            let cause = cause.unwrap_or_else(|| io::Error::other("a link to its own folder"));
            Some(Err(Error::new(&path, None, cause)))
        }
    }))
}
