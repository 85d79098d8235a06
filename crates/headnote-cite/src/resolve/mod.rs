//! Ties each short form to the citation that it relies on. An unclear one is left alone.

mod ids;
mod index;
mod names;

pub(crate) use names::Names;

use crate::citation::{Citation, Detail, Form, Kind};
use crate::provision::Layout;
use crate::tables::Tables;
use crate::text::Text;
use ids::Trail;
use index::{Index, holds_page};
use names::only;

pub(crate) fn resolve(text: &str, citations: &mut [Citation], names: &Names) {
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
            (Form::Id, Some(bare)) => trail.meant_by_id_section(citations, at, index.by_section(citations, bare)),
            (Form::Short, Some(bare)) if bare.source.layout != Layout::Page => {
                index.by_section(citations, bare).filter(|&full| trail.may_mean(citations, at, full))
            }
            (Form::Short, _) => index.by_volume(citations, citation).or_else(|| {
                let head = &citations[citation.parallel_to?];
                head.antecedent.or(head.authority)
            }),
        };
        match target {
            Some(target) => link(citations, at, target, &mut index),
            None if citation.form == Form::Supra => citations[at].detail = Detail::None,
            None => {}
        }
        if let Some(head) = citations[at].parallel_to {
            let shared = citations[head].authority.or(citations[at].authority);
            (citations[head].authority, citations[at].authority) = (shared, shared);
        }
        trail.note(citations, at);
    }
}

/// The case or work that a "supra" names.
fn by_name(citations: &[Citation], supra: &Citation, names: &Names) -> Option<usize> {
    let (named, tables) = (supra.reported()?, Tables::shared());
    let cases = names.matches(citations, named.plaintiff().unwrap_or_default(), named.defendant(), tables);
    let Some(first) = cases.clone().next() else {
        let works = names.works(named.plaintiff().filter(|_| named.defendant().is_none())?, tables);
        let (&first, rest) = works.split_first()?;
        let is_same = |&other: &usize| match (citations[first].provision(), citations[other].provision()) {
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
    let Ok([short, full]) = citations.get_disjoint_mut([at, target]) else { return };
    let root = full.antecedent.filter(|_| full.form != Form::Full).unwrap_or(target);
    let is_rooted = full.form == Form::Full || full.antecedent.is_some() || full.authority.is_some() || full.kind == Kind::Case;
    short.antecedent = (root < at && is_rooted).then_some(root);
    short.authority = full.authority;
    match (&mut short.detail, &full.detail) {
        (Detail::Provision(bare), Detail::Provision(known)) if bare.source.layout != Layout::Page => {
            bare.source = known.source.clone();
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
            short.year = full.year;
        }
    }
}
