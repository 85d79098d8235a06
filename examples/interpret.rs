//! Ranks the sentences that explain "vehicle" in the invented opinions.
//!
//! `cargo run --release --example interpret`

use headnote::Corpus;
use headnote::interpret::{Interpreter, Query};

const OPINIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/opinions");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let query = Query::new("vehicle", "A person may not operate a vehicle within a refuge.")?
        .cited_as("16 U.S.C. § 9901(a)")?;
    for hit in Interpreter::new().rank(&query, Corpus::open(OPINIONS)?)?.iter().take(5) {
        println!("{:.2} {} {}", hit.score(), hit.value(), hit.text());
        for reason in hit.reasons() {
            println!("     {reason}");
        }
    }
    Ok(())
}
