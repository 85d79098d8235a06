//! What a document cites in full.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::names::only;
use crate::citation::{Citation, Detail, Form, Kind};
use crate::lexicon::key;
use crate::provision::{Layout, Provision, Source, natural};
use crate::text::value;

/// Bounds on the candidates for one short form, far above what opinions need.
const MOST_CANDIDATES: usize = 16;
const MOST_RANGES: usize = 64;
/// How far past its first page a pin may lie.
const LONGEST_OPINION: u32 = 200;

#[derive(Default)]
pub(super) struct Index {
    authorities: FxHashMap<u64, usize>,
    /// The distinct first pages in each volume.
    volumes: FxHashMap<u64, Vec<usize>>,
    /// The distinct sources of each section number.
    sections: FxHashMap<u64, Vec<usize>>,
    /// Ranges of sections, and sections with "et seq.".
    ranges: Vec<usize>,
}

fn hash(value: impl Hash) -> u64 {
    FxBuildHasher.hash_one(value)
}

fn section_key(provision: &Provision) -> u64 {
    hash((provision.kind() == Kind::Rule, provision.section()))
}

fn volume_key(citation: &Citation) -> Option<u64> {
    match &citation.detail {
        Detail::Reported(reported) => Some(hash((reported.volume(), reported.reporter))),
        Detail::Provision(provision) if provision.source.layout == Layout::Page => Some(hash((provision.title(), provision.code()))),
        _ => None,
    }
}

fn first_page(citation: &Citation) -> Option<u32> {
    match &citation.detail {
        Detail::Reported(reported) => value(reported.page()?),
        Detail::Provision(provision) if provision.source.layout == Layout::Page => value(provision.section()),
        _ => None,
    }
}

/// Whether `pin` can be a page of what `citation` cites.
pub(super) fn holds_page(citation: &Citation, pin: &str) -> bool {
    let is_unpaged = citation.reported().is_some_and(|r| r.reporter == "WL" || r.reporter.ends_with("LEXIS"));
    if is_unpaged || pin.starts_with('*') {
        return is_unpaged;
    }
    if pin.starts_with('¶') {
        let is_neutral = citation.reported().and_then(|r| value(r.volume())).is_some_and(|volume| volume > 1900);
        return is_neutral || citation.pin().is_some_and(|own| own.contains('¶'));
    }
    match (first_page(citation), value(pin)) {
        (Some(first), Some(page)) => (first..first + LONGEST_OPINION).contains(&page),
        _ => true,
    }
}

impl Index {
    /// Indexes the full citations, and gives each its authority.
    pub fn new(citations: &mut [Citation]) -> Index {
        let mut index = Index::default();
        index.authorities.reserve(citations.len() / 2);
        let mut at = 0;
        while at < citations.len() {
            let parallels = citations[at + 1..].iter().take_while(|c| c.parallel_to == Some(at)).count();
            index.add_group(citations, at..at + 1 + parallels);
            at += 1 + parallels;
        }
        index
    }

    fn add_group(&mut self, citations: &mut [Citation], group: std::ops::Range<usize>) {
        let head = group.start;
        let known = group.clone().find_map(|at| self.authorities.get(&identity(&citations[at])?).copied());
        let is_full = citations[head].form == Form::Full;
        if !is_full || matches!(citations[head].kind, Kind::Section) {
            citations[group].iter_mut().for_each(|citation| citation.authority = known.filter(|_| citation.kind == Kind::Case));
            return;
        }
        let authority = known.unwrap_or(head);
        for at in group {
            let is_record = citations[at].kind == Kind::Record;
            citations[at].authority = (!is_record).then_some(authority);
            let is_new = identity(&citations[at]).is_some_and(|identity| {
                let before = self.authorities.len();
                self.authorities.entry(identity).or_insert(authority);
                self.authorities.len() > before
            });
            let citation = &citations[at];
            let keep = |list: &mut Vec<usize>, most| list.extend((list.len() < most).then_some(at));
            match (volume_key(citation), citation.provision()) {
                (Some(volume), _) if is_new => keep(self.volumes.entry(volume).or_default(), MOST_CANDIDATES),
                (None, Some(provision)) => {
                    if is_new && !provision.is_note() {
                        keep(self.sections.entry(section_key(provision)).or_default(), MOST_CANDIDATES);
                    }
                    if provision.section_end().is_some() || provision.is_et_seq() {
                        keep(&mut self.ranges, MOST_RANGES);
                    }
                }
                _ => {}
            }
        }
    }

    /// The authority of a provision whose source has just been resolved.
    pub fn authority(&mut self, citation: &Citation, at: usize) -> Option<usize> {
        let identity = provision_identity(citation.provision()?)?;
        (citation.kind != Kind::Record).then(|| *self.authorities.entry(identity).or_insert(at))
    }

    /// The full citation in the same volume whose pages hold the pin of `short`.
    pub fn by_volume(&self, citations: &[Citation], short: &Citation) -> Option<usize> {
        let candidates = self.volumes.get(&volume_key(short)?)?.iter().copied();
        let pin = short.pin()?;
        let name = short.reported().and_then(|case| case.defendant().or(case.plaintiff()));
        let is_named = |at: &usize| {
            let parties = citations[*at].reported().map(|case| [case.plaintiff(), case.defendant()]);
            name.is_some_and(|name| parties.into_iter().flatten().flatten().any(|party| party.contains(name)))
        };
        let holding = candidates.clone().filter(|&at| holds_page(&citations[at], pin));
        only(holding.clone().filter(is_named))
            .or_else(|| holding.max_by_key(|&at| first_page(&citations[at])).filter(|_| !pin.starts_with('*')))
            .or_else(|| only(candidates.filter(is_named)))
    }

    /// The full citation that gives a bare section its source, if only one source can be meant.
    pub fn by_section(&self, citations: &[Citation], bare: &Provision) -> Option<usize> {
        if let Some(exact) = self.sections.get(&section_key(bare)) {
            return agreed(citations, exact.iter().copied(), bare);
        }
        let covering = self.ranges.iter().copied().filter(|&at| citations[at].provision().is_some_and(|range| covers(range, bare)));
        agreed(citations, covering, bare)
    }
}

fn covers(range: &Provision, bare: &Provision) -> bool {
    let (first, section) = (range.section(), bare.section());
    if (range.kind() == Kind::Rule) != (bare.kind() == Kind::Rule) || natural(first, section).is_gt() || section.len() < 3 {
        return false;
    }
    match range.section_end() {
        Some(last) => natural(section, last).is_le() && family(first).is_some() == family(section).is_some(),
        None => match (family(first), family(section), value(first), value(section)) {
            (Some(a), Some(b), ..) => a == b,
            (None, None, Some(first), Some(section)) => section - first < 40,
            _ => false,
        },
    }
}

/// The chapter of a compound number: "40-35" of "40-35-302".
fn family(section: &str) -> Option<&str> {
    section.rfind(['-', '.', ':']).map(|at| &section[..at])
}

/// The first candidate, if all name one source.
fn agreed(citations: &[Citation], candidates: impl Iterator<Item = usize> + Clone, bare: &Provision) -> Option<usize> {
    let sources = candidates.filter_map(|at| Some((at, &citations[at].provision()?.source)));
    // Courts write an Act's name before its number in the code: "DMCA § 1201".
    let codified = bare.section().len() > 2 && sources.clone().any(|(_, source)| !source.is_act && source.kind == Kind::Statute);
    let mut sources = sources.filter(|(_, source)| !(codified && source.is_act));
    let (first, source) = sources.next()?;
    sources.all(|(_, other)| source.same_title(other) || is_same_act(source, other)).then_some(first)
}

/// "Fair Labor Standards Act of 1938" is the "Fair Labor Standards Act" and the "FLSA".
fn is_same_act(a: &Source, b: &Source) -> bool {
    let shortens = |short: &str, long: &str| {
        long.contains(short) || long.split(' ').filter_map(|word| word.chars().next().filter(char::is_ascii_uppercase)).eq(short.chars())
    };
    a.is_act && b.is_act && (shortens(&a.name, &b.name) || shortens(&b.name, &a.name))
}

fn identity(citation: &Citation) -> Option<u64> {
    match &citation.detail {
        _ if citation.form != Form::Full => None,
        Detail::Reported(case) => Some(hash((case.volume(), case.reporter, case.page()?))),
        Detail::Provision(provision) => provision_identity(provision),
        Detail::None if citation.kind == Kind::Record => None,
        Detail::None => Some(key(citation.text.split(',').next()?.split(" at ").next()?)),
    }
}

fn provision_identity(Provision { source, place }: &Provision) -> Option<u64> {
    let is_amendment = source.layout == Layout::Amendment;
    let flags = [source.appendix, is_amendment, place.note, place.part];
    source.is_known().then(|| hash((source.edition_free_name(), &source.title, &place.section, flags)))
}
