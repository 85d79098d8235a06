//! `headnote sentences`

use std::io::Write;

use headnote::Opinion;

use crate::input::Input;
use crate::output::{Format, Status, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// How to print the sentences
    #[arg(long, default_value = "text")]
    format: Format,
}

pub fn run(Arguments { input, format }: Arguments) -> anyhow::Result<Status> {
    input.print_each(|document, out| {
        let opinion = Opinion::new(document);
        let mut sentences =
            opinion.sentences().iter().map(|span| (span, &document.text[span.clone()]));
        if format == Format::Text {
            writeln!(out, "== {}", one_line(&document.id))?;
            return sentences.try_for_each(|(_, text)| writeln!(out, "{}", one_line(text)));
        }
        // Serde's escaping took a fifth of the whole run, and most sentences need none.
        let opening = format!("{{\"document\":{},\"start\":", serde_json::to_string(&document.id)?);
        for (span, text) in sentences {
            out.extend(opening.as_bytes());
            serde_json::to_writer(&mut *out, &span.start)?;
            out.extend(b",\"end\":");
            serde_json::to_writer(&mut *out, &span.end)?;
            out.extend(b",\"text\":");
            write_string(out, text)?;
            out.extend(b"}\n");
        }
        Ok(())
    })
}

fn write_string(out: &mut Vec<u8>, text: &str) -> serde_json::Result<()> {
    // Without an early exit, this vectorises.
    let is_special =
        |byte: u8| u8::from(byte < b' ') | u8::from(byte == b'"') | u8::from(byte == b'\\');
    if text.bytes().fold(0, |any, byte| any | is_special(byte)) != 0 {
        return serde_json::to_writer(out, text);
    }
    [b"\"", text.as_bytes(), b"\""].into_iter().for_each(|part| out.extend(part));
    Ok(())
}
