//! The name of a case, read backwards from its citation.

use std::ops::Range;

use super::Scanner;
use super::parentheticals::Date;
use crate::provision::roman;
use crate::tables::Class;
use crate::text::is_capitalised;

/// How far "v." may stand before the volume.
const REACH: usize = 200;
const MOST_WORDS: usize = 16;

/// What stands before a case's citation.
#[derive(Default)]
pub(super) struct Caption<'t> {
    pub plaintiff: Option<Range<usize>>,
    pub defendant: Option<Range<usize>>,
    /// California and older federal courts put the date here.
    pub date: Date<'t>,
}

pub(super) fn is_connector(word: &str) -> bool {
    matches!(
        word,
        "of" | "the"
            | "and"
            | "&"
            | "for"
            | "on"
            | "ex"
            | "rel."
            | "rel"
            | "de"
            | "del"
            | "la"
            | "van"
            | "von"
            | "der"
            | "du"
            | "et"
            | "al."
            | "al"
            | "ux."
            | "etc."
            | "d/b/a"
            | "o/b/o"
    )
}

impl<'t> Scanner<'t> {
    pub(super) fn caption(&self, volume: usize) -> Caption<'t> {
        self.caption_with_versus(volume)
            .or_else(|| self.caption_in_re(volume))
            .unwrap_or_else(|| self.caption_without_versus(volume))
    }

    /// The bytes in which a case's name may start, and their offset.
    fn window_before(&self, volume: usize) -> Option<(usize, &'t [u8])> {
        let from = volume.saturating_sub(REACH).max(self.floor);
        Some((from, self.text.0.as_bytes().get(from..volume)?))
    }

    fn caption_with_versus(&self, volume: usize) -> Option<Caption<'t>> {
        let text = self.text;
        let (from, window) = self.window_before(volume)?;
        let (versus, after) = memchr::memrchr_iter(b'v', window).find_map(|offset| {
            let at = from + offset;
            let stands_apart = !text.before(at).is_ascii_alphanumeric();
            Some((at, stands_apart.then(|| text.word(at, &["v", "vs", "versus"]))??))
        })?;
        let start = text.comma_gap(after);
        let (end, date) = self.defendant(start, volume)?;
        let plaintiff = self.party_back(text.comma_gap_back(versus));
        Some(Caption { plaintiff, defendant: Some(start..end), date })
    }

    /// "In re Two Accounts at Arden, Inc., No. 17-1235,"
    fn caption_in_re(&self, volume: usize) -> Option<Caption<'t>> {
        let text = self.text;
        let (from, window) = self.window_before(volume)?;
        let (start, name) = memchr::memrchr_iter(b'I', window).find_map(|offset| {
            let at = from + offset;
            Some((at, text.gap(text.word(text.gap(text.eat(at, "In")?), &["re"])?)))
        })?;
        let (end, date) = self.defendant(text.gap(text.skip(name, b':')), volume)?;
        Some(Caption { plaintiff: Some(start..end), defendant: None, date })
    }

    /// Where the name at `start` ends, provided that only a docket number, court or date lies
    /// between there and the volume.
    fn defendant(&self, start: usize, volume: usize) -> Option<(usize, Date<'t>)> {
        let text = self.text;
        let (mut at, mut end) = (start, start);
        let (mut in_name, mut after_comma, mut date) = (true, false, Date::default());
        while at < volume {
            if let Some(found) = self.date(at, true).filter(|date| date.end <= volume) {
                (at, in_name) = (text.comma_gap(found.end), false);
                date = found;
                continue;
            }
            let in_word = |byte: &u8| !matches!(byte, 0..=b' ' | b',' | b'(' | 0xC2);
            let mut word_end = text.run(at + 1, in_word).min(volume);
            // A sum of money may be a party: "$8,850 in Currency".
            if text.byte(at) == b'$' {
                word_end = text.run(at, |&byte| byte > b' ' && byte.is_ascii()).min(volume);
            }
            let word = text.0.get(at..word_end)?;
            let is_prose = word.starts_with(|c: char| c.is_ascii_lowercase())
                && word.bytes().all(|byte| !byte.is_ascii_uppercase() && !byte.is_ascii_digit())
                && !is_connector(word)
                && text.broken_word_before(at).is_none();
            let is_filler = text.word(at, &["supra", "ante", "slip", "op", "re", "p"]).is_some()
                || (word == "at" && (after_comma || !in_name));
            if (is_prose && !is_filler && !matches!(word, "in" | "to" | "a" | "at" | "by"))
                || word.ends_with(';')
            {
                return None;
            }
            if at > start && text.before(text.gap_back(at)) == b'.' && self.opens_sentence(at, word)
            {
                return None;
            }
            let is_alias = word == "(In" || word.starts_with("(“") || word.starts_with("(\"");
            if (is_prose && is_filler)
                || is_alias
                || (after_comma && self.starts_docket_or_court(at, volume))
            {
                in_name = false;
            }
            if in_name {
                end = word_end;
            } else if word.len() <= 5 && after_comma {
                date.year = date.year.or(text.year(at).filter(|_| text.byte(at + 4) == b','));
            }
            if !in_name && after_comma && date.court.is_none() {
                date.court = self.court_before_volume(at, volume, &mut date.year);
            }
            at = text.comma_gap(word_end);
            after_comma = at > text.gap(word_end);
        }
        (end > start).then_some((end, date))
    }

    fn opens_sentence(&self, at: usize, word: &str) -> bool {
        let previous = self.text.word_back(self.text.gap_back(at));
        matches!(word, "See" | "Cf." | "In" | "Accord")
            || self.ends_sentence(previous) && previous.len() > 9
    }

    fn starts_docket_or_court(&self, at: usize, volume: usize) -> bool {
        let text = self.text;
        let segment = text.slice(at..text.run(at, |&byte| byte != b',').min(volume));
        let docket = ["no", "nos", "civ", "civil", "case", "docket", "crim", "cause", "misc"];
        let is_numbered = segment
            .split('(')
            .next()
            .unwrap_or_default()
            .contains(|c: char| c.is_ascii_digit() || matches!(c, '_' | '—'));
        (is_numbered && !segment.starts_with("Local"))
            || text.dash(at).is_some()
            || text.byte(at).is_ascii_digit()
            || text.word(at, &docket).is_some()
            || segment.starts_with("D.C.")
            || (segment.contains('.')
                && !self.tables.class(segment).is(Class::COMPANY)
                && self.tables.court(segment).is_some())
    }

    /// "2 Cir., 1950," or "Tex.Civ.App.," between the name and the volume.
    fn court_before_volume(
        &self,
        at: usize,
        volume: usize,
        year: &mut Option<u16>,
    ) -> Option<crate::Court<'t>> {
        let text = self.text;
        let mut end = text.run(at, |&byte| byte != b',').min(volume);
        if let Some(found) = text
            .year(end.saturating_sub(4))
            .filter(|_| end > at + 4 && matches!(text.before(end - 4), b'.' | b' '))
        {
            end -= 4;
            if text.word(at, &["no", "nos", "civ", "civil", "case"]).is_none() {
                year.get_or_insert(found);
            }
        }
        self.court(text.slice(at..end)).filter(|_| text.word(at, &["no", "nos"]).is_none())
    }

    /// "In re Oakes," or a short name, "Arden,".
    fn caption_without_versus(&self, volume: usize) -> Caption<'t> {
        let text = self.text;
        let mut end = text.comma_gap_back(volume);
        let mut set_off = end < text.gap_back(volume);
        let mut date = Date::default();
        if text.before(end) == b')' {
            let open = text.opening(end);
            match self.date(open, true).filter(|_| open >= self.floor) {
                Some(found) => (date, end, set_off) = (found, text.comma_gap_back(open), true),
                None => return Caption::default(),
            }
        }
        if let Some(docket) = self.docket_back(end).filter(|_| set_off) {
            end = text.comma_gap_back(docket);
        }
        if let Some((start, "supra" | "supra.")) = self.word_back(end) {
            (end, set_off) = (text.comma_gap_back(start), true);
        }
        let plaintiff =
            self.party_back(end).and_then(|name| match self.procedural_phrase(name.start) {
                Some(start) => Some(start..name.end),
                None => {
                    let words = || text.slice(name.clone()).split_whitespace();
                    let telling = words().any(|word| !self.tables.class(word).is(Class::COMMON));
                    (set_off && telling && !self.ends_sentence(words().next_back()?))
                        .then_some(name)
                }
            });
        if plaintiff.is_none() {
            return Caption::default();
        }
        Caption { plaintiff, defendant: None, date }
    }

    /// The start of "No. 98 Civ. 835(AKH)" that ends at `end`.
    fn docket_back(&self, end: usize) -> Option<usize> {
        let text = self.text;
        let start = text.gap(text.run_back(end, |&byte| byte != b','));
        let is_docket = text.word(start, &["no", "nos", "civ", "civil", "case", "mdl"]).is_some()
            && text.slice(start..end).contains(|c: char| c.is_ascii_digit());
        (is_docket && start >= self.floor).then_some(start)
    }

    /// The start of "In re" or "Ex parte" before a name.
    fn procedural_phrase(&self, name: usize) -> Option<usize> {
        let (second_start, second) = self.word_back(self.text.gap_back(name))?;
        let (start, first) = self.word_back(self.text.gap_back(second_start))?;
        let is_matter = self.text.word(name, &["matter", "interest"]).is_some();
        let is_phrase = matches!((first, second), ("In" | "in", "re") | ("Ex" | "ex", "parte"));
        (is_phrase || (is_matter && (first, second) == ("In", "the"))).then_some(start)
    }

    /// The run of capitalised words that ends at `end`.
    pub(super) fn party_back(&self, end: usize) -> Option<Range<usize>> {
        let text = self.text;
        let (mut at, mut start, mut in_firm) = (end, end, false);
        for _ in 0..MOST_WORDS {
            let Some((word_start, word)) = self.word_back(at).or_else(|| self.aside_back(at))
            else {
                break;
            };
            let class = self.tables.class(word);
            let is_last = at == end;
            if is_connector(word) {
                in_firm |= word == "&";
            } else if word.starts_with('(') {
                // Like a connector, it counts only if more of the name precedes it.
            } else if !is_last
                && ((is_opener(word, class) && text.byte(at) != b',') || self.ends_sentence(word))
            {
                break;
            } else if word.starts_with(|c: char| c.is_ascii_digit()) {
                let numbered = matches!(
                    text.word_back(text.gap_back(word_start)),
                    "Local" | "No." | "Lodge" | "District" | "Dist."
                );
                if !numbered && !word.contains(char::is_uppercase) {
                    break;
                }
                start = word_start;
            } else if word.contains(char::is_uppercase)
                && !(is_last && word != "A" && is_opener(word, class))
            {
                if !is_last
                    && (word.ends_with("’s") || word.ends_with("'s"))
                    && self.is_court_possessive(word)
                {
                    break;
                }
                start = word_start + glued_signal(word);
                if start > word_start {
                    break;
                }
            } else {
                break;
            }
            at = text.gap_back(word_start);
            if text.before(at) == b',' {
                let before = text.word_back(at - 1);
                let after_signal = before != "A" && is_opener(before, self.tables.class(before));
                if after_signal || !(class.is(Class::COMPANY) || in_firm || word == "et") {
                    break;
                }
                at = text.gap_back(at - 1);
            }
            if self.ends_heading(at, word_start) {
                break;
            }
        }
        (start < end).then_some(start..end)
    }

    fn is_court_possessive(&self, word: &str) -> bool {
        ["Court", "Circuit", "Justice", "Judge"].iter().any(|owner| word.starts_with(owner))
    }

    /// Whether the gap is a blank line, or ends a heading in capitals or a label such as "II.".
    pub(super) fn ends_heading(&self, line_end: usize, next: usize) -> bool {
        let text = self.text;
        let gap = text.slice(line_end..next);
        if !gap.bytes().any(|byte| byte == b'\n') {
            return false;
        }
        let word = text.word_back(line_end);
        let stem = word.trim_end_matches('.');
        let is_alone = matches!(text.before(line_end - word.len()), b'\n' | 0);
        let is_label = is_alone && (stem.len() == 1 || roman(stem).is_some());
        let shouts = stem.len() > 5 && stem.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_blank = gap.matches('\n').count() > 1 && !gap.contains(['*', '\x0c']);
        is_label || shouts || is_blank
    }

    /// "(USA)" inside a name.
    fn aside_back(&self, end: usize) -> Option<(usize, &'t str)> {
        let (start, word) =
            self.word_back(end.checked_sub(1).filter(|_| self.text.before(end) == b')')?)?;
        let fits = self.text.before(start) == b'(' && start > self.floor && is_capitalised(word);
        fits.then(|| (start - 1, self.text.slice(start - 1..end)))
    }

    /// Whether the word has a period that no abbreviation explains.
    pub(super) fn ends_sentence(&self, word: &str) -> bool {
        let Some(stem) = word.strip_suffix('.') else { return false };
        let last = stem.rsplit(['.', '-']).next().unwrap_or(stem);
        let has_vowel = last.len() > 2 && last.bytes().any(|byte| b"aeiouyAEIOU".contains(&byte));
        if last.ends_with(|c: char| c.is_ascii_digit())
            || last.is_empty()
            || matches!(last, "Id" | "Ibid")
        {
            return true;
        }
        let is_acronym = last.len() > 1 && last.bytes().all(|byte| byte.is_ascii_uppercase());
        let abbreviated = || self.tables.class(last).is(Class::ABBREVIATION);
        if is_acronym {
            return !abbreviated();
        }
        let is_contraction = last.contains(['\'', '’']) && !last.ends_with('s');
        has_vowel && !is_contraction && !abbreviated()
    }
}

/// "A." is an initial and "AS" an acronym, though both look up as openers.
pub(super) fn is_opener(word: &str, class: Class) -> bool {
    class.is(Class::OPENER) && (word == "A" || word.contains(char::is_lowercase))
}

/// The length of a signal that has lost its space, as in "SeeArden".
fn glued_signal(word: &str) -> usize {
    let glued = |signal: &&str| word.strip_prefix(signal).is_some_and(is_capitalised);
    ["See", "see", "Cf.", "cf."].into_iter().find(glued).map_or(0, str::len)
}
