//! What one opinion as a whole has to do with a query. Its passages share this.

use std::ops::Range;

use headnote_cite::Provision;
use once_cell::sync::OnceCell;

use super::echo::Echo;
use super::passage::is_scare_quoted;
use super::{Query, Source};
use crate::Opinion;

pub(super) struct Survey<'a, 'd> {
    query: &'a Query,
    opinion: &'a Opinion<'d>,
    pub mentions: Vec<Range<usize>>,
    /// The sentence of each mention.
    pub mention_sentences: Vec<usize>,
    pub quoted_mentions: usize,
    echoes: OnceCell<(Vec<Echo>, Echo)>,
    sources: OnceCell<Sources>,
}

/// The opinion's citations of provisions, by how near each comes to the query's.
#[derive(Default)]
pub(super) struct Sources {
    /// The sentences that cite the provision.
    pub provision: Vec<usize>,
    /// The sentences that cite any part of its section.
    pub section: Vec<usize>,
    /// The sentences that cite a section with a similar number, which is often in the same Act.
    pub neighbours: Vec<usize>,
    pub same_title: usize,
    pub same_code: usize,
    pub all: usize,
}

impl<'a, 'd> Survey<'a, 'd> {
    pub fn new(query: &'a Query, opinion: &'a Opinion<'d>) -> Self {
        let text = opinion.text();
        let placed = query.term().find_iter(text).filter_map(|mention| {
            let index = opinion.sentence_at(mention.start);
            // Words in two sentences, or in a heading and its text, are not the term.
            let sentence = opinion.sentences().get(index)?;
            (sentence.start <= mention.start && mention.end <= sentence.end)
                .then_some((mention, index))
        });
        let (mentions, mention_sentences): (Vec<_>, _) = placed.unzip();
        let quoted_mentions =
            mentions.iter().filter(|mention| is_scare_quoted(text, mention)).count();
        let (echoes, sources) = Default::default();
        Survey { query, opinion, mentions, mention_sentences, quoted_mentions, echoes, sources }
    }

    pub fn mentions_in(&self, sentences: Range<usize>) -> &[Range<usize>] {
        &self.mentions[within(&self.mention_sentences, sentences)]
    }

    fn echoes(&self) -> &(Vec<Echo>, Echo) {
        self.echoes.get_or_init(|| {
            let texts =
                (0..self.opinion.sentences().len()).map(|index| self.opinion.sentence(index));
            let each: Vec<_> = texts.map(|text| self.query.wording.echo(text)).collect();
            let whole = total(&each);
            (each, whole)
        })
    }

    /// How far some sentences repeat the provision.
    pub fn echo(&self, sentences: Range<usize>) -> Echo {
        total(&self.echoes().0[sentences])
    }

    pub fn whole_echo(&self) -> Echo {
        self.echoes().1
    }

    pub fn sources(&self) -> &Sources {
        self.sources.get_or_init(|| {
            let mut sources = Sources::default();
            let Some(own) = self.query.citation() else { return sources };
            for citation in self.opinion.citations() {
                let Some(cited) = citation.provision() else { continue };
                let (source, at) =
                    (Source::between(own, cited), self.opinion.sentence_at(citation.span().start));
                sources.provision.extend((source == Source::SameProvision).then_some(at));
                sources.section.extend((source <= Source::SameSection).then_some(at));
                sources.neighbours.extend(is_neighbour(own, cited).then_some(at));
                sources.same_title += usize::from(own.same_title(cited));
                sources.same_code += usize::from(own.same_code(cited));
                sources.all += 1;
            }
            sources
        })
    }
}

fn total(echoes: &[Echo]) -> Echo {
    let mut total = Echo::default();
    echoes.iter().for_each(|&echo| total += echo);
    total
}

fn is_neighbour(own: &Provision, cited: &Provision) -> bool {
    let number = |provision: &Provision| {
        provision.section().split(|c: char| !c.is_ascii_digit()).next()?.parse::<u32>().ok()
    };
    own.same_title(cited)
        && number(own).zip(number(cited)).is_some_and(|(own, cited)| own.abs_diff(cited) <= 20)
}

/// The positions in `sorted` of the values in `range`.
pub(super) fn within(sorted: &[usize], range: Range<usize>) -> Range<usize> {
    sorted.partition_point(|&value| value < range.start)
        ..sorted.partition_point(|&value| value < range.end)
}
