//! The text of a Word document, one paragraph a line, with its notes at the end.

use std::fmt::Display;
use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use crate::error::Fault;
use crate::limits;

const DEEPEST: usize = 256;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(crate) fn text(bytes: &[u8]) -> Result<String, Fault> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // Word on the web saves the second name.
    let names = ["word/document.xml", "word/document2.xml"];
    let Some(body) = names.into_iter().find(|name| archive.index_for_name(name).is_some()) else {
        return Err(Fault::Content("a zip archive that is not a DOCX file; unpack it".into()));
    };
    let mut writer = Writer::default();
    for name in [body, "word/footnotes.xml", "word/endnotes.xml"] {
        if archive.index_for_name(name).is_some() {
            writer.read(&part(&mut archive, name)?)?;
        }
    }
    Ok(writer.text)
}

fn damaged(error: impl Display) -> Fault {
    Fault::Content(format!("the DOCX file is damaged or has a password: {error}"))
}

fn part(archive: &mut Archive<'_>, name: &str) -> Result<String, Fault> {
    let (file, mut bytes) = (archive.by_name(name).map_err(damaged)?, Vec::new());
    file.take(limits::DOCUMENT as u64 + 1).read_to_end(&mut bytes).map_err(damaged)?;
    if bytes.len() > limits::DOCUMENT {
        return Err(Fault::TooLarge(limits::DOCUMENT));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (xml, _, false) => Ok(xml.into_owned()),
        _ => Err(damaged("its text does not decode")),
    }
}

#[derive(Default)]
struct Writer {
    text: String,
    /// The open paragraphs. A text box's lie inside another, and are written before it.
    paragraphs: Vec<String>,
    /// The number of each note that the text refers to, by whether it is an endnote, and its id.
    numbers: FxHashMap<(bool, String), usize>,
    /// The mark that the next paragraph starts with.
    mark: String,
    is_in_text: bool,
    is_hidden: bool,
    /// How many more entries of a drop-down field come before the chosen one.
    choice: Option<usize>,
}

impl Writer {
    fn read(&mut self, xml: &str) -> Result<(), Fault> {
        let (mut reader, mut depth) = (quick_xml::Reader::from_str(xml), 0usize);
        loop {
            match reader.read_event().map_err(damaged)? {
                Event::Start(tag) if self.passes_over(&tag) => {
                    reader.read_to_end(tag.name()).map_err(damaged)?;
                }
                Event::Start(_) if depth == DEEPEST => {
                    let message = format!("elements nest deeper than the limit of {DEEPEST}");
                    return Err(Fault::Content(message));
                }
                Event::Start(tag) => {
                    depth += 1;
                    self.start(&tag);
                }
                Event::Empty(tag) => {
                    self.start(&tag);
                    self.end(tag.local_name().as_ref());
                }
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    self.end(tag.local_name().as_ref());
                }
                Event::Text(text) if self.is_in_text => self.write(&text),
                Event::CData(text) if self.is_in_text => self.write(&text),
                Event::GeneralRef(name) if self.is_in_text => {
                    let entity = format!("&{};", &*name);
                    self.write(&quick_xml::escape::unescape(&entity).map_err(damaged)?);
                }
                Event::Eof if depth > 0 => return Err(damaged("its text is cut short")),
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    /// Whether an element holds settings, deleted text, or a second copy.
    fn passes_over(&self, tag: &BytesStart<'_>) -> bool {
        match tag.local_name().as_ref() {
            "pPr" | "rPrChange" | "del" | "moveFrom" | "Fallback" => true,
            "footnote" | "endnote" => !self.numbers.contains_key(&note(tag)),
            _ => false,
        }
    }

    fn start(&mut self, tag: &BytesStart<'_>) {
        match tag.local_name().as_ref() {
            "p" => self.paragraphs.push(std::mem::take(&mut self.mark)),
            "t" => self.is_in_text = true,
            "vanish" => {
                self.is_hidden = !matches!(&attribute(tag, "val")[..], "0" | "false" | "off");
            }
            "tab" | "ptab" => self.write(" "),
            "br" if matches!(&attribute(tag, "type")[..], "page" | "column") => self.write(" "),
            "br" | "cr" => self.write("\n"),
            "noBreakHyphen" => self.write("-"),
            "footnoteReference" | "endnoteReference" => {
                let next = self.numbers.len() + 1;
                let number = *self.numbers.entry(note(tag)).or_insert(next);
                self.write(&format!("[{number}]"));
            }
            "footnote" | "endnote" => {
                let number = self.numbers.get(&note(tag));
                self.mark = number.map(|number| format!("[{number}] ")).unwrap_or_default();
            }
            "ddList" => self.choice = Some(0),
            "result" => self.choice = attribute(tag, "val").parse().ok(),
            "listEntry" => {
                if self.choice == Some(0) {
                    self.write(&attribute(tag, "val"));
                }
                self.choice = self.choice.and_then(|choice| choice.checked_sub(1));
            }
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        match name {
            "t" => self.is_in_text = false,
            "r" => self.is_hidden = false,
            "p" => {
                let paragraph = self.paragraphs.pop().unwrap_or_default();
                for line in paragraph.lines().map(str::trim).filter(|line| !line.is_empty()) {
                    self.text.extend([line, "\n"]);
                }
            }
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        if let Some(paragraph) = self.paragraphs.last_mut().filter(|_| !self.is_hidden) {
            let text = if paragraph.ends_with(' ') { text.trim_start_matches(' ') } else { text };
            paragraph.extend(text.split('\u{ad}'));
        }
    }
}

fn note(tag: &BytesStart<'_>) -> (bool, String) {
    (tag.local_name().as_ref().starts_with("end"), attribute(tag, "id"))
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> String {
    let mut attributes = tag.attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let found = attributes.find(|attribute| attribute.key.local_name().as_ref() == name);
    found
        .and_then(|found| Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned()))
        .unwrap_or_default()
}
