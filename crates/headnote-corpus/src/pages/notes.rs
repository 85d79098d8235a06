//! Parts a page's footnotes from its body.

use super::paragraphs::ends_in_abbreviation;
use super::{Line, margins, quantile};

const MOST_ON_A_PAGE: usize = 20;

/// Removes each page's footnotes and returns them. Each note then starts with its mark, as "[3] ".
pub(super) fn take(pages: &mut [Vec<Line>], leading: f32, is_typed: bool) -> Vec<Vec<Line>> {
    let mut finder = Finder { leading, is_typed, last_number: 0, last: None };
    let take = |page: &mut Vec<Line>| {
        let mut notes = page.split_off(finder.start(page).unwrap_or(page.len()));
        page.retain(|line| !line.is_rule());
        notes.retain(|line| !line.is_rule());
        for number in finder.number(&mut notes) {
            bracket_reference(page, number);
        }
        finder.last = notes.last().cloned();
        notes
    };
    pages.iter_mut().map(take).collect()
}

struct Finder {
    leading: f32,
    is_typed: bool,
    last_number: u32,
    /// The last line of the notes on the page before.
    last: Option<Line>,
}

/// The number that a line starts with.
pub(super) struct Mark<'a> {
    number: u32,
    /// It was printed above the line.
    pub is_raised: bool,
    rest: &'a str,
}

pub(super) fn mark(line: &Line) -> Option<Mark<'_>> {
    let inner = line.text.strip_prefix('[');
    let text = inner.unwrap_or(&line.text);
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let rest = if inner.is_some() { rest.strip_prefix(']')? } else { rest };
    let number = digits.parse().ok().filter(|&number| number < 1000)?;
    Some(Mark { number, is_raised: inner.is_some(), rest })
}

impl Finder {
    /// The next note's mark, if `line` starts with it.
    fn next_mark<'a>(&self, line: &'a Line) -> Option<Mark<'a>> {
        let mut mark = mark(line)?;
        let is_next = (self.last_number + 1..=self.last_number + 2).contains(&mark.number);
        mark.rest = mark.rest.strip_prefix(". ").unwrap_or(mark.rest).trim_start();
        let opens = |c: char| c.is_uppercase() || matches!(c, '“' | '"' | '[' | '(' | '§');
        let is_cited = ["U.S.", "U. S.", "F.", "C.F.R."].iter().any(|s| mark.rest.starts_with(s));
        let is_spaced = line.text.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(' ');
        let fits = mark.rest.is_empty()
            || mark.rest.starts_with(opens) && !is_cited
            || is_spaced && mark.rest.starts_with(|c: char| c.is_ascii_digit());
        (mark.is_raised || fits && (is_next || mark.number == 1)).then_some(mark)
    }

    /// The index of the first line of the page's notes.
    fn start(&self, page: &[Line]) -> Option<usize> {
        let (left, right) = margins(page);
        let is_at_left = |line: &Line| line.left < left + 0.25 * (right - left);
        let gap = |at: usize| page[at].baseline - page[at - 1].baseline;
        let is_unfinished = self.last.as_ref().is_some_and(|last| !last.is_closed());
        let is_starred =
            |line: &Line| line.text.starts_with(['*', '†']) && !line.text.ends_with('*');
        // The largest type from each line down.
        let mut largest: Vec<_> = (page.iter().rev())
            .scan(0f32, |size, line| {
                *size = if line.is_rule() { *size } else { size.max(line.size) };
                Some(*size)
            })
            .collect();
        largest.reverse();
        let body = quantile(page.iter().take(page.len().div_ceil(3)).map(|line| line.size), 0.5);
        let starts = |&at: &usize| {
            let (above, line) = (&page[at - 1], &page[at]);
            let is_ruled =
                above.is_rule() && is_at_left(above) && above.right < left + 0.65 * (right - left);
            let is_smaller = largest[at] < 0.94 * body.min(above.size);
            let is_apart = gap(at) > 1.3 * self.leading;
            let is_marked = self.next_mark(line).is_some_and(|mark| {
                // "1. The statute" is a heading, and "[1]" in the body a headnote's number.
                let is_heading =
                    !mark.is_raised && line.text.contains(&format!("{}. ", mark.number));
                let is_alone = mark.rest.is_empty() && !mark.is_raised;
                let is_tighter = at + 1 < page.len() && gap(at + 1) < 0.75 * self.leading;
                let is_set_off = (is_apart || is_alone || is_tighter) && !is_heading;
                is_ruled || is_smaller || is_set_off && (mark.is_raised || self.is_typed)
            });
            let is_like_last = self.last.as_ref().is_some_and(|last| !last.differs_in_size(line));
            is_at_left(line)
                && !line.is_rule()
                && (is_marked
                    || (is_ruled || is_smaller) && is_starred(line)
                    || is_like_last && (is_ruled || is_smaller && is_unfinished)
                    || is_ruled && is_smaller)
        };
        let start = (1..page.len()).find(starts);
        let is_continued = |start: usize| self.next_mark(&page[start]).is_none();
        if !is_unfinished || start.is_some_and(is_continued) {
            return start;
        }
        // With no rule or smaller type, only a wide gap shows where an unfinished note goes on.
        let is_wide = |&at: &usize| gap(at) > 2.2 * self.leading && is_at_left(&page[at]);
        let goes_on = |at: &usize| is_wide(at) && page[*at].left < left + page[*at].size;
        (1..start.unwrap_or(page.len())).rfind(goes_on).or(start)
    }

    /// Brackets the notes' numbers, and returns those that had no brackets.
    fn number(&mut self, notes: &mut Vec<Line>) -> Vec<u32> {
        let (mut may_start, mut plain) = (true, Vec::new());
        for line in notes.iter_mut() {
            let mark = self.next_mark(line).filter(|mark| may_start || mark.is_raised);
            if let Some(Mark { number, rest, is_raised }) = mark {
                plain.extend((!is_raised && plain.len() < MOST_ON_A_PAGE).then_some(number));
                self.last_number = number;
                line.text = format!("[{number}] {rest}");
            }
            may_start = line.is_closed();
        }
        // A raised number often comes as a line of its own.
        notes.dedup_by(|line, above| {
            let is_alone = above.text.ends_with("] ");
            if is_alone {
                *above = Line { text: above.text.clone() + &line.text, ..*line };
            }
            is_alone
        });
        plain
    }
}

/// Brackets the reference to a note, if the page has just one such number after a sentence.
fn bracket_reference(page: &mut [Line], number: u32) {
    let (digits, mut found) = (number.to_string(), Vec::new());
    for (index, line) in page.iter().enumerate() {
        for (at, _) in line.text.match_indices(&digits) {
            let (before, after) = (line.text[..at].trim_end(), &line.text[at + digits.len()..]);
            let stem = before.strip_suffix('.').filter(|_| before.len() == at);
            let is_decimal = stem.is_some_and(|stem| stem.ends_with(|c: char| c.is_ascii_digit()));
            let is_volume =
                after.split(' ').nth(1).is_some_and(|word| word.contains('.') && word != "Id.");
            if before.trim_end_matches(['”', '"', '’', ')']).ends_with('.')
                && (after.is_empty() || after.starts_with(' '))
                && !(is_decimal || is_volume || ends_in_abbreviation(before))
            {
                found.push((index, before.len()..at + digits.len()));
            }
        }
    }
    if let [(index, range)] = &found[..] {
        page[*index].text.replace_range(range.clone(), &format!("[{number}]"));
    }
}
