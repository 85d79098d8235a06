//! A model that a release saved opens in every later one.

use headnote::factors::Indexer;
use headnote::{Document, Opinion};

#[test]
fn an_indexer_of_format_1_still_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/models/indexer-1.model");
    let indexer = Indexer::load(path).unwrap();
    let text = "Orla sold jam. She locked the recipe in a safe. Sales grew.";
    let document = Document::new("jam", text);
    let found = indexer.assign(&Opinion::new(&document));
    assert_eq!((found[0].name(), found[0].evidence()[0].sentence()), ("f6", 1));
}
