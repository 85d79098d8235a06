//! `headnote factors evaluate`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use headnote::factors::{Counts, Evaluation, FactorScores, Finder, Synonyms, thesaurus_chart};
use headnote::store::write_atomically;
use serde_json::json;

use super::settings::Settings;
use crate::output::{Format, Status, json_line, one_line};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    settings: Settings,
    /// Evaluate all three thesaurus modes, and draw the change that each makes
    #[arg(long, value_name = "FILE.svg", conflicts_with = "thesaurus", value_parser = svg_path)]
    chart: Option<PathBuf>,
    /// How to print the figures
    #[arg(long, default_value = "text")]
    format: Format,
}

fn svg_path(name: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(name);
    let is_svg = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("svg"));
    is_svg.then_some(path).ok_or("the chart is SVG, so end its name with .svg")
}

const MEASURES: [fn(&Counts) -> f64; 3] = [Counts::precision, Counts::recall, Counts::f1];

pub fn run(Arguments { settings, chart, format }: Arguments) -> Result<Status> {
    chart.iter().try_for_each(|path| settings.guard(path))?;
    let (builder, (cases, status)) = (settings.builder()?, settings.cases()?);
    // The paper's folds split cases, and the baseline's do not.
    let baseline = (!settings.is_paper()).then(|| Finder::evaluate(&cases)).transpose()?;
    let (baseline, mut out) = (baseline.as_ref(), Vec::new());
    let mut write = |mode, evaluation: &Evaluation| match format {
        Format::Text => write_table(&mut out, mode, evaluation, baseline),
        Format::Jsonl => evaluation.factors().iter().enumerate().try_for_each(|(at, scores)| {
            write_record(&mut out, mode, scores, baseline.map(|baseline| &baseline.factors()[at]))
        }),
    };
    if let Some(path) = chart {
        let evaluations = builder.evaluate_synonyms(&cases)?;
        Synonyms::ALL
            .into_iter()
            .zip(&evaluations)
            .try_for_each(|(mode, evaluation)| write(mode, evaluation))?;
        write_atomically(&path, thesaurus_chart(&evaluations).as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))?;
    } else {
        write(builder.synonym_mode(), &builder.evaluate(&cases)?)?;
    }
    io::stdout().write_all(&out)?;
    Ok(status)
}

fn write_record(
    out: &mut Vec<u8>,
    mode: Synonyms,
    scores: &FactorScores,
    baseline: Option<&FactorScores>,
) -> io::Result<()> {
    let figures = |counts: Counts| {
        let (Counts { marked, found, correct }, [precision, recall, f1]) =
            (counts, MEASURES.map(|of| of(&counts)));
        json!({"marked": marked, "found": found, "correct": correct, "precision": precision, "recall": recall, "f1": f1})
    };
    let [sentences, cases] = [scores.sentences, scores.cases].map(figures);
    let baseline =
        baseline.map(|b| json!({"sentences": figures(b.sentences), "cases": figures(b.cases)}));
    json_line(
        out,
        &json!({"factor": scores.factor, "thesaurus": mode, "sentences": sentences, "cases": cases, "baseline": baseline}),
    )
}

fn write_table(
    out: &mut Vec<u8>,
    mode: Synonyms,
    evaluation: &Evaluation,
    baseline: Option<&Evaluation>,
) -> io::Result<()> {
    let names: Vec<_> =
        evaluation.factors().iter().map(|scores| one_line(&scores.factor).to_string()).collect();
    let width =
        names.iter().map(|name| name.chars().count()).fold("baseline".len(), usize::max).min(60);
    let cells = |marked: &str, [precision, recall, f1]: [f64; 3]| {
        format!("{marked:>9} {precision:>10.3} {recall:>7.3} {f1:>6.3}")
    };
    let heading = |unit: &str| format!("{unit:>9} {:>10} {:>7} {:>6}", "precision", "recall", "F1");
    writeln!(out, "== thesaurus: {}", mode.name())?;
    writeln!(out, "{:width$}  {}  {}", "factor", heading("sentences"), heading("cases"))?;
    for (name, scores) in names.iter().zip(evaluation.factors()) {
        let [sentences, cases] = [scores.sentences, scores.cases]
            .map(|counts| cells(&counts.marked.to_string(), MEASURES.map(|of| of(&counts))));
        writeln!(out, "{name:width$}  {sentences}  {cases}")?;
    }
    for (name, evaluation) in [("mean", Some(evaluation)), ("baseline", baseline)] {
        let Some(evaluation) = evaluation else { continue };
        let sentences =
            cells("", MEASURES.map(|of| evaluation.mean(|scores| of(&scores.sentences))));
        let cases = cells("", MEASURES.map(|of| evaluation.mean(|scores| of(&scores.cases))));
        writeln!(out, "{name:width$}  {sentences}  {cases}")?;
    }
    Ok(())
}
