//! Learns factors from the invented summaries, and finds them in a new case.
//!
//! `cargo run --release --example assign_factors`

use headnote::factors::{Indexer, Markup};
use headnote::{Corpus, Document, Opinion};

const MARKED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/marked-up");

const NEW_CASE: &str = "Plaintiff Corrigan Mills sued Ludo Vance over a flour blend. \
    No other mill made such a blend. Corrigan kept the formula in a locked office. \
    Vance knew that the formula was confidential. The trial lasted four days.";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut cases = Vec::new();
    for case in Corpus::open(MARKED)?.map_parallel(|document| Markup::new().read(document)) {
        cases.push(case??);
    }
    let indexer = Indexer::builder().fit(&cases)?;

    let document = Document::new("corrigan", NEW_CASE);
    for factor in indexer.assign(&Opinion::new(&document)) {
        for evidence in factor.evidence() {
            println!("{:<4} {:.2} {}", factor.name(), evidence.score(), evidence.text());
        }
    }
    Ok(())
}
