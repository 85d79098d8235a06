//! "Id.", "supra", names of cases, and the record, which an "id." may also mean.

use std::ops::Range;

use super::parties::is_connector;
use super::{Scanner, pins, sections};
use crate::citation::{Citation, Detail, Form, Kind, Reported};
use crate::provision::{Place, Source};
use crate::tables::Class;

impl<'t> Scanner<'t> {
    pub(super) fn read_id(&mut self, start: usize, word_end: usize) -> Option<usize> {
        let text = self.text;
        let word = text.slice(start..word_end);
        let pin = pins::pin(text, word_end).filter(|pin| !self.starts_reported(pin.start));
        let next = text.comma_gap(word_end);
        let sign = sections::sign(text, text.word(next, &["at"]).map_or(next, |at| text.gap(at)));
        // "ID" is a badge, and "Id. Section 5 says" starts a sentence.
        let sign = sign.filter(|_| text.byte(next) != b'S' || next > text.gap(word_end));
        let is_plain =
            matches!(word, "Id." | "id." | "Ibid." | "ibid." | "Ibid" | "ibid" | "Idem" | "Idem.");
        if !is_plain && !(matches!(word, "Id" | "id" | "ID.") && (pin.is_some() || sign.is_some()))
        {
            return None;
        }
        if let Some(end) = sign.and_then(|(number, plural)| {
            self.read_sections(start, number, plural, Source::unknown(), Form::Id)
        }) {
            return Some(end);
        }
        // "Id., subd. (b)" and "id. § (e)(6)" stay in the same section.
        let label =
            sign.map(|(at, _)| at).or_else(|| text.word(next, &["subd", "subds", "subsec", "at"]));
        if let Some((path, end)) =
            label.map(|at| sections::path(text, at, "")).filter(|(path, _)| !path.is_empty())
        {
            let item =
                sections::Item { span: start..end, place: Place { path, ..Place::default() } };
            return Some(self.push_provisions([item], Source::unknown(), Form::Id));
        }
        Some(self.push_pinned(Citation::new(text, start..word_end, Kind::Id, Form::Id), pin))
    }

    pub(super) fn read_supra(&mut self, word: usize) -> Option<usize> {
        let text = self.text;
        let mut end = text.letters(word);
        // In "Arden, supra, 24 Cal.4th at p. 114" the reporter says more.
        if self.starts_reported(text.comma_gap(text.skip(end, b'.'))) {
            return None;
        }
        let name_end = text.comma_gap_back(word);
        let caption = self.caption(word);
        let (plaintiff, defendant) = match caption.defendant {
            Some(defendant) => (caption.plaintiff, Some(defendant)),
            None => (Some(caption.plaintiff.or_else(|| self.party_back(name_end))?), None),
        };
        let name = plaintiff.as_ref().or(defendant.as_ref())?.clone();
        if self.tables.class(text.slice(name.clone())).is(Class::RECORD.with(Class::OPENER))
            || name.len() < 3
            || text.word(name.start, &["part", "section", "note", "table"]).is_some()
        {
            return None;
        }
        if let Some(note) = text.word(text.comma_gap(end), &["note", "n"]) {
            end = text.number(text.gap(note)).unwrap_or(end);
        }
        let section = || {
            let sign = text.comma_gap(end);
            let (number, _) = sections::sign(text, sign)?;
            let (_, end) = sections::number(text, number, sections::Style::default())?;
            Some(sign..sections::path(text, end, "").1)
        };
        let pin = pins::pin(text, end).or_else(section);
        let mut citation = Citation::new(text, name.start..end, Kind::Supra, Form::Supra);
        let [plaintiff, defendant] =
            [plaintiff, defendant].map(|party| party.map(|party| text.tidy(party)));
        citation.detail =
            Detail::Reported(Reported { plaintiff, defendant, ..Reported::default() });
        Some(self.push_pinned(citation, pin))
    }

    fn push_pinned(&mut self, mut citation: Citation<'t>, pin: Option<Range<usize>>) -> usize {
        let end = pin.as_ref().map_or(citation.span().end, |pin| pin.end);
        citation.text = self.text.slice(citation.start..end);
        citation.pin = pin.map(|pin| self.pin_text(pin));
        (citation.parenthetical, citation.full_span.end) = self.explanations(end);
        self.push(citation);
        end
    }

    /// The name of a case cited earlier, where the words around it show that the case is meant.
    #[inline]
    pub(super) fn read_case_name(&mut self, start: usize) -> Option<usize> {
        let text = self.text;
        if !text.byte(start).is_ascii_uppercase() {
            return None;
        }
        let word_end = text.letters(start);
        if !self.names.has(text.slice(start..word_end)) {
            return None;
        }
        self.read_known_name(start, word_end)
    }

    fn read_known_name(&mut self, mut start: usize, mut end: usize) -> Option<usize> {
        let text = self.text;
        let before = text.gap_back(start);
        let previous = text.word_back(before);
        for _ in 0..5 {
            let next = if text.byte(end) == b'-' { end + 1 } else { text.gap(end) };
            let next = text.eat(next, "&").map_or(next, |after| text.gap(after));
            let word = text.slice(next..text.letters(next));
            if !text.byte(next).is_ascii_uppercase() || word == "Court" {
                break;
            }
            end = next + word.len();
        }
        let rest = text.slice(end..text.0.len()).chars().take(20);
        end += rest.take_while(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>();
        let name = text.slice(start..end);
        let next = text.gap(end);
        if text.word(next, &["v", "vs"]).is_some()
            || matches!(text.byte(end), b'\'' | 0xE2) && text.dash(end).is_none()
        {
            return None;
        }
        let pin = text.word(text.comma_gap(end), &["at"]).and_then(|_| pins::pin(text, end));
        let antecedent = if matches!(previous, "v." | "v" | "vs.") {
            let plaintiff = self.party_back(text.gap_back(before - previous.len()))?;
            start = plaintiff.start;
            self.names.find(&self.citations, text.slice(plaintiff), Some(name), self.tables)?
        } else {
            let after = [
                "court",
                "decision",
                "opinion",
                "held",
                "holding",
                "majority",
                "plurality",
                "dissent",
                "panel",
                "test",
                "factors",
                "standard",
                "analysis",
                "doctrine",
                "rule",
                "case",
            ];
            let is_followed = text.word(next, &after).is_some();
            let is_led = matches!(
                previous,
                "In" | "in"
                    | "See"
                    | "see"
                    | "Under"
                    | "under"
                    | "citing"
                    | "Citing"
                    | "quoting"
                    | "Cf."
                    | "cf."
                    | "overruled"
                    | "overruling"
                    | "Following"
            );
            let is_modifier = text.byte(next).is_ascii_digit()
                || is_connector(text.slice(next..text.letters(next))) && text.byte(next) == b'o';
            if !(is_followed || pin.is_some() || (is_led && !is_modifier)) || start < self.floor {
                return None;
            }
            self.names.find_by_start(&self.citations, name, self.tables)?
        };
        let mut citation = Citation::new(text, start..end, Kind::Case, Form::Name);
        citation.antecedent = Some(antecedent);
        Some(self.push_pinned(citation, pin))
    }

    /// "Compl. ¶ 12", "Tr. at 45", "ECF No. 3-1"
    pub(super) fn read_record(&mut self, start: usize, word_end: usize) -> Option<usize> {
        let text = self.text;
        let word = text.slice(start..word_end);
        let next = text.comma_gap(word_end);
        let is_label = word.ends_with('.') && !self.ends_sentence(word)
            || matches!(
                word,
                "ECF"
                    | "Exhibit"
                    | "Doc."
                    | "Dkt."
                    | "Ex."
                    | "Tr."
                    | "Docket"
                    | "DE"
                    | "AR"
                    | "JA"
                    | "Decl."
                    | "Aff."
                    | "Exh."
                    | "Opp."
                    | "Resp."
            );
        let numbered = || {
            let marker = text.word(next, &["no", "nos", "entry"]).or_else(|| text.eat(next, "#"));
            let number = marker.map_or(text.gap(word_end), |end| text.gap(end));
            let is_letter = word.starts_with("Ex")
                && text.byte(number).is_ascii_uppercase()
                && text.letters(number) == number + 1;
            let end =
                if is_letter { number + 1 } else { pins::list(text, number, word.len() > 2)?.end };
            let is_court = text.word(text.gap(end), &["cir", "dist"]).is_some();
            (is_label && !is_court && !text.byte(end).is_ascii_alphabetic())
                .then(|| pins::marked_pin(text, text.comma_gap(end)).map_or(end, |pin| pin.end))
        };
        let end = pins::marked_pin(text, next).map(|pin| pin.end).or_else(numbered)?;
        Some(self.push_plain(start, end, Kind::Record))
    }

    /// A paragraph of a paper that no table names. At the start of a line it numbers the opinion.
    pub(super) fn read_paragraph(&mut self, sign: usize) -> Option<usize> {
        let text = self.text;
        let before = text.comma_gap_back(sign);
        let (start, word) =
            self.word_back(before).filter(|_| !text.slice(before..sign).contains('\n'))?;
        let end = pins::marked_pin(text, sign)?.end;
        let start = if crate::text::is_capitalised(word) { start } else { sign };
        (!self.ends_sentence(word) || start < sign)
            .then(|| self.push_plain(start, end, Kind::Record))
    }

    /// "H.R. Rep. No. 105-551, pt. 2, at 25 (1998)", "Rev. Rul. 69-184"
    pub(super) fn read_numbered(
        &mut self,
        start: usize,
        name_end: usize,
        kind: Kind,
    ) -> Option<usize> {
        let text = self.text;
        let at = text.gap(name_end);
        let number = text.word(at, &["no"]).map_or(at, |end| text.gap(end));
        let (_, mut end) = sections::number(text, number, sections::Style::default())?;
        end = sections::path(text, end, "").1;
        if let Some(part) = text.word(text.comma_gap(end), &["pt", "part"]) {
            end = text.run(text.gap(part), |byte| byte.is_ascii_digit() || *byte == b'I');
        }
        let pin = pins::marked_pin(text, text.comma_gap(end));
        let end = self.push_pinned(Citation::new(text, start..end, kind, Form::Full), pin);
        let date = self.date(text.gap(end), false);
        let end = date.as_ref().map_or(end, |date| date.end);
        let explained = self.explanations(end);
        let citation = self.citations.last_mut()?;
        citation.year = date.and_then(|date| date.year);
        (citation.parenthetical, citation.full_span.end) = explained;
        Some(end)
    }
}
