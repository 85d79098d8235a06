//! Titles, chapters, articles and amendments.

use std::borrow::Cow;
use std::ops::Range;

use super::{Scanner, sections};
use crate::citation::Kind;
use crate::provision::{Layout, Source, roman};

/// A title, chapter, article or amendment, within which sections are numbered.
pub(super) struct Division<'t> {
    pub layout: Layout,
    pub number: Cow<'t, str>,
    pub span: Range<usize>,
}

impl<'t> Source<'t> {
    pub(super) fn within(mut self, division: Option<Division<'t>>) -> Self {
        let Some(Division { layout, mut number, .. }) = division else { return self };
        if self.kind == Kind::Constitution {
            number = numeral(&number).map_or(number, Cow::Owned);
        }
        // An Act's sections are numbered through its titles, and a treatise's through its chapters.
        if !self.is_act && self.kind != Kind::Treatise && self.title.is_none() {
            let is_federal = matches!(&*self.name, "U.S.C." | "C.F.R.");
            self.layout = if is_federal { Layout::Before } else { layout };
            self.title = Some(number);
        }
        self
    }
}

/// A constitution's article in Roman numerals, however it was written.
pub(crate) fn numeral(number: &str) -> Option<String> {
    const UNITS: [&str; 10] = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
    let value = number.parse().ok().filter(|value| (1..40).contains(value)).or(roman(number))?;
    Some("X".repeat(value / 10) + UNITS[value % 10])
}

impl<'t> Scanner<'t> {
    /// "tit. 11", "ch. 272", "art. I" or "amend. XIV" at `at`.
    pub(super) fn division(&self, at: usize) -> Option<Division<'t>> {
        let text = self.text;
        let labels: [(&[&str], Layout); 4] = [
            (&["title", "tit"], Layout::Title),
            (&["chapter", "chap", "ch", "c"], Layout::Chapter),
            (&["article", "art"], Layout::Article),
            (&["amendment", "amend", "amdt"], Layout::Amendment),
        ];
        let (start, layout) = labels
            .iter()
            .find_map(|&(words, layout)| Some((text.gap(text.label(at, words)?), layout)))?;
        let letters = text.slice(start..text.letters(start));
        let (number, end) = match roman(letters) {
            Some(_) => (Cow::Borrowed(letters), start + letters.len()),
            None => sections::number(text, start, sections::Style::default())?,
        };
        Some(Division { layout, number, span: at..end })
    }

    /// The start and the path of a "subsection (a) of" that leads up to `at`.
    pub(super) fn subsection_before(&self, at: usize) -> Option<(usize, Cow<'t, str>)> {
        let text = self.text;
        let (of, _) = self.word_back(text.gap_back(at)).filter(|&(_, word)| word == "of")?;
        let end = text.gap_back(of);
        let open = text.run_back(end, |byte| byte.is_ascii_alphanumeric() || b"()".contains(byte));
        let (start, _) = self.word_back(text.gap_back(open))?;
        text.word(start, &["subsection", "subdivision"])?;
        let (path, path_end) = sections::path(text, open, "");
        (path_end == end && open < end).then_some((start, path))
    }

    pub(super) fn division_back(&self, end: usize) -> Option<Division<'t>> {
        let text = self.text;
        let number =
            text.run_back(end, |byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-'));
        let number = if text.before(number) == b'.' && text.before(number - 1).is_ascii_digit() {
            text.run_back(number - 1, u8::is_ascii_digit)
        } else {
            number
        };
        let label_end = text.gap_back(number);
        let label_end = label_end - usize::from(text.before(label_end) == b'.');
        let start = text.run_back(label_end, u8::is_ascii_alphabetic);
        (start >= self.floor && number < end)
            .then(|| self.division(start))?
            .filter(|division| division.span.end == end)
    }
}
