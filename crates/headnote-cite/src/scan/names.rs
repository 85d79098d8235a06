//! Names of codes, Acts and other works that no table lists: their extent, and what they name.

use std::borrow::Cow;
use std::ops::Range;

use super::parties::is_opener;
use super::{Scanner, sections};
use crate::citation::Kind;
use crate::provision::{Source, roman};
use crate::tables::{Class, Lead};
use crate::text::{Text, is_capitalised};

const MOST_WORDS: usize = 14;
const RESTATEMENT_SERIES: [&str; 4] = ["(First)", "(Second)", "(Third)", "(Fourth)"];
/// Words that say what a work is, and so usually end its name.
const HEAD_WORD: Class =
    Class::CODE.with(Class::CONSTITUTION).with(Class::RECORD).with(Class::RULE);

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

fn is_acronym(word: &str) -> bool {
    word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_uppercase())
}

impl<'t> Scanner<'t> {
    /// Where the run of capitalised words that ends at `end` starts.
    pub(super) fn name_back(&self, end: usize) -> Option<usize> {
        let text = self.text;
        let (mut at, mut start, mut seen, mut is_act) = (end, end, Class::default(), false);
        for _ in 0..MOST_WORDS {
            let series = RESTATEMENT_SERIES
                .into_iter()
                .find(|series| text.slice(self.floor..at).ends_with(series));
            let word =
                series.map(|series| (at - series.len(), series)).or_else(|| self.word_back(at));
            let Some((word_start, word)) = word else { break };
            if is_joining(word) && at < end {
                // "Title III of the Wiretap Act" names the Act alone.
                let is_complete = is_act || (seen.is(HEAD_WORD) && !seen.is(Class::RULE));
                if is_complete && !matches!(word, "&" | "and" | "on") {
                    break;
                }
            } else if series.is_none() && !matches!(word, "2d" | "2D" | "3d" | "4th") {
                let class = self.tables.class(word);
                let before_and = || text.word(text.gap(at), &["and"]).is_some();
                let is_another_act =
                    is_act && (word == "Act" || (is_acronym(word) && before_and()));
                if is_another_act || !self.may_be_in_name(word, class) {
                    break;
                }
                let last_piece = word.trim_end_matches('.').rsplit('.').next().unwrap_or(word);
                (start, seen) = (word_start, seen.with(class).with(self.tables.class(last_piece)));
                is_act |= word == "Act";
                // A state's abbreviation opens the name of its code.
                let is_state =
                    class.is(Class::PLACE) && word.ends_with('.') && seen.is(Class::CODE);
                if is_state && !matches!(text.word_back(text.gap_back(start)), "of" | "W.") {
                    break;
                }
            }
            at = text.gap_back(word_start);
            if text.before(at) == b',' && precedes_subject(text.word_back(at - 1), seen) {
                at -= 1;
            } else if self.ends_heading(at, word_start) {
                break;
            }
        }
        (start < end).then_some(start)
    }

    fn may_be_in_name(&self, word: &str, class: Class) -> bool {
        let is_number = word.contains(|c: char| c.is_ascii_digit()) && !word.ends_with("2d");
        (is_capitalised(word) || self.typed)
            && !is_number
            && !is_opener(word, class)
            && !self.ends_sentence(word)
    }

    /// Where the run of capitalised words that starts at `start` ends.
    pub(super) fn name_end(&self, start: usize) -> usize {
        let text = self.text;
        let (mut at, mut end, mut is_complete) = (start, start, false);
        for _ in 0..MOST_WORDS {
            let series = RESTATEMENT_SERIES.into_iter().find_map(|series| text.eat(at, series));
            let word_end = series.unwrap_or_else(|| word_end(text, at, is_complete));
            let word = text.slice(at..word_end);
            if is_joining(word) {
                if !self.joins_on(start..end, at..word_end, is_complete) {
                    break;
                }
            } else {
                let class = self.tables.class(word);
                let opens_sentence = (at > start && is_opener(word, class))
                    || (is_complete
                        && text.before(end) == b'.'
                        && self.tables.short_forms.get(word).is_none());
                let is_word = self.is_capital(at) || series.is_some();
                if !is_word || opens_sentence || sections::sign(text, at).is_some() {
                    break;
                }
                if self.ends_sentence(word) {
                    return word_end - 1;
                }
                end = word_end;
                if word.eq_ignore_ascii_case("Act") {
                    break;
                }
                is_complete |= class.is(HEAD_WORD);
            }
            at = text.gap(word_end);
        }
        end
    }

    /// Whether a name goes on past a joining word: "Code of Virginia" does, "Code and Rules" not.
    fn joins_on(&self, name: Range<usize>, joint: Range<usize>, is_complete: bool) -> bool {
        let text = self.text;
        let after = text.gap(joint.end);
        let the = text.word(after, &["the"]).map(|the| text.gap(the));
        match text.slice(joint.clone()) {
            _ if is_acronym(text.slice(name)) => false,
            "to" | "in" if the.is_some() => false,
            _ if !is_complete => true,
            "the" => text.word_back(text.gap_back(joint.start)) == "of",
            "of" => {
                let next = the.unwrap_or(after);
                let scopes = [
                    "civil",
                    "criminal",
                    "military",
                    "appellate",
                    "evidence",
                    "united",
                    "state",
                    "new",
                ];
                text.word(next, &scopes).is_some()
                    || self.tables.class(text.slice(next..text.letters(next))).is(Class::PLACE)
            }
            _ => false,
        }
    }

    /// What a name is the name of, judged by its words.
    pub(super) fn classify(&self, range: Range<usize>, has_volume: bool) -> Option<Source<'t>> {
        let name = self.text.tidy(range);
        let last = pieces(&name).next_back()?;
        let is_single = !name.contains([' ', '.']);
        let classes = pieces(&name)
            .fold(self.tables.class(&name), |all, piece| all.with(self.tables.class(piece)));
        let kind = match self.kind_by_words(&name, last, classes, has_volume) {
            _ if last.eq_ignore_ascii_case("Act") => {
                return (!is_single).then(|| Source::act(name));
            }
            Some(kind) => kind,
            None if is_acronym(&name) => {
                let is_word =
                    classes.is(Class::OPENER.with(Class::COMMON)) || roman(&name).is_some();
                return (name.len() <= 6 && !is_word).then(|| Source::act(name));
            }
            None => return None,
        };
        match kind {
            Kind::Treatise | Kind::Record => Some(Source::named(kind, name)),
            Kind::Constitution => Some(Source::named(kind, self.constitution_name(name))),
            _ if is_single
                && !matches!(
                    last,
                    "Laws" | "Acts" | "Stats" | "Ordinance" | "Charter" | "Regulation"
                ) =>
            {
                None
            }
            _ => Some(self.code_named(kind, &name)),
        }
    }

    fn kind_by_words(
        &self,
        name: &str,
        last: &str,
        classes: Class,
        has_volume: bool,
    ) -> Option<Kind> {
        let is_initials = || {
            name.ends_with('.')
                && pieces(name).count() > 1
                && pieces(name).all(|piece| piece.len() <= 4)
                && !classes.is(Class::RECORD.with(Class::COMPANY))
                && !self.tables.class(name).is(Class::PLACE)
        };
        let marks = ["Restatement", "RESTATEMENT", "Law of", " on ", "Jur.", "C.J.S."];
        Some(if name.len() > 6 && marks.iter().any(|mark| name.contains(mark)) {
            Kind::Treatise
        } else if classes.is(Class::CONSTITUTION) {
            Kind::Constitution
        } else if self.tables.class(last).is(Class::RECORD) && !has_volume {
            Kind::Record
        } else if classes.is(Class::RULE) {
            Kind::Rule
        } else if classes.is(Class::REGULATION) && !last.eq_ignore_ascii_case("Law") {
            Kind::Regulation
        } else if classes.is(Class::CODE) && !(last == "Law" && has_volume) {
            Kind::Statute
        } else if classes.is(Class::TREATISE)
            || (has_volume && name.contains(' ') && name.contains(char::is_lowercase))
        {
            Kind::Treatise
        } else {
            is_initials().then_some(Kind::Statute)?
        })
    }

    /// The listed code that `name` shortens to, or else a new one.
    pub(super) fn code_named(&self, kind: Kind, name: &str) -> Source<'t> {
        let short = self.short_name(name);
        match self.tables.leads.get(&short) {
            Some(Lead::Code(code)) => Source::of(code),
            _ => Source::named(kind, short),
        }
    }

    /// A code's name with each word in its standard form: "Cal. Penal Code".
    fn short_name(&self, name: &str) -> String {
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

    fn constitution_name(&self, name: Cow<'t, str>) -> Cow<'t, str> {
        let text = Text(&name);
        let starts_word = |&at: &usize| {
            text.byte(at).is_ascii_alphabetic() && !text.before(at).is_ascii_alphabetic()
        };
        let mut forms = (0..name.len())
            .filter(starts_word)
            .filter_map(|at| self.tables.short_forms.longest(text, at));
        match forms.find(|(form, _)| self.tables.class(form).is(Class::PLACE)) {
            Some((place, _)) => format!("{place} Const.").into(),
            // A union has a constitution too.
            None if pieces(&name).any(is_acronym) && name.contains(char::is_lowercase) => name,
            None => "Const.".into(),
        }
    }
}

fn pieces(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split([' ', '.', ',']).filter(|piece| !piece.is_empty())
}

/// Whether a comma after `word` sets off a subject: "Md. Code Ann., Cts. & Jud. Proc.".
fn precedes_subject(word: &str, subject: Class) -> bool {
    let is_code = word.ends_with("Ann.") || (word.ends_with("Code") && !subject.is(Class::CODE));
    is_code
        || matches!(word, "V.T.C.A." | "2d" | "C.J.S.")
        || word.ends_with("Jur.")
        || word.ends_with("Jur.2d")
}

fn word_end(text: Text, at: usize, is_complete: bool) -> usize {
    let end = text
        .run(at, |byte| byte.is_ascii_alphabetic() || matches!(byte, b'.' | b'-' | b'&' | b'\''));
    let is_possessive = |&after: &usize| {
        text.byte(after).is_ascii_alphabetic() || (text.before(end) == b's' && !is_complete)
    };
    text.eat(end, "’").filter(is_possessive).map_or(end, |after| text.letters(after))
}
