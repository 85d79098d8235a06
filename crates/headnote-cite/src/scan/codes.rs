//! Citations of the codes, session laws and registers that the tables list.

use std::borrow::Cow;
use std::ops::Range;

use super::sections::{self, Item, Style};
use super::{Scanner, pins};
use crate::citation::{Detail, Form, Kind};
use crate::provision::{Layout, Place, Source};
use crate::tables::{Class, Code, Series};
use crate::text::repaired;

impl<'t> Scanner<'t> {
    /// "18 U.S.C. § 1030", "112 Stat. 2860"
    pub(super) fn read_after_title(
        &mut self,
        start: usize,
        title: Range<usize>,
        name_end: usize,
        code: &Code,
    ) -> Option<usize> {
        let source = Source { title: Some(repaired(self.text.slice(title))), ..Source::of(code) };
        match source.layout {
            Layout::Page => self.read_page(start, name_end, source),
            _ => self.read_after_code(start, name_end, source),
        }
    }

    /// "Title 18, United States Code, Section 1030"
    pub(super) fn read_from_title(&mut self, start: usize) -> Option<usize> {
        let text = self.text;
        let title = text.gap(text.label(start, &["title", "tit"])?);
        let title = title..text.number(title)?;
        let skip = |at: usize, word: &str| text.word(at, &[word]).map_or(at, |end| text.gap(end));
        let name = skip(skip(text.comma_gap(title.end), "of"), "the");
        let (Series::Code(code), name_end) = self.tables.series.longest(text, name)? else {
            return None;
        };
        self.read_after_title(start, title, name_end, code)
    }

    /// "Fed. R. Civ. P. 56", "Wis. Stat. § 807.05", "Pub. L. No. 105-304"
    pub(super) fn read_from_code(
        &mut self,
        start: usize,
        name_end: usize,
        code: &Code,
    ) -> Option<usize> {
        let text = self.text;
        if text.slice(start..name_end) == "As" {
            return None;
        }
        // Many states have Revised or General Statutes, so the words before count.
        if code.name.starts_with("Rev.") || code.name.starts_with("Gen.") {
            let before = self
                .word_back(text.gap_back(start))
                .map(|(_, word)| (word, self.tables.class(word)));
            if before.is_some_and(|(word, class)| {
                class.is(Class::PLACE) || class.is(Class::ABBREVIATION) && word.ends_with('.')
            }) {
                return None;
            }
        }
        // "50 App. U.S.C. § 462"
        if let Some((appendix, "App." | "app." | "Appx.")) = self.word_back(text.gap_back(start))
            && let Some((start, title)) = self.word_back(text.gap_back(appendix))
            && code.name == "U.S.C."
            && title.parse::<u8>().is_ok()
        {
            let source = Source { title: Some(title.into()), appendix: true, ..Source::of(code) };
            return self.read_after_code(start, name_end, source);
        }
        match code.layout {
            Some(Layout::Law) => self.read_public_law(start, name_end, Source::of(code)),
            _ => self.read_after_code(start, name_end, Source::of(code)),
        }
    }

    fn read_after_code(
        &mut self,
        start: usize,
        name_end: usize,
        mut source: Source<'t>,
    ) -> Option<usize> {
        let text = self.text;
        let mut at = text.comma_gap(text.skip(name_end, b'.'));
        if let Some(end) = text.word(at, &["app", "appx", "appendix"]) {
            source.appendix = true;
            at = text.comma_gap(end);
            // The appendix of title 18 is itself divided: "App. 3, § 4".
            let part = text.comma_gap(text.run(at, |byte| byte.is_ascii_digit() || *byte == b'I'));
            at = if sections::sign(text, part).is_some() { part } else { at };
        }
        if let Some(end) = text.word(at, &["ann", "anno", "annotated"]) {
            at = text.comma_gap(end);
        }
        let edition =
            self.date(at, false).map(|date| date.end).or_else(|| text.year(at).map(|_| at + 4));
        if let Some(next) = edition.map(|end| text.comma_gap(end)) {
            let continues = sections::sign(text, next).is_some() || self.division(next).is_some();
            at = if continues { next } else { at };
        }
        if let Some(division) = self.division(at) {
            let next = text.comma_gap(division.span.end);
            if sections::sign(text, next).is_some() || text.word(next, &["par", "para"]).is_some() {
                (source, at) = (source.within(Some(division)), next);
            } else if division.layout == Layout::Article {
                at = text.gap(text.word(at, &["article", "art"])?);
                return self.read_sections(start, at, false, source, Form::Full);
            } else if source.title.is_some() {
                let place = Place { section: division.number, part: true, ..Place::default() };
                let item = Item { span: start..division.span.end, place };
                return Some(self.push_provisions([item], source, Form::Full));
            } else {
                let end = division.span.end;
                return Some(self.push_whole(start..end, source.within(Some(division))));
            }
        }
        let needs_title = matches!(&*source.name, "U.S.C." | "C.F.R.") && source.title.is_none();
        let (source, form) = if needs_title && !self.typed {
            (Source::unknown(), Form::Short)
        } else {
            (source, Form::Full)
        };
        if let Some((number, plural)) = sections::sign(text, at) {
            return self.read_sections(start, number, plural, source, form);
        }
        if let Some(label) = text.word(at, &["part", "parts", "pt", "pts"]) {
            let first = self.citations.len();
            let end = self.read_sections(
                start,
                text.gap(label),
                text.slice(at..label).contains('s'),
                source,
                form,
            )?;
            for citation in self.citations.iter_mut().skip(first) {
                if let Detail::Provision(provision) = &mut citation.detail {
                    provision.place.part = !provision.place.section.contains('.');
                }
            }
            return Some(end);
        }
        let label = text
            .word(at, &["rule", "rules", "r", "par", "para", "s", "ss"])
            .or_else(|| text.eat(at, "¶"));
        // Scanners turn the sign into these.
        let label = label.or_else(|| matches!(text.byte(at), b'$' | b'%' | b'&').then_some(at + 1));
        let number = label.map_or(at, |end| text.gap(end));
        let (section, _) = sections::number(text, number, Style::default())?;
        let is_structured = section.contains(['.', '-', ':', '/']);
        let after_comma = text.before(text.gap_back(at)) == b',';
        let is_year = text.year(number).is_some() && source.title.is_none();
        let is_certain = source.kind == Kind::Rule
            || source.title.is_some()
            || self.typed
            || (section.len() > 2 && !is_year);
        let is_next_volume = after_comma
            && (!is_structured && source.title.is_none()
                || text.byte(text.gap(text.digits(number))).is_ascii_uppercase());
        if needs_title && !self.typed || is_next_volume || !(is_structured || is_certain) {
            return None;
        }
        self.read_sections(start, number, false, source, form)
    }

    fn read_public_law(
        &mut self,
        start: usize,
        name_end: usize,
        mut source: Source<'t>,
    ) -> Option<usize> {
        let text = self.text;
        let (number, end) = sections::number(text, text.gap(name_end), Style::default())?;
        source.title = Some(number);
        let mut at = text.comma_gap(end);
        for _ in 0..3 {
            let division =
                text.word(at, &["div", "subtitle"]).map(|end| text.letters(text.gap(end)));
            at = division
                .or_else(|| Some(self.division(at)?.span.end))
                .map_or(at, |end| text.comma_gap(end));
        }
        let sections = sections::sign(text, at).and_then(|(number, plural)| {
            self.read_sections(start, number, plural, source.clone(), Form::Full)
        });
        sections.or_else(|| Some(self.push_whole(start..end, source)))
    }

    /// "112 Stat. 2860, 2863", "65 Fed. Reg. 64,556", "1999 Ala. Acts ch. 12, § 3"
    fn read_page(&mut self, start: usize, name_end: usize, source: Source<'t>) -> Option<usize> {
        let text = self.text;
        let with_thousands = |at: usize| {
            let end = text.number(at)?;
            let continues =
                end - at <= 2 && text.byte(end) == b',' && text.digits(end + 1) == end + 4;
            Some(if continues { end + 4 } else { end })
        };
        let at = text.gap(name_end);
        let short = text.word(text.comma_gap(at), &["at"]);
        let page =
            short.or_else(|| text.word(text.comma_gap(at), &["p"])).map_or(at, |end| text.gap(end));
        let page_end = with_thousands(page)?;
        let section = match text.slice(page..page_end) {
            number if number.contains(',') => Cow::Owned(number.replace(',', "").replace('l', "1")),
            number => repaired(number),
        };
        let pin = pins::pin(text, page_end)
            .map(|pin| pin.start..with_thousands(pin.start).unwrap_or(0).max(pin.end));
        let end = pin.as_ref().map_or(page_end, |pin| pin.end);
        let form = if short.is_some() { Form::Short } else { Form::Full };
        let item = Item { span: start..end, place: Place { section, ..Place::default() } };
        let resume = self.push_provisions([item], source, form);
        self.citations.last_mut()?.pin =
            pin.or(short.map(|_| page..page_end)).map(|pin| self.pin_text(pin));
        Some(resume)
    }
}
