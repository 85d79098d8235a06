//! The text of a PDF.

mod glyphs;
mod layout;

use std::cell::Cell;
use std::io::{self, Read};
use std::panic::{self, UnwindSafe};
use std::sync::Once;

use hayro_interpret::hayro_syntax::{LoadPdfError, Pdf};
use hayro_interpret::kurbo::Rect;
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, RenderContent, TransformExt, interpret_page,
};
use memchr::memmem;

use self::glyphs::Sheet;
use crate::error::Fault;
use crate::{limits, pages};

/// A scan may bear a filing stamp as text, but no page of an opinion has so little.
const FEWEST_LETTERS: usize = 120;

/// The text, and a complaint if most pages are scans.
pub(crate) fn text(bytes: Vec<u8>) -> Result<(String, Option<Fault>), Fault> {
    check_streams(&bytes)?;
    quietly(|| read(bytes)).unwrap_or_else(|| Err(refusal("the PDF is damaged")))
}

fn refusal(why: &str) -> Fault {
    Fault::Content(why.into())
}

fn read(bytes: Vec<u8>) -> Result<(String, Option<Fault>), Fault> {
    let tail = &bytes[bytes.len().saturating_sub(1 << 16)..];
    // The library would salvage some pages, and the loss of the others would go unseen.
    if bytes.trim_ascii_start().starts_with(b"%PDF") && memmem::rfind(tail, b"%%EOF").is_none() {
        return Err(refusal("the PDF is damaged: its end is missing"));
    }
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(_) => refusal("the PDF needs a password"),
        LoadPdfError::Invalid => refusal("not a PDF, or a damaged one"),
    })?;
    let cache = InterpreterCache::new();
    let settings =
        InterpreterSettings { render_content: RenderContent::PAGE, ..Default::default() };
    let (mut sheets, mut room) = (Vec::new(), limits::DOCUMENT);
    for (page, number) in pdf.pages().iter().zip(1..) {
        if page.raw().contains_key(b"Contents") && page.page_stream().is_none() {
            return Err(refusal(&format!("the PDF is damaged on page {number}")));
        }
        let (width, height) = page.render_dimensions();
        let area = Rect::new(0.0, 0.0, width.into(), height.into());
        let transform = page.initial_transform(true).to_kurbo();
        let mut context = Context::new(transform, area, &cache, pdf.xref(), settings.clone());
        let mut sheet = Sheet::new(room);
        interpret_page(page, &mut context, &mut sheet);
        room = sheet.room.ok_or(Fault::TooLarge(limits::DOCUMENT))?;
        sheets.push(sheet);
    }
    let sum = |count: fn(&Sheet) -> usize| sheets.iter().map(count).sum::<usize>();
    let (known, unknown) = (sum(|sheet| sheet.known), sum(|sheet| sheet.unknown));
    let scanned = sum(|sheet| usize::from(sheet.is_pictured && sheet.known < FEWEST_LETTERS));
    if unknown > known / 4 {
        return Err(refusal("the PDF's fonts do not say which letters they draw; run OCR on it"));
    }
    let count = sheets.len();
    let text = pages::text(layout::columns(sheets), false);
    if text.is_empty() || scanned == count {
        return Err(refusal("the PDF has no text, and is probably a scan; run OCR on it"));
    }
    // A few pictured pages are maps or exhibits.
    let complaint =
        format!("{scanned} of the PDF's {count} pages are scans without text; run OCR on it");
    Ok((text, (2 * scanned > count).then(|| refusal(&complaint))))
}

/// Refuses a file with a stream that inflates past the limit, since the library sets none.
fn check_streams(bytes: &[u8]) -> Result<(), Fault> {
    const BEST_RATIO: usize = 1032;
    let mut start = 0;
    for end in memmem::find_iter(bytes, b"endstream") {
        let object = &bytes[std::mem::replace(&mut start, end + b"endstream".len())..end];
        if object.len() > limits::CONTAINER / BEST_RATIO
            && let Some(at) = memmem::find(object, b"stream")
        {
            let stream = object[at + b"stream".len()..].trim_ascii_start();
            let limit = limits::CONTAINER as u64;
            let mut inflated = flate2::bufread::ZlibDecoder::new(stream).take(limit + 1);
            if io::copy(&mut inflated, &mut io::sink()).is_ok_and(|length| length > limit) {
                return Err(Fault::TooLarge(limits::CONTAINER));
            }
        }
    }
    Ok(())
}

/// Runs `work`, and gives `None`, with nothing printed, if it panics.
///
/// Only the process's hook can silence a panic. The one set here passes on all other panics.
fn quietly<T>(work: impl FnOnce() -> T + UnwindSafe) -> Option<T> {
    thread_local!(static IS_QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_QUIET.get() || cfg!(panic = "abort") {
                earlier(panic);
            }
        }));
    });
    IS_QUIET.set(true);
    let result = panic::catch_unwind(work).ok();
    IS_QUIET.set(false);
    result
}

#[cfg(test)]
mod tests {
    use super::quietly;

    #[test]
    fn a_panic_is_contained() {
        assert_eq!(quietly(|| -> u8 { panic!("a damaged font") }), None);
        assert_eq!(quietly(|| 1), Some(1));
    }
}
