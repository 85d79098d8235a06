//! Finds a term however it is inflected or printed.

use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder};

use crate::lemma::inflections;
use crate::token::{
    LIGATURES, SOFT_HYPHEN, breaks_word, is_hyphen, leading_letters, trailing_letters,
};

/// The most characters in a term.
const LONGEST: usize = 200;

/// Unicode spaces, which include line breaks.
const SPACE: &str = r"(?u:\s)";
const HYPHEN: &str = r"(?u:[\-\u{ad}\u{2010}\u{2011}])";
const PAGE_MARK: &str = r"\*[0-9]{1,5}";
const QUOTE: &str = r#"(?u:["'“”‘’])"#;

/// Why a term cannot be searched for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TermError {
    /// It has no letter or digit.
    #[error("the term {0:?} is empty: it needs a letter or a digit")]
    Empty(String),
    /// It is longer than any phrase that a statute defines.
    #[error("the term has {0} characters, and the limit is {LONGEST}")]
    TooLong(usize),
}

/// A word or phrase to find.
///
/// Matching sees through case, inflection, hyphens, line wraps, page marks and a quoter's
/// brackets. It never matches inside another word.
///
/// ```
/// use headnote_text::Term;
///
/// let term = Term::new("aural transfer")?;
/// let text = "An Aural-transfer; “[a]ural\ntrans-fer[s]”; no binaural transfer.";
/// let found: Vec<_> = term.find_iter(text).map(|span| &text[span]).collect();
/// assert_eq!(found, ["Aural-transfer", "[a]ural\ntrans-fer[s]"]);
/// # Ok::<(), headnote_text::TermError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Term {
    text: String,
    pattern: Regex,
}

impl Term {
    /// Prepares `term` for matching. Quotation marks and punctuation around it are dropped.
    pub fn new(term: &str) -> Result<Term, TermError> {
        let is_edge = |c: char| c.is_whitespace() || "\"'“”‘’.,;:".contains(c);
        let text = term.trim_matches(is_edge).split_whitespace().collect::<Vec<_>>().join(" ");
        let length = text.chars().count();
        if !text.contains(char::is_alphanumeric) {
            return Err(TermError::Empty(term.to_owned()));
        }
        if length > LONGEST {
            return Err(TermError::TooLong(length));
        }
        let mut builder = RegexBuilder::new(&pattern(&text.to_lowercase()));
        let pattern = builder.unicode(false).case_insensitive(true).build();
        Ok(Term { text, pattern: pattern.map_err(|_| TermError::TooLong(length))? })
    }

    /// The term as given, trimmed.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Whether `text` mentions the term.
    pub fn is_in(&self, text: &str) -> bool {
        self.find_iter(text).next().is_some()
    }

    /// The bytes of each mention in `text`, in order.
    pub fn find_iter<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
        let found =
            self.pattern.find_iter(text.as_bytes()).map(|found| with_brackets(text, found.range()));
        found.filter(|span| !is_inside_word(text, span))
    }
}

fn pattern(term: &str) -> String {
    // What may stand between two words, besides the gap itself.
    let aside = format!(r"(?:[\[\]]|{QUOTE}|{PAGE_MARK}|(?u:['’])s)");
    let gap = format!("(?:{SPACE}|{HYPHEN}|(?u:–))");
    let space = format!("{aside}*{gap}(?:{gap}|{aside})*");
    let mut pattern = String::new();
    let mut rest = term;
    while let Some(first) = rest.chars().next() {
        let is_word = first.is_alphanumeric();
        let (run, after) = rest
            .split_at(rest.find(|c: char| c.is_alphanumeric() != is_word).unwrap_or(rest.len()));
        rest = after;
        if is_word {
            let mut forms = inflections(run);
            forms.sort_by_key(|form| usize::MAX - form.len());
            let forms: Vec<_> = forms.iter().map(|form| spelled(form)).collect();
            pattern += &format!("(?:{})", forms.join("|"));
        } else if let ("'" | "’", Some(after)) = (run, rest.strip_prefix("s ")) {
            rest = after;
            pattern += &space;
        } else if run.chars().all(is_hyphen) {
            pattern += &format!("(?:{gap}|{aside})*");
        } else {
            for mark in run.chars().filter(|mark| !"\"“”‘".contains(*mark)) {
                pattern += &match mark {
                    ' ' => space.clone(),
                    '\'' | '’' => format!("{QUOTE}?"),
                    '.' | ',' => letter(mark) + "?",
                    _ => letter(mark),
                };
            }
        }
    }
    // These boundaries are ASCII, so they would not see one beside a ligature or an accent.
    let is_plain = |edge: char| edge.is_ascii_alphanumeric();
    let opens = term.starts_with(is_plain)
        && !LIGATURES.iter().any(|(letters, _)| term.starts_with(letters));
    let closes =
        term.ends_with(is_plain) && !LIGATURES.iter().any(|(letters, _)| term.ends_with(letters));
    [if opens { r"\b" } else { "" }, &pattern, if closes { r"\b" } else { "" }].concat()
}

/// A word, with what printers and quoters put between its letters.
fn spelled(word: &str) -> String {
    let joint = format!(r"(?:[\[\]]|{HYPHEN}{SPACE}*|{PAGE_MARK})*");
    let mut parts = Vec::new();
    let mut rest = word;
    while let Some(first) = rest.chars().next() {
        let ligature = LIGATURES.into_iter().find(|(letters, _)| rest.starts_with(letters));
        let (letters, after) =
            rest.split_at(ligature.map_or(first.len_utf8(), |(letters, _)| letters.len()));
        let apart = letters.chars().map(letter).collect::<Vec<_>>().join(&joint);
        parts.push(
            ligature.map_or(apart.clone(), |(_, joined)| format!("(?:{apart}|{})", letter(joined))),
        );
        rest = after;
    }
    // "1-2" is not "12".
    parts.join(if word.chars().all(char::is_alphabetic) { &joint } else { "" })
}

fn letter(letter: char) -> String {
    let escaped = regex::escape(letter.encode_utf8(&mut [0; 4]));
    if letter.is_ascii() { escaped } else { format!("(?u:{escaped})") }
}

/// Widens a match to the mates of brackets inside it.
fn with_brackets(text: &str, mut span: Range<usize>) -> Range<usize> {
    let mut brackets = text[span.clone()].bytes().filter(|byte| b"[]".contains(byte));
    let first = brackets.next();
    let last = brackets.next_back().or(first);
    span.start -= usize::from(first == Some(b']') && text[..span.start].ends_with('['));
    span.end += usize::from(last == Some(b'[') && text[span.end..].starts_with(']'));
    span
}

/// Whether letters carry on past an end of `span`, directly or over a bracket or a broken line.
fn is_inside_word(text: &str, span: &Range<usize>) -> bool {
    let (before, found, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
    let is_joint = |c: char| matches!(c, '[' | ']' | SOFT_HYPHEN);
    let is_letter = |c: char| c.is_alphabetic() || ('\u{300}'..='\u{36f}').contains(&c);
    let is_broken_before = (before.trim_end().strip_suffix(is_hyphen))
        .is_some_and(|before| is_one_word(trailing_letters(before), leading_letters(found)));
    let is_broken_after = (after.strip_prefix(is_hyphen)).is_some_and(|after| {
        is_one_word(trailing_letters(found), leading_letters(after.trim_start()))
    });
    before.trim_end_matches(is_joint).ends_with(is_letter)
        && found.starts_with(|c| is_letter(c) || is_joint(c))
        || after.trim_start_matches(is_joint).starts_with(is_letter)
            && found.ends_with(|c| is_letter(c) || is_joint(c))
        || is_broken_before
        || is_broken_after
}

fn is_one_word(left: &str, right: &str) -> bool {
    !left.is_empty() && breaks_word(left, &right.to_lowercase())
}
