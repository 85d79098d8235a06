//! Turns printed pages back into paragraphs, without their running heads, and with the footnotes
//! at the end.

pub(crate) mod furniture;
mod hyphens;
mod notes;
mod paragraphs;

/// The fewest lines, numbered in turn, that make a page pleading paper.
pub(crate) const NUMBERED_LINES: usize = 14;

/// A printed line, or part of one. Lengths are in points, from the page's top left.
#[derive(Clone, Debug, Default)]
pub(crate) struct Line {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
}

impl Line {
    /// Whether it ends as a sentence, or the words before a quotation, may.
    fn is_closed(&self) -> bool {
        let mut text = self.text.as_str();
        let unnumbered = text.trim_end_matches(|c: char| c.is_ascii_digit() || c == ']');
        if let Some(before_mark) = unnumbered.strip_suffix('[') {
            text = before_mark;
        }
        text.trim_end_matches(['"', '”', '’', '\'', ')', ']', ' ']).ends_with(['.', '?', '!', ':'])
    }

    fn is_rule(&self) -> bool {
        self.text.len() >= 3 && self.text.chars().all(|c| matches!(c, '—' | '–' | '─' | '_' | '-'))
    }

    fn differs_in_size(&self, other: &Line) -> bool {
        (self.size - other.size).abs() > 0.06 * self.size
    }
}

/// The text of pages or columns whose furniture is gone. Typed pages have no raised or smaller type.
pub(crate) fn text(mut pages: Vec<Vec<Line>>, is_typed: bool) -> String {
    let leading = leading(&pages);
    let notes = notes::take(&mut pages, leading, is_typed);
    let words = hyphens::Words::of(pages.iter().chain(&notes).flatten());
    let mut text = String::new();
    paragraphs::write(&pages, &words, &mut text);
    paragraphs::write(&notes, &words, &mut text);
    text
}

/// Text that was taken from a PDF, with form feeds between its pages, as paragraphs.
/// Any other text is kept as it is.
pub(crate) fn unpaged(plain: String) -> String {
    if !plain.trim().contains('\x0c') {
        return plain;
    }
    let mut pages: Vec<_> = plain.split('\x0c').map(typed_lines).collect();
    let bodies = furniture::bodies(&pages);
    for (page, body) in pages.iter_mut().zip(bodies) {
        page.truncate(body.end);
        page.drain(..body.start);
    }
    text(pages, true)
}

/// A page of plain text, as a typewriter would set it.
fn typed_lines(page: &str) -> Vec<Line> {
    const SIZE: f32 = 10.0;
    const PITCH: f32 = 6.0;
    let mut rows: Vec<_> = page.lines().collect();
    let mut numbered = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        let first = row.split_whitespace().next().unwrap_or_default();
        if first.parse() == Ok(numbered.len() + 1) {
            numbered.push((at, row.len() - row.trim_start().len() + first.len()));
        }
    }
    let mut margins = vec![0; rows.len()];
    for (at, end) in numbered.iter().copied().filter(|_| numbered.len() >= NUMBERED_LINES) {
        (rows[at], margins[at]) = (&rows[at][end..], end);
    }
    let line = |(number, (row, margin)): (usize, (&str, usize))| {
        let words = row.trim();
        let left = margin + row.chars().take_while(|c| c.is_whitespace()).count();
        let is_spaced = words.contains("  ");
        (!words.is_empty()).then(|| Line {
            text: match is_spaced {
                true => words.split_whitespace().collect::<Vec<_>>().join(" "),
                false => words.to_owned(),
            },
            left: left as f32 * PITCH,
            right: (left + words.chars().count()) as f32 * PITCH,
            baseline: number as f32 * SIZE * 1.2,
            size: SIZE,
        })
    };
    rows.into_iter().zip(margins).enumerate().filter_map(line).collect()
}

/// The usual distance between lines.
fn leading(pages: &[Vec<Line>]) -> f32 {
    let pairs = pages.iter().flat_map(|page| page.windows(2));
    quantile(pairs.map(|pair| pair[1].baseline - pair[0].baseline), 0.45)
}

/// The left and right edges of a page's text.
fn margins(page: &[Line]) -> (f32, f32) {
    let left = quantile(page.iter().map(|line| line.left), 0.1);
    (left, quantile(page.iter().map(|line| line.right), 0.85))
}

/// The value that `share` of `values` lie below, or zero if there are none.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.collect();
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let at = last.min((values.len() as f32 * share) as usize);
    *values.select_nth_unstable_by(at, f32::total_cmp).1
}
