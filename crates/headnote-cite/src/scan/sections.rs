//! Section numbers, subsection paths, ranges and lists.

use std::borrow::Cow;
use std::ops::Range;

use crate::provision::{Place, labels, natural, roman};
use crate::text::{Text, value};

const DEEPEST_PATH: usize = 10;
const LONGEST_NUMBER: usize = 48;
const LONGEST_LIST: usize = 64;

/// What is known about how the numbers at hand are written.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// "§§" or "sections" came before.
    pub plural: bool,
    /// The numbers are the United States Code's, which have no period, and a hyphen only after
    /// a letter.
    pub federal: bool,
}

pub(super) struct Item<'t> {
    pub span: Range<usize>,
    pub place: Place<'t>,
}

/// "§", "§§", "section" or "secs." at `at`: where the number starts, and whether it is plural.
pub(super) fn sign(text: Text, at: usize) -> Option<(usize, bool)> {
    if let Some(end) = text.eat(at, "§") {
        let second = text.eat(text.comma_gap(end), "§");
        let at = text.gap(second.unwrap_or(end));
        // Scanners leave specks after the sign.
        let speck =
            [".", ",", "'", "-", "]", "•", "■"].iter().find_map(|speck| text.eat(at, speck));
        let past_speck = speck.map(|end| text.gap(end)).filter(|&at| text.number(at).is_some());
        return Some((past_speck.unwrap_or(at), second.is_some()));
    }
    let singular = text.label(at, &["section", "sec", "sect", "subsection", "subsec"]);
    let end = singular.or_else(|| text.label(at, &["sections", "secs", "subsections"]))?;
    let is_agency = text.slice(at..end) == "SEC";
    (!is_agency).then(|| (text.gap(end), singular.is_none()))
}

/// The provisions listed from `at` on. The first item's span starts at its number.
pub(super) fn list<'t>(
    text: Text<'t>,
    at: usize,
    style: Style,
    items: &mut Vec<Item<'t>>,
) -> Option<()> {
    items.clear();
    items.push(item(text, at, style)?);
    while items.len() < LONGEST_LIST {
        let Some(next) = items.last().and_then(|last| next_item(text, last, style)) else { break };
        items.push(next);
    }
    Some(())
}

fn next_item<'t>(text: Text<'t>, last: &Item<'t>, style: Style) -> Option<Item<'t>> {
    let mut at = text.gap(last.span.end);
    if style.plural && text.byte(at) == b'(' {
        at = text.gap(text.closing(at, 120)?);
    }
    let after_comma = if text.byte(at) == b',' || (style.plural && text.byte(at) == b';') {
        text.gap(at + 1)
    } else {
        at
    };
    let joint = text
        .eat(after_comma, "and/or")
        .or_else(|| text.eat(after_comma, "&"))
        .or_else(|| text.word(after_comma, &["and", "or"]));
    let start = joint.map_or(after_comma, |joint| text.gap(joint));
    if start == at {
        return None;
    }
    if text.byte(start) == b'(' {
        let (tail, end) = path(text, start, &last.place.path);
        let path = sibling(&last.place.path, &tail)?;
        // "under § 5(a), (2) that ..." numbers a clause of the sentence.
        let next = text.gap(end);
        let is_clause = joint.is_none()
            && text.byte(next).is_ascii_alphabetic()
            && text.word(next, &["and", "or", "of"]).is_none();
        let place =
            Place { section: last.place.section.clone(), path: path.into(), ..Place::default() };
        return (!is_clause && text.byte(at) != b';').then_some(Item { span: start..end, place });
    }
    if !text.byte(start).is_ascii_digit() {
        return None;
    }
    let next = item(text, start, style)?;
    let (a, b) = (&last.place.section, &next.place.section);
    let following = text.gap(next.span.end);
    let starts_other =
        text.byte(following).is_ascii_uppercase() || text.byte(text.comma_gap(following)) == b'U';
    let shape =
        |number: &str| number.bytes().filter(|byte| matches!(byte, b'.' | b'-' | b':')).count();
    let is_year = text.year(start).is_some()
        && next.place.path.is_empty()
        && value(a).unwrap_or(0).abs_diff(value(b).unwrap_or(0)) > 60;
    let alike = shape(a) == shape(b) && a.len().abs_diff(b.len()) <= 1 && b.len() >= 3 && !is_year;
    let is_count = text.byte(following).is_ascii_lowercase()
        && next.place.path.is_empty()
        && joint.is_none()
        && text.word(following, &["and", "or"]).is_none();
    let fits = if style.plural {
        (shape(a) > 0) == (shape(b) > 0) || style.federal || !next.place.path.is_empty()
    } else {
        alike && !is_count
    };
    (fits && !starts_other).then_some(next)
}

/// The path that `tail` names beside `path`: "(a)(1)" and "(2)" give "(a)(2)".
fn sibling(path: &str, tail: &str) -> Option<String> {
    let first = labels(tail).next()?;
    let sort = |label: &str| {
        label.bytes().next().map(|byte| (byte.is_ascii_digit(), byte.is_ascii_uppercase()))
    };
    let is_numeral = |label: &str| roman(label).is_some();
    let depths = labels(path).enumerate().filter(|&(depth, label)| {
        sort(label) == sort(first) && (depth < 2 || is_numeral(label) == is_numeral(first))
    });
    let (depth, _) = depths.last()?;
    let kept: usize = labels(path).take(depth).map(|label| label.len() + 2).sum();
    Some(format!("{}{tail}", &path[..kept]))
}

fn item<'t>(text: Text<'t>, start: usize, style: Style) -> Option<Item<'t>> {
    let (section, mut end) = number(text, start, style)?;
    let mut place = Place { section, ..Place::default() };
    if let Some((first, last)) = split_range(&place.section, style) {
        let (path, path_end) = path(text, end, "");
        place = Place {
            section: first.into(),
            end: Some(Box::new((last, path.into_owned()))),
            ..place
        };
        end = path_end;
    } else {
        (place.path, end) = path(text, end, "");
        end = subdivision(text, end, &mut place).unwrap_or(end);
        end = range_end(text, end, style, &mut place).unwrap_or(end);
    }
    let next = text.comma_gap(end);
    if let Some(seq) = text.word(next, &["et"]).and_then(|et| text.word(text.gap(et), &["seq"])) {
        (place.et_seq, end) = (true, seq);
    } else if let Some(after) = text.eat(next, "note").or_else(|| text.eat(next, "(note)")) {
        let following = text.byte(text.gap(after));
        let is_verb = text.eat(text.gap(after), "that").is_some();
        if !text.byte(after).is_ascii_alphabetic() && !following.is_ascii_digit() && !is_verb {
            (place.note, end) = (true, after);
        }
    }
    Some(Item { span: start..end, place })
}

/// A number such as 2252A, 2000e-3, 240.14a-9, 10A:16-11.1 or 1.263(a)-4.
pub(super) fn number<'t>(
    text: Text<'t>,
    start: usize,
    style: Style,
) -> Option<(Cow<'t, str>, usize)> {
    let mut end = if text.number(start).is_some() { start } else { lettered_start(text, start)? };
    if let Some(end) = spaced_guideline(text, start) {
        return Some((
            text.slice(start..end).replace(char::is_whitespace, "").replace('l', "1").into(),
            end,
        ));
    }
    while end < start + LONGEST_NUMBER {
        end = text.number(end).unwrap_or(end);
        let letters = text.letters(end);
        if is_suffix(text.slice(end..letters)) {
            end = letters;
            if text.byte(end).is_ascii_digit() {
                continue;
            }
        }
        let next = match text.byte(end) {
            // A line once broke after the period in "581.-103".
            b'.' | b':' | b'/' if !style.federal => text.skip(end + 1, b'-'),
            b'(' if text.slice(start..end).contains('.') => match inner_brackets(text, end) {
                Some(next) => next,
                None => break,
            },
            // Illinois prints a spaced dash: "14 — 2".
            b' ' | b'\n' | b'\r' if !style.federal => match text.eat(text.space(end), "—") {
                Some(dash) => text.space(dash),
                None => break,
            },
            _ => match text.dash(end) {
                Some(next) if text.letters(next) == next + 1 => next,
                Some(next) if text.number(text.gap(next)).is_some() => text.gap(next),
                _ => break,
            },
        };
        if text.number(next).is_none() && text.dash(end).is_none() {
            break;
        }
        end = next;
    }
    Some((clean_number(text.slice(start..end)), end))
}

/// Steps over the letters that open a number: "C-68", the scanned "l-204" and, after a sign,
/// "NR 353.01" or "VI.J".
fn lettered_start(text: Text, start: usize) -> Option<usize> {
    let end = text.letters(start);
    let letters = text.slice(start..end);
    let is_capital = text.byte(start).is_ascii_uppercase();
    let after_dash = text.dash(end).unwrap_or(end);
    if ((is_capital && letters.len() == 1) || matches!(letters, "l" | "ll"))
        && text.byte(after_dash).is_ascii_digit()
    {
        return Some(after_dash);
    }
    if !text.slice(0..text.gap_back(start)).ends_with('§') {
        return None;
    }
    if text.byte(start) == b'l' && letters.len() <= 2 {
        return Some(end);
    }
    let number = text.gap(end);
    if is_capital
        && letters.len() <= 5
        && text.byte(number).is_ascii_digit()
        && text.byte(text.digits(number)) == b'.'
    {
        return Some(number);
    }
    let is_outline = is_capital && (letters.len() == 1 || roman(letters).is_some());
    let has_letter = text.byte(end) == b'.'
        && text.byte(end + 1).is_ascii_uppercase()
        && text.letters(end + 1) == end + 2;
    is_outline.then_some(if has_letter { end + 2 } else { end })
}

/// Scanners space out a guideline's number: "5 G 1.1".
fn spaced_guideline(text: Text, start: usize) -> Option<usize> {
    let letter = text.space(start + 1);
    let part = text.space(letter + 1);
    if !text.byte(letter).is_ascii_uppercase()
        || ![start, part].iter().all(|&at| matches!(text.byte(at), b'1'..=b'9' | b'l'))
    {
        return None;
    }
    let last = text.eat(part + 1, ".")?;
    text.number(last).or_else(|| text.eat(last, "l"))
}

fn is_suffix(letters: &str) -> bool {
    let bytes = letters.as_bytes();
    match bytes.len() {
        1 => true,
        2 => !matches!(
            letters,
            "of" | "to" | "is" | "in" | "or" | "et" | "as" | "by" | "at" | "th" | "st" | "nd"
        ),
        3..=5 => bytes.iter().all(|&byte| byte == bytes[0]),
        _ => false,
    }
}

/// Steps over the "(a)-" of "1.263(a)-4", but not of the range "778.1(a)-778.5".
fn inner_brackets(text: Text, open: usize) -> Option<usize> {
    let (_, end) = path(text, open, "");
    let next = text.space(text.dash(text.space(end)).filter(|_| end > open)?);
    let after = text.number(next)?;
    (text.byte(after) != b'.' || !text.byte(after + 1).is_ascii_digit()).then_some(next)
}

fn clean_number(raw: &str) -> Cow<'_, str> {
    if raw.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'l') && !raw.contains(".-") {
        return Cow::Borrowed(raw);
    }
    let (text, mut clean, mut at) = (Text(raw), String::new(), 0);
    while at < raw.len() {
        if let Some(next) = text.dash(text.space(at)) {
            clean.extend((!clean.ends_with('.')).then_some('-'));
            at = text.gap(next);
            continue;
        }
        // A final l is a letter, as in 1681l.
        let opens = raw.bytes().take(at).all(|byte| byte == b'l') || text.before(at) == b'-';
        let is_one = text.byte(at) == b'l' && (opens || text.number(at).is_some());
        let gap = text.gap(at);
        clean.push(if gap > at {
            ' '
        } else if is_one {
            '1'
        } else {
            char::from(text.byte(at))
        });
        at = gap.max(at + 1);
    }
    Cow::Owned(clean)
}

/// The two ends of a range that is written as one hyphenated number.
fn split_range(number: &str, style: Style) -> Option<(String, String)> {
    if !number.contains('-') {
        return None;
    }
    let stem = |number: &str| number.bytes().take_while(u8::is_ascii_digit).count();
    let cuts = || number.match_indices('-').map(|(at, _)| (&number[..at], &number[at + 1..]));
    // "2000e-2000e-17", "10-401-10-414" and "778.100-778.106" repeat their first part.
    let repeats = |&(a, b): &(&str, &str)| {
        stem(a) >= 2
            && a[..stem(a)] == b[..stem(b)]
            && b.len() > stem(b)
            && natural(a, b).is_lt()
            && (style.federal || a.len() > stem(a) || b[stem(b)..].starts_with('.'))
    };
    if let Some((first, last)) = cuts().find(repeats) {
        return Some((first.to_owned(), last.to_owned()));
    }
    let (first, last) = cuts().next().filter(|(_, last)| !last.contains('-') && stem(last) > 0)?;
    if !(style.federal || style.plural) || first.contains(['(', ':']) || last.contains('.') {
        return None;
    }
    let final_run = first.rsplit('.').next()?;
    let lettered = stem(final_run) < final_run.len();
    if lettered && (stem(last) != stem(first) || stem(first) < 3) {
        return None;
    }
    // "1841-48" leaves out the digits that do not change.
    let whole = if lettered { last.to_owned() } else { expand(first, last) };
    let is_near = || {
        stem(last) <= final_run.len() && (stem(last) == final_run.len() || final_run.len() > 2)
            || value(last) < value(first).map(|n| 2 * n + 10)
    };
    (natural(first, &whole).is_lt() && (style.federal || is_near()))
        .then(|| (first.to_owned(), whole))
}

fn expand(first: &str, last: &str) -> String {
    let digits = last.bytes().take_while(u8::is_ascii_digit).count();
    let replaced = first.bytes().rev().take_while(u8::is_ascii_digit).count().min(digits);
    format!("{}{last}", &first[..first.len() - replaced])
}

/// "-(c)", "through 1839" or "to -14" after a place.
fn range_end<'t>(text: Text<'t>, end: usize, style: Style, place: &mut Place<'t>) -> Option<usize> {
    let joint = text.gap(end);
    let dash = text.dash(joint);
    let at = text.gap(dash.or_else(|| text.word(joint, &["to", "through", "thru"]))?);
    if text.byte(at) == b'(' {
        let (tail, end) = path(text, at, &place.path);
        place.end = Some(Box::new((place.section.to_string(), sibling(&place.path, &tail)?)));
        return Some(end);
    }
    let (last, end) = match text.dash(at).or_else(|| text.eat(at, ".")) {
        Some(tail) => {
            let (tail, end) = number(text, tail, style)?;
            let kept = place.section.rfind(['-', '.'])?;
            (format!("{}{tail}", &place.section[..=kept]), end)
        }
        None => {
            let at = sign(text, at).filter(|_| style.plural).map_or(at, |(number, _)| number);
            number(text, at, style).map(|(last, end)| (last.into_owned(), end))?
        }
    };
    let (path, end) = path(text, end, "");
    let ascends = natural(&place.section, &last).then(natural(&place.path, &path)).is_lt();
    let is_volume = text.byte(text.gap(end)).is_ascii_uppercase();
    let is_alike = last.len().abs_diff(place.section.len()) <= 1
        && (dash.is_some() || text.slice(joint..at).len() > 4);
    if !ascends || is_volume || !(style.plural || is_alike) {
        return None;
    }
    place.end = Some(Box::new((last, path.into_owned())));
    Some(end)
}

/// ", subd. (b)(1)", ", subd. 3" or ", cl. 8" after a number.
fn subdivision<'t>(text: Text<'t>, end: usize, place: &mut Place<'t>) -> Option<usize> {
    let words =
        ["subd", "subds", "subdivision", "subdivisions", "subsection", "subsec", "cl", "clause"];
    let at = text.gap(text.word(text.comma_gap(end), &words).filter(|_| place.path.is_empty())?);
    let (label, after) = match text.number(at).filter(|&after| after - at <= 2) {
        Some(after) => (format!("({})", text.slice(at..after).replace('l', "1")), after),
        None => (String::new(), at),
    };
    let (rest, end) = path(text, after, &label);
    place.path = Cow::Owned(label + &rest);
    (end > at).then_some(end)
}

/// The bracketed labels after `at`, tidied, and their end. `beside` is the path before it.
pub(super) fn path<'t>(text: Text<'t>, at: usize, beside: &str) -> (Cow<'t, str>, usize) {
    let mut found = [""; DEEPEST_PATH];
    let (mut depth, mut end, mut is_clean) = (0, at, true);
    while depth < DEEPEST_PATH {
        let open = text.gap(end);
        let close = match text.byte(open) {
            b'(' => b')',
            b'[' => b']',
            _ => break,
        };
        let start = text.space(open + 1);
        let label = text.slice(
            start..text.run(start, |byte| byte.is_ascii_alphanumeric() || b".-".contains(byte)),
        );
        let after = text.space(start + label.len());
        if text.byte(after) != close || !is_label(label) {
            break;
        }
        // After a space, a label of the same sort as the last opens a clause of the sentence.
        let numbers = |label: &str| label.bytes().all(|byte| byte.is_ascii_digit());
        if open > end && depth > 0 && numbers(label) && numbers(found[depth - 1]) {
            break;
        }
        is_clean &= close == b')' && after + 1 - end == label.len() + 2 && !label.contains('l');
        (found[depth], depth, end) = (label, depth + 1, after + 1);
    }
    if is_clean {
        return (Cow::Borrowed(text.slice(at..end)), end);
    }
    let mut path = String::with_capacity(end - at);
    let mut previous = if depth == 1 {
        labels(beside).last().filter(|label| value(label).is_some()).map(|_| "a")
    } else {
        None
    };
    for (i, &label) in found[..depth].iter().enumerate() {
        let start = path.len() + 1;
        path.extend([
            "(",
            &repair_label(label, previous, found[..depth].get(i + 1).copied(), i),
            ")",
        ]);
        previous = Some(if path[start..].starts_with('1') { "1" } else { label });
    }
    (Cow::Owned(path), end)
}

fn is_label(label: &str) -> bool {
    // States insert subsections as "(a.1)", "(b-5)" or "(1.5)".
    if let Some((label, insertion)) = label.split_once(['.', '-']) {
        let is_number = insertion.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'l'));
        return is_label(label) && is_number && (1..=2).contains(&insertion.len());
    }
    let bytes = label.as_bytes();
    match bytes {
        [] => false,
        [b'0'..=b'9', ..] | [b'l', b'0'..=b'9', ..] => {
            let digits = bytes.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b'l')).count();
            digits <= 3 && bytes.len() - digits <= 1
        }
        [first, ..] => {
            (bytes.len() <= 3 && bytes.iter().all(|byte| byte == first)) || roman(label).is_some()
        }
    }
}

/// Levels alternate between letters and numbers, which tells a scanned "(l)" from a true one.
fn repair_label<'a>(
    label: &'a str,
    previous: Option<&str>,
    next: Option<&str>,
    depth: usize,
) -> Cow<'a, str> {
    let is_letter = |label: &str| label.bytes().all(|byte| byte.is_ascii_lowercase());
    if !label.contains('l') {
        return Cow::Borrowed(label);
    }
    let digit = match previous {
        _ if label.bytes().any(|byte| !byte.is_ascii_alphabetic()) => "1",
        Some(previous) if depth >= 3 && is_letter(previous) => "I",
        Some(previous) if value(previous).is_none() || previous == "l" => "1",
        None if next.is_some_and(|next| next != "l" && value(next).is_none()) => "1",
        _ => "l",
    };
    Cow::Owned(label.replace('l', digit))
}
