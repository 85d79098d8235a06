//! A ranking for the terminal.

use std::io::{self, Write};

use headnote::interpret::Hit;

use super::readable;
use crate::output::one_line;

const REPEATS_NAMED: usize = 3;

#[derive(Clone, Copy)]
pub struct Style {
    pub is_styled: bool,
    pub explains: bool,
}

pub fn write(out: &mut impl Write, hits: &[Hit], summary: &str, style: Style) -> io::Result<()> {
    let (open, close) = if style.is_styled { ("\x1b[1;4m", "\x1b[0m") } else { ("**", "**") };
    for (rank, hit) in (1..).zip(hits) {
        write!(
            out,
            "{rank:2}. {} ({:.2})  {}\n    ",
            hit.value(),
            hit.score(),
            one_line(&hit.title())
        )?;
        for (text, is_term) in hit.pieces() {
            let (open, close) = if is_term { (open, close) } else { ("", "") };
            write!(out, "{open}{}{close}", readable(text))?;
        }
        writeln!(out)?;
        let others = hit.also_in();
        if !others.is_empty() {
            let named = others[..others.len().min(REPEATS_NAMED)].join("; ");
            write!(out, "    Also in: {}", one_line(&named))?;
            match others.len().saturating_sub(REPEATS_NAMED) {
                0 => writeln!(out)?,
                more => writeln!(out, "; and {more} more")?,
            }
        }
        if style.explains {
            let reasons: Vec<_> = hit.reasons().iter().map(ToString::to_string).collect();
            let features: Vec<_> = hit.features().labels().map(|label| label.description).collect();
            writeln!(
                out,
                "    Reasons: {}",
                if reasons.is_empty() { "an average sentence".into() } else { reasons.join("; ") }
            )?;
            writeln!(out, "    Features: {}", features.join("; "))?;
            writeln!(out, "    Paragraph: {}", readable(hit.paragraph()))?;
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", one_line(summary))
}
