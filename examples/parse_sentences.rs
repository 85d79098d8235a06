//! Splits a passage into sentences and parses each, with its citations as single words.
//!
//! `cargo run --release --example parse_sentences`

use headnote::syntax::EmbeddedParser;
use headnote::{Document, Opinion};

/// Invented, as its authorities are.
const PASSAGE: &str = "Under 16 U.S.C. § 9901(a), a canoe is not a vehicle. Mr. Ibarra relies on
United States v. Harlow, 912 F.3d 101, 104 (9th Cir. 2019), and we agree.";

fn main() {
    let document = Document::new("passage", PASSAGE);
    let opinion = Opinion::new(&document);
    for index in 0..opinion.sentences().len() {
        println!("{}", opinion.parse(index, &EmbeddedParser::new()));
    }
}
