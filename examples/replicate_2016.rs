//! Runs the experiment of Šavelka & Ashley (2016) on the invented, model-labelled opinions.
//!
//! `cargo run --release --example replicate_2016`
//!
//! `cargo xtask replicate` runs it on the public data set.

use std::fs;

use headnote::interpret::replication::Experiment;
use headnote::interpret::{Example, Query, Value};
use headnote::{Document, Opinion};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let query = Query::new("vehicle", "A person may not operate a vehicle within a refuge.")?
        .cited_as("16 U.S.C. § 9901(a)")?;
    let mut examples = Vec::new();
    for line in fs::read_to_string(format!("{FIXTURES}/labels.jsonl"))?.lines() {
        let label: Label = serde_json::from_str(line)?;
        let text = fs::read_to_string(format!("{FIXTURES}/../{}", label.document))?;
        let document = Document::new(label.document, text);
        let labels = [(label.start..label.end, label.value)];
        examples
            .extend(Example::at(&query, &Opinion::new(&document), &labels).into_iter().flatten());
    }
    print!("{}", Experiment::new(&examples).report()?);
    Ok(())
}

#[derive(serde::Deserialize)]
struct Label {
    document: String,
    start: usize,
    end: usize,
    value: Value,
}
