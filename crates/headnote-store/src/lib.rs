#![doc = include_str!("../README.md")]

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

const MAGIC: &[u8; 8] = b"headnote";
const LARGEST: u64 = 2 << 30;

/// Why a model could not be saved or opened.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes do not start as a model file does.
    #[error("not a headnote model file")]
    NotAModel,
    /// The checksum does not match.
    #[error("the model file is damaged or cut short")]
    Damaged,
    /// The file is past the size limit.
    #[error("the model file is larger than the limit of 2 GiB")]
    TooLarge,
    /// The file holds another kind of model.
    #[error("the file holds a model of kind {found:?}, not {expected:?}")]
    Kind {
        /// What was asked for.
        expected: &'static str,
        /// What the file holds.
        found: String,
    },
    /// The file comes from another release.
    #[error(
        "the model has format {format} and features {features}, which this release cannot read"
    )]
    Version {
        /// The file's format version.
        format: u32,
        /// The file's feature version.
        features: u32,
    },
    /// The model refused to be encoded.
    #[error("this type of model cannot be saved")]
    Unsavable,
    /// The model failed its own checks as it was decoded.
    #[error("the model's contents are not valid: {0}")]
    Contents(#[from] postcard::Error),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Any of the others, with the file's name.
    #[error("{}: {cause}", path.display())]
    InFile {
        /// The file.
        path: PathBuf,
        /// What went wrong.
        cause: Box<Error>,
    },
}

/// Identifies one kind of model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Envelope {
    /// What the model is for.
    pub kind: &'static str,
    /// The version of its layout.
    pub format: u32,
    /// The version of the features that it was trained on.
    pub features: u32,
}

impl Envelope {
    /// `model` as the bytes of a file.
    pub fn seal(&self, model: &impl Serialize) -> Result<Vec<u8>, Error> {
        let body = postcard::to_stdvec(&(self.kind, self.format, self.features, model))
            .map_err(|_| Error::Unsavable)?;
        Ok([MAGIC, &crc32fast::hash(&body).to_le_bytes()[..], &body].concat())
    }

    /// The model that [`seal`](Self::seal) put in `bytes`.
    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Error> {
        let sealed = bytes.strip_prefix(MAGIC).ok_or(Error::NotAModel)?;
        let (checksum, body) = sealed.split_first_chunk().ok_or(Error::Damaged)?;
        if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
            return Err(Error::Damaged);
        }
        let ((kind, format, features), model) =
            postcard::take_from_bytes::<(&str, u32, u32)>(body)?;
        if kind != self.kind {
            return Err(Error::Kind { expected: self.kind, found: kind.to_owned() });
        }
        if (format, features) != (self.format, self.features) {
            return Err(Error::Version { format, features });
        }
        Ok(postcard::from_bytes(model)?)
    }

    /// Writes `model` to `path` with [`write_atomically`].
    pub fn save(&self, model: &impl Serialize, path: impl AsRef<Path>) -> Result<(), Error> {
        in_file(path.as_ref(), |path| Ok(write_atomically(path, &self.seal(model)?)?))
    }

    /// Reads the model at `path`.
    pub fn load<T: DeserializeOwned>(&self, path: impl AsRef<Path>) -> Result<T, Error> {
        in_file(path.as_ref(), |path| {
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            (&mut file).take(MAGIC.len() as u64).read_to_end(&mut bytes)?;
            if bytes == MAGIC {
                if file.metadata()?.len() > LARGEST {
                    return Err(Error::TooLarge);
                }
                file.take(LARGEST).read_to_end(&mut bytes)?;
            }
            self.open(&bytes)
        })
    }
}

fn in_file<T>(path: &Path, work: impl FnOnce(&Path) -> Result<T, Error>) -> Result<T, Error> {
    work(path).map_err(|cause| Error::InFile { path: path.to_owned(), cause: Box::new(cause) })
}

/// Replaces the file at `path` in one step, so that a failure leaves the old one whole.
///
/// A link is followed, and a file that is replaced keeps its permissions.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(&path).unwrap_or_else(|_| path.as_ref().to_owned());
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is written to, never replaced.
        return fs::write(path, bytes);
    }
    let folder = path.parent().unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}
