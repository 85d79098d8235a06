//! Joins printed lines into paragraphs.

use super::hyphens::Words;
use super::{Line, leading, margins, notes, quantile};

/// The fewest lines that show a page's own margins.
const FULL_PAGE: usize = 8;

/// A line, measured from its page's left margin.
#[derive(Clone, Copy)]
struct Placed<'a> {
    line: &'a Line,
    start: f32,
    end: f32,
    /// The width of the page's text.
    measure: f32,
    /// The distance from the line above, if that is on the same page.
    gap: Option<f32>,
    /// It is not the first line of its paragraph.
    runs_on: bool,
    /// The start of the line below.
    next_start: f32,
}

/// Writes each paragraph as one line.
pub(super) fn write(pages: &[Vec<Line>], words: &Words, out: &mut String) {
    let leading = leading(pages);
    let margins: Vec<_> = pages.iter().map(|page| margins(page)).collect();
    let widths = margins.iter().map(|(left, right)| right - left);
    let usual = quantile(widths.filter(|&width| width > 0.0), 0.6);
    let mut last: Option<Placed<'_>> = None;
    for (page, &(left, right)) in pages.iter().zip(&margins) {
        let measure = if page.len() < FULL_PAGE { usual.max(right - left) } else { right - left };
        for (at, line) in page.iter().enumerate() {
            let gap = at.checked_sub(1).map(|above| line.baseline - page[above].baseline);
            let (start, end) = (line.left - left, line.right - left);
            let next_start = page.get(at + 1).map_or(start, |below| below.left - left);
            let mut next =
                Placed { line, start, end, measure, gap, runs_on: last.is_some(), next_start };
            match last {
                Some(last) if ends_paragraph(&last, &next, leading) => {
                    out.push('\n');
                    (next.gap, next.runs_on) = (None, false);
                }
                Some(last) => words.join(out, &last.line.text, &line.text),
                None => {}
            }
            out.extend(line.text.split('\u{ad}'));
            last = Some(next);
        }
    }
    if last.is_some() {
        out.push('\n');
    }
}

fn ends_paragraph(last: &Placed<'_>, next: &Placed<'_>, leading: f32) -> bool {
    let (above, text) = (last.line, next.line.text.as_str());
    if notes::mark(next.line).is_some_and(|mark| mark.is_raised) {
        return true;
    }
    let first_word = text.split(' ').next().unwrap_or_default();
    let is_lettered = matches!(first_word.as_bytes(), [letter, b'.'] if *letter != b'v');
    if text.starts_with(char::is_lowercase) && !is_lettered || above.text.ends_with(['-', '\u{ad}'])
    {
        return false;
    }
    // A block quotation is set in from both margins.
    let inset =
        last.start.min(next.start).min(if last.runs_on { f32::MAX } else { next.next_start });
    let inset = inset.min(0.15 * last.measure).max(0.0);
    let word = (next.end - next.start) * (first_word.len() + 1) as f32 / text.len().max(1) as f32;
    // The share of the line that would still be empty had the next word been set on it.
    let room = (last.measure - inset - last.end - word.min(0.3 * last.measure)) / last.measure;
    let is_apart = next.gap.is_some_and(|gap| gap > 1.3 * leading.max(last.gap.unwrap_or(0.0)));
    let is_indented = next.start > last.start + 0.6 * above.size;
    let is_centred = last.start > 0.12 * last.measure
        && (last.measure - last.end - last.start).abs() < 0.1 * last.measure;
    let is_resized = above.differs_in_size(next.line);
    let is_heading = !last.runs_on && last.end < 0.94 * last.measure;
    let is_set_off = is_apart && (is_resized || is_heading || is_centred || room > 0.08);
    if above.is_closed() && !ends_in_abbreviation(&above.text) {
        room > 0.08 || is_indented || is_apart || is_resized
    } else {
        room > 0.25
            || is_set_off
            || is_centred && room > 0.08
            || above.is_closed() && is_indented && next.next_start < next.start
    }
}

/// "v.", "No.", "U.S.C.".
pub(super) fn ends_in_abbreviation(text: &str) -> bool {
    let word = text.rsplit([' ', '(']).next().and_then(|word| word.strip_suffix('.'));
    word.is_some_and(|word| {
        ["v", "n", "p", "pp"].contains(&word)
            || word.starts_with(char::is_uppercase) && (word.len() <= 3 || word.contains('.'))
    })
}
