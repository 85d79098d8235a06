//! Citations by volume and page: cases, their parallel citations, and journals.

use std::borrow::Cow;
use std::ops::Range;

use super::parentheticals::Date;
use super::parties::Caption;
use super::{Scanner, pins};
use crate::citation::{Citation, Detail, Form, Kind, Reported};
use crate::tables::Series;
use crate::text::{repaired, value};

const MOST_PARALLELS: usize = 8;

/// A volume and the name after it.
struct Volume {
    number: Range<usize>,
    name: Range<usize>,
    series: Series,
}

impl<'t> Scanner<'t> {
    #[inline]
    pub(super) fn read_from_number(&mut self, digit: usize) -> Option<usize> {
        let text = self.text;
        let start = text.run_back(digit, |&byte| byte == b'l');
        let glued = text.before(start).is_ascii_alphanumeric();
        let in_docket = text.before(start) == b'-' && text.before(start - 1).is_ascii_digit();
        if start < self.floor
            || in_docket
            || text.before(start) == b'*'
            || (glued && !text.slice(0..start).ends_with("ee"))
        {
            return None;
        }
        let volume = self.volume(start)?;
        match volume.series {
            Series::Code(code) => {
                self.read_after_title(start, volume.number, volume.name.end, &code)
            }
            _ => self.read_reported(volume),
        }
    }

    #[inline]
    fn volume(&self, start: usize) -> Option<Volume> {
        let text = self.text;
        let end = text.number(start).filter(|end| end - start <= 4)?;
        let named = |end: usize, name: usize| {
            let (&series, name_end) =
                self.is_capital(name).then(|| self.tables.series.longest(text, name))??;
            Some(Volume {
                number: start..end,
                name: name..name_end,
                series: self.told_apart(series, name..name_end),
            })
        };
        if let Some(after) = text.dash(end) {
            // The half-year volume in "61-1 U.S.T.C.", or "2004-Ohio-1234".
            return match text.byte(after) {
                b'1' | b'2' => named(after + 1, text.gap(after + 1)),
                _ => named(end, text.gap(after)).filter(|_| text.year(start).is_some()),
            };
        }
        let plain = named(end, text.gap(end));
        if !text.byte(end).is_ascii_uppercase() {
            return plain;
        }
        // "23A C.J.S." has a lettered volume, and "101S Ct" a lost space.
        let lettered =
            named(end + 1, text.gap(end + 1)).filter(|volume| volume.name.start > end + 1);
        [lettered, plain].into_iter().flatten().max_by_key(|volume| volume.name.end)
    }

    /// Chooses among series whose names have the same letters.
    fn told_apart(&self, series: Series, name: Range<usize>) -> Series {
        let text = self.text;
        match (series, text.slice(name.clone())) {
            (Series::Code(_), "C.M.R." | "CMR" | "C. M. R.") => {
                let number = text.comma_gap(name.end);
                let end = text.digits(number);
                let is_section = text.eat(number, "§").is_some()
                    || (text.byte(end) == b'.' && text.byte(end + 1).is_ascii_digit());
                if is_section { series } else { Series::Reporter("C.M.R.") }
            }
            (_, "PA") => self.tables.series.get("Mich. Pub. Acts").copied().unwrap_or(series),
            (Series::Reporter(standard), written) if standard == written => series,
            (Series::Code(_), _) => series,
            (_, written) => self.tables.exact_series(written).unwrap_or(series),
        }
    }

    /// Whether a volume of a reporter, with its page, starts at `at`.
    pub(super) fn starts_reported(&self, at: usize) -> bool {
        self.volume(at).and_then(|volume| self.page_and_pin(&volume)).is_some()
    }

    /// Reads a citation, those parallel to it, and the name and brackets that they share.
    fn read_reported(&mut self, volume: Volume) -> Option<usize> {
        let text = self.text;
        let mut head = self.page_and_pin(&volume)?;
        let is_case = head.kind == Kind::Case;
        let caption = if is_case { self.caption(head.start) } else { Caption::default() };
        let mut end = head.span().end;
        if self.is_doubtful(&volume, &head) {
            let dated = self.date(text.gap(end), true).is_some();
            let is_named = caption.defendant.is_some()
                || (caption.plaintiff.is_some() && !self.is_date_word(volume.name.start));
            if !is_named && !dated && self.parallel(end, &head).is_none() {
                return None;
            }
        }
        let start = caption
            .plaintiff
            .as_ref()
            .or(caption.defendant.as_ref())
            .map_or(head.start, |name| name.start);
        head.full_span.start = start;
        self.push(head);
        let first = self.citations.len() - 1;
        let mut closer = None;
        while is_case && self.citations.len() - first < MOST_PARALLELS {
            let Some((mut next, opened)) = self.parallel(end, &self.citations[first]) else {
                break;
            };
            (end, closer) = (next.span().end, opened.or(closer));
            if closer == Some(text.byte(text.gap(end))) {
                (end, closer) = (text.gap(end) + 1, None);
            }
            next.parallel_to = Some(first);
            self.citations.push(next);
        }
        let date = self.date(text.comma_gap(end), is_case);
        end = date.as_ref().map_or(end, |date| date.end);
        self.share(first, start, end, &caption, date.unwrap_or_default(), text.slice(volume.name));
        if is_case {
            self.names.add_case(&self.citations, first, self.tables);
        } else {
            self.add_author(first);
        }
        Some(end)
    }

    fn share(
        &mut self,
        first: usize,
        start: usize,
        end: usize,
        caption: &Caption<'t>,
        date: Date<'t>,
        spelling: &str,
    ) {
        let (text, tables) = (self.text, self.tables);
        let (parenthetical, full_end) = self.explanations(end);
        let group = &mut self.citations[first..];
        let reporters = || group.iter().filter_map(|citation| citation.reported());
        let is_supreme =
            reporters().any(|r| matches!(r.reporter, "U.S." | "S. Ct." | "L. Ed." | "L. Ed. 2d"));
        let court = date.court.or_else(|| caption.date.court.clone());
        let court = court.or_else(|| is_supreme.then(|| tables.supreme_court.clone()));
        let volume_year = || {
            reporters().find_map(|r| value(&r.volume).filter(|year| (1900..2100).contains(year)))
        };
        let year =
            date.year.or(caption.date.year).or_else(|| volume_year().map(|year| year as u16));
        let party = |range: &Option<Range<usize>>| range.clone().map(|range| text.tidy(range));
        let (plaintiff, defendant) = (party(&caption.plaintiff), party(&caption.defendant));
        for (i, citation) in group.iter_mut().enumerate() {
            citation.full_span = start..full_end;
            citation.year = year;
            citation.parenthetical.clone_from(&parenthetical);
            if let Detail::Reported(reported) = &mut citation.detail {
                reported.plaintiff.clone_from(&plaintiff);
                reported.defendant.clone_from(&defendant);
                reported.court.clone_from(&court);
                if i == 0 && spelling != reported.reporter {
                    let edition = year.and_then(|year| tables.edition(spelling, year));
                    reported.reporter = edition.unwrap_or(reported.reporter);
                }
            }
        }
    }

    /// The citation that continues `head` after `end`, and the bracket that will close it.
    fn parallel(&self, end: usize, head: &Citation) -> Option<(Citation<'t>, Option<u8>)> {
        let text = self.text;
        let mut at = text.gap(end);
        // Georgia numbers the divisions of an opinion: "640 (2) (a) (484 SE2d 659)".
        for _ in 0..4 {
            match (text.byte(at) == b'(').then(|| text.closing(at, 5)).flatten() {
                Some(close) => at = text.gap(close),
                None => break,
            }
        }
        // "121 Cal. 53, [53 Pac. 362]"
        if text.byte(at) == b',' && text.byte(text.gap(at + 1)) == b'[' {
            at = text.gap(at + 1);
        }
        let closer = match text.byte(at) {
            b',' | b';' => None,
            b'[' => Some(b']'),
            b'(' => Some(b')'),
            _ => return None,
        };
        let next = self.page_and_pin(&self.volume(text.gap(at + 1))?)?;
        let family = |citation: &Citation<'_>| {
            let name = citation.reported().map_or("", |reported| reported.reporter);
            crate::lexicon::key(
                name.trim_end_matches(|c: char| c.is_ascii_digit() || "dth".contains(c)),
            )
        };
        // A semicolon more often parts two cases, but some states put one before West's reporter.
        let is_joined = text.byte(at) != b';'
            || follows_official(head.reported()?.reporter, next.reported()?.reporter);
        (is_joined && next.kind == Kind::Case && family(&next) != family(head))
            .then_some((next, closer))
    }

    fn page_and_pin(&self, volume: &Volume) -> Option<Citation<'t>> {
        let text = self.text;
        let (kind, reporter) = match volume.series {
            Series::Reporter(name)
                if name.starts_with("A.L.R.") || name.starts_with("Am. Jur.") =>
            {
                (Kind::Treatise, name)
            }
            Series::Reporter(name @ ("C.B." | "I.R.B.")) => (Kind::Ruling, name),
            Series::Reporter(name) if self.is_look_alike(volume, name) => return None,
            Series::Reporter(name) => (Kind::Case, name),
            Series::Journal(name) => (Kind::Journal, name),
            Series::Code(_) => return None,
        };
        let mut at = text.gap(volume.name.end);
        let second_series = || match self.tables.series.get(&format!("{reporter}2d")) {
            Some(Series::Reporter(name)) => Some(*name),
            _ => None,
        };
        let reporter = text.eat(at, "(2d)").and_then(|_| second_series()).unwrap_or(reporter);
        // "5 U.S. (1 Cranch) 137", "12 U.S.P.Q.2d (BNA) 1001"
        if text.byte(at) == b'(' && text.year(at + 1).is_none() {
            at = text.closing(at, 20)?;
        }
        at = text.comma_gap(at);
        let (page, pin, end) = match pins::marked_pin(text, at).filter(|_| text.byte(at) == b'a') {
            Some(pin) => (None, Some(pin.clone()), pin.end),
            None => {
                let mut page = self.page(at)?;
                // Its pages start with the year: "35 A.F.T.R.2d 75-1317".
                if reporter.starts_with("A.F.T.R.2d") {
                    page.end =
                        text.dash(page.end).and_then(|at| text.number(at)).unwrap_or(page.end);
                }
                let is_database = reporter == "WL" || reporter.ends_with("LEXIS");
                let starred = || is_database.then(|| pins::starred_pin(text, page.end))?;
                let pin = starred().or_else(|| pins::pin(text, page.end));
                let end = pin.as_ref().map_or(page.end, |pin| pin.end);
                (Some(page), pin, end)
            }
        };
        let form = if page.is_some() { Form::Full } else { Form::Short };
        let mut citation = Citation::new(text, volume.number.start..end, kind, form);
        let page = page
            .map(|page| text.slice(page))
            .filter(|page| page.starts_with(char::is_alphanumeric));
        citation.pin = pin.map(|pin| self.pin_text(pin));
        citation.detail = Detail::Reported(Reported {
            volume: repaired(text.slice(volume.number.clone())),
            reporter,
            page: page.map(repaired),
            ..Reported::default()
        });
        Some(citation)
    }

    pub(super) fn pin_text(&self, pin: Range<usize>) -> Cow<'t, str> {
        let raw = self.text.slice(pin.clone());
        match raw.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-') {
            true => Cow::Borrowed(raw),
            false if raw.contains('l') => Cow::Owned(self.text.tidy(pin).replace('l', "1")),
            false => self.text.tidy(pin),
        }
    }

    /// A first page, or the blank left for one.
    fn page(&self, at: usize) -> Option<Range<usize>> {
        let text = self.text;
        let marker =
            text.eat(at, "¶").or_else(|| text.word(at, &["p", "par", "para", "page", "no"]));
        let start = marker.or_else(|| text.dash(at)).map_or(at, |end| text.gap(end));
        let Some(mut end) = text.number(start) else {
            let mut end = at;
            while let Some(next) =
                text.dash(end).or_else(|| text.eat(end, "_")).filter(|_| end < at + 24)
            {
                end = next;
            }
            return (end > at && !text.byte(text.gap(end)).is_ascii_alphabetic())
                .then_some(at..end);
        };
        if marker.is_some() && text.byte(end) == b',' && text.digits(end + 1) == end + 4 {
            end += 4;
        }
        // "2d" is a series that the tables lack, not a page.
        let suffix = text.slice(end..text.letters(end));
        if matches!(suffix, "d" | "nd" | "rd" | "th" | "st") {
            return None;
        }
        let unpublished =
            text.eat(end, "(U)").or_else(|| text.eat(end, "(A)")).or_else(|| text.eat(end, "-U"));
        Some(
            start..unpublished.unwrap_or(if suffix.len() == 1 && suffix != "n" {
                end + 1
            } else {
                end
            }),
        )
    }

    /// The "Co." of a party's name, or the letters in a docket number: "97 C 1234", "92AP-15".
    fn is_look_alike(&self, volume: &Volume, reporter: &str) -> bool {
        let name = self.text.slice(volume.name.clone());
        let stem = name.trim_end_matches('.');
        let is_glued =
            volume.number.end == volume.name.start && self.text.dash(volume.name.end).is_some();
        is_glued || stem == "Co" || (stem.len() == 1 && stem != reporter.trim_end_matches('.'))
    }

    /// Whether the words could as well be prose, as in "3 Mar. 1998" or "2 Day 5".
    fn is_doubtful(&self, volume: &Volume, citation: &Citation) -> bool {
        let name = self.text.slice(volume.name.clone());
        let plain_word = name.bytes().all(|byte| byte.is_ascii_alphabetic());
        let is_standard = citation.reported().is_some_and(|r| r.reporter == name && name.len() > 1);
        let is_acronym =
            name.bytes().all(|byte| byte.is_ascii_uppercase()) && (is_standard || name.len() > 2);
        let is_distinct =
            is_acronym || (is_standard && self.tables.class(name).is(crate::tables::Class::PLACE));
        let after_comma =
            self.text.byte(self.text.gap(volume.name.end)) == b',' && citation.form == Form::Full;
        let in_number = matches!(self.text.before(volume.number.start), b'$' | b':' | b'/')
            || (volume.number.end == volume.name.start && name.len() <= 2);
        (plain_word && !is_distinct && (citation.form == Form::Full || name.len() == 1))
            || after_comma
            || in_number
            || (name.len() > 2 && self.is_date_word(volume.name.start))
    }

    /// A series whose name comes first: "T.C. Memo. 2001-12", "L.R.A. 1915F, 894", or a loose-leaf
    /// service, "Fed. Sec. L. Rep. (CCH) ¶ 92,303".
    pub(super) fn read_memo(
        &mut self,
        start: usize,
        name_end: usize,
        reporter: &'static str,
    ) -> Option<usize> {
        let text = self.text;
        let at = text.gap(name_end);
        let at = text.eat(at, "(CCH)").map_or(at, |end| text.gap(end));
        let (volume, page) = match text.year(at) {
            Some(_) if text.byte(at + 4).is_ascii_uppercase() => {
                (at..at + 5, text.comma_gap(at + 5))
            }
            Some(_) => (at..at + 4, text.dash(at + 4)?),
            None => (at..at, text.eat(at, "¶").map(|_| at)?),
        };
        let page = self.page(page)?;
        let end = page.end;
        let caption = self.caption(start);
        let mut citation = Citation::new(text, start..end, Kind::Case, Form::Full);
        let (volume, page) = (repaired(text.slice(volume)), Some(repaired(text.slice(page))));
        citation.detail =
            Detail::Reported(Reported { volume, reporter, page, ..Reported::default() });
        let start = caption.plaintiff.as_ref().map_or(start, |name| name.start);
        citation.full_span.start = start;
        self.push(citation);
        let first = self.citations.len() - 1;
        let date = self.date(text.gap(end), true).unwrap_or(Date { end, ..Date::default() });
        let end = date.end;
        self.share(first, start, end, &caption, date, reporter);
        self.names.add_case(&self.citations, first, self.tables);
        Some(end)
    }

    /// Indexes the author in "Jane Arden, A Title, 100 Harv. L. Rev. 1", for a later "supra".
    pub(super) fn add_author(&mut self, index: usize) {
        let text = self.text;
        let start = self.citations[index].start;
        let from = start.saturating_sub(220).max(self.floor).min(start);
        let clause = &*text.tidy(text.0.ceil_char_boundary(from)..start);
        let opens_clause = |&(at, _): &(usize, &str)| {
            let before = crate::text::Text(clause).word_back(at + 1);
            self.ends_sentence(before)
        };
        let sentence = clause.rmatch_indices(". ").find(opens_clause).map_or(0, |(at, _)| at + 2);
        let clause = clause[sentence..].rsplit(';').next().unwrap_or_default();
        let mut parts = clause.split(',').map(str::trim);
        let is_name = |part: &&str| {
            let mut words = part.split(' ').rev();
            words.next().is_some_and(|last| {
                crate::text::is_capitalised(last)
                    && !self.tables.class(last).is(crate::tables::Class::OPENER)
            })
        };
        if let Some(author) = parts.find(is_name) {
            self.names.add_work(author, index, self.tables);
        }
    }
}

fn follows_official(first: &str, second: &str) -> bool {
    let is_any =
        |name: &str, series: &[&str]| series.contains(&name.trim_end_matches(['2', '3', 'd', ' ']));
    let regional = ["A.", "N.E.", "N.W.", "P.", "S.E.", "S.W.", "So.", "N.Y.S."];
    match first {
        "U.S." | "S. Ct." => second == "S. Ct." || second.starts_with("L. Ed."),
        _ => is_any(second, &regional) && !is_any(first, &regional) && !first.starts_with("F."),
    }
}
