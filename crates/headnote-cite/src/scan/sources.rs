//! What a section belongs to, from the words before or after it.

use std::borrow::Cow;
use std::ops::Range;

use super::parties::is_opener;
use super::{Scanner, sections};
use crate::citation::Kind;
use crate::provision::{Layout, Source, roman};
use crate::tables::{Class, Lead, Series};
use crate::text::{Text, is_capitalised, repaired, value};

const MOST_WORDS: usize = 14;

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

fn is_joining(word: &str) -> bool {
    matches!(
        word,
        "of" | "and"
            | "&"
            | "on"
            | "the"
            | "for"
            | "in"
            | "to"
            | "Of"
            | "OF"
            | "AND"
            | "And"
            | "ON"
    )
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

    fn division_back(&self, end: usize) -> Option<Division<'t>> {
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

    /// Where the run of capitalised words that ends at `end` starts.
    pub(super) fn name_back(&self, end: usize) -> Option<usize> {
        let text = self.text;
        let (mut at, mut start, mut seen) = (end, end, Class::default());
        let mut is_act = false;
        for _ in 0..MOST_WORDS {
            let series = ["(Second)", "(Third)", "(First)", "(Fourth)"]
                .into_iter()
                .find(|s| text.slice(self.floor..at).ends_with(s));
            let Some((word_start, word)) =
                series.map(|s| (at - s.len(), s)).or_else(|| self.word_back(at))
            else {
                break;
            };
            let class = self.tables.class(word);
            is_act |= word == "Act";
            if is_joining(word) && at < end {
                // "Title III of the Wiretap Act" names the Act alone.
                let is_complete =
                    is_act || seen.is(Class::CODE.with(Class::CONSTITUTION).with(Class::RECORD));
                if is_complete && !matches!(word, "&" | "and") {
                    break;
                }
            } else if series.is_some() || matches!(word, "2d" | "3d" | "4th") {
            } else if !(is_capitalised(word) || self.typed)
                || is_opener(word, class)
                || self.ends_sentence(word)
                || word.contains(|c: char| c.is_ascii_digit()) && !word.ends_with("2d")
            {
                break;
            } else if is_act
                && start < end
                && (word == "Act"
                    || (self.follows_and(at) && word.bytes().all(|b| b.is_ascii_uppercase())))
            {
                break;
            } else {
                (start, seen) =
                    (word_start, seen.with(class).with(self.tables.class(last_piece(word))));
                // A state's abbreviation opens the name of its code.
                if class.is(Class::PLACE)
                    && word.ends_with('.')
                    && seen.is(Class::CODE)
                    && !matches!(text.word_back(text.gap_back(start)), "of" | "W.")
                {
                    break;
                }
            }
            at = text.gap_back(word_start);
            if text.before(at) == b',' {
                // "Md. Code Ann., Cts. & Jud. Proc."
                let before = text.word_back(at - 1);
                if !(before.ends_with("Ann.") || before.ends_with("Code") || before == "V.T.C.A.")
                    || seen.is(Class::CODE) && before != "V.T.C.A."
                {
                    break;
                }
                at -= 1;
            } else if self.ends_heading(at, word_start) {
                break;
            }
        }
        (start < end).then_some(start)
    }

    fn follows_and(&self, word_end: usize) -> bool {
        self.text.word(self.text.gap(word_end), &["and"]).is_some()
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
                    Some((Source { is_act: true, ..Source::named(Kind::Statute, name) }, end))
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
                text.word(text.gap(of), &["the", "our"]).map_or(text.gap(of), |the| text.gap(the)),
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
            let act = Source { is_act: true, ..Source::named(Kind::Statute, text.tidy(at..end)) };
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
                let act = Source {
                    is_act: true,
                    ..Source::named(Kind::Statute, text.tidy(at..year + 4))
                };
                Some(if generic.is_some() { (act, year + 4) } else { (Source::unknown(), end) })
            }
        }
    }

    /// Where the run of capitalised words that starts at `start` ends.
    fn name_end(&self, start: usize) -> usize {
        let text = self.text;
        let (mut at, mut end) = (start, start);
        let mut is_complete = false;
        for _ in 0..MOST_WORDS {
            let series =
                ["(Second)", "(Third)"].into_iter().find_map(|series| text.eat(at, series));
            let mut word_end = series.unwrap_or_else(|| {
                text.run(at, |byte| {
                    byte.is_ascii_alphabetic() || matches!(byte, b'.' | b'-' | b'&' | b'\'')
                })
            });
            if let Some(apostrophe) = text.eat(word_end, "’").filter(|&after| {
                text.byte(after).is_ascii_alphabetic()
                    || text.before(word_end) == b's' && !is_complete
            }) {
                word_end = text.letters(apostrophe);
            }
            let word = text.slice(at..word_end);
            if word.is_empty() {
                break;
            }
            if is_joining(word) {
                let names_place = || {
                    let next = text
                        .word(text.gap(word_end), &["the"])
                        .map_or(text.gap(word_end), |the| text.gap(the));
                    text.word(
                        next,
                        &[
                            "civil",
                            "criminal",
                            "military",
                            "united",
                            "state",
                            "new",
                            "federal",
                            "appellate",
                            "evidence",
                        ],
                    )
                    .is_some()
                        || self.tables.class(text.slice(next..text.letters(next))).is(Class::PLACE)
                };
                let after_acronym =
                    text.slice(start..end).bytes().all(|byte| byte.is_ascii_uppercase());
                if after_acronym
                    || matches!(word, "to" | "in")
                        && text.word(text.gap(word_end), &["the"]).is_some()
                    || is_complete
                        && !(word == "of" && names_place())
                        && !(word == "the" && text.word_back(text.gap_back(at)) == "of")
                {
                    break;
                }
            } else if !(self.is_capital(at) || series.is_some())
                || (at > start && is_opener(word, self.tables.class(word)))
                || sections::sign(text, at).is_some()
            {
                break;
            } else if is_complete
                && text.before(end) == b'.'
                && self.tables.short_forms.get(word).is_none()
            {
                break;
            } else if self.ends_sentence(word) {
                return word_end - 1;
            } else {
                end = word_end;
                if word.eq_ignore_ascii_case("Act") {
                    break;
                }
                is_complete |= self.tables.class(word).is(Class::CODE
                    .with(Class::CONSTITUTION)
                    .with(Class::RECORD)
                    .with(Class::RULE));
            }
            at = text.gap(word_end);
        }
        end
    }

    /// What a name that no table lists is the name of, judged by its words.
    pub(super) fn classify(&self, range: Range<usize>, has_volume: bool) -> Option<Source<'t>> {
        let name = self.text.tidy(range);
        let pieces = || name.split([' ', '.', ',']).filter(|piece| !piece.is_empty());
        let last = pieces().next_back()?;
        let is_single = !name.contains([' ', '.']);
        let classes = pieces()
            .fold(self.tables.class(&name), |all, piece| all.with(self.tables.class(piece)));
        let last_class = self.tables.class(last);
        let is_law_of = name.contains("Law of") || name.contains(" on ");
        let kind = if last.eq_ignore_ascii_case("Act") {
            return (!is_single)
                .then(|| Source { is_act: true, ..Source::named(Kind::Statute, name) });
        } else if name.starts_with("Restatement") || name.starts_with("RESTATEMENT") || is_law_of {
            Kind::Treatise
        } else if classes.is(Class::CONSTITUTION) {
            return Some(Source::named(Kind::Constitution, self.constitution_name(&name)));
        } else if last_class.is(Class::RECORD) && !has_volume {
            Kind::Record
        } else if classes.is(Class::RULE) {
            Kind::Rule
        } else if classes.is(Class::REGULATION) && !last.eq_ignore_ascii_case("Law") {
            Kind::Regulation
        } else if classes.is(Class::CODE) && !(last == "Law" && has_volume) {
            Kind::Statute
        } else if classes.is(Class::TREATISE)
            || (has_volume && name.contains(char::is_lowercase) && !is_single)
        {
            Kind::Treatise
        } else if name.len() > 1
            && name.bytes().all(|byte| byte.is_ascii_uppercase())
            && roman(&name).is_none()
        {
            let is_acronym = name.len() <= 6 && !classes.is(Class::OPENER.with(Class::COMMON));
            return is_acronym
                .then(|| Source { is_act: true, ..Source::named(Kind::Statute, name) });
        } else if pieces().count() > 1
            && name.ends_with('.')
            && pieces().all(|piece| piece.len() <= 4)
            && !classes.is(Class::RECORD.with(Class::COMPANY))
            && !self.tables.class(&name).is(Class::PLACE)
        {
            Kind::Statute
        } else {
            return None;
        };
        if matches!(kind, Kind::Treatise | Kind::Record) {
            return Some(Source::named(kind, name));
        }
        if is_single
            && !matches!(last, "Laws" | "Acts" | "Stats" | "Ordinance" | "Charter" | "Regulation")
        {
            return None;
        }
        let short = self.short_name(&name);
        Some(match self.tables.leads.get(&short) {
            Some(Lead::Code(code)) => Source::of(code),
            _ => Source::named(kind, short),
        })
    }

    /// A code's name with each word in its standard form: "Cal. Penal Code".
    pub(super) fn short_name(&self, name: &str) -> String {
        let (text, mut short, mut at) = (Text(name), String::with_capacity(name.len() + 4), 0);
        while at < name.len() {
            let is_initial = text.letters(at) == at + 1 && text.byte(at + 1) == b'.';
            let listed = self.tables.short_forms.longest(text, at).filter(|&(form, end)| {
                !matches!(text.byte(end), b'\'' | 0xE2)
                    && (*form != "U.S." || text.byte(at) == b'U')
            });
            let end = listed.map_or_else(
                || text.skip(text.run(at, |byte| !matches!(byte, b' ' | b'.' | b',')), b'.'),
                |(_, end)| end,
            );
            let end = name.ceil_char_boundary(end.max(at + 1));
            let after_initial = short.len() >= 2
                && short.ends_with('.')
                && short.as_bytes()[short.len() - 2].is_ascii_uppercase();
            if !(short.is_empty() || (is_initial && after_initial)) {
                short.push(' ');
            }
            short.push_str(listed.map_or(&name[at..end], |(form, _)| form));
            at = text.run(end, |byte| matches!(byte, b' ' | b','));
        }
        short
    }

    fn constitution_name(&self, name: &str) -> String {
        let text = Text(name);
        let starts = (0..name.len()).filter(|&at| {
            text.byte(at).is_ascii_alphabetic() && !text.before(at).is_ascii_alphabetic()
        });
        let mut forms = starts.filter_map(|at| self.tables.short_forms.longest(text, at));
        match forms.find(|(form, _)| self.tables.class(form).is(Class::PLACE)) {
            Some((place, _)) => format!("{place} Const."),
            None => "Const.".to_owned(),
        }
    }
}

fn last_piece(word: &str) -> &str {
    word.trim_end_matches('.').rsplit('.').next().unwrap_or(word)
}

/// Whether a title without a code can be one of the United States Code's.
pub(super) fn is_federal_title(source: &Source) -> bool {
    let title = source.title.as_deref().filter(|title| title.len() <= 2).and_then(value);
    !source.is_known() && source.layout == Layout::Title && title.is_some_and(|title| title <= 54)
}
