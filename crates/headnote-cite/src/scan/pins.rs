//! Pin citations: ", 209-10 & n.3", "at *4", "¶ 12".

use std::ops::Range;

use crate::text::Text;

const MOST_PINS: usize = 200;

/// The pin that follows a citation ending at `at`, without its "at".
pub(super) fn pin(text: Text, at: usize) -> Option<Range<usize>> {
    let comma = text.space(at);
    let has_comma = text.byte(comma) == b',';
    let next = if has_comma { text.space(comma + 1) } else { comma };
    // At the start of a line, "¶ 32." numbers the opinion's own paragraph.
    if text.eat(next, "¶").is_some()
        && text.before(at) == b'.'
        && text.slice(at..next).contains('\n')
    {
        let end = item(text, next)?;
        if text.byte(text.gap(text.skip(end, b'.'))).is_ascii_uppercase() {
            return None;
        }
    }
    match marked_pin(text, text.gap(next)) {
        None if has_comma => list(text, text.gap(next), false),
        found => found,
    }
}

/// The ", *3" after a Westlaw or Lexis number. Elsewhere it would be a page mark.
pub(super) fn starred_pin(text: Text, at: usize) -> Option<Range<usize>> {
    let start = text.space(text.eat(at, ",")?);
    list(text, start, false).filter(|_| text.byte(start) == b'*')
}

/// A pin that "at", "p.", "n." or "¶" announces.
pub(super) fn marked_pin(text: Text, at: usize) -> Option<Range<usize>> {
    let after_at = text.word(at, &["at"]).map_or(at, |end| text.space(end));
    let page = text.word(text.gap(after_at), &["p", "pp", "page", "pages"]);
    let start = page.filter(|_| text.byte(after_at) != b'P').map_or(after_at, |end| text.gap(end));
    if start > at || text.eat(at, "¶").is_some() {
        let past_mark = text.gap(start);
        return list(text, if text.number(past_mark).is_some() { past_mark } else { start }, true);
    }
    footnote(text, at).map(|end| at..end)
}

pub(super) fn list(text: Text, start: usize, marked: bool) -> Option<Range<usize>> {
    let mut end = item(text, start).filter(|&end| marked || stands_alone(text, end))?;
    for _ in 0..MOST_PINS {
        let past_stars = text.comma_gap(end);
        let before_stars = text.space(text.skip(end, b','));
        let after_comma = if text.byte(start) == b'*' { before_stars } else { past_stars };
        let joint = text.eat(after_comma, "&").or_else(|| text.word(after_comma, &["and"]));
        let next = joint.map_or(after_comma, |joint| text.gap(joint));
        let joined = joint.is_some() || text.byte(text.gap(end)) == b',';
        let page = || item(text, next).filter(|&end| joined && stands_alone(text, end));
        match footnote(text, next).or_else(page) {
            Some(next_end) => end = next_end,
            None => break,
        }
    }
    Some(start..end)
}

/// A page, paragraph or transcript line, or a range of them.
fn item(text: Text, at: usize) -> Option<usize> {
    let point = |mut at: usize| {
        for _ in 0..2 {
            at = text.eat(at, "¶").or_else(|| text.eat(at, "*")).map_or(at, |end| text.space(end));
        }
        let end = text.number(at)?;
        Some(text.eat(end, ":").and_then(|line| text.number(line)).unwrap_or(end))
    };
    let end = point(at)?;
    let last =
        text.dash(text.space(end)).and_then(|dash| point(text.gap(dash)).or_else(|| point(dash)));
    Some(last.unwrap_or(end))
}

fn footnote(text: Text, at: usize) -> Option<usize> {
    if !text.byte(at).is_ascii_lowercase() {
        return None;
    }
    item(text, text.gap(text.word(at, &["n", "nn", "fn", "fns", "note", "footnote"])?))
}

/// A number that a word follows is the next volume, or prose.
fn stands_alone(text: Text, end: usize) -> bool {
    let next = text.dash(end).unwrap_or_else(|| text.gap(end));
    !text.byte(next).is_ascii_alphabetic()
        || (text.byte(next).is_ascii_lowercase()
            && text.word(next, &["n", "nn", "fn", "note", "footnote", "and", "et"]).is_some())
}
