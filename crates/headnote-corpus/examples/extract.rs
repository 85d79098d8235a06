//! Prints the text of each document under the given paths, or with `--time`, how fast they decode.

use std::io::{self, Write};
use std::time::Instant;

use headnote_corpus::{Corpus, total_bytes};

fn main() -> io::Result<()> {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg == "--time");
    let (start, mut out) = (Instant::now(), io::stdout().lock());
    if flags.is_empty() {
        for document in Corpus::open_all(&paths) {
            match document {
                Ok(document) => writeln!(out, "== {}\n{}", document.id, document.text)?,
                Err(error) => eprintln!("error: {error}"),
            }
        }
        return Ok(());
    }
    let lengths = Corpus::open_all(&paths).map_parallel(|document| document.text.len());
    let text = lengths.sum::<Result<usize, _>>().map_err(io::Error::other)? as f64 / 1e6;
    let seconds = start.elapsed().as_secs_f64();
    let files = total_bytes(&paths).unwrap_or(0) as f64 / 1e6;
    writeln!(
        out,
        "{seconds:.3} s: {:.0} MB/s of files, {:.0} MB/s of text",
        files / seconds,
        text / seconds
    )
}
