//! `headnote factors assign`

use std::io::Write;
use std::path::PathBuf;

use headnote::Opinion;
use headnote::factors::{Evidence, Indexer};
use serde::Serialize;

use crate::input::Input;
use crate::output::{Format, Status, json_line, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model from `factors train`
    #[arg(long)]
    model: PathBuf,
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
    score: f64,
    evidence: &'a [Evidence<'a>],
}

pub fn run(Arguments { model, input, format }: Arguments) -> anyhow::Result<Status> {
    let indexer = Indexer::load(model)?;
    input.print_each(|document, out| {
        let findings = indexer.assign(&Opinion::new(document));
        if format == Format::Text {
            writeln!(out, "== {}", one_line(&document.id))?;
            if findings.is_empty() {
                writeln!(out, "no factors")?;
            }
        }
        for finding in &findings {
            let (factor, score, evidence) = (finding.name(), finding.score(), finding.evidence());
            match format {
                Format::Text => {
                    writeln!(out, "{}", one_line(factor))?;
                    for sentence in evidence {
                        writeln!(out, "  {:.2}  {}", sentence.score(), one_line(sentence.text()))?;
                    }
                }
                Format::Jsonl => {
                    json_line(out, &Record { document: &document.id, factor, score, evidence })?
                }
            }
        }
        Ok(())
    })
}
