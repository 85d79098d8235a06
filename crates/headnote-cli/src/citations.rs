//! `headnote citations`

use std::io::Write;

use headnote::cite::{Citation, Extractor};
use serde::Serialize;

use crate::input::Input;
use crate::output::{Format, Status, json_line, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// How to print the citations
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Record<'a> {
    document: &'a str,
    #[serde(flatten)]
    citation: &'a Citation<'a>,
}

pub fn run(Arguments { input, format }: Arguments) -> anyhow::Result<Status> {
    input.print_each(|document, out| {
        if format == Format::Text {
            writeln!(out, "== {}", one_line(&document.id))?;
        }
        for citation in &Extractor::new().extract(&document.text) {
            match format {
                Format::Text => writeln!(
                    out,
                    "{:13}{}",
                    citation.kind().as_str(),
                    one_line(&citation.to_string())
                )?,
                Format::Jsonl => json_line(out, &Record { document: &document.id, citation })?,
            }
        }
        Ok(())
    })
}
