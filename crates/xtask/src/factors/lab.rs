//! Fits the trade-secret model, and places its bars on examples that it has not seen.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use headnote::factors::Counts;
use headnote::factors::embedded::{Bars, FACT, Judge, OUTPUTS, Reader, SUBJECT};
use headnote::{Document, Opinion};
use headnote_learn::{Dataset, LinearSvm, Rows};
use rayon::prelude::*;

use super::labelled::{Factors, Labelled, Sources};

/// Two real disputes each.
pub const FOLDS: usize = 7;

/// The share of the calibration opinions that the bar for the subject keeps out.
const KEPT_OUT: f64 = 0.98;

pub type Row = Vec<(u32, f32)>;

/// A score, and whether the factor applies.
pub type Trial = (f64, bool);

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Written,
    /// It says nothing of the factors that it does not deny.
    Denial,
    Invented,
    Real,
    Other,
}

struct Example {
    origin: Origin,
    fold: Option<usize>,
    factors: Factors,
    near_misses: Factors,
    names_the_subject: bool,
}

impl Example {
    /// Its class and its weight, for one output.
    fn target(&self, output: usize) -> (bool, f64) {
        let (shows, shows_any) = (self.factors >> output & 1 == 1, self.factors != 0);
        let is_near = self.near_misses >> output & 1 == 1;
        match (output, self.origin) {
            (_, Origin::Denial) => (false, f64::from(u8::from(is_near))),
            (SUBJECT, Origin::Other) => (false, 1.0),
            (SUBJECT, _) => (true, if shows_any || self.names_the_subject { 0.3 } else { 0.0 }),
            (FACT, Origin::Real) if shows_any => (true, 1.8),
            (FACT, Origin::Invented) if shows_any => (true, 0.6),
            (FACT, _) => (shows_any, 0.3),
            (_, Origin::Real) if shows => (true, 6.0),
            (_, Origin::Invented) if shows => (true, 2.0),
            _ if shows => (true, 1.0),
            _ if is_near => (false, 0.6),
            (_, Origin::Other) => (false, 0.05),
            _ => (false, 0.2),
        }
    }
}

/// Every sentence, read once.
pub struct Lab {
    pub sources: Sources,
    pub reader: Reader,
    examples: Vec<Example>,
    rows: Rows,
    summaries: Vec<Vec<Row>>,
    invented: Vec<Vec<Row>>,
    real: Vec<Vec<Row>>,
    calibration: Vec<Vec<Row>>,
}

/// What a model made of the examples that it had not seen. Bars are placed by these.
#[derive(Default)]
pub struct Trials {
    pub summaries: Vec<Trial>,
    pub invented: Vec<Trial>,
    /// By fold.
    pub opinions: BTreeMap<usize, Vec<Trial>>,
}

/// Each factor's best margin in a document that has these `factors`.
pub fn trials(judge: &Judge, rows: &[Row], factors: Factors) -> Vec<Trial> {
    let mut margins = judge.margins(&judge.scores(rows));
    margins.resize(FACT, Vec::new());
    let best = margins.into_iter().map(|margins| margins.into_iter().fold(f64::MIN, f64::max));
    (0..).zip(best).map(|(at, by)| (by, factors >> at & 1 == 1)).collect()
}

pub fn count<'a>(trials: impl IntoIterator<Item = &'a Trial>, bar: f64) -> Counts {
    Counts::of(trials.into_iter().map(|&(score, applies)| (applies, score > bar)))
}

/// The bar with the best F1 around it. So few cases leave the curve too jagged to take its peak.
fn place(trials: &[Trial]) -> f64 {
    let bars: Vec<f64> = (-150..100).map(|step| f64::from(step) / 100.0).collect();
    let curve: Vec<f64> = bars.iter().map(|&bar| count(trials, bar).f1()).collect();
    let smooth = curve.windows(21).map(|run| run.iter().sum::<f64>()).zip(&bars[10..]);
    smooth.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |(_, &bar)| bar)
}

fn examples_of(case: &Labelled, origin: Origin) -> Vec<Example> {
    let opinion = Opinion::new(&case.document);
    let example = |at: usize| Example {
        origin,
        fold: (origin != Origin::Other).then_some(case.dispute % FOLDS),
        factors: case.labels[at],
        near_misses: case.near_misses[at],
        names_the_subject: origin == Origin::Real
            && opinion.sentence(at).to_lowercase().contains("trade secret"),
    };
    (0..case.labels.len()).map(example).collect()
}

fn in_fold<'a>(
    cases: &'a [Labelled],
    rows: &'a [Vec<Row>],
    fold: usize,
) -> impl Iterator<Item = (&'a Labelled, &'a Vec<Row>)> {
    cases.iter().zip(rows).filter(move |(case, _)| case.dispute % FOLDS == fold)
}

impl Lab {
    pub fn new(data: &Path) -> Result<Lab> {
        let sources = Sources::read(data)?;
        let Sources { others, written, denials, summaries, invented, real, .. } = &sources;
        // No real opinion adds a word, so one vocabulary serves every fold.
        let reader = Reader::fit(
            others.iter().chain(written).chain(summaries).chain(invented).map(|c| &c.document),
        );
        let read = |document: &Document| reader.rows(&Opinion::new(document));
        let mut examples = Vec::new();
        let all: [Vec<Vec<Row>>; 6] = [
            (others, Origin::Other),
            (written, Origin::Written),
            (denials, Origin::Denial),
            (summaries, Origin::Invented),
            (invented, Origin::Invented),
            (real, Origin::Real),
        ]
        .map(|(cases, origin)| {
            examples.extend(cases.iter().flat_map(|case| examples_of(case, origin)));
            cases.par_iter().map(|case| read(&case.document)).collect()
        });
        let rows = all.iter().flatten().flatten().map(|row| row.iter().copied());
        let rows = Rows::new(reader.width(), rows)?;
        let [.., summaries, invented, real] = all;
        let calibration = sources.calibration.par_iter().map(read).collect();
        Ok(Lab { sources, reader, examples, rows, summaries, invented, real, calibration })
    }

    /// Fits without the real opinions of some `folds`, and without one fold of the written texts.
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
            LinearSvm::new().c(0.6).fit(&data.with_weights(targets.map(|t| t.1))?)
        };
        let models: Vec<_> = (0..OUTPUTS).into_par_iter().map(fit).collect::<Result<_, _>>()?;
        Ok(Judge::new(self.reader.width(), &models))
    }

    pub fn opinions_in(&self, fold: usize) -> impl Iterator<Item = (&Labelled, &Vec<Row>)> {
        in_fold(&self.sources.real, &self.real, fold)
    }

    pub fn try_out(&self, folds: &[usize]) -> Result<Trials> {
        let written = folds.iter().sum::<usize>() % FOLDS;
        let (judge, mut all) = (self.fit(folds, Some(written))?, Trials::default());
        let of = |(case, rows): (&Labelled, &Vec<Row>)| trials(&judge, rows, case.factors());
        all.summaries
            .extend(in_fold(&self.sources.summaries, &self.summaries, written).flat_map(of));
        all.invented.extend(in_fold(&self.sources.invented, &self.invented, written).flat_map(of));
        for &fold in folds {
            all.opinions.insert(fold, self.opinions_in(fold).flat_map(of).collect());
        }
        Ok(all)
    }

    /// A model that owes nothing, not even its bars, to the opinions of the `held_out` fold.
    pub fn train<'t>(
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
        Ok(judge)
    }
}
