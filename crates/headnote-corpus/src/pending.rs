//! Cuts files into records, leaving the costly decoding for any thread to do.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::iter::{from_fn, once};
use std::path::Path;
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use crate::error::Fault;
use crate::{Document, Error, json};

/// The most bytes in one document.
pub(crate) const LARGEST: usize = 64 << 20;

pub(crate) enum Pending {
    Ready(Box<Result<Document, Error>>),
    Text { path: Arc<Path>, bytes: Vec<u8> },
    Json { path: Arc<Path>, line: usize, bytes: Vec<u8> },
}

pub(crate) type Stream = Box<dyn Iterator<Item = Pending> + Send>;

impl Pending {
    fn failed(path: &Path, line: Option<usize>, fault: impl Into<Fault>) -> Pending {
        Pending::Ready(Box::new(Err(Error::new(path, line, fault))))
    }

    pub fn size(&self) -> usize {
        match self {
            Pending::Ready(ready) => {
                ready.as_ref().as_ref().map_or(0, |document| document.text.len())
            }
            Pending::Text { bytes, .. } | Pending::Json { bytes, .. } => bytes.len(),
        }
    }

    pub fn decode(self) -> Result<Document, Error> {
        match self {
            Pending::Ready(ready) => *ready,
            Pending::Text { path, bytes } => decode(&bytes)
                .map(|text| Document::new(path.to_string_lossy(), text))
                .map_err(|fault| Error::new(&path, None, fault)),
            Pending::Json { path, line, bytes } => decode(&bytes)
                .and_then(|text| {
                    json::document(text.trim_end(), || format!("{}:{line}", path.display()))
                })
                .map_err(|fault| Error::new(&path, Some(line), fault)),
        }
    }
}

fn decode(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, Fault> {
    match encoding_rs::UTF_8.decode(bytes) {
        _ if bytes.len() > LARGEST => Err(Fault::TooLarge),
        (text, _, false) => Ok(text),
        _ => Err(Fault::Encoding),
    }
}

/// The whole of a plain text file, or of standard input for `-`, decoded as documents are.
///
/// ```
/// assert!(headnote_corpus::read_text("no-such-file.txt").is_err());
/// ```
pub fn read_text(path: impl AsRef<Path>) -> Result<String, Error> {
    let path = path.as_ref();
    let pending = match path.to_str() {
        Some("-") => whole(path.into(), io::stdin()),
        _ => whole(path.into(), File::open(path).map_err(|error| Error::new(path, None, error))?),
    };
    Ok(pending.decode()?.text)
}

/// The records of a file, of a folder's files by name, or of standard input.
pub(crate) fn records(path: &Path) -> Stream {
    if path == Path::new("-") {
        return Box::new(once(whole(path.into(), io::stdin())));
    }
    let root = path.to_owned();
    let is_visible = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    Box::new(entries.filter_entry(is_visible).flat_map(move |entry| -> Stream {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => Box::new(std::iter::empty()),
            Ok(entry) => file(entry.path().into()),
            Err(error) => {
                let path = error.path().unwrap_or(&root).to_owned();
                Box::new(once(Pending::failed(&path, None, io::Error::from(error))))
            }
        }
    }))
}

fn file(path: Arc<Path>) -> Stream {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let single = match (File::open(&path), extension.to_str()) {
        (Err(error), _) => Pending::failed(&path, None, error),
        (Ok(file), Some("jsonl")) => return lines(path, BufReader::with_capacity(1 << 18, file)),
        (Ok(file), Some("txt" | "")) => whole(path, file),
        _ => Pending::failed(&path, None, Fault::Format),
    };
    Box::new(once(single))
}

fn whole(path: Arc<Path>, reader: impl Read) -> Pending {
    let mut bytes = Vec::new();
    match reader.take(LARGEST as u64 + 1).read_to_end(&mut bytes) {
        Ok(_) => Pending::Text { path, bytes },
        Err(error) => Pending::failed(&path, None, error),
    }
}

fn lines(path: Arc<Path>, mut reader: impl BufRead + Send + 'static) -> Stream {
    let (mut line, mut has_failed) = (0, false);
    Box::new(from_fn(move || {
        while !has_failed {
            let mut bytes = Vec::new();
            line += 1;
            let read = reader.by_ref().take(LARGEST as u64 + 1).read_until(b'\n', &mut bytes);
            let is_cut = bytes.len() > LARGEST && !bytes.ends_with(b"\n");
            match read.and_then(|read| {
                if is_cut { reader.skip_until(b'\n').and(Ok(read)) } else { Ok(read) }
            }) {
                Ok(0) => break,
                Ok(_) if bytes.trim_ascii().is_empty() => {}
                Ok(_) => return Some(Pending::Json { path: path.clone(), line, bytes }),
                Err(error) => {
                    has_failed = true;
                    return Some(Pending::failed(&path, Some(line), error));
                }
            }
        }
        None
    }))
}
