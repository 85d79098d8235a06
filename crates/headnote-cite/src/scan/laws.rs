//! Citations found by their section sign, article or rule number.

use std::borrow::Cow;
use std::ops::Range;

use super::divisions::Division;
use super::sections::{self, Item, Style};
use super::sources::is_federal_title;
use super::{Scanner, pins};
use crate::citation::{Citation, Detail, Form, Kind};
use crate::provision::{Layout, Place, Provision, Source};
use crate::tables::Class;

impl<'t> Scanner<'t> {
    /// A sign with no listed code before it: "§ 1983", "section 7 of the Clayton Act".
    pub(super) fn read_from_sign(&mut self, sign: usize) -> Option<usize> {
        let (number, plural) = sections::sign(self.text, sign)?;
        sections::number(self.text, number, Style::default())?;
        let is_word = self.text.byte(sign).is_ascii();
        let named = self.source_before(sign).filter(|(_, source)| {
            // "Under the DMCA, section 1201 ..." has the same meaning with or without the name.
            !(is_word && source.is_act && self.text.before(self.text.gap_back(sign)) == b',')
        });
        match named {
            Some((start, source)) => self.read_sections(start, number, plural, source, Form::Full),
            None => {
                if let Some(end) = self.read_unlisted_work(sign, number, plural) {
                    return Some(end);
                }
                let source = self.listed_with_last(sign);
                let form = if source.is_some() { Form::Full } else { Form::Short };
                self.read_sections_or_named_after(
                    sign,
                    number,
                    plural,
                    source.unwrap_or_else(Source::unknown),
                    form,
                    true,
                )
            }
        }
    }

    /// A code that no table lists, with no sign before the number: "Cal. Penal Code 502".
    pub(super) fn read_unsigned(&mut self, number: usize) -> Option<usize> {
        let name_end = self.text.gap_back(number);
        let ends_name = |word: &&str| self.text.slice(0..name_end).ends_with(word);
        let follows_code =
            ["Code", "Law"].iter().any(ends_name) && self.text.year(number).is_none();
        if !(self.typed || follows_code) {
            return None;
        }
        let (start, source) = self.name_before(name_end, false)?;
        let is_placed = source
            .name
            .split(' ')
            .next()
            .is_some_and(|word| self.tables.class(word).is(Class::PLACE));
        let is_code = matches!(source.kind, Kind::Statute | Kind::Regulation);
        (is_code && (is_placed || self.typed))
            .then(|| self.read_sections(start, number, false, source, Form::Full))?
    }

    /// A title that no word marks as a treatise's or a code's, but what follows the number does:
    /// "Computer Technology § 1:44 (3d ed. 2003)", or Virginia's "Code § 18.2-31".
    fn read_unlisted_work(&mut self, sign: usize, number: usize, plural: bool) -> Option<usize> {
        let text = self.text;
        let name_end = text.comma_gap_back(sign);
        let start = self.name_back(name_end).filter(|_| !text.byte(sign).is_ascii())?;
        let name = text.tidy(start..name_end);
        let (section, end) = sections::number(text, number, Style::default())?;
        if name == "Code" {
            return section.contains('-').then(|| {
                self.read_sections(
                    start,
                    number,
                    plural,
                    Source::named(Kind::Statute, name),
                    Form::Full,
                )
            })?;
        }
        let end = sections::path(text, end, "").1;
        let pin = pins::marked_pin(text, text.comma_gap(end));
        let is_dated =
            self.date(text.gap(pin.as_ref().map_or(end, |pin| pin.end)), false).is_some();
        if !(name.contains(' ') && (is_dated || pin.is_some())) {
            return None;
        }
        self.read_sections(start, number, plural, Source::named(Kind::Treatise, name), Form::Full)
    }

    /// The last citation's source, if this sign goes on with it: "18 U.S.C. § 2511 and § 2520".
    fn listed_with_last(&self, sign: usize) -> Option<Source<'t>> {
        let last = self.citations.last().filter(|last| last.form == Form::Full)?;
        let Detail::Provision(provision) = &last.detail else { return None };
        let text = self.text;
        let after = text.comma_gap(last.span().end);
        let next = text
            .eat(after, "&")
            .or_else(|| text.word(after, &["and", "or"]))
            .map_or(after, |end| text.gap(end));
        let ends_clause = next == after
            && text
                .byte(
                    text.gap(
                        sections::number(text, sections::sign(text, sign)?.0, Style::default())
                            .map(|(_, end)| sections::path(text, end, "").1)?,
                    ),
                )
                .is_ascii_alphabetic();
        let is_page = provision.source.layout == Layout::Page;
        (next == sign && !ends_clause && !is_page && provision.source.is_known())
            .then(|| provision.source.clone())
    }

    pub(super) fn read_sections(
        &mut self,
        start: usize,
        number: usize,
        plural: bool,
        source: Source<'t>,
        form: Form,
    ) -> Option<usize> {
        let may_be_named = !source.is_known() && form != Form::Id;
        self.read_sections_or_named_after(start, number, plural, source, form, may_be_named)
    }

    fn read_sections_or_named_after(
        &mut self,
        start: usize,
        number: usize,
        plural: bool,
        mut source: Source<'t>,
        mut form: Form,
        may_be_named: bool,
    ) -> Option<usize> {
        let mut items = Vec::new();
        let style = Style { plural, federal: source.name == "U.S.C." };
        sections::list(self.text, number, style, &mut items)?;
        if let Some((mut named, end)) =
            may_be_named.then(|| self.source_after(items[items.len() - 1].span.end)).flatten()
        {
            if !source.is_known() && source.title.is_some() {
                let (layout, span) = (source.layout, 0..0);
                named = named.within(source.title.take().map(|number| Division {
                    layout,
                    number,
                    span,
                }));
            }
            // "Of the Act" leaves open which Act, and "of chapter 5" rules the cited ones out.
            let is_open = !named.is_known() && named.kind != Kind::Section;
            (source, form) = (named, if is_open { Form::Short } else { Form::Full });
            items.last_mut()?.span.end = end;
        }
        if is_federal_title(&source) {
            source = Source { title: source.title, ..Source::named(Kind::Statute, "U.S.C.") };
        }
        if source.kind == Kind::Section && source.title.is_some() {
            match source.layout {
                // State constitutions are seldom cited by clause.
                Layout::Article if self.text.slice(items[0].span.clone()).contains("cl.") => {
                    let title = source.title.as_deref().and_then(super::numeral).map(Cow::Owned);
                    source = Source {
                        kind: Kind::Constitution,
                        name: "U.S. Const.".into(),
                        title,
                        ..source
                    };
                }
                Layout::Article => form = Form::Short,
                _ => source.kind = Kind::Statute,
            }
        }
        if source.kind == Kind::Section && self.text.slice(items[0].span.clone()).contains("subd") {
            source.kind = Kind::Statute;
        }
        if !source.is_known() && is_guideline(&items[0].place.section) {
            (source, form) = (
                Source::named(Kind::Guideline, "U.S.S.G."),
                if form == Form::Id { form } else { Form::Full },
            );
        }
        items[0].span.start = start;
        if let [item] = &mut items[..]
            && item.place.path.is_empty()
            && let Some((start, path)) = self.subsection_before(start)
        {
            (item.span.start, item.place.path) = (start, path);
        }
        let is_treatise = source.kind == Kind::Treatise && form == Form::Full;
        let end = self.push_provisions(items, source, form);
        if is_treatise {
            let index = self.citations.len() - 1;
            self.add_author(index);
            let name = self.citations[index].provision()?.code()?;
            self.names.add_work(name, index, self.tables);
        }
        Some(end)
    }

    /// "U.S. Const. amend. XIV", "Tex. Code Crim. Proc. art. 38.23", "Article 107, UCMJ"
    pub(super) fn read_article(&mut self, word: usize, word_end: usize) -> Option<usize> {
        let text = self.text;
        let division = self.division(word)?;
        let end = division.span.end;
        if sections::sign(text, text.comma_gap(end)).is_some() {
            return None;
        }
        let name_end = text.comma_gap_back(word);
        let (path, path_end) = sections::path(text, end, "");
        let before = self
            .name_before(name_end, name_end < text.gap_back(word))
            .map(|(start, source)| (source, start..path_end));
        let (source, span) = before
            .or_else(|| self.source_after(path_end).map(|(source, end)| (source, word..end)))?;
        match source.kind {
            Kind::Constitution => Some(self.push_whole(span, source.within(Some(division)))),
            _ if !source.is_known() || source.name == "U.C.C." => None,
            Kind::Statute
                if division.layout == Layout::Article
                    && text.number(text.gap(word_end)).is_some() =>
            {
                let place = Place { section: division.number, path, ..Place::default() };
                Some(self.push_provisions([Item { span, place }], source, Form::Full))
            }
            _ => None,
        }
    }

    /// "Rule 12(b)(6)", perhaps "of the Federal Rules of Civil Procedure"
    pub(super) fn read_bare_rule(&mut self, start: usize, word_end: usize) -> Option<usize> {
        let text = self.text;
        if text.before(word_end) == b'.' {
            return None;
        }
        let mut items = Vec::new();
        let style = Style { plural: text.before(word_end) == b's', federal: false };
        sections::list(text, text.gap(word_end), style, &mut items)?;
        items[0].span.start = start;
        let last = items.last_mut()?;
        let named =
            self.source_after(last.span.end).filter(|(source, _)| source.kind == Kind::Rule);
        last.span.end = named.as_ref().map_or(last.span.end, |&(_, end)| end);
        let (source, form) = named
            .map_or((Source::named(Kind::Rule, ""), Form::Short), |(source, _)| {
                (source, Form::Full)
            });
        Some(self.push_provisions(items, source, form))
    }

    /// "Tex. R. App. P. 47.1", from its "R."
    pub(super) fn read_state_rule(&mut self, at: usize) -> Option<usize> {
        let text = self.text;
        let mut end = text.eat(at, "R.")?;
        let (start, place) = self.word_back(text.gap_back(at))?;
        if !self.tables.class(place).is(Class::PLACE) {
            return None;
        }
        for _ in 0..4 {
            let word = text.gap(end);
            if text.byte(word).is_ascii_uppercase() {
                end = text.skip(text.letters(word), b'.');
            }
        }
        let source = self.code_named(Kind::Rule, &text.tidy(start..end));
        self.read_sections(start, text.gap(end), false, source, Form::Full)
    }

    pub(super) fn push_whole(&mut self, span: Range<usize>, source: Source<'t>) -> usize {
        self.push_provisions([Item { span, place: Place::default() }], source, Form::Full)
    }

    /// Adds a list of provisions, which share the date after the last.
    pub(super) fn push_provisions(
        &mut self,
        items: impl IntoIterator<Item = Item<'t>>,
        source: Source<'t>,
        form: Form,
    ) -> usize {
        let (mut count, mut end) = (0, 0);
        for Item { span, place } in items {
            (count, end) = (count + 1, span.end);
            let mut citation = Citation::new(self.text, span, source.kind, form);
            citation.detail = Detail::Provision(Provision { source: source.clone(), place });
            self.push(citation);
        }
        let date = self.date(self.text.gap(end), false);
        let end = date.as_ref().map_or(end, |date| date.end);
        // In a typed citation, other brackets are more likely a mistyped subsection.
        let (parenthetical, full_end) =
            if self.typed { (None, end) } else { self.explanations(end) };
        for citation in self.citations.iter_mut().rev().take(count) {
            citation.year = date.as_ref().and_then(|date| date.year);
        }
        if let Some(last) = self.citations.last_mut() {
            (last.parenthetical, last.full_span.end) = (parenthetical, full_end);
        }
        end
    }
}

/// Only the Sentencing Guidelines number sections like 2B1.1.
fn is_guideline(section: &str) -> bool {
    matches!(section.as_bytes(), [b'1'..=b'8', b'A'..=b'Z', b'1'..=b'9', b'.', b'1'..=b'9', ..])
}
