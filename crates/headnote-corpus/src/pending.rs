//! Records that have been cut from their files, and whose costly decoding any thread may do.

use std::borrow::Cow;
use std::iter::once;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

use crate::cut::csv::{self, Row};
use crate::cut::{Cutter, json};
use crate::error::Fault;
use crate::format::Named;
use crate::record::Record;
use crate::source::Source;
use crate::{Document, Error, Format, limits};

pub(crate) enum Pending {
    Ready(Box<Result<Document, Error>>),
    Raw { path: Arc<Path>, encoding: &'static Encoding, raw: Raw },
}

pub(crate) enum Raw {
    Text(Vec<u8>),
    Html(Vec<u8>),
    Pdf(Vec<u8>),
    Docx(Vec<u8>),
    Json { line: usize, bytes: Vec<u8> },
    Row { line: usize, row: Row },
}

pub(crate) type Stream = Box<dyn Iterator<Item = Pending> + Send>;

/// A record, or the line of one that could not be cut out.
pub(crate) type Cut = Result<Raw, (usize, Fault)>;

/// The records of one file.
pub(crate) fn records(
    path: &Path,
    source: Source,
    given: Option<Format>,
    encoding: &'static Encoding,
) -> Result<Stream, Fault> {
    let format = match (given.or_else(|| Format::by_signature(source.head())), Named::of(path)) {
        (Some(format), _) | (None, Named::As(format)) => Some(format),
        (None, Named::Nothing) if !source.head().starts_with(b"{\\rtf") => None,
        (None, _) => return Err(Fault::Format),
    };
    let (source, encoding) = match format {
        Some(Format::Pdf | Format::Docx) => (source, encoding),
        _ => source.into_utf8(encoding)?,
    };
    let one = |raw| Box::new(once(Ok(raw)));
    let cuts: Box<dyn Iterator<Item = Cut> + Send> =
        match format.unwrap_or_else(|| Format::by_opening(source.head())) {
            Format::Text => one(Raw::Text(source.read_all(limits::DOCUMENT)?)),
            Format::Html => one(Raw::Html(source.read_all(limits::DOCUMENT)?)),
            Format::Pdf => one(Raw::Pdf(source.read_all(limits::CONTAINER)?)),
            Format::Docx => one(Raw::Docx(source.read_all(limits::CONTAINER)?)),
            Format::Json => Box::new(json::Records::of_values(source).cuts()),
            Format::JsonLines => Box::new(json::Records::of_lines(source).cuts()),
            Format::Csv => Box::new(csv::Rows::new(source)?.cuts()),
        };
    let path: Arc<Path> = path.into();
    Ok(Box::new(cuts.map(move |cut| match cut {
        Ok(raw) => Pending::Raw { path: path.clone(), encoding, raw },
        Err((line, fault)) => Pending::Ready(Box::new(Err(Error::new(&path, Some(line), fault)))),
    })))
}

impl Pending {
    pub fn size(&self) -> usize {
        match self {
            Pending::Ready(ready) => (**ready).as_ref().map_or(0, |document| document.text.len()),
            Pending::Raw { raw, .. } => match raw {
                Raw::Text(bytes) | Raw::Html(bytes) | Raw::Pdf(bytes) | Raw::Docx(bytes) => {
                    bytes.len()
                }
                Raw::Json { bytes, .. } => bytes.len(),
                Raw::Row { row, .. } => row.size(),
            },
        }
    }

    /// The record's opinions.
    pub fn decode(self) -> Vec<Result<Document, Error>> {
        let (path, encoding, raw) = match self {
            Pending::Ready(ready) => return vec![*ready],
            Pending::Raw { path, encoding, raw } => (path, encoding, raw),
        };
        let of_file = |fault| Error::new(&path, None, fault);
        let of_record = |line, record: Result<Record, Fault>| {
            let place = |fault| Error::new(&path, Some(line), fault);
            let documents = match record {
                Ok(record) => record.documents(&format!("{}:{line}", path.display())),
                Err(fault) => vec![Err(fault)],
            };
            documents.into_iter().map(|document| document.map_err(place)).collect()
        };
        let mut complaint = None;
        let text = match raw {
            Raw::Json { line, bytes } => {
                let json = utf8(&bytes, encoding);
                return of_record(line, json.and_then(|json| Record::from_json(&json, line)));
            }
            Raw::Row { line, row } => return of_record(line, row.record(encoding)),
            Raw::Text(bytes) => whole_text(&bytes, &path, encoding).map(Cow::into_owned),
            Raw::Html(bytes) => whole_text(&bytes, &path, encoding).and_then(|html| {
                let text = html_text(&html).and_then(|text| not_blank(text, "page"));
                text.map_err(of_file)
            }),
            Raw::Pdf(bytes) => pdf_text(bytes).map_err(of_file).map(|(text, fault)| {
                complaint = fault.map(of_file);
                text
            }),
            Raw::Docx(bytes) => {
                docx_text(&bytes).and_then(|text| not_blank(text, "document")).map_err(of_file)
            }
        };
        let document = text.map(|text| Document::new(path.to_string_lossy(), text));
        once(document).chain(complaint.map(Err)).collect()
    }
}

fn not_blank(text: String, what: &str) -> Result<String, Fault> {
    if text.trim().is_empty() {
        return Err(Fault::Content(format!("the {what} has no text")));
    }
    Ok(text)
}

/// Checks bytes of a stream that was in `encoding`.
pub(crate) fn utf8<'a>(
    bytes: &'a [u8],
    encoding: &'static Encoding,
) -> Result<Cow<'a, str>, Fault> {
    UTF_8
        .decode_without_bom_handling_and_without_replacement(bytes)
        .ok_or(Fault::Encoding(encoding.name()))
}

pub(crate) fn whole_text<'a>(
    bytes: &'a [u8],
    path: &Path,
    encoding: &'static Encoding,
) -> Result<Cow<'a, str>, Error> {
    utf8(bytes, encoding).map_err(|fault| {
        let valid = &bytes[..Encoding::utf8_valid_up_to(bytes)];
        Error::new(path, Some(1 + memchr::memchr_iter(b'\n', valid).count()), fault)
    })
}

#[cfg(feature = "docx")]
use crate::docx::text as docx_text;
#[cfg(feature = "pdf")]
use crate::pdf::text as pdf_text;

pub(crate) fn html_text(_html: &str) -> Result<String, Fault> {
    #[cfg(feature = "html")]
    return Ok(crate::html::text(_html));
    #[cfg(not(feature = "html"))]
    return Err(Fault::Feature("html"));
}

#[cfg(not(feature = "pdf"))]
fn pdf_text(_: Vec<u8>) -> Result<(String, Option<Fault>), Fault> {
    Err(Fault::Feature("pdf"))
}

#[cfg(not(feature = "docx"))]
fn docx_text(_: &[u8]) -> Result<String, Fault> {
    Err(Fault::Feature("docx"))
}
