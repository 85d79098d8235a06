//! Repeats the experiment of Brüninghaus & Ashley (1999) on the invented summaries.
//!
//! `cargo run --release --example replicate_1999`

use headnote::Corpus;
use headnote::factors::{Builder, Markup, Synonyms};

const MARKED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/marked-up");

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut cases = Vec::new();
    for case in Corpus::open(MARKED)?.map_parallel(|document| Markup::new().read(document)) {
        cases.push(case??);
    }
    for (mode, evaluation) in Synonyms::ALL.iter().zip(Builder::paper().evaluate_synonyms(&cases)?)
    {
        println!("thesaurus {}: precision and recall by case", mode.name());
        for scores in evaluation.factors() {
            println!(
                "  {:<4} {:.2} {:.2}",
                scores.factor,
                scores.cases.precision(),
                scores.cases.recall()
            );
        }
    }
    Ok(())
}
