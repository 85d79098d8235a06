//! Compares labels that a model gave blind with the law students' labels of the same sentences.

use std::path::Path;

use anyhow::{Context, Result};
use headnote::interpret::Value;
use headnote_learn::eval::{Confusion, KappaWeights};

use super::labelled::{Sentence, json_lines};
use crate::in_workspace;
use crate::statutory::Archive;

pub fn report(data: &Path) -> Result<()> {
    let blind: Vec<(usize, String, String, Value)> =
        json_lines(&in_workspace("crates/xtask/labels/agreement.jsonl"))?;
    let mut rounds = [(Vec::new(), Vec::new()), (Vec::new(), Vec::new())];
    for archive in Archive::all(data)? {
        let sentences = archive.table::<Sentence>("sentence")?;
        for (round, _, id, value) in blind.iter().filter(|label| label.1 == archive.slug) {
            let sentence = sentences
                .get(id)
                .with_context(|| format!("{} has no sentence {id}", archive.slug))?;
            rounds[round - 1].0.push(sentence.label.parse::<Value>()? as usize);
            rounds[round - 1].1.push(*value as usize);
        }
    }
    for (round, (students, model)) in (1..).zip(rounds) {
        let confusion = Confusion::new(Value::ALL.len(), &students, &model)?;
        let (agreement, kappa) = (confusion.accuracy(), confusion.kappa(KappaWeights::Linear));
        println!(
            "round {round}: {} sentences, agreement {agreement:.3}, linear kappa {kappa:.3}",
            model.len()
        );
    }
    Ok(())
}
