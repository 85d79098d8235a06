//! `headnote interpret`

mod html;
mod records;
mod text;
pub mod train;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use headnote::Corpus;
use headnote::interpret::{Error, Interpreter, Query, Ranker};
use headnote::text::mend_hyphenation;

use crate::input::{Input, read_text};
use crate::output::{Status, WrongArgument, count, one_line, warn};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("wording").args(["provision", "provision_file"]).required(true))]
#[command(mut_arg("term", |term| term.required(true)))]
pub struct Arguments {
    #[command(flatten)]
    query: QueryArguments,
    #[command(flatten)]
    input: Input,
    /// The number of results
    #[arg(long, default_value = "10", value_name = "N")]
    top: NonZeroUsize,
    /// List every sentence with the term, repeats included
    #[arg(long, conflicts_with = "top")]
    all: bool,
    /// Show each result's features, reasons and paragraph in the text format
    #[arg(long)]
    explain: bool,
    /// A model from `headnote train`, in place of the embedded one
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(clap::Args)]
struct QueryArguments {
    /// The word or phrase to explain
    #[arg(long)]
    term: Option<String>,
    /// The text of the provision that it comes from
    #[arg(long, value_name = "TEXT")]
    provision: Option<String>,
    /// A file that holds the provision
    #[arg(long, value_name = "FILE", conflicts_with = "provision")]
    provision_file: Option<PathBuf>,
    /// The provision's citation, such as "18 U.S.C. § 1839(3)"
    #[arg(long)]
    citation: Option<String>,
}

impl QueryArguments {
    fn provision(&self) -> Result<Option<String>> {
        let Some(path) = &self.provision_file else { return Ok(self.provision.clone()) };
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if ["pdf", "docx", "html", "htm"].iter().any(|formatted| extension == *formatted) {
            return Ok(Corpus::open(path)?.next().transpose()?.map(|document| document.text));
        }
        read_text(path).map(Some)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For reading
    Text,
    /// One JSON record a line
    Jsonl,
    /// For spreadsheets
    Csv,
    /// One self-contained page
    Html,
}

/// Opinion text on one line, with the words that a line's end broke made whole.
fn readable(text: &str) -> String {
    one_line(&mend_hyphenation(text)).to_string()
}

fn query(term: &str, provision: &str, citation: Option<&str>) -> Result<Query, Error> {
    let query = Query::new(term, provision)?;
    let query = if let Some(citation) = citation { query.cited_as(citation)? } else { query };
    if !query.is_in_provision() {
        warn("warning", format_args!("the term {term:?} is not in the provision"));
    }
    Ok(query)
}

pub fn run(arguments: Arguments) -> Result<Status> {
    let (given, provision) = (&arguments.query, arguments.query.provision()?.unwrap_or_default());
    let query =
        query(given.term.as_deref().unwrap_or_default(), &provision, given.citation.as_deref());
    let query = query.map_err(WrongArgument::new)?;
    let ranker = arguments.model.map(Ranker::load).transpose()?;
    let interpreter =
        ranker.map_or_else(Interpreter::new, Interpreter::with_ranker).keep_repeats(arguments.all);

    let mut status = Status::Complete;
    let ranking = match interpreter.rank(&query, arguments.input.corpus()) {
        Err(Error::Unreadable(errors)) => {
            errors.iter().for_each(|error| status.report(error));
            return Ok(status);
        }
        ranking => ranking?,
    };
    ranking.unread().iter().for_each(|error| status.report(error));
    let hits = &ranking
        [..if arguments.all { ranking.len() } else { ranking.len().min(arguments.top.get()) }];
    let (term, documents) = (query.term().as_str(), count(ranking.documents(), "document"));
    let summary = match ranking.sentences() {
        0 => format!("No sentence in {documents} mentions “{term}”."),
        found => format!(
            "Showing {} of {} with “{term}” in {documents}.",
            hits.len(),
            count(found, "sentence")
        ),
    };

    let mut out = BufWriter::new(io::stdout().lock());
    match arguments.format {
        Format::Text => {
            let is_styled = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
            text::write(
                &mut out,
                hits,
                &summary,
                text::Style { is_styled, explains: arguments.explain },
            )?;
        }
        Format::Jsonl => records::write_jsonl(&mut out, hits)?,
        Format::Csv => records::write_csv(&mut out, hits)?,
        Format::Html => html::write(&mut out, &query, hits, &summary)?,
    }
    out.flush()?;
    Ok(status)
}
