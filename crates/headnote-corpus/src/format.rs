//! Tells what a file holds.

use std::path::Path;

use crate::cut::csv::Header;

/// What a file holds, once decompressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One opinion as plain text, which is kept exactly.
    Text,
    /// One opinion as HTML or Harvard's XML.
    Html,
    /// One PDF.
    Pdf,
    /// One Word document.
    Docx,
    /// A record, an array of records or a series of them.
    Json,
    /// One record a line.
    JsonLines,
    /// A table with a header and one opinion a row.
    Csv,
}

impl Format {
    /// The format of a file whose first bytes leave no doubt.
    pub(crate) fn by_signature(head: &[u8]) -> Option<Format> {
        match head.trim_ascii_start() {
            [b'%', b'P', b'D', b'F', b'-', ..] => Some(Format::Pdf),
            [b'P', b'K', 3, 4, ..] => Some(Format::Docx),
            _ => None,
        }
    }

    /// The format of a text, by its opening.
    pub(crate) fn by_opening(head: &[u8]) -> Format {
        let marks = head.iter().filter(|byte| !byte.is_ascii_whitespace()).take(16);
        let opening: Vec<u8> = marks.map(u8::to_ascii_lowercase).collect();
        let opens = |starts: &[&str]| starts.iter().any(|s| opening.starts_with(s.as_bytes()));
        if opens(&["{\"", "[{\""]) {
            Format::Json
        } else if opens(&["<!", "<html", "<?xml", "<head", "<body", "<div", "<p>", "<opinion"]) {
            Format::Html
        } else if Header::find(head).is_some_and(|header| header.is_unmistakable()) {
            Format::Csv
        } else {
            Format::Text
        }
    }
}

/// What a file's name says of it.
pub(crate) enum Named {
    As(Format),
    Nothing,
    Unknown,
}

impl Named {
    pub fn of(path: &Path) -> Named {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        let compressed = [".gz", ".xz", ".bz2", ".zst", ".zstd"];
        let name = compressed.iter().find_map(|end| name.strip_suffix(end)).unwrap_or(&name);
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        Named::As(match extension {
            "txt" | "text" => Format::Text,
            "html" | "htm" | "xhtml" | "xml" => Format::Html,
            "pdf" => Format::Pdf,
            "docx" => Format::Docx,
            "json" => Format::Json,
            "jsonl" | "ndjson" => Format::JsonLines,
            "csv" | "tsv" => Format::Csv,
            // "State v. Mercer" and "912.F5th.101" have no extension.
            _ if !extension.contains(char::is_alphabetic) => return Named::Nothing,
            _ if !extension.chars().all(char::is_alphanumeric) => return Named::Nothing,
            _ => return Named::Unknown,
        })
    }
}
