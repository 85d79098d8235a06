//! `headnote factors find`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, bail};
use headnote::Opinion;
use headnote::factors::{Error, Evidence, Finder};
use serde::Serialize;

use super::settings::Marks;
use crate::input::Input;
use crate::output::{Format, Status, WrongArgument, json_line, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file or folder of marked-up cases, as for `factors train`; may be repeated
    #[arg(long, value_name = "PATH", required_unless_present = "passages")]
    examples: Vec<PathBuf>,
    /// A passage to find more of, in place of marked-up cases; may be repeated
    #[arg(long = "passage", value_name = "TEXT", conflicts_with = "examples")]
    passages: Vec<String>,
    /// Only this factor of the examples, or a name for the passages
    #[arg(long, value_name = "NAME")]
    factor: Option<String>,
    #[command(flatten)]
    marks: Marks,
    #[command(flatten)]
    input: Input,
    /// The most sentences to list for each factor and document
    #[arg(long, value_name = "N", default_value = "5")]
    top: NonZeroUsize,
    /// How to print the sentences
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Record<'a> {
    document: &'a str,
    factor: &'a str,
    #[serde(flatten)]
    passage: &'a Evidence<'a>,
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let Arguments { examples, passages, factor, marks, mut input, top, format } = arguments;
    let (finder, status) = if examples.is_empty() {
        let name = factor.as_deref().unwrap_or("passages");
        (passages.iter().fold(Finder::new(), |f, text| f.passage(name, text)), Status::Complete)
    } else {
        // The examples are read with the same options as the opinions.
        let opinions = std::mem::replace(&mut input.paths, examples);
        let (cases, status) = marks.cases(input.corpus())?;
        input.paths = opinions;
        (cases.iter().fold(Finder::new(), Finder::case), status)
    };
    let is_wanted = |name: &str| factor.as_ref().is_none_or(|f| f.eq_ignore_ascii_case(name));
    if finder.factors().len() == 0 {
        bail!(Error::NoMarks);
    } else if !finder.factors().any(is_wanted) {
        let marked = finder.factors().collect::<Vec<_>>().join(", ");
        bail!(WrongArgument::new(format!("the examples do not mark that factor, only {marked}")));
    }
    let printed = input.print_each(|document, out| {
        let mut ranked = finder.rank(&Opinion::new(document), top.get());
        ranked.retain(|(factor, passages)| is_wanted(factor) && !passages.is_empty());
        if format == Format::Text {
            writeln!(out, "== {}", one_line(&document.id))?;
            if ranked.is_empty() {
                writeln!(out, "no similar passages")?;
            }
        }
        for (factor, passages) in &ranked {
            if format == Format::Text {
                writeln!(out, "{}", one_line(factor))?;
            }
            for passage in passages {
                match format {
                    Format::Text => {
                        writeln!(out, "  {:.2}  {}", passage.score(), one_line(passage.text()))?
                    }
                    Format::Jsonl => {
                        json_line(out, &Record { document: &document.id, factor, passage })?
                    }
                }
            }
        }
        Ok(())
    })?;
    Ok(if status == Status::Complete { printed } else { status })
}
