//! `headnote factors rules`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;
use headnote::factors::{Explanation, Indexer, Rule};
use serde_json::json;

use crate::output::{Format, Status, WrongArgument, json_line, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model from `factors train`
    #[arg(long)]
    model: PathBuf,
    /// Only these factors
    #[arg(long = "factor", value_name = "NAME", value_delimiter = ',')]
    factors: Vec<String>,
    /// How many of the strongest features to list, for a model that is not a tree
    #[arg(long, value_name = "N", default_value_t = 12)]
    top: usize,
    /// How to print the rules
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(Arguments { model, factors, top, format }: Arguments) -> anyhow::Result<Status> {
    let (indexer, mut out) = (Indexer::load(model)?, Vec::new());
    let known: Vec<_> = indexer.factors().collect();
    if let Some(unknown) =
        factors.iter().find(|name| !known.iter().any(|k| k.eq_ignore_ascii_case(name)))
    {
        bail!(WrongArgument::new(format!(
            "the model has no factor {unknown:?}, only {}",
            known.join(", ")
        )));
    }
    let is_wanted = |factor: &str| {
        factors.is_empty() || factors.iter().any(|name| name.eq_ignore_ascii_case(factor))
    };
    for (factor, explanation) in indexer.explain(top).iter().filter(|(factor, _)| is_wanted(factor))
    {
        match (format, explanation) {
            (Format::Text, _) => write_text(&mut out, factor, explanation)?,
            (_, Explanation::Rules(rules)) => {
                json_line(&mut out, &json!({"factor": factor, "rules": rules}))?
            }
            (_, Explanation::Cues(cues)) => {
                json_line(&mut out, &json!({"factor": factor, "cues": cues}))?
            }
            (_, Explanation::Opaque) => json_line(&mut out, &json!({"factor": factor}))?,
        }
    }
    io::stdout().write_all(&out)?;
    Ok(Status::Complete)
}

fn write_text(out: &mut Vec<u8>, factor: &str, explanation: &Explanation) -> io::Result<()> {
    let factor = one_line(factor);
    writeln!(out, "== {factor}")?;
    match explanation {
        Explanation::Rules(rules) => {
            for (index, Rule { conditions, applies, sentences, marked, .. }) in
                rules.iter().enumerate()
            {
                let test = match (index, conditions.join(" and ")) {
                    (0, all) if all.is_empty() => "always".to_owned(),
                    (_, all) if all.is_empty() => "else".to_owned(),
                    (0, all) => format!("if {all} then"),
                    (_, all) => format!("else if {all} then"),
                };
                let not = if *applies { "" } else { "not " };
                writeln!(
                    out,
                    "{} {not}{factor} ({marked} of {sentences} marked)",
                    one_line(&test)
                )?;
            }
            Ok(())
        }
        Explanation::Cues(cues) => cues
            .iter()
            .try_for_each(|cue| writeln!(out, "{:6.3}  {}", cue.weight, one_line(&cue.feature))),
        Explanation::Opaque => writeln!(out, "this kind of classifier cannot be read"),
    }
}
