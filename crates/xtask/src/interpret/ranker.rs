//! Trains and evaluates the sentence ranker.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;
use headnote::Opinion;
use headnote::interpret::replication::Experiment;
use headnote::interpret::{Aspect, Example, Hit, Interpreter, Query, Trainer, Value};
use headnote_learn::{Learner, MostFrequent};
use rayon::prelude::*;

use super::labelled::{self, LabelledTerm, Opinions};
use super::measures::{Estimate, Judged, ndcg_at, weighted_f1};
use crate::in_workspace;

/// A labelled sentence: its term's number, its opinion, and its example if the term was found there.
#[derive(Clone)]
struct Row {
    term: usize,
    opinion: String,
    label: Value,
    example: Option<Example>,
}

struct Data {
    opinions: Opinions,
    /// The law students' terms, which are numbered first.
    terms: Vec<LabelledTerm>,
    rows: Vec<Row>,
}

impl Data {
    fn read(folder: &Path) -> Result<Data> {
        let opinions = labelled::opinions(folder)?;
        let (terms, further) =
            (labelled::by_students(folder, &opinions)?, labelled::by_model(&opinions)?);
        let all = terms.iter().chain(&further).enumerate();
        let jobs: Vec<_> =
            all.flat_map(|(at, term)| term.sentences.iter().map(move |s| (at, term, s))).collect();
        let rows = jobs.into_par_iter().flat_map_iter(|(at, term, (id, labels))| {
            let examples =
                Example::at(&term.query, &Opinion::new(&opinions[id]), labels).into_iter();
            let examples = examples
                .map(|example| example.map(|e| if at < terms.len() { e } else { e.auxiliary() }));
            let row = |(example, (_, label)): (_, &(_, Value))| Row {
                term: at,
                opinion: id.clone(),
                label: *label,
                example,
            };
            examples.zip(labels).map(row).collect::<Vec<_>>()
        });
        Ok(Data { rows: rows.collect(), opinions, terms })
    }

    /// The examples that owe nothing to the `held` terms: none of theirs, and none from their opinions.
    fn apart_from<'a>(&self, held: &[usize], rows: &'a [Row]) -> Trainer<'a> {
        let is_seen = |row: &&Row| {
            held.iter().all(|&term| !self.terms[term].sentences.contains_key(&row.opinion))
        };
        Trainer::new(rows.iter().filter(is_seen).filter_map(|row| row.example.as_ref()))
    }
}

pub fn train(folder: &Path) -> Result<()> {
    let data = Data::read(folder)?;
    let ranker = data.apart_from(&[], &data.rows).fit(&Trainer::default_learner())?;
    Ok(ranker.save(in_workspace("crates/headnote/data/ranker.model"))?)
}

/// Ranks each term's whole opinions with a model that never saw the term or those opinions.
pub fn evaluate(folder: &Path) -> Result<()> {
    let data = Data::read(folder)?;
    let (mut cited, mut uncited, mut collapsed) = (Vec::new(), Vec::new(), Vec::new());
    for (at, term) in data.terms.iter().enumerate() {
        let ranker = data.apart_from(&[at], &data.rows).fit(&Trainer::default_learner())?;
        let interpreter = Interpreter::with_ranker(ranker);
        let hits_for = |query: &Query| -> Vec<Hit> {
            term.sentences
                .par_iter()
                .flat_map_iter(|(id, _)| interpreter.hits(query, &data.opinions[id]))
                .collect()
        };
        let hits = hits_for(&term.query);
        cited.push(judge(term, &hits));
        uncited.push(judge(term, &hits_for(&term.uncited)));
        collapsed.push(judge_collapsed(term, &interpreter.order(hits)));
        let (all, distinct) = (&cited[at], &collapsed[at]);
        let (ndcg, distinct_ndcg) = (ndcg_at(10, all)?, ndcg_at(10, distinct)?);
        println!(
            "{:36}{:4} sentences {ndcg:.3}, collapsed to {:3} {distinct_ndcg:.3}",
            term.name,
            all.len(),
            distinct.len()
        );
    }
    for (name, terms) in
        [("every sentence", cited), ("without the citation", uncited), ("collapsed", collapsed)]
    {
        let (ten, hundred) = (Estimate::ndcg(10, &terms)?, Estimate::ndcg(100, &terms)?);
        let f1 = Estimate::of(&terms, |terms| weighted_f1(terms))?;
        println!("{name}: NDCG@10 {ten}, NDCG@100 {hundred}, weighted F1 {f1}");
    }
    Ok(())
}

fn overlap(hit: &Hit, span: &Range<usize>) -> usize {
    hit.span().end.min(span.end).saturating_sub(hit.span().start.max(span.start))
}

/// Each labelled sentence takes the hit that overlaps it most.
fn judge(term: &LabelledTerm, hits: &[Hit]) -> Vec<Judged> {
    let labels =
        term.sentences.iter().flat_map(|(id, labels)| labels.iter().map(move |label| (id, label)));
    let judged = labels.map(|(id, (span, label))| {
        let near = hits.iter().filter(|hit| hit.document() == id && overlap(hit, span) > 0);
        Judged::new(
            *label,
            near.max_by_key(|hit| overlap(hit, span)).map(|hit| (hit.score(), hit.value())),
        )
    });
    judged.collect()
}

/// Each shown hit takes the label of its own sentence. One without a label is left out.
fn judge_collapsed(term: &LabelledTerm, hits: &[Hit]) -> Vec<Judged> {
    let judged = hits.iter().filter_map(|hit| {
        let near = term.sentences[hit.document()].iter().filter(|(span, _)| overlap(hit, span) > 0);
        let (_, label) = near.max_by_key(|(span, _)| overlap(hit, span))?;
        Some(Judged::new(*label, Some((hit.score(), hit.value()))))
    });
    judged.collect()
}

/// Holds out three terms at a time, as there are many models to fit.
pub fn ablate(folder: &Path) -> Result<()> {
    let data = Data::read(folder)?;
    let numbers: Vec<usize> = (0..data.terms.len()).collect();
    let measure = |name: &str, rows: &[Row], learner: &dyn Learner| -> Result<()> {
        let mut terms = Vec::new();
        for held in numbers.chunks(3) {
            let ranker = data.apart_from(held, rows).fit_scores(|data| learner.fit(data))?;
            let judged = |row: &Row| {
                Judged::new(row.label, row.example.as_ref().map(|example| ranker.judge(example)))
            };
            terms.extend(
                held.iter()
                    .map(|&term| rows.iter().filter(|row| row.term == term).map(judged).collect()),
            );
        }
        println!("{name:36}NDCG@10 {}", Estimate::ndcg(10, &terms)?);
        Ok(())
    };
    let forest = Trainer::default_learner();
    measure("the default", &data.rows, &forest)?;
    measure("without the trees", &data.rows, &MostFrequent)?;
    let first_hand: Vec<_> =
        data.rows.iter().filter(|row| row.term < data.terms.len()).cloned().collect();
    measure("without the model-labelled terms", &first_hand, &forest)?;
    for &aspect in Aspect::ALL {
        let hide = |row: &Row| Row {
            example: row.example.as_ref().map(|example| example.without(aspect)),
            ..row.clone()
        };
        measure(
            &format!("without {aspect}"),
            &data.rows.iter().map(hide).collect::<Vec<_>>(),
            &forest,
        )?;
    }
    Ok(())
}

pub fn replicate(folder: &Path) -> Result<()> {
    let data = Data::read(folder)?;
    let first_hand = data.rows.iter().filter(|row| row.term < data.terms.len());
    print!("{}", Experiment::new(first_hand.filter_map(|row| row.example.as_ref())).report()?);
    Ok(())
}
