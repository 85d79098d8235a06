//! Ties each short form to the citation that it relies on. An unclear one is left alone.

mod ids;
mod index;
mod names;

pub(crate) use names::Names;

use crate::citation::{Citation, Detail, Form, Kind};
use crate::provision::{Layout, Place, Source};
use crate::scan::Scan;
use crate::tables::Tables;
use crate::text::Text;
use ids::Trail;
use index::{Index, fits_numbering, holds_page};
use names::only;

pub(crate) fn resolve<'t>(text: &str, mut scan: Scan<'t>) -> Vec<Citation<'t>> {
    let (citations, names) = (&mut scan.citations[..], &scan.names);
    let mut index = Index::new(citations);
    let mut trail = Trail::new(Text(text));
    for at in 0..citations.len() {
        trail.advance(citations[at].start);
        let citation = &citations[at];
        let target = match (citation.form, citation.provision()) {
            (Form::Full, _) => None,
            (Form::Name, _) => citation.antecedent,
            (Form::Supra, _) => by_name(citations, citation, names),
            (Form::Id, None) => trail.meant_by_id(citations, at),
            (Form::Id, Some(_)) => {
                trail.meant_by_id_section(citations, at, index.by_section(citations, citation))
            }
            (Form::Short, Some(bare)) if bare.source.layout != Layout::Page => {
                let cited = index
                    .by_section(citations, citation)
                    .filter(|&full| trail.may_mean(citations, at, full));
                cited.or_else(|| {
                    index.by_neighbours(citations, at).filter(|_| scan.default_source.is_none())
                })
            }
            (Form::Short, _) => index.by_volume(citations, citation).or_else(|| {
                let head = &citations[citation.parallel_to?];
                head.antecedent.or(head.authority)
            }),
        };
        match target {
            Some(target) => link(citations, at, target, &mut index),
            None if citation.form == Form::Supra => citations[at].detail = Detail::None,
            None => {
                if let Some(source) = &scan.default_source {
                    apply_default(&mut citations[at], at, source, &mut index);
                }
                apply_shared_kind(citations, at, &index);
            }
        }
        if let Some(head) = citations[at].parallel_to {
            let shared = citations[head].authority.or(citations[at].authority);
            (citations[head].authority, citations[at].authority) = (shared, shared);
        }
        trail.note(citations, at);
    }
    scan.citations
}

/// A section that may be in either of two statutes is still a statute's.
fn apply_shared_kind(citations: &mut [Citation], at: usize, index: &Index) {
    let bare = citations[at]
        .provision()
        .filter(|bare| bare.kind() == Kind::Section && bare.section().len() > 2);
    let Some(kind) = bare.and_then(|bare| index.shared_kind(citations, bare)) else { return };
    if let Citation { form: Form::Short, detail: Detail::Provision(bare), kind: own, .. } =
        &mut citations[at]
    {
        (*own, bare.source.kind) = (kind, kind);
    }
}

/// Puts a bare section in the code that the document says its sections are in.
fn apply_default<'t>(
    citation: &mut Citation<'t>,
    at: usize,
    source: &Source<'t>,
    index: &mut Index,
) {
    if let Detail::Provision(bare) = &mut citation.detail
        && citation.form == Form::Short
        && matches!(citation.kind, Kind::Section | Kind::Statute)
        && bare.source.title.is_none()
        && bare.section().len() > 1
        && fits_numbering(bare, source)
        && !index.cites_section(bare)
    {
        bare.source = source.clone();
        citation.kind = source.kind;
        citation.authority = index.authority(citation, at);
    }
}

/// The case or work that a "supra" names.
fn by_name(citations: &[Citation], supra: &Citation, names: &Names) -> Option<usize> {
    let (named, tables) = (supra.reported()?, Tables::shared());
    let cases =
        names.matches(citations, named.plaintiff().unwrap_or_default(), named.defendant(), tables);
    let Some(first) = cases.clone().next() else {
        let works = names.works(named.plaintiff().filter(|_| named.defendant().is_none())?, tables);
        let (&first, rest) = works.split_first()?;
        let is_same =
            |&other: &usize| match (citations[first].provision(), citations[other].provision()) {
                (Some(a), Some(b)) => a.same_code(b),
                _ => citations[first].authority == citations[other].authority,
            };
        return rest.iter().all(is_same).then_some(first);
    };
    if cases.clone().all(|other| citations[other].authority == citations[first].authority) {
        return Some(first);
    }
    only(cases.filter(|&case| supra.pin().is_some_and(|pin| holds_page(&citations[case], pin))))
}

/// Makes the short form at `at` mean what the citation at `target` means.
fn link(citations: &mut [Citation], at: usize, target: usize, index: &mut Index) {
    // A repeated citation often leaves out the parties and the year that the first one gave.
    let repeated = &citations[target];
    let is_bare_repeat =
        repeated.form == Form::Full && repeated.year.is_none() && repeated.kind == Kind::Case;
    let first = repeated.authority.filter(|_| is_bare_repeat && citations[at].form == Form::Id);
    let target = first.unwrap_or(target);
    let Ok([short, full]) = citations.get_disjoint_mut([at, target]) else { return };
    let root = full.antecedent.filter(|_| full.form != Form::Full).unwrap_or(target);
    let is_rooted = full.form == Form::Full
        || full.antecedent.is_some()
        || full.authority.is_some()
        || full.kind == Kind::Case;
    short.antecedent = (root < at && is_rooted).then_some(root);
    short.authority = full.authority;
    match (&mut short.detail, &full.detail) {
        (Detail::Provision(bare), Detail::Provision(known))
            if bare.source.layout != Layout::Page =>
        {
            bare.source = known.source.clone();
            if bare.section().is_empty() {
                bare.place.section.clone_from(&known.place.section);
            }
            short.kind = known.kind();
            short.authority = index.authority(short, at);
        }
        (Detail::Provision(_), Detail::None) => short.kind = full.kind,
        (Detail::Reported(own), Detail::Reported(known)) if short.form == Form::Short => {
            let is_same_volume = (&own.volume, own.reporter) == (&known.volume, known.reporter);
            own.page = known.page.clone().filter(|_| is_same_volume);
            if known.plaintiff.is_some() {
                (own.plaintiff, own.defendant) = (known.plaintiff.clone(), known.defendant.clone());
            }
            own.court.clone_from(&known.court);
            short.year = full.year;
        }
        (own, known) => {
            *own = known.clone();
            // "Scott, supra, § 9" keeps the work, not the section.
            if let (Detail::Provision(work), Form::Supra) = (own, short.form) {
                work.place = Place::default();
            }
            short.year = full.year;
        }
    }
}
