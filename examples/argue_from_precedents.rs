//! Goes from a summary of facts to its trade-secret factors, and from those to each side's argument.
//!
//! `cargo run --release --example argue_from_precedents`

use headnote::factors::{CaseBase, Domain, Finding, Side, TradeSecrets};
use headnote::{Document, Opinion};

const FACTS: &str = include_str!("../fixtures/trade-secrets/problem.txt");

fn main() -> Result<(), headnote::factors::Error> {
    let document = Document::new("wrenfield", FACTS);
    let findings = TradeSecrets::embedded().assign(&Opinion::new(&document));
    println!("Factors, by a model that learned from model-made labels:");
    for finding in &findings {
        let Some(factor) = Domain::trade_secrets().factor(finding.name()) else { continue };
        println!("  {factor}, for the {}: {}", factor.side, finding.evidence()[0].text());
    }

    let base = CaseBase::trade_secrets();
    for side in Side::BOTH {
        let analogies = base.compare(findings.iter().map(Finding::name), side)?;
        let Some(best) = analogies.first() else { continue };
        let argument = best.argument();
        println!("\nThe {side} cites: {}", argument.cite.join(" "));
        println!("The {} answers: {}", side.opponent(), argument.distinguish.join(" "));
        println!("The {side} rebuts: {}", argument.rebut.join(" "));
    }
    Ok(())
}
