//! What a document cites in full.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::names::only;
use crate::citation::{Citation, Detail, Form, Kind};
use crate::lexicon::key;
use crate::provision::{Layout, Provision, Source, natural};
use crate::scan::numeral;
use crate::text::value;

/// Bounds on the candidates for one short form, far above what opinions need.
const MOST_CANDIDATES: usize = 16;
const MOST_RANGES: usize = 64;
/// How many bytes a rarely cited source stays a rival for a bare section.
const RIVAL_REACH: usize = 3000;
/// How many full citations of nearby sections it takes to place one that is never cited in full.
const LEAST_NEIGHBOURS: u32 = 3;
/// How far apart the numbers of neighbouring sections may be.
const NEIGHBOURLY: u32 = 20;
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
    /// The distinct sections in each run of neighbouring numbers.
    neighbours: FxHashMap<u64, Vec<usize>>,
    /// How often each authority is cited in full, by its index.
    counts: Vec<u32>,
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
        Detail::Provision(provision) if provision.source.layout == Layout::Page => {
            Some(hash((provision.title(), provision.code())))
        }
        _ => None,
    }
}

fn first_page(citation: &Citation) -> Option<u32> {
    match &citation.detail {
        Detail::Reported(reported) => value(reported.page()?),
        Detail::Provision(provision) if provision.source.layout == Layout::Page => {
            value(provision.section())
        }
        _ => None,
    }
}

/// Whether `pin` can be a page of what `citation` cites.
pub(super) fn holds_page(citation: &Citation, pin: &str) -> bool {
    let is_unpaged =
        citation.reported().is_some_and(|r| r.reporter == "WL" || r.reporter.ends_with("LEXIS"));
    if is_unpaged || pin.starts_with('*') {
        return is_unpaged;
    }
    if pin.starts_with('¶') {
        let is_neutral =
            citation.reported().and_then(|r| value(r.volume())).is_some_and(|volume| volume > 1900);
        return is_neutral || citation.pin().is_some_and(|own| own.contains('¶'));
    }
    let Some((first, page)) = first_page(citation).zip(value(pin)) else { return true };
    let thousands =
        pin.split_once(',').filter(|(high, _)| high.len() <= 2).and_then(|(_, low)| value(low));
    let pages = first..first + LONGEST_OPINION;
    pages.contains(&page) || thousands.is_some_and(|low| pages.contains(&(page * 1000 + low)))
}

impl Index {
    /// Indexes the full citations, and gives each its authority.
    pub fn new(citations: &mut [Citation]) -> Index {
        let mut index = Index { counts: vec![0; citations.len()], ..Index::default() };
        index.authorities.reserve(citations.len() / 2);
        let mut at = 0;
        while at < citations.len() {
            let parallels =
                citations[at + 1..].iter().take_while(|c| c.parallel_to == Some(at)).count();
            index.add_group(citations, at..at + 1 + parallels);
            at += 1 + parallels;
        }
        index
    }

    fn add_group(&mut self, citations: &mut [Citation], group: std::ops::Range<usize>) {
        let head = group.start;
        let known =
            group.clone().find_map(|at| self.authorities.get(&identity(&citations[at])?).copied());
        let is_full = citations[head].form == Form::Full;
        if !is_full
            || citations[head].provision().is_some_and(|provision| !provision.source.is_known())
        {
            citations[group].iter_mut().for_each(|citation| {
                citation.authority = known.filter(|_| citation.kind == Kind::Case)
            });
            return;
        }
        let authority = known.unwrap_or(head);
        self.counts[authority] += 1;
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
                (Some(volume), _) if is_new => {
                    keep(self.volumes.entry(volume).or_default(), MOST_CANDIDATES)
                }
                (None, Some(provision)) => {
                    if is_new && !provision.is_note() && !provision.place.part {
                        keep(
                            self.sections.entry(section_key(provision)).or_default(),
                            MOST_CANDIDATES,
                        );
                        if let Some(neighbourhood) = neighbourhood(provision) {
                            keep(self.neighbours.entry(neighbourhood).or_default(), MOST_RANGES);
                        }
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
            let parties =
                citations[*at].reported().map(|case| [case.plaintiff(), case.defendant()]);
            name.is_some_and(|name| {
                parties.into_iter().flatten().flatten().any(|party| party.contains(name))
            })
        };
        let holding = candidates.clone().filter(|&at| holds_page(&citations[at], pin));
        only(holding.clone().filter(is_named))
            .or_else(|| {
                holding
                    .max_by_key(|&at| first_page(&citations[at]))
                    .filter(|_| !pin.starts_with('*'))
            })
            .or_else(|| only(candidates.filter(is_named)))
    }

    /// The full citation that gives a bare section its source, if only one source can be meant.
    pub fn by_section(&self, citations: &[Citation], short: &Citation) -> Option<usize> {
        let bare = short.provision().filter(|bare| !bare.section().is_empty())?;
        let fits = |at: &usize| {
            citations[*at].provision().is_some_and(|full| may_be_in(bare, &full.source))
        };
        if let Some(exact) = self.sections.get(&section_key(bare)) {
            let exact = exact.iter().copied().filter(fits);
            return agreed(citations, exact.clone(), bare)
                .or_else(|| self.dominant(citations, exact, short));
        }
        let covers =
            |&at: &usize| citations[at].provision().is_some_and(|range| covers(range, bare));
        agreed(citations, self.ranges.iter().copied().filter(covers).filter(fits), bare)
    }

    /// The kind that all the sources of this section number share.
    pub fn shared_kind(&self, citations: &[Citation], bare: &Provision) -> Option<Kind> {
        let all = self.sections.get(&section_key(bare)).filter(|all| all.len() > 1)?;
        let kind = citations[all[0]].kind;
        all.iter().all(|&at| citations[at].kind == kind).then_some(kind)
    }

    pub fn cites_section(&self, bare: &Provision) -> bool {
        bare.section().len() > 2 && self.sections.contains_key(&section_key(bare))
    }

    /// The source that is cited far more than the rest, which are then mostly misprints.
    fn dominant(
        &self,
        citations: &[Citation],
        candidates: impl Iterator<Item = usize> + Clone,
        short: &Citation,
    ) -> Option<usize> {
        let candidates = candidates
            .filter(|&at| citations[at].provision().is_some_and(|full| !full.source.is_act));
        short.provision().filter(|bare| bare.section().len() > 2)?;
        let top = candidates.clone().max_by_key(|&at| self.counts[at])?;
        let mut rest = candidates.filter(|&at| at != top);
        let rivals: u32 = rest.clone().map(|at| self.counts[at].max(1)).sum();
        let is_fresh = |at: usize| {
            at > top
                && short
                    .start
                    .checked_sub(citations[at].start)
                    .is_some_and(|since| since < RIVAL_REACH)
        };
        (self.counts[top] >= 4 * rivals && !rest.any(is_fresh)).then_some(top)
    }

    /// For a section that is never cited in full, the one source that has the numbers around it.
    pub fn by_neighbours(&self, citations: &[Citation], at: usize) -> Option<usize> {
        let bare = citations[at].provision()?;
        let neighbours =
            self.neighbours.get(&neighbourhood(bare)?).filter(|_| !self.cites_section(bare))?;
        let evidence: u32 = neighbours.iter().map(|&at| self.counts[at].max(1)).sum();
        let full = agreed(citations, neighbours.iter().copied(), bare)
            .filter(|_| evidence >= LEAST_NEIGHBOURS)?;
        let is_close = |&other: &usize| {
            let distance =
                |near: &Provision| Some(value(near.section())?.abs_diff(value(bare.section())?));
            other < at
                && citations[other]
                    .provision()
                    .and_then(distance)
                    .is_some_and(|distance| distance <= NEIGHBOURLY)
        };
        let source = &citations[full].provision()?.source;
        (!source.is_act && may_be_in(bare, source))
            .then(|| neighbours.iter().copied().find(is_close))?
    }
}

/// Whether what is said of a bare section, such as "of the Act" or "Article 4", allows `source`.
fn may_be_in(bare: &Provision, source: &Source) -> bool {
    let has_title = match (bare.title(), source.title.as_deref()) {
        (Some(own), Some(title)) => own == title || numeral(own).is_some_and(|own| own == title),
        (Some(_), None) => source.kind == Kind::Record,
        (None, _) => true,
    };
    has_title
        && fits_numbering(bare, source)
        && (bare.kind() == Kind::Section || bare.kind() == source.kind)
}

/// No section of the United States Code has a period in its number.
pub(super) fn fits_numbering(bare: &Provision, source: &Source) -> bool {
    source.name != "U.S.C." || !bare.section().contains('.')
}

/// Sections of one chapter, or within the same hundred.
fn neighbourhood(provision: &Provision) -> Option<u64> {
    let section = provision.section();
    match family(section).filter(|_| !section.starts_with("1.")) {
        _ if provision.kind() == Kind::Rule || section.len() < 3 => None,
        Some(chapter) => Some(hash(chapter)).filter(|_| section.len() > 4),
        None => value(section).filter(|&number| number >= 100).map(|number| hash(number / 100)),
    }
}

fn covers(range: &Provision, bare: &Provision) -> bool {
    let (first, section) = (range.section(), bare.section());
    if (range.kind() == Kind::Rule) != (bare.kind() == Kind::Rule)
        || natural(first, section).is_gt()
        || section.len() < 3
    {
        return false;
    }
    match range.section_end() {
        Some(last) => {
            natural(section, last).is_le() && family(first).is_some() == family(section).is_some()
        }
        None => match (family(first), family(section), value(first), value(section)) {
            (Some(a), Some(b), ..) => a == b,
            (None, None, Some(first), Some(section)) => section.abs_diff(first) <= 2 * NEIGHBOURLY,
            _ => false,
        },
    }
}

/// The chapter of a compound number: "40-35" of "40-35-302".
fn family(section: &str) -> Option<&str> {
    section.rfind(['-', '.', ':']).map(|at| &section[..at])
}

/// The first candidate, if all name one source.
fn agreed(
    citations: &[Citation],
    candidates: impl Iterator<Item = usize> + Clone,
    bare: &Provision,
) -> Option<usize> {
    let sources = candidates.filter_map(|at| Some((at, &citations[at].provision()?.source)));
    // Courts write an Act's name before its number in the code: "DMCA § 1201".
    let codified = bare.section().len() > 2
        && sources.clone().any(|(_, source)| !source.is_act && source.kind == Kind::Statute);
    let mut sources = sources.filter(|(_, source)| !(codified && source.is_act));
    let (first, source) = sources.next()?;
    // Two codes hardly ever share a long compound number, but one code has many spellings.
    let is_distinctive = (bare.section().len() > 4 && family(bare.section()).is_some())
        || matches!(source.kind, Kind::Treatise | Kind::Constitution);
    let is_respelled = |other: &Source| {
        is_distinctive
            && other.kind == source.kind
            && (other.title == source.title
                || source.kind != Kind::Constitution
                    && (other.title.is_none() || source.title.is_none()))
            && is_abridged(&source.name, &other.name)
    };
    sources
        .all(|(_, other)| {
            source.same_title(other) || is_same_act(source, other) || is_respelled(other)
        })
        .then_some(first)
}

/// Whether one name is the other with words left out.
fn is_abridged(a: &str, b: &str) -> bool {
    let within = |short: &str, long: &str| {
        short.split(' ').all(|word| long.contains(word.trim_end_matches('.')))
    };
    within(a, b) || within(b, a)
}

/// "Fair Labor Standards Act of 1938" is the "Fair Labor Standards Act" and the "FLSA".
fn is_same_act(a: &Source, b: &Source) -> bool {
    let shortens = |short: &str, long: &str| {
        long.split(' ')
            .filter_map(|word| word.chars().next().filter(char::is_ascii_uppercase))
            .eq(short.chars())
    };
    a.is_act
        && b.is_act
        && (is_abridged(&a.name, &b.name)
            || shortens(&a.name, &b.name)
            || shortens(&b.name, &a.name))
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
    source
        .is_known()
        .then(|| hash((source.edition_free_name(), &source.title, &place.section, flags)))
}
