//! What a section belongs to, from the words before or after it.

use super::{Scanner, sections};
use crate::citation::Kind;
use crate::provision::{Layout, Source, roman};
use crate::tables::{Class, Lead, Series};
use crate::text::{repaired, value};

impl<'t> Scanner<'t> {
    /// The source named before the sign at `sign`, and where its name starts.
    pub(super) fn source_before(&self, sign: usize) -> Option<(usize, Source<'t>)> {
        let text = self.text;
        let mut end = text.comma_gap_back(sign);
        let division = self.division_back(end);
        if let Some(division) = &division {
            end = text.comma_gap_back(division.span.start);
        }
        let set_off = division.is_none() && end < text.gap_back(sign);
        let named = self.name_before(end, set_off);
        let start = division.as_ref().map(|division| division.span.start);
        match named {
            Some((start, source)) => Some((start, source.within(division))),
            None => Some((start?, Source::unknown().within(division))),
        }
    }

    pub(super) fn name_before(&self, end: usize, set_off: bool) -> Option<(usize, Source<'t>)> {
        let text = self.text;
        if let Some(start) = self.dated_act_back(end) {
            return Some((start, Source::act(text.tidy(start..end))));
        }
        let name_end = self.before_edition(end);
        let Some(start) = self.name_back(name_end) else {
            let (start, word) = self.word_back(end).filter(|_| !set_off)?;
            let is_paper = matches!(word, "policy" | "plan" | "agreement" | "contract" | "lease");
            return is_paper.then(|| (start, Source::named(Kind::Record, word)));
        };
        let volume = self.word_back(text.gap_back(start)).filter(|(_, word)| {
            word.len() <= 4
                && word.starts_with(|c: char| c.is_ascii_digit())
                && !word.ends_with('.')
        });
        let is_dated = name_end < end;
        let mut source = self.classify(start..name_end, volume.is_some() && !set_off)?;
        let is_acronym = source.is_act && !source.name.contains(' ');
        if set_off && is_acronym && source.name.len() < 4 {
            return None;
        }
        // Session laws and Acts of the same name differ by their year.
        let is_session = source.name.ends_with("Laws") && source.name.len() < 16
            || matches!(&*source.name, "Stat." | "Acts" | "St.");
        let is_numbered = is_dated && text.year(end.saturating_sub(4)).is_none();
        if is_dated && (source.is_act || is_session || is_numbered) && text.before(end) != b')' {
            source.name = text.tidy(start..end);
        }
        match volume {
            Some((volume, title))
                if matches!(source.kind, Kind::Statute | Kind::Regulation) && !source.is_act =>
            {
                source.title.get_or_insert(repaired(title));
                Some((volume, source))
            }
            Some((volume, _)) if source.kind == Kind::Treatise => Some((volume, source)),
            _ => Some((start, source)),
        }
    }

    /// The start of an "Act of July 8, 1870" that ends at `end`.
    fn dated_act_back(&self, end: usize) -> Option<usize> {
        let text = self.text;
        text.year(end.checked_sub(4)?)?;
        let (day, _) = self.word_back(text.comma_gap_back(end - 4))?;
        let (month, _) =
            self.word_back(text.gap_back(day)).filter(|&(month, _)| self.is_date_word(month))?;
        let (of, _) = self.word_back(text.gap_back(month))?;
        self.word_back(text.gap_back(of)).filter(|&(_, word)| word == "Act").map(|(start, _)| start)
    }

    /// Steps back over "of 1954", "1975" or "(1968)" at the end of a name.
    fn before_edition(&self, end: usize) -> usize {
        let text = self.text;
        if text.before(end) == b')' {
            let open = text.opening(end);
            let inner = text.slice(open + 1..end - 1).trim_matches(['“', '”', '"']);
            let is_alias = inner.len() > 1 && inner.bytes().all(|byte| byte.is_ascii_uppercase());
            let is_series = matches!(inner, "Second" | "Third");
            let fits = open > self.floor
                && text.byte(open) == b'('
                && !is_series
                && (is_alias || self.date(open, false).is_some());
            return if fits { text.comma_gap_back(open) } else { end };
        }
        if let Some(label_end) = self.before_enactment_number(end) {
            return label_end;
        }
        if end < self.floor + 4
            || text.year(end - 4).is_none()
            || text.before(end - 4).is_ascii_digit()
        {
            return end;
        }
        let before = text.comma_gap_back(end - 4);
        match self.word_back(before) {
            Some((of, "of")) => text.gap_back(of),
            _ => before,
        }
    }

    /// Steps back over the number in "Ordinance No. 98-216" or "Wis. Act 436".
    fn before_enactment_number(&self, end: usize) -> Option<usize> {
        let (number, _) = self.word_back(end).filter(|&(at, _)| {
            self.text.byte(at).is_ascii_digit() && self.text.before(end) != b'.'
        })?;
        let mut label_end = self.text.gap_back(number);
        if let Some((start, "No.")) = self.word_back(label_end) {
            label_end = self.text.gap_back(start);
        }
        let (_, label) = self.word_back(label_end)?;
        let is_label = matches!(
            label,
            "Act" | "Ordinance" | "Ord." | "Regulation" | "Regulations" | "Order" | "Law"
        ) || label.ends_with("Reg.");
        is_label.then_some(label_end)
    }

    /// The source named after a section that ends at `end`, and where its name ends.
    ///
    /// An unknown source says that the text names something, but nothing that we can tell.
    pub(super) fn source_after(&self, end: usize) -> Option<(Source<'t>, usize)> {
        let text = self.text;
        let (mut at, mut by_of) = self.after_of(end)?;
        let division = self.division(at);
        let mut fallback = None;
        if let Some(division) = &division {
            let end = division.span.end;
            fallback = match (division.layout, roman(&division.number)) {
                (Layout::Title, Some(_)) if by_of => {
                    let name = format!("Title {}", division.number);
                    Some((Source::act(name), end))
                }
                (Layout::Title, None) => Some((Source::unknown(), end)),
                _ => by_of.then(|| (Source::unknown(), end)),
            };
            (at, by_of) = self.after_of(end).unwrap_or((text.gap(end), false));
        }
        let (source, end) = self.name_after(at, by_of).or(fallback)?;
        Some((source.within(division), end))
    }

    /// The code in "all further statutory references are to the Penal Code".
    pub(super) fn default_source(&self) -> Option<Source<'t>> {
        let text = self.text;
        let mut statements =
            memchr::memmem::find_iter(text.0.as_bytes(), "references").filter_map(|at| {
                let subject = text.word_back(text.gap_back(at)).to_ascii_lowercase();
                let mut next = text.gap(at + "references".len());
                for word in [
                    "herein",
                    "hereafter",
                    "hereinafter",
                    "in",
                    "this",
                    "opinion",
                    "are",
                    "will",
                    "shall",
                    "be",
                ] {
                    next = text.word(next, &[word]).map_or(next, |end| text.gap(end));
                }
                next = text.gap(text.word(next, &["to"])?);
                for word in ["sections", "provisions", "of", "the"] {
                    next = text.word(next, &[word]).map_or(next, |end| text.gap(end));
                }
                let is_about_sections =
                    matches!(subject.as_str(), "statutory" | "section" | "code");
                is_about_sections.then(|| self.name_after(next, true))?.map(|(source, _)| source)
            });
        let first = statements.next().filter(|source| source.is_known())?;
        statements.all(|other| other == first).then_some(first)
    }

    /// Steps over "of", "of the" or a comma, and says which it was.
    fn after_of(&self, end: usize) -> Option<(usize, bool)> {
        let text = self.text;
        let at = text.comma_gap(end);
        match text.word(at, &["of"]) {
            Some(of) => Some((
                text.word(text.gap(of), &["the", "our", "this", "said"])
                    .map_or(text.gap(of), |the| text.gap(the)),
                true,
            )),
            None => (at > text.gap(end)).then_some((at, false)),
        }
    }

    fn name_after(&self, at: usize, by_of: bool) -> Option<(Source<'t>, usize)> {
        let text = self.text;
        let starts_citation = |end: usize| {
            let next = text.comma_gap(end);
            sections::sign(text, next).is_some()
                || self.division(next).is_some()
                || (text.byte(text.gap(end)).is_ascii_digit() && text.year(text.gap(end)).is_none())
        };
        // "the 1932 Revenue Act"
        if by_of && text.year(at).is_some() {
            let end = self.name_end(text.gap(at + 4));
            let act = Source::act(text.tidy(at..end));
            return act.name.ends_with("Act").then_some((act, end));
        }
        if let Some(title) = text.number(at).filter(|&end| end - at <= 2) {
            let (Series::Code(code), end) = self.tables.series.longest(text, text.gap(title))?
            else {
                return None;
            };
            let source =
                Source { title: Some(repaired(text.slice(at..title))), ..Source::of(code) };
            return (code.layout == Some(Layout::Before) && !starts_citation(end))
                .then_some((source, end));
        }
        if !self.is_capital(at) {
            let end = text.letters(at);
            let class = self.tables.class(text.slice(at..end));
            let is_paper = by_of && class.is(Class::RECORD);
            let is_law = by_of && (class.is(Class::CODE) || text.slice(at..end) == "act");
            let paper = is_paper.then(|| Source::named(Kind::Record, text.slice(at..end)));
            return paper
                .or_else(|| is_law.then(|| Source::named(Kind::Statute, "")))
                .map(|source| (source, end));
        }
        let end = self.name_end(at);
        if let Some((Lead::Code(code), listed)) = self.tables.leads.longest(text, at)
            && listed + 1 >= end
            && code.layout != Some(Layout::Law)
            && (by_of || !starts_citation(listed))
            && text.slice(at..listed) != "As"
        {
            let keeps_period = !self.ends_sentence(text.word_back(listed));
            return Some((Source::of(code), listed - usize::from(!keeps_period)));
        }
        let source = self.classify(at..end, false);
        if !by_of {
            let is_law = |source: &Source| {
                matches!(source.kind, Kind::Statute | Kind::Constitution)
                    && (!source.is_act || source.name == "UCMJ")
            };
            return source
                .filter(|source| is_law(source) && !starts_citation(end))
                .map(|source| (source, end));
        }
        let generic = match text.slice(at..end) {
            "Act" | "Code" | "Statute" => Some(Kind::Statute),
            "Regulations" => Some(Kind::Regulation),
            "Guidelines" | "" => return None,
            _ => None,
        };
        let year = text
            .word(text.gap(end), &["of"])
            .map(|of| text.gap(of))
            .filter(|&year| text.year(year).is_some());
        match (source, year) {
            (Some(source), Some(year)) if source.is_act || source.kind == Kind::Statute => {
                Some((Source { name: text.tidy(at..year + 4), ..source }, year + 4))
            }
            (Some(source), _) => Some((source, end)),
            (None, None) => Some((Source::named(generic.unwrap_or(Kind::Section), ""), end)),
            (None, Some(year)) => {
                let act = Source::act(text.tidy(at..year + 4));
                Some(if generic.is_some() { (act, year + 4) } else { (Source::unknown(), end) })
            }
        }
    }
}

/// Whether a title without a code can be one of the United States Code's.
pub(super) fn is_federal_title(source: &Source) -> bool {
    let title = source.title.as_deref().filter(|title| title.len() <= 2).and_then(value);
    !source.is_known() && source.layout == Layout::Title && title.is_some_and(|title| title <= 54)
}
