//! Every input in these tests is invented.
#![allow(dead_code)]

use headnote_corpus::{Document, Options};

/// The documents of a file, and its errors without the folder's name.
pub fn read_with(
    options: Options,
    name: &str,
    bytes: impl AsRef<[u8]>,
) -> (Vec<Document>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    let (mut documents, mut errors) = (Vec::new(), Vec::new());
    for result in options.open_all([path]) {
        match result {
            Ok(document) => documents.push(document),
            Err(error) => {
                errors.push(error.to_string()[folder.path().as_os_str().len() + 1..].to_owned())
            }
        }
    }
    (documents, errors)
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> (Vec<Document>, Vec<String>) {
    read_with(Options::new(), name, bytes)
}

#[track_caller]
pub fn documents(name: &str, bytes: impl AsRef<[u8]>) -> Vec<Document> {
    let (documents, errors) = read(name, bytes);
    assert_eq!(errors, [""; 0]);
    documents
}

#[track_caller]
pub fn texts(name: &str, bytes: impl AsRef<[u8]>) -> Vec<String> {
    documents(name, bytes).into_iter().map(|document| document.text).collect()
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, message: &str) {
    let (documents, errors) = read(name, bytes);
    assert!(documents.is_empty(), "{documents:?}");
    assert!(matches!(&errors[..], [error] if error.contains(message)), "{errors:?}");
}

pub fn ids(documents: &[Document]) -> Vec<&str> {
    documents.iter().map(|document| document.id.as_str()).collect()
}

/// Seeded copies of `bytes`, each cut short or with a few bytes changed.
pub fn damaged(bytes: &[u8], copies: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(7);
    (0..copies).map(move |_| {
        let mut copy = bytes.to_vec();
        for _ in 0..random.usize(1..6) {
            copy[random.usize(..bytes.len())] = bytes[random.usize(..bytes.len())];
        }
        copy.truncate(random.usize(..4 * bytes.len()));
        copy
    })
}
