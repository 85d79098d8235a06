//! Trains and evaluates the embedded model of the trade-secret factors.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use headnote::factors::embedded::{Bars, ENVELOPE, FACT, Judge, OUTPUTS, Reader, SUBJECT};
use headnote::factors::{Counts, Domain, Precedent, TradeSecrets};
use headnote::{Document, Opinion};
use headnote_learn::{Dataset, LinearSvm, Rows};
use rayon::prelude::*;

use super::labelled::{Factors, Labelled, Sources, bits};
use crate::in_workspace;

/// Two disputes each.
const FOLDS: usize = 7;

/// The share of the calibration opinions that the bar for the subject keeps out.
const KEPT_OUT: f64 = 0.98;

type Row = Vec<(u32, f32)>;

/// A score, and whether the factor applies.
type Trial = (f64, bool);

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Written,
    /// Its factors are those that it denies. It says nothing of the others.
    Denial,
    Real,
    Other,
}

struct Example {
    origin: Origin,
    fold: Option<usize>,
    factors: Factors,
    names_the_subject: bool,
}

impl Example {
    /// Its class and its weight, for one output.
    fn target(&self, output: usize) -> (bool, f64) {
        let shows_any = self.factors != 0;
        match (output, self.origin) {
            (_, Origin::Denial) => (false, f64::from(self.factors >> output & 1)),
            (SUBJECT, Origin::Other) => (false, 1.0),
            (SUBJECT, Origin::Real) if self.names_the_subject => (true, 0.3),
            (SUBJECT, _) => (true, if shows_any { 0.3 } else { 0.0 }),
            (FACT, Origin::Real) if shows_any => (true, 1.8),
            (FACT, _) => (shows_any, 0.3),
            (_, Origin::Real) if self.factors >> output & 1 == 1 => (true, 3.0),
            _ if self.factors >> output & 1 == 1 => (true, 1.0),
            (_, Origin::Written) => (false, 0.2),
            _ => (false, 0.05),
        }
    }
}

/// Every sentence, read once.
struct Lab {
    sources: Sources,
    reader: Reader,
    examples: Vec<Example>,
    rows: Rows,
    written: Vec<Row>,
    real: Vec<Vec<Row>>,
    calibration: Vec<Vec<Row>>,
}

/// What a model made of the examples that it had not seen. Bars are placed by these.
#[derive(Default)]
struct Trials {
    summaries: Vec<Trial>,
    /// By fold.
    opinions: BTreeMap<usize, Vec<Trial>>,
}

/// Each factor's best margin in a document.
fn best_margins(judge: &Judge, rows: &[Row]) -> Vec<f64> {
    let mut margins = judge.margins(&judge.scores(rows));
    margins.resize(FACT, Vec::new());
    margins.into_iter().map(|margins| margins.into_iter().fold(f64::MIN, f64::max)).collect()
}

fn trials(judge: &Judge, rows: &[Row], labels: &[Factors]) -> Vec<Trial> {
    let factors = labels.iter().fold(0, |all, factors| all | factors);
    (0..).zip(best_margins(judge, rows)).map(|(at, by)| (by, factors >> at & 1 == 1)).collect()
}

fn count<'a>(trials: impl IntoIterator<Item = &'a Trial>, bar: f64) -> Counts {
    Counts::of(trials.into_iter().map(|&(score, applies)| (applies, score > bar)))
}

/// The bar with the best F1 around it. So few cases leave the curve too jagged to take its peak.
fn place(trials: &[Trial]) -> f64 {
    let bars: Vec<f64> = (-150..100).map(|step| f64::from(step) / 100.0).collect();
    let curve: Vec<f64> = bars.iter().map(|&bar| count(trials, bar).f1()).collect();
    let smooth = curve.windows(11).map(|run| run.iter().sum::<f64>()).zip(&bars[5..]);
    smooth.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, &bar)| bar)
}

impl Lab {
    fn new(data: &Path) -> Result<Lab> {
        let sources = Sources::read(data)?;
        let reader = Reader::fit(&sources.written.document, &sources.others);
        let read = |document: &Document| reader.rows(&Opinion::new(document));
        let (written, others) = (read(&sources.written.document), read(&sources.others));
        let real: Vec<_> = sources.real.par_iter().map(|case| read(&case.document)).collect();
        let calibration = sources.calibration.par_iter().map(read).collect();

        let plain =
            |origin, fold, factors| Example { origin, fold, factors, names_the_subject: false };
        let mut examples: Vec<_> = others.iter().map(|_| plain(Origin::Other, None, 0)).collect();
        for (at, &factors) in sources.written.labels.iter().enumerate() {
            examples.push(plain(Origin::Written, Some(at % FOLDS), factors));
        }
        let denials = read(&sources.denials);
        for &at in &sources.denied {
            examples.push(plain(Origin::Denial, Some(at % FOLDS), sources.written.labels[at]));
        }
        for Labelled { document, dispute, labels } in &sources.real {
            let opinion = Opinion::new(document);
            examples.extend(labels.iter().enumerate().map(|(at, &factors)| Example {
                names_the_subject: opinion.sentence(at).to_lowercase().contains("trade secret"),
                ..plain(Origin::Real, Some(dispute % FOLDS), factors)
            }));
        }
        let all = others.iter().chain(&written).chain(&denials).chain(real.iter().flatten());
        let rows = Rows::new(reader.width(), all.map(|row| row.iter().copied()))?;
        Ok(Lab { sources, reader, examples, rows, written, real, calibration })
    }

    /// Fits without the real opinions of some `folds`, and without one fold of written sentences.
    fn fit(&self, folds: &[usize], written: Option<usize>) -> Result<Judge> {
        let is_seen = |&at: &usize| match self.examples[at] {
            Example { origin: Origin::Real, fold: Some(fold), .. } => !folds.contains(&fold),
            Example { fold, .. } => fold.is_none() || fold != written,
        };
        let seen: Vec<usize> = (0..self.examples.len()).filter(is_seen).collect();
        let rows = self.rows.select(&seen)?;
        let fit = |output| {
            let targets = seen.iter().map(|&at| self.examples[at].target(output));
            let data = Dataset::new(rows.clone(), targets.clone().map(|(class, _)| class.into()))?;
            LinearSvm::new().tolerance(0.1).fit(&data.with_weights(targets.map(|t| t.1))?)
        };
        let models: Vec<_> = (0..OUTPUTS).into_par_iter().map(fit).collect::<Result<_, _>>()?;
        Ok(Judge::new(self.reader.width(), &models))
    }

    fn opinions_in(&self, fold: usize) -> impl Iterator<Item = (&Labelled, &Vec<Row>)> {
        self.sources.real.iter().zip(&self.real).filter(move |(c, _)| c.dispute % FOLDS == fold)
    }

    fn try_out(&self, folds: &[usize]) -> Result<Trials> {
        let written = folds.iter().sum::<usize>() % FOLDS;
        let (judge, mut all) = (self.fit(folds, Some(written))?, Trials::default());
        for at in (written..self.written.len()).step_by(FOLDS) {
            let labels = &self.sources.written.labels;
            all.summaries.extend(trials(&judge, &self.written[at..=at], &labels[at..=at]));
        }
        for &fold in folds {
            let each =
                self.opinions_in(fold).flat_map(|(case, rows)| trials(&judge, rows, &case.labels));
            all.opinions.insert(fold, each.collect());
        }
        Ok(all)
    }

    /// A model that owes nothing, not even its bars, to the opinions of the `held_out` fold.
    fn train<'t>(
        &self,
        held_out: Option<usize>,
        inner: impl Iterator<Item = &'t Trials>,
    ) -> Result<Judge> {
        let (mut summaries, mut opinions): (Vec<Trial>, Vec<Trial>) = Default::default();
        for trials in inner {
            summaries.extend(&trials.summaries);
            let usable = trials.opinions.iter().filter(|(fold, _)| Some(**fold) != held_out);
            opinions.extend(usable.flat_map(|(_, trials)| trials));
        }
        let mut judge = self.fit(held_out.as_slice(), None)?;
        let mut relevances: Vec<f64> =
            self.calibration.par_iter().map(|rows| Judge::relevance(&judge.scores(rows))).collect();
        relevances.sort_by(f64::total_cmp);
        let subject =
            relevances.get((KEPT_OUT * relevances.len() as f64) as usize).map_or(0.0, |r| *r);
        judge.bars = Bars { subject, summary: place(&summaries), opinion: place(&opinions) };
        if held_out.is_none() {
            println!("{:.3?}", judge.bars);
            report("written sentences, at their best bar", count(&summaries, judge.bars.summary));
        }
        Ok(judge)
    }
}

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
    let model = (&lab.reader, lab.train(None, inner.iter())?);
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

/// Cross-validates by dispute, and checks the embedded model on texts that it has not seen.
pub fn evaluate(data: &Path) -> Result<()> {
    let lab = Lab::new(data)?;
    let pairs = (0..FOLDS).flat_map(|first| (0..first).map(move |second| [first, second]));
    let inner = pairs.map(|pair| lab.try_out(&pair)).collect::<Result<Vec<_>>>()?;
    let (mut disputes, mut n_turned_away) = (BTreeMap::<usize, Vec<Trial>>::new(), 0);
    for fold in 0..FOLDS {
        let judge =
            lab.train(Some(fold), inner.iter().filter(|t| t.opinions.contains_key(&fold)))?;
        for (case, rows) in lab.opinions_in(fold) {
            n_turned_away += usize::from(judge.margins(&judge.scores(rows)).is_empty());
            disputes.entry(case.dispute).or_default().extend(trials(&judge, rows, &case.labels));
        }
    }
    let all = || disputes.values().flatten();
    report("real opinions", count(all(), 0.0));
    println!("95% interval {:.3?}", interval(&Vec::from_iter(disputes.values())));
    println!("{n_turned_away} taken for another subject");
    for (at, factor) in Domain::trade_secrets().factors().iter().enumerate() {
        report(&factor.id, count(all().skip(at).step_by(FACT), 0.0));
    }

    let assign = |document: &Document| {
        bits(TradeSecrets::embedded().assign(&Opinion::new(document)).iter().map(|f| f.name()))
    };
    let found: Vec<_> = lab.sources.check.par_iter().map(assign).collect::<Result<_>>()?;
    let n_clear = found.iter().filter(|&&factors| factors == 0).count();
    println!("other subjects: {n_clear} of {} opinions get no factor", found.len());

    let mut pairs = Vec::new();
    for case in super::read(&in_workspace("fixtures/marked-up"))? {
        let marked = bits(case.sentences().flat_map(|(_, labels)| labels).map(String::as_str))?;
        pairs.push((marked, assign(case.document())?));
    }
    let covered = pairs.iter().fold(0, |all, (marked, _)| all | marked);
    let each = |(marked, found): (Factors, Factors)| {
        let places = (0..FACT).map(|at| 1 << at).filter(move |bit| covered & bit != 0);
        places.map(move |bit| (marked & bit != 0, found & bit != 0))
    };
    report(
        "summaries, on the factors that they mark",
        Counts::of(pairs.into_iter().flat_map(each)),
    );
    Ok(())
}
