//! `headnote sentences`

use std::io::Write;

use headnote::Opinion;
use serde::Serialize;

use crate::input::Input;
use crate::output::{Format, Status, json_line, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// How to print the sentences
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Record<'a> {
    document: &'a str,
    start: usize,
    end: usize,
    text: &'a str,
}

pub fn run(Arguments { input, format }: Arguments) -> anyhow::Result<Status> {
    input.print_each(|document, out| {
        if format == Format::Text {
            writeln!(out, "== {}", one_line(&document.id))?;
        }
        for span in Opinion::new(document).sentences() {
            let text = &document.text[span.clone()];
            match format {
                Format::Text => writeln!(out, "{}", one_line(text))?,
                Format::Jsonl => json_line(
                    out,
                    &Record { document: &document.id, start: span.start, end: span.end, text },
                )?,
            }
        }
        Ok(())
    })
}
