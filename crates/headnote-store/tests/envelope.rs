//! Model files are whole, or refused with the reason.

use headnote_store::{Envelope, Error};

const NOTES: Envelope = Envelope { kind: "notes", format: 1, features: 3 };

#[test]
fn any_changed_or_missing_byte_is_refused() {
    let bytes = NOTES.seal(&"a short model").unwrap();
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 0x10;
        assert!(matches!(NOTES.open::<String>(&damaged), Err(Error::NotAModel | Error::Damaged)));
        assert!(matches!(
            NOTES.open::<String>(&bytes[..at]),
            Err(Error::NotAModel | Error::Damaged)
        ));
    }
}

#[test]
fn another_kind_or_version_is_named() {
    let bytes = NOTES.seal(&7u8).unwrap();
    let error = Envelope { kind: "maps", ..NOTES }.open::<u8>(&bytes).unwrap_err();
    assert_eq!(error.to_string(), r#"the file holds a model of kind "notes", not "maps""#);
    let error = Envelope { features: 4, ..NOTES }.open::<u8>(&bytes).unwrap_err();
    assert!(matches!(error, Error::Version { format: 1, features: 3 }));
}

#[test]
fn saving_replaces_the_file_and_leaves_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.model");
    NOTES.save(&1u8, &path).unwrap();
    NOTES.save(&2u8, &path).unwrap();
    assert_eq!(NOTES.load::<u8>(&path).unwrap(), 2);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let missing = NOTES.load::<u8>(folder.path().join("gone.model")).unwrap_err();
    assert!(missing.to_string().contains("gone.model"));
}
