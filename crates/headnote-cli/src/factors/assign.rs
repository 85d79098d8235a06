//! `headnote factors assign`

use std::io::Write;

use headnote::Opinion;
use headnote::factors::{Domain, Evidence, Side};
use serde::Serialize;

use super::knowledge::{CAVEAT, Knowledge};
use crate::input::Input;
use crate::output::{Format, Status, json_line, one_line, warn};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    knowledge: Knowledge,
    #[command(flatten)]
    input: Input,
    /// How to print the factors
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Record<'a> {
    document: &'a str,
    factor: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Side>,
    score: f64,
    evidence: &'a [Evidence<'a>],
    #[serde(skip_serializing_if = "Option::is_none")]
    training_labels: Option<&'a str>,
}

pub fn run(Arguments { knowledge, input, format }: Arguments) -> anyhow::Result<Status> {
    let (model, own_domain) = (knowledge.model()?, knowledge.own_domain()?);
    // In a user's model, "f6" may mean anything.
    let domain = own_domain.as_ref().or(model.labels().map(|_| Domain::trade_secrets()));
    if model.labels().is_some() {
        warn("note", CAVEAT);
    }
    input.print_each(|document, out| {
        let findings = model.assign(&Opinion::new(document));
        if format == Format::Text {
            writeln!(out, "== {}", one_line(&document.id))?;
            if findings.is_empty() {
                writeln!(out, "no factors")?;
            }
        }
        for finding in &findings {
            let known = domain.and_then(|domain| domain.factor(finding.name()));
            if format == Format::Jsonl {
                let record = Record {
                    document: &document.id,
                    factor: finding.name(),
                    name: known.map(|factor| &*factor.name),
                    side: known.map(|factor| factor.side),
                    score: finding.score(),
                    evidence: finding.evidence(),
                    training_labels: model.labels(),
                };
                json_line(out, &record)?;
                continue;
            }
            let heading = match known {
                Some(factor) => format!("{factor}, for the {}: {}", factor.side, factor.meaning),
                None => finding.name().to_owned(),
            };
            writeln!(out, "{}", one_line(&heading))?;
            for sentence in finding.evidence() {
                writeln!(out, "  {:.2}  {}", sentence.score(), one_line(sentence.text()))?;
            }
        }
        Ok(())
    })
}
