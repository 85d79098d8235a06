//! What the extractor returns.

use std::borrow::Cow;
use std::ops::Range;

use crate::provision::Provision;
use crate::text::Text;

/// What a citation cites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// A decision: in full, in short form or by name.
    Case,
    /// A federal or state constitution.
    Constitution,
    /// A code, a named Act, a public law or a session law.
    Statute,
    /// An administrative code or register.
    Regulation,
    /// A court rule.
    Rule,
    /// The Sentencing Guidelines.
    Guideline,
    /// A revenue ruling or an executive order.
    Ruling,
    /// A committee report or another legislative document.
    Legislative,
    /// A law review or another periodical.
    Journal,
    /// A Restatement, treatise or encyclopedia.
    Treatise,
    /// A paper in the case: a pleading, transcript, exhibit or contract.
    Record,
    /// A section of something that the document does not make clear.
    Section,
    /// An "id." or "ibid." that names nothing new.
    Id,
    /// A name followed by "supra".
    Supra,
}

impl Kind {
    /// The kind's name in lower case, as it is serialised.
    pub fn as_str(self) -> &'static str {
        match self {
            Kind::Case => "case",
            Kind::Constitution => "constitution",
            Kind::Statute => "statute",
            Kind::Regulation => "regulation",
            Kind::Rule => "rule",
            Kind::Guideline => "guideline",
            Kind::Ruling => "ruling",
            Kind::Legislative => "legislative",
            Kind::Journal => "journal",
            Kind::Treatise => "treatise",
            Kind::Record => "record",
            Kind::Section => "section",
            Kind::Id => "id",
            Kind::Supra => "supra",
        }
    }
}

/// How a citation is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// It stands alone: "712 F.3d 204", "42 U.S.C. § 1983".
    Full,
    /// It leaves out the first page or the code: "712 F.3d at 209", "§ 1983".
    Short,
    /// "Id. at 209", "id. § 1985".
    Id,
    /// "Arden, supra, at 209".
    Supra,
    /// A case's name alone: "in *Arden*".
    Name,
}

impl Form {
    /// The form's name in lower case, as it is serialised.
    pub fn as_str(self) -> &'static str {
        match self {
            Form::Full => "full",
            Form::Short => "short",
            Form::Id => "id",
            Form::Supra => "supra",
            Form::Name => "name",
        }
    }
}

/// The court that decided a case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Court<'t> {
    pub(crate) name: Cow<'t, str>,
    pub(crate) id: Option<&'static str>,
}

impl Court<'_> {
    /// The standard abbreviation, such as "2d Cir.", or the text's own for an unlisted court.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The identifier that `courts-db` and CourtListener use, such as "ca2".
    pub fn id(&self) -> Option<&'static str> {
        self.id
    }
}

/// A case or an article, cited by volume and page.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reported<'t> {
    pub(crate) volume: Cow<'t, str>,
    pub(crate) reporter: &'t str,
    pub(crate) page: Option<Cow<'t, str>>,
    pub(crate) plaintiff: Option<Cow<'t, str>>,
    pub(crate) defendant: Option<Cow<'t, str>>,
    pub(crate) court: Option<Court<'t>>,
}

impl<'t> Reported<'t> {
    /// The volume, which is a year in Westlaw, Lexis and neutral citations.
    pub fn volume(&self) -> &str {
        &self.volume
    }

    /// The standard abbreviation of the reporter or journal.
    pub fn reporter(&self) -> &'t str {
        self.reporter
    }

    /// The first page. A short form has its antecedent's, and a page left blank is `None`.
    pub fn page(&self) -> Option<&str> {
        self.page.as_deref()
    }

    /// The first party, or the whole of a name without "v.", such as "In re Oakes".
    pub fn plaintiff(&self) -> Option<&str> {
        self.plaintiff.as_deref()
    }

    /// The party after "v.".
    pub fn defendant(&self) -> Option<&str> {
        self.defendant.as_deref()
    }

    /// The court, from the parenthetical or from a Supreme Court reporter.
    pub fn court(&self) -> Option<&Court<'t>> {
        self.court.as_ref()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Detail<'t> {
    None,
    Reported(Reported<'t>),
    Provision(Provision<'t>),
}

/// One citation in a document, which it borrows.
///
/// It displays as one readable line, and serialises as a flat record without its absent fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Citation<'t> {
    pub(crate) text: &'t str,
    pub(crate) start: usize,
    pub(crate) full_span: Range<usize>,
    pub(crate) kind: Kind,
    pub(crate) form: Form,
    pub(crate) detail: Detail<'t>,
    pub(crate) pin: Option<Cow<'t, str>>,
    pub(crate) year: Option<u16>,
    pub(crate) parenthetical: Option<Cow<'t, str>>,
    pub(crate) antecedent: Option<usize>,
    pub(crate) parallel_to: Option<usize>,
    pub(crate) authority: Option<usize>,
}

impl<'t> Citation<'t> {
    pub(crate) fn new(text: Text<'t>, span: Range<usize>, kind: Kind, form: Form) -> Self {
        Citation {
            text: text.slice(span.clone()),
            start: span.start,
            full_span: span,
            kind,
            form,
            detail: Detail::None,
            pin: None,
            year: None,
            parenthetical: None,
            antecedent: None,
            parallel_to: None,
            authority: None,
        }
    }

    /// The text of [`span`](Self::span).
    pub fn text(&self) -> &'t str {
        self.text
    }

    /// The bytes of the citation proper, through its pin: "712 F.3d 204, 209".
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The bytes from the first party through the last parenthetical.
    ///
    /// Parallel citations share one full span, and a citation in a parenthetical lies inside
    /// another's.
    pub fn full_span(&self) -> Range<usize> {
        self.full_span.clone()
    }

    /// What is cited.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// How it is written.
    pub fn form(&self) -> Form {
        self.form
    }

    /// The volume, reporter, page, parties and court of a case or an article.
    ///
    /// A resolved short form of any sort has its full citation's.
    pub fn reported(&self) -> Option<&Reported<'t>> {
        match &self.detail {
            Detail::Reported(reported) => Some(reported),
            _ => None,
        }
    }

    /// The provision cited, also by a bare section or a resolved "id.".
    ///
    /// That of an unresolved bare section has a section and a path, but no code.
    pub fn provision(&self) -> Option<&Provision<'t>> {
        match &self.detail {
            Detail::Provision(provision) => Some(provision),
            _ => None,
        }
    }

    /// The pages or paragraphs pointed at, without "at": "209-10 & n.3".
    pub fn pin(&self) -> Option<&str> {
        self.pin.as_deref()
    }

    /// The year of the decision, article or edition.
    pub fn year(&self) -> Option<u16> {
        self.year
    }

    /// The first explanatory parenthetical, without its brackets.
    pub fn parenthetical(&self) -> Option<&str> {
        self.parenthetical.as_deref()
    }

    /// The index of the earlier citation that this short form relies on.
    ///
    /// A short form that comes before its full citation has only an
    /// [`authority`](Self::authority).
    pub fn antecedent(&self) -> Option<usize> {
        self.antecedent
    }

    /// The index of the first citation in the run of parallel citations that this one continues.
    pub fn parallel_to(&self) -> Option<usize> {
        self.parallel_to
    }

    /// The index of the citation that stands for every citation of the same case, article or
    /// section. It is `None` for the record and for an unresolved short form.
    pub fn authority(&self) -> Option<usize> {
        self.authority
    }
}

/// A case, article or section, and every citation of it in a document.
///
/// It displays as an entry in a table of authorities.
#[derive(Clone, Debug)]
pub struct Authority<'c, 't> {
    pub(crate) principal: &'c Citation<'t>,
    citations: Vec<&'c Citation<'t>>,
}

impl<'c, 't> Authority<'c, 't> {
    /// The first citation that names the authority in full.
    pub fn principal(&self) -> &'c Citation<'t> {
        self.principal
    }

    /// All of its citations, in order.
    pub fn citations(&self) -> &[&'c Citation<'t>] {
        &self.citations
    }
}

/// Groups all of a document's citations by authority, in order of first mention.
///
/// ```
/// let text = "Oakes v. Pruitt, 388 U.S. 901, 87 S. Ct. 2090 (1967). Id. at 903.";
/// let citations = headnote_cite::Extractor::new().extract(text);
/// let authorities = headnote_cite::authorities(&citations);
/// assert_eq!(authorities[0].to_string(), "Oakes v. Pruitt, 388 U.S. 901 (1967)");
/// assert_eq!(authorities[0].citations().len(), 3);
/// ```
pub fn authorities<'c, 't>(citations: &'c [Citation<'t>]) -> Vec<Authority<'c, 't>> {
    let mut groups = Vec::new();
    let mut group_of = vec![None; citations.len()];
    for citation in citations {
        let Some(index) = citation.authority.filter(|&i| i < citations.len()) else { continue };
        let group = *group_of[index].get_or_insert_with(|| {
            groups.push(Authority { principal: &citations[index], citations: Vec::new() });
            groups.len() - 1
        });
        groups[group].citations.push(citation);
    }
    groups
}
