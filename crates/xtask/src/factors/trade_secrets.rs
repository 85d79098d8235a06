//! Trains and evaluates the embedded model of the trade-secret factors.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use headnote::factors::embedded::{ENVELOPE, FACT};
use headnote::factors::{Counts, Domain, Precedent, TradeSecrets};
use headnote::{Document, Opinion};
use rayon::prelude::*;

use super::lab::{FOLDS, Lab, Trial, count, trials};
use super::labelled::{Factors, Sources, bits};
use crate::in_workspace;

fn report(name: &str, counts: Counts) {
    let (Counts { marked, found, correct }, f1) = (counts, counts.f1());
    let (precision, recall) = (counts.precision(), counts.recall());
    println!(
        "{name}: {correct} right of {found} found and {marked} marked; P {precision:.3} R {recall:.3} F1 {f1:.3}"
    );
}

/// Rebuilds the model, and the table of decided cases.
pub fn train(data: &Path) -> Result<()> {
    let lab = Lab::new(data)?;
    let inner = (0..FOLDS).map(|fold| lab.try_out(&[fold])).collect::<Result<Vec<_>>>()?;
    let judge = lab.train(None, inner.iter())?;
    println!("{} features; {:.3?}", lab.reader.width(), judge.bars);
    let (summaries, invented) =
        (inner.iter().flat_map(|t| &t.summaries), inner.iter().flat_map(|t| &t.invented));
    report("invented summaries, at their best bar", count(summaries, judge.bars.summary));
    report("invented opinions", count(invented, judge.bars.opinion));
    let model = (&lab.reader, judge);
    ENVELOPE.save(&model, in_workspace("crates/headnote/data/trade-secrets.model"))?;

    let mut table = String::from(
        "# From github.com/mgrabmair/openlcbr (MIT). `cargo xtask train-trade-secrets DATA` rebuilds it.\n",
    );
    for line in fs::read_to_string(data.join("trade-secrets/cases.jsonl"))?.lines() {
        let case: Precedent = serde_json::from_str(line)?;
        let (factors, citation) = (case.factors.join(", "), case.citation.unwrap_or_default());
        writeln!(table, "{} | {} | {factors} | {citation}", case.id, case.winner)?;
    }
    Ok(fs::write(in_workspace("crates/headnote/data/trade-secret-cases.txt"), table)?)
}

/// The middle 95% of micro F1, when the disputes are drawn again with replacement.
fn interval(disputes: &[&Vec<Trial>]) -> [f64; 2] {
    let mut rng = fastrand::Rng::with_seed(0);
    let draw =
        |_| count(disputes.iter().flat_map(|_| disputes[rng.usize(..disputes.len())]), 0.0).f1();
    let mut figures: Vec<f64> = (0..10_000).map(draw).collect();
    figures.sort_by(f64::total_cmp);
    [figures[250], figures[9_750]]
}

/// Each of the factors `among`, as marked and as found.
fn pairs(marked: Factors, found: Factors, among: Factors) -> impl Iterator<Item = (bool, bool)> {
    let places = (0..FACT).map(|at| 1 << at).filter(move |bit| among & bit != 0);
    places.map(move |bit| (marked & bit != 0, found & bit != 0))
}

fn cross_validate(lab: &Lab) -> Result<()> {
    let couples = (0..FOLDS).flat_map(|first| (0..first).map(move |second| [first, second]));
    let inner = couples.map(|couple| lab.try_out(&couple)).collect::<Result<Vec<_>>>()?;
    let (mut disputes, mut n_turned_away) = (BTreeMap::<usize, Vec<Trial>>::new(), 0);
    let (mut by_second, mut agreement, mut evidence) = (Vec::new(), Vec::new(), Vec::new());
    for fold in 0..FOLDS {
        let judge =
            lab.train(Some(fold), inner.iter().filter(|t| t.opinions.contains_key(&fold)))?;
        for (case, rows) in lab.opinions_in(fold) {
            let margins = judge.margins(&judge.scores(rows));
            n_turned_away += usize::from(margins.is_empty());
            for at in 0..FACT {
                let is_found = |sentence: usize| margins.get(at).is_some_and(|m| m[sentence] > 0.0);
                let marked = case.labels.iter().map(|factors| factors >> at & 1 == 1);
                evidence.extend(marked.zip((0..).map(is_found)));
            }
            disputes.entry(case.dispute).or_default().extend(trials(&judge, rows, case.factors()));
            for again in lab.sources.relabelled.iter().filter(|c| c.document.id == case.document.id)
            {
                by_second.extend(trials(&judge, rows, again.factors()));
                agreement.extend(pairs(case.factors(), again.factors(), !0));
            }
        }
    }
    let all = || disputes.values().flatten();
    report("real opinions", count(all(), 0.0));
    println!("95% interval {:.3?}", interval(&Vec::from_iter(disputes.values())));
    println!("{n_turned_away} taken for another subject");
    report("their evidence, by sentence", Counts::of(evidence.into_iter()));
    report("against the second labelling", count(&by_second, 0.0));
    report("the second labelling against the first", Counts::of(agreement.into_iter()));
    for (at, factor) in Domain::trade_secrets().factors().iter().enumerate() {
        report(&factor.id, count(all().skip(at).step_by(FACT), 0.0));
    }
    Ok(())
}

fn check_embedded(sources: &Sources) -> Result<()> {
    let assign = |document: &Document| {
        bits(TradeSecrets::embedded().assign(&Opinion::new(document)).iter().map(|f| f.name()))
    };
    let found: Vec<_> = sources.check.par_iter().map(assign).collect::<Result<_>>()?;
    let n_clear = found.iter().filter(|&&factors| factors == 0).count();
    println!("other subjects: {n_clear} of {} opinions get no factor", found.len());

    for (name, cases) in
        [("real opinions", &sources.further), ("summaries", &sources.further_summaries)]
    {
        let mut all = Vec::new();
        for case in cases {
            all.extend(pairs(case.factors(), assign(&case.document)?, !0));
        }
        report(&format!("further {name}"), Counts::of(all.into_iter()));
    }

    let mut summaries = Vec::new();
    for case in super::read(&in_workspace("fixtures/marked-up"))? {
        let marked = bits(case.sentences().flat_map(|(_, labels)| labels).map(String::as_str))?;
        summaries.push((marked, assign(case.document())?));
    }
    let covered = summaries.iter().fold(0, |all, (marked, _)| all | marked);
    let each = summaries.into_iter().flat_map(|(marked, found)| pairs(marked, found, covered));
    report("the fixtures' summaries, on the factors that they mark", Counts::of(each));
    Ok(())
}

/// Cross-validates by dispute, and checks the embedded model on texts that it has not seen.
pub fn evaluate(data: &Path) -> Result<()> {
    let lab = Lab::new(data)?;
    cross_validate(&lab)?;
    check_embedded(&lab.sources)
}
