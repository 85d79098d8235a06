//! The brackets after a citation: its court and date, then explanations.

use std::borrow::Cow;

use super::Scanner;
use crate::citation::Court;
use crate::text::value;

const LONGEST_DATE: usize = 100;
const LONGEST_EXPLANATION: usize = 1200;
const MOST_EXPLANATIONS: usize = 6;

const DATE_WORDS: [&str; 26] = [
    "jan",
    "january",
    "feb",
    "february",
    "mar",
    "march",
    "apr",
    "april",
    "may",
    "jun",
    "june",
    "jul",
    "july",
    "aug",
    "august",
    "sep",
    "sept",
    "september",
    "oct",
    "october",
    "nov",
    "november",
    "dec",
    "december",
    "filed",
    "decided",
];

#[derive(Clone, Default)]
pub(super) struct Date<'t> {
    pub year: Option<u16>,
    pub court: Option<Court<'t>>,
    pub end: usize,
}

impl<'t> Scanner<'t> {
    /// "(2d Cir. 2013)", "(S.D.N.Y. Sept. 25, 1997)" or "(West 1988 & Supp. 1990)" at `open`.
    pub(super) fn date(&self, open: usize, with_court: bool) -> Option<Date<'t>> {
        let text = self.text;
        if !matches!(text.byte(open), b'(' | b'[') {
            return None;
        }
        let (first, end) = (text.gap(open + 1), text.closing(open, LONGEST_DATE)?);
        let is_remark = text.byte(first).is_ascii_lowercase() && text.year(first).is_none();
        if !text.byte(first).is_ascii_alphanumeric() || (is_remark && !self.is_date_word(first)) {
            return None;
        }
        let starts_number = |at: &usize| !matches!(text.before(*at), b'0'..=b'9' | b'-' | b'*');
        let dated = (first..end).filter(starts_number).find_map(|at| Some((at, text.year(at)?)));
        // A year that a name or a letter follows is a volume: "2007 WL 1893626", "1915A".
        if dated.is_some_and(|(at, _)| {
            text.byte(at + 4).is_ascii_uppercase() || (at + 5 < end && self.starts_reported(at))
        }) {
            return None;
        }
        let year = dated.map(|(_, year)| year);
        let before_year = dated.map_or(end - 1, |(at, _)| at);
        let words = text.slice(first..before_year);
        if words.contains(['(', '"', '“'])
            || text.slice(before_year..end).contains('§')
            || words.contains('§')
            || words.contains(" v. ")
        {
            return None;
        }
        if !with_court || words.is_empty() {
            return year.map(|_| Date { year, court: None, end });
        }
        if let Some(court) = self.tables.court(words) {
            return Some(Date { year, court: Some(court), end });
        }
        let name_end = self.before_day(first, before_year);
        let name = text.tidy(first..name_end);
        let is_prose = |word: &str| word.len() > 4 && word.bytes().all(|b| b.is_ascii_lowercase());
        if name.split(' ').any(is_prose) {
            return None;
        }
        let court = self.court(&name);
        if year.is_none() && court.is_none() && !name.contains("Cir") {
            return None;
        }
        let unlisted = || (!name.is_empty()).then_some(Court { name, id: None });
        Some(Date { year, court: court.or_else(unlisted), end })
    }

    /// A listed court, or a federal circuit in an older style: "C.C.A. 8th", "CA9", "2 Cir.".
    pub(super) fn court(&self, name: &str) -> Option<Court<'t>> {
        self.tables.court(name).or_else(|| {
            let letters: String = name.chars().filter(char::is_ascii_alphabetic).collect();
            let letters =
                ["th", "st", "nd", "rd", "d"].iter().fold(letters, |s, end| s.replace(end, ""));
            if !matches!(letters.as_str(), "Cir" | "Circuit" | "CA" | "CCA") {
                return None;
            }
            let number = value(name.trim_start_matches(|c: char| !c.is_ascii_digit()))?;
            let ordinal = match number {
                1 => "st",
                2 | 3 => "d",
                _ => "th",
            };
            self.tables.court(&format!("{number}{ordinal} Cir."))
        })
    }

    pub(super) fn is_date_word(&self, at: usize) -> bool {
        self.text.word(at, &DATE_WORDS).is_some()
    }

    /// Where the court's name ends, before any month and day.
    fn before_day(&self, first: usize, before_year: usize) -> usize {
        let text = self.text;
        let starts_day = |&at: &usize| {
            !text.before(at).is_ascii_alphanumeric()
                && (self.is_date_word(at)
                    || text.number(at).is_some_and(|end| text.byte(end) == b'/'))
        };
        text.comma_gap_back((first..before_year).find(starts_day).unwrap_or(before_year)).max(first)
    }

    /// The first explanation after `at`, and the end of the last.
    pub(super) fn explanations(&self, mut at: usize) -> (Option<Cow<'t, str>>, usize) {
        let text = self.text;
        let mut first = None;
        for _ in 0..MOST_EXPLANATIONS {
            let open = text.gap(at);
            if text.byte(open) != b'(' {
                break;
            }
            let Some(end) = text.closing(open, LONGEST_EXPLANATION) else { break };
            // "(2)" numbers the next item of a sentence.
            if end - open <= 5 {
                break;
            }
            first.get_or_insert_with(|| text.tidy(text.space(open + 1)..text.space_back(end - 1)));
            at = end;
        }
        (first, at)
    }
}
