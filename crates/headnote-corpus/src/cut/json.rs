//! Finds where JSON records end, without parsing them.

use std::io::BufRead;

use memchr::{memchr_iter, memchr2, memchr3};

use super::{Cutter, check_run};
use crate::error::Fault;
use crate::limits;
use crate::pending::{Cut, Raw};
use crate::source::{Reader, Source};

/// The records of JSON Lines, of an array, or of a series of values.
pub(crate) struct Records {
    reader: Reader,
    is_by_line: bool,
    is_in_array: bool,
    is_first: bool,
    line: usize,
    first_line: usize,
}

impl Records {
    /// Cuts at line ends, unless the file is plainly an array or indented.
    pub fn of_lines(source: Source) -> Records {
        let head = source.head().trim_ascii_start();
        let first_line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let is_array =
            matches!(head, [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{"));
        let is_by_line = !is_array && first_line.trim_ascii_end() != b"{";
        Records { is_by_line, ..Records::of_values(source) }
    }

    /// Cuts where brackets close.
    pub fn of_values(source: Source) -> Records {
        Records {
            reader: source.into_reader(),
            is_by_line: false,
            is_in_array: false,
            is_first: true,
            line: 1,
            first_line: 1,
        }
    }

    /// Passes what lies between records, and tells whether another follows.
    fn find_start(&mut self) -> Result<bool, Fault> {
        let (mut passed, mut last) = (0, 0);
        loop {
            self.first_line = self.line;
            check_run(passed)?;
            let buffer = self.reader.fill_buf().map_err(Fault::Rest)?;
            if buffer.is_empty() && self.is_in_array {
                return Err(Fault::Record("the file ends before its array does".into()));
            } else if buffer.is_empty() {
                return Ok(false);
            }
            let start = buffer.iter().position(|&byte| {
                let follows_return = std::mem::replace(&mut last, byte) == b'\r';
                match byte {
                    b'\n' if follows_return => {}
                    b'\n' | b'\r' => self.line += 1,
                    // Old Windows tools end a file with Ctrl-Z.
                    b' ' | b'\t' | 0x1a => {}
                    // Files that were joined keep their byte-order marks.
                    0xef | 0xbb | 0xbf => {}
                    b'[' if !self.is_by_line && !self.is_in_array => self.is_in_array = true,
                    b']' if self.is_in_array => self.is_in_array = false,
                    b',' if !self.is_by_line => {}
                    _ => return true,
                }
                false
            });
            let length = start.unwrap_or(buffer.len());
            self.reader.consume(length);
            passed += length;
            if start.is_some() {
                self.first_line = self.line;
                return Ok(true);
            }
        }
    }
}

impl Cutter for Records {
    fn first_line(&self) -> usize {
        self.first_line
    }

    fn cut(&mut self) -> Result<Option<Cut>, Fault> {
        if !self.find_start()? {
            return Ok(None);
        }
        let (mut bytes, mut length) = (Vec::new(), 0);
        let mut value = Value { is_in_array: self.is_in_array, ..Value::default() };
        loop {
            let buffer = self.reader.fill_buf().map_err(Fault::Rest)?;
            let end =
                if self.is_by_line { memchr2(b'\n', b'\r', buffer) } else { value.end(buffer) };
            let piece = &buffer[..end.unwrap_or(buffer.len())];
            let (taken, is_last) = (piece.len(), buffer.is_empty());
            let ends_line = matches!(buffer.get(taken), Some(b'\n' | b'\r'));
            length += taken;
            if length <= limits::DOCUMENT {
                bytes.extend_from_slice(piece);
            }
            if !self.is_by_line {
                self.line += memchr_iter(b'\n', piece).count();
            }
            self.reader.consume(taken);
            check_run(length)?;
            // A record that the file's end cuts short makes its own report.
            self.is_in_array &= !is_last;
            if is_last || end.is_some() {
                let line = self.first_line;
                // A first record that fills its line shows JSON Lines, which are quicker to cut.
                let fills_line = ends_line && line == self.line && !self.is_in_array;
                self.is_by_line |=
                    std::mem::take(&mut self.is_first) && fills_line && bytes.ends_with(b"}");
                return Ok(Some(match length {
                    ..=limits::DOCUMENT => Ok(Raw::Json { line, bytes }),
                    _ => Err((line, Fault::TooLarge(limits::DOCUMENT))),
                }));
            }
        }
    }
}

/// How far the search for the end of a value has come.
#[derive(Default)]
struct Value {
    is_in_array: bool,
    depth: usize,
    is_in_string: bool,
    is_escaped: bool,
    first: Option<u8>,
    /// The last byte outside a string, white space aside.
    last: Option<u8>,
}

impl Value {
    /// The value's length in `bytes`, if it ends there. A broken one ends where the next starts.
    fn end(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while at < bytes.len() {
            if std::mem::take(&mut self.is_escaped) {
                at += 1;
            } else if self.is_in_string {
                at += memchr3(b'"', b'\\', b'\n', &bytes[at..])? + 1;
                self.is_escaped = bytes[at - 1] == b'\\';
                self.is_in_string = self.is_escaped;
            } else {
                let byte = bytes[at];
                let first = *self.first.get_or_insert(byte);
                let is_bare = self.depth == 0 && self.last.is_some();
                let lacks_key = self.depth == 1 && first == b'{' && self.last != Some(b':');
                match byte {
                    b'{' if is_bare || lacks_key => return Some(at),
                    b'\n' if is_bare => return Some(at),
                    b',' | b']' if is_bare && self.is_in_array => return Some(at),
                    b'"' => self.is_in_string = true,
                    b'{' | b'[' => self.depth += 1,
                    b'}' | b']' if self.depth == 1 => return Some(at + 1),
                    b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                    _ => {}
                }
                if !matches!(byte, b' ' | b'\t' | b'\r' | b'\n') {
                    self.last = Some(byte);
                }
                at += 1;
            }
        }
        None
    }
}
