//! Reads the marks that show which sentences are evidence of a factor.

use std::collections::BTreeMap;
use std::ops::Range;

use headnote_corpus::{Document, GivenSentence};
use headnote_text::sentences;

use super::{Case, Error, MarkFault};

/// Reads `[f15 f16 … f15 f16]` marks. They may adjoin, nest, overlap and cover several sentences.
///
/// A mark opens with `f` and digits, or with a declared name, in either case. Other brackets are text.
///
/// ```
/// use headnote::Document;
/// use headnote::factors::Markup;
///
/// let text = "Orla sued. [F6 She kept [t]he recipe in a safe. f6][bribe Dov paid her cook. bribe]";
/// let case = Markup::new().declare("bribe")?.read(Document::new("orla", text))?;
/// assert_eq!(case.document().text, "Orla sued. She kept [t]he recipe in a safe. Dov paid her cook.");
/// let labels: Vec<_> = case.sentences().map(|(_, labels)| labels.join(" ")).collect();
/// assert_eq!(labels, ["", "f6", "bribe"]);
/// # Ok::<(), headnote::factors::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Markup {
    /// Each name as declared, by its lower case.
    declared: BTreeMap<String, String>,
}

/// Whether `name` is like "f15".
pub(super) fn is_numbered(name: &str) -> bool {
    let digits = name.strip_prefix(['f', 'F']).unwrap_or_default();
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_')
}

fn is_between_names(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// The most bytes of a bracketed aside, such as "[see Exhibit F2]", that may end like a mark.
const LONGEST_ASIDE: usize = 120;

/// A fault, and the byte of the marked-up text where it is.
type Fault = (usize, MarkFault);

/// The text without its marks, as far as it has been read.
#[derive(Default)]
struct Stripped {
    text: String,
    /// Where each open factor starts: in the marked-up text, and in `text`.
    open: BTreeMap<String, (usize, usize)>,
    closed: Vec<(String, Range<usize>)>,
    /// How many brackets of the text's own are open.
    brackets: usize,
}

impl Markup {
    /// Knows the numbered marks alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `name` open and close a mark too.
    pub fn declare(mut self, name: &str) -> Result<Self, Error> {
        if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_in_name) {
            return Err(Error::Name(name.to_owned()));
        }
        self.declared.insert(name.to_lowercase(), name.to_owned());
        Ok(self)
    }

    /// Takes the marks out of `document`, and labels each sentence that has words inside one.
    ///
    /// A document that came already split keeps its sentences and their labels.
    pub fn read(&self, mut document: Document) -> Result<Case, Error> {
        if document.sentences.is_some() {
            return Ok(Case::new(document));
        }
        let Stripped { text, closed, .. } = self.strip(&document.text).map_err(|(at, fault)| {
            let lines = document.text[..at].replace("\r\n", "\n");
            let lines: Vec<_> = lines.split(['\n', '\r']).collect();
            let column = lines.last().map_or(0, |line| line.chars().count()) + 1;
            Error::Mark { document: document.id.clone(), line: lines.len(), column, fault }
        })?;
        let mut given: Vec<_> = sentences(&text)
            .map(|s| GivenSentence { span: s.span(), labels: Vec::new() })
            .collect();
        for (factor, mark) in closed {
            let first = given.partition_point(|sentence| sentence.span.end <= mark.start);
            for sentence in given[first..].iter_mut().take_while(|s| s.span.start < mark.end) {
                let shared = sentence.span.start.max(mark.start)..sentence.span.end.min(mark.end);
                if text[shared].contains(char::is_alphanumeric) {
                    sentence.labels.push(factor.clone());
                }
            }
        }
        (document.text, document.sentences) = (text, Some(given));
        Ok(Case::new(document))
    }

    fn factor(&self, word: &str) -> Option<String> {
        let lower = word.to_lowercase();
        self.declared.get(&lower).cloned().or(is_numbered(word).then_some(lower))
    }

    /// The different factors that `text` starts with, and what follows them.
    fn leading<'t>(&self, mut text: &'t str) -> (Vec<String>, &'t str) {
        let mut factors = Vec::new();
        while factors.len() < super::training::MOST_FACTORS {
            let next = text.trim_start_matches(is_between_names);
            let after = next.trim_start_matches(is_in_name);
            let Some(factor) = self.factor(&next[..next.len() - after.len()]) else { break };
            if factors.contains(&factor) {
                break;
            }
            factors.push(factor);
            text = after;
        }
        (factors, text)
    }

    /// The different factors that `text` ends with, last first, and what precedes them.
    fn trailing<'t>(&self, mut text: &'t str) -> (Vec<String>, &'t str) {
        let mut factors = Vec::new();
        while factors.len() < super::training::MOST_FACTORS {
            let next = text.trim_end_matches(is_between_names);
            let before = next.trim_end_matches(is_in_name);
            let Some(factor) = self.factor(&next[before.len()..]) else { break };
            if factors.contains(&factor) {
                break;
            }
            factors.push(factor);
            text = before;
        }
        (factors, text)
    }

    fn strip(&self, marked: &str) -> Result<Stripped, Fault> {
        let (mut out, mut rest) = (Stripped::default(), marked);
        while let Some(length) = rest.find(['[', ']']) {
            let start = marked.len() - rest.len();
            let (before, after) = (&rest[..length], &rest[length + 1..]);
            // A stray bracket must not hide a fault further on.
            if before.len() > LONGEST_ASIDE || before.matches('\n').nth(1).is_some() {
                out.brackets = 0;
            }
            rest = if rest[length..].starts_with('[') {
                out.text += before;
                let (factors, inside) = self.leading(after);
                out.open(factors, start + length, inside)?
            } else {
                let (factors, inside) = self.trailing(before);
                let is_text = factors
                    .first()
                    .is_none_or(|last| out.brackets > 0 && !out.open.contains_key(last));
                if is_text {
                    out.text += &rest[..=length];
                    out.brackets = out.brackets.saturating_sub(1);
                } else {
                    out.close(factors, start + inside.len(), inside, after)?;
                }
                after
            };
        }
        out.text += rest;
        match out.open.iter().min_by_key(|(_, (at, _))| *at) {
            Some((factor, &(at, _))) => Err((at, MarkFault::Unclosed(factor.clone()))),
            None => Ok(out),
        }
    }
}

impl Stripped {
    /// Opens a mark, or with no factors a bracket, and returns what is left to read of `inside`.
    fn open<'t>(
        &mut self,
        factors: Vec<String>,
        at: usize,
        inside: &'t str,
    ) -> Result<&'t str, Fault> {
        if factors.is_empty() {
            self.text.push('[');
            self.brackets += 1;
            return Ok(inside);
        }
        self.brackets = 0;
        let inside = inside.trim_start_matches(|c| is_between_names(c) || c == ':');
        for factor in factors {
            if inside.starts_with(']') {
                return Err((at, MarkFault::Empty(factor)));
            }
            if let Some((earlier, _)) = self.open.insert(factor.clone(), (at, self.text.len())) {
                return Err((earlier, MarkFault::Unclosed(factor)));
            }
        }
        Ok(inside)
    }

    fn close(
        &mut self,
        factors: Vec<String>,
        at: usize,
        inside: &str,
        after: &str,
    ) -> Result<(), Fault> {
        self.text += inside.trim_end();
        for factor in factors {
            let Some((opened, start)) = self.open.remove(&factor) else {
                return Err((at, MarkFault::Mismatched(factor)));
            };
            if !self.text[start..].contains(char::is_alphanumeric) {
                return Err((opened, MarkFault::Empty(factor)));
            }
            self.closed.push((factor, start..self.text.len()));
        }
        if after.starts_with(|c: char| c.is_alphanumeric() || matches!(c, '[' | '(' | '“')) {
            self.text.push(' ');
        }
        Ok(())
    }
}
