//! Follows what an "id." would mean at each point of a document.

use super::index::{fits_numbering, holds_page};
use crate::citation::{Citation, Form, Kind};
use crate::provision::Layout;
use crate::text::{Text, value};

/// How many bytes back an "id." with no telling pin may reach.
const ID_REACH: usize = 2500;
/// How many bytes a section with a short number, such as § 2, stays in mind.
const SHORT_NUMBER_REACH: usize = 8000;

/// The latest citations of each sort, at one level of parentheses.
#[derive(Clone, Copy, Default)]
struct Recent {
    /// One that stands as a citation, apart from the sentence.
    cited: Option<usize>,
    /// One that the sentence mentions after that.
    mentioned: Option<usize>,
    paged: Option<usize>,
    provision: Option<usize>,
}

pub(super) struct Trail<'t> {
    text: Text<'t>,
    recent: Recent,
    /// For each open parenthetical, its end and what was recent before it.
    outer: Vec<(usize, Recent)>,
    /// Where each authority was last cited.
    last_seen: rustc_hash::FxHashMap<usize, usize>,
}

impl<'t> Trail<'t> {
    pub fn new(text: Text<'t>) -> Self {
        Trail { text, recent: Recent::default(), outer: Vec::new(), last_seen: Default::default() }
    }

    /// Forgets the citations inside parentheticals that close before `start`.
    pub fn advance(&mut self, start: usize) {
        while let Some((_, recent)) = self.outer.pop_if(|(end, _)| *end <= start) {
            self.recent = recent;
        }
    }

    pub fn note(&mut self, citations: &[Citation], at: usize) {
        let citation = &citations[at];
        let continues_id = |id: &Citation| {
            id.kind == Kind::Id && id.authority.is_some() && self.is_parallel(id, citation)
        };
        if citation.parallel_to.is_some() {
            return;
        }
        if citations[..at].last().is_some_and(continues_id) {
            return self.open_parenthetical(citation);
        }
        if let (Some(provision), Some(authority)) = (citation.provision(), citation.authority)
            && provision.section().len() <= 2
        {
            self.last_seen.insert(authority, citation.start);
        }
        if self.is_mention(citation) {
            self.recent.mentioned = Some(at);
        } else if !self.is_history(citations, at) {
            (self.recent.cited, self.recent.mentioned) = (Some(at), None);
            if !is_sectioned(citation) {
                self.recent.paged = Some(at);
            }
        }
        if is_sectioned(citation) && (citation.form != Form::Short || self.recent.cited == Some(at))
        {
            self.recent.provision = Some(at);
        }
        self.open_parenthetical(citation);
    }

    fn open_parenthetical(&mut self, citation: &Citation) {
        if citation.parenthetical.is_some() {
            self.outer.push((citation.full_span.end, self.recent));
        }
    }

    /// Whether a name or a provision is a word of the sentence around it.
    fn is_mention(&self, citation: &Citation) -> bool {
        let text = self.text;
        if citation.form == Form::Name {
            return citation.pin.is_none();
        }
        if !is_sectioned(citation) || citation.form == Form::Id {
            return false;
        }
        let next = text.gap(citation.full_span.end);
        let before = text.comma_gap_back(citation.start);
        let previous = text.word_back(before);
        let is_signal =
            matches!(previous, "See" | "see" | "also" | "generally" | "Compare" | "with");
        let after_name = text.byte(before) == b','
            && !previous.ends_with('.')
            && !text.before(before).is_ascii_digit()
            && !previous.is_empty();
        let after_year = before >= 4
            && text.year(before - 4).is_some()
            && text.word_back(text.gap_back(before - 4)) == "of";
        let after_prose =
            previous.ends_with(|c: char| c.is_ascii_lowercase()) || after_name || after_year;
        text.byte(next).is_ascii_lowercase() || (after_prose && !is_signal)
    }

    /// Whether the case is the later history of the one before: ", cert. denied, ...".
    fn is_history(&self, citations: &[Citation], at: usize) -> bool {
        let Some(last) = self.recent.cited.map(|last| &citations[last]) else { return false };
        let between = self.text.slice(last.full_span.end..citations[at].full_span.start);
        let words = [
            "cert",
            "aff",
            "rev",
            "denied",
            "dismissed",
            "vacated",
            "overruled",
            "abrogated",
            "modified",
            "amended",
            "superseded",
            "reprinted",
            "reh",
        ];
        between.len() < 70
            && between.starts_with([',', ' '])
            && !between.contains(';')
            && words.iter().any(|word| between.contains(word))
    }

    fn is_parallel(&self, id: &Citation, next: &Citation) -> bool {
        next.kind == Kind::Case
            && self.text.byte(id.span().end) == b','
            && self.text.comma_gap(id.span().end) == next.start
    }

    pub fn meant_by_id(&self, citations: &[Citation], at: usize) -> Option<usize> {
        let id = &citations[at];
        // "Id. at 211, 107 S. Ct. 2793" says which case it means.
        let parallel = citations.get(at + 1).filter(|next| self.is_parallel(id, next));
        if let Some(authority) = parallel.and_then(|next| next.authority).filter(|&case| case < at)
        {
            let cited =
                self.recent.cited.filter(|&cited| citations[cited].authority == Some(authority));
            return cited.or(Some(authority));
        }
        match id.pin() {
            Some(pin) => self.meant_with_pin(citations, id, pin),
            None => self
                .meant_without_pin(citations, id)
                .filter(|&meant| is_near(&citations[meant], id)),
        }
    }

    fn meant_without_pin(&self, citations: &[Citation], id: &Citation) -> Option<usize> {
        let text = self.text;
        let Recent { cited, mentioned, .. } = self.recent;
        // A place that we cannot read, as in "id. at art. 3", is in some paper of the record.
        if text.word(text.comma_gap(id.span().end), &["at"]).is_some() {
            return cited.filter(|&cited| is_record(citations, cited));
        }
        // "2 id. 340" is another volume of some book.
        if text.byte(id.start) == b'i' && text.before(text.gap_back(id.start)).is_ascii_digit() {
            return None;
        }
        let Some(mention) = mentioned else { return cited };
        let next = text.comma_gap(citations[mention].full_span.end);
        if text.word(next, &["provides", "states", "defines", "reads", "provided"]).is_some() {
            return Some(mention);
        }
        cited.filter(|&cited| {
            let is_aside =
                citations[mention].form == Form::Short && !is_sectioned(&citations[cited]);
            is_aside || citations[cited].authority == citations[mention].authority
        })
    }

    fn meant_with_pin(&self, citations: &[Citation], id: &Citation, pin: &str) -> Option<usize> {
        let Recent { cited, mentioned, paged, .. } = self.recent;
        let holds = |&other: &usize| {
            let root = citations[other].antecedent.unwrap_or(other);
            match citations[root].kind {
                Kind::Record => is_near(&citations[other], id) && !pin.starts_with('*'),
                Kind::Legislative => is_near(&citations[other], id) && value(pin).is_some(),
                Kind::Case => [Some(root), citations[root].authority]
                    .into_iter()
                    .flatten()
                    .any(|case| any_parallel_holds(citations, case, pin)),
                _ => !is_sectioned(&citations[root]) && holds_page(&citations[root], pin),
            }
        };
        // Only a known first page makes it safe to reach past the last citation.
        let has_pages =
            |&other: &usize| citations[other].reported().is_some_and(|case| case.page().is_some());
        cited
            .filter(holds)
            .or_else(|| [paged, mentioned].into_iter().flatten().filter(has_pages).find(holds))
    }

    /// `known` is the citation that the rest of the document gives for this section number.
    pub fn meant_by_id_section(
        &self,
        citations: &[Citation],
        at: usize,
        known: Option<usize>,
    ) -> Option<usize> {
        let Recent { cited, provision, .. } = self.recent;
        let bare = citations[at].provision()?;
        let section = bare.section();
        if let Some(record) =
            cited.filter(|&cited| provision < Some(cited) && is_record(citations, cited))
        {
            return known.filter(|_| section.len() > 2).or(Some(record));
        }
        let Some((last, previous)) =
            provision.and_then(|last| Some((last, citations[last].provision()?)))
        else {
            return known;
        };
        let shape = |number: &str| {
            (number.contains('.'), number.contains(':'), number.matches('-').count() > 1)
        };
        let is_alike = previous.source.is_known()
            && fits_numbering(bare, &previous.source)
            && (previous.section().is_empty()
                || section.is_empty()
                || shape(previous.section()) == shape(section));
        let is_contradicted = known
            .and_then(|known| citations[known].provision())
            .is_some_and(|known| !known.same_title(previous));
        if is_alike && !(is_contradicted && section.len() > 2) { Some(last) } else { known }
    }

    /// Every statute and contract has a § 2, so a short number needs a recent citation.
    pub fn may_mean(&self, citations: &[Citation], at: usize, full: usize) -> bool {
        let (Some(bare), Some(known)) = (citations[at].provision(), citations[full].provision())
        else {
            return false;
        };
        if bare.section().len() > 2 || bare.kind() != Kind::Section || bare.title().is_some() {
            return true;
        }
        let seen = citations[full].authority.and_then(|authority| self.last_seen.get(&authority));
        let distance = citations[at].start.abs_diff(*seen.unwrap_or(&citations[full].start));
        let shares_subsection =
            bare.path().next().is_some() && bare.path().next() == known.path().next();
        shares_subsection
            || (distance < SHORT_NUMBER_REACH && !matches!(known.kind(), Kind::Treatise))
    }
}

fn is_sectioned(citation: &Citation) -> bool {
    citation.provision().is_some_and(|provision| provision.source.layout != Layout::Page)
}

fn is_record(citations: &[Citation], at: usize) -> bool {
    citations[citations[at].antecedent.unwrap_or(at)].kind == Kind::Record
}

fn is_near(earlier: &Citation, id: &Citation) -> bool {
    let reach = if is_sectioned(earlier) { ID_REACH / 2 } else { ID_REACH };
    id.start - earlier.start < reach
}

fn any_parallel_holds(citations: &[Citation], case: usize, pin: &str) -> bool {
    let head = citations[case].parallel_to.unwrap_or(case);
    let parallels =
        citations[head + 1..].iter().take_while(|other| other.parallel_to == Some(head));
    parallels.chain([&citations[head]]).any(|citation| holds_page(citation, pin))
}
