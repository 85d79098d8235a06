//! Trains and evaluates the rhetorical-role classifier.

use std::fs;
use std::path::Path;

use anyhow::Result;
use headnote::interpret::Role;
use headnote::interpret::training::RoleModel;
use serde::Deserialize;

use super::labelled::{self, Offsets, Opinions, excerpt, json_lines};
use crate::in_workspace;

const FOLDS: usize = 5;

/// The roles of the veterans' decisions that have counterparts among ours.
const SHARED_ROLES: [(&str, &[Role]); 5] = [
    ("EvidenceSentence", &[Role::Fact]),
    ("LegalRuleSentence", &[Role::Law]),
    ("ReasoningSentence", &[Role::Reasoning, Role::Application]),
    ("FindingSentence", &[Role::Holding, Role::Application]),
    ("CitationSentence", &[Role::Other]),
];

/// Each sentence and role, with a number for its opinion.
fn examples(opinions: &Opinions) -> Result<Vec<(usize, (&str, Role))>> {
    let labels: Vec<Offsets<Role>> = json_lines(&in_workspace("crates/xtask/labels/roles.jsonl"))?;
    let by_opinion = labels.chunk_by(|a, b| a.0 == b.0).enumerate();
    let numbered =
        by_opinion.flat_map(|(number, labels)| labels.iter().map(move |label| (number, label)));
    numbered
        .map(|(number, (id, start, end, role))| {
            Ok((number, (excerpt(opinions, id, *start..*end)?, *role)))
        })
        .collect()
}

pub fn train(data: &Path) -> Result<()> {
    let opinions = labelled::opinions(data)?;
    let examples: Vec<_> = examples(&opinions)?.into_iter().map(|(_, example)| example).collect();
    Ok(fs::write(
        in_workspace("crates/headnote/data/roles.model"),
        RoleModel::fit(&examples)?.to_bytes()?,
    )?)
}

pub fn evaluate(data: &Path) -> Result<()> {
    let opinions = labelled::opinions(data)?;
    let examples = examples(&opinions)?;
    let mut pairs = Vec::new();
    for fold in 0..FOLDS {
        let side = |is_test: bool| {
            examples.iter().filter(move |(at, _)| (at % FOLDS == fold) == is_test).map(|e| e.1)
        };
        let model = RoleModel::fit(&side(false).collect::<Vec<_>>())?;
        pairs.extend(side(true).map(|(sentence, role)| (role, model.role(sentence))));
    }
    let count = |test: &dyn Fn(Role, Role) -> bool| {
        pairs.iter().filter(|pair| test(pair.0, pair.1)).count() as f64
    };
    let accuracy = count(&|gold, found| gold == found) / pairs.len() as f64;
    println!(
        "{} model-labelled sentences, {FOLDS} folds by opinion: accuracy {accuracy:.3}",
        pairs.len()
    );
    for &role in Role::ALL {
        let (gold, found) = (count(&|gold, _| gold == role), count(&|_, found| found == role));
        let right = count(&|gold, found| gold == role && found == role);
        println!("  {role:15} {gold:4} sentences, F1 {:.2}", 2.0 * right / (gold + found));
    }
    agreement_with_veterans(data)
}

fn agreement_with_veterans(data: &Path) -> Result<()> {
    #[derive(Deserialize)]
    struct Sentence {
        text: String,
        role: String,
    }
    let sentences: Vec<Sentence> = json_lines(&data.join("roles/bva50.jsonl"))?;
    let (mut all_agreed, mut all) = (0, 0);
    println!("veterans' decisions, labelled by the LLT Lab:");
    for (theirs, ours) in SHARED_ROLES {
        let found: Vec<_> = sentences
            .iter()
            .filter(|s| s.role == theirs)
            .map(|s| Role::of_sentence(&s.text))
            .collect();
        let agreed = found.iter().filter(|role| ours.contains(role)).count();
        println!(
            "  {theirs} as {ours:?}: {:.3} of {}",
            agreed as f64 / found.len() as f64,
            found.len()
        );
        (all_agreed, all) = (all_agreed + agreed, all + found.len());
    }
    println!("  all: {:.3} of {all}", all_agreed as f64 / all as f64);
    Ok(())
}
