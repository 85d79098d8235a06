//! The arguments that name opinions.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use headnote::corpus::{Corpus, Document, Encoding, Format, Options, total_bytes};

use crate::output::{Meter, Status, WrongArgument, warn, without_meter};

/// `--encoding`, which holds for every text file that the command reads.
static ENCODING: OnceLock<&'static Encoding> = OnceLock::new();

#[derive(clap::Args)]
#[group(args = ["paths"])]
pub struct Input {
    /// Files, folders, or - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

// Apart from the paths, so that these alone do not make an optional `Input` present.
#[derive(clap::Args)]
struct Reading {
    #[command(flatten)]
    decoding: Decoding,
    /// The format of every PATH [default: told from each file's name and first bytes]
    #[arg(long, value_name = "FORMAT")]
    input_format: Option<InputFormat>,
}

#[derive(clap::Args)]
pub struct Decoding {
    /// The encoding of text files, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = set_encoding)]
    encoding: Option<&'static Encoding>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum InputFormat {
    Text,
    Html,
    Pdf,
    Docx,
    Json,
    Jsonl,
    Csv,
}

impl From<InputFormat> for Format {
    fn from(format: InputFormat) -> Format {
        match format {
            InputFormat::Text => Format::Text,
            InputFormat::Html => Format::Html,
            InputFormat::Pdf => Format::Pdf,
            InputFormat::Docx => Format::Docx,
            InputFormat::Json => Format::Json,
            InputFormat::Jsonl => Format::JsonLines,
            InputFormat::Csv => Format::Csv,
        }
    }
}

fn set_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let encoding = Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or("not a known encoding; try utf-8, windows-1252, macintosh or utf-16le")?;
    Ok(ENCODING.get_or_init(|| encoding))
}

impl Input {
    /// The documents. While they are read, a long run shows its progress on a terminal.
    pub fn corpus(&self) -> Corpus {
        for path in &self.paths {
            if path.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
                warn("note", format_args!("the folder {} is empty", path.display()));
            }
        }
        let Reading { decoding: Decoding { encoding }, input_format } = self.reading;
        let mut options = Options::new().encoding(encoding).format(input_format.map(Format::from));
        if io::stderr().is_terminal() {
            let (paths, mut meter) = (self.paths.clone(), Meter::new());
            options = options.on_progress(move |read| meter.show(read, || total_bytes(&paths)));
        }
        options.open_all(&self.paths)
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
        let shares_screen = out.is_terminal();
        for rendered in self.corpus().map_parallel(render) {
            match rendered {
                Ok(bytes) if shares_screen => without_meter(|| out.write_all(&bytes?))?,
                Ok(bytes) => out.write_all(&bytes?)?,
                Err(error) => status.report(error),
            }
        }
        out.flush()?;
        Ok(status)
    }

    /// Refuses to replace an input, one of `others`, or any file but a model or a chart.
    pub fn guard<'a>(
        &'a self,
        output: &Path,
        others: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<()> {
        let Ok(existing) = output.canonicalize() else { return Ok(()) };
        for input in self.paths.iter().chain(others) {
            // Standard input may be redirected from the very file.
            let input = if input == Path::new("-") { Path::new("/dev/stdin") } else { input };
            if input.canonicalize().is_ok_and(|input| existing == input) {
                bail!(WrongArgument::new(format!(
                    "{} is an input, and would be overwritten",
                    output.display()
                )));
            }
        }
        // With its name left out, `--out cases/*.txt` would take the first case for the model.
        let mut opening = Vec::new();
        if existing.is_file() {
            File::open(&existing)?.take(8).read_to_end(&mut opening)?;
        }
        if !opening.is_empty() && opening != b"headnote" && !opening.starts_with(b"<svg") {
            let fault =
                format!("{} exists and is not a model or chart, so it is kept", output.display());
            bail!(WrongArgument::new(fault));
        }
        Ok(())
    }
}

/// The text of one small file, decoded as opinions are.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(Options::new().encoding(ENCODING.get().copied()).read_text(path)?)
}
