//! Reads citations as they are written, in one pass.
//!
//! The pass stops only where a citation can start, and each reader looks a bounded way ahead and
//! back. A reader returns the offset at which to resume, or `None` if no citation is there.

mod cases;
mod codes;
mod divisions;
mod laws;
mod names;
mod parentheticals;
mod parties;
mod pins;
mod sections;
mod short_forms;
mod sources;
mod triggers;

use crate::citation::{Citation, Form, Kind};
use crate::lexicon::Opening;
use crate::provision::Source;
use crate::resolve::Names;
use crate::tables::{Lead, Tables};
use crate::text::Text;

pub(crate) use divisions::numeral;

/// A document's citations before they are resolved.
pub(crate) struct Scan<'t> {
    pub citations: Vec<Citation<'t>>,
    pub names: Names,
    /// The code that the document says its bare sections are in.
    pub default_source: Option<Source<'t>>,
}

pub(crate) struct Scanner<'t> {
    text: Text<'t>,
    tables: &'static Tables,
    citations: Vec<Citation<'t>>,
    names: Names,
    /// Where the last citation ended. Nothing looks back past it, so nothing leaks from it.
    floor: usize,
    /// The text is one citation that someone typed, so capitals are optional.
    typed: bool,
}

impl<'t> Scanner<'t> {
    pub fn new(text: &'t str, tables: &'static Tables) -> Self {
        let (citations, names) = (Vec::with_capacity(text.len() / 256), Names::default());
        Scanner { text: Text(text), tables, citations, names, floor: 0, typed: false }
    }

    pub fn run(mut self) -> Scan<'t> {
        let mut resume = 0;
        triggers::for_each(self.text.0.as_bytes(), |at| {
            if at >= resume {
                resume = self.read(at).unwrap_or(at);
            }
        });
        let default_source = self.default_source();
        Scan { citations: self.citations, names: self.names, default_source }
    }

    pub fn run_on_typed_citation(mut self) -> Vec<Citation<'t>> {
        self.typed = true;
        let mut resume = 0;
        for (at, c) in self.text.0.char_indices() {
            let inside_word = c.is_ascii() && self.text.before(at).is_ascii_alphanumeric();
            if at >= resume && !inside_word {
                resume = self.read(at).unwrap_or(at);
            }
        }
        self.citations
    }

    #[inline]
    fn read(&mut self, at: usize) -> Option<usize> {
        let end = match self.text.byte(at) {
            b'0'..=b'9' => self.read_from_number(at).or_else(|| self.read_unsigned(at))?,
            0xC2 if self.text.byte(at + 1) == 0xB6 => self.read_paragraph(at)?,
            0xC2 => self.read_from_sign(at)?,
            _ => {
                let opening = Opening::at(self.text, at);
                let may_lead = self.tables.lead_openings.may_hold(opening);
                match may_lead.then(|| self.read_from_word(at)).flatten() {
                    Some(end) => end,
                    None if self.names.openings.may_hold(opening) => {
                        return self.read_case_name(at);
                    }
                    None => return None,
                }
            }
        };
        self.floor = end;
        Some(end)
    }

    #[inline]
    fn read_from_word(&mut self, at: usize) -> Option<usize> {
        let (&lead, end) = self.tables.leads.longest(self.text, at)?;
        match lead {
            Lead::Section => self.read_from_sign(at),
            Lead::Title => self.read_from_title(at),
            Lead::Article => self.read_article(at, end),
            Lead::Id => self.read_id(at, end),
            Lead::Supra => self.read_supra(at),
            _ if !self.is_capital(at) => None,
            Lead::Code(code) => self.read_from_code(at, end, &code),
            Lead::Rule => self.read_bare_rule(at, end),
            Lead::Record => self.read_state_rule(at).or_else(|| self.read_record(at, end)),
            Lead::Numbered(kind) => self.read_numbered(at, end, kind),
            Lead::Memo(series) => self.read_memo(at, end, series),
        }
    }

    fn is_capital(&self, at: usize) -> bool {
        let byte = self.text.byte(at);
        byte.is_ascii_uppercase() || (self.typed && byte.is_ascii_lowercase())
    }

    /// Drops the case names that turn out to be part of a citation which starts at `start`.
    fn claim_from(&mut self, start: usize) {
        while self.citations.pop_if(|c| c.form == Form::Name && c.span().end > start).is_some() {}
    }

    fn push(&mut self, citation: Citation<'t>) {
        self.claim_from(citation.full_span.start);
        self.citations.push(citation);
    }

    fn push_plain(&mut self, start: usize, end: usize, kind: Kind) -> usize {
        self.push(Citation::new(self.text, start..end, kind, Form::Full));
        end
    }

    /// The word that ends at `end`, unless it belongs to the last citation.
    fn word_back(&self, end: usize) -> Option<(usize, &'t str)> {
        let mut word = self.text.word_back(end);
        // A sentence may have lost the space after it: "therein.Arden".
        let joins = word.as_bytes().windows(2).enumerate().rev();
        let mut joins = joins.filter(|(_, pair)| pair[0] == b'.' && pair[1].is_ascii_uppercase());
        let ends_prose = |&(at, _): &(usize, &[u8])| {
            let last = word[..at].rsplit('.').next().unwrap_or_default();
            last.starts_with(char::is_lowercase)
                || matches!(last, "Cf" | "Id")
                || (last.len() > 5 && self.ends_sentence(&word[..=at]))
        };
        if let Some((at, _)) = joins.find(ends_prose) {
            word = &word[at + 1..];
        }
        let start = end - word.len();
        (!word.is_empty() && start >= self.floor).then_some((start, word))
    }
}
