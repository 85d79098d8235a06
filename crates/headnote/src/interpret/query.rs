//! What the user wants explained.

use headnote_cite::Provision;
use headnote_syntax::{EmbeddedParser, Parser};
use headnote_text::Term;

use super::echo::Wording;
use super::words::Bag;
use super::{Error, Passage, passage};
use crate::Opinion;

const LONGEST_PROVISION: usize = 1_000_000;

/// A statutory term, and the provision that it comes from.
///
/// ```
/// use headnote::interpret::Query;
///
/// let query = Query::new("vehicle", "A person may not operate a vehicle within a refuge.")?
///     .cited_as("16 USC 9901(a)")?;
/// assert!(query.is_in_provision());
/// assert_eq!(query.citation().unwrap().to_string(), "16 U.S.C. § 9901(a)");
/// # Ok::<(), headnote::interpret::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query {
    term: Term,
    provision: String,
    citation: Option<Provision<'static>>,
    pub(super) bag: Bag,
    pub(super) wording: Wording,
    /// Whether the provision itself says what the term means.
    pub(super) defines_term: bool,
}

impl Query {
    /// A query without a citation. It fails if either text is empty or past its limit.
    pub fn new(term: &str, provision: &str) -> Result<Query, Error> {
        let term = Term::new(term)?;
        if !provision.contains(char::is_alphanumeric) {
            return Err(Error::EmptyProvision);
        }
        if provision.len() > LONGEST_PROVISION {
            return Err(Error::LongProvision(provision.len()));
        }
        let bag = Bag::of(provision);
        let wording = Wording::new(provision, &bag, &term);
        let defines_term = term.find_iter(provision).any(|mention| {
            let after = &provision[mention.end..];
            let next = after.trim_start_matches(|c: char| !c.is_alphabetic());
            next.starts_with("means")
                || passage::is_scare_quoted(provision, &mention) && !next.starts_with("or ")
        });
        Ok(Query {
            term,
            provision: provision.trim().to_owned(),
            citation: None,
            bag,
            wording,
            defines_term,
        })
    }

    /// Adds the provision's citation, which tells its cases from those on other statutes.
    pub fn cited_as(self, citation: &str) -> Result<Query, Error> {
        Ok(Query { citation: Some(citation.parse()?), ..self })
    }

    /// The term.
    pub fn term(&self) -> &Term {
        &self.term
    }

    /// The provision's text.
    pub fn provision(&self) -> &str {
        &self.provision
    }

    /// The provision's text in pieces, each with whether it is the term.
    pub fn provision_pieces(&self) -> impl Iterator<Item = (&str, bool)> {
        super::hit::pieces(&self.provision, self.term.find_iter(&self.provision))
    }

    /// The provision's citation, if one was given.
    pub fn citation(&self) -> Option<&Provision<'static>> {
        self.citation.as_ref()
    }

    /// Whether the provision mentions the term. If not, one of them is probably mistyped.
    pub fn is_in_provision(&self) -> bool {
        self.term.is_in(&self.provision)
    }

    /// The sentences of `opinion` that mention the term, in order.
    pub fn passages<'a, 'd>(
        &'a self,
        opinion: &'a Opinion<'d>,
    ) -> impl Iterator<Item = Passage<'a, 'd>> {
        self.passages_parsed_by(opinion, const { &EmbeddedParser::new() })
    }

    /// The same, with trees from another parser.
    pub fn passages_parsed_by<'a, 'd>(
        &'a self,
        opinion: &'a Opinion<'d>,
        parser: &'a dyn Parser,
    ) -> impl Iterator<Item = Passage<'a, 'd>> {
        passage::find(self, opinion, parser)
    }
}
