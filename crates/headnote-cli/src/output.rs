//! What all commands share in reporting.

use std::fmt::{self, Display};
use std::io::{self, Write};

use serde::Serialize;

/// Whether all input could be used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Complete,
    Partial,
}

impl Status {
    /// Reports input that could not be used.
    pub fn report(&mut self, error: impl Display) {
        warn("error", error);
        *self = Status::Partial;
    }
}

/// A fault in the arguments that only shows once they are used.
#[derive(Debug)]
pub struct WrongArgument(String);

impl WrongArgument {
    pub fn new(fault: impl Display) -> Self {
        WrongArgument(fault.to_string())
    }
}

impl Display for WrongArgument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongArgument {}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For reading
    Text,
    /// One JSON record a line
    Jsonl,
}

pub fn warn(level: &str, message: impl Display) {
    // With standard error closed, there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{level}: {}", one_line(&message.to_string()));
}

pub fn json_line(out: &mut Vec<u8>, record: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, record)?;
    out.write_all(b"\n")
}

/// Users' text as one line that cannot control a terminal: each run of white space is a space,
/// and control characters, those that reorder text included, become "�".
pub fn one_line(text: &str) -> impl Display + '_ {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    fmt::from_fn(move |f| {
        let mut rest = text;
        let is_plain_space = |at: usize, rest: &str| {
            rest[at..].starts_with(' ') && !rest[at + 1..].starts_with(char::is_whitespace)
        };
        loop {
            let odd = rest
                .char_indices()
                .find(|&(at, c)| (c.is_whitespace() || is_control(c)) && !is_plain_space(at, rest));
            let Some((at, odd)) = odd else { return f.write_str(rest) };
            f.write_str(&rest[..at])?;
            f.write_str(if odd.is_whitespace() { " " } else { "\u{fffd}" })?;
            rest = if odd.is_whitespace() {
                rest[at..].trim_start()
            } else {
                &rest[at + odd.len_utf8()..]
            };
        }
    })
}

/// "1 sentence", "2 sentences".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
