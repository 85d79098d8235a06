//! Measures what each part of the factor indexer adds.

mod lab;
mod labelled;
pub mod trade_secrets;

use std::path::Path;

use anyhow::Result;
use headnote::Corpus;
use headnote::factors::{Builder, Case, FeatureGroup, Indexer, Markup, Method, Synonyms};
use headnote::thesaurus::Thesaurus;

fn read(path: &Path) -> Result<Vec<Case>> {
    Corpus::open(path)?
        .map_parallel(|document| Markup::new().read(document))
        .map(|case| Ok(case??))
        .collect()
}

/// The default, and then the default with one thing changed.
fn variants(method: Method) -> [Builder; 5] {
    let default = || Indexer::builder().learner(method);
    let without_parse = FeatureGroup::PARSED.iter().copied().fold(default(), Builder::without);
    [
        default(),
        default().synonyms(Thesaurus::legal(), Synonyms::Off),
        default().synonyms(Thesaurus::legal(), Synonyms::Expand),
        without_parse.without(FeatureGroup::Roles),
        default().without(FeatureGroup::Context),
    ]
}

/// Prints macro F1 by sentence as a Markdown table, for the named learners or else all.
pub fn ablate(data: &Path, learners: &[String]) -> Result<()> {
    let is_wanted =
        |method: &Method| learners.is_empty() || learners.iter().any(|name| name == method.name());
    let sets = [
        ("NDAs", data.join("concepts/nda.jsonl")),
        ("terms of service", data.join("concepts/terms-of-service.jsonl")),
        ("summaries", crate::in_workspace("fixtures/marked-up")),
    ];
    println!(
        "| set | learner | default | no thesaurus | expanded | no linguistic features | no context |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|");
    for (name, path) in sets {
        let cases = read(&path)?;
        for method in Method::ALL.iter().copied().filter(is_wanted) {
            let mut figures = Vec::new();
            for builder in variants(method) {
                figures.push(builder.evaluate(&cases)?.mean(|factor| factor.sentences.f1()));
            }
            let changes: Vec<_> =
                figures[1..].iter().map(|f1| format!("{:+.3}", f1 - figures[0])).collect();
            println!(
                "| {name} | {} | {:.3} | {} |",
                method.name(),
                figures[0],
                changes.join(" | ")
            );
        }
    }
    Ok(())
}
