//! A file's bytes: counted, decompressed and turned into UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use crate::error::Fault;

const HEAD: usize = 8 << 10;
const BUFFER: usize = 128 << 10;

type Bytes = Box<dyn Read + Send>;
pub(crate) type Reader = BufReader<Bytes>;

/// A stream whose first bytes can be looked at.
pub(crate) struct Source {
    head: Vec<u8>,
    rest: Bytes,
}

impl Source {
    /// Opens a file, or standard input for `-`, and adds what is read from it to `count`.
    pub fn open(path: &Path, count: Arc<AtomicU64>) -> Result<Source, Fault> {
        let file: Bytes = match path.to_str() {
            Some("-") => Box::new(io::stdin()),
            _ => Box::new(File::open(path)?),
        };
        Source::new(Counted { file, count }).decompressed()
    }

    fn new(mut reader: impl Read + Send + 'static) -> Source {
        let mut head = Vec::with_capacity(HEAD);
        let rest: Bytes = match reader.by_ref().take(HEAD as u64).read_to_end(&mut head) {
            Ok(HEAD) => Box::new(reader),
            Ok(_) => Box::new(io::empty()),
            // The records before the fault are still good.
            Err(error) => Box::new(Failed(Some(error))),
        };
        Source { head, rest }
    }

    pub fn head(&self) -> &[u8] {
        &self.head
    }

    pub fn skip(mut self, bytes: usize) -> Source {
        self.head.drain(..bytes);
        self
    }

    fn into_bytes(self) -> Bytes {
        Box::new(Cursor::new(self.head).chain(self.rest))
    }

    pub fn into_reader(self) -> Reader {
        BufReader::with_capacity(BUFFER, self.into_bytes())
    }

    pub fn read_all(mut self, limit: usize) -> Result<Vec<u8>, Fault> {
        self.rest.take((limit + 1 - self.head.len()) as u64).read_to_end(&mut self.head)?;
        if self.head.len() > limit { Err(Fault::TooLarge(limit)) } else { Ok(self.head) }
    }

    fn decompressed(self) -> Result<Source, Fault> {
        macro_rules! with {
            ($feature:literal, $decoder:expr) => {{
                #[cfg(feature = $feature)]
                return Ok(Source::new($decoder));
                #[cfg(not(feature = $feature))]
                return Err(Fault::Feature($feature));
            }};
        }
        match self.head[..] {
            [0x1f, 0x8b, ..] => {
                with!("gzip", flate2::bufread::MultiGzDecoder::new(self.into_reader()))
            }
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                with!("bzip2", bzip2::bufread::MultiBzDecoder::new(self.into_reader()))
            }
            [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => with!("xz", {
                use liblzma::stream::{CONCATENATED, Stream};
                let memory = crate::limits::CONTAINER as u64;
                let stream = Stream::new_stream_decoder(memory, CONCATENATED);
                let stream = stream.map_err(io::Error::from)?;
                liblzma::bufread::XzDecoder::new_stream(self.into_reader(), stream)
            }),
            // Parallel compressors start with a skippable frame.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                with!("zstd", zstd::Decoder::with_buffer(self.into_reader())?)
            }
            _ => Ok(self),
        }
    }

    /// The stream as UTF-8, and the encoding that it had. What does not decode stays invalid, so
    /// that only its own record fails.
    pub fn into_utf8(self, given: &'static Encoding) -> Result<(Source, &'static Encoding), Fault> {
        let (encoding, mark) = Encoding::for_bom(&self.head).unwrap_or((given, 0));
        let mut source = self.skip(mark);
        if encoding != UTF_8 {
            let decoder = Some(encoding.new_decoder_without_bom_handling());
            let output = Cursor::default();
            source = Source::new(Transcoded { input: source.into_reader(), decoder, output });
        }
        // UTF-16 and binary files can pass as UTF-8, but no text has so many zeros.
        if memchr::memchr_iter(0, &source.head).count() * 4 > source.head.len() {
            return Err(Fault::Encoding(encoding.name()));
        }
        Ok((source, encoding))
    }
}

struct Counted {
    file: Bytes,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        self.count.fetch_add(read as u64, Ordering::Relaxed);
        Ok(read)
    }
}

struct Failed(Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

struct Transcoded {
    input: Reader,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    output: Cursor<Vec<u8>>,
}

impl Read for Transcoded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const NEVER_UTF8: u8 = 0xff;
        while self.output.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let input = self.input.fill_buf()?;
            let (is_last, mut output) = (input.is_empty(), vec![0; HEAD]);
            let (result, read, written) =
                decoder.decode_to_utf8_without_replacement(input, &mut output, is_last);
            output.truncate(written);
            match result {
                DecoderResult::Malformed(..) => output.push(NEVER_UTF8),
                DecoderResult::InputEmpty if is_last => self.decoder = None,
                _ => {}
            }
            self.input.consume(read);
            self.output = Cursor::new(output);
        }
        self.output.read(buffer)
    }
}
