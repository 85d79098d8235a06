//! The arguments that name opinions.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use headnote::{Corpus, Document};

use crate::output::{Status, WrongArgument};

#[derive(clap::Args)]
pub struct Input {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
}

impl Input {
    pub fn corpus(&self) -> Corpus {
        Corpus::open_all(&self.paths)
    }

    /// Prints what `write` makes of each document, in order, and reports those that cannot be read.
    pub fn print_each(
        &self,
        write: impl Fn(&Document, &mut Vec<u8>) -> io::Result<()> + Sync,
    ) -> Result<Status> {
        let render = |document: Document| {
            let mut bytes = Vec::with_capacity(2 * document.text.len());
            write(&document, &mut bytes).map(|()| bytes)
        };
        let (mut status, mut out) = (Status::Complete, io::stdout().lock());
        for rendered in self.corpus().map_parallel(render) {
            match rendered {
                Ok(bytes) => out.write_all(&bytes?)?,
                Err(error) => status.report(error),
            }
        }
        out.flush()?;
        Ok(status)
    }

    /// Refuses an output path that is, or lies in, an input or one of `others`.
    pub fn guard<'a>(
        &'a self,
        output: &Path,
        others: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let Ok(existing) = output.canonicalize() else { return Ok(()) };
        for input in self.paths.iter().chain(others) {
            if input.canonicalize().is_ok_and(|input| existing.starts_with(input)) {
                bail!(WrongArgument::new(format!(
                    "{} is an input, and would be overwritten",
                    output.display()
                )));
            }
        }
        Ok(())
    }
}

/// The text of one small file, decoded as opinions are.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(headnote::corpus::read_text(path)?)
}
