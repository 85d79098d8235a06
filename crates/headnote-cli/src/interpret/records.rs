//! A ranking for programs and spreadsheets.

use std::io::{self, Write};

use headnote::corpus::Case;
use headnote::interpret::{Features, Hit, Reason, Value};
use serde::Serialize;

use super::readable;
use crate::output::json_line;

#[derive(Serialize)]
struct Place<'a> {
    document: &'a str,
    start: usize,
    end: usize,
    #[serde(flatten)]
    case: &'a Case,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    place: Place<'a>,
    text: &'a str,
    score: f64,
    value: Value,
    features: Features,
    reasons: &'a [Reason],
    mentions: Vec<[usize; 2]>,
    paragraph: &'a str,
    repeats: Vec<Place<'a>>,
}

fn place(hit: &Hit) -> Place<'_> {
    Place {
        document: hit.document(),
        start: hit.span().start,
        end: hit.span().end,
        case: hit.case(),
    }
}

pub fn write_jsonl(out: &mut impl Write, hits: &[Hit]) -> io::Result<()> {
    for hit in hits {
        let record = Record {
            place: place(hit),
            text: hit.text(),
            score: hit.score(),
            value: hit.value(),
            features: hit.features(),
            reasons: hit.reasons(),
            mentions: hit.mentions().iter().map(|mention| [mention.start, mention.end]).collect(),
            paragraph: hit.paragraph(),
            repeats: hit.repeats().iter().map(place).collect(),
        };
        let mut line = Vec::new();
        json_line(&mut line, &record)?;
        out.write_all(&line)?;
    }
    Ok(())
}

const COLUMNS: [&str; 15] = [
    "rank",
    "value",
    "score",
    "text",
    "name",
    "citation",
    "court",
    "date",
    "document",
    "start",
    "end",
    "also_in",
    "reasons",
    "features",
    "paragraph",
];

pub fn write_csv(out: &mut impl Write, hits: &[Hit]) -> io::Result<()> {
    // Without a byte-order mark, Excel garbles "§" and curly quotes.
    let mut table = csv::WriterBuilder::new()
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(Vec::from("\u{feff}"));
    table.write_record(COLUMNS)?;
    for (rank, hit) in (1..).zip(hits) {
        let (case, span) = (hit.case(), hit.span());
        let known = |field: &Option<String>| cell(field.as_deref().unwrap_or_default());
        let reasons: Vec<_> =
            hit.reasons().iter().map(|r| format!("{} {:+.2}", r.aspect, r.effect)).collect();
        let features: Vec<_> = hit.features().labels().map(|label| label.description).collect();
        let row: [String; COLUMNS.len()] = [
            format!("{rank}"),
            hit.value().to_string(),
            format!("{:.3}", hit.score()),
            cell(hit.text()),
            known(&case.name),
            known(&case.citation),
            known(&case.court),
            known(&case.date),
            cell(hit.document()),
            span.start.to_string(),
            span.end.to_string(),
            cell(&hit.also_in().join("; ")),
            reasons.join("; "),
            features.join("; "),
            cell(hit.paragraph()),
        ];
        table.write_record(row)?;
    }
    out.write_all(&table.into_inner().map_err(|error| error.into_error())?)
}

/// A spreadsheet would run text that starts like a formula, so an apostrophe goes before it.
fn cell(text: &str) -> String {
    let line = readable(text.trim_start());
    if line.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        format!("'{line}")
    } else {
        line
    }
}
