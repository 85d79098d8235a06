//! A section of a code, Act, constitution or set of rules, as a value.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use crate::citation::{Detail, Kind};
use crate::scan::Scanner;
use crate::tables::{Code, Tables};

/// Where a title is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Layout {
    /// 18 U.S.C. § 1030
    #[default]
    Before,
    /// Del. Code Ann. tit. 11, § 2402
    Title,
    /// Mass. Gen. Laws ch. 272, § 99
    Chapter,
    /// Md. Code art. 27, § 36
    Article,
    /// U.S. Const. amend. XIV, § 1
    Amendment,
    /// 720 Ill. Comp. Stat. 5/14-2
    Slash,
    /// Pub. L. No. 105-304, § 103
    Law,
    /// 112 Stat. 2860
    Page,
}

impl Layout {
    pub fn may_follow_title(self) -> bool {
        matches!(self, Layout::Before | Layout::Title | Layout::Slash | Layout::Page)
    }
}

/// What a section belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source<'t> {
    pub kind: Kind,
    /// Empty where the source is unknown.
    pub name: Cow<'t, str>,
    pub is_act: bool,
    pub title: Option<Cow<'t, str>>,
    pub layout: Layout,
    pub appendix: bool,
}

impl<'t> Source<'t> {
    pub fn named(kind: Kind, name: impl Into<Cow<'t, str>>) -> Self {
        let (name, layout) = (name.into(), Layout::default());
        Source { kind, name, is_act: false, title: None, layout, appendix: false }
    }

    pub fn act(name: impl Into<Cow<'t, str>>) -> Self {
        Source { is_act: true, ..Source::named(Kind::Statute, name) }
    }

    pub fn unknown() -> Self {
        Source::named(Kind::Section, "")
    }

    pub fn of(code: &Code) -> Self {
        let (title, layout) = (code.title.map(Cow::Borrowed), code.layout.unwrap_or_default());
        Source { title, layout, ..Source::named(code.kind, code.name) }
    }

    pub fn is_known(&self) -> bool {
        !self.name.is_empty()
    }

    /// An annotated edition is the same code.
    pub fn edition_free_name(&self) -> &str {
        self.name.strip_suffix(" Ann.").unwrap_or(&self.name)
    }

    fn same_code(&self, other: &Source) -> bool {
        self.is_known() && self.edition_free_name().eq_ignore_ascii_case(other.edition_free_name())
    }

    pub fn same_title(&self, other: &Source) -> bool {
        self.title == other.title
            && (self.layout == Layout::Amendment) == (other.layout == Layout::Amendment)
            && self.appendix == other.appendix
            && self.same_code(other)
    }
}

/// A place within a source.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Place<'t> {
    pub section: Cow<'t, str>,
    /// As printed: "(a)(1)".
    pub path: Cow<'t, str>,
    /// The last section and path of a range.
    pub end: Option<Box<(String, String)>>,
    pub note: bool,
    pub et_seq: bool,
    /// The number is that of a part of the regulations, or of a chapter of a code.
    pub part: bool,
}

/// A provision of a code, Act, constitution or set of rules, or a range of them.
///
/// It parses from any spelling that the extractor finds, in any case, and prints in standard form.
///
/// ```
/// use headnote_cite::Provision;
///
/// let section: Provision = "section 1201 of title 17".parse()?;
/// let clause: Provision = "17 usc 1201(a)(3)(B)".parse()?;
/// assert_eq!(clause.to_string(), "17 U.S.C. § 1201(a)(3)(B)");
/// assert!(section.contains(&clause) && !clause.contains(&section));
/// # Ok::<(), headnote_cite::ParseProvisionError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Provision<'t> {
    pub(crate) source: Source<'t>,
    pub(crate) place: Place<'t>,
}

impl Provision<'_> {
    /// What it is a provision of. [`Kind::Section`] means that not even that is known.
    pub fn kind(&self) -> Kind {
        self.source.kind
    }

    /// The code, constitution, set of rules or treatise: "U.S.C.", "Fed. R. Evid.".
    pub fn code(&self) -> Option<&str> {
        (self.source.is_known() && !self.source.is_act).then_some(&self.source.name)
    }

    /// The Act, where one is named in place of a code: "Clayton Act".
    pub fn act(&self) -> Option<&str> {
        self.source.is_act.then_some(&self.source.name)
    }

    /// The division within which sections are numbered: a title, chapter, article or amendment,
    /// a public law's number, or a volume of session laws or of a register.
    pub fn title(&self) -> Option<&str> {
        self.source.title.as_deref()
    }

    /// The number of the section, rule, part or chapter, or the page of session laws or of a register.
    ///
    /// It is empty where a whole article, amendment or public law is cited.
    pub fn section(&self) -> &str {
        &self.place.section
    }

    /// The labels of the subsection, outermost first: "a", "1", "B".
    pub fn path(&self) -> impl Iterator<Item = &str> + Clone {
        labels(&self.place.path)
    }

    /// The last section of a range of sections.
    pub fn section_end(&self) -> Option<&str> {
        let (section, _) = self.place.end.as_deref()?;
        (*section != self.place.section).then_some(section)
    }

    /// The path at which a range ends: "a", "3" for "(a)(1)-(3)".
    pub fn path_end(&self) -> impl Iterator<Item = &str> + Clone {
        labels(self.place.end.as_deref().map_or("", |(_, path)| path))
    }

    /// Whether the note after the section is cited, rather than the section.
    pub fn is_note(&self) -> bool {
        self.place.note
    }

    /// Whether the section is in the title's appendix.
    pub fn is_appendix(&self) -> bool {
        self.source.appendix
    }

    /// Whether "et seq." follows.
    pub fn is_et_seq(&self) -> bool {
        self.place.et_seq
    }

    /// Whether both are in one code or Act. An unknown code matches nothing.
    pub fn same_code(&self, other: &Provision) -> bool {
        self.source.same_code(&other.source)
    }

    /// Whether both are in one title of one code, or in one code that has no titles.
    pub fn same_title(&self, other: &Provision) -> bool {
        self.source.same_title(&other.source)
    }

    /// Whether both are in, or start in, one section. A note is apart from its section.
    pub fn same_section(&self, other: &Provision) -> bool {
        self.same_title(other)
            && self.place.section.eq_ignore_ascii_case(&other.place.section)
            && (self.place.note, self.place.part) == (other.place.note, other.place.part)
    }

    /// Whether all of `other` lies within this provision. A provision contains itself.
    ///
    /// "Et seq." has no stated end, so it covers only its first section.
    pub fn contains(&self, other: &Provision) -> bool {
        if !self.same_title(other) {
            return false;
        }
        let (outer, inner) = (&self.place, &other.place);
        if outer.section.is_empty() {
            return true;
        }
        if outer.part && !inner.part {
            let part = inner.section.split('.').next().unwrap_or_default();
            return self.kind() == Kind::Regulation && outer.covers((part, ""));
        }
        (outer.note, outer.part) == (inner.note, inner.part)
            && outer.covers(inner.first())
            && outer.covers(inner.last())
    }

    /// A copy that borrows nothing.
    pub fn into_owned(self) -> Provision<'static> {
        let own = |text: Cow<str>| Cow::Owned(text.into_owned());
        let Source { kind, name, is_act, title, layout, appendix } = self.source;
        let Place { section, path, end, note, et_seq, part } = self.place;
        Provision {
            source: Source {
                kind,
                name: own(name),
                is_act,
                title: title.map(own),
                layout,
                appendix,
            },
            place: Place { section: own(section), path: own(path), end, note, et_seq, part },
        }
    }
}

impl Place<'_> {
    fn first(&self) -> (&str, &str) {
        (&self.section, &self.path)
    }

    fn last(&self) -> (&str, &str) {
        self.end.as_deref().map_or(self.first(), |(section, path)| (section, path))
    }

    pub fn covers(&self, (section, path): (&str, &str)) -> bool {
        // An inner place compares as equal to a bound that encloses it.
        let against = |(bound, bound_path): (&str, &str), if_wider: Ordering| {
            natural(section, bound).then_with(|| {
                let mut inner = labels(path);
                let steps = labels(bound_path).enumerate().map(|(depth, label)| {
                    inner.next().map_or(if_wider, |own| label_order(own, label, depth))
                });
                steps.fold(Ordering::Equal, Ordering::then)
            })
        };
        against(self.first(), Ordering::Less).is_ge()
            && against(self.last(), Ordering::Greater).is_le()
    }
}

pub(crate) fn labels(path: &str) -> impl Iterator<Item = &str> + Clone {
    path.split_terminator(')').map(|label| label.get(1..).unwrap_or_default())
}

/// Orders section numbers as codes do: 9 before 10, and 77z before 77aa.
pub(crate) fn natural(a: &str, b: &str) -> Ordering {
    fn runs(number: &str) -> impl Iterator<Item = &[u8]> {
        let alike = |a: &u8, b: &u8| {
            (a.is_ascii_digit(), a.is_ascii_alphabetic())
                == (b.is_ascii_digit(), b.is_ascii_alphabetic())
        };
        number.as_bytes().chunk_by(alike)
    }
    let lower = u8::to_ascii_lowercase;
    let mut orders = runs(a).zip(runs(b)).map(|(a, b)| {
        let sort = |run: &[u8]| (run[0].is_ascii_alphabetic(), run.len());
        sort(a).cmp(&sort(b)).then_with(|| a.iter().map(lower).cmp(b.iter().map(lower)))
    });
    orders.find(|order| order.is_ne()).unwrap_or(a.len().cmp(&b.len()))
}

fn label_order(a: &str, b: &str, depth: usize) -> Ordering {
    match (roman(a), roman(b)) {
        (Some(a), Some(b)) if depth > 1 => a.cmp(&b),
        _ => natural(a, b),
    }
}

/// The value of a numeral below 40, in either case.
pub(crate) fn roman(numeral: &str) -> Option<usize> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let units = numeral.trim_start_matches(['x', 'X']);
    let tens = numeral.len() - units.len();
    let value = tens * 10 + UNITS.iter().position(|unit| unit.eq_ignore_ascii_case(units))?;
    (1..40).contains(&value).then_some(value)
}

impl fmt::Display for Provision<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Source { kind, name, layout, .. } = &self.source;
        let place = &self.place;
        match (self.title(), layout) {
            (None, _) => f.write_str(name)?,
            (Some(title), Layout::Title) => write!(f, "{name} tit. {title}")?,
            (Some(title), Layout::Chapter) => write!(f, "{name} ch. {title}")?,
            (Some(title), Layout::Article) => write!(f, "{name} art. {title}")?,
            (Some(title), Layout::Amendment) => write!(f, "{name} amend. {title}")?,
            (Some(title), Layout::Law) => write!(f, "{name} No. {title}")?,
            (Some(title), _) => write!(f, "{title} {name}")?,
        }
        if self.source.appendix {
            f.write_str(" app.")?;
        }
        if place.section.is_empty() {
            return Ok(());
        }
        if self.title().is_some()
            && !matches!(layout, Layout::Before | Layout::Slash | Layout::Page)
        {
            f.write_str(",")?;
        }
        let sign = match (kind, layout) {
            (Kind::Rule, _) if !self.source.is_known() => "Rule ",
            (Kind::Rule, _) | (_, Layout::Slash | Layout::Page) => "",
            (Kind::Regulation, _) if place.part => "pt. ",
            _ if place.part => "ch. ",
            _ if self.section_end().is_some() => "§§ ",
            _ => "§ ",
        };
        let space = if self.source.is_known() { " " } else { "" };
        write!(f, "{space}{sign}{}", place.section)?;
        match self.path().next() {
            Some(clause) if *kind == Kind::Constitution && place.is_clause() => {
                write!(f, ", cl. {clause}")?;
            }
            _ => f.write_str(&place.path)?,
        }
        match (self.section_end(), place.end.as_deref()) {
            (Some(end), Some((_, path))) => {
                let plain = |number: &str| number.bytes().all(|byte| byte.is_ascii_digit());
                let joint = if plain(end) && plain(&place.section) && name == "U.S.C." {
                    "–"
                } else {
                    " to "
                };
                write!(f, "{joint}{end}{path}")?;
            }
            (None, Some((_, path))) => write!(f, "–{path}")?,
            _ => {}
        }
        f.write_str(if place.note { " note" } else { "" })?;
        f.write_str(if place.et_seq { " et seq." } else { "" })
    }
}

impl Place<'_> {
    fn is_clause(&self) -> bool {
        self.end.is_none() && self.path.trim_matches(['(', ')']).bytes().all(|b| b.is_ascii_digit())
    }
}

/// A string that is not the citation of one provision.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot read {text:?} as a provision: {fault}")]
pub struct ParseProvisionError {
    text: String,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("expected a citation such as \"17 U.S.C. § 101\" or \"29 C.F.R. § 553.23(c)\"")]
    NoCitation,
    #[error("it names no code or Act; write it like \"17 U.S.C. § 101\"")]
    NoCode,
    #[error("it lacks the title, as the 17 in \"17 U.S.C. § 101\"")]
    NoTitle,
    #[error("it cites more than one; give a single section, subsection or range")]
    Several,
    #[error("{0:?} is not part of the citation")]
    Leftover(String),
}

impl FromStr for Provision<'static> {
    type Err = ParseProvisionError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let fail = |fault| ParseProvisionError { text: text.to_owned(), fault };
        let mut citations = Scanner::new(text, Tables::shared()).run_on_typed_citation();
        let citation = citations.pop().ok_or_else(|| fail(Fault::NoCitation))?;
        let Detail::Provision(provision) = citation.detail else {
            return Err(fail(Fault::NoCitation));
        };
        if !citations.is_empty() {
            return Err(fail(Fault::Several));
        }
        if !provision.source.is_known() {
            return Err(fail(Fault::NoCode));
        }
        if matches!(provision.code(), Some("U.S.C." | "C.F.R.")) && provision.title().is_none() {
            return Err(fail(Fault::NoTitle));
        }
        for rest in [&text[..citation.full_span.start], &text[citation.full_span.end..]] {
            if rest.contains(char::is_alphanumeric) {
                return Err(fail(Fault::Leftover(rest.trim().to_owned())));
            }
        }
        Ok(provision.into_owned())
    }
}
