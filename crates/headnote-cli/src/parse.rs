//! `headnote parse`

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use headnote::Opinion;
use headnote::syntax::{EmbeddedParser, Parser, Tree, conllu};

use crate::input::{Input, read_text};
use crate::output::{Status, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Option<Input>,
    /// Parse the sentences of a CoNLL-U file, keeping its tokens
    #[arg(long, value_name = "FILE", conflicts_with = "paths")]
    conllu: Option<PathBuf>,
    /// How to print the trees
    #[arg(long, default_value = "conllu")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// The Universal Dependencies format
    Conllu,
    /// Each word indented under its head
    Tree,
}

impl Format {
    fn write(self, out: &mut impl Write, tree: &Tree<'_>) -> io::Result<()> {
        match self {
            Format::Conllu => write!(out, "{}", conllu::write(tree)),
            Format::Tree => writeln!(out, "{tree}"),
        }
    }
}

pub fn run(Arguments { input, conllu, format }: Arguments) -> anyhow::Result<Status> {
    let Some(input) = input else { return reparse(&conllu.unwrap_or_default(), format) };
    input.print_each(|document, out| {
        let opinion = Opinion::new(document);
        writeln!(out, "# newdoc id = {}", one_line(&document.id))?;
        for index in 0..opinion.sentences().len() {
            let tree = opinion.parse(index, &EmbeddedParser::new());
            if !tree.is_empty() {
                writeln!(out, "# text = {}", one_line(opinion.sentence(index)))?;
                format.write(out, &tree)?;
            }
        }
        Ok(())
    })
}

fn reparse(path: &Path, format: Format) -> anyhow::Result<Status> {
    let (mut status, mut out) = (Status::Complete, BufWriter::new(io::stdout().lock()));
    for sentence in conllu::read(&read_text(path)?) {
        match sentence {
            Ok(sentence) => {
                for comment in sentence.comments() {
                    writeln!(out, "{}", one_line(comment))?;
                }
                format.write(&mut out, &EmbeddedParser::new().parse_tokens(&sentence.tokens()))?;
            }
            Err(error) => status.report(format_args!("{}: {error}", path.display())),
        }
    }
    out.flush()?;
    Ok(status)
}
