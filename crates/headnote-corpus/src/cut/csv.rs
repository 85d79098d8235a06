//! Rows of a table: CourtListener's bulk export, or a spreadsheet.

use std::io::BufRead;
use std::sync::Arc;

use csv_core::{ReadRecordResult, ReaderBuilder};
use encoding_rs::Encoding;

use super::{Cutter, check_run};
use crate::error::Fault;
use crate::limits;
use crate::pending::{Cut, Raw, utf8};
use crate::record::{Column, Record};
use crate::source::{Reader, Source};

/// The most lines, such as a title, above the header.
const LINES_ABOVE: usize = 20;

/// The line that names the columns.
pub(crate) struct Header {
    names: Vec<String>,
    delimiter: u8,
    /// The offset of the line's end.
    end: usize,
}

impl Header {
    /// The first line of `head` that names a column of text.
    pub fn find(head: &[u8]) -> Option<Header> {
        let mut start = 0;
        head.split(|byte| matches!(byte, b'\n' | b'\r')).take(2 * LINES_ABOVE).find_map(|line| {
            let end = start + line.len();
            start = end + 1;
            let headers = b"|\t;,".iter().map(|&delimiter| Header {
                names: names(line, delimiter),
                delimiter,
                end,
            });
            headers.filter(Header::has_text).max_by_key(|header| header.names.len())
        })
    }

    fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    fn has_text(&self) -> bool {
        self.names.iter().any(|name| matches!(Column::named(name), Some(Column::Text(_))))
    }

    /// Whether it cannot be a line of prose that has the word "text" between commas.
    pub fn is_unmistakable(&self) -> bool {
        let known = self.names.iter().filter(|name| Column::named(name).is_some()).count();
        known > 1 && (self.has("id") || known == self.names.len())
    }
}

fn names(line: &[u8], delimiter: u8) -> Vec<String> {
    let mut is_quoted = false;
    let cells = line.split(|&byte| {
        is_quoted ^= byte == b'"';
        byte == delimiter && !is_quoted
    });
    let name = |cell| {
        let cell = String::from_utf8_lossy(cell).to_lowercase();
        cell.trim_matches(|c: char| c == '"' || c.is_whitespace()).replace([' ', '-'], "_")
    };
    cells.map(name).collect()
}

/// One row's cells, end to end.
pub(crate) struct Row {
    columns: Arc<[Option<Column>]>,
    cells: Vec<u8>,
    ends: Vec<usize>,
}

impl Row {
    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn record(&self, encoding: &'static Encoding) -> Result<Record, Fault> {
        let (mut record, mut start) = (Record::default(), 0);
        for (column, &end) in self.columns.iter().zip(&self.ends) {
            if let Some(column) = column {
                column.fill(&mut record, &utf8(&self.cells[start..end], encoding)?);
            }
            start = end;
        }
        Ok(record)
    }
}

pub(crate) struct Rows {
    reader: Reader,
    parser: csv_core::Reader,
    columns: Arc<[Option<Column>]>,
    /// The number of columns up to the last that has a name.
    named: usize,
    cells: Vec<u8>,
    first_line: usize,
}

impl Rows {
    pub fn new(source: Source) -> Result<Rows, Fault> {
        let head = source.head();
        let header = Header::find(head).ok_or_else(|| {
            Fault::Content(
                "the table has no header with a \"text\" or \"plain_text\" column".into(),
            )
        })?;
        let is_repeated = |(at, name): &(usize, &String)| {
            Column::named(name).is_some() && header.names[..*at].contains(name)
        };
        if let Some((_, name)) = header.names.iter().enumerate().find(is_repeated) {
            return Err(Fault::Content(format!("the table has two {name:?} columns")));
        }
        // Where quotes are doubled, a quote after a backslash is doubled too, or ends its cell.
        let is_escaped_quote = |three: &[u8]| matches!(three, [b'\\', b'"', next] if ![b'"', b'\r', b'\n', header.delimiter].contains(next));
        let has_escapes = !header.has("text") || head.windows(3).any(is_escaped_quote);
        let mut parser = ReaderBuilder::new()
            .delimiter(header.delimiter)
            .escape(has_escapes.then_some(b'\\'))
            .build();
        let first_line = 1 + memchr::memchr_iter(b'\n', &head[..header.end]).count();
        parser.set_line(first_line as u64);
        Ok(Rows {
            parser,
            columns: header.names.iter().map(|name| Column::named(name)).collect(),
            named: header.names.iter().rposition(|name| !name.is_empty()).map_or(0, |at| at + 1),
            cells: vec![0; 1 << 16],
            first_line,
            reader: source.skip(header.end).into_reader(),
        })
    }

    /// Passes line ends, so that a row's line is its own, and tells whether a row follows.
    fn find_start(&mut self, passed: &mut usize) -> Result<bool, Fault> {
        loop {
            self.first_line = self.parser.line() as usize;
            check_run(*passed)?;
            let buffer = self.reader.fill_buf().map_err(Fault::Rest)?;
            let blank = buffer.iter().take_while(|byte| matches!(byte, b'\r' | b'\n' | 0x1a));
            let blank = &buffer[..blank.count()];
            if blank.is_empty() {
                return Ok(!buffer.is_empty());
            }
            let (length, lines) = (blank.len(), memchr::memchr_iter(b'\n', blank).count());
            self.parser.set_line(self.parser.line() + lines as u64);
            self.reader.consume(length);
            *passed += length;
        }
    }

    /// Reads a row into `cells`, and gives the end of each, unless the row is too large.
    fn read_row(&mut self, passed: &mut usize) -> Result<Option<Vec<usize>>, Fault> {
        let mut ends = vec![0; self.columns.len() + 1];
        let (mut written, mut count, mut fits) = (0, 0, true);
        loop {
            let buffer = self.reader.fill_buf().map_err(Fault::Rest)?;
            // The parser would close an open quotation at the file's end, but not at a line's.
            let is_last = buffer.is_empty();
            let input = if is_last { b"\n" } else { buffer };
            let (result, read, bytes, cells) =
                self.parser.read_record(input, &mut self.cells[written..], &mut ends[count..]);
            self.reader.consume(if is_last { 0 } else { read });
            (written, count, *passed) = (written + bytes, count + cells, *passed + read);
            check_run(*passed)?;
            match result {
                ReadRecordResult::InputEmpty if is_last => {
                    return Err(Fault::Record("a quoted cell is never closed".into()));
                }
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::OutputFull if written >= limits::DOCUMENT => {
                    (written, fits) = (0, false);
                }
                ReadRecordResult::OutputFull => self.cells.resize(2 * written, 0),
                ReadRecordResult::OutputEndsFull
                    if count * size_of::<usize>() >= limits::DOCUMENT =>
                {
                    (count, fits) = (0, false);
                }
                ReadRecordResult::OutputEndsFull => ends.resize(2 * count, 0),
                ReadRecordResult::Record | ReadRecordResult::End => {
                    ends.truncate(count);
                    return Ok(fits.then_some(ends));
                }
            }
        }
    }
}

impl Cutter for Rows {
    fn first_line(&self) -> usize {
        self.first_line
    }

    fn cut(&mut self) -> Result<Option<Cut>, Fault> {
        let mut passed = 0;
        while self.find_start(&mut passed)? {
            let line = self.first_line;
            let Some(ends) = self.read_row(&mut passed)? else {
                return Ok(Some(Err((line, Fault::TooLarge(limits::DOCUMENT)))));
            };
            let cells = &self.cells[..ends.last().copied().unwrap_or(0)];
            if cells.trim_ascii().is_empty() {
                continue;
            }
            let (found, wanted) = (ends.len(), self.columns.len());
            let has_extra = found > wanted && ends[wanted - 1] < cells.len();
            return Ok(Some(if found < self.named || has_extra {
                Err((
                    line,
                    Fault::Record(format!("the header has {wanted} cells, and it has {found}")),
                ))
            } else {
                let row = Row { columns: self.columns.clone(), cells: cells.to_vec(), ends };
                Ok(Raw::Row { line, row })
            }));
        }
        Ok(None)
    }
}
